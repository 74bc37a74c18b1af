package find

import (
	"regexp"
	"slices"
	"strings"

	"max/tiers/skills/memory/english"
)

// This file is about a sentence that says several things: "Jo brings cups, Al brings plates".

// verdicts are words that make a statement of a bare name: "Jo yes", "out of foil".
const verdicts = "yes no maybe out plenty will is are was have has had need needs can't"

var (
	comma = regexp.MustCompile(`[,;] (?:and |but |so )?`)
	turns = regexp.MustCompile(`;|,? (?:but|so|though) |(?i:,| and) (?i:might|says|said|i|we|he|she|they) |` +
		` and \pL+ed `)
)

func isStatement(text string) bool {
	words := english.Split(text)
	acts := func(w english.Word) bool { return w.Start > 0 && strings.HasSuffix(w.Low, "ed") }
	reports := words.At(0).Term != "" && words[:min(len(words), 3)].Any(acts)
	return reports || anyAmong(words, verdicts) || words.At(0).Among("bring buy pack take")
}

// statements cuts a line at its commas, unless they only part things. It leaves out the line's label.
func (l *line) statements() []string {
	text := strings.TrimSuffix(l.text, ".")
	if label, after, labelled := strings.Cut(text, ": "); labelled && !strings.Contains(label, ",") {
		text = after
	}
	parts := comma.Split(text, -1)
	if len(parts) > 1 && !isStatement(parts[0]) && isStatement(parts[1]) { // a label that has only a comma
		text = text[comma.FindStringIndex(text)[1]:]
		if len(filter(parts, isStatement)) == 1 {
			return []string{parts[0], text}
		}
		return parts[1:]
	}
	twoRuns := len(parts) == 2 && strings.Contains(parts[0], " and ") && strings.Contains(text, ", and ")
	if twoRuns || len(filter(parts, isStatement)) > 1 {
		return parts
	}
	return []string{text}
}

// picks is how much a word counts toward choosing a statement. A verb says more than a name does.
func (q query) picks(w english.Word) int {
	own := q.mentions("my mine") && q.mentions(ownTasks)
	ownName := func(t term) bool { return own && t.Capital && t.hint } // "I'm Jo. Add my jobs…"
	switch i := slices.IndexFunc(q.terms, func(t term) bool { return t.matches(w) }); {
	case w.Among("yes no out") && q.mentions(w.Low), own && w.Among("i i'll"):
		return 2
	case i < 0, q.terms[i].place && !ownName(q.terms[i]):
		return 0
	case q.terms[i].thing:
		return 1
	}
	return 2
}

const ownTasks = "action actions jobs tasks chores"

// chosen are the statements that have most of the query's words, if others have fewer.
func (q query) chosen(statements []string) []string {
	worth := func(statement string) (sum int) {
		for _, w := range english.Split(statement) {
			sum += q.picks(w)
		}
		return sum
	}
	most := 0
	for _, each := range statements {
		most = max(most, worth(each))
	}
	if best := filter(statements, func(each string) bool { return worth(each) == most }); len(best) < len(statements) {
		return best
	}
	return nil
}

// object is a statement without the words around it that chose it.
func (q query) object(statement string) string {
	if q.mentions(needed) && afterVerb(statement) != statement {
		return afterVerb(statement)
	}
	words := english.Split(statement)
	for len(words) > 1 && (q.picks(words[0]) > 0 || words[0].Term == "" && !words[0].Capital) {
		words = words[1:]
	}
	for len(words) > 1 && q.picks(words[len(words)-1]) > 0 {
		words = words[:len(words)-1]
	}
	return words.In(statement)
}

// inStatements gives the things of those statements of a line that the query chooses.
func (q query) inStatements(l *line) (items []string) {
	for _, statement := range q.chosen(l.statements()) {
		items = append(items, parted(q.object(statement))...)
	}
	return items
}
