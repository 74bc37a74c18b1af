package retrieval

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"max/audit"
)

// Around returns the passage of a document that holds quote, or the zero Passage if none does now.
// Where several do, one on the given page is preferred. If there is no longer a document at path, the
// file may have been renamed, so any document counts, and the Passage has its present path.
func (l *Library) Around(ctx context.Context, path string, page int, quote string) (found Passage, err error) {
	passages, err := l.Passages(ctx, path)
	if err == nil && l.documentAt(path) == nil {
		passages, err = l.passagesLike(ctx, quote)
	}
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	best := -1
	for _, p := range passages {
		fit := 0
		if filepath.Base(p.Path) == filepath.Base(path) { // it or its folder was moved
			fit += 2
		}
		if p.Page == page {
			fit++
		}
		if fit > best && strings.Contains(flat(p.Text), flat(quote)) {
			found, best = p, fit
		}
	}
	return found, err
}

// passagesLike gives the passages of any document that hold the opening words of quote.
func (l *Library) passagesLike(ctx context.Context, quote string) (passages []Passage, err error) {
	const opening = 40 // words
	words := strings.Fields(strings.ToValidUTF8(quote, " "))
	if len(words) == 0 {
		return nil, nil
	}
	words = words[:min(len(words), opening)]
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	var all []stored
	err = l.log.Read(ctx, func(q audit.Querier) error {
		const newest = `regexp_matches(text, ?) ORDER BY id DESC LIMIT 200`
		all, err = selectPassages(q, newest, strings.Join(words, `[\s\pZ]+`))
		return err
	})
	for _, p := range all {
		if d := l.documentOf(p); d != nil {
			passages = append(passages, d.passage(p))
		}
	}
	return passages, err
}
