package find

import (
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/skills/memory/english"
)

// This file finds how long something takes.

func (s *search) length(q query) (Finding, error) {
	const longest = 24 * time.Hour
	all := pick(s, q, picking[time.Duration]{
		question: q.question("how long is"),
		same:     func(a, b time.Duration) bool { return a == b },
		in: func(l *line) (found []candidate[time.Duration]) {
			for _, d := range lengthsIn(l) {
				c := candidate[time.Duration]{Span: d.Span, line: l, value: d.Value}
				if mentions(l.text[:d.Start], "bake cook roast simmer boil oven cooking baking") {
					c.score = inText // what a dish "takes", if nothing else is named
				}
				if d.Value > 0 && d.Value <= longest && !q.isForAnotherStep(l) {
					found = append(found, c)
				}
			}
			return found
		},
	})
	if len(all) == 0 {
		return Finding{}, q.lacking("length of time")
	}
	if per(all[0]).Among("kg kilo kilogram pound lb") {
		return s.byWeight(all[0])
	}
	found := all[0].finding(phrase.SayDuration(all[0].value))
	found.Seconds = all[0].value.Seconds()
	return found, nil
}

// methods are the steps of a recipe that take time, each in the words for it.
var methods = []string{
	"bake bakes baking oven roast roasts roasting", "simmer simmers simmering boil boils boiling", "fry fries frying",
	"rest rests prove proves proof rise rises", "chill chills fridge", "marinate marinates", "soak soaks", "knead",
}

// isForAnotherStep reports whether the query names one method, and the line only others.
func (q query) isForAnotherStep(l *line) bool {
	inLine := filter(methods, func(method string) bool { return anyAmong(l.words, method) })
	return len(inLine) > 0 && slices.ContainsFunc(methods, q.mentions) && !slices.ContainsFunc(inLine, q.mentions)
}

// lengthsIn are the lengths of time in a line. A row may have their unit as the name of a column.
func lengthsIn(l *line) []phrase.Duration {
	found := phrase.Durations(l.text)
	for _, c := range l.cells() {
		unit := english.Split(c.column).Without(func(w english.Word) bool { return !w.Among("minutes mins hours") })
		if d := phrase.Durations(c.value + " " + unit.Join()); l.row && len(found) == 0 && len(d) == 1 {
			at := strings.Index(l.text, c.column+": ") + len(c.column+": ")
			found = []phrase.Duration{{Span: phrase.Span{Start: at, End: at + len(c.value)}, Value: d[0].Value}}
		}
	}
	return found
}
