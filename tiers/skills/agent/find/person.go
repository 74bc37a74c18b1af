package find

import (
	"slices"
	"strings"
	"unicode"

	"max/internal/phrase"
	"max/tiers/skills/memory/english"
)

const ofAPerson = "name who person customer client guest member player tenant pupil student owner actor"

// person finds the name of whoever a query describes.
func (s *search) person(q query) (Finding, error) {
	all := pick(s, q, picking[string]{question: q.question("who is"), same: strings.EqualFold, in: q.peopleIn})
	if rows := s.pickedRows(q); len(all) == 0 && len(rows.lines) == 1 {
		for _, c := range rows.lines[0].cells() {
			if english.Split("by "+c.value).Any(isCapital) && !q.touches(english.Split(c.value)) {
				all = append(all, candidate[string]{line: rows.lines[0], value: c.value})
			}
		}
	}
	if len(all) == 0 {
		return Finding{}, q.lacking("name")
	}
	return all[0].finding(strings.TrimSuffix(strings.TrimSuffix(all[0].value, "'s"), "’s")), nil
}

// peopleIn gives the names of a line that the query does not have. A row's is in the column that it names.
func (q query) peopleIn(l *line) (found []candidate[string]) {
	add := func(span phrase.Span) {
		found = append(found, candidate[string]{Span: span, line: l, value: l.text[span.Start:span.End]})
	}
	if l.row {
		asked := func(c cell) bool { return q.named(c) > inNeighbor || mentions(c.column, ofAPerson) }
		for _, c := range filter(l.cells(), asked) {
			at := strings.Index(l.text, c.value)
			noName := strings.ContainsFunc(c.value, unicode.IsDigit) || mentions(c.value, "yes no y n")
			if !noName && !q.touches(english.Split(c.value)) && at >= 0 {
				add(phrase.Span{Start: at, End: at + len(c.value)})
			}
		}
		return found
	}
	isName := func(w english.Word) bool {
		opens := w.Term != "" && w.Start == 0 && !english.Known(w.Term) && l.level == 0
		asked := slices.ContainsFunc(q.terms, func(t term) bool { return t.matches(w) })
		return (w.Capital || opens) && w.Term != "" && !w.Temporal() && !w.Numeric() && !asked
	}
	for i := 0; i < len(l.words); i++ {
		if first := l.words[i]; isName(first) {
			for !l.words[i].Pause && isName(l.words.At(i+1)) {
				i++
			}
			add(phrase.Span{Start: first.Start, End: l.words[i].End})
		}
	}
	return found
}

func isCapital(w english.Word) bool { return w.Capital }
