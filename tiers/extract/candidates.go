package extract

import (
	"cmp"
	"slices"

	"golang.org/x/sync/errgroup"

	"max/internal/reader"
	"max/tiers/skills/memory/english"
)

// How much is looked at, which sets the time that an answer takes.
const (
	mostRanked, mostRead = 6, 3 // windows
	mostLines            = 4    // candidates from one window
	// A question that anybody might ask is taken to be about a passage only from this relevance.
	leastGeneralRelevance = -4
	// The cross-encoder knows prose well enough to rule out a window that is this far behind.
	mostBehindInProse = 4
	// From plainMargin the reading model is taken at its word in prose.
	plainMargin = 6
	// noMargin is that of a line in which the reading model marks nothing.
	noMargin = -20
)

// candidate is a line that may be the answer.
type candidate struct {
	window    *window
	line      line
	relevance float64 // of the line alone
	margin    float64 // of its words, by the reading model
	words     string
	features  features
	odds      float64 // against there being no answer
	chance    float64
}

// inParallel shares the models' work between two cores.
func inParallel[T any](items []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(2)
	for _, item := range items {
		group.Go(func() error { return do(item) })
	}
	return group.Wait()
}

// candidates narrows the windows down, with a slower model at each step, to a few lines.
func (r *reading) candidates() (all []*candidate, err error) {
	// A question that anybody might ask, or one on an article, has its passage's words: meaning can wait.
	if !r.General && !r.inProse(r.windows[0]) {
		if err := r.compare(r.windows); err != nil {
			return nil, err
		}
	}
	if err := inParallel(r.best(mostRanked), r.rank); err != nil {
		return nil, err
	}
	r.windows = r.windows[:min(len(r.windows), mostRanked)]
	read := slices.DeleteFunc(slices.Clone(r.best(mostRead)), func(w *window) bool {
		outdone := r.inProse(w) && w.relevance < r.windows[0].relevance-mostBehindInProse
		return outdone || r.General && w.relevance < leastGeneralRelevance
	})
	if err := r.compare(slices.DeleteFunc(slices.Clone(read), r.inProse)); err != nil {
		return nil, err
	}
	if all, err = r.readAll(read); err != nil {
		return nil, err
	}
	slices.SortStableFunc(all, func(a, b *candidate) int { return cmp.Compare(b.margin, a.margin) })
	all = r.admitted(all)
	r.describe(all)
	return all, nil
}

// readAll reads windows, the likeliest first. If that is an article's and plainly answers, it is enough.
func (r *reading) readAll(windows []*window) (all []*candidate, err error) {
	if len(windows) > 0 && r.inProse(windows[0]) {
		if all, err = r.read(windows[0]); err != nil || all[0].margin >= plainMargin && all[0].words != "" {
			return all, err
		}
		windows = windows[1:]
	}
	found := make([][]*candidate, len(windows))
	err = inParallel(windows, func(w *window) (err error) {
		found[slices.Index(windows, w)], err = r.read(w)
		return err
	})
	return append(all, slices.Concat(found...)...), err
}

func (r *reading) best(n int) []*window {
	r.sortWindows(r.promise)
	return r.windows[:min(len(r.windows), n)]
}

func (r *reading) rank(w *window) (err error) {
	w.relevance, err = r.relevanceOf(w.lead() + " " + w.plain())
	return err
}

func (r *reading) relevanceOf(text string) (float64, error) {
	return r.models.Relevance(r.ctx, r.question.wordedFor(text), text)
}

// read gives the lines of a window that the reading model marks, and those most like the question.
func (r *reading) read(w *window) (kept []*candidate, err error) {
	lines := make([]*candidate, len(w.lines))
	for i, l := range w.lines {
		lines[i] = &candidate{window: w, line: l, relevance: w.relevance, margin: noMargin}
	}
	if r.marksWords(w.lines[0]) {
		lead, text := w.lead(), w.worded()
		if r.inProse(w) && r.question.coverage(scopeOf(text)) >= w.coverage { // the lead could only mislead
			lead = ""
		}
		span, err := r.models.Find(r.ctx, r.question.wordedFor(lead+" "+text), lead, text)
		if err != nil {
			return nil, err
		}
		for _, s := range append([]reader.Span{span}, span.Others...) {
			index, start := w.lineAt(s.Start)
			r.mark(lines[index], start, s)
		}
		kept = append(kept, slices.MaxFunc(lines, func(a, b *candidate) int { return cmp.Compare(a.margin, b.margin) }))
	}
	if r.inProse(w) {
		return kept, nil
	}
	fits := map[*candidate]float64{}
	for _, c := range lines {
		fits[c] = r.fit(c)
	}
	slices.SortStableFunc(lines, func(a, b *candidate) int { return cmp.Compare(fits[b], fits[a]) })
	for _, c := range lines {
		const farBehind = 0.6
		if len(kept) < mostLines && !slices.Contains(kept, c) && fits[c] > fits[lines[0]]-farBehind {
			kept = append(kept, c)
		}
	}
	for _, c := range kept {
		if len(lines) > 1 && err == nil {
			c.relevance, err = r.relevanceOf(c.line.lead() + " " + c.line.plain)
		}
	}
	return kept, err
}

// marksWords is false where the answer is a whole line or list.
func (r *reading) marksWords(l line) bool { return r.question.Asks != english.YesNo && l.list == nil }

// mark takes a span, which starts at an offset of a candidate's line, unless a likelier one will do.
func (r *reading) mark(c *candidate, start int, s reader.Span) {
	q, l := r.question, c.line
	end := min(start+s.End-s.Start, len(l.worded))
	words := l.valueOf(l.wordsAt(min(start, end), end))
	c.margin = max(c.margin, s.Margin)
	picked := l.passage.Labelled != "" && q.pickedBy(l, words)
	offered := q.offeredBy(l.labelOf(words) + ": " + words)
	if c.margin == s.Margin && offered && !q.echoedBy(words) && !picked {
		c.words = words
	}
}

// fit is a first guess at how well a line answers.
func (r *reading) fit(c *candidate) float64 {
	q, l := r.question, c.line
	literal := q.coverage(scopeOf(l.plain, l.headings()))
	return literal + 2*r.sense.likeness(l.sense) + 0.4*oneIf(q.offeredBy(l.plain)) + c.margin/40 - oneIf(l.heads)/2
}

// admitted leaves out a line that came twice, and those that speak of something else.
func (r *reading) admitted(all []*candidate) (kept []*candidate) {
	q := r.question
	for _, c := range all {
		l := c.line
		twice := slices.ContainsFunc(kept, func(other *candidate) bool {
			return other.line.passage == l.passage && other.line.plain == l.plain
		})
		ruledOut := q.ruledOut(l.plain) && !r.inProse(c.window)
		if !twice && !ruledOut && !q.aboutAnother(scopeOf(l.plain, l.lead())) {
			kept = append(kept, c)
		}
	}
	return kept
}

// inProse reports whether the reading model is at home with a window and the question.
func (r *reading) inProse(w *window) bool {
	personal := r.question.Words.Without(func(w english.Word) bool { return w.Capital }).Self() // not "the US"
	return !personal && r.marksWords(w.lines[0]) && w.isProse()
}
