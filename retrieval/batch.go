package retrieval

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"

	"max/audit"
	"max/retrieval/document"
	"max/retrieval/tables"
	"max/retrieval/vector"
)

// batch is the changes to documents that make one commit.
type batch struct {
	actor   string
	read    []*reading  // each takes the place of any document at its path
	touched []*Document // only their time has changed
	gone    []*Document
	erase   bool // the bytes of what is gone must leave every file

	passages []stored
	points   []vector.Point
	waiting  []unembedded
	vectors  [][]driver.Value
	tables   tables.Batch
	dead     []int64
}

type reading struct {
	*Document
	passages []document.Passage
	tables   []tables.Parsed
}

// store commits a batch, and then changes the indexes to match. The caller holds scanning.
func (l *Library) store(ctx context.Context, b *batch) error {
	if len(b.read)+len(b.touched)+len(b.gone) == 0 {
		return nil
	}
	l.updating.Lock()
	defer l.updating.Unlock()
	entry := b.entry()
	for _, r := range b.read {
		if before := l.documentAt(r.Path); before != nil {
			b.gone = append(b.gone, before)
		}
	}
	// Passages are prepared outside the commit, which a turn would have to wait for.
	for err := errSuppressedSince; err != nil; {
		if !errors.Is(err, errSuppressedSince) {
			return err
		}
		var forgotten *censor
		if forgotten, err = l.prepare(ctx, b); err == nil {
			_, err = l.log.Commit(entry, func(tx *audit.Tx) error { return l.write(tx, b, forgotten) })
		}
	}
	l.apply(b)
	return nil
}

var errSuppressedSince = errors.New("something was forgotten while the passages were prepared")

func (b *batch) entry() audit.Entry {
	var results []Result
	var paths []string
	for _, r := range b.read {
		results, paths = append(results, Result{r.Path, r.Outcome, r.Reason}), append(paths, r.Path)
	}
	for _, d := range b.touched {
		results, paths = append(results, Result{d.Path, Unchanged, ""}), append(paths, d.Path)
	}
	if len(results) > 0 {
		verb := "Read "
		if !slices.ContainsFunc(results, func(r Result) bool { return r.Outcome == Read }) {
			verb = "Looked at "
		}
		return audit.Entry{
			Actor:  b.actor,
			Action: "read.files",
			What:   verb + some(paths),
			Why:    "They are new or have changed",
			Data:   results,
		}
	}
	for _, d := range b.gone {
		paths = append(paths, d.Path)
	}
	return audit.Entry{Actor: b.actor, Action: "read.drop", What: "Dropped the text of " + some(paths),
		Why: "They were deleted, moved or removed from what MAX reads", Data: paths}
}

// prepare makes the batch's rows, without what was forgotten. A passage that an earlier version
// or a copy of the file had keeps its vector.
func (l *Library) prepare(ctx context.Context, b *batch) (forgotten *censor, err error) {
	if err := l.log.Read(ctx, func(q audit.Querier) error {
		forgotten, err = loadCensor(q)
		return err
	}); err != nil {
		return nil, err
	}
	known, err := l.knownVectors(ctx, b.read)
	if err != nil {
		return nil, err
	}
	b.passages, b.points, b.waiting, b.vectors = nil, nil, nil, nil
	b.tables = tables.Batch{}
	for _, r := range b.read {
		for _, t := range r.tables {
			b.tables.Add(newID(), r.id, t, forgotten.holds)
		}
		r.Title, r.Passages = forgotten.name(r.Title), 0
		for ordinal, whole := range r.passages {
			for _, piece := range forgotten.pieces(whole) {
				p := stored{piece, newID(), r.id, int64(ordinal)}
				b.passages, r.Passages = append(b.passages, p), r.Passages+1
				context, body := r.body(p)
				if v, found := known[context+body]; found {
					b.points = append(b.points, vector.Point{ID: p.id, Vector: v})
					b.vectors = append(b.vectors, []driver.Value{p.id, r.id, vector.Pack(v)})
				} else {
					b.waiting = append(b.waiting, unembedded{p.id, r.id})
				}
			}
		}
	}
	return forgotten, nil
}

