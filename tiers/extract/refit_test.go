package extract

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"max/internal/embed"
	"max/internal/reader"
	"max/internal/testkit"
)

var (
	refit    = flag.String("refit", "", "fit weights.json, and keep the models' outputs in this file for next time")
	failures = flag.Bool("failures", false, "list the failures of cross-validation")
)

// TestRefit fits the weights, and reports on each set by weights that were fitted without it.
func TestRefit(t *testing.T) {
	if *refit == "" {
		t.Skip("it needs -refit")
	}
	sets := practise(t, loadOutputs(t))
	var all tally
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		others := maps.Clone(sets)
		delete(others, name)
		fitted := fit(others)
		var s tally
		for _, tr := range sets[name] {
			if failure := s.add(tr, fitted); failure != "" && *failures {
				t.Logf("%s: %s", tr.reading.Question, failure)
			}
			if !strings.HasPrefix(name, "squad") {
				all.add(tr, fitted)
			}
		}
		s.log(t, name)
	}
	all.log(t, "households")
	data, err := json.MarshalIndent(fit(sets), "", "\t")
	must(t, err)
	must(t, os.WriteFile("weights.json", append(data, '\n'), 0o644))
}

// practise gives the trials of each household, and of each studied article of SQuAD.
func practise(t *testing.T, kept *outputs) map[string][]trial {
	sets := squad(t, kept)
	paths, _ := filepath.Glob("testdata/households/*.txtar")
	for _, path := range paths {
		dir, questions := unpack(t, path)
		sets[strings.TrimSuffix(filepath.Base(path), ".txtar")] = kept.household(t, dir).play(questions)
	}
	return sets
}

// squad leaves out every second article, which is the measure.
func squad(t *testing.T, kept *outputs) map[string][]trial {
	const stride = 4
	var set struct {
		Data []struct {
			Title      string
			Paragraphs []struct {
				Context string
				QAs     []squadQuestion
			}
		}
	}
	data, err := os.ReadFile(testkit.Data(t, "retrieval", "squad2", "dev.json"))
	must(t, err)
	must(t, json.Unmarshal(data, &set))
	dir, questions := t.TempDir(), map[string][]squadQuestion{}
	for i, article := range set.Data {
		if i%2 == 1 {
			continue
		}
		var text strings.Builder
		for _, p := range article.Paragraphs {
			text.WriteString(p.Context + "\n\n")
			questions[article.Title] = append(questions[article.Title], p.QAs...)
		}
		must(t, os.WriteFile(filepath.Join(dir, article.Title+".txt"), []byte(text.String()), 0o600))
	}
	h, sets := kept.household(t, dir), map[string][]trial{}
	for title, all := range questions {
		for some := range slices.Chunk(all, stride) {
			sets["squad "+title] = append(sets["squad "+title], some[0].try(h))
		}
	}
	return sets
}

type squadQuestion struct {
	Question string
	Answers  []struct{ Text string }
}

// try takes words as right if they hold a given answer, or are a part of one.
func (q squadQuestion) try(h *household) trial {
	tr := h.try(Query{Question: q.Question, General: true})
	var given, quoted []string
	for _, a := range q.Answers {
		given, quoted = append(given, a.Text), append(quoted, regexp.QuoteMeta(a.Text))
	}
	if len(given) > 0 {
		tr.want = regexp.MustCompile("(?i)" + strings.Join(quoted, "|"))
		all := strings.Join(given, "|")
		tr.holds = func(c *candidate) bool { return c.words != "" && strings.Contains(all, c.words) }
	}
	return tr
}

// example is a question's candidates, as rows of features.
type example struct {
	rows  [][]float64
	right []bool // if none is, "no answer" is
}

func examplesOf(sets map[string][]trial) (examples []example, names []string) {
	trials := slices.DeleteFunc(slices.Concat(slices.Collect(maps.Values(sets))...), func(tr trial) bool {
		return tr.figure != nil
	})
	known := features{}
	for _, tr := range trials {
		for _, c := range tr.candidates {
			maps.Copy(known, c.features)
		}
	}
	names = slices.Sorted(maps.Keys(known))
	for _, tr := range trials {
		var e example
		for _, c := range tr.candidates {
			row := make([]float64, len(names))
			for i, name := range names {
				row[i] = c.features[name]
			}
			e.rows, e.right = append(e.rows, row), append(e.right, tr.right(c))
		}
		examples = append(examples, e)
	}
	return examples, names
}

