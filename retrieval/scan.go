package retrieval

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/retrieval/document"
)

// A batch of files ends at the first of these, so that it is searchable soon and its commit is short.
const (
	batchTime     = 500 * time.Millisecond
	batchFiles    = 500
	batchPassages = 2000
)

// scan brings the library into line with what a walk found.
type scan struct {
	*Library
	actor  string
	report func(Result)
	// began is set when a person asked. Each file is then opened, whatever its size and time say.
	began int64
}

func (s *scan) run(ctx context.Context, found *listing) error {
	for _, result := range found.refused {
		s.report(result)
	}
	s.notePassedOver(found)
	todo := slices.DeleteFunc(slices.Clone(found.files), func(f file) bool { return !s.due(f) })
	left := 0
	count := func(n int) {
		s.change(func() { s.state.filesLeft, left = s.state.filesLeft+n-left, n })
	}
	defer count(0)
	defer func() {
		s.scanning.Lock()
		defer s.scanning.Unlock()
		s.parser.Close()
	}()
	for len(todo) > 0 {
		count(len(todo))
		results, err := s.batch(ctx, todo)
		if err != nil {
			return err
		}
		for _, result := range results {
			s.report(result)
		}
		todo = todo[len(results):]
	}
	// Last, so that a renamed file finds its vectors still there.
	s.scanning.Lock()
	defer s.scanning.Unlock()
	gone := slices.DeleteFunc(s.allDocuments(), func(d *Document) bool {
		if !covered(s.log, d.Path) {
			return false
		}
		return d.id > found.at || !found.lacks(d.Path)
	})
	return s.store(ctx, &batch{actor: audit.Max, gone: gone})
}

func (s *scan) due(f file) bool {
	d := s.documentAt(f.path)
	return s.began != 0 || d == nil || !d.matches(f.info) || d.outdated()
}

// outdated reports whether reading the same bytes again would now give more.
func (d *Document) outdated() bool {
	return d.reader != document.Version(d.Path) || d.awaitsOCR && document.CheckOCR() == nil
}

// batch reads and stores the first few files, and gives a result for each of those.
func (s *scan) batch(ctx context.Context, files []file) (results []Result, err error) {
	s.scanning.Lock()
	defer s.scanning.Unlock()
	b := &batch{actor: s.actor}
	passages := 0
	for start := time.Now(); len(results) < min(len(files), batchFiles) && passages < batchPassages; {
		if err := s.config.Wait(ctx); err != nil {
			return nil, err
		}
		f := files[len(results)]
		result := Result{Path: f.path, Outcome: Skipped, Reason: "it was removed meanwhile"}
		if s.due(f) && covered(s.log, f.path) {
			result = s.take(ctx, f, b)
		}
		if n := len(b.read); n > 0 && b.read[n-1].Path == f.path {
			passages += len(b.read[n-1].passages)
		}
		results = append(results, result)
		if time.Since(start) > batchTime {
			break
		}
	}
	if err := s.config.Wait(ctx); err != nil { // or a cancelled parse would be stored as a failure
		return nil, err
	}
	return results, s.store(ctx, b)
}

// take reads one file into the batch.
func (s *scan) take(ctx context.Context, f file, b *batch) Result {
	before := s.documentAt(f.path)
	d := Document{Path: f.path, Outcome: Read, id: newID(), size: f.info.Size(), modified: f.info.ModTime().UnixNano()}
	d.reader = document.Version(d.Path)
	data, err := d.load()
	if err == nil && before != nil && before.sum == d.sum && before.Outcome == Read && !before.outdated() {
		if before.modified != d.modified {
			touched := *before
			touched.modified = d.modified
			b.touched = append(b.touched, touched.withDate())
		}
		if before.id > s.began { // the background got to it first
			return Result{Path: d.Path, Outcome: Read, Reason: before.Reason}
		}
		return Result{Path: d.Path, Outcome: Unchanged}
	}
	var parsed *document.Document
	if err == nil {
		parsed, err = s.parser.Parse(ctx, d.Path, data)
	}
	read := &reading{}
	switch {
	case errors.Is(err, document.ErrNoOCR):
		d.Outcome, d.Reason, d.awaitsOCR = Skipped, err.Error(), true
	case errors.Is(err, document.ErrEmpty):
		d.Outcome, d.Reason = Skipped, err.Error()
	case err != nil:
		d.Outcome, d.Reason = Failed, strings.ToValidUTF8(err.Error(), "?")
	default:
		d.Title, d.awaitsOCR, read.passages = parsed.Title, parsed.AwaitsOCR, parsed.Passages
		read.tables, d.Reason = parseTables(parsed)
		if !parsed.Date.IsZero() {
			d.dated = parsed.Date.Format(time.DateOnly)
		}
	}
	sameFailure := err != nil && before != nil && before.Reason == d.Reason && !before.outdated()
	if !sameFailure || before.size != d.size || before.modified != d.modified {
		read.Document = d.withDate()
		b.read = append(b.read, read)
	}
	return Result{Path: d.Path, Outcome: d.Outcome, Reason: d.Reason}
}

// load takes the size and time before the bytes, so that an edit meanwhile shows as a change.
func (d *Document) load() ([]byte, error) {
	unopened := func(err error) error {
		d.size = -1
		return cannotOpen(err)
	}
	f, err := os.Open(d.Path)
	if err != nil {
		return nil, unopened(err)
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, unopened(err)
	}
	d.size, d.modified = info.Size(), info.ModTime().UnixNano()
	if err := document.CheckSize(d.Path, d.size); err != nil {
		return nil, err
	}
	data := make([]byte, d.size)
	if _, err := io.ReadFull(f, data); err != nil {
		return nil, unopened(err)
	}
	d.sum = fmt.Sprintf("%x", sha256.Sum256(data))
	return data, nil
}
