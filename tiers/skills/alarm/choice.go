package alarm

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
)

// choice is how a request points at entries: "tomorrow's 7 am alarm", "the dentist reminder".
type choice struct {
	moment *phrase.Moment
	words  []string
	next   bool
	until  time.Time // with from, a named week
	from   time.Time
}

var (
	possessive = regexp.MustCompile(`(?i)(day|tomorrow|tonight|morning|evening|night)['’]s\b|(today|tomorrow|tonight)s\b`)
	thatOne    = regexp.MustCompile(`(?i)(\bthe .+) one\W*$`)
	namedWeek  = regexp.MustCompile(`(?i)\b(this|next) week\b`)
	grammar    = strings.Fields(`a an the my me i you it that this these those one ones to for of on in at about from with and or is are was be do does did have has had
		not no any all every each both everything what which when how many there up off out set alarm alarms reminder reminders remind reminded reminding wake waking call clock
		cancel delete remove clear erase drop scrap kill stop turn switch shut disable deactivate get rid skip forget need want anymore more longer take away
		change move reset reschedule update adjust make push shift postpone delay back forward later earlier by time times list show tell read check give
		see know let please can could would will go going currently now active upcoming next scheduled got just so am if asked told remember`)
	nextOne = pattern.Must(`next (alarm|reminder|one)`)
)

func readChoice(text string, now time.Time) choice {
	text = possessive.ReplaceAllString(text, "$1$2")
	ch := choice{next: pattern.NewSentence(text, nil).Has(nextOne)}
	if m := namedWeek.FindStringSubmatch(text); m != nil {
		y, month, d := now.Date()
		if d -= (int(now.Weekday()) + 6) % 7; strings.EqualFold(m[1], "next") {
			d += 7
		}
		ch.from = time.Date(y, month, d, 0, 0, 0, 0, now.Location())
		ch.until, text = ch.from.AddDate(0, 0, 7), strings.Replace(text, m[0], "", 1)
	}
	text = thatOne.ReplaceAllString(text, "$1")
	// An hour or a part of the day needs no preposition here: "the seven one", "my morning alarm".
	for _, try := range []string{text, bareTime.ReplaceAllString(text, "at $1")} {
		if found := phrase.Moments(try, now); len(found) > 0 && !found[0].Relative {
			ch.moment, text = &found[0], phrase.Cut(try, found[0].Spans...)
			break
		}
	}
	ch.words = keyWords(text)
	return ch
}

var bareTime = regexp.MustCompile(`(?i)\b(?:the|my|from) (\d|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|morning|afternoon|evening|night)`)

func keyWords(text string) (words []string) {
	for _, w := range pattern.Texts(pattern.Words(text)) {
		if !slices.Contains(grammar, w) {
			words = append(words, strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(w, "'s"), "ing"), "se"))
		}
	}
	return words
}

// among keeps the entries that fit: at the time named, and sharing the most words with the request.
func (ch choice) among(all []Entry, now time.Time) []Entry {
	if ch.moment != nil {
		all = slices.DeleteFunc(all, func(e Entry) bool { return !ch.fitsTime(e, now) })
	}
	if !ch.until.IsZero() {
		all = slices.DeleteFunc(all, func(e Entry) bool {
			at := e.firstFrom(ch.from)
			return at.IsZero() || !at.Before(ch.until)
		})
	}
	if len(ch.words) > 0 {
		best := 1
		for _, e := range all {
			best = max(best, ch.shared(e))
		}
		all = slices.DeleteFunc(all, func(e Entry) bool { return ch.shared(e) < best })
	}
	if ch.next {
		return all[:min(1, len(all))]
	}
	return all
}

func (ch choice) shared(e Entry) int {
	label := keyWords(e.Label)
	return len(slices.DeleteFunc(slices.Clone(ch.words), func(w string) bool { return !slices.Contains(label, w) }))
}

// sure reports whether the entry has every word that pointed at it.
func (ch choice) sure(e Entry) bool { return ch.shared(e) == len(ch.words) }

// oneDay is the day named, if the choice names a single one.
func (ch choice) oneDay() (time.Time, bool) {
	if ch.moment == nil || !ch.moment.HasDate || ch.moment.Repeat != nil {
		return time.Time{}, false
	}
	y, m, d := ch.moment.Time.Date()
	return time.Date(y, m, d, 0, 0, 0, 0, ch.moment.Time.Location()), true
}

func (e Entry) firstFrom(t time.Time) time.Time {
	if e.At.Before(t) {
		return e.after(t.Add(-time.Second))
	}
	return e.At
}

func (ch choice) fitsTime(e Entry, now time.Time) bool {
	m, at := ch.moment, e.At.In(now.Location())
	if day, ok := ch.oneDay(); ok {
		if at = e.firstFrom(day).In(now.Location()); at.IsZero() || phrase.DaysBetween(at, day) != 0 {
			return false
		}
	}
	switch {
	case m.Repeat != nil && (e.Repeat == nil || e.Repeat.Rule != m.Repeat.Rule):
		return false
	case m.HasTime:
		return at.Minute() == m.Time.Minute() && (at.Hour() == m.Time.Hour() || !m.HasMeridiem && at.Hour()%12 == m.Time.Hour()%12)
	case m.PartOfDay:
		return at.Hour() < 12 == (m.Time.Hour() < 12)
	}
	return true
}
