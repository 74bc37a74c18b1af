package document

import (
	"cmp"
	"regexp"
)

var headingStyle = regexp.MustCompile(`(?i)^(?:heading ?\d|title)$`)

// wordValue is an element with one value. It is nil where the element is left out.
type wordValue struct {
	Value string `xml:"val,attr"`
}

func (v *wordValue) text() string {
	if v == nil {
		return ""
	}
	return v.Value
}

func switchedOn(value string) bool { return value != "0" && value != "false" && value != "off" }

// wordProperties are those of a paragraph or of a run that bear on what it says.
type wordProperties struct {
	ParagraphStyle *wordValue `xml:"pStyle"`
	List           *wordValue `xml:"numPr>numId"`
	Level          *wordValue `xml:"numPr>ilvl"`
	RunStyle       *wordValue `xml:"rStyle"`
	Strike         *wordValue `xml:"strike"`
	DoubleStrike   *wordValue `xml:"dstrike"`
	Vanish         *wordValue `xml:"vanish"`
	Position       *wordValue `xml:"vertAlign"`
}

// wordStyle is how text looks, once its styles and own properties are put together.
type wordStyle struct {
	heading, struck, hidden, raised bool

	list  string
	level int
}

func (s wordStyle) with(p wordProperties) wordStyle {
	if p.Strike != nil || p.DoubleStrike != nil {
		s.struck = p.Strike != nil && switchedOn(p.Strike.Value) ||
			p.DoubleStrike != nil && switchedOn(p.DoubleStrike.Value)
	}
	if p.Vanish != nil {
		s.hidden = switchedOn(p.Vanish.Value)
	}
	if p.Position != nil {
		s.raised = p.Position.Value == "superscript"
	}
	s.list, s.level = cmp.Or(p.List.text(), s.list), wholeNumber(p.Level.text(), s.level)
	return s
}

// over adds a run's style to its paragraph's.
func (s wordStyle) over(run wordStyle) wordStyle {
	s.struck, s.hidden, s.raised = s.struck || run.struck, s.hidden || run.hidden, s.raised || run.raised
	return s
}

type wordDefinition struct {
	ID        string         `xml:"styleId,attr"`
	Name      wordValue      `xml:"name"`
	BasedOn   wordValue      `xml:"basedOn"`
	Paragraph wordProperties `xml:"pPr"`
	Run       wordProperties `xml:"rPr"`
}

type wordStyles map[string]wordDefinition

func readWordStyles(file *archive) wordStyles {
	var sheet struct {
		Styles []wordDefinition `xml:"style"`
	}
	_ = file.unmarshal("word/styles.xml", &sheet) // optional
	styles := wordStyles{}
	for _, style := range sheet.Styles {
		styles[style.ID] = style
	}
	return styles
}

// named knows a heading by its style's name, as the id is in the author's language.
func (all wordStyles) named(id string) wordStyle {
	const longestChain = 10
	style := all.inherited(id, longestChain)
	style.heading = headingStyle.MatchString(id) || headingStyle.MatchString(all[id].Name.Value)
	return style
}

func (all wordStyles) inherited(id string, steps int) wordStyle {
	definition, known := all[id]
	if !known || steps == 0 {
		return wordStyle{}
	}
	return all.inherited(definition.BasedOn.Value, steps-1).with(definition.Paragraph).with(definition.Run)
}
