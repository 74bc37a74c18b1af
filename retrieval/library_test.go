package retrieval

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/audit/settings"
	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/netguard"
	"max/internal/testkit"
	"max/retrieval/qdrant"
	"max/retrieval/qdrant/qdranttest"
	"max/retrieval/vector"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// shelf is a library over a folder of files. Its embedder is the real one, counted.
type shelf struct {
	*Library
	t        testing.TB
	dir      string
	embedded atomic.Int64
	broken   atomic.Bool
	gate     sync.RWMutex // held whole during a turn
}

func newShelf(t testing.TB, files ...string) *shelf {
	testkit.Models(t, modelfiles.Embedder)
	s := &shelf{t: t, dir: filepath.Join(t.TempDir(), "notes")}
	s.open(audittest.Open(t))
	t.Cleanup(func() { check(s.Close()) })
	s.put(files...)
	return s
}

func (s *shelf) open(log *audit.Log) {
	s.Library = Open(log, Config{Embedder: s, Wait: func(ctx context.Context) error {
		s.gate.RLock()
		defer s.gate.RUnlock()
		return ctx.Err()
	}})
}

func (s *shelf) Embed(texts ...string) ([][]float32, error) {
	if s.broken.Load() {
		return nil, errors.New("no model")
	}
	s.embedded.Add(1)
	return embed.Shared().Embed(texts...)
}

func (s *shelf) restart() {
	check(s.Close())
	s.open(s.log)
}

func (s *shelf) path(name string) string { return filepath.Join(s.dir, name) }

func (s *shelf) put(files ...string) {
	for ; len(files) > 0; files = files[2:] {
		check(os.MkdirAll(filepath.Dir(s.path(files[0])), 0o700))
		check(os.WriteFile(s.path(files[0]), []byte(files[1]), 0o600))
	}
}

func (s *shelf) name(path string) string { return filepath.ToSlash(must(filepath.Rel(s.dir, path))) }

func (s *shelf) readFiles(name string) map[string]Outcome {
	outcomes := map[string]Outcome{}
	check(s.Read(s.t.Context(), audit.CommandLine, []string{s.path(name)}, func(r Result) {
		if outcomes[s.name(r.Path)] = r.Outcome; (r.Reason == "") != (r.Outcome == Read || r.Outcome == Unchanged) {
			s.t.Errorf("%+v", r)
		}
	}))
	return outcomes
}

func (s *shelf) catchUpNow() {
	s.Follow()
	check(s.Settle(s.t.Context()))
}

