package retrieval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"max/audit"
	"max/internal/embed"
	"max/internal/testkit"
	"max/retrieval/rank"
	"max/retrieval/retrievaltest"
)

type scifactLine struct {
	ID    string `json:"_id"`
	Title string
	Text  string
}

func scifact(t testing.TB, name string) (lines []scifactLine) {
	for line := range bytes.Lines(must(os.ReadFile(testkit.Data(t, "retrieval", "scifact", name)))) {
		lines = append(lines, scifactLine{})
		check(json.Unmarshal(line, &lines[len(lines)-1]))
	}
	return lines
}

// scifactShelf has each abstract as a text file, under its title.
func scifactShelf(b *testing.B, most int) *shelf {
	s, corpus := newShelf(b), scifact(b, "corpus.jsonl")
	for _, d := range corpus[:min(most, len(corpus))] {
		s.put(d.ID+".txt", d.Title+"\n\n"+d.Text+"\n")
	}
	return s
}

// ndcg ranks files by their best passage.
func ndcg(t testing.TB, l *Library, split string) float64 {
	relevant := map[string][]string{}
	path := testkit.Data(t, "retrieval", "scifact", "qrels", split+".tsv")
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")[1:] {
		fields := strings.Fields(line)
		relevant[fields[0]] = append(relevant[fields[0]], fields[1]+".txt")
	}
	var sum float64
	for _, query := range scifact(t, "queries.jsonl") {
		if relevant[query.ID] == nil {
			continue
		}
		var files []string
		for _, h := range must(l.Search(t.Context(), query.Text, 20)) {
			if name := filepath.Base(h.Path); !slices.Contains(files, name) {
				files = append(files, name)
			}
		}
		var gain, ideal float64
		for i := range 10 {
			if i < len(files) && slices.Contains(relevant[query.ID], files[i]) {
				gain += 1 / math.Log2(float64(i+2))
			}
			if i < len(relevant[query.ID]) {
				ideal += 1 / math.Log2(float64(i+2))
			}
		}
		sum += gain / ideal
	}
	return sum / float64(len(relevant))
}

func BenchmarkSciFact(b *testing.B) {
	s := scifactShelf(b, math.MaxInt)
	s.readFiles("")
	for b.Loop() {
		b.ReportMetric(ndcg(b, s.Library, "test"), "nDCG@10")
	}
}

// BenchmarkReading sets the whole of reading against embedding the same texts on as many threads.
func BenchmarkReading(b *testing.B) {
	const abstracts = 600
	for b.Loop() {
		s := scifactShelf(b, abstracts)
		check(embed.Shared().Load())
		start := time.Now()
		var searchable time.Duration
		check(s.Read(b.Context(), audit.CommandLine, []string{s.dir}, func(Result) { searchable = time.Since(start) }))
		reading := time.Since(start)

		var texts []string
		for _, p := range must(s.passagesWhere(b.Context(), "true")) {
			texts = append(texts, s.documentOf(p).windows(p)...)
		}
		queue := make(chan string, len(texts))
		for _, text := range texts {
			queue <- text
		}
		close(queue)
		start = time.Now()
		var group sync.WaitGroup
		for range s.threads() {
			group.Go(func() {
				for text := range queue {
					must(embed.Shared().Embed(text))
				}
			})
		}
		group.Wait()
		b.ReportMetric(100*time.Since(start).Seconds()/reading.Seconds(), "%-of-bare-rate")
		b.ReportMetric(abstracts/reading.Seconds(), "abstracts/s")
		b.ReportMetric(100*searchable.Seconds()/reading.Seconds(), "%-of-time-to-keywords")
	}
}

