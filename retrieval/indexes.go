package retrieval

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"

	"max/audit"
	"max/retrieval/keyword"
	"max/retrieval/rank"
	"max/retrieval/vector"
)

const (
	// indexFile spares a start the work of indexing everything again. Its number changes with
	// its format, and with what is indexed.
	indexFile = "search-1.index"
	// Up to fewChanges are quicker to make again at each start than to save.
	fewChanges = 1000
	chunkSize  = 2000 // rows asked of the database at a time
)

type indexes struct {
	words   *keyword.Index
	vectors *vector.Embedded
}

func emptyIndexes() *indexes { return &indexes{keyword.New(), &vector.Embedded{}} }

// indexes loads them if need be. It never waits for reading.
func (l *Library) indexes(ctx context.Context) (*indexes, error) {
	if x := l.index.Load(); x != nil {
		if l.stale() && l.updating.TryLock() {
			defer l.updating.Unlock()
			return x, l.freshen(ctx)
		}
		return x, nil
	}
	// The load goes on when its caller gives up, so that the next one does not start over.
	loaded := make(chan error, 1)
	go func() { loaded <- l.load() }()
	select {
	case err := <-loaded:
		return l.index.Load(), err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *Library) load() error {
	l.loading.Lock()
	defer l.loading.Unlock()
	if l.index.Load() != nil || l.ctx.Err() != nil {
		return l.ctx.Err()
	}
	x, err := loadIndexes(l.indexPath())
	if err != nil { // missing or damaged, and only a cache
		x = emptyIndexes()
	}
	if err := l.catchUp(l.ctx, x); err != nil {
		return err
	}
	l.index.Store(x)
	return nil
}

func (l *Library) indexPath() string { return filepath.Join(l.log.Dir(), "cache", indexFile) }

func (l *Library) stale() bool {
	at := l.staleAt.Load()
	return at != 0 && at <= l.log.Seq()
}

// freshen applies a suppression to the indexes. The caller holds updating.
func (l *Library) freshen(ctx context.Context) error {
	at := l.staleAt.Load()
	if !l.stale() {
		return nil
	}
	if err := l.catchUp(ctx, l.index.Load()); err != nil {
		return err
	}
	l.staleAt.CompareAndSwap(at, 0)
	l.toQdrant()
	return nil
}

// catchUp makes x, and the state, agree with the database.
func (l *Library) catchUp(ctx context.Context, x *indexes) error {
	var documents []*Document
	var passages, embedded []int64
	var waiting []unembedded
	if err := l.log.Read(ctx, func(q audit.Querier) (err error) {
		if documents, err = selectDocuments(q); err != nil {
			return err
		}
		if passages, err = selectIDs(q, `SELECT id FROM passages`); err != nil {
			return err
		}
		if embedded, err = selectIDs(q, `SELECT passage FROM vectors`); err != nil || len(embedded) == len(passages) {
			return err
		}
		var u unembedded
		return audit.Each(q, `SELECT id, document FROM passages ANTI JOIN vectors ON id = passage ORDER BY id`, nil,
			[]any{&u.id, &u.document}, func() error {
				waiting = append(waiting, u)
				return nil
			})
	}); err != nil {
		return err
	}
	l.change(func() {
		l.state.documents, l.state.byID, l.state.waiting = map[string]*Document{}, map[int64]*Document{}, waiting
		for _, d := range documents {
			l.state.documents[d.Path], l.state.byID[d.id] = d, d
		}
	})
	slices.Sort(passages)
	slices.Sort(embedded)
	missing, extra := rank.Compare(passages, x.words.IDs())
	x.words.Remove(extra)
	l.unsaved.Add(int64(len(missing) + len(extra)))
	for chunk := range slices.Chunk(missing, chunkSize) {
		rows, err := l.passagesWhere(ctx, among("id", chunk))
		if err != nil {
			return err
		}
		for _, p := range rows {
			x.words.Add(p.id, l.documentOf(p).keywords(p))
		}
	}
	held, _ := x.vectors.IDs(ctx)
	missing, extra = rank.Compare(embedded, held)
	_ = x.vectors.Remove(ctx, extra)
	l.unsaved.Add(int64(len(missing)))
	for chunk := range slices.Chunk(missing, chunkSize) {
		points, err := l.pointsWhere(ctx, among("passage", chunk))
		if err != nil {
			return err
		}
		_ = x.vectors.Add(ctx, points)
	}
	return nil
}

// Rebuild makes every index anew from the database, Qdrant's too.
func (l *Library) Rebuild(ctx context.Context, actor string) error {
	if _, err := l.indexes(ctx); err != nil {
		return err
	}
	entry := audit.Entry{
		Actor:  actor,
		Action: "read.rebuild",
		What:   "Began to rebuild the search indexes",
		Why:    "The person asked",
	}
	if _, err := l.log.Commit(entry, func(*audit.Tx) error { return l.discardIndexFile() }); err != nil {
		return err
	}
	x := emptyIndexes()
	l.updating.Lock()
	err := l.catchUp(ctx, x)
	if err == nil {
		l.index.Store(x)
	}
	l.updating.Unlock()
	if err != nil {
		return err
	}
	defer l.change(func() {})
	return l.mirror.Rebuild(ctx)
}

func (l *Library) discardIndexFile() error {
	l.saving.Lock()
	defer l.saving.Unlock()
	l.discarded = true
	for _, path := range []string{l.indexPath(), l.indexPath() + ".new"} {
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

// save writes the index file if it lacks that many changes. The caller holds updating.
func (l *Library) save(changes int64) error {
	l.saving.Lock()
	defer l.saving.Unlock()
	x := l.index.Load()
	if l.discarded {
		l.unsaved.Store(2 * int64(x.words.Len()))
	}
	if l.unsaved.Load() < changes || l.staleAt.Load() != 0 {
		return nil
	}
	draft := l.indexPath() + ".new"
	if err := x.write(draft); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	l.discarded = false
	l.unsaved.Store(0)
	return os.Rename(draft, l.indexPath())
}

// write ends the file with a checksum, so it needs no flush to the disk: a torn file is not used.
func (x *indexes) write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	out := gob.NewEncoder(io.MultiWriter(file, sum))
	err = errors.Join(x.words.Save(out), x.vectors.Save(out))
	_, written := file.Write(sum.Sum(nil))
	return errors.Join(err, written, file.Close())
}

func loadIndexes(path string) (*indexes, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	size, _ := file.Seek(-crc32.Size, io.SeekEnd) // if the file is too short, the sum is not found
	want, _ := io.ReadAll(file)
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, size)); err != nil || !slices.Equal(sum.Sum(nil), want) {
		return nil, errors.New("the index file is damaged")
	}
	in := gob.NewDecoder(bufio.NewReader(io.NewSectionReader(file, 0, size)))
	x := &indexes{}
	if x.words, err = keyword.Load(in); err != nil {
		return nil, err
	}
	x.vectors, err = vector.Load(in)
	return x, err
}
