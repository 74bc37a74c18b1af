// Package extract answers a question with the few words of a passage that hold the answer, or
// decides that none does. It calls no language model. The passages may come from anywhere.
//
// They are cut into short windows. Those with most of the question's words are ranked by a
// cross-encoder, and the best are read by a model that marks an answer. Each such candidate is then
// checked against the question's names and qualifiers, and given a chance of being right.
package extract

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"max/internal/reader"
	"max/retrieval"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// How much is looked at, which sets the time that an answer takes.
const (
	mostRanked = 6
	mostRead   = 3
	// A window is not read if it is less relevant than this, or this far behind the best.
	leastRelevance, furthestBehind = -10.5, 5
	// A question that anybody might ask is taken to be about a passage only from this relevance.
	leastGeneralRelevance = -3
	// topicBonus is added to the relevance of the file that was last spoken of.
	topicBonus = 2
)

// Passage is a text with its source. Only Path and Text are required.
type Passage = retrieval.Passage

// Query is a question in its setting. Only Question is required.
type Query struct {
	Question string
	// General says that the question may well be about the world, and not the asker's own affairs.
	General bool
	// Topic is the path of the source that was last spoken of. After is the question that it answered,
	// if this one leans on that. No other source is then read.
	Topic, After string
	// Rejected and Confirmed are quotes that the person has called a wrong or a right answer.
	Rejected, Confirmed []string
	// Whole gives all passages of a source in order, so that a list is found to its end.
	Whole func(path string) []Passage
}

// Quote is a part of a passage. Its JSON is a stored format.
type Quote struct {
	turn.Source
	Passage int64 `json:"passage"`
}

// Answer is what a source says to a question.
type Answer struct {
	Words  string   // the few that answer; empty for a list, or where a whole sentence must do
	Items  []string // a list's
	Quotes []Quote  // at least one
	Name   string   // of the source, as it is said: "the lease"
	// Earlier is what an older version said, if that was something else.
	Earlier string
	Chance  float64 // that the answer is right

	sentence  string
	column    string // of the words, if they are a table's cell
	verdict   string // "Yes" or "No"
	steps     bool
	prose     bool
	aboutTime bool
	written   time.Time
	scanned   bool
}

// Sure reports whether the answer can be given without a hedge. Recognised text may have slips, and
// questions about an article have near misses that no feature sees, such as who did it to whom.
func (a *Answer) Sure() bool { return a.Chance >= sureFrom && !a.scanned && !a.prose }

// Models rank and read. An error from either makes the answer a quoted sentence, or none.
type Models interface {
	Relevance(ctx context.Context, question, text string) (float64, error)
	Find(ctx context.Context, question, lead, text string) (reader.Span, error)
}

// Reader answers questions. The zero value uses the models of package reader.
type Reader struct{ Models Models }

type installed struct{}

func (installed) Relevance(ctx context.Context, question, text string) (float64, error) {
	return reader.Relevance(ctx, question, text)
}

func (installed) Find(ctx context.Context, question, lead, text string) (reader.Span, error) {
	return reader.Find(ctx, question, lead, text)
}

// reading is the work on one question.
type reading struct {
	Query
	ctx      context.Context
	models   Models
	question question
	passages []Passage

	windows      []*window // once ranked, the most relevant first
	bestCoverage float64   // by any one line
	files        map[string]scope
}

// candidate is a possible answer.
type candidate struct {
	window   *window
	line     line
	span     reader.Span
	words    string
	features features
	chance   float64
}

// Answer reads passages, which are given the likeliest first. It is nil if they hold no answer.
func (r Reader) Answer(ctx context.Context, query Query, passages []Passage) *Answer {
	return r.begin(ctx, query, passages).answer()
}

func (r Reader) begin(ctx context.Context, query Query, passages []Passage) *reading {
	work := &reading{
		Query:    query,
		ctx:      ctx,
		models:   cmp.Or[Models](r.Models, installed{}),
		question: ask(query.Question).after(query.After),
		passages: passages,
		files:    map[string]scope{},
	}
	work.shortlist()
	return work
}

func (r *reading) answer() *Answer {
	if len(r.windows) == 0 {
		return nil
	}
	if err := r.rank(); err != nil {
		return r.byWords()
	}
	if item := r.numbered(); item != nil {
		return item
	}
	if list := r.list(); list != nil {
		return list
	}
	candidates, err := r.read()
	if err != nil {
		return r.byWords()
	}
	if len(candidates) == 0 || candidates[0].chance < plainFrom {
		return nil
	}
	return r.latest(candidates)
}

