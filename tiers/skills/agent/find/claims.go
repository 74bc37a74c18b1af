package find

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
)

// This file tests a condition against the person's own facts, notes and files.

var (
	contains = pattern.Must(`{whole} [does not|do not] (uses|use|needs|need|has|have|contains|contain|includes|include|
		calls for|call for) [any] {thing}`)
	current = pattern.Must(`[still] (valid|in date|covered|under warranty)`)
	lapsed  = pattern.Must(`(has|is) [already] (expired|lapsed|run out|overdue)`)
	sooner  = pattern.Must(`before|within|by|in the next|in less than|this (week|month|year)|next (week|month|year)`)
	further = pattern.Must(`after|later than`)
	old     = pattern.Must(`old|ago`)
)

func (s *search) memoryHolds(c condition) (Verdict, error) {
	sentence := pattern.NewSentence(c.words, nil)
	limit, timed := s.limitIn(c.words)
	switch slots, lists := sentence.Slots(contains); {
	case sentence.Has(current) || sentence.Has(lapsed):
		return s.dateHolds(c, "expires", func(at time.Time) bool { return at.Before(s.now) == sentence.Has(lapsed) })
	case timed && sentence.Has(old) && c.compared.stated:
		then := s.now.Add(-limit.Sub(s.now))
		return s.dateHolds(c, "date", func(at time.Time) bool { return at.Before(then) != c.compared.below })
	case timed && (sentence.Has(sooner) || sentence.Has(further)):
		return s.dateHolds(c, "", func(at time.Time) bool { return at.Before(limit) != sentence.Has(further) })
	case c.compared.stated:
		found, err := s.find(c.about(c.compared.rest), goal.Need{Want: goal.Number})
		if err != nil && !namesNothing(c.compared.before) { // the words after the limit may be only its unit
			found, err = s.find(c.about("how much "+c.compared.before), goal.Need{Want: goal.Number})
		}
		if err != nil || len(found.Amounts) != 1 {
			return Verdict{}, c.cannotTell(found.Said)
		}
		return Verdict{Finding: found, Holds: c.compared.holds(found.Amounts[0].Value) != c.denied}, nil
	case lists:
		if found, err := s.find(c.about(slots["whole"]), goal.Need{Want: goal.Items}); err == nil {
			return c.among(found, slots["thing"]), nil
		}
	}
	return s.claimHolds(c)
}

// about is the subject of a condition: what was asked for before it, or else its own words.
func (c condition) about(words string) goal.Subject {
	subject := c.subject
	if len(subject.Asks) == 0 && subject.From == "" {
		subject.Asks = []string{strings.TrimSuffix(strings.TrimSpace(words), " is")}
	}
	return subject
}

// limitIn is the time that "within a month", "before June" or "this year" ends at.
func (s *search) limitIn(words string) (time.Time, bool) {
	year, month, _ := s.now.Date()
	sentence := pattern.NewSentence(words, nil)
	ahead := oneIf(mentions(words, "next"))
	switch lengths := phrase.Durations(words); {
	case len(lengths) == 1:
		return s.now.Add(lengths[0].Value), true
	case mentions(words, "year"):
		return time.Date(year+1+ahead, 1, 1, 0, 0, 0, 0, s.now.Location()), true
	case mentions(words, "month"):
		return time.Date(year, month+1+time.Month(ahead), 1, 0, 0, 0, 0, s.now.Location()), true
	case mentions(words, "week"):
		return s.now.AddDate(0, 0, 7*(1+ahead)), true
	}
	if moments := phrase.Moments(words, s.now); len(moments) == 1 && moments[0].HasDate {
		return moments[0].Time, true
	}
	for m := month + 1; m <= month+12; m++ {
		first := time.Date(year, m, 1, 0, 0, 0, 0, s.now.Location())
		if slices.Contains(pattern.Texts(sentence.Words), strings.ToLower(first.Month().String())) {
			return first, true
		}
	}
	return time.Time{}, false
}

func (s *search) dateHolds(c condition, sought string, holds func(time.Time) bool) (Verdict, error) {
	sentence := pattern.NewSentence(c.words, nil)
	words := c.words
	for i := range sentence.Words {
		if slices.ContainsFunc([]pattern.Pattern{sooner, further, current, lapsed, above, below},
			func(p pattern.Pattern) bool { return len(sentence.Ends(p, i)) > 0 }) {
			words = c.words[:sentence.Words[i].Start]
			break
		}
	}
	subject := c.about("when " + words)
	subject.Part = sought
	found, err := s.find(subject, goal.Need{Want: goal.Date})
	if err != nil {
		return Verdict{}, err
	}
	return Verdict{Finding: found, Holds: holds(found.Times[0].At) != c.denied}, nil
}

// among looks for a thing by its name. A sort of thing, such as dairy, may be there under another.
func (c condition) among(found Finding, thing string) Verdict {
	wanted := newQuery(goal.Subject{Asks: []string{thing}})
	found.Items = filter(found.Items, wanted.namedIn)
	if len(found.Items) == 0 {
		found.Said += " None is named " + thing + "."
		return Verdict{Finding: found, Holds: c.denied}
	}
	found.Said += " They include " + phrase.Join(found.Items) + "."
	return Verdict{Finding: found, Holds: !c.denied}
}

const (
	allowing   = "allow allows allowed permit permits permitted"
	forbidding = "forbidden prohibited banned"
)

// claimHolds takes memory's plain yes or no, or a sentence that allows or forbids the thing. Any
// other answer is for the person to judge.
func (s *search) claimHolds(c condition) (Verdict, error) {
	a := s.recall("is it true that " + c.words)
	if plain := strings.HasPrefix(a.Text, "Yes") || strings.HasPrefix(a.Text, "No"); a.known() && plain && !c.denied {
		return Verdict{Finding: Finding{Said: a.Text, Sources: a.Sources}, Holds: a.Text[0] == 'Y'}, nil
	}
	subject := c.subject
	subject.Asks = append(slices.Clone(subject.Asks), c.words)
	found, err := s.words(newQuery(subject))
	if err != nil {
		return Verdict{}, c.cannotTell("")
	}
	if mentions(c.words, allowing) && mentions(found.Line, allowing+" "+forbidding) && !found.Doubtful {
		forbids := denies(found.Line) || mentions(found.Line, "no "+forbidding)
		return Verdict{Finding: found, Holds: forbids == c.denied}, nil
	}
	return Verdict{}, c.cannotTell(found.Said)
}
