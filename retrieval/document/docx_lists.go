package document

import (
	"strconv"
	"strings"
)

const listLevels = 9

type wordLevel struct {
	Level   int        `xml:"ilvl,attr"`
	Start   wordValue  `xml:"start"`
	Format  wordValue  `xml:"numFmt"`
	Pattern wordValue  `xml:"lvlText"` // such as "%1.%2"
	Legal   *wordValue `xml:"isLgl"`
}

type wordNumbering struct {
	Definitions []struct {
		ID     string      `xml:"abstractNumId,attr"`
		Levels []wordLevel `xml:"lvl"`
	} `xml:"abstractNum"`
	Lists []struct {
		ID         string    `xml:"numId,attr"`
		Definition wordValue `xml:"abstractNumId"`
		Overrides  []struct {
			Level int         `xml:"ilvl,attr"`
			Start *wordValue  `xml:"startOverride"`
			Own   []wordLevel `xml:"lvl"`
		} `xml:"lvlOverride"`
	} `xml:"num"`
}

type wordList struct {
	definition string
	levels     map[int]wordLevel
	restarts   map[int]int // the number that a level takes when this list first uses it
}

// wordLists works out the numbers that Word shows and does not store. Lists with one definition
// share its count.
type wordLists struct {
	byID   map[string]wordList
	counts map[string]map[int]int
}

func readWordLists(file *archive) *wordLists {
	var numbering wordNumbering
	_ = file.unmarshal("word/numbering.xml", &numbering) // optional
	lists := &wordLists{byID: map[string]wordList{}, counts: map[string]map[int]int{}}
	defined := map[string][]wordLevel{}
	for _, definition := range numbering.Definitions {
		defined[definition.ID] = definition.Levels[:min(len(definition.Levels), listLevels)]
	}
	for _, use := range numbering.Lists {
		list := wordList{definition: use.Definition.Value, levels: map[int]wordLevel{}, restarts: map[int]int{}}
		for _, level := range defined[list.definition] {
			list.levels[level.Level] = level
		}
		for _, override := range use.Overrides {
			for _, level := range override.Own {
				list.levels[override.Level] = level
			}
			if override.Start != nil {
				list.restarts[override.Level] = wholeNumber(override.Start.Value, 1)
			}
		}
		lists.byID[use.ID], lists.counts[list.definition] = list, map[int]int{}
	}
	return lists
}

// next counts a paragraph, and returns its number with a space after it, if it has one.
func (all *wordLists) next(paragraph wordStyle) string {
	list := all.byID[paragraph.list]
	level, known := list.levels[paragraph.level]
	if !known || paragraph.level < 0 || paragraph.level >= listLevels {
		return ""
	}
	counts := all.counts[list.definition]
	if start, restarts := list.restarts[paragraph.level]; restarts {
		counts[paragraph.level] = start
		delete(list.restarts, paragraph.level)
	} else if count, begun := counts[paragraph.level]; begun {
		counts[paragraph.level] = count + 1
	}
	for deeper := paragraph.level + 1; deeper < listLevels; deeper++ {
		delete(counts, deeper)
	}
	text := level.Pattern.Value
	for i := range paragraph.level + 1 {
		if _, begun := counts[i]; !begun {
			counts[i] = wholeNumber(list.levels[i].Start.Value, 1)
		}
		format := list.levels[i].Format.Value
		if level.Legal != nil {
			format = "decimal"
		}
		text = strings.Replace(text, "%"+strconv.Itoa(i+1), listNumber(counts[i], format), 1)
	}
	if level.Format.Value == "bullet" || level.Format.Value == "none" || !hasWords(text) {
		return ""
	}
	return text[:min(len(text), longestHeading)] + " "
}
