package find

import "regexp"

var inQuotes = regexp.MustCompile(`["“]([^"“”]{2,80}?)[.,]?["”]`)

// title finds the one thing that a text names in quotation marks: a book, a film.
func (s *search) title(q query) (Finding, error) {
	all := s.pickWords(q, func(l *line) []candidate[string] { return matchesIn(l, inQuotes) })
	if len(all) == 0 {
		return Finding{}, q.lacking("list of things")
	}
	found := all[0].finding(all[0].value)
	found.Items = []string{all[0].value}
	return found, nil
}