func (l *Library) knownVectors(ctx context.Context, read []*reading) (map[string][]float32, error) {
	paths, sums := map[string]bool{}, map[string]bool{}
	for _, r := range read {
		paths[r.Path], sums[r.sum] = true, true
	}
	var related []int64
	for _, d := range l.allDocuments() {
		if d.Passages > 0 && (paths[d.Path] || sums[d.sum]) {
			related = append(related, d.id)
			delete(sums, d.sum) // one copy is enough
		}
	}
	if len(related) == 0 {
		return nil, nil
	}
	passages, err := l.passagesWhere(ctx, among("document", related))
	if err != nil {
		return nil, err
	}
	points, err := l.pointsWhere(ctx, among("document", related))
	byID := make(map[int64][]float32, len(points))
	for _, p := range points {
		byID[p.ID] = p.Vector
	}
	known := make(map[string][]float32, len(points))
	for _, p := range passages {
		if v, embedded := byID[p.id]; embedded {
			context, body := l.documentOf(p).body(p)
			known[context+body] = v
		}
	}
	return known, err
}

func (l *Library) write(tx *audit.Tx, b *batch, forgotten *censor) (err error) {
	var count int
	if err := tx.QueryRow(`SELECT count(*) FROM suppressed`).Scan(&count); err != nil {
		return err
	} else if count != len(forgotten.sums) {
		return errSuppressedSince
	}
	if len(b.gone) > 0 {
		gone := make([]int64, len(b.gone))
		for i, d := range b.gone {
			gone[i] = d.id
		}
		b.dead, err = selectIDs(tx, `DELETE FROM passages WHERE `+among("document", gone)+` RETURNING id`)
		if err != nil {
			return err
		}
		if err := tables.Delete(tx, among("document", gone)); err != nil {
			return err
		}
		if err := tx.Exec(fmt.Sprintf(`DELETE FROM vectors WHERE %s; DELETE FROM documents WHERE %s`,
			among("document", gone), among("id", gone))); err != nil {
			return err
		}
	}
	for _, d := range b.touched {
		if err := tx.Exec(`UPDATE documents SET modified_ns = ? WHERE id = ?`, d.modified, d.id); err != nil {
			return err
		}
	}
	if b.erase {
		return errors.Join(tx.Erase(), l.discardIndexFile())
	}
	documents := make([][]driver.Value, len(b.read))
	for i, r := range b.read {
		documents[i] = r.row()
	}
	return errors.Join(
		tx.Append("documents", documents),
		appendPassages(tx, b.passages),
		tx.Append("vectors", b.vectors),
		b.tables.Write(tx),
	)
}

// apply cannot fail or be cancelled, so the indexes never differ from a commit for long.
func (l *Library) apply(b *batch) {
	x := l.index.Load()
	byID := map[int64]*Document{}
	for _, r := range b.read {
		byID[r.id] = r.Document
	}
	for _, d := range b.touched {
		byID[d.id] = d
	}
	l.change(func() {
		for _, d := range b.gone {
			delete(l.state.documents, d.Path)
			delete(l.state.byID, d.id)
		}
		for id, d := range byID {
			l.state.documents[d.Path], l.state.byID[id] = d, d
		}
		if len(b.gone) > 0 {
			l.state.waiting = slices.DeleteFunc(l.state.waiting, func(u unembedded) bool {
				return l.state.byID[u.document] == nil
			})
		}
		l.state.waiting = append(l.state.waiting, b.waiting...)
	})
	l.embedder.wake()
	x.words.Remove(b.dead)
	_ = x.vectors.Remove(l.ctx, b.dead)
	_ = x.vectors.Add(l.ctx, b.points)
	for _, p := range b.passages {
		_ = l.config.Wait(l.ctx)
		x.words.Add(p.id, byID[p.document].keywords(p))
	}
	l.unsaved.Add(int64(len(b.dead) + len(b.passages)))
	if len(b.dead)+len(b.points) > 0 {
		l.toQdrant()
	}
}
