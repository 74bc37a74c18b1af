package goal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/memory/english"
)

// This file is about goals that open with their deed, whose object describes what to find.

const values = `(number|code|password|address|reference|price|cost|amount|total|name|date|time|deadline|size|model)`

var (
	aValue = pattern.Must(`{whose} ` + values + ` [(of|for|on) {thing}]|
		(what|when|where|who|which|how (much|many|long)) {question}`)
	stating = pattern.Must(`is|are|was|were`)
)

// namesAValue reports whether the words ask for a number, a name or the like, and do not give it.
func (s Subject) namesAValue() bool {
	return slices.ContainsFunc(s.Asks, func(ask string) bool {
		return pattern.NewSentence(ask, nil).Is(aValue) && !states(ask)
	})
}

func states(ask string) bool {
	words := pattern.NewSentence(ask, nil)
	return strings.ContainsFunc(ask, unicode.IsDigit) || words.Has(stating) && !words.Begins(questioning)
}

// opensWithLook reports whether the goal begins with a search, a question or a condition.
func (g *marked) opensWithLook() bool {
	first := g.marks[0]
	if first.isDeed() || takers[first.slot] != nil {
		return false
	}
	lead := english.Split(g.text[:first.Start])
	looks := lead.Any(func(w english.Word) bool {
		w.Low, _, _ = strings.Cut(w.Low, "_")
		return w.Among(Looking + " take what when where who which how tell")
	})
	asks := pattern.NewSentence(g.text[first.Start:], nil).Begins(questioning)
	tells := len(lead) == 0 && english.Split(g.words(first)).At(0).Among("the my our") // "my lease is up, so"
	return looks || asks || !first.is("ask") && !tells
}

var (
	nameOf  = regexp.MustCompile(`(?i)\bthe ` + values + ` of $`)
	itsSelf = regexp.MustCompile(`(?i)\bit\b(['’]s)?`)
	bareDay = pattern.Must(`the (date|day|time)`)
	unsent  = pattern.Must(`[just|only] [as] a draft|do not send (it|that) [yet]`)
	ditto   = pattern.Must(`[do] [the] (same|likewise) (for|with)`)
)

// doubtObjects mends the marks that follow a deed's word.
func (g *marked) doubtObjects() {
	for n, clause := range g.clauses {
		words := pattern.NewSentence(g.text[clause.Start:clause.End], nil)
		switch {
		case n > 0 && words.Begins(ditto):
			g.remark(n, clause, string(Other))
		case n > 0 && words.Is(unsent):
			g.remark(n, clause, "aside")
		}
	}
	for i := range g.marks {
		g.doubtObject(i)
	}
}

// remark gives a clause one mark in place of those that it had.
func (g *marked) remark(clause int, span phrase.Span, slot string) {
	g.marks = slices.DeleteFunc(g.marks, func(m mark) bool { return m.clause == clause })
	g.insert(mark{Span: span, slot: slot, clause: clause})
}

func (g *marked) doubtObject(i int) {
	m, gap, lead := &g.marks[i], g.before(i), g.wordsBefore(i)
	if at := nameOf.FindStringIndex(g.text[gap.Start:gap.End]); at != nil && m.is("ask") {
		m.Start = gap.Start + at[0]
	}
	inDraft := g.has(func(d mark) bool { return d.is(string(Draft)) && d.clause == m.clause && d.Start < m.Start })
	leads := func(words ...string) bool { return len(lead) > 0 && slices.Contains(words, lead[len(lead)-1]) }
	switch {
	case i == 0:
	case g.marks[i-1].is(string(Draft)) && len(lead) == 0 && m.is(string(Draft), "source"):
		if g.kindNamed(*m) == "" && !g.says(*m, anyDeed) { // "write Jo a line"
			m.slot = "to"
		}
	case inDraft && m.is("ask") && leads("that", "saying", "say") && !g.says(*m, questioning):
		m.slot = "label"
	case g.marks[i-1].is(string(Draft), "to") && m.is("if") && slices.Contains(lead, "asking"):
		m.slot, m.Start = "label", gap.Start+strings.Index(strings.ToLower(g.text[gap.Start:gap.End]), "asking")
	case m.is("part") && g.marks[i-1].is("ask", "part") && slices.Equal(lead, []string{"and"}):
		if g.marks[0].is(string(Draft), string(Note)) { // one more thing to find
			g.marks[i-1].slot, m.slot = "ask", "ask"
		}
	}
}

// referent is the last thing that a deed's own words name: "the vet" in "call the vet".
func referent(label string) string {
	words := english.Split(label)
	for i, w := range slices.Backward(words) {
		if w.Among("the my our") || (w.Owner || w.Capital) && !words.At(i-1).Among("the my our") {
			return label[w.Start:]
		}
	}
	return ""
}

// spelled puts a thing in place of the word that points at it: "when it's due", "her number".
func spelled(ask, thing string) string {
	owner, owned, _ := strings.Cut(ask, " ")
	switch {
	case thing == "":
		return ask
	case slices.Contains([]string{"his", "her", "their", "its"}, owner):
		return thing + "'s " + owned
	case pattern.NewSentence(ask, nil).Is(bareDay):
		return ask + " of " + thing
	}
	return itsSelf.ReplaceAllStringFunc(ask, func(it string) string {
		if len(it) > len("it") {
			return thing + " is"
		}
		return thing
	})
}
