package goal

import (
	"slices"

	"max/internal/pattern"
	"max/internal/phrase"
)

// This file holds the tagger to the words. A wrong mark would be a wrong deed, so one that its own
// words contradict is changed or taken off.

// namesOf has the words that name one deed and no other.
var namesOf = map[Kind]pattern.Pattern{
	Remove: pattern.Must(`remove|delete|cross|tick|strike|rid`),
	Move:   pattern.Must(`move|transfer`),
	Remind: pattern.Must(`remind|reminder|reminders|nudge|alert|ping|warn`),
	Alarm:  pattern.Must(`alarm|alarms|wake`),
	Timer:  pattern.Must(`timer|timers|countdown`),
	Event:  pattern.Must(`calendar|diary|event|events|appointment|schedule|book|block|reserve|pencil`),
	Note:   pattern.Must(`note|notes|jot`),
	Draft:  pattern.Must(`draft|compose|email|mail|message|text|letter|reply|answer|invite`),
}

// anyDeed has the words that take their meaning from the rest of the clause.
var anyDeed = pattern.Must(`add|added|put|stick|pop|make|create|start|build|copy|merge|list|save|keep|store|record|
	log|write|word|send|tell|let|ask|offer|prepare|drop|get|take|knock|set up|hold|fit|time|count|turn|go|
	into|onto|heads up`)

func (g *marked) says(m mark, p pattern.Pattern) bool {
	return pattern.NewSentence(g.words(m), nil).Has(p)
}

// kindNamed is the deed that the first such word of a mark names, or empty.
func (g *marked) kindNamed(m mark) Kind {
	words := pattern.NewSentence(g.words(m), nil)
	for i := range words.Words {
		for kind, names := range namesOf {
			if len(words.Ends(names, i)) > 0 {
				return kind
			}
		}
	}
	return ""
}

func (g *marked) inClause(n int, slots ...string) bool {
	return g.has(func(m mark) bool { return m.clause == n && m.is(slots...) })
}

func (g *marked) doubt() {
	g.doubtObjects()
	g.doubtDetails()
	g.findException()
	g.doubtDeeds()
	g.dropEchoes()
	g.widenOthers()
}

var (
	lacking = pattern.Must(`not|no|missing|lack|short|out|except|excluding|apart|without|minus|skip|skipping|already|
		rest|got|have|unless|still`)
	opposite = pattern.Must(`otherwise|if not|if (it|they|there|i|he|she) (is|are|am|has|have|does|do|will) not|
		if (they|there|i) (aren't|haven't)|if (it|he|she) hasn't|if (it is|they are|they're) (missing|not)`)
	questioning = pattern.Must(`how|what|when|where|who|which`)
	addingUp    = pattern.Must(`add [them|it|those|these|the two] [all] (up|together)|(total|sum) them`)
	summing     = pattern.Must(`add|total|sum|up|together|combined`)
	finished    = pattern.Must(`done|finished|complete|completed`)
	having      = pattern.Must(`[as|because|since] (i|we) [already] (have|got)`)
	listing     = pattern.Must(`add|added|put|stick|pop|make|create|start|build|turn|list|copy`)
)

func (g *marked) doubtDetails() {
	for i, m := range g.marks {
		lead := g.wordsBefore(i)
		leadsFrom := slices.Contains(lead[max(0, len(lead)-2):], "from")
		switch {
		case m.is("lack") && (!g.says(m, lacking) && !contracted(g.words(m)) || g.says(m, finished)):
			g.marks[i].slot = "part"
		case m.is(string(Sum)) && g.says(m, eachOne) && !g.says(m, summing):
			g.marks[i].slot = "each"
		case m.is("have") && !g.has(func(other mark) bool { return other.is("lack", "list") }):
			g.marks[i].slot = "list"
		case m.is("list") && leadsFrom && slices.ContainsFunc(g.marks[i+1:], mark.isList):
			g.marks[i].slot = "from"
		case m.is("label") && m.Start == g.clauses[m.clause].Start && slices.Contains(lead, "then"):
			g.marks[i].slot = string(Other)
		case m.is("source") && i > 0 && g.marks[i-1].is("source") && slices.Equal(lead, []string{"for"}):
			g.marks[i].slot = "ask"
		case m.is("ask", "source", "part") && g.labelsATimer(i):
			g.marks[i].slot = "label"
		case m.isCondition() && i > 0 && g.marks[i-1].is("label") && g.givesAReason(i):
			g.marks[i].slot, g.marks[i].Start = "label", g.marks[i-1].End+1
		case m.is("label") && g.namesAPart(i):
			g.marks[i].slot = "part"
		}
	}
	for i := len(g.marks) - 1; i > 0; i-- {
		m, previous := g.marks[i], g.marks[i-1]
		switch {
		case !m.isCondition():
		case pattern.NewSentence("if "+g.words(m), nil).Is(pointsBack):
			g.marks = slices.Delete(g.marks, i, i+1)
		case previous.is(string(Tell)) && previous.clause == m.clause: // a check tells what it finds
			g.marks = slices.Delete(g.marks, i-1, i)
		}
	}
	for _, span := range g.unmarkedSpans(opposite) {
		g.insert(mark{Span: span, slot: "else", clause: g.clauseAt(span.Start)})
	}
}

// labelsATimer reports whether words stand beside a timer that has its length, and so needs no search.
func (g *marked) labelsATimer(i int) bool {
	m := g.marks[i]
	clause := g.words(mark{Span: g.clauses[m.clause]})
	return g.inClause(m.clause, string(Timer)) && len(phrase.Durations(clause)) > 0 &&
		slices.Contains(g.wordsBefore(i), "for") && !g.says(m, questioning)
}

