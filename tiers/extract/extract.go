// Package extract answers a question with the few words of a passage that hold the answer, or
// decides that none does. It calls no language model. The passages may come from anywhere.
//
// They are cut into short windows of lines. Those that are nearest to the question in words and in
// meaning are ranked by a cross-encoder, and the best are read by a model that marks an answer. All
// that is then known of each likely line is weighed against the others, and against there being none.
package extract

import (
	"cmp"
	"context"
	"time"

	"max/internal/embed"
	"max/internal/reader"
	"max/retrieval"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// Passage is a text with its source. Only Path and Text are required.
type Passage = retrieval.Passage

// Query is a question in its setting. Only Question is required.
type Query struct {
	Question string
	// General says that the question may well be about the world, and not the asker's own affairs.
	General bool
	// Topic is the path of the source that was last spoken of. After is the question that it answered,
	// if this one leans on that.
	Topic, After string
	// Said is the quote that gave the last answer.
	Said string
	// Nearest asks for the line that comes closest, even if it is no answer. See Answer.Found.
	Nearest bool
	// Rejected and Confirmed are quotes that the person has called a wrong or a right answer.
	Rejected, Confirmed []string
	// Whole gives all passages of a source in order, or none if they are too many.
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
	// Offered means that the line is too unlikely to be read out unasked, so Say only offers to.
	Offered bool

	sentence  string
	column    string // of the words, if they are a table's cell
	verdict   string // "Yes" or "No"
	steps     bool
	prose     bool
	inArticle bool // a short line of a long file, for a question that anybody might ask
	unnamed   bool // the file lacks a thing that the question names
	partial   bool // the words are a row's day, and it has an hour too
	aboutTime bool
	written   time.Time
	scanned   bool
}

// Found is false for what is only the nearest line, which a Query must have asked for.
func (a *Answer) Found() bool { return a.Chance >= plainFrom }

// Sure reports whether the answer can be given without a hedge. Recognised text may have slips, and
// questions about an article have near misses that no feature sees, such as who did it to whom.
func (a *Answer) Sure() bool {
	return a.Chance >= sureFrom && !a.scanned && !a.prose && !a.inArticle && !a.unnamed
}

// Models rank and read. An error from either makes the answer a quoted sentence, or none.
type Models interface {
	Relevance(ctx context.Context, question, text string) (float64, error)
	Find(ctx context.Context, question, lead, text string) (reader.Span, error)
}

// Reader answers questions. The zero value uses the models of package reader.
type Reader struct {
	Models Models

	encode func(words []string) (embed.Reading, error) // the shared embedder's, unless it is set
}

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
	encode   func(words []string) (embed.Reading, error)
	question question
	passages []Passage

	files   map[string]*file // by path
	windows []*window        // the likeliest first
	sense   sense            // of the question

	likeliest *candidate // once they are weighed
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
		encode:   r.encode,
		question: ask(query.Question).after(query.After),
		passages: passages,
		files:    map[string]*file{},
	}
	if work.encode == nil {
		work.encode = embed.Shared().Read
	}
	work.shortlist()
	return work
}

func (r *reading) answer() *Answer {
	if len(r.windows) == 0 {
		return nil
	}
	candidates, err := r.candidates()
	if err != nil {
		return r.byWords()
	}
	if item := r.numbered(); item != nil {
		return item
	}
	return r.choose(candidates, weights())
}

func (r *reading) choose(candidates []*candidate, weights features) *Answer {
	if len(candidates) == 0 {
		return nil
	}
	r.weigh(candidates, weights)
	answer := r.latest(candidates)
	r.likeliest = candidates[0]
	switch best := r.likeliest; {
	case best.chance == 1 || answer.prose:
	case r.ofAnotherSort(best), r.ofARival(best):
		return nil
	case r.unnamedPerson(r.files[best.line.passage.Path]) != "":
		answer.Chance = min(answer.Chance, valueNearFrom)
	}
	answer.Offered = answer.Chance < r.question.nearFrom()
	if answer.Found() || r.Nearest && answer.Chance >= offerFrom && !answer.prose {
		return answer
	}
	return nil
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
		Name:      nameOf(p.Path, c.line.title),
		Chance:    c.chance,
		sentence:  c.line.spoken(),
		aboutTime: r.question.Asks == english.Time,
		written:   p.Date,
		scanned:   p.OCR,
		prose:     r.inProse(c.window),
		unnamed:   c.chance < 1 && len(r.unnamedThings(c)) > 0,
		inArticle: r.General && r.Whole != nil && !r.files[p.Path].whole && c.chance < 1 && c.line.list == nil,
	}
	if p.Labelled != "" {
		a.column = c.line.labelOf(c.words)
		a.partial = r.question.asksAbout("when") && hour.MatchString(c.line.plain) && !hour.MatchString(c.words)
	}
	if c.line.list != nil {
		c.line.list.fill(a)
	}
	if r.question.Asks == english.YesNo {
		a.verdict = r.question.verdict(c.line)
	}
	return a
}

func quoteOf(p *Passage, start, end int) Quote {
	return Quote{Source: turn.Source{Path: p.Path, Page: p.Page, Quote: p.Text[start:end]}, Passage: p.ID}
}
