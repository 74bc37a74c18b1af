package extract

import (
	"slices"
	"strings"
	"time"

	"max/tiers/skills/memory/english"
)

// changing are the words with which a later text says that something is no longer as it was.
const changing = "now moved changed instead postponed rescheduled increased raised reduced revised updated " +
	"rises rise increases extended delayed upped pushed amended risen changes update correction"

// wantsEarlier reports whether the question is about how something was at first, or on a given day.
func (q question) wantsEarlier() bool {
	dated := slices.ContainsFunc(q.terms, func(t term) bool { return t.Is("month") })
	return q.Former || dated || q.asksAbout("first original originally old")
}

// latest answers with the best candidate, or with a later version of it, and says what has changed.
func (r *reading) latest(candidates []*candidate) *Answer {
	best := candidates[0]
	if r.question.wantsEarlier() || best.chance == 1 {
		return r.answerOf(best)
	}
	for _, other := range candidates[1:] {
		newer, older := other, best
		if later(best.line, other.line) {
			newer, older = best, other
		}
		if r.replaces(newer, older) && older.words != "" && other.odds > leastVersion {
			answer := r.answerOf(newer)
			answer.Earlier, answer.Chance = older.words, min(best.chance+other.chance, 1)
			answer.Quotes = append(answer.Quotes, r.answerOf(older).Quotes...)
			return answer
		}
	}
	return r.answerOf(best)
}

// leastVersion is the odds from which a line is taken to be about the same thing as the answer.
const leastVersion = 0.15

// differ reports whether two candidates give different values of one kind, or may do.
func differ(a, b *candidate) bool {
	kind := func(c *candidate) [2]bool {
		words := english.Split(c.words)
		return [2]bool{words.Any(english.Word.Numeric), strings.ContainsAny(c.words, "$€£")}
	}
	if a.words == "" || b.words == "" {
		return true
	}
	overlap := strings.Contains(a.words, b.words) || strings.Contains(b.words, a.words)
	return kind(a) == kind(b) && !overlap
}

// later reports whether one line is known to have been written after another.
func later(a, b line) bool {
	if a.passage.Path == b.passage.Path && a.replied != b.replied {
		return b.replied
	}
	return !b.passage.Date.IsZero() && a.passage.Date.Sub(b.passage.Date) >= 24*time.Hour
}

// replaces reports whether a candidate is a later word on the same thing as another: it says that
// something changed, or is the same line of a later file in a series.
func (r *reading) replaces(newer, older *candidate) bool {
	q := r.question
	if !later(newer.line, older.line) || !q.offeredBy(newer.line.plain) || !differ(newer, older) {
		return false
	}
	inSeries := series(newer.line.passage.Path) == series(older.line.passage.Path)
	covers := func(c *candidate) float64 { return q.coverage(scopeOf(c.line.plain, c.line.lead())) }
	if saysChanged(newer.line) {
		return older.line.replied && inSeries || covers(newer) >= covers(older)
	}
	return inSeries && frame(newer) == frame(older)
}

// saysChanged also takes the word of a title such as "Changes to your booking".
func saysChanged(l line) bool {
	return english.Split(l.title + " . " + l.plain).Any(func(w english.Word) bool { return w.Among(changing) })
}

// series is a file's name without its numbers and dates.
func series(path string) string { return wordsOnly(fileName(path)) }

// frame is a candidate's line without its numbers and dates.
func frame(c *candidate) string { return wordsOnly(strings.Replace(c.line.plain, c.words, "", 1)) }

func wordsOnly(text string) string {
	return english.Split(text).Without(func(w english.Word) bool { return w.Numeric() || w.Temporal() }).Key()
}