// BenchmarkScale reads generated files, and then measures in a new process. MAX_BENCH_PASSAGES
// sets another size.
func BenchmarkScale(b *testing.B) {
	if home := os.Getenv("MAX_BENCH_HOME"); home != "" {
		measureSearch(b, home)
		return
	}
	passages, err := strconv.Atoi(os.Getenv("MAX_BENCH_PASSAGES"))
	if err != nil {
		passages = 100_000
	}
	home := b.TempDir()
	exact, found := fill(b, home, passages)
	for b.Loop() {
		child := exec.Command(must(os.Executable()), "-test.run=^$",
			"-test.bench=^BenchmarkScale$", "-test.benchtime=1x")
		child.Env = append(os.Environ(), "MAX_BENCH_HOME="+home)
		figures := regexp.MustCompile(`([\d.]+) ((?:ms|MB)-\S+)`)
		for _, figure := range figures.FindAllSubmatch(must(child.Output()), -1) {
			b.ReportMetric(must(strconv.ParseFloat(string(figure[1]), 64)), string(figure[2]))
		}
	}
	b.ReportMetric(100*float64(found)/float64(exact), "%-of-exact-top-10")
}

// fill also counts how many of the exact nearest ten, by the stored vectors, the index finds.
func fill(b testing.TB, home string, passages int) (exact, found int) {
	const queries = 100
	write := retrievaltest.Prose(1)
	files := retrievaltest.Files(b, passages, write)
	log := must(audit.Open(home))
	l := Open(log, Config{Embedder: retrievaltest.Embedder{}})
	check(l.Read(b.Context(), audit.CommandLine, []string{files}, nil))
	x := l.index.Load()
	tops, asked := make([]rank.Top, queries), make([][]float32, queries)
	for i := range asked {
		tops[i].K, asked[i] = 10, must(retrievaltest.Embedder{}.Embed(write(8)))[0]
	}
	for ids := range slices.Chunk(x.words.IDs(), chunkSize) {
		for _, p := range must(l.pointsWhere(b.Context(), among("passage", ids))) {
			for i, query := range asked {
				tops[i].Offer(p.ID, embed.Cosine(query, p.Vector))
			}
		}
	}
	for i, query := range asked {
		got := rank.IDs(must(x.vectors.Nearest(b.Context(), query, 10)))
		for _, m := range tops[i].Best {
			if exact++; slices.Contains(got, m.ID) {
				found++
			}
		}
	}
	check(l.Close())
	check(log.Close())
	return exact, found
}

// timed pays for the real model, and returns a generated vector, which has neighbours.
type timed struct{}

func (timed) Embed(texts ...string) ([][]float32, error) {
	must(embed.Shared().Embed(texts...))
	return retrievaltest.Embedder{}.Embed(texts...)
}

// measureSearch counts from a process that has the model loaded, and has used an empty library.
func measureSearch(b *testing.B, home string) {
	ask := retrievaltest.Prose(2)
	start := func(home string) (*Library, time.Duration) {
		began := time.Now()
		l := Open(must(audit.Open(home)), Config{Embedder: timed{}})
		l.Follow()
		must(l.Search(b.Context(), ask(8), 10))
		return l, time.Since(began)
	}
	stop := func(l *Library) {
		check(l.Close())
		check(l.log.Close())
	}
	must(embed.Shared().Embed("warm"))
	empty, base := start(b.TempDir())
	stop(empty)
	before := residentMB("VmRSS")
	l, startup := start(home)
	defer stop(l)
	var times []float64
	for b.Loop() {
		for range 500 {
			began := time.Now()
			if len(must(l.Search(b.Context(), ask(8), 10))) != 10 {
				b.Fatal("too few hits")
			}
			times = append(times, time.Since(began).Seconds()*1000)
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "ms-median")
	b.ReportMetric(times[len(times)*95/100], "ms-p95")
	b.ReportMetric((startup-base).Seconds()*1000, "ms-more-start-up")
	if runtime.GOOS == "linux" {
		b.ReportMetric(residentMB("VmHWM")-before, "MB-more-at-peak")
	}
}

func residentMB(field string) float64 {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), field+":")
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024
}
