// Package document turns the bytes of a file into passages of its own words.
package document

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// Limits, which docs/reading.md states.
const (
	LargestFile = 256 << 20 // PDF, DOCX and EPUB, whose bulk is pictures
	largestText = 32 << 20  // any other file
	mostText    = 64 << 20  // taken from one file, labels included
	largestPart = 64 << 20  // all that is unpacked from one archive
	mostParts   = 20_000
	mostPages   = 10_000
	deepest     = 200 // nested elements
)

// ErrEmpty means that a file is sound but holds no words.
var ErrEmpty = errors.New("it holds no text")

var (
	errTooLong = fmt.Errorf("it holds more than %d MB of text; split it into smaller files", mostText>>20)
	errTooDeep = fmt.Errorf("its parts are nested more than %d deep; save it as plain text", deepest)
)

// Document is what a file says.
type Document struct {
	Title    string
	Date     time.Time // zero unless the file or its name gives one
	Passages []Passage
	Note     string // what was left out, if anything
}

// Passage is a paragraph, a few short ones, or one row of a table.
type Passage struct {
	Page     int    // from 1; 0 in a format without pages
	Heading  string // the nearest above it
	Text     string // the file's own words
	Labelled string // for a row, each cell after its column's name
}

// Parser reads files one at a time. Close frees what the PDF engine holds.
type Parser struct {
	// Cache is a folder for the compiled PDF engine, which otherwise takes seconds to start.
	Cache string
	// Wait, if set, is called between pages, and may block to give the processor away.
	Wait func(context.Context) error
	// Patience is how long one page, or one file without pages, may take. Zero means 30 seconds.
	Patience time.Duration

	pdf pdfEngine
}

type format struct {
	largest int64
	read    func(data []byte, out *builder) error // nil for PDF, which needs the engine
}

var formats = map[string]format{
	".pdf": {LargestFile, nil}, ".docx": {LargestFile, readDOCX}, ".epub": {LargestFile, readEPUB},
	".html": {largestText, readHTML}, ".htm": {largestText, readHTML}, ".xhtml": {largestText, readXHTML},
	".md": {largestText, readMarkdown}, ".markdown": {largestText, readMarkdown},
	".txt": {largestText, readText}, ".text": {largestText, readText},
	".csv": {largestText, readCSV}, ".tsv": {largestText, readCSV},
}

func formatOf(name string) (format, bool) {
	f, known := formats[strings.ToLower(filepath.Ext(name))]
	return f, known
}

// Supported reports whether a file's name ends as one of the formats does.
func Supported(name string) bool {
	_, known := formatOf(name)
	return known
}

// CheckSize refuses a file that is too large for its format, before it is opened.
func CheckSize(name string, size int64) error {
	if f, _ := formatOf(name); size > f.largest {
		return fmt.Errorf("it is larger than the limit of %d MB; split it into smaller files", f.largest>>20)
	}
	return nil
}

// Parse reads a file of a supported format. An error reads as the reason that it was not read.
func (p *Parser) Parse(ctx context.Context, name string, data []byte) (*Document, error) {
	if len(data) == 0 {
		return nil, ErrEmpty
	}
	f, known := formatOf(name)
	out := &builder{}
	var err error
	switch {
	case !known:
		err = errors.New("MAX does not read this kind of file")
	case f.read == nil:
		err = p.readPDF(ctx, data, out)
	default:
		err = p.within(ctx, func() error { return f.read(data, out) })
	}
	if err != nil {
		return nil, err
	}
	return out.finish(name)
}

// within gives up on a step that hangs, and turns its panic into an error. A step that was
// given up on may still be running, so what it writes to must not be used again.
func (p *Parser) within(ctx context.Context, step func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- damaged(fmt.Errorf("%v", fault))
			}
		}()
		done <- step()
	}()
	patience := cmp.Or(p.Patience, 30*time.Second)
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return fmt.Errorf("its parser hung for %v and was stopped; open the file and save a new copy", patience)
	}
}

func damaged(cause error) error {
	return fmt.Errorf("it is damaged, or not what its name says (%w); open it and save a new copy", cause)
}
