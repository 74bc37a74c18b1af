// Package document turns the bytes of a file into passages of its own words.
package document

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// Limits, which docs/reading.md states.
const (
	LargestFile = 256 << 20 // of a format whose bulk is pictures or attachments
	largestText = 32 << 20  // any other file
	mostText    = 64 << 20  // taken from one file, labels included
	largestPart = 64 << 20  // all that is unpacked from one archive
	mostParts   = 20_000
	mostPages   = 10_000
	mostCells   = 250_000 // kept as data, from one file
	deepest     = 200     // nested elements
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
	Tables   []Table
	Note     string // what was left out, if anything
	// AwaitsOCR means that there is more to read once Tesseract is installed.
	AwaitsOCR bool
}

// Passage is a paragraph, a few short ones, or one row of a table.
type Passage struct {
	Page     int    // from 1; 0 in a format without pages
	Heading  string // the nearest above it
	Text     string // the file's own words
	Labelled string // for a row, each cell after its column's name
	OCR      bool   // recognised in a picture, so it may have slips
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

// Parse reads a file of a supported format. An error reads as the reason that it was not read.
func (p *Parser) Parse(ctx context.Context, name string, data []byte) (*Document, error) {
	return p.parse(ctx, name, data, &builder{})
}

func (p *Parser) parse(ctx context.Context, name string, data []byte, out *builder) (*Document, error) {
	f, known := formatOf(name)
	switch {
	case len(data) == 0:
		return nil, ErrEmpty
	case !known:
		return nil, ErrOtherKind
	}
	if err := f.read(p, ctx, data, out); err != nil {
		return nil, err
	}
	return out.finish(name)
}

func (p *Parser) patience() time.Duration { return cmp.Or(p.Patience, 30*time.Second) }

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
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(p.patience()):
		return p.hung()
	}
}

func (p *Parser) hung() error {
	return fmt.Errorf("its parser hung for %v and was stopped; open the file and save a new copy", p.patience())
}

func damaged(cause error) error {
	return fmt.Errorf("it is damaged, or not what its name says (%w); open it and save a new copy", cause)
}

func (p *Parser) wait(ctx context.Context) error {
	if p.Wait == nil {
		return ctx.Err()
	}
	return p.Wait(ctx)
}
