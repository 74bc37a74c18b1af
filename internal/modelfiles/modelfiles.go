// Package modelfiles gets model files into the model folder and checks them against pinned sums.
// A file takes its final name only once its sum is right, so a crash never leaves half a model in use.
package modelfiles

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"max/internal/paths"
	"max/internal/problem"
)

// The codes of errors about a model's files. Their data names the "model", or the "path" of a file.
const (
	CodeMissing        problem.Code = "model_missing" // or damaged: the remedy is the same
	CodeDownloadFailed problem.Code = "download_failed"
)

// What can be wrong with a model's files.
var (
	ErrMissing = errors.New("is missing")
	ErrDamaged = errors.New("does not match its pinned SHA-256 sum")
)

// Set is the files of one model, at one revision.
type Set struct {
	// Name is the model's job, as it reads in "the ... model".
	Name string

	dir, repo, revision string
	files               []file
}

type file struct {
	remote string
	size   int64
	sum    string
}

func (f file) name() string { return path.Base(f.remote) }

// Phase is a kind of work on a model.
type Phase string

// The phases, in the order they occur.
const (
	Waiting     Phase = "waiting" // for another process that is getting the same model
	Downloading Phase = "downloading"
	Copying     Phase = "copying"
	Verifying   Phase = "verifying"
	Converting  Phase = "converting" // to 8 bits
	Importing   Phase = "importing"  // into Ollama
	Measuring   Phase = "measuring"  // its speed on this PC
)

// Progress says how far a phase has come, in bytes. Total is zero when it is unknown.
type Progress struct {
	Name  string `json:"name"`
	Phase Phase  `json:"phase"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// Path is where the set's file of that name is kept; an empty name gives its folder.
func (s Set) Path(name string) string { return filepath.Join(paths.Models(), s.dir, name) }

// Size is the whole download, in bytes.
func (s Set) Size() int64 { return sizeOf(s.files) }

// Sums maps each file's name to its SHA-256 sum in hex.
func (s Set) Sums() map[string]string {
	sums := map[string]string{}
	for _, f := range s.files {
		sums[f.name()] = f.sum
	}
	return sums
}

// Present reports whether every file is there at its right size. It reads none of them.
func (s Set) Present() bool {
	return !slices.ContainsFunc(s.files, func(f file) bool { return !f.sized(s.Path(f.name())) })
}

// Verify reads every file, and returns ErrMissing or ErrDamaged for the first bad one.
func (s Set) Verify() error {
	for _, f := range s.files {
		if err := f.verify(s.Path(f.name()), io.Discard); err != nil {
			return problem.New(CodeMissing, "the %s model: %w", s.Name, err).
				With("model", s.Name).
				Advise("run `max setup` to get it")
		}
	}
	return nil
}

func sizeOf(files []file) (total int64) {
	for _, f := range files {
		total += f.size
	}
	return total
}

func (f file) sized(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Size() == f.size
}

// verify checks the file at name, and passes what it reads to also.
func (f file) verify(name string, also io.Writer) error {
	in, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s %w", name, ErrMissing)
	} else if err != nil {
		return err
	}
	defer in.Close()
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(hash, also), in); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != f.sum {
		return fmt.Errorf("%s %w", name, ErrDamaged)
	}
	return nil
}

// mend calls fill, under the set's lock, with the files that are missing or damaged. A whole set
// causes no write, so the model folder may be read-only.
func (s Set) mend(ctx context.Context, report func(Progress), fill func(bad []file) error) error {
	if bad, err := s.bad(ctx, report); len(bad) == 0 {
		return err
	}
	if err := os.MkdirAll(s.Path(""), 0o755); err != nil {
		return fmt.Errorf("%w; set MAX_MODELS to a folder you can write to", err)
	}
	lock := flock.New(s.Path(".lock"))
	defer lock.Close()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		s.meter(ctx, report, Waiting, 0)
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	if err != nil {
		return err
	}
	bad, err := s.bad(ctx, nil) // the last holder may have done the work
	if len(bad) == 0 {
		return err
	}
	return fill(bad)
}

func (s Set) bad(ctx context.Context, report func(Progress)) ([]file, error) {
	if !s.Present() {
		report = nil
	}
	m := s.meter(ctx, report, Verifying, s.Size())
	bad := slices.DeleteFunc(slices.Clone(s.files), func(f file) bool {
		return f.sized(s.Path(f.name())) && f.verify(s.Path(f.name()), m) == nil
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return bad, nil
}

// meter counts the bytes written to it, reports about ten times a second, and ends a copy on cancellation.
type meter struct {
	ctx    context.Context
	report func(Progress)
	now    Progress
	last   time.Time
}

func (s Set) meter(ctx context.Context, report func(Progress), phase Phase, total int64) *meter {
	m := &meter{ctx: ctx, report: report, now: Progress{Name: s.Name, Phase: phase, Total: total}}
	m.set(0)
	return m
}

func (m *meter) set(done int64) {
	m.now.Done = done
	if m.report != nil && (done == m.now.Total || time.Since(m.last) > 100*time.Millisecond) {
		m.last = time.Now()
		m.report(m.now)
	}
}

func (m *meter) Write(p []byte) (int, error) {
	m.set(m.now.Done + int64(len(p)))
	return len(p), m.ctx.Err()
}
