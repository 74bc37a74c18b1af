package lookup

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"max/internal/reader"
	"max/tiers/skills/memory/english"
)

// Articles are what the reading model was trained on. So unlike with a household's papers, it is
// given whole paragraphs, and its own doubt counts most.
const (
	mostRead       = 3
	leastRelevance = -4 // see reader.Relevance
	mostBehind     = 5  // in relevance, of a passage that is read
	leastMargin    = 5  // see reader.Span
	// leastLead is how far an answer's margin must be above that of any other answer.
	leastLead = 2
)

// The reading model sees one passage at a time, so its margin is cut by what the others show.
const (
	cutPerRelevance = 0.5 // for each unit behind the most relevant passage
	cutForWords     = 8   // if a passage had none of the best one's score by words
	// An article that lacks a keyword from this weight may well be about something else.
	tellingWeight, cutPerWeight = 2, 2
)

// mark is the words that the reading model takes for the answer in one passage.
type mark struct {
	passage
	words  string
	quote  string
	margin float64
}

// marks reads the most relevant passages.
func (q question) marks(ctx context.Context, c census) (marks []mark, err error) {
	passages := c.best()
	if len(passages) == 0 {
		return nil, nil
	}
	bestScore := passages[0].score
	if err := sortByRelevance(ctx, q.Text, passages); err != nil {
		return nil, err
	}
	for _, p := range passages[:min(len(passages), mostRead)] {
		behind := passages[0].relevance - p.relevance
		if p.relevance < leastRelevance || behind > mostBehind {
			break
		}
		span, err := reader.Find(ctx, q.writtenLike(p.lead()+" "+p.text()), p.lead(), p.text())
		if err != nil {
			return nil, err
		}
		cut := cutPerRelevance*behind + cutForWords*(1-p.score/bestScore) + cutPerWeight*q.weightLacking(p.article, c)
		if words := unwrapped(p.text()[span.Start:span.End]); q.mayBeAnsweredBy(words) {
			marks = append(marks, mark{p, words, p.sentencesAround(span), span.Margin - cut})
		}
	}
	return marks, nil
}

// sortByRelevance works on two cores.
func sortByRelevance(ctx context.Context, question string, passages []passage) error {
	var ranking errgroup.Group
	ranking.SetLimit(2)
	for i, p := range passages {
		ranking.Go(func() (err error) {
			passages[i].relevance, err = reader.Relevance(ctx, question, p.lead()+" "+p.text())
			return err
		})
	}
	err := ranking.Wait()
	slices.SortStableFunc(passages, func(a, b passage) int { return cmp.Compare(b.relevance, a.relevance) })
	return err
}

// weightLacking sums the telling keywords that an article does not have.
func (q question) weightLacking(a *article, c census) (weight float64) {
	for _, k := range q.keywords() {
		if k.weight >= tellingWeight && !c.mentions(a, k.text) {
			weight += k.weight
		}
	}
	return weight
}

// surest is nil if no mark is sure enough, or if another passage gives another answer almost as surely.
func surest(marks []mark) *mark {
	if len(marks) == 0 {
		return nil
	}
	best := slices.MaxFunc(marks, func(a, b mark) int { return cmp.Compare(a.margin, b.margin) })
	rivals := func(m mark) bool { return m.margin > best.margin-leastLead && !agree(m.words, best.words) }
	if best.margin < leastMargin || slices.ContainsFunc(marks, rivals) {
		return nil
	}
	return &best
}

// agree reports whether one answer has all that the other says: "Kublai" and "Kublai Khan".
func agree(a, b string) bool {
	first, second := english.Split(a).Terms(), english.Split(b).Terms()
	if len(first) > len(second) {
		first, second = second, first
	}
	return !slices.ContainsFunc(first, func(term string) bool { return !slices.Contains(second, term) })
}
