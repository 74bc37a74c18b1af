// Package contacts reads and writes vCards. Package dav brings those of a server.
package contacts

import (
	"cmp"
	"io"
	"mime/quotedprintable"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Card is one contact. Its JSON is a stored format.
type Card struct {
	Name string `json:"name"`
	// Known is what else they go by: nicknames, their organisation and their job.
	Known     []string `json:"known,omitempty"`
	Phones    []Detail `json:"phones,omitempty"`
	Emails    []Detail `json:"emails,omitempty"`
	Addresses []Detail `json:"addresses,omitempty"`
	// Birthday is YYYY-MM-DD, or --MM-DD without a year.
	Birthday string `json:"birthday,omitempty"`
}

// Detail is a number or an address.
type Detail struct {
	Label string `json:"label,omitempty" jsonschema:"mobile, home, work or fax"`
	Value string `json:"value"`
}

const (
	longestValue = 300 // characters
	mostDetails  = 10  // of each kind
)

// property is one line of a card. The vCard libraries misread version 2.1, which phones still
// export, and give up on a whole file for one bad card, so lines are read here.
type property struct {
	name       string
	parameters string // in lower case
	value      string // still escaped
}

var (
	softBreaks = regexp.MustCompile(`(?im)^[^:\n]*QUOTED-PRINTABLE[^:\n]*:(?:.*=\n)+`)
	wholeLine  = regexp.MustCompile(`^(?:[\w-]+\.)?([\w-]+)((?:;(?:[^:"]|"[^"]*")*)?):(.*)`)
	component  = regexp.MustCompile(`(?:[^;\\]|\\.)*`)
	unescaper  = strings.NewReplacer(`\\`, `\`, `\n`, ", ", `\N`, ", ", `\,`, ",", `\;`, ";", `\:`, ":")
	escaper    = strings.NewReplacer(`\`, `\\`, ",", `\,`, ";", `\;`)
)

func unfolded(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	text = softBreaks.ReplaceAllStringFunc(text, func(lines string) string {
		return strings.ReplaceAll(lines, "=\n", "")
	})
	return strings.NewReplacer("\n ", "", "\n\t", "").Replace(text)
}

// Parse reads the cards of a text, of versions 2.1 to 4.0. It leaves out groups, and any card that
// has no name or no end.
func Parse(text string) (cards []Card) {
	var properties []property
	for line := range strings.Lines(unfolded(text)) {
		const longestLine = 10_000 // a longer one is a photo
		parts := wholeLine.FindStringSubmatch(line[:min(len(line), longestLine)])
		if parts == nil {
			continue
		}
		p := property{name: strings.ToUpper(parts[1]), parameters: strings.ToLower(parts[2]), value: parts[3]}
		switch p.name {
		case "BEGIN":
			properties = nil
		case "END":
			if card := cardOf(properties); card.Name != "" {
				cards = append(cards, card)
			}
			properties = nil
		default:
			properties = append(properties, p)
		}
	}
	return cards
}

func cardOf(properties []property) (c Card) {
	var inParts, organisation string
	for _, p := range properties {
		switch parts := p.parts(); p.name {
		case "KIND", "X-ADDRESSBOOKSERVER-KIND":
			if strings.EqualFold(joined(parts, ""), "group") {
				return Card{}
			}
		case "FN":
			c.Name = joined(parts, " ")
		case "N":
			inParts = joined(append(slices.Clone(parts[1:min(len(parts), 3)]), parts[0]), " ")
		case "ORG":
			organisation = parts[0]
			c.Known = append(c.Known, organisation)
		case "NICKNAME", "TITLE", "ROLE":
			c.Known = append(c.Known, joined(parts, " "))
		case "TEL":
			c.Phones = p.addTo(c.Phones, strings.TrimPrefix(parts[0], "tel:"))
		case "EMAIL":
			c.Emails = p.addTo(c.Emails, parts[0])
		case "ADR":
			c.Addresses = p.addTo(c.Addresses, joined(parts, ", "))
		case "BDAY":
			c.Birthday = birthday(parts[0], strings.Contains(p.parameters, "x-apple-omit-year"))
		}
	}
	c.Name, c.Known = cmp.Or(c.Name, inParts, organisation), c.Known[:min(len(c.Known), mostDetails)]
	return c
}

// parts are the value's components as plain text. There is at least one.
func (p property) parts() (parts []string) {
	value := p.value
	if strings.Contains(p.parameters, "quoted-printable") {
		decoded, _ := io.ReadAll(quotedprintable.NewReader(strings.NewReader(value))) // as much as is sound
		value = string(decoded)
	}
	if !utf8.ValidString(value) {
		value, _ = charmap.Windows1252.NewDecoder().String(value)
	}
	for _, part := range component.FindAllString(value, -1) {
		parts = append(parts, oneLine(unescaper.Replace(part)))
	}
	return parts
}

func oneLine(text string) string {
	gap := func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	line := []rune(strings.Join(strings.FieldsFunc(text, gap), " "))
	return string(line[:min(len(line), longestValue)])
}

func joined(parts []string, between string) string {
	filled := slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" })
	return oneLine(strings.Join(filled, between))
}

// addTo puts a preferred detail first.
func (p property) addTo(details []Detail, value string) []Detail {
	if value == "" || len(details) == mostDetails {
		return details
	}
	detail := Detail{Value: value}
	for _, label := range [][2]string{{"home", "home"}, {"work", "work"}, {"cell", "mobile"}, {"fax", "fax"}} {
		if strings.Contains(p.parameters, label[0]) {
			detail.Label = label[1]
		}
	}
	if strings.Contains(p.parameters, "pref") {
		return slices.Insert(details, 0, detail)
	}
	return append(details, detail)
}

func birthday(value string, withoutYear bool) string {
	digits, _, _ := strings.Cut(strings.ReplaceAll(value, "-", ""), "T")
	if day, err := time.Parse("20060102", digits); err == nil && !withoutYear {
		return day.Format(time.DateOnly)
	}
	day, err := time.Parse("0102", digits[max(0, len(digits)-4):])
	if err == nil && (withoutYear || strings.HasPrefix(value, "--")) {
		return day.Format("--01-02")
	}
	return ""
}

// Blank is the text of a card that has only a name.
func Blank(uid, name string) string {
	name = escaper.Replace(oneLine(name))
	given, family := name, ""
	if at := strings.LastIndex(name, " "); at > 0 {
		given, family = name[:at], name[at+1:]
	}
	return "BEGIN:VCARD\r\nVERSION:3.0\r\nUID:" + uid + "\r\nFN:" + name + "\r\nN:" + family + ";" + given +
		";;;\r\nEND:VCARD\r\n"
}

var cardEnd = regexp.MustCompile(`(?im)^END:VCARD`)

// Extended is the text of a card with a number and an email address added, where they are not
// empty. Every other line stays as it is.
func Extended(text, phone, email string) string {
	var lines string
	for _, p := range []property{{name: "TEL", value: phone}, {name: "EMAIL", value: email}} {
		if p.value != "" {
			lines += p.name + ":" + escaper.Replace(oneLine(p.value)) + "\r\n"
		}
	}
	return cardEnd.ReplaceAllStringFunc(text, func(end string) string { return lines + end })
}
