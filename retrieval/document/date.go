package document

import (
	"cmp"
	"regexp"
	"strings"
	"time"
)

const month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var (
	anyDate = regexp.MustCompile(`(?i)(?:19|20)\d\d[-/._]\d\d?[-/._]\d\d?|\b\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b|` +
		`\b\d\d?(?:st|nd|rd|th)?\.?[ -](?:of )?` + month + `,?[ -]\d{4}\b|` +
		`\b` + month + ` \d\d?(?:st|nd|rd|th)?,? \d{4}\b`)
	dateParts = regexp.MustCompile(`\d+|(?i:` + month + `)`)
	// A date in a sentence, or after "due", is when something happens and not when it was written.
	dateLabel = regexp.MustCompile(`(?i)^[\W_]*(?:(?:(?:(?:report|invoice|issue|statement|document) )?dated?|` +
		`written|created|published|sent|` +
		`(?:notes?|minutes|journal|diary|entry|meeting)(?: notes)?)` +
		`(?: (?:on|of|from|for))?|\pL+,)?[\W_]*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[\W_]*)?$`)
)

// DateIn returns the first whole date in a file's name or a heading, at local midnight.
// It is zero if there is none, or if day and month could be swapped, as in 01/02/2024.
func DateIn(text string) time.Time {
	parts := dateParts.FindAllString(anyDate.FindString(text), -1)
	if len(parts) != 3 {
		return time.Time{}
	}
	for i, part := range parts {
		if part[0] > '9' {
			parts[i] = part[:3]
		}
	}
	var found time.Time
	for _, layout := range []string{"2006 1 2", "2 1 2006", "1 2 2006", "2 Jan 2006", "Jan 2 2006"} {
		if date, err := time.ParseInLocation(layout, strings.Join(parts, " "), time.Local); err == nil {
			if !found.IsZero() && !found.Equal(date) {
				return time.Time{}
			}
			found = date
		}
	}
	return found
}

// dateAtTop finds a date that opens one of the first lines, alone or after a label such as "Date:".
func dateAtTop(text string) time.Time {
	for line := range strings.Lines(text[:min(len(text), 2*longestHeading)]) {
		if at := anyDate.FindStringIndex(line); at != nil && dateLabel.MatchString(line[:at[0]]) {
			return DateIn(line[at[0]:at[1]])
		}
	}
	return time.Time{}
}

// state records the date in a file's properties, unless one is known.
func (b *builder) state(value string) { b.stated = cmp.Or(b.stated, DateIn(value)) }