var reasoning = pattern.Must(`because|since|as|so|that|but|and`)

// givesAReason tells "because I'm working late" from "if I'm working late".
func (g *marked) givesAReason(i int) bool {
	words := pattern.NewSentence(g.text[g.marks[i-1].End:g.marks[i].End], nil)
	return words.Begins(reasoning) && !words.Has(conditional) && !words.Has(providing)
}

var providing = pattern.Must(`(as|so) long as|provided|providing|when|in case|should`)

// findException takes the words after an "except" that has no mark for the items to leave out.
func (g *marked) findException() {
	for _, span := range g.unmarkedSpans(excepting) {
		i := slices.IndexFunc(g.marks, func(m mark) bool { return m.Start >= span.End })
		if i >= 0 && g.has(mark.isList) && g.marks[i].is("if", "ask", "part", "item") && len(g.wordsBefore(i)) <= 3 {
			g.marks[i].slot = "item"
			g.insert(mark{Span: span, slot: "lack", clause: g.marks[i].clause})
		}
	}
}

// namesAPart reports whether a message's or a note's words only say what to put in it: "email Jo the time".
func (g *marked) namesAPart(i int) bool {
	m, lead := g.marks[i], g.wordsBefore(i)
	words := pattern.NewSentence(g.words(m), nil)
	bare := len(lead) == 0 || slices.Contains([]string{"with", "of", "down"}, lead[len(lead)-1])
	short := len(words.Words) > 0 && len(words.Words) <= 3 && words.Words[0].Text == "the"
	keeps := g.inClause(m.clause, string(Note), string(Draft))
	return bare && keeps && g.has(mark.isSubject) && (short || words.Begins(questioning))
}

// doubtDeeds gives a deed the kind that its word names. One whose word and details name none is some
// other request.
func (g *marked) doubtDeeds() {
	for i, m := range g.marks {
		books := m.is(string(Other)) && g.has(func(other mark) bool { return other.is("free") })
		switch named := g.kindNamed(m); {
		case m.is(string(Add), string(Calc)) && pattern.NewSentence(g.text[m.Start:], nil).Begins(addingUp):
			g.marks[i].slot = string(Sum)
		case Kind(m.slot).Action() == "" && (!books || named != Event):
		case named != "":
			g.marks[i].slot = string(named)
		case g.says(m, anyDeed), g.inClause(m.clause, "list", "shift", "part", "lack", "when"):
		default:
			g.marks[i].slot = string(Other)
		}
	}
	if !g.has(mark.isList) { // "take the first job and book it" adds nothing
		g.marks = slices.DeleteFunc(g.marks, func(m mark) bool { return m.is(string(Add)) && !g.says(m, listing) })
	}
}

// dropEchoes leaves one deed where two words name it: "add it to my calendar", "draft a note to Jo".
func (g *marked) dropEchoes() {
	for i := len(g.marks) - 1; i >= 0; i-- {
		first := g.marks[i]
		next := slices.IndexFunc(g.marks[i+1:], mark.isDeed) + i + 1
		if !first.isDeed() || next == i || first.clause != g.marks[next].clause || first.is(string(Tell)) {
			continue
		}
		second := g.marks[next]
		timed := second.is(string(Remind)) && g.inClause(first.clause, "when", "shift")
		addressed := g.inClause(first.clause, "to") && second.is(string(Note), string(Remind)) && !timed
		complete := slices.ContainsFunc(g.marks[i+1:next], func(m mark) bool { return m.is("list", "to", "else") })
		switch {
		case addressed && (first.is(string(Draft)) || g.says(first, anyDeed) && !complete):
			g.marks[i].slot = string(Draft)
			g.marks = slices.Delete(g.marks, next, next+1)
		case complete:
		case first.is(string(Other)) && g.kindNamed(first) == Kind(second.slot),
			first.slot != second.slot && !first.is(string(Other)) && g.says(first, anyDeed):
			g.marks = slices.Delete(g.marks, i, i+1)
		}
	}
}

// widenOthers gives another request the rest of its clause, up to a condition or a deed.
func (g *marked) widenOthers() {
	for i := 0; i < len(g.marks); i++ {
		m := g.marks[i]
		if !m.is(string(Other)) {
			continue
		}
		m.End = max(m.End, g.clauses[m.clause].End)
		for _, later := range g.marks[i+1:] {
			if later.Start < m.End && (later.isDeed() || later.is("if", "unless", "else")) {
				m.End = g.lastWordBefore(later, g.marks[i].End)
			}
		}
		inside := func(other mark) bool { return m.Start < other.Start && other.Start < m.End }
		g.marks = slices.DeleteFunc(g.marks, inside)
		g.marks[i] = m
	}
}

// lastWordBefore is the end of the words that lead from a place to a mark, without the mark's "if".
func (g *marked) lastWordBefore(m mark, from int) (end int) {
	end = from
	for _, w := range pattern.Words(g.text[min(from, m.Start):m.Start]) {
		if w.Text == "if" || w.Text == "unless" {
			break
		}
		end = from + w.End
	}
	return end
}

// unmarkedSpans finds the pattern among the words that no mark covers.
func (g *marked) unmarkedSpans(p pattern.Pattern) (found []phrase.Span) {
	for i := range len(g.marks) + 1 {
		gap := g.before(i)
		words := pattern.NewSentence(g.text[gap.Start:gap.End], nil)
		for n, w := range words.Words {
			if ends := words.Ends(p, n); len(ends) > 0 {
				last := words.Words[slices.Max(ends)-1]
				found = append(found, phrase.Span{Start: gap.Start + w.Start, End: gap.Start + last.End})
			}
		}
	}
	return found
}
