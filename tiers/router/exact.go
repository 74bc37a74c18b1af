package router

import (
	"cmp"
	"slices"

	"max/internal/pattern"
	"max/tiers/skill"
)

const mostMatches = 200 // tried for one request

var (
	opening = pattern.Must(`please|hey|hi|hello|ok|alright|all right|oh|um|uh|er|well|so|now|just|also|and|then|actually|kindly|quickly|max|
		(can|could|would|will) you|(can|could) we|i (want|need|would like) you to|i (want|need|would like) to|go ahead and|let us|
		be sure to|do me a favor and|do me a favour and|is it possible to|are you able to`)
	closing = pattern.Must(`[for me|for us] [now|right now|too|as well|again] [please] [thanks|thank you] [max]`)
	// Free text keeps every closing word but this one: "note that she is waiting for me".
	closingFree = pattern.Must(`[please]`)
	dangling    = pattern.Must(`to|for|and|the|a|an|my|of|by|at|in|that|called|named|about|from|with|add|set`)
)

// match is one way that a phrasing fits a request.
type match struct {
	verb  string
	slots map[string]string
	score int // higher for fewer words left to slots
}

// starts lists where the request proper may begin, after each courtesy.
func starts(s *pattern.Sentence) []int {
	found := []int{0}
	for len(found) < 8 {
		ends := s.Ends(opening, found[len(found)-1])
		if len(ends) == 0 || slices.Max(ends) == len(s.Words) {
			break
		}
		found = append(found, slices.Max(ends))
	}
	return found
}

// bare is the request without its courtesies.
func bare(s *pattern.Sentence) string {
	if len(s.Words) == 0 {
		return s.Text
	}
	from, to := slices.Max(starts(s)), len(s.Words)
	if to-1 > from && s.Words[to-1].Text == "please" {
		return s.Slice(from, to-1)
	}
	return s.Text[s.Words[from].Start:]
}

// matches lists the phrasings that fit the whole sentence, the most specific first.
func (r *Router) matches(s *pattern.Sentence, last string) []match {
	var found []match
	from := starts(s)
	for _, p := range r.phrasings {
		if p.loose || p.after != "" && p.after != last && p.after != skill.Family(last) {
			continue
		}
		for _, start := range from {
			s.Match(p.pattern, start, func(end int, captures []pattern.Capture) {
				if len(found) < mostMatches && closes(s, end, captures) {
					found = append(found, newMatch(s, p, captures))
				}
			})
		}
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return found
}

func closes(s *pattern.Sentence, end int, captures []pattern.Capture) bool {
	tail := closing
	if n := len(captures); n > 0 && captures[n-1].Free && captures[n-1].To == end {
		tail = closingFree
	}
	return len(s.Words)-end < 9 && slices.Contains(s.Ends(tail, end), len(s.Words))
}

func newMatch(s *pattern.Sentence, p phrasing, captures []pattern.Capture) match {
	m := match{verb: p.verb, slots: map[string]string{}}
	for _, c := range captures {
		m.slots[c.Slot] = s.Slice(c.From, c.To)
		if m.score -= 2 * (c.To - c.From); c.Free {
			m.score -= 4 * (c.To - c.From)
		}
	}
	if p.after != "" {
		m.score++
	}
	return m
}

// exact gives the plan of the first matching phrasing whose verb accepts it.
func (r *Router) exact(c Call) (skill.Plan, bool) {
	s := r.sentence(c)
	c.Exact, c.Text = true, bare(s)
	for _, m := range r.matches(s, c.Last().Skill) {
		c.Slots = m.slots
		if plan, ok := r.call(m.verb, c); ok {
			return plan, true
		}
	}
	return skill.Plan{}, false
}

// looseSlots are those of the verb's first loose phrasing to fit anywhere: at its earliest, then
// its longest.
func (r *Router) looseSlots(verb string, s *pattern.Sentence) map[string]string {
	for _, p := range r.phrasings {
		if !p.loose || p.verb != verb {
			continue
		}
		for start := range s.Words {
			best, longest := match{}, 0
			s.Match(p.pattern, start, func(end int, captures []pattern.Capture) {
				if m := newMatch(s, p, captures); end > longest || end == longest && m.score > best.score {
					best, longest = m, end
				}
			})
			if longest > 0 {
				return best.slots
			}
		}
	}
	return nil
}

func endsInTheAir(s *pattern.Sentence) bool {
	return len(s.Words) > 0 && len(s.Ends(dangling, len(s.Words)-1)) > 0
}
