package find

import (
	"regexp"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
)

// This file finds where something is held.

const placeLabels = "location venue where address place"

var (
	asksForAPlace = pattern.Must(`venue|location|address`)
	// placeName is a street address, or a name after "at".
	placeName = regexp.MustCompile(`\b(\d+\w? (?:\p{Lu}[\pL'’]+ )+(?:Street|St|Road|Rd|Lane|Avenue|Ave|` +
		`Drive|Close|Way|Court|Place|Square|Terrace|Crescent|Boulevard)\b` +
		`(?:, \p{Lu}[\pL\d]+(?: [\p{Lu}\d][\pL\d]+)*)*)|` +
		`(?:\bat|(?:address|venue|location) is) ((?:[tT]he )?\p{Lu}[\pL'’]+(?:,? [\p{Lu}\d][\pL\d'’]*)*)`)
)

func (q query) wantsAPlace() bool {
	return pattern.NewSentence(q.ask, nil).Has(asksForAPlace) && !mentions(q.ask, "email mail web ip mac "+asksForDate)
}

func (s *search) place(q query) (Finding, error) {
	q = q.without(placeLabels)
	all := s.pickWords(q, placesIn)
	if len(all) == 0 {
		return Finding{}, q.lacking("place")
	}
	return all[0].finding(all[0].value), nil
}

// placesIn gives the places that a line labels as such, or else those that it names.
func placesIn(l *line) (found []candidate[string]) {
	add := func(from, to int, score float64) {
		c := candidate[string]{Span: phrase.Span{Start: from, End: to}, line: l, value: l.text[from:to]}
		c.score = score
		found = append(found, c)
	}
	for _, c := range l.cells() {
		if at := strings.Index(l.text, c.value); mentions(c.column, placeLabels) && c.value != "" && at >= 0 {
			add(at, at+len(strings.TrimSuffix(c.value, ".")), inNeighbor)
		}
	}
	if len(found) > 0 || l.isHeader() {
		return found
	}
	for _, at := range placeName.FindAllStringSubmatchIndex(l.text, -1) {
		add(max(at[2], at[4]), max(at[3], at[5]), inText*float64(oneIf(at[2] >= 0)))
	}
	return found
}
