package extract

import (
	"cmp"
	"slices"
	"strings"
)

const (
	mostWhole = 4 // files that are looked through whole, besides the one that was last spoken of
	// largestWhole is in bytes. Of a larger file, cutting up what the search passed over is not worth its time.
	largestWhole = 12 << 10
	// mostCompared bounds the words that are compared with the question in meaning, which takes time.
	mostCompared = 600
	// A question that anybody might ask is taken to be about a window only from this coverage.
	leastGeneralCoverage = 0.3
	fullCoverage         = 0.9
	// A question on an article has its paragraph's words, so one with this much less promise is not ranked.
	mostBehindByWords = 0.5
)

// file is what is known of one source: all of it if it is short, and else the passages that were found.
type file struct {
	rank     int // of its best passage, among those that were found
	whole    bool
	passages []Passage
	lines    [][]line // of each passage
	scope    scope
}

// gather sorts the passages that were found into files.
func (r *reading) gather() (files []*file) {
	for i, p := range r.passages {
		if r.files[p.Path] == nil {
			r.files[p.Path] = &file{rank: i}
			files = append(files, r.files[p.Path])
		}
		r.files[p.Path].passages = append(r.files[p.Path].passages, p)
	}
	for i, f := range files {
		path := f.passages[0].Path
		var whole []Passage
		if r.Whole != nil && (i < mostWhole || path == r.Topic) {
			whole = r.Whole(path)
		}
		if f.whole = len(whole) > 0 && size(whole) <= largestWhole; f.whole {
			f.passages, f.lines = whole, linesOfFile(whole)
		}
		texts := []string{strings.Join(folders(path), " "), fileName(path), f.passages[0].Title}
		for j, p := range f.passages {
			if texts = append(texts, p.Heading, cmp.Or(p.Labelled, p.Text)); !f.whole {
				f.lines = append(f.lines, linesOfFile(f.passages[j:j+1])...)
			}
		}
		f.scope = scopeOf(texts...)
	}
	return files
}

func size(passages []Passage) (bytes int) {
	for _, p := range passages {
		bytes += len(p.Text)
	}
	return bytes
}

// shortlist keeps the windows that have most of the question's words, in the likeliest passages.
func (r *reading) shortlist() {
	if len(r.question.terms) == 0 && r.Topic == "" {
		return
	}
	seen := map[string]bool{} // copies of a file are not rivals
	for _, f := range r.gather() {
		if r.After != "" && len(r.question.names()) < 2 && f.passages[0].Path != r.Topic {
			continue
		}
		unnamed := slices.ContainsFunc(r.question.missing(f.scope), term.isExact) && r.unnamedPerson(f) == ""
		for _, w := range r.windowsIn(f) {
			w.lines = slices.DeleteFunc(w.lines, func(l line) bool { return l.among(r.Rejected) })
			if len(w.lines) == 0 || seen[w.passage().Title+w.plain()] {
				continue
			}
			if (unnamed || r.question.ruledOut(w.plain())) && !r.inProse(w) {
				continue
			}
			seen[w.passage().Title+w.plain()] = true
			w.rank, w.coverage = r.rankOf(w.passage()), r.question.coverage(scopeOf(w.plain(), w.lead()))
			if !r.General || w.coverage >= leastGeneralCoverage { // most such questions end here, at no model's cost
				r.windows = append(r.windows, w)
			}
		}
	}
	r.sortWindows(r.promise)
	r.dropUnrelated()
	words := 0
	for i, w := range r.windows {
		words += w.words()
		outdone := r.inProse(w) && r.inProse(r.windows[0]) && r.promise(w) < r.promise(r.windows[0])-mostBehindByWords
		if outdone || words > mostCompared && i > 0 {
			r.windows = r.windows[:i]
			break
		}
	}
}

// dropUnrelated leaves out the files that have no word of the question, once a window has them all.
// A search always fills its quota, and ranking such hits would take most of an answer's time.
func (r *reading) dropUnrelated() {
	if len(r.windows) > 0 && r.windows[0].coverage >= fullCoverage {
		r.windows = slices.DeleteFunc(r.windows, func(w *window) bool {
			return !r.onTopic(w) && r.question.coverage(r.fileScope(w.passage().Path)) == 0
		})
	}
}

// windowsIn gives a file's windows, and its lists if the question may want one. The items of a list
// of the sort that is wanted are no answers by themselves.
func (r *reading) windowsIn(f *file) (windows []*window) {
	const mostSteps = 10 // more numbered lines are likelier to be clauses
	var lists []*window
	var items []line
	if steps, things := r.question.wantsList(); steps || things {
		for _, l := range listsIn(f.lines) {
			whole := l.asLine()
			whole.plain = " " + whole.plain // so that it is no copy of the window that has just its items
			lists = append(lists, &window{lines: []line{whole}})
			if things && !l.steps || steps && l.steps && len(l.items) <= mostSteps {
				items = append(items, l.items...)
			}
		}
	}
	listed := func(l line) bool {
		return slices.ContainsFunc(items, func(item line) bool {
			within := item.passage == l.passage && item.start <= l.start && l.start < item.end
			return within || item.above == l.plain && introduces(l)
		})
	}
	for _, lines := range f.lines {
		whole := &window{lines: slices.DeleteFunc(slices.Clone(lines), listed)}
		if len(whole.lines) > 0 && r.inProse(whole) && whole.words() <= fullParagraph {
			windows = append(windows, whole) // the rest of a paragraph often shows that a line is no answer
		} else {
			windows = append(windows, windowsOf(whole.lines)...)
		}
	}
	return append(windows, lists...)
}

// rankOf gives a passage that was not found the place after the last.
func (r *reading) rankOf(p *Passage) int {
	at := slices.IndexFunc(r.passages, func(found Passage) bool { return found.Path == p.Path && found.Text == p.Text })
	if at < 0 {
		return len(r.passages)
	}
	return at
}

// promise is how likely a window is to answer, by what is known of it so far.
func (r *reading) promise(w *window) float64 {
	found := 1/float64(w.rank+2) + 0.5/float64(r.files[w.passage().Path].rank+2)
	offers := oneIf(r.question.offeredBy(w.plain()))
	said := r.Said != "" && strings.Contains(w.passage().Text, r.Said)
	going := 0.4*oneIf(r.onTopic(w)) + 0.3*oneIf(said && r.After != "")
	stale := 0.3 * oneIf(w.lines[0].replied)
	return w.coverage + found + going + 0.2*offers + 2*w.likeness + w.relevance/10 - stale
}

func (r *reading) sortWindows(by func(*window) float64) {
	values := map[*window]float64{}
	for _, w := range r.windows {
		values[w] = by(w)
	}
	slices.SortStableFunc(r.windows, func(a, b *window) int { return cmp.Compare(values[b], values[a]) })
}

func (r *reading) onTopic(w *window) bool { return w.passage().Path == r.Topic }

func (r *reading) fileScope(path string) scope { return r.files[path].scope }

func (l line) among(quotes []string) bool {
	return slices.ContainsFunc(quotes, func(quote string) bool { return strings.HasSuffix(quote, l.quote()) })
}
