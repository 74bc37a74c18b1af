package modelfiles

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/internal/netguard"
)

var (
	weights = bytes.Repeat([]byte("0123456789abcdef_"), 300)
	sample  = Set{Name: "sample", dir: "sample", repo: "a/b", revision: "r",
		files: []file{{"onnx/w.bin", int64(len(weights)), fmt.Sprintf("%x", sha256.Sum256(weights))}}}
	policy = netguard.New(netguard.Config{})
)

func whole(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/a/b/resolve/r/onnx/w.bin" {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
}

// hub points downloads at handler, empties the model folder, and counts requests.
func hub(t *testing.T, handler http.HandlerFunc) *atomic.Int32 {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("MAX_MODELS", t.TempDir())
	return &requests
}

func put(t rapid.TB, name string, data []byte) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, data, 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestFetchResumesACutDownloadAndReportsPhases(t *testing.T) {
	ranges := make(chan string, 9)
	hub(t, func(w http.ResponseWriter, r *http.Request) {
		ranges <- r.Header.Get("Range")
		if len(ranges) > 1 {
			whole(w, r)
			return
		}
		w.Header().Set("Content-Length", fmt.Sprint(len(weights)))
		_, _ = w.Write(weights[:1000])
	})
	var finished []Phase
	err := Fetch(t.Context(), policy, sample, func(p Progress) {
		if p.Done == sample.Size() {
			finished = append(finished, p.Phase)
		}
	})
	if err := errors.Join(err, sample.Verify()); err != nil {
		t.Fatal(err)
	}
	if first, second := <-ranges, <-ranges; first != "" || second != "bytes=1000-" {
		t.Errorf("asked for ranges %q and %q", first, second)
	}
	if !slices.Equal(slices.Compact(finished), []Phase{Downloading, Verifying}) {
		t.Errorf("finished %v", finished)
	}
}

func TestFetchMendsAnyLeftover(t *testing.T) {
	var noRanges atomic.Bool
	hub(t, func(w http.ResponseWriter, r *http.Request) {
		if noRanges.Load() {
			r.Header.Del("Range")
		}
		whole(w, r)
	})
	rapid.Check(t, func(rt *rapid.T) {
		noRanges.Store(rapid.Bool().Draw(rt, "server ignores ranges"))
		size := rapid.OneOf(rapid.IntRange(1, 2*len(weights)), rapid.Just(len(weights))).Draw(rt, "size")
		left := slices.Concat(weights, weights)[:size]
		left[rapid.IntRange(0, size-1).Draw(rt, "at")] ^= rapid.ByteRange(0, 1).Draw(rt, "flip")
		_ = os.RemoveAll(sample.Path(""))
		put(rt, sample.Path(rapid.SampledFrom([]string{"w.bin", "w.bin.part"}).Draw(rt, "name")), left)
		if err := errors.Join(Fetch(t.Context(), policy, sample, nil), sample.Verify()); err != nil {
			rt.Fatal(err)
		}
	})
}

func TestWrongBytesNeverTakeTheFinalName(t *testing.T) {
	hub(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.ToUpper(weights)) })
	if err := Fetch(t.Context(), policy, sample, nil); !errors.Is(err, ErrDamaged) ||
		!errors.Is(sample.Verify(), ErrMissing) {
		t.Fatalf("got %v, then %v", err, sample.Verify())
	}
}

func TestOnlyRightlyMadeFilesTakeTheFinalName(t *testing.T) {
	t.Setenv("MAX_MODELS", t.TempDir())
	makeOf := func(data []byte) error {
		return Make(t.Context(), sample, nil, func(dir string) error { return os.WriteFile(dir+"/w.bin", data, 0o600) })
	}
	if err := makeOf(bytes.ToUpper(weights)); !errors.Is(err, ErrDamaged) || sample.Present() {
		t.Errorf("wrong bytes gave %v", err)
	}
	if err := errors.Join(makeOf(weights), makeOf(nil), sample.Verify()); err != nil {
		t.Error(err)
	}
}

func TestAMissingFileIsAskedForOnce(t *testing.T) {
	requests := hub(t, http.NotFound)
	err := Fetch(t.Context(), policy, sample, nil)
	if err == nil || !strings.Contains(err.Error(), "404") || requests.Load() != 1 {
		t.Fatalf("got %v after %d requests", err, requests.Load())
	}
}

func TestConcurrentFetchesDownloadOnce(t *testing.T) {
	requests := hub(t, whole)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if err := Fetch(t.Context(), policy, sample, nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if requests.Load() != 1 || !sample.Present() {
		t.Fatalf("%d requests, present %v", requests.Load(), sample.Present())
	}
}

func TestImportFindsFilesByContent(t *testing.T) {
	requests := hub(t, whole)
	dir := t.TempDir()
	put(t, filepath.Join(dir, "a", "w.bin"), bytes.ToUpper(weights))
	if err := Import(t.Context(), dir, sample, nil); !errors.Is(err, ErrMissing) || sample.Present() {
		t.Fatalf("got %v from a damaged copy", err)
	}
	if err := Import(t.Context(), filepath.Join(dir, "none"), sample, nil); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("got %v from no folder", err)
	}
	put(t, filepath.Join(dir, "b", "w (1).bin"), weights)
	err := errors.Join(Import(t.Context(), dir, sample, nil), sample.Verify(), Fetch(t.Context(), policy, sample, nil))
	if err != nil || requests.Load() != 0 {
		t.Fatalf("got %v after %d requests", err, requests.Load())
	}
}
