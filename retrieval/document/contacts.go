package document

import (
	"cmp"
	"errors"
	"io"
	"mime/quotedprintable"
	"regexp"
	"strings"
	"time"

	"github.com/emersion/go-vcard"

	"max/internal/phrase"
)

// Phones still export version 2.1, whose bare types (TEL;CELL) and soft line breaks the library misreads.
var (
	cardLineStart = regexp.MustCompile(`(?m)^[\w.-]+;[^:"\n]*:`)
	softBreaks    = regexp.MustCompile(`(?im)^.*QUOTED-PRINTABLE.*:(?:.*=\n)+`)
)

func modernCards(text string) string {
	text = softBreaks.ReplaceAllStringFunc(text, func(lines string) string {
		return strings.ReplaceAll(lines, "=\n", "")
	})
	return cardLineStart.ReplaceAllStringFunc(text, func(start string) string {
		parts := strings.Split(start, ";")
		for i, part := range parts[1:] {
			if !strings.Contains(part, "=") {
				parts[i+1] = "TYPE=" + part
			}
		}
		return strings.Join(parts, ";")
	})
}

// readContacts makes a passage of each card, under the person's name.
func readContacts(data []byte, out *builder) error {
	text, err := decode(data)
	if err != nil {
		return err
	}
	decoder := vcard.NewDecoder(strings.NewReader(modernCards(tidyLines(text))))
	for {
		card, err := decoder.Decode()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		name := cardValue(card.Get(vcard.FieldFormattedName))
		if parts := card.Name(); name == "" && parts != nil {
			name = cardValue(&vcard.Field{Value: parts.GivenName + " " + parts.FamilyName, Params: parts.Params})
		}
		out.section = shortened(cmp.Or(name, cardValue(card.Get(vcard.FieldOrganization))))
		out.line(labelledLines(append([]string{"Name", name}, cardFields(card)...)...))
	}
}

// cardFields are pairs of a label and a value.
func cardFields(card vcard.Card) (pairs []string) {
	kinds := map[string]string{"cell": "mobile", "home": "home", "work": "work", "fax": "fax"}
	for _, known := range [][2]string{
		{vcard.FieldNickname, "nickname"}, {vcard.FieldOrganization, "organisation"}, {vcard.FieldTitle, "job title"},
		{vcard.FieldTelephone, "phone"}, {vcard.FieldEmail, "email"}, {vcard.FieldAddress, "address"},
		{vcard.FieldBirthday, "birthday"}, {vcard.FieldAnniversary, "anniversary"}, {vcard.FieldURL, "website"},
		{vcard.FieldNote, "note"},
	} {
		for _, field := range card[known[0]] {
			var label []string
			for _, kind := range field.Params.Types() {
				label = append(label, kinds[kind])
			}
			value := cardValue(field)
			if known[0] == vcard.FieldBirthday || known[0] == vcard.FieldAnniversary {
				value = cardDate(value, field.Params.Get("X-APPLE-OMIT-YEAR") != "")
			}
			pairs = append(pairs, phrase.Capital(joinFilled(append(label, known[1]), " ")), value)
		}
	}
	return pairs
}

func cardValue(field *vcard.Field) string {
	if field == nil {
		return ""
	}
	value := strings.TrimPrefix(field.Value, "tel:")
	if strings.EqualFold(field.Params.Get("ENCODING"), "quoted-printable") {
		data, _ := io.ReadAll(quotedprintable.NewReader(strings.NewReader(value))) // as much as is sound
		value, _ = decode(data)
	}
	return collapse(joinFilled(strings.Split(strings.ReplaceAll(value, `\;`, ";"), ";"), ", "))
}

func cardDate(value string, withoutYear bool) string {
	digits, _, _ := strings.Cut(strings.ReplaceAll(value, "-", ""), "T")
	if day, err := time.Parse("20060102", digits); err == nil && !withoutYear {
		return day.Format("2 January 2006")
	}
	if day, err := time.Parse("0102", digits[max(0, len(digits)-4):]); err == nil && (withoutYear || value[0] == '-') {
		return day.Format("2 January")
	}
	return value
}
