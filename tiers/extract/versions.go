package extract

import (
	"slices"
	"strings"
	"time"

	"max/tiers/skills/memory/english"
)

// changing are the words with which a later text says that something is no longer as it was.
const changing = "now moved changed instead postponed rescheduled increased raised reduced revised updated " +
	"rises rise increases extended delayed"

// latest answers with the best candidate, or with a later version of it. A rival of no known order
// takes away certainty.
func (r *reading) latest(candidates []*candidate) *Answer {
	best := candidates[0]
	if best.words == "" || r.question.Former || r.question.asksAbout("first original originally old") {
		return r.answerOf(best)
	}
	candidates = append(candidates, r.otherVersions(best)...)
	for _, other := range candidates[1:] {
		if !differ(best, other) {
			continue
		}
		newer, older := other, best
		if later(best.line, other.line) {
			newer, older = best, other
		}
		if later(newer.line, older.line) && r.supersedes(newer, older) {
			answer := r.answerOf(newer)
			answer.Earlier, answer.Chance = older.words, best.chance
			answer.Quotes = append(answer.Quotes, r.answerOf(older).Quotes...)
			return answer
		}
	}
	answer := r.answerOf(best)
	for _, other := range candidates[1:] {
		if differ(best, other) && other.chance > best.chance-0.1 && best.chance < 1 {
			answer.Chance = min(answer.Chance, (plainFrom+sureFrom)/2)
		}
	}
	return answer
}

// otherVersions reads the newest and the quoted parts of a reply apart, as one window may hold both.
func (r *reading) otherVersions(best *candidate) (found []*candidate) {
	for _, w := range r.windows {
		other := *w
		other.lines = slices.DeleteFunc(slices.Clone(w.lines), func(l line) bool {
			return l.passage.Path != best.line.passage.Path || l.replied || !saysChanged(l)
		})
		if !best.line.replied || len(other.lines) == 0 {
			continue
		}
		if c, err := r.candidateIn(&other); err == nil && r.judge(c) {
			found = append(found, c)
		}
	}
	return found
}

// differ reports whether two candidates give different values of one kind.
func differ(a, b *candidate) bool {
	kind := func(c *candidate) [2]bool {
		words := english.Split(c.words)
		return [2]bool{words.Any(english.Word.Numeric), strings.ContainsAny(c.words, "$€£")}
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

// supersedes reports whether the newer candidate is about the same thing as the older: it says
// that something changed, or is the same line of a later file in a series.
func (r *reading) supersedes(newer, older *candidate) bool {
	sameFile := newer.line.passage.Path == older.line.passage.Path
	if saysChanged(newer.line) && r.question.offeredBy(newer.words) {
		asFull := newer.features["coverage by the line"] >= older.features["coverage by the line"]
		return newer.chance >= plainFrom/2 && older.chance >= plainFrom/2 || asFull && older.chance >= plainFrom ||
			sameFile && older.line.replied && newer.span.Margin > 0
	}
	inSeries := series(newer.line.passage.Path) == series(older.line.passage.Path)
	return inSeries && min(newer.chance, older.chance) >= plainFrom && frame(newer) == frame(older)
}

func saysChanged(l line) bool {
	return english.Split(l.plain).Any(func(w english.Word) bool { return w.Among(changing) })
}

// series is a file's name without its numbers and dates.
func series(path string) string { return wordsOnly(fileName(path)) }

// frame is a candidate's line without its numbers and dates.
func frame(c *candidate) string { return wordsOnly(strings.Replace(c.line.plain, c.words, "", 1)) }

func wordsOnly(text string) string {
	return english.Split(text).Without(func(w english.Word) bool { return w.Numeric() || w.Temporal() }).Key()
}
