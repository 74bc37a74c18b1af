package mail

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // decodes the character set that a name declares
	"github.com/emersion/go-message/mail"
	"github.com/emersion/go-message/textproto"
)

// Person is a sender or a recipient. Its JSON is a stored format.
type Person struct {
	Name    string `json:"name,omitempty"`
	Address string `json:"address"`
}

const (
	longestAddress = 254 // bytes
	longestName    = 80  // characters
	mostPeople     = 50
	mostReferences = 10
)

// ValidAddress reports whether a text is one plain address, which can stand in a header or in an
// SMTP command as it is.
func ValidAddress(address string) bool {
	local, domain, _ := strings.Cut(address, "@")
	return len(address) <= longestAddress && dotted(local, "!#$%&'*+-/=?^_`{|}~") && dotted(domain, "-")
}

// dotted reports whether a text is runs of ASCII letters, digits and these signs, joined by dots.
func dotted(text, signs string) bool {
	foreign := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(signs, r)
	}
	return !slices.ContainsFunc(strings.Split(text, "."), func(run string) bool {
		return run == "" || strings.ContainsFunc(run, foreign)
	})
}

func validID(id string) bool {
	foreign := func(r rune) bool { return r <= ' ' || r > '~' || r == '<' || r == '>' }
	return id != "" && len(id) <= longestAddress && !strings.ContainsFunc(id, foreign)
}

// OneLine is a text of at most so many characters, with single spaces and no control character,
// not even one that turns the direction of writing.
func OneLine(text string, longest int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
	line := []rune(strings.Join(words, " "))
	if len(line) > longest {
		return strings.TrimSpace(string(line[:longest-1])) + "…"
	}
	return string(line)
}

// Envelope is what a reply to a message needs. Its JSON is a stored format.
type Envelope struct {
	From    Person   `json:"from"`
	ReplyTo []Person `json:"reply_to,omitempty"`
	Others  []Person `json:"others,omitempty"` // all to whom it went
	// Thread is the Message-IDs of its conversation, with its own last.
	Thread []string `json:"thread,omitempty"`
}

// ReadEnvelope reads what it can of a message's header.
func ReadEnvelope(content []byte) (e Envelope) {
	fields, _ := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(content)))
	header := mail.Header{Header: message.Header{Header: fields}}
	if from := people(header, "From"); len(from) > 0 {
		e.From = from[0]
	}
	e.ReplyTo, e.Others = people(header, "Reply-To"), people(header, "To", "Cc")
	if id, _ := header.MessageID(); validID(id) {
		before, _ := header.MsgIDList("References")
		before = slices.DeleteFunc(before, func(id string) bool { return !validID(id) })
		e.Thread = slices.Concat(before[max(0, len(before)-mostReferences):], []string{id})
	}
	return e
}

func people(header mail.Header, keys ...string) (all []Person) {
	for _, key := range keys {
		list, _ := header.AddressList(key)
		for _, p := range list {
			if ValidAddress(p.Address) && len(all) < mostPeople {
				all = append(all, Person{Name: OneLine(p.Name, longestName), Address: p.Address})
			}
		}
	}
	return all
}

// Outgoing is a plain-text message.
type Outgoing struct {
	MessageID     string // without its angle brackets
	From          Person
	To            []Person
	Subject, Text string
	Date          time.Time
	Thread        []string // of the message that it answers
}

// Bytes is the message as it is sent. No value can add a header: one with a line break is refused.
func (m Outgoing) Bytes() ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	var header mail.Header
	header.SetDate(m.Date)
	header.SetMessageID(m.MessageID)
	header.SetAddressList("From", addresses(m.From))
	header.SetAddressList("To", addresses(m.To...))
	header.SetSubject(m.Subject)
	if n := len(m.Thread); n > 0 {
		header.SetMsgIDList("In-Reply-To", m.Thread[n-1:])
		header.SetMsgIDList("References", m.Thread)
	}
	header.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	var content bytes.Buffer
	body, err := mail.CreateSingleInlineWriter(&content, header)
	if err != nil {
		return nil, err
	}
	_, _ = io.WriteString(body, m.Text+"\n") // to memory
	err = body.Close()
	return content.Bytes(), err
}

func (m Outgoing) check() error {
	if len(m.To) == 0 {
		return errors.New("the message has no recipient")
	}
	for _, p := range append([]Person{m.From}, m.To...) {
		if !ValidAddress(p.Address) || strings.ContainsFunc(p.Name, unicode.IsControl) {
			return fmt.Errorf("%q is no address", p.Name+" "+p.Address)
		}
	}
	for _, id := range append([]string{m.MessageID}, m.Thread...) {
		if !validID(id) {
			return fmt.Errorf("%q is no Message-ID", id)
		}
	}
	if strings.ContainsFunc(m.Subject, unicode.IsControl) {
		return errors.New("the subject is not one line")
	}
	return nil
}

func addresses(people ...Person) (list []*mail.Address) {
	for _, p := range people {
		list = append(list, &mail.Address{Name: p.Name, Address: p.Address})
	}
	return list
}
