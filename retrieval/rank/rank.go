// Package rank is the arithmetic that the indexes share: the best few of many scores, and
// the difference between two lists of ids.
package rank

import (
	"slices"
	"sort"
)

// Match is a passage's id and its score.
type Match struct {
	ID    int64
	Score float32
}

// Top keeps the K best offers. Of two equal scores the lower id wins, whatever the order of offers.
type Top struct {
	K    int
	Best []Match // best first
}

// Offer costs one comparison unless the score is among the best so far.
func (t *Top) Offer(id int64, score float32) {
	if n := len(t.Best); n < t.K || n > 0 && score >= t.Best[n-1].Score {
		t.insert(id, score)
	}
}

func (t *Top) insert(id int64, score float32) {
	at := sort.Search(len(t.Best), func(i int) bool {
		return t.Best[i].Score < score || t.Best[i].Score == score && t.Best[i].ID > id
	})
	t.Best = slices.Insert(t.Best, at, Match{id, score})
	t.Best = t.Best[:min(len(t.Best), t.K)]
}

// IDs lists the matches' ids.
func IDs(matches []Match) []int64 {
	ids := make([]int64, len(matches))
	for i, m := range matches {
		ids[i] = m.ID
	}
	return ids
}

// Compare says what have lacks, and what it has too much, against want. Both are sorted.
func Compare(want, have []int64) (missing, extra []int64) {
	for len(want) > 0 && len(have) > 0 {
		switch {
		case want[0] < have[0]:
			missing, want = append(missing, want[0]), want[1:]
		case want[0] > have[0]:
			extra, have = append(extra, have[0]), have[1:]
		default:
			want, have = want[1:], have[1:]
		}
	}
	return append(missing, want...), append(extra, have...)
}