// addSlope adds the gradient of the log of the chance that the example's right choices get.
func (e example) addSlope(slope, weights []float64) {
	odds := make([]float64, len(e.rows))
	all, right := 1.0, oneIf(!slices.Contains(e.right, true))
	for i, row := range e.rows {
		var logit float64
		for j, x := range row {
			logit += weights[j] * x
		}
		odds[i] = math.Exp(logit)
		all, right = all+odds[i], right+odds[i]*oneIf(e.right[i])
	}
	for i, row := range e.rows {
		pull := odds[i] * (oneIf(e.right[i])/right - 1/all)
		for j, x := range row {
			slope[j] += pull * x
		}
	}
}

// fit is gradient ascent with momentum, and a penalty on large weights.
func fit(sets map[string][]trial) features {
	const rounds, step, momentum, penalty = 300, 0.3, 0.93, 1.5
	examples, names := examplesOf(sets)
	weights, speed := make([]float64, len(names)), make([]float64, len(names))
	for range rounds {
		slope := make([]float64, len(names))
		for _, e := range examples {
			e.addSlope(slope, weights)
		}
		for j := range weights {
			speed[j] = momentum*speed[j] + step*(slope[j]-penalty*weights[j])/float64(len(examples))
			weights[j] += speed[j]
		}
	}
	fitted := features{}
	for j, name := range names {
		fitted[name] = math.Round(100*weights[j]) / 100
	}
	return fitted
}

// outputs stand in for the models wherever those have been run on the same input before.
type outputs struct {
	mu         sync.Mutex
	Relevances map[string]float64
	Spans      map[string]reader.Span
	Readings   map[string]embed.Reading
	Vectors    map[string][][]float32
}

func loadOutputs(t *testing.T) *outputs {
	o := &outputs{
		Relevances: map[string]float64{},
		Spans:      map[string]reader.Span{},
		Readings:   map[string]embed.Reading{},
		Vectors:    map[string][][]float32{},
	}
	if file, err := os.Open(*refit); err == nil {
		must(t, gob.NewDecoder(file).Decode(o))
		must(t, file.Close())
	}
	t.Cleanup(func() {
		file, err := os.Create(*refit)
		must(t, err)
		must(t, gob.NewEncoder(file).Encode(o))
		must(t, file.Close())
	})
	return o
}

func (o *outputs) household(t *testing.T, dir string) *household {
	return newHousehold(t, Reader{Models: o, encode: o.read}, o, dir)
}

func remembered[T any](o *outputs, kept map[string]T, input []string, run func() (T, error)) (output T, err error) {
	key := strings.Join(input, "\x00")
	o.mu.Lock()
	output, known := kept[key]
	o.mu.Unlock()
	if known {
		return output, nil
	}
	if output, err = run(); err == nil {
		o.mu.Lock()
		defer o.mu.Unlock()
		kept[key] = output
	}
	return output, err
}

func (o *outputs) Relevance(ctx context.Context, question, text string) (float64, error) {
	run := func() (float64, error) { return reader.Relevance(ctx, question, text) }
	return remembered(o, o.Relevances, []string{question, text}, run)
}

func (o *outputs) Find(ctx context.Context, question, lead, text string) (reader.Span, error) {
	run := func() (reader.Span, error) { return reader.Find(ctx, question, lead, text) }
	return remembered(o, o.Spans, []string{question, lead, text}, run)
}

func (o *outputs) read(words []string) (embed.Reading, error) {
	return remembered(o, o.Readings, words, func() (embed.Reading, error) { return embed.Shared().Read(words) })
}

func (o *outputs) Embed(texts ...string) ([][]float32, error) {
	return remembered(o, o.Vectors, texts, func() ([][]float32, error) { return embed.Shared().Embed(texts...) })
}
