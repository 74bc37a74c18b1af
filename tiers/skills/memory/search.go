package memory

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"max/retrieval/document"
	"max/retrieval/keyword"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
	"max/tiers/turn"
)

const (
	mostFindings   = 12
	mostPassages   = 3
	longestFinding = 400  // bytes
	mostCompared   = 300  // texts, by meaning
	alike          = 0.35 // the least cosine of a text that has none of the words
)

// Search is what to look for.
type Search struct {
	Query string `json:"query" jsonschema:"a few words to look for"`
}

// Finding is a text that a search found.
type Finding struct {
	Text   string      `json:"text"`
	Source turn.Source `json:"source"`

	terms []string
	score float64
}

// Findings are the best first.
type Findings struct {
	Found []Finding `json:"found"`
	More  int       `json:"more,omitempty"` // how many were left out
}

// Reply implements actions.Result.
func (f Findings) Reply(time.Time) (reply actions.Reply) {
	var lines []string
	for _, found := range f.Found {
		lines, reply.Sources = append(lines, found.Text), append(reply.Sources, found.Source)
	}
	if f.More > 0 {
		lines = append(lines, fmt.Sprintf("(and %d more; search more narrowly)", f.More))
	}
	reply.Text = bullets(lines)
	return reply
}

func bullets(lines []string) string {
	if len(lines) == 0 {
		return "Nothing found."
	}
	return "- " + strings.Join(lines, "\n- ")
}

// search ranks kept texts, facts and passages together: by their words, or failing those by meaning.
func (v *view) search(c actions.Context, search Search) (*actions.Outcome[Findings], error) {
	query := clip(strings.TrimSpace(search.Query))
	if query == "" {
		return nil, actions.Need("query", actions.Words, "What should I look for?")
	}
	all, err := v.candidates(query)
	if err != nil {
		return nil, err
	}
	if name := v.nameIn(query); name != "" { // what is asked about a person is in no text that lacks the name
		all = filter(all, func(f Finding) bool { return slices.Contains(f.terms, name) })
	}
	least := weigh(all, keyword.QueryTerms(query)) / 4
	if least == 0 {
		all, least = all[:min(len(all), mostCompared)], alike
		asked := match.Vector(v.config.Embedder, query)
		for i := 0; i < len(all) && c.Err() == nil; i++ {
			all[i].score = match.Cosine(asked, match.Vector(v.config.Embedder, all[i].Text))
		}
	}
	all = filter(all, func(f Finding) bool { return f.score >= least })
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(b.score, a.score) })
	shown := min(len(all), mostFindings)
	return actions.Answer(Findings{Found: append([]Finding{}, all[:shown]...), More: len(all) - shown}), c.Err()
}

// nameIn gives the search term of the first name in a query, if it has one.
func (v *view) nameIn(query string) string {
	for _, w := range english.Split(query) {
		named := w.Capital && !english.Known(w.Term) || v.ix.Mentions(english.Words{w})
		if terms := keyword.Terms(w.Low); named && len(terms) == 1 {
			return terms[0]
		}
	}
	return ""
}

// weigh scores each text by the rarity of the terms that it has, and returns the best score.
func weigh(all []Finding, terms []string) (best float64) {
	for _, term := range terms {
		var holders []int
		for i, f := range all {
			if slices.Contains(f.terms, term) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			all[i].score += math.Log(1 + float64(len(all))/float64(len(holders)))
			best = max(best, all[i].score)
		}
	}
	return best
}

func (v *view) candidates(query string) (all []Finding, err error) {
	wanted := keyword.QueryTerms(query)
	add := func(label, text string, written time.Time, source turn.Source) {
		text = excerpt(text, wanted)
		source.Quote = cmp.Or(source.Quote, text)
		text, _ = english.Dated(clip(strings.Join(strings.Fields(text), " ")), written, v.now, false)
		all = append(all, Finding{Text: label + text, Source: source, terms: keyword.Terms(label + text)})
	}
	for _, k := range slices.Backward(v.kept()) {
		label := k.Where + ": "
		if k.Ref.Kind == "note" { // a note speaks for itself
			label = ""
		}
		add(label, k.Text, k.At, turn.Source{Path: k.Ref.Kind + ":" + k.Ref.ID})
	}
	for _, e := range slices.Backward(filter(v.ix.Entries, holds)) {
		add("", strings.TrimSpace(e.Question+" "+e.Statement), e.From, sourceOf(e.Fact))
	}
	if v.config.Library == nil {
		return all, nil
	}
	hits, err := v.config.Library.Search(v.ctx, query, mostPassages)
	for _, h := range hits {
		add(filepath.Base(h.Path)+": ", h.Text, h.Date, turn.Source{Path: h.Path, Page: h.Page})
	}
	return all, err
}

// excerpt starts a long text at its first sentence that has one of the terms.
func excerpt(text string, terms []string) string {
	if len(text) <= longestFinding {
		return text
	}
	wanted := func(term string) bool { return slices.Contains(terms, term) }
	for _, span := range document.Spans(text) {
		if slices.ContainsFunc(keyword.Terms(text[span.Start:span.End]), wanted) {
			return text[span.Start:]
		}
	}
	return text
}

func clip(text string) string {
	if len(text) <= longestFinding {
		return text
	}
	return strings.ToValidUTF8(text[:longestFinding], "") + "… (cut short)"
}
