package audit

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"maps"
	"slices"

	"max/internal/problem"
)

const actionAccept = "audit.accept"

// BreakError is the first bad row of a chain. As an error, it is why a commit was refused.
type BreakError struct {
	Seq    int64  `json:"seq"`
	Reason string `json:"reason"`
}

func (b *BreakError) Error() string { return b.Unwrap().Error() }

// Unwrap gives the break its code.
func (b *BreakError) Unwrap() error {
	return problem.New("audit_broken", "the audit log is broken at row %d: %s", b.Seq, b.Reason).
		With("seq", fmt.Sprint(b.Seq)).
		Advise("MAX is read-only until you accept the break with `max audit accept`")
}

// Report is the state of a chain.
type Report struct {
	Rows  int64       `json:"rows"`
	Break *BreakError `json:"break,omitempty"`
	// Accepted are the rows that record an earlier break. They can never be erased.
	Accepted []Row `json:"accepted,omitempty"`
}

// checker takes the rows in order and collects every fault, since a later row can excuse one.
type checker struct {
	report     Report
	signed     int64
	signedHead []byte
	last       int64
	previous   []byte
	found      hash.Hash // of every row as it was found, sound or not
	faults     map[int64]string
	textless   map[int64]bool
}

func newChecker(s seal) *checker {
	c := &checker{
		previous: genesis(s.LogID),
		found:    sha256.New(),
		faults:   map[int64]string{},
		textless: map[int64]bool{},
	}
	var err error
	if c.signed, c.signedHead, err = s.open(); err != nil {
		c.fault(1, err.Error())
	}
	return c
}

func (c *checker) fault(seq int64, reason string) {
	if c.faults[seq] == "" {
		c.faults[seq] = reason
	}
}

func (k *link) textIntact() bool { return k.Salt == nil || bytes.Equal(k.TextHash, k.textHash()) }

// add takes a row whose text is already hashed, which is most of the work.
func (c *checker) add(k *link, textIntact bool) {
	c.report.Rows++
	switch {
	case k.Seq > c.last+1:
		c.fault(c.last+1, "the row is missing")
	case k.Seq <= c.last:
		c.fault(max(k.Seq, 1), "the row is out of sequence")
	}
	voids := splitSeqs(k.Voids)
	for _, seq := range voids {
		delete(c.textless, seq)
	}
	if k.Action == actionAccept {
		c.accept(k, voids)
	}
	want := k.hashAfter(c.previous)
	switch {
	case k.Version != chainVersion || !bytes.Equal(k.Hash, want):
		c.fault(k.Seq, "the row does not match its hash")
	case k.Seq == c.signed && !bytes.Equal(k.Hash, c.signedHead):
		c.fault(k.Seq, "the history up to this row is not the one that was signed")
	case k.Salt == nil:
		c.textless[k.Seq] = true
	case !textIntact:
		c.fault(k.Seq, "the row's text was changed")
	}
	c.found.Write(want)
	c.found.Write(k.Hash)
	c.last, c.previous = max(c.last, k.Seq), k.Hash
}

// accept excuses the faults that the row lists. The row hangs on a digest of all before it,
// so the damaged history cannot be changed again. It counts only once it is signed.
func (c *checker) accept(k *link, excused []int64) {
	c.previous = c.found.Sum(nil)
	if k.Seq > c.signed {
		c.fault(k.Seq, "an accepted break was never signed")
		return
	}
	for _, seq := range excused {
		delete(c.faults, seq)
	}
	c.report.Accepted = append(c.report.Accepted, k.row())
}

func (c *checker) finish() {
	if c.last < c.signed {
		c.fault(c.last+1, fmt.Sprintf("the log ends before this row, but %d rows were signed", c.signed))
	}
	for seq := range c.textless {
		c.fault(seq, "the row's text is gone, and no erasure records it")
	}
	if len(c.faults) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(c.faults)))
		c.report.Break = &BreakError{first, c.faults[first]}
	}
}

// check reads the whole chain and makes the log's state agree. The caller holds l.writing.
func (l *Log) check(ctx context.Context) (*checker, error) {
	c := newChecker(l.readSeal())
	if err := l.scan(ctx, c.add); err != nil {
		return nil, fmt.Errorf("cannot read the audit log: %w", err)
	}
	c.finish()
	l.broken.Store(c.report.Break)
	l.seq.Store(c.last)
	l.head = c.previous
	return c, nil
}

// Verify checks every row against the chain and the signed note. A break makes the log read-only.
func (l *Log) Verify(ctx context.Context) (Report, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	c, err := l.check(ctx)
	if err != nil {
		return Report{}, err
	}
	if c.report.Break == nil && c.last > c.signed {
		// A crash or a full disk came between a commit and its note, which may lag.
		l.catchUp()
	}
	return c.report, nil
}

// Accept records a break in a new row, signs anew and ends read-only mode. It repairs nothing.
func (l *Log) Accept(ctx context.Context, actor string) (Row, error) {
	row, err := l.accept(ctx, actor)
	if err == nil {
		l.notify(row)
	}
	return row, err
}

func (l *Log) accept(ctx context.Context, actor string) (Row, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	c, err := l.check(ctx)
	if err != nil {
		return Row{}, err
	}
	broken := c.report.Break
	if broken == nil {
		return Row{}, errors.New("the audit log is whole: there is no break to accept")
	}
	// Numbers of lost rows are not used again, and their text may still be there.
	var lastText int64
	if err := l.db.pool.QueryRow(`SELECT coalesce(max(seq), 0) FROM audit_text`).Scan(&lastText); err != nil {
		return Row{}, err
	}
	seq := max(c.last, c.signed, lastText) + 1
	if seq > c.last+1 {
		c.fault(c.last+1, "the row is missing")
	}
	entry := Entry{Actor: actor, Action: actionAccept, Why: "The person chose to go on",
		What: fmt.Sprintf("Accepted a break at row %d: %s", broken.Seq, broken.Reason)}
	row, err := l.append(seq, c.found.Sum(nil), entry, func(tx *Tx) error {
		tx.voids = slices.Sorted(maps.Keys(c.faults))
		return nil
	})
	if err != nil {
		return Row{}, err
	}
	if err := l.sign(seq, l.head); err != nil {
		return Row{}, fmt.Errorf("cannot sign the log: %w; make the data folder writable and accept again", err)
	}
	l.broken.Store(nil)
	return row, nil
}
