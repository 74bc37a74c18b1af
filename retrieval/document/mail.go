package document

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
)

const deepestAttachment = 4 // messages within messages

// readMessage reads an EML file, and what is attached to it.
func (p *Parser) readMessage(ctx context.Context, data []byte, out *builder) error {
	m, err := p.addMessage(ctx, data, out)
	if err != nil {
		return err
	}
	out.Title = m.Subject
	if !m.Date.IsZero() {
		out.state(m.Date.Format(dayLayout))
	}
	return nil
}

var (
	mailboxSeparator = regexp.MustCompile(`(?m)^From \S+ .*\d\d:\d\d.*\n|^From \r?\n`)
	escapedFrom      = regexp.MustCompile(`(?m)^>(>*From )`)
)

// mailLines drops what comes before the first line, and ends the lines of an old Mac's mail as others do.
func mailLines(data []byte) []byte {
	data = bytes.TrimLeft(data, "\ufeff\r\n")
	if !bytes.Contains(bytes.TrimRight(data, "\r\n"), []byte("\n")) {
		return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data
}

// readMailbox reads an mbox file. A message that cannot be read does not stop the rest.
func (p *Parser) readMailbox(ctx context.Context, data []byte, out *builder) error {
	data = mailLines(data)
	starts := mailboxSeparator.FindAllIndex(data, -1)
	if len(starts) == 0 || starts[0][0] != 0 {
		return damaged(errors.New("it does not begin with a From line"))
	}
	failed := 0
	var first error
	for i := 0; i < len(starts) && out.size <= mostText; i++ {
		end := len(data)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		if err := p.wait(ctx); err != nil {
			return err
		}
		raw := escapedFrom.ReplaceAll(data[starts[i][1]:end], []byte("$1"))
		if _, err := p.addMessage(ctx, raw, out); err != nil {
			failed, first = failed+1, cmp.Or(first, err)
		}
	}
	if failed == len(starts) {
		return first
	} else if failed > 0 {
		out.note("%d of its %d messages were left out; of the first, %v", failed, len(starts), first)
	}
	return nil
}

// addMessage gives a message's passages a heading with its sender, date and subject.
func (p *Parser) addMessage(ctx context.Context, raw []byte, out *builder) (*Message, error) {
	var m *Message
	if err := p.within(ctx, func() (err error) {
		m, err = ParseMessage(raw)
		return err
	}); err != nil {
		return nil, err
	}
	heading := "From " + cmp.Or(m.Sender, "an unknown sender")
	if !m.Date.IsZero() {
		heading += m.Date.Format(", 2 January 2006")
	}
	heading = shortened(strings.TrimSuffix(heading+": "+m.Subject, ": "))
	out.section = heading
	out.line(m.heading())
	addBody(m.Body, heading, out)
	if m.cutShort {
		out.note("a message is cut short")
	}
	for _, attachment := range m.Attachments {
		if err := p.wait(ctx); err != nil {
			return nil, err
		}
		if out.size <= mostText {
			p.addAttachment(ctx, attachment, heading, out)
		}
	}
	return m, nil
}

func shortened(heading string) string {
	return strings.ToValidUTF8(heading[:min(len(heading), longestHeading)], "")
}

// QuotedHeading begins the heading of what a message quotes from an earlier one.
const QuotedHeading = "Quoted from an earlier message"

var (
	quoteMarks  = regexp.MustCompile(`^(?:> ?)+`)
	attribution = regexp.MustCompile(`^On .{6,200} wrote:\s*$`)
)

// addBody keeps what is quoted apart from what is new, under a heading that says who wrote it and when.
func addBody(body, heading string, out *builder) {
	var block strings.Builder
	level := 0
	headings := map[int]string{0: heading}
	flush := func() {
		out.section, out.open = cmp.Or(headings[level], QuotedHeading), false
		out.paragraphs(block.String())
		block.Reset()
	}
	for line := range strings.Lines(body) {
		marks := quoteMarks.FindString(line)
		if depth := strings.Count(marks, ">"); depth != level {
			flush()
			level = depth
		}
		if line = line[len(marks):]; attribution.MatchString(line) {
			headings[level+1] = shortened(QuotedHeading + ": " + strings.TrimRight(line, ": \n"))
		}
		block.WriteString(line)
	}
	flush()
}

func (p *Parser) addAttachment(ctx context.Context, attachment Attachment, heading string, out *builder) {
	var attached *Document
	var err error
	switch {
	case out.depth == deepestAttachment:
		err = errors.New("it lies within too many messages")
	case !Supported(attachment.Name):
		err = ErrOtherKind
	default:
		if err = CheckSize(attachment.Name, int64(len(attachment.Data))); err == nil {
			attached, err = p.parse(ctx, attachment.Name, attachment.Data, &builder{depth: out.depth + 1})
		}
	}
	if err != nil {
		out.AwaitsOCR = out.AwaitsOCR || errors.Is(err, ErrNoOCR)
		if !errors.Is(err, ErrEmpty) {
			out.note("the attachment %.80s was left out: %v", attachment.Name, err)
		}
		return
	}
	if attached.Note != "" {
		out.note("in the attachment %.80s, %s", attachment.Name, attached.Note)
	}
	out.AwaitsOCR = out.AwaitsOCR || attached.AwaitsOCR
	for _, passage := range attached.Passages {
		out.section = shortened(attachment.Name + ", attached. " + cmp.Or(passage.Heading, heading))
		out.page, out.ocr = passage.Page, passage.OCR
		out.add(passage)
	}
	out.page, out.ocr, out.open = 0, false, false
	for _, table := range attached.Tables {
		table.Section = strings.TrimSpace(attachment.Name + " " + table.Section)
		out.keep(table)
	}
}
