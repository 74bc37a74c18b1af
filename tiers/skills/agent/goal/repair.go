package goal

import (
	"maps"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

// This file gives a part to the clauses that the tagger has left without one.

const likelyDeed = 0.6

const (
	// Looking are the verbs of a clause that only says what to find, or only fills a pause.
	Looking = "find look check see search dig get go work figure read open compare have pull grab scan hunt " +
		"track fetch locate review extract use using pick suss identify determine calculate remember summarize " +
		"summarise include including mention according based thanks thank cheers pls right mate"
	// leadIn are words that may stand before a clause's verb.
	leadIn = "please also kindly just first next finally now so if yes can could would you after that afterwards"
)

var telling = pattern.Must(`[please] ((tell|show|give) me|let me know)`)

// verbOf is the word that a clause opens with, if no mark covers it and it could be a command.
func (g *marked) verbOf(clause phrase.Span) (verb english.Word, commands bool) {
	for _, w := range english.Split(g.text[clause.Start:clause.End]) {
		w.Start, w.End = clause.Start+w.Start, clause.Start+w.End
		covers := func(m mark) bool { return m.Start <= w.Start && w.Start < m.End }
		if g.has(func(m mark) bool { return covers(m) && !m.is("else") }) {
			break
		}
		if !w.Among(leadIn) && !g.has(covers) {
			w.Low, _, _ = strings.Cut(w.Low, "_") // "look up"
			return w, w.Term != "" && !w.Among(Looking) && !strings.ContainsAny(w.Low, "'’")
		}
	}
	return verb, false
}

// findDeeds gives a deed to each clause that asks for one and has no mark for it. So a request that
// the tagger has missed is done, or is reported as not done.
func (g *marked) findDeeds(classifier understanding.Classifier) {
	for n, clause := range g.clauses {
		kind, at := g.deedOf(n, classifier), phrase.Span{Start: clause.Start, End: clause.Start}
		if kind == Other {
			verb, _ := g.verbOf(clause)
			at = verb.Span
		}
		if kind != "" {
			g.insert(mark{Span: at, slot: string(kind), clause: n})
		}
	}
	g.widenOthers()
}

func (g *marked) deedOf(n int, classifier understanding.Classifier) Kind {
	within := func(test func(mark) bool) bool {
		return g.has(func(m mark) bool { return m.clause == n && test(m) })
	}
	clause := mark{Span: g.clauses[n]}
	verb, commands := g.verbOf(clause.Span)
	looks := !commands && (verb.Term != "" || within(mark.isSubject))
	takes := g.inClause(n, "from") || g.inClause(n, "source") && verb.Low == "take"
	if n == 0 && takes && !g.inClause(n, "list", "to") {
		looks = true
	}
	goesOn := n > 0 && g.goesOn(n)
	switch {
	case within(mark.isDeed), goesOn:
		return ""
	case pattern.NewSentence(g.words(clause), nil).Begins(telling) && !g.inClause(n, "if"):
		return Tell
	case g.inClause(n, "if", "calc", "count", "sum", "lack", "aside"), looks && !g.inClause(n, "list", "shift", "to"):
		return ""
	case commands && g.says(mark{Span: verb.Span}, anyDeed) && g.kindNamed(clause) != "" && !g.inClause(n, "list"):
		return g.kindNamed(clause)
	}
	guess, _ := classifier.Classify(g.words(clause), "") // with no odds, it names no deed
	switch kind := deedIn(guess.Odds); {
	case g.inClause(n, "list") && kind != Remove && kind != Move:
		return Add
	case kind != "" && kind != Other:
		return kind
	case commands && (n > 0 || kind == Other && (!within(mark.isSubject) || alters(guess.Odds))):
		return Other
	}
	return ""
}

var informing = pattern.Must(`(give|tell) (him|her|them)`)

// goesOn reports whether a clause only adds to the deed before it.
func (g *marked) goesOn(n int) bool {
	clause := g.clauses[n]
	words := pattern.NewSentence(g.text[clause.Start:clause.End], nil)
	drafts := g.has(func(m mark) bool { return m.clause < n && m.is(string(Draft)) })
	return g.has(func(m mark) bool { return m.Start == clause.Start && m.is("item") }) ||
		g.has(excepts) && words.Begins(having) || drafts && words.Begins(informing)
}

// findList takes the list that a goal begins with for its subject, if it has no other.
func (g *marked) findList() {
	i := slices.IndexFunc(g.marks, func(m mark) bool { return m.is("list") && m.clause == 0 })
	busy := g.has(func(m mark) bool { return m.isSubject() || m.clause == 0 && (m.isDeed() || m.is("item", "if")) })
	if i >= 0 && !busy && len(g.clauses) > 1 {
		g.marks[i].slot = "from"
	}
}

// findSubject takes a part for the whole, if nothing else says what to look for.
func (g *marked) findSubject() {
	i := slices.IndexFunc(g.marks, func(m mark) bool { return m.is("part") && !g.inClause(m.clause, string(Tell)) })
	if i >= 0 && !g.has(mark.isSubject) && !g.has(mark.isCondition) {
		g.marks[i].slot = "ask"
	}
}

// alters tells "cancel my lesson" from "dig out my lesson", which the tagger may mark alike.
func alters(odds map[string]float64) bool {
	var p float64
	for class, q := range odds {
		family, verb, _ := strings.Cut(class, ".")
		undoes := slices.Contains([]string{"cancel", "change", "clear", "delete"}, verb)
		if undoes || family == "home" && verb != "status" {
			p += q
		}
	}
	return p >= likelyDeed
}

// deedIn is the deed that a clause asks for, by the odds of its classes, or empty.
func deedIn(odds map[string]float64) Kind {
	for _, kind := range slices.Sorted(maps.Keys(actionOf)) {
		if odds[kind.Action()] >= likelyDeed {
			return kind
		}
	}
	if odds["mail.write"]+odds["mail.reply"]+odds[Draft.Action()] >= likelyDeed {
		return Draft
	}
	var other float64
	for class, p := range odds {
		isAction := strings.Contains(class, ".") && class != Class && !strings.HasPrefix(class, "control.")
		if isAction || strings.HasPrefix(class, understanding.Unable) {
			other += p
		}
	}
	if other >= likelyDeed {
		return Other
	}
	return ""
}

// findGist notes the words that ask for a summary, and takes off any mark that has only those.
func (g *marked) findGist() {
	for _, w := range english.Split(g.text) {
		if !w.Among("summarize summarise summary gist") {
			continue
		}
		says := func(m mark) bool { return m.Start <= w.Start && w.Start < m.End }
		onlySays := func(m mark) bool { return says(m) && len(english.Split(g.words(m)).Terms()) == 1 }
		g.marks = slices.DeleteFunc(g.marks, onlySays)
		if !g.has(func(m mark) bool { return says(m) && m.is("label") }) {
			g.gist = true
		}
	}
}

var (
	difference = pattern.Must(`the difference`)
	working    = pattern.Must(`work out|calculate|convert|multiply|divide|split|double|halve`)
	eachOne    = pattern.Must(`each|every one|all (the|my|of)|both`)
)

// findSums marks the sums that the tagger has missed, and takes a sum with nothing to work on for a question.
func (g *marked) findSums() {
	for _, span := range g.unmarkedSpans(difference) {
		g.insert(mark{Span: span, slot: string(Calc), clause: g.clauseAt(span.Start)})
	}
	for n, clause := range g.clauses {
		words := pattern.NewSentence(g.text[clause.Start:clause.End], nil)
		claimed := g.has(func(m mark) bool { return m.clause == n && (m.isDeed() || m.is("calc", "sum", "count")) })
		if n > 0 && !claimed && words.Begins(working) && words.Has(Pronoun) {
			g.marks = slices.DeleteFunc(g.marks, func(m mark) bool { return m.clause == n })
			g.insert(mark{Span: clause, slot: string(Calc), clause: n})
		}
	}
	for i, m := range g.marks {
		switch {
		case m.is("part") && g.says(m, difference):
			g.marks[i].slot = string(Calc)
		case m.is(string(Calc)) && !g.has(mark.isSubject):
			g.marks[i].slot = "ask"
		}
	}
}

var pointsBack = pattern.Must(`if (so|yes|not|it is|it does|it will|there is|there are|they are|i am|i have)`)

// findCondition takes what was asked for a condition, where "if so" or "if not" points back at it.
func (g *marked) findCondition() {
	hasElse := g.has(func(m mark) bool { return m.is("else") })
	if g.has(mark.isCondition) || !hasElse && !g.unmarked(pointsBack) {
		return
	}
	if i := slices.IndexFunc(g.marks, func(m mark) bool { return m.is("ask") }); i >= 0 {
		g.marks[i].slot, g.marks[i].End = "if", g.clauses[g.marks[i].clause].End
		asked := g.marks[i]
		g.marks = slices.DeleteFunc(g.marks, func(m mark) bool {
			return m.Start > asked.Start && m.Start < asked.End
		})
	}
}

// whole reports whether no condition, exception or denial has been passed over.
func (g *marked) whole() bool {
	for i, m := range g.marks {
		lead := g.wordsBefore(i)
		if (m.isDeed() || m.is("item")) && slices.Contains(lead[max(0, len(lead)-2):], "not") && !g.has(excepts) {
			return false
		}
	}
	checks := g.has(func(m mark) bool { return m.is("if", "free") })
	return (checks || !g.unmarked(conditional)) && (g.has(excepts) || !g.unmarked(excepting))
}

func excepts(m mark) bool { return m.is("lack", "have", "else") }
