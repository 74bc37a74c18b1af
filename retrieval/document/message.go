package document

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"strings"
	"time"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // decodes the character set that a part declares
	"github.com/emersion/go-message/mail"
	"golang.org/x/net/html"
)

// Message is one mail message as plain text.
type Message struct {
	From, To, Cc, Subject string
	Sender                string    // a name, or else an address
	Date                  time.Time // in the sender's zone; zero if it gives none
	Body                  string
	Attachments           []Attachment

	cutShort bool
}

// Attachment is a file in a message. Parser.Parse can read it.
type Attachment struct {
	Name string
	Data []byte
}

// ParseMessage reads an RFC 5322 message. Of a plain and an HTML version it takes the plain one.
// Of a message that is cut short it gives what there is.
func ParseMessage(raw []byte) (*Message, error) {
	if err := CheckSize(".eml", int64(len(raw))); err != nil {
		return nil, err
	}
	raw = mailLines(raw)
	if bytes.HasPrefix(raw, []byte("From ")) { // the line that parts messages in a mailbox
		_, raw, _ = bytes.Cut(raw, []byte("\n"))
	}
	entity, err := message.Read(bytes.NewReader(raw))
	if entity == nil {
		return nil, damaged(err)
	}
	header := mail.Header{Header: entity.Header}
	m := &Message{}
	m.From, m.Sender = addresses(header, "From")
	m.To, _ = addresses(header, "To")
	m.Cc, _ = addresses(header, "Cc")
	m.Subject, _ = header.Subject() // as written, if it cannot be decoded
	m.Subject = collapse(strings.ToValidUTF8(m.Subject, "?"))
	m.Date, _ = header.Date()
	if m.From == "" && m.Subject == "" && m.Date.IsZero() {
		return nil, damaged(errors.New("no sender, subject or date"))
	}
	m.Body, err = m.text(entity, 0)
	m.Body = strings.TrimSpace(m.Body)
	return m, err
}

// Text is the whole message as it is quoted: sender, date and subject, and then its words.
func (m *Message) Text() string { return strings.TrimSpace(m.heading() + "\n\n" + m.Body) }

func (m *Message) heading() string {
	var date string
	if !m.Date.IsZero() {
		date = m.Date.Format(dayLayout + ", " + clockLayout)
	}
	var names []string
	for _, attachment := range m.Attachments {
		names = append(names, attachment.Name)
	}
	return labelledLines("From", m.From, "To", m.To, "Cc", m.Cc, "Date", date, "Subject", m.Subject,
		"Attached", strings.Join(names, ", "))
}

// labelledLines writes "Label: value" for each pair that has a value.
func labelledLines(pairs ...string) string {
	var lines []string
	for ; len(pairs) > 1; pairs = pairs[2:] {
		if hasWords(pairs[1]) {
			lines = append(lines, pairs[0]+": "+collapse(pairs[1]))
		}
	}
	return strings.Join(lines, "\n")
}

func addresses(header mail.Header, key string) (all, first string) {
	list, err := header.AddressList(key)
	if err != nil {
		text, _ := header.Text(key)
		text = strings.ToValidUTF8(text, "?")
		return text, text
	}
	var people []string
	for _, person := range list {
		first = cmp.Or(first, person.Name, person.Address)
		if person.Name == "" {
			people = append(people, person.Address)
		} else {
			people = append(people, person.Name+" ("+person.Address+")")
		}
	}
	return strings.ToValidUTF8(strings.Join(people, ", "), "?"), strings.ToValidUTF8(first, "?")
}

// text returns the words of a part, and collects the files in it.
func (m *Message) text(part *message.Entity, depth int) (string, error) {
	if depth > deepest {
		return "", errTooDeep
	}
	kind, parameters, _ := part.Header.ContentType()
	if parts := part.MultipartReader(); parts != nil {
		return m.joined(parts, kind == "multipart/alternative", depth)
	}
	data, err := io.ReadAll(part.Body)
	m.cutShort = m.cutShort || err != nil
	if name := attachmentName(part, kind, len(data)); name != "" {
		if strings.HasPrefix(kind, "text/") && parameters["charset"] != "" {
			data = append([]byte("\ufeff"), data...) // it is UTF-8 now, whatever it says inside
		}
		m.Attachments = append(m.Attachments, Attachment{Name: name, Data: data})
		return "", nil
	}
	if kind != "text/plain" && kind != "text/html" && kind != "" {
		return "", nil
	}
	text, err := decode(data)
	if err != nil || kind != "text/html" {
		return text, err
	}
	return htmlWords(text)
}

func (m *Message) joined(parts message.MultipartReader, alternatives bool, depth int) (string, error) {
	var texts []string
	for range mostParts {
		part, err := parts.NextPart()
		if part == nil {
			m.cutShort = m.cutShort || err != io.EOF //nolint:errorlint // a wrapped EOF is a missing end
			break
		}
		text, err := m.text(part, depth+1)
		if err != nil {
			return "", err
		}
		if hasWords(text) && (!alternatives || len(texts) == 0) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n"), nil
}

// attachmentName is empty for a part of the message's own text, and for a logo set into it.
func attachmentName(part *message.Entity, kind string, size int) string {
	const largestLogo = 100 << 10
	disposition, _, _ := part.Header.ContentDisposition()
	if strings.HasPrefix(kind, "image/") && disposition != "attachment" && size < largestLogo {
		return ""
	}
	header := mail.AttachmentHeader{Header: part.Header}
	name, _ := header.Filename()
	name = collapse(strings.ToValidUTF8(name, "?"))
	switch {
	case kind == "message/rfc822" && !Supported(name):
		return cmp.Or(name, "forwarded") + ".eml"
	case kind == "text/calendar":
		return cmp.Or(name, "invitation.ics")
	case name == "" && (disposition == "attachment" || kind == "application/pdf"):
		endings, _ := mime.ExtensionsByType(kind)
		return "attachment" + strings.Join(endings[:min(1, len(endings))], "")
	}
	return name
}

// htmlWords is what a page shows, with a blank line between its blocks.
func htmlWords(source string) (string, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil || tooDeep(root, 0) {
		return "", errTooDeep
	}
	page := htmlText{out: &builder{}}
	page.visit(root)
	page.flush()
	var blocks []string
	for _, passage := range page.out.Passages {
		blocks = append(blocks, passage.Text)
	}
	return strings.Join(blocks, "\n\n"), nil
}
