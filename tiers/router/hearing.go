package router

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skill"
)

// The recogniser's extra cost, in nats, up to which an expected wording is taken or offered.
const (
	taken     = 6.0
	offered   = 8.0
	clearLead = 1.0 // over a wording that means something else
)

// How probable it must be that a request is for no skill, for the recogniser not to be asked.
const (
	plainLong  = 0.8
	plainShort = 0.99
)

const (
	longestReheard = 14 // words
	shortRequest   = 5  // words
	mostMatched    = 40 // candidates tried against the phrasings
	mostRescored   = 4  // each costs a pass of the recogniser's decoder
)

// easilyLost are the short, soft verbs that a recogniser drops from the start of a request.
var easilyLost = []string{"add", "set"}

// expectations are what MAX is likely to be told.
type expectations struct {
	words    []sound // of the phrasings
	requests []sound // short ones, whole
}

func (r *Router) expectations() (e expectations) {
	var words []string
	for _, p := range r.phrasings {
		p.pattern.Literals(func(word string) { words = append(words, word) })
	}
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		e.words = append(e.words, soundOf(word))
	}
	examples, _ := Examples(r.skills) // a test reports faults in them
	for _, example := range examples {
		if r.verbs[example.Class] != nil && len(strings.Fields(example.Text)) <= shortRequest {
			e.requests = append(e.requests, soundOf(example.Text))
		}
	}
	return e
}

// candidate is another wording of what was heard.
type candidate struct {
	text     string
	distance float64 // by sound and spelling; 0 is the same
	doubt    float64
	plan     skill.Plan
}

func nearestFirst(found []candidate, most int) []candidate {
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	return found[:min(most, len(found))]
}

// swaps are the sentence with one word, or two neighbours, replaced by something that sounds alike.
func swaps(s *pattern.Sentence, expected []sound, within float64, inQuestion func(words string) bool) (found []candidate) {
	for from := range s.Words {
		for to := from + 1; to <= min(from+2, len(s.Words)); to++ {
			if !inQuestion(s.Slice(from, to)) {
				continue
			}
			heard := soundOf(s.Slice(from, to))
			for _, e := range expected {
				if d := heard.distance(e); d <= within && !strings.Contains(" "+heard.plain+" ", " "+e.plain+" ") {
					found = append(found, candidate{text: s.Text[:s.Words[from].Start] + e.text + s.Text[s.Words[to-1].End:], distance: d})
				}
			}
		}
	}
	return found
}

// plainlyNoSkill reports whether the words are not worth hearing again. In a short request one
// wrong word can mislead the classifier, so there it has to be surer.
func (r *Router) plainlyNoSkill(s *pattern.Sentence) bool {
	none := r.guesser.odds(s.Text).none()
	return none >= plainShort || none >= plainLong && len(s.Words) > 3
}

// reheard looks for a phrasing that the recogniser finds nearly as likely as what it wrote.
// The plan has Heard set if that wording was taken, and is a question if it is only close.
func (r *Router) reheard(c Call) (skill.Plan, bool) {
	s := r.sentence(c)
	if c.Doubt == nil || len(s.Words) > longestReheard || r.plainlyNoSkill(s) {
		return skill.Plan{}, false
	}
	scored := r.candidates(c, s)
	for i := range scored {
		scored[i].doubt = c.Doubt(scored[i].text)
	}
	slices.SortStableFunc(scored, func(a, b candidate) int { return cmp.Compare(a.doubt, b.doubt) })
	if len(scored) == 0 || scored[0].doubt > offered {
		return skill.Plan{}, false
	}
	best := scored[0]
	rivalled := slices.ContainsFunc(scored[1:], func(o candidate) bool {
		return o.doubt-best.doubt < clearLead && fmt.Sprint(o.plan.Skill, o.plan.Reply) != fmt.Sprint(best.plan.Skill, best.plan.Reply)
	})
	if best.doubt > taken || rivalled {
		return ask(best.plan, `Did you mean "`+strings.TrimRight(best.text, ".?!")+`"?`, offer{Text: best.text}), true
	}
	best.plan.Heard = best.text
	return best.plan, true
}

// candidates are the nearest few wordings that match a phrasing.
func (r *Router) candidates(c Call, s *pattern.Sentence) (matching []candidate) {
	expected := r.expected()
	found := swaps(s, expected.words, 0.5, func(string) bool { return true })
	for _, word := range easilyLost {
		found = append(found, candidate{text: word + " " + strings.ToLower(c.Text)})
	}
	heard := soundOf(c.Text)
	for i := range found {
		found[i].distance = heard.distance(soundOf(found[i].text))
	}
	found = nearestFirst(found, mostMatched)
	if len(s.Words) <= shortRequest+1 {
		for _, e := range expected.requests {
			if d := heard.distance(e); d <= 0.55 {
				found = append(found, candidate{text: e.text, distance: d})
			}
		}
	}
	seen := map[string]bool{}
	for _, o := range nearestFirst(found, 2*mostMatched) {
		var ok bool
		if plain := pattern.Plain(o.text); !seen[plain] && len(matching) < mostRescored {
			seen[plain] = true
			if o.plan, ok = r.exact(c.saying(o.text)); ok && o.plan.Skill != "control.decline" {
				matching = append(matching, o)
			}
		}
	}
	return matching
}
