package classify

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

// Span is the part of a sentence that fills a slot, such as "when" or "item".
type Span struct {
	Slot       string
	Start, End int // bytes of the text
}

// Example is a model-written sentence with its class and slots. After is the action that it
// must follow, or its family, or "" if it holds whatever came before.
type Example struct {
	Class, After, Text string
	Spans              []Span
}

var mark = regexp.MustCompile(`\[([^\[\]]+)\]\(([a-z]+)\)`)

// ReadExamples reads examples.txt in one skill's data, and gives none if the file is absent.
//
// "# CLASS" or "# CLASS after ACTION" starts a section, which has one sentence a line.
// A slot is marked "[words](slot)". A line that starts with "//" is a comment.
func ReadExamples(data fs.FS) ([]Example, error) {
	text, err := fs.ReadFile(data, "examples.txt")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}

	var examples []Example
	var class, after string
	for i, line := range strings.Split(string(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			class, after, _ = strings.Cut(heading, " after ")
			continue
		}
		sentence, spans := unmark(line)
		if class == "" {
			return nil, fmt.Errorf("examples.txt:%d: a sentence comes before the first \"# CLASS\"", i+1)
		}
		if strings.ContainsAny(sentence, "[]") {
			return nil, fmt.Errorf("examples.txt:%d: a slot is not of the form [words](slot)", i+1)
		}
		examples = append(examples, Example{Class: class, After: after, Text: sentence, Spans: spans})
	}
	return examples, nil
}

// unmark separates a line into its sentence and its slots.
func unmark(line string) (string, []Span) {
	var text strings.Builder
	var spans []Span
	end := 0
	for _, m := range mark.FindAllStringSubmatchIndex(line, -1) {
		text.WriteString(line[end:m[0]])
		start := text.Len()
		text.WriteString(line[m[2]:m[3]])
		spans = append(spans, Span{Slot: line[m[4]:m[5]], Start: start, End: text.Len()})
		end = m[1]
	}
	text.WriteString(line[end:])
	return text.String(), spans
}
