package spendgate

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"max/providers"
)

// Replacement is a private value, which stays on the PC, and what is sent in its place.
type Replacement struct {
	Placeholder string `json:"placeholder"`
	Value       string `json:"value"`
}

// shortestNumber is the digits of a local phone number.
const shortestNumber = 7

const (
	gap       = `[ \p{Zs}\p{Pd}./()]{0,3}`
	digitWord = `(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)`
	year      = `(?:1\d|20)\d\d`
	day       = `(?:[0-2]?\d|3[01])`
)

// No pattern matches a quotation mark, a backslash or a line break, so a value can be put back
// inside a JSON string. They compile on first use, to keep them out of every start-up.
var patterns = sync.OnceValue(func() (p struct{ private, date, quantity, placeholder, jsonValue *regexp.Regexp }) {
	p.private = regexp.MustCompile(
		`([\pL\pN][\pL\pN._%+'-]*@[\pL\pN-]+(?:\.[\pL\pN-]+)+` +
			`|(?i:[\pL\pN._-]+(?: dot [\pL\pN]+)* at [\pL\pN-]+(?: dot [\pL\pN-]+)* dot [a-z]{2,6}\b))` +
			`|(\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b)` +
			`|(?i:\b` + digitWord + `(?:[ ,-]+` + digitWord + `){6,}\b)` +
			`|((?:\+ ?)?(?:\(\p{Nd}+\)` + gap + `)?\p{Nd}(?:` + gap + `\p{Nd})*)`)
	yearFirst := year + `[./-]` + day + `[./-]` + day
	yearLast := day + `[./-]` + day + `[./-]` + year
	p.date = regexp.MustCompile(`\b(?:` + yearFirst + `|` + yearLast + `)\b`)
	p.quantity = regexp.MustCompile(`^(?:\d\d?\.\d+|` + year + ` ?\p{Pd} ?` + year + `|\d{1,6}\.\d\d)$`)
	p.placeholder = regexp.MustCompile(`(?i)\[(?:EMAIL|NUMBER)_\d+\]|\b(?:EMAIL|NUMBER)_\d+\b`)
	p.jsonValue = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)
	return p
})

type redactor struct {
	taken  map[string]bool // placeholders that the text itself holds
	hidden []Replacement
	known  map[string]string
	counts map[string]int
}

// redact returns the prompt as it may leave the PC. It depends on nothing but the prompt.
func redact(p prompt) (prompt, []Replacement) {
	r := redactor{
		taken:  map[string]bool{},
		hidden: []Replacement{},
		known:  map[string]string{},
		counts: map[string]int{},
	}
	for _, present := range patterns().placeholder.FindAllString(providers.Transcript(providers.Request(p)), -1) {
		r.taken[canonical(present)] = true
	}
	p.System, p.Schema = r.text(p.System), r.json(p.Schema, false)
	p.Tools, p.Messages = slices.Clone(p.Tools), slices.Clone(p.Messages)
	for i, tool := range p.Tools {
		p.Tools[i].Description, p.Tools[i].Parameters = r.text(tool.Description), r.json(tool.Parameters, false)
	}
	for i, message := range p.Messages {
		p.Messages[i].Text, p.Messages[i].ToolCalls = r.text(message.Text), slices.Clone(message.ToolCalls)
		for j, call := range message.ToolCalls {
			p.Messages[i].ToolCalls[j].Arguments = r.json(call.Arguments, true)
		}
	}
	return p, r.hidden
}

func (r *redactor) text(text string) string {
	return patterns().private.ReplaceAllStringFunc(text, func(found string) string {
		const email, account, digits = 1, 2, 3
		switch groups := patterns().private.FindStringSubmatch(found); {
		case groups[email] != "":
			return r.hide("EMAIL", found)
		case groups[account] != "" && countDigits(found) < shortestNumber, groups[digits] != "" && !identifies(found):
			return found
		}
		return r.hide("NUMBER", found)
	})
}

// identifies tells a phone, card or account number from a date, a span of years or a decimal.
func identifies(digits string) bool {
	return countDigits(digits) >= shortestNumber && !patterns().quantity.MatchString(digits) &&
		countDigits(patterns().date.ReplaceAllString(digits, "")) >= shortestNumber
}

func countDigits(text string) (n int) {
	for _, r := range text {
		if unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

// json redacts the strings of a document, and its numbers if they are data and not a schema's limits.
func (r *redactor) json(document json.RawMessage, numbers bool) json.RawMessage {
	if len(document) == 0 {
		return nil
	}
	return patterns().jsonValue.ReplaceAllFunc(document, func(value []byte) []byte {
		text := string(value)
		if isString := json.Unmarshal(value, &text) == nil; !isString && !numbers {
			return value
		}
		if redacted := r.text(text); redacted != text {
			value, _ = json.Marshal(redacted) // a string always encodes
		}
		return value
	})
}

func (r *redactor) hide(kind, value string) string {
	for r.known[value] == "" {
		r.counts[kind]++
		if placeholder := fmt.Sprintf("[%s_%d]", kind, r.counts[kind]); !r.taken[placeholder] {
			r.known[value] = placeholder
			r.hidden = append(r.hidden, Replacement{placeholder, value})
		}
	}
	return r.known[value]
}

// restore puts the values back, also where a model dropped the brackets or changed the case.
func restore(text string, hidden []Replacement) string {
	return patterns().placeholder.ReplaceAllStringFunc(text, func(found string) string {
		placeholder := canonical(found)
		if i := slices.IndexFunc(hidden, func(r Replacement) bool { return r.Placeholder == placeholder }); i >= 0 {
			return hidden[i].Value
		}
		return found
	})
}

func canonical(placeholder string) string {
	return "[" + strings.ToUpper(strings.Trim(placeholder, "[]")) + "]"
}
