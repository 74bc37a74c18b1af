package retrieval

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"max/retrieval/keyword"
	"max/retrieval/rank"
)

// Limits of a search.
const (
	MostHits     = 1000
	longestQuery = 8 << 10
)

// Set on SciFact's training queries.
const (
	candidates    = 100 // from each index
	meaningWeight = 0.45
	unrelated     = 0.15 // a passage with no word of the query and a lower cosine is no hit
)

// Hit is a passage that a search found.
type Hit struct {
	Passage
	// Score, from 0 to 1, orders one search's hits. It does not say whether any of them is good.
	Score float64 `json:"score"`
	// Keyword is the BM25 score, and Cosine the likeness of meaning, which is 0 unless Embedded.
	Keyword  float64 `json:"keyword"`
	Cosine   float64 `json:"cosine"`
	Embedded bool    `json:"-"`
}

// Search returns up to k passages, best first. Without the embedding model it goes by keywords
// alone, and without Qdrant by the embedded index. A file that has changed since it was read
// gives no hit until it is read again.
func (l *Library) Search(ctx context.Context, query string, k int) ([]Hit, error) {
	if len(query) > longestQuery {
		return nil, fmt.Errorf("the query is longer than %d KB; shorten it", longestQuery>>10)
	}
	x, err := l.indexes(ctx)
	if err != nil {
		return nil, err
	}
	terms := keyword.QueryTerms(query)
	k = min(k, MostHits)
	if k <= 0 || len(terms) == 0 || x.words.Len() == 0 {
		return []Hit{}, nil
	}
	depth := max(candidates, 2*k)
	var meaning []float32
	var near []rank.Match
	var byMeaning sync.WaitGroup
	byMeaning.Go(func() {
		if vectors, err := l.config.Embedder.Embed(query); err == nil {
			meaning = vectors[0]
			near = l.nearest(ctx, x, meaning, depth)
		}
	})
	best, scores := x.words.Search(terms, depth, func() []int64 {
		byMeaning.Wait()
		return rank.IDs(near)
	})

	found := make(map[int64]Hit, len(near)+len(best))
	for i, m := range near {
		found[m.ID] = Hit{
			Passage:  Passage{ID: m.ID},
			Keyword:  float64(scores[i]),
			Cosine:   float64(m.Score),
			Embedded: true,
		}
	}
	for _, m := range best {
		if _, both := found[m.ID]; !both {
			cosine, embedded := x.vectors.Cosine(meaning, m.ID)
			found[m.ID] = Hit{
				Passage:  Passage{ID: m.ID},
				Keyword:  float64(m.Score),
				Cosine:   float64(cosine),
				Embedded: embedded,
			}
		}
	}
	return l.check(ctx, fuse(found), k)
}

// fuse scales each kind of evidence by its best, and ranks by their weighted sum. A passage that
// has no vector yet stands on its keywords alone.
func fuse(found map[int64]Hit) []Hit {
	bestKeyword, bestCosine := 1e-9, 2*unrelated
	hits := make([]Hit, 0, len(found))
	for _, h := range found {
		if h.Keyword > 0 || h.Cosine >= unrelated {
			hits = append(hits, h)
			bestKeyword, bestCosine = max(bestKeyword, h.Keyword), max(bestCosine, h.Cosine)
		}
	}
	for i, h := range hits {
		score := h.Keyword / bestKeyword
		if h.Embedded {
			score += meaningWeight * (max(0, h.Cosine-unrelated)/(bestCosine-unrelated) - score)
		}
		hits[i].Score = score
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	return hits
}

// check fills in the first k hits that the database and the disk still have.
func (l *Library) check(ctx context.Context, ranked []Hit, k int) ([]Hit, error) {
	hits := []Hit{}
	current := map[*Document]bool{}
	for size := k; len(hits) < k && len(ranked) > 0; size *= 2 {
		next := ranked[:min(size, len(ranked))]
		ranked = ranked[len(next):]
		ids := make([]int64, len(next))
		for i, h := range next {
			ids[i] = h.ID
		}
		rows, err := l.passagesWhere(ctx, "id IN ("+list(ids)+")")
		if err != nil {
			return nil, err
		}
		for _, h := range next {
			at := slices.IndexFunc(rows, func(p stored) bool { return p.id == h.ID })
			if at < 0 || len(hits) == k {
				continue
			}
			d := l.documentOf(rows[at])
			if _, checked := current[d]; !checked {
				current[d] = d != nil && l.current(d)
			}
			if current[d] {
				h.Passage = d.passage(rows[at])
				hits = append(hits, h)
			}
		}
	}
	return hits, nil
}

// current reports whether the file is still as it was read, and has it looked at if not.
func (l *Library) current(d *Document) bool {
	if info, err := os.Stat(d.Path); err == nil && d.matches(info) && covered(l.log, d.Path) {
		return true
	}
	l.follower.wake()
	return false
}

func (d *Document) matches(info os.FileInfo) bool {
	return d.size == info.Size() && d.modified == info.ModTime().UnixNano()
}

// Weights gives the inverse document frequency of each of terms, which come from keyword.Terms.
// A term that no passage has weighs most.
func (l *Library) Weights(ctx context.Context, terms []string) (map[string]float64, error) {
	x, err := l.indexes(ctx)
	if err != nil {
		return nil, err
	}
	weights := make(map[string]float64, len(terms))
	for _, term := range terms {
		if _, known := weights[term]; !known {
			weights[term] = x.words.Weight(term)
		}
	}
	return weights, nil
}
