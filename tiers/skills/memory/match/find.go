package match

import (
	"cmp"
	"slices"

	"max/tiers/skills/memory/english"
)

// Hit is a fact that answers a question.
type Hit struct {
	*Entry
	Via []*Entry // the facts that say who is who, if any were needed
	// Exact is set when the fact has every word of the question that matters, and says nothing
	// else of its subject. Any other hit is a likeness of meaning.
	Exact bool
	// Echo is set when a yes-or-no question has just the fact's words, in order.
	Echo  bool
	Score float64
}

// Search says which facts may answer, and how hard to look.
type Search struct {
	Keep func(*Entry) bool
	// Literal finds exact hits only, without the embedding model.
	Literal bool
}

// The least score of a hit that is not exact: for a question that only memory could answer,
// and for any other.
const (
	personalFloor = 0.47
	generalFloor  = 0.62
	shortlist     = 6 // facts whose words are compared by embedding
	mostHits      = 6
)

// Find returns the facts that answer a question, best first.
func (ix *Index) Find(q english.Question, s Search) []Hit {
	if len(q.Words.Terms()) == 0 && !q.Self() || len(q.Words) > 40 {
		return nil
	}
	var pairs []*pair
	wordings := ix.wordings(q.Words)
	for _, e := range slices.Backward(ix.Entries) {
		switch {
		case !s.Keep(e):
		case e.Answers(q):
			return []Hit{{Entry: e, Exact: true}}
		case e.Question == "":
			for _, w := range wordings {
				p := align(ix, q, w, e)
				if p.touches || q.Personal && !s.Literal && w.via == nil {
					pairs = append(pairs, p)
				}
			}
		}
	}
	pairs = slices.DeleteFunc(pairs, func(p *pair) bool {
		if (s.Literal || !q.Asked) && !p.exact() {
			return true
		}
		return p.excluded()
	})
	if !s.Literal && (len(pairs) > 1 || len(pairs) == 1 && !pairs[0].exact()) {
		pairs = ix.weigh(q, pairs)
	}
	return best(q, passing(q, pairs))
}

// passing keeps the pairs that are exact, or alike enough for this kind of question.
func passing(q english.Question, pairs []*pair) (hits []Hit) {
	floor := generalFloor
	if q.Personal {
		floor = personalFloor
	}
	for _, p := range pairs {
		hit := Hit{Entry: p.fact, Via: p.via, Exact: p.exact(), Echo: p.echoes(), Score: p.score()}
		if hit.Exact || hit.Score >= floor && !p.astray() {
			hits = append(hits, hit)
		}
	}
	return hits
}

// weigh adds likeness of meaning, and keeps the likeliest pairs.
func (ix *Index) weigh(q english.Question, pairs []*pair) []*pair {
	vector := Vector(ix.embedder, q.Text)
	for _, p := range pairs {
		p.cosine = Cosine(vector, p.fact.vector())
		if len(p.via) > 0 {
			p.cosine = max(p.cosine, Cosine(Vector(ix.embedder, p.words.Join()), p.fact.vector()))
		}
		p.rough = p.score()
	}
	slices.SortStableFunc(pairs, func(a, b *pair) int { return cmp.Compare(b.rough, a.rough) })
	kept := pairs[:0]
	for i, p := range pairs {
		if p.exact() {
			kept = append(kept, p)
		} else if i < shortlist && p.cosine > 0.25 {
			kept = append(kept, p)
		}
	}
	return kept
}

// best keeps the top hit, with those that hold beside it: "I like chess" and "I like rowing".
func best(q english.Question, hits []Hit) (kept []Hit) {
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	for _, h := range hits {
		top := hits[0]
		sameSubject := h.Subject.Key == top.Subject.Key || len(h.Via) > 0 && len(h.Via) == len(top.Via)
		sameMatter := sameSubject && h.Relation.Name == top.Relation.Name
		verb := h.Said.MainVerb().Term
		bothDo := q.Asks == english.Person && verb != "" && verb == top.Said.MainVerb().Term
		alongside := h.Exact && top.Exact && !top.Echo && (sameMatter || bothDo)
		tied := h.Score > top.Score-0.02 && len(kept) < 3 && h.Exact == top.Exact && len(h.Via) == len(top.Via)
		again := slices.ContainsFunc(kept, func(k Hit) bool { return k.Entry == h.Entry })
		if (alongside || tied) && len(kept) < mostHits && !again {
			kept = append(kept, h)
		}
	}
	return kept
}
