package find

import (
	"regexp"
	"strings"

	"max/internal/phrase"
)

var inQuotes = regexp.MustCompile(`["“]([^"“”]{2,80}?)[.,]?["”]`)

// title finds the one thing that a text names in quotation marks: a book, a film.
func (s *search) title(q query) (Finding, error) {
	all := s.marked(q, inQuotes)
	if len(all) == 0 {
		return Finding{}, q.lacking("list of things")
	}
	found := all[0].finding(all[0].value)
	found.Items = []string{all[0].value}
	return found, nil
}

// marked gives the values that a pattern's first group takes, the best first.
func (s *search) marked(q query, p *regexp.Regexp) []candidate[string] {
	return pick(s, q, picking[string]{
		question: q.question("what is"),
		same:     strings.EqualFold,
		in: func(l *line) (found []candidate[string]) {
			for _, at := range p.FindAllStringSubmatchIndex(l.text, -1) {
				span := phrase.Span{Start: at[2], End: at[3]}
				found = append(found, candidate[string]{Span: span, line: l, value: l.text[at[2]:at[3]]})
			}
			return found
		},
	})
}