// shortlist keeps the windows that have most of the question's words, in the likeliest passages.
func (r *reading) shortlist() {
	seen := map[string]bool{} // copies of a file are not rivals
	for i := range r.passages {
		if len(r.question.terms) == 0 || r.After != "" && r.passages[i].Path != r.Topic {
			continue
		}
		for _, w := range windowsOf(&r.passages[i]) {
			w.lines = slices.DeleteFunc(w.lines, func(l line) bool { return l.among(r.Rejected) })
			if len(w.lines) == 0 || seen[w.passage().Title+w.plain()] {
				continue
			}
			seen[w.passage().Title+w.plain()] = true
			w.rank, w.coverage = i, r.question.coverage(scopeOf(w.plain(), w.lead()))
			r.windows = append(r.windows, w)
		}
	}
	promise := func(w *window) float64 { return w.coverage + 1/float64(w.rank+2) + oneIf(r.onTopic(w))/5 }
	slices.SortStableFunc(r.windows, func(a, b *window) int { return cmp.Compare(promise(b), promise(a)) })
	r.windows = r.windows[:min(len(r.windows), mostRanked)]
	if r.General { // most such questions end here, at no model's cost
		r.windows = slices.DeleteFunc(r.windows, func(w *window) bool { return w.coverage < 0.4 })
	}
	for _, w := range r.windows {
		for _, l := range w.lines {
			r.bestCoverage = max(r.bestCoverage, r.question.coverage(scopeOf(l.plain, l.lead())))
		}
	}
}

func (r *reading) onTopic(w *window) bool { return w.passage().Path == r.Topic }

func (l line) among(quotes []string) bool {
	return slices.ContainsFunc(quotes, func(quote string) bool { return strings.HasSuffix(quote, l.quote()) })
}

func (r *reading) rank() (err error) {
	for _, w := range r.windows {
		if w.relevance, err = r.models.Relevance(r.ctx, r.question.Text, w.lead()+" "+w.plain()); err != nil {
			return err
		}
		w.relevance += topicBonus * oneIf(r.onTopic(w))
	}
	slices.SortStableFunc(r.windows, func(a, b *window) int { return cmp.Compare(b.relevance, a.relevance) })
	return nil
}

// read gives a candidate from each window that is worth reading, the likeliest first.
func (r *reading) read() (candidates []*candidate, err error) {
	least := max(leastRelevance, r.windows[0].relevance-furthestBehind)
	if r.General {
		least = max(least, leastGeneralRelevance)
	}
	for _, w := range r.windows[:min(len(r.windows), mostRead)] {
		if w.relevance < least {
			break
		}
		c, err := r.candidateIn(w)
		if err != nil {
			return nil, err
		}
		if r.judge(c) {
			c.chance = max(c.chance, oneIf(c.line.among(r.Confirmed)))
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.chance, a.chance) })
	return candidates, nil
}

func (r *reading) candidateIn(w *window) (*candidate, error) {
	if r.question.Asks == english.YesNo {
		return &candidate{window: w, line: r.fullest(w)}, nil
	}
	w = r.withoutOthers(w)
	text := w.worded()
	span, err := r.models.Find(r.ctx, r.question.wordedFor(w.lead()+" "+text), w.lead(), text)
	if err != nil {
		return nil, err
	}
	index, start := w.lineAt(span.Start)
	l := w.lines[index]
	end := min(start+span.End-span.Start, len(l.worded))
	return &candidate{window: w, line: l, span: span, words: l.valueOf(l.wordsAt(min(start, end), end))}, nil
}

// withoutOthers leaves out the lines that are about something else of the kind that is asked about.
func (r *reading) withoutOthers(w *window) *window {
	kept := *w
	kept.lines = slices.DeleteFunc(slices.Clone(w.lines), func(l line) bool {
		return r.question.aboutAnother(scopeOf(l.plain, l.lead()))
	})
	if len(kept.lines) == 0 {
		return w
	}
	return &kept
}

// fullest is the line of a window that has most of the question in it.
func (r *reading) fullest(w *window) line {
	fullness := func(l line) float64 {
		return r.question.coverage(scopeOf(l.plain, l.lead())) + r.question.coverage(scopeOf(l.plain))/2
	}
	return slices.MaxFunc(w.lines, func(a, b line) int { return cmp.Compare(fullness(a), fullness(b)) })
}

// byWords does without the models: it quotes a line that has all of the question and more.
func (r *reading) byWords() *Answer {
	q := r.question
	for _, w := range r.windows {
		for _, l := range w.lines {
			led := scopeOf(l.plain, l.lead())
			whole := len(q.missing(led)) == 0 && q.coverage(led) > 0.7 && q.coverage(scopeOf(l.plain)) > 0
			if whole && q.offeredBy(l.plain) && !q.echoedBy(l.plain) && r.ctx.Err() == nil {
				return r.answerOf(&candidate{window: w, line: l, chance: plainFrom})
			}
		}
	}
	return nil
}

func (r *reading) answerOf(c *candidate) *Answer {
	p := c.line.passage
	a := &Answer{
		Words:     c.words,
		Quotes:    []Quote{quoteOf(p, c.line.start, c.line.end)},
		Name:      nameOf(p),
		Chance:    c.chance,
		sentence:  c.line.plain,
		aboutTime: r.question.Asks == english.Time,
		written:   p.Date,
		scanned:   p.OCR,
		prose:     c.features["prose"] == 1,
	}
	if p.Labelled != "" {
		a.column = c.line.labelOf(c.words)
	}
	if r.question.Asks == english.YesNo {
		a.verdict = r.question.verdict(c.line)
	}
	return a
}

func quoteOf(p *Passage, start, end int) Quote {
	return Quote{Source: turn.Source{Path: p.Path, Page: p.Page, Quote: p.Text[start:end]}, Passage: p.ID}
}
