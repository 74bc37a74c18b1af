package extract

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"sync"
)

// The chances from which a line is offered, is read out as the nearest, is the answer, and needs no hedge.
const (
	offerFrom     = 0.15
	wordsNearFrom = 0.2
	plainFrom     = 0.55
	sureFrom      = 0.93
	// A listener takes away a price or a date, whatever is said before it, so it must be likelier.
	valueNearFrom = 0.4
)

// nearFrom is the least chance of a line that is read out as the nearest.
func (q question) nearFrom() float64 {
	if q.kind != nil || q.wantsName || q.asksAbout("password code") {
		return valueNearFrom
	}
	return wordsNearFrom
}

//go:embed weights.json
var weightsFile []byte

// weights give the log of a candidate's odds. `go test -run TestRefit -refit` fits them.
var weights = sync.OnceValue(func() (w features) {
	if err := json.Unmarshal(weightsFile, &w); err != nil {
		panic(err)
	}
	return w
})

func (f features) odds(weights features) float64 {
	var logit float64
	for name, value := range f {
		logit += weights[name] * value
	}
	return math.Exp(logit)
}

// weigh shares the chance out among the candidates and "no answer", and puts the likeliest first.
func (r *reading) weigh(candidates []*candidate, weights features) {
	total := 1.0
	for _, c := range candidates {
		c.chance, c.odds = 0, c.features.odds(weights)
		total += c.odds
	}
	for _, c := range candidates {
		for _, other := range candidates {
			if other == c || c.words != "" && other.words == c.words { // two lines may give one answer
				c.chance += other.odds / total
			}
		}
		c.chance = max(c.chance, oneIf(c.line.among(r.Confirmed)))
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.chance, a.chance), cmp.Compare(b.odds, a.odds))
	})
}
