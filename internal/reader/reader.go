// Package reader runs the two models that answer a question from a text: one says how well a text
// fits the question, and the other finds the answer's words in it. Both come as safetensors, and are
// converted to 8-bit ONNX graphs at their first use. All functions are safe for concurrent use.
package reader

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/onnx/graph"
)

// Lengths in tokens. What is beyond them is not read.
const (
	longestQuestion = 64
	longestText     = 320
	longestAnswer   = 30
)

// RoBERTa's marks.
const startToken, endToken = 0, 2

var finder = &encoder{design: design{
	files:         modelfiles.Reader,
	prefix:        "roberta.",
	width:         768,
	firstPosition: 2,
	epsilon:       1e-5,
	threads:       2,
	head:          func(c *converter, tokens string) string { return c.Linear(tokens, "qa_outputs") },
	checksum:      0xaea546cb,
}}

var ranker = &encoder{design: design{
	files:   modelfiles.Ranker,
	prefix:  "bert.",
	width:   384,
	epsilon: 1e-12,
	threads: 1,
	head: func(c *converter, tokens string) string {
		pooled := c.Op("Tanh", c.Linear(tokens, "bert.pooler.dense"))
		return c.Linear(pooled, "classifier")
	},
	checksum: 0x1ff96e3e,
}}

// sharedTokenizer must not be called before finder has loaded, which checks its files.
var sharedTokenizer = sync.OnceValues(loadTokenizer)

// Load gets both models ready, which Relevance and Find otherwise do when first called.
func Load() error {
	if err := ranker.load(); err != nil {
		return err
	}
	return finder.load()
}

// Convert makes the graphs that are not made yet, so that the first question need not. It loads nothing.
func Convert() error {
	defer debug.FreeOSMemory()
	for _, e := range []*encoder{finder, ranker} {
		w, err := graph.OpenWeights(e.files.Path(weightsFile))
		if err != nil {
			return err
		}
		_, err = e.converted(w)
		if err = errors.Join(err, w.Close()); err != nil {
			return err
		}
	}
	return nil
}

// Relevance says how well a text fits a question: from about -11, unrelated, to 11.
func Relevance(ctx context.Context, question, text string) (float64, error) {
	asked, err := embed.Shared().Tokens(question)
	if err != nil {
		return 0, err
	}
	told, err := embed.Shared().Tokens(text)
	if err != nil {
		return 0, err
	}
	logits, err := ranker.run(ctx, slices.Concat(asked, told[1:]), len(asked))
	if err != nil {
		return 0, err
	}
	return float64(logits[0]), nil
}

// Span is the likeliest answer in a text.
type Span struct {
	Start, End int // in bytes
	// Margin is the log of how much likelier these words are than that the text has no answer.
	Margin float64
	// Others are the next likeliest spans, in that order. No two spans overlap.
	Others []Span
}

const mostOthers = 7

// Find gives the likeliest answer in text, which is read after lead, such as its title. The span is
// empty if text has no words.
func Find(ctx context.Context, question, lead, text string) (Span, error) {
	if err := finder.load(); err != nil {
		return Span{}, err
	}
	t, err := sharedTokenizer()
	if err != nil {
		return Span{}, err
	}
	asked, _ := t.encode(question, longestQuestion)
	led, _ := t.encode(lead, longestQuestion)
	const gap = " " // a word's token includes the space before it
	told, bounds := t.encode(gap+text, longestText)
	before := slices.Concat([]int64{startToken}, asked, []int64{endToken, endToken}, led)
	ids := slices.Concat(before, told, []int64{endToken})
	logits, err := finder.run(ctx, ids, len(ids))
	if err != nil {
		return Span{}, err
	}

	// Each token has two logits: that the answer starts there, and that it ends there.
	score := func(first, last int) float64 { return float64(logits[2*first] + logits[2*last+1]) }
	var spans []Span
	for first := range told {
		best := Span{Start: max(bounds[first]-len(gap), 0), Margin: math.Inf(-1)}
		for last := first; last < min(len(told), first+longestAnswer); last++ {
			if margin := score(len(before)+first, len(before)+last) - score(0, 0); margin > best.Margin {
				best.End, best.Margin = bounds[last+1]-len(gap), margin
			}
		}
		spans = append(spans, best)
	}
	return likeliest(spans, text), nil
}

// likeliest gives the best of the spans, of which there must be one, with the others that stand clear of it.
func likeliest(spans []Span, text string) Span {
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Compare(b.Margin, a.Margin) })
	kept := []Span{spans[0].wholeWords(text)}
	for _, s := range spans[1:] {
		s = s.wholeWords(text)
		overlaps := func(other Span) bool { return s.Start < other.End && other.Start < s.End }
		if len(kept) <= mostOthers && s.End > s.Start && !slices.ContainsFunc(kept, overlaps) {
			kept = append(kept, s)
		}
	}
	kept[0].Others = kept[1:]
	return kept[0]
}

// wholeWords widens a span that would cut a word or a number, and drops the punctuation around it.
func (s Span) wholeWords(text string) Span {
	const space, punctuation = " \t\r\n", " \t\r\n.,;:!?"
	words := strings.TrimLeft(text[s.Start:s.End], punctuation)
	s.Start = s.End - len(words)
	s.End = s.Start + len(strings.TrimRight(words, punctuation))
	if s.Start == s.End {
		return Span{Margin: s.Margin}
	}
	s.Start = strings.LastIndexAny(text[:s.Start], space) + 1
	s.End += strings.IndexAny(text[s.End:]+" ", space)
	s.End = s.Start + len(strings.TrimRight(text[s.Start:s.End], punctuation))
	return s
}
