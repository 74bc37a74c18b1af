package english

import (
	"slices"
	"strings"
)

// Link is a relation that a statement gives, labelled in the statement's own words. An end without
// words is the person who made the statement.
type Link struct {
	From, To Words
	Label    string
}

// Links returns the relations in a statement, its main one last. "Anna's car is in the shed" gives
// Anna "has" Anna's car, and Anna's car "in" the shed.
func (s Statement) Links() (links []Link) {
	if s.Relation == Says || len(s.Subject) == 0 {
		return []Link{{Label: "said", To: s.Words}}
	}
	if s.Name != nil {
		owner, role, owned := s.Role.Owned()
		if holder := s.Words[s.start:s.verb]; !owned && s.Role[0].Start > s.Words[s.verb].Start && !s.inverted() {
			owner = holder // "Anna has a cat called Tom"
		}
		links = append(owner.belongings(), Link{From: owner, Label: s.label(role.Bare()), To: s.Name})
		if s.Relation == Named {
			return links
		}
	}
	if owner, thing, owned := s.Subject.Owned(); owned && s.Relation == "is" && !s.Negative {
		property := Link{From: owner, Label: s.label(thing), To: s.Value}
		return slices.Concat(links, owner.belongings(), []Link{property})
	}
	return slices.Concat(links, s.Subject.belongings(), []Link{s.predicate()})
}

// inverted reports whether the name comes before the role: "Lee is the plumber".
func (s Statement) inverted() bool { return len(s.Name) > 0 && s.Name[0].Start < s.Role[0].Start }

// Owned splits "Anna's car" and "my car" into owner and thing. The speaker is an owner without words.
func (ws Words) Owned() (owner, thing Words, owned bool) {
	for i, w := range slices.Backward(ws[:max(len(ws)-1, 0)]) {
		// A recogniser may leave out the apostrophe: "ingrids husband".
		unmarked := w.Plural() && Role(ws[i+1].Term) && (Role(w.Term) || nameLike(ws[i:i+1]))
		if (w.Owner || unmarked) && !ws[:i].Any(Word.Preposition) {
			return ws[:i+1], ws[i+1:], true
		}
	}
	if len(ws) > 1 && ws[0].Among("my our") {
		return nil, ws[1:], true
	}
	return nil, ws, false
}

// belongings leads from the first owner in a phrase to the thing that it names.
func (ws Words) belongings() []Link {
	owner, _, owned := ws.Owned()
	if !owned {
		return nil
	}
	return append(owner.belongings(), Link{From: owner, Label: Has, To: ws})
}

// Bare is a phrase without its article or its "my".
func (ws Words) Bare() Words {
	if len(ws) > 1 && ws[0].Among("a an the my our") {
		return ws[1:]
	}
	return ws
}

// predicate joins the subject to the value, by the verb and the words that lead up to the value.
func (s Statement) predicate() Link {
	verb, value := s.Words[s.verb:min(s.rest, len(s.Words))], s.Value
	if len(value) == 0 {
		return Link{From: s.Subject, Label: "said", To: s.Words}
	}
	lead := value[:leadLength(value)]
	moved := s.Subject[0].Start > s.Words[s.verb].Start // "I left the key with Anna"
	if moved && !s.Negative {
		verb = nil
	} else if verb.At(0).Among("am is are") && len(verb)+len(lead) > 1 {
		verb = verb[1:]
	}
	label := strings.TrimSpace(s.label(verb) + " " + s.label(lead))
	switch {
	case label == "" && s.Relation == Located:
		label = "with" // "Anna has the key"
	case label == "":
		label = "is"
	case label == "am":
		label = "are"
	}
	return Link{From: s.Subject, Label: label, To: value[len(lead):]}
}

// leadLength counts the words of a value that belong to the relation: an opening preposition, or
// the few words before a name, as in "married to Lars".
func leadLength(value Words) int {
	const longest = 3
	at := slices.IndexFunc(value, Word.Preposition)
	switch {
	case at < 0 || at == len(value)-1:
		return 0
	case at == 0, at < longest && value[0].Term != "" && !value[0].Capital && nameLike(value[at+1:]):
		return at + 1
	}
	return 0
}

func (s Statement) label(ws Words) string { return ws.In(s.Text) }

// Plain writes a phrase without a possessive ending.
func (ws Words) Plain(text string) string { return possessive.ReplaceAllString(ws.In(text), "") }