// holding names the files of the hits that have text in them.
func (s *shelf) holding(text string) string {
	var names []string
	for _, h := range must(s.Search(s.t.Context(), text, 50)) {
		if strings.Contains(h.Text, text) {
			names = append(names, s.name(h.Path))
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func (s *shelf) want(text, names string) {
	s.t.Helper()
	if got := s.holding(text); got != names {
		s.t.Fatalf("%q is in %q, want %q", text, got, names)
	}
}

func (s *shelf) eventually(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("never happened: %s (%+v)", what, s.Status())
		}
	}
}

func (s *shelf) suppress(query, quote string) {
	hit := must(s.Search(s.t.Context(), query, 1))[0]
	must(s.log.Commit(audit.Entry{Actor: audit.Voice, Action: "memory.forget"}, func(tx *audit.Tx) error {
		return s.Suppress(tx, hit.ID, quote)
	}))
}

// rows is a file of n short passages.
func rows(n int) string {
	var text strings.Builder
	text.WriteString("crate,shelf\n")
	for i := range n {
		fmt.Fprintf(&text, "c%d,s%d\n", i, i%7)
	}
	return text.String()
}

func TestFindsByWordAndByMeaning(t *testing.T) {
	s := newShelf(t,
		"car.txt", "The automobile needs new tyres before winter.",
		"lease.md", "# Flat\n\nThe tenant pays 900 euros a month.",
		"parts.csv", "Part,Bin\nZX-4471,7\nQM-1020,9\n",
		"song.mp3", "x", ".secret.txt", "x", "empty.txt", "", "bad.docx", "x")
	want := map[string]Outcome{
		"car.txt":     Read,
		"lease.md":    Read,
		"parts.csv":   Read,
		"song.mp3":    Skipped,
		".secret.txt": Skipped,
		"empty.txt":   Skipped,
		"bad.docx":    Failed,
	}
	if got := s.readFiles(""); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	for query, want := range map[string]string{
		"how much is the rent": "900 euros",
		"vehicle wheels":       "tyres",
		"zx 4471":              "ZX-4471,7",
		"lease":                "900 euros",
	} {
		hits := must(s.Search(t.Context(), query, 1))
		if len(hits) != 1 || !strings.Contains(hits[0].Text, want) || !hits[0].Embedded {
			t.Errorf("%q gave %+v", query, hits)
		}
	}
	for _, query := range []string{"", "'); --", "who won the election"} {
		if hits := must(s.Search(t.Context(), query, 5)); len(hits) != 0 {
			t.Errorf("%q gave %+v", query, hits)
		}
	}
	if p := must(s.Around(t.Context(), s.path("lease.md"), 0, "pays  900")); p.Heading != "Flat" {
		t.Errorf("got %+v", p)
	}
	if got := s.readFiles("missing.txt"); got["missing.txt"] != Failed {
		t.Errorf("got %v", got)
	}
}

func TestReadTwiceRemoveReadAgainLeavesOneCopy(t *testing.T) {
	s := newShelf(t, "a.txt", "The ladder is in the loft.", "b.txt", "The kettle is new.")
	s.readFiles("")
	seq := s.log.Seq()
	if got := s.readFiles("a.txt"); got["a.txt"] != Unchanged || s.log.Seq() != seq {
		t.Errorf("got %v, and %d new rows", got, s.log.Seq()-seq)
	}
	must(s.Remove(t.Context(), audit.CommandLine, s.path("a.txt")))
	s.restart()
	s.catchUpNow()
	s.want("ladder", "") // though its folder is still followed
	s.readFiles("a.txt")
	s.want("ladder", "a.txt")

	if n := must(s.Remove(t.Context(), audit.CommandLine, s.dir)); n != 2 || len(s.Sources()) != 0 {
		t.Errorf("removed %d, leaving %v", n, s.Sources())
	}
	removal := must(s.log.LastChange(t.Context()))
	entry := audit.Entry{
		Actor:  audit.CommandLine,
		Action: audit.ActionUndo,
	}
	must(s.log.Commit(entry, func(tx *audit.Tx) error { return tx.Undo(removal.Seq) }))
	s.catchUpNow()
	s.want("kettle", "b.txt")
	if _, err := s.Remove(t.Context(), audit.CommandLine, s.dir+"2"); err == nil {
		t.Error("removed what was never read")
	}
}

func TestFollowsTheDisk(t *testing.T) {
	for _, running := range []bool{false, true} {
		t.Run(fmt.Sprint("running ", running), func(t *testing.T) {
			s := newShelf(t,
				"in/a.txt", "The gate code is 1111.", "in/b.txt", "Bins go out on Monday.",
				"alone.txt", "Oil the hinge.", "other.txt", "Private.")
			s.readFiles("in")
			s.readFiles("alone.txt")
			after := func(change func(), text, names string) {
				t.Helper()
				if running {
					s.catchUpNow()
					change()
					s.eventually(text+" in "+names, func() bool { // without a search, which would prompt a look
						var found []string
						for _, d := range must(s.Documents(t.Context())) {
							if must(s.Around(t.Context(), d.Path, 0, text)).ID != 0 {
								found = append(found, s.name(d.Path))
							}
						}
						return strings.Join(found, " ") == names
					})
				} else {
					s.restart()
					change()
				}
				s.catchUpNow()
				s.want(text, names)
			}
			move := func(from, to string) func() { return func() { check(os.Rename(s.path(from), s.path(to))) } }
			after(func() { s.put("in/a.txt", "The gate code is now 2222.") }, "2222", "in/a.txt")
			s.want("1111", "")
			after(func() { s.put("in/new/deep/c.md", "Feed the newts.") }, "newts", "in/new/deep/c.md")
			before := s.embedded.Load()
			after(move("in/b.txt", "in/new/bins.txt"), "Monday", "in/new/bins.txt")
			after(move("in", "moved"), "Monday", "moved/new/bins.txt")
			after(move("alone.txt", "renamed.txt"), "hinge", "renamed.txt")
			if n := s.embedded.Load() - before; n != 3 {
				t.Errorf("%d texts were embedded for three queries", n)
			}
			after(func() { s.put("moved/new/deep/c.md", "Feed the frogs too.") }, "frogs", "moved/new/deep/c.md")
			after(func() { check(os.RemoveAll(s.path("moved/new"))) }, "Monday", "")
			s.want("Private", "")
		})
	}
}

func TestChangedFileGivesNoStaleHit(t *testing.T) {
	s := newShelf(t, "a.txt", "The gate code is 1111.")
	s.readFiles("")
	s.put("a.txt", "It was changed.")
	s.want("1111", "")
}

func TestKeywordsWorkBeforeEmbeddingAndReadingResumes(t *testing.T) {
	s := newShelf(t, "a.txt", "The tenant pays 900 euros a month.", "b.csv", rows(20))
	s.broken.Store(true)
	err := s.Read(t.Context(), audit.CommandLine, []string{s.dir}, nil)
	if err == nil || !strings.Contains(err.Error(), "keyword only") {
		t.Fatalf("got %v", err)
	}
	s.restart()
	s.want("tenant", "a.txt")
	if !s.Status().Incomplete() {
		t.Error("reading counts as complete")
	}
	s.broken.Store(false)
	s.catchUpNow()
	hits := must(s.Search(t.Context(), "rent", 1))
	if s.Status() != (Status{}) || len(hits) != 1 || s.name(hits[0].Path) != "a.txt" {
		t.Errorf("got %+v, %+v", hits, s.Status())
	}
}

func TestQuitHalfwayResumesWithoutDuplicates(t *testing.T) {
	s := newShelf(t)
	const files = batchFiles + 30
	for i := range files {
		s.put(fmt.Sprintf("%03d.txt", i), fmt.Sprintf("n%dx", i))
	}
	ctx, quit := context.WithCancel(t.Context())
	interrupt := func(Result) { quit() }
	if err := s.Read(ctx, audit.CommandLine, []string{s.dir}, interrupt); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	s.restart()
	if n := len(must(s.Documents(t.Context()))); n == 0 || n == files {
		t.Fatalf("%d files were read before the quit", n)
	}
	s.catchUpNow()
	x := s.index.Load()
	if x.words.Len() != files || len(must(s.pointsWhere(t.Context(), "true"))) != files ||
		s.embedded.Load() != files {
		t.Errorf("%d passages and %d embeddings for %d files", x.words.Len(), s.embedded.Load(), files)
	}
}

func TestReadingYieldsToATurnWhichCanStillSearch(t *testing.T) {
	s := newShelf(t, "a.txt", "The ladder is in the loft. The rake is not.", "big.csv", rows(3000))
	s.readFiles("a.txt")
	check(s.Watch(audit.CommandLine, []string{s.dir}, nil))
	s.Follow()
	s.eventually("embedding", func() bool { return s.embedded.Load() > 5 })
	s.gate.Lock()
	defer s.gate.Unlock()
	before := s.embedded.Load()
	time.Sleep(300 * time.Millisecond)
	if more := s.embedded.Load() - before; more > int64(s.threads()) || !s.Status().Incomplete() {
		t.Errorf("%d more passages during a turn, %+v", more, s.Status())
	}
	s.want("ladder", "a.txt")
	s.suppress("ladder", "loft")
	s.want("ladder", "")
}

func TestSuppressedWordsLeaveEveryCopyForGood(t *testing.T) {
	const secret = "The key is under the quokka statue."
	s := newShelf(t,
		"a.txt", "Bins go out on Monday. "+secret+" The boiler is old.",
		"copy.md", "# "+secret+"\n\nThe porch is green.",
		"big.csv", rows(fewChanges))
	s.readFiles("")
	traces := func() (files []string) {
		check(filepath.WalkDir(s.log.Dir(), func(path string, entry fs.DirEntry, err error) error {
			if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("quokka")) {
				files = append(files, entry.Name())
			}
			return err
		}))
		return files
	}
	if s.restart(); !slices.Contains(traces(), indexFile) {
		t.Fatal("the test needs an index file with the word in it")
	}
	s.suppress("key quokka boiler bins", "under the quokka")
	s.want("quokka", "")
	s.want("boiler", "a.txt")
	s.want("porch", "copy.md")
	s.restart()
	check(s.log.Scrub())
	if left := traces(); left != nil ||
		len(must(s.passagesWhere(t.Context(), "contains(heading || text, 'quokka')"))) > 0 {
		t.Errorf("the word is still in the database, or in %v", left)
	}
	s.put("a.txt", "New line\nAs I said THE KEY IS UNDER\nthe quokka statue, remember. The boiler is newer.")
	check(os.Rename(s.path("copy.md"), s.path("moved.md")))
	s.catchUpNow()
	s.want("quokka", "")
	s.want("newer", "a.txt")
}

