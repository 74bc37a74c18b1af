package english

import (
	"regexp"
	"strings"
	"time"

	"max/internal/phrase"
)

var (
	relativeDay = regexp.MustCompile(`(?i)\b(?:(?:the )?day after tomorrow|tomorrow|yesterday|today|tonight|` +
		`(?:next|this|last) (?:mon|tues|wednes|thurs|fri|satur|sun)day|` +
		`in (?:\d+|a|one|two|three|four|five|six|ten) (?:days?|weeks?)(?: time)?)\b(?:['’]s)?`)
	relativeSpan = regexp.MustCompile(`(?i)\b(?:(?:next|this|last) (?:week|weekend|month|year)|` +
		`this (?:morning|afternoon|evening)|\w+ ago)\b`)
)

// Dated rewrites "tomorrow" and the like, in words written on another day than now, as the date
// that they meant then. Unless the text is about when something happens, "today" and "in a week"
// are left, as they may mean "nowadays" and "within a week". vague reports whether a phrase
// such as "next month" remains, so that the listener needs the date of writing.
func Dated(text string, written, now time.Time, aboutTime bool) (dated string, vague bool) {
	written = written.In(now.Location())
	if written.IsZero() || phrase.DaysBetween(written, now) == 0 {
		return text, false
	}
	dated = relativeDay.ReplaceAllStringFunc(text, func(words string) string {
		low := strings.ToLower(words)
		if strings.ContainsAny(low, "'’") || !aboutTime && (low == "today" || strings.HasPrefix(low, "in ")) {
			vague = vague || aboutTime
			return words
		}
		moments := phrase.Moments(low, written)
		if len(moments) != 1 || moments[0].Time.IsZero() {
			vague = true
			return words
		}
		return "on " + phrase.SayDate(moments[0].Time, now)
	})
	return dated, vague || relativeSpan.MatchString(text)
}
