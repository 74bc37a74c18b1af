package timer

import (
	"math"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

// order is a request as understood so far. As a turn's focus, it is what an answer completes
// and what "it" means.
type order struct {
	Verb    string        `json:"verb"`
	Amount  time.Duration `json:"amount,omitempty"` // to set, add or take off
	Count   float64       `json:"count,omitempty"`  // an amount that lacks its unit
	NewName string        `json:"new_name,omitempty"`
	// Which timer is meant:
	ID     string        `json:"id,omitempty"`
	Label  string        `json:"label,omitempty"`
	Length time.Duration `json:"length,omitempty"`
	All    bool          `json:"all,omitempty"`
}

var (
	timerWord = pattern.Must(`timer|timers|countdown|countdowns|count down|stopwatch`)
	timing    = pattern.Must(`time (me|my|this|it|the|for)`)
	everyOne  = pattern.Must(`all|both|every|each|timers|everything`)
	pronoun   = pattern.Must(`it|that|this`)
	unitWord  = pattern.Must(`[in] (second|seconds|minute|minutes|hour|hours)`)
	ordinals  = []pattern.Pattern{pattern.Must(`first|oldest`), pattern.Must(`second one|the second`), pattern.Must(`third`)}
	newest    = pattern.Must(`last|latest|newest`)
)

func verb(name string) router.Verb {
	return func(c router.Call) (skill.Plan, bool) {
		o := order{Verb: name, Amount: c.Duration("duration"), Length: c.Duration("length"), Label: c.Slots["label"], NewName: c.Slots["name"]}
		o.Count, _ = c.Number("number")
		if !c.Exact && !o.readLoosely(c) {
			return skill.Plan{}, false
		}
		named := c.Has(timerWord)
		timeLeft := name == "status" && c.Exact && o.Label == "" // can mean nothing else
		if name != "set" && !named && !timeLeft && !applies(name, c) {
			return skill.Plan{}, false
		}
		if o.Label == "" && o.Length == 0 && name != "set" {
			o.All = name == "cancel_all" || c.Has(everyOne)
			if last, ok := skill.FocusOf[order](c.Last(), "timer"); ok && (!named || c.Has(pronoun)) {
				o.ID = last.ID
			}
		}
		plan := o.plan(c)
		if found := o.candidates(c.Log); len(found) == 1 && plan.Act != nil && name != "set" && !named && skill.Family(c.Last().Skill) != "timer" {
			plan.Answer = o.ask("Do you mean the " + found[0].name() + "?") // a bare "pause" may be meant for music
		}
		return plan, true
	}
}

// applies reports whether words that name no timer, such as "pause", can mean one.
func applies(verb string, c router.Call) bool {
	return skill.Family(c.Last().Skill) == "timer" || slices.ContainsFunc(timers.All(c.Log), func(t timer) bool {
		return (verb != "resume" || t.paused()) && (c.Slots["label"] == "" || sameLabel(t.Label, c.Slots["label"]))
	})
}

var labelled = pattern.Must(`(a|an|the|my) {label:name} timer|(called|named|for) [the|my] {label:name}`)

// readLoosely finds the details in a wording that no phrasing covers.
func (o *order) readLoosely(c router.Call) bool {
	lengths := phrase.Durations(c.Text)
	rest := c.Text
	if len(lengths) > 0 {
		rest = phrase.Cut(c.Text, lengths[0].Span)
		if slices.Contains([]string{"set", "add", "subtract", "change"}, o.Verb) {
			o.Amount = lengths[0].Value
		} else {
			o.Length = lengths[0].Value
		}
	}
	if o.Verb != "set" {
		for _, t := range timers.All(c.Log) {
			if t.Label != "" && strings.Contains(" "+pattern.Plain(rest)+" ", " "+pattern.Plain(t.Label)+" ") {
				o.Label = t.Label
				return true
			}
		}
	}
	s := pattern.NewSentence(rest, pattern.Kinds{"name": router.IsName})
	for i := range s.Words {
		s.Match(labelled, i, func(end int, found []pattern.Capture) {
			label := s.Slice(found[0].From, found[0].To)
			if (end == len(s.Words) || end > found[0].To) && len(phrase.Numbers(label)) == 0 {
				o.Label = label
			}
		})
	}
	return o.Verb != "set" || o.Amount > 0 || c.Has(timerWord) || c.Has(timing)
}

// answer completes the order that a question left open.
func answer(c router.Call) (skill.Plan, bool) {
	o, ok := skill.FocusOf[order](c.Last(), "timer")
	words := pattern.NewSentence(c.Text, nil)
	if !ok || len(words.Words) > 10 {
		return skill.Plan{}, false
	}
	lengths, numbers := phrase.Durations(c.Text), phrase.Numbers(c.Text)
	switch {
	case !o.lacksAmount():
		ok = o.choose(c)
	case len(lengths) > 0 && len(pattern.Words(phrase.Cut(c.Text, lengths[0].Span))) <= 3:
		o.Amount = lengths[0].Value
	case o.Count > 0 && words.Is(unitWord):
		o.Amount = scale(o.Count, phrase.Durations("1 " + words.Words[len(words.Words)-1].Text)[0].Value)
	case len(numbers) == 1 && len(pattern.Words(phrase.Cut(c.Text, numbers[0].Span))) <= 1:
		o.Count = numbers[0].Value
	default:
		ok = false
	}
	return o.plan(c), ok
}

func scale(count float64, unit time.Duration) time.Duration {
	return time.Duration(math.Min(count*float64(unit), float64(2*longest)))
}

func (o order) lacksAmount() bool {
	return o.Amount <= 0 && slices.Contains([]string{"set", "add", "subtract", "change"}, o.Verb)
}

// choose reads the answer to "Which one?".
func (o *order) choose(c router.Call) bool {
	candidates := o.candidates(c.Log)
	lengths := phrase.Durations(c.Text)
	for i, t := range candidates {
		if t.Label != "" && strings.Contains(pattern.Plain(c.Text), pattern.Plain(t.Label)) ||
			len(lengths) > 0 && lengths[0].Value == t.length() ||
			len(candidates) == 1 && router.IsYes(c.Text) ||
			i < len(ordinals) && c.Has(ordinals[i]) || i == len(candidates)-1 && c.Has(newest) {
			o.ID = t.ID
			return true
		}
	}
	o.All = c.Has(everyOne) && len(pattern.Words(c.Text)) <= 4
	return o.All
}

// candidates are the timers that the order could mean. Pausing prefers running ones, and
// resuming paused ones.
func (o order) candidates(state audit.State) []timer {
	all := slices.DeleteFunc(timers.All(state), func(t timer) bool {
		return o.ID != "" && !o.All && t.ID != o.ID || o.Label != "" && !sameLabel(t.Label, o.Label) || o.Length > 0 && t.length() != o.Length
	})
	apt := slices.DeleteFunc(slices.Clone(all), func(t timer) bool {
		return o.Verb == "pause" && t.paused() || o.Verb == "resume" && !t.paused()
	})
	if len(apt) > 0 {
		return apt
	}
	return all
}

func sameLabel(a, b string) bool {
	return strings.TrimSuffix(pattern.Plain(a), "s") == strings.TrimSuffix(pattern.Plain(b), "s")
}