func TestFailedCommitSuppressesNothing(t *testing.T) {
	s := newShelf(t, "a.txt", "The ladder is in the loft.")
	s.readFiles("")
	hit := must(s.Search(t.Context(), "ladder", 1))[0]
	if _, err := s.log.Commit(audit.Entry{Actor: audit.Voice, Action: "memory.forget"}, func(tx *audit.Tx) error {
		return errors.Join(s.Suppress(tx, hit.ID, ""), errors.New("changed my mind"))
	}); err == nil {
		t.Fatal("the commit worked")
	}
	s.want("ladder", "a.txt")
}

func TestIndexFileIsOnlyACache(t *testing.T) {
	s := newShelf(t, "big.csv", rows(fewChanges), "a.txt", "The ladder is in the loft.")
	s.readFiles("")
	s.restart()
	old := must(os.ReadFile(s.indexPath()))
	s.put("a.txt", "The stepladder is in the cellar now.")
	s.readFiles("")
	want := must(s.Search(t.Context(), "ladder cellar c17", 5))
	flipped := slices.Clone(old)
	flipped[len(old)/2]++
	for name, content := range map[string][]byte{
		"old":     old,
		"cut":     old[:len(old)/2],
		"flipped": flipped,
		"empty":   nil,
		"rebuilt": old,
	} {
		s.restart()
		check(os.WriteFile(s.indexPath(), content, 0o600))
		if name == "rebuilt" {
			check(s.Rebuild(t.Context(), audit.CommandLine))
		}
		got := must(s.Search(t.Context(), "ladder cellar c17", 5))
		if !slices.EqualFunc(got, want, func(a, b Hit) bool {
			return a.ID == b.ID && a.Keyword == b.Keyword && a.Embedded
		}) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestPassageKeepsItsOwnDate(t *testing.T) {
	s := newShelf(t, "diary.md", "# Diary\n\nMine.\n\n## 4 May 2023\n\nVet tomorrow.", "plain.txt", "Plumber tomorrow.")
	written := time.Date(2022, 3, 1, 12, 0, 0, 0, time.Local)
	check(os.Chtimes(s.path("plain.txt"), written, written))
	s.readFiles("")
	for query, want := range map[string]string{"vet": "2023-05-04", "plumber": "2022-03-01"} {
		if got := must(s.Search(t.Context(), query, 1))[0].Date.Format(time.DateOnly); got != want {
			t.Errorf("%s: got %s", query, got)
		}
	}
}

func TestLibraryEqualsTheDiskAfterAnyChanges(t *testing.T) {
	s := newShelf(t, "keep.txt", "kept")
	s.readFiles("")
	disk := map[string]string{"keep.txt": "kept"}
	names, edits, r := []string{"a.txt", "b.md", "c.txt"}, 0, rand.New(rand.NewPCG(1, 1))
	for range 25 {
		for range 1 + r.IntN(3) {
			from, to := names[r.IntN(3)], names[r.IntN(3)]
			text, exists := disk[from]
			switch delete(disk, from); {
			case !exists || r.IntN(2) == 0:
				edits++
				disk[from] = strings.Repeat("x", edits%50) + fmt.Sprint(edits)
				s.put(from, disk[from])
			case from == to:
				check(os.Remove(s.path(from)))
			default:
				disk[to] = text
				check(os.Rename(s.path(from), s.path(to)))
			}
		}
		s.readFiles("")
		got := map[string]string{}
		for _, p := range must(s.passagesWhere(t.Context(), "true")) {
			got[s.name(s.documentOf(p).Path)] += p.Text
		}
		x := s.index.Load()
		if !maps.Equal(got, disk) || x.words.Len() != len(disk) ||
			!slices.Equal(x.words.IDs(), must(x.vectors.IDs(t.Context()))) {
			t.Fatalf("the library has %v, and the disk %v", got, disk)
		}
	}
}

func TestQdrantRanksAndAnOutageFailsNothing(t *testing.T) {
	server := qdranttest.Start(t)
	s := newShelf(t, "key.txt", "The key is under the flowerpot.", "rent.txt", "The tenant pays 900 euros a month.")
	must(settings.Set(s.log, audit.CommandLine, "qdrant.url", server.URL))
	must(settings.Set(s.log, audit.CommandLine, "qdrant.key_env", qdranttest.KeyEnv))
	ctx := t.Context()
	remote := func(f func(*qdrant.Index)) {
		collection := must(qdrantSource{s.Library}.Collection(ctx))
		x := must(qdrant.Dial(server.URL, os.Getenv(qdranttest.KeyEnv), collection, netguard.New(netguard.Config{})))
		defer x.Close()
		f(x)
	}
	inStep := func() {
		s.eventually("Qdrant catches up", func() (same bool) {
			remote(func(x *qdrant.Index) { same = slices.Equal(must(x.IDs(ctx)), s.index.Load().words.IDs()) })
			return same && s.Status() == Status{}
		})
	}
	s.readFiles("")
	inStep()

	// Only Qdrant can know that the key is about zebras. What else it makes up is checked and dropped.
	key, zebra := must(s.Search(ctx, "flowerpot", 1))[0].ID, must(s.Embed("zebra"))[0]
	check(s.Settle(ctx))
	remote(func(x *qdrant.Index) {
		check(x.Add(ctx, []vector.Point{{ID: key, Vector: zebra}, {ID: 5, Vector: zebra}}))
	})
	s.eventually("Qdrant ranks", func() bool {
		hits := must(s.Search(ctx, "zebra", 5))
		return len(hits) > 0 && hits[0].ID == key && hits[0].Cosine > 0.99
	})

	server.Down()
	s.suppress("flowerpot", "")
	s.put("car.txt", "The automobile needs new tyres.")
	s.readFiles("")
	hits := must(s.Search(ctx, "vehicle wheels", 1))
	if len(hits) != 1 || s.name(hits[0].Path) != "car.txt" || s.Status().QdrantFault == "" {
		t.Errorf("during the outage: %+v, %+v", hits, s.Status())
	}
	s.restart()
	s.catchUpNow()
	server.Up()
	s.want("flowerpot", "")
	inStep()
	s.want("flowerpot", "")
	remote(func(x *qdrant.Index) { check(x.Drop(ctx)) })
}
