package alarm

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

// pick says which entries are meant. With only one, it may be empty.
type pick struct {
	ID    string   `json:"id,omitempty" jsonschema:"its id"`
	IDs   []string `json:"ids,omitempty" jsonschema:"the ids that it is among"`
	Label string   `json:"label,omitempty" jsonschema:"words of its label"`
	Which string   `json:"which,omitempty" jsonschema:"its time or day in words, such as 7 am or tomorrow"`
}

// selection is a pick of one or several.
type selection struct {
	pick
	At  time.Time `json:"at,omitzero" jsonschema:"when it rings next"`
	All bool      `json:"all,omitempty" jsonschema:"every one that fits"`
}

func (s selection) among(all []Entry, now time.Time) []Entry {
	return slices.DeleteFunc(s.pick.among(all, now), func(e Entry) bool { return !s.At.IsZero() && !e.At.Equal(s.At) })
}

func (p pick) empty() bool { return p.ID == "" && len(p.IDs) == 0 && p.Label == "" && p.Which == "" }

// among keeps the entries that fit: at the time named, and sharing the most words with the label.
func (p pick) among(all []Entry, now time.Time) []Entry {
	all = slices.Clone(all)
	if p.ID != "" {
		return slices.DeleteFunc(all, func(e Entry) bool { return e.ID != p.ID })
	}
	fitsTime := timeTest(p.Which, now)
	all = slices.DeleteFunc(all, func(e Entry) bool {
		return len(p.IDs) > 0 && !slices.Contains(p.IDs, e.ID) || !fitsTime(e)
	})
	if p.Label == "" {
		return all
	}
	named := func(e Entry) bool { return pattern.Plain(e.Label) == pattern.Plain(p.Label) }
	if slices.ContainsFunc(all, named) {
		return slices.DeleteFunc(all, func(e Entry) bool { return !named(e) })
	}
	wanted, best := keyWords(p.Label), 1
	for _, e := range all {
		best = max(best, shared(wanted, e))
	}
	return slices.DeleteFunc(all, func(e Entry) bool { return shared(wanted, e) < best })
}

// commonWords do not tell one entry from another.
var commonWords = strings.Fields(`a an the my me i you it that this these those one ones to for of on in at about
	from with and or is are was be do does did have has had not no any all every each both everything what which
	when how many there up off out set alarm alarms reminder reminders remind reminded reminding wake waking call
	clock cancel delete remove clear erase drop scrap kill stop turn switch shut disable deactivate get rid skip
	forget need want anymore more longer take away change move reset reschedule update adjust make push shift
	postpone delay back forward later earlier by time times list show tell read check give see know let please can
	could would will go going currently now active upcoming next scheduled got just so am if asked told remember
	snooze dismiss hit again another other first second third last thing them instead still left your`)

func stem(word string) string {
	return strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "ing"), "se")
}

// keyWords are the words of a text that could tell entries apart.
func keyWords(text string) []string {
	words := pattern.Texts(pattern.Words(text))
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(commonWords, word) })
}

// shared counts the words that the entry's label has.
func shared(words []string, e Entry) (count int) {
	label := keyWords(e.Label)
	for _, word := range words {
		if slices.ContainsFunc(label, func(own string) bool { return stem(own) == stem(word) }) {
			count++
		}
	}
	return count
}

// timeTest tells whether an entry rings when the words say. No entry fits words that cannot be read.
func timeTest(which string, now time.Time) func(Entry) bool {
	if strings.TrimSpace(which) == "" {
		return func(Entry) bool { return true }
	}
	which = withoutPossessives(which)
	if isOnly(which, weekend) {
		which = "weekends"
	}
	period, dated := daysOf(which, now)
	found := readTime(which, now).moments
	return func(e Entry) bool {
		at, rings := e.At.In(now.Location()), true
		if dated {
			at, rings = e.FirstIn(period)
		}
		if len(found) == 0 {
			return dated && rings
		}
		return rings && fitsMoment(e, at, found[0])
	}
}

var weekend = pattern.Must(`weekend`)

// daysOf is the day or the week that the words name, if they name one.
func daysOf(which string, now time.Time) (Period, bool) {
	found := phrase.Moments(withoutPossessives(which), now)
	if len(found) > 0 && !found[0].HasDate || is(which, weekend) {
		return Period{}, false
	}
	period, _, ok := PeriodIn(which, now)
	return period, ok
}

func fitsMoment(e Entry, at time.Time, m phrase.Moment) bool {
	switch {
	case m.Repeat != nil && (e.Repeat == nil || e.Repeat.Rule != m.Repeat.Rule):
		return false
	case m.HasTime:
		sameHour := at.Hour() == m.Time.Hour() || !m.HasMeridiem && at.Hour()%12 == m.Time.Hour()%12
		return sameHour && at.Minute() == m.Time.Minute()
	case m.PartOfDay:
		return at.Hour() < noon == (m.Time.Hour() < noon)
	}
	return true
}

// none is the error for a pick that fits nothing.
func (f family) none(p pick, now time.Time) error {
	all := f.pending()
	switch {
	case p.ID != "":
		return actions.Refuse(actions.NotFound, "That %s has already rung or been cancelled.", f.kind)
	case len(all) == 0:
		return actions.Refuse(actions.NotFound, "You have no %ss.", f.kind)
	}
	return actions.Refuse(actions.NotFound, "You have no such %s. The next is the %s.", f.kind, all[0].describe(now))
}

// doubts is the question to ask unless the pick plainly means the entries found, or nil.
func (p pick) doubts(found []Entry, now time.Time) *actions.Question {
	wanted := keyWords(p.Label)
	whole := p.ID != "" || shared(wanted, found[0]) == len(wanted)
	if whole && len(found) == 1 {
		return nil
	}
	q := actions.Question{Text: "Which one? " + describeAll(found, now), Takes: actions.OneOf, Argument: "id"}
	if len(found) == 1 {
		q.Text = "Do you mean the " + found[0].describe(now) + "?"
	}
	for _, e := range found {
		at := e.At.In(now.Location())
		words := partOfDay(at.Hour()) + " " + at.Weekday().String()
		q.Choices = append(q.Choices, actions.Choice{ID: e.ID, Name: e.brief(now), Words: words})
	}
	return &q
}

// settle asks which entries are meant, unless that is plain. "All of them" is an answer.
func (s selection) settle(found []Entry, now time.Time) error {
	q := s.doubts(found, now)
	if q == nil || s.All && len(found) > 1 {
		return nil
	}
	q.All = "all"
	return actions.Ask(*q)
}

const mostSaid = 5 // entries read out in one reply

func describeAll(found []Entry, now time.Time) string {
	var said []string
	for _, e := range found[:min(len(found), mostSaid)] {
		said = append(said, phrase.Capital(e.brief(now))+".")
	}
	if len(found) > mostSaid {
		said = append(said, fmt.Sprintf("And %d more.", len(found)-mostSaid))
	}
	return strings.Join(said, " ")
}
