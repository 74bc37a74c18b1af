package api

import (
	"slices"

	"max/retrieval/facts"
	"max/tiers/skills/memory"
)

// Fact is a fact with MAX's wording of it.
type Fact struct {
	facts.Fact
	Wording string `json:"wording"`
}

func worded(found []facts.Fact, err error) (list []Fact, _ error) {
	for _, f := range slices.Backward(found) {
		list = append(list, Fact{f, memory.Wording(f)})
	}
	return list, err
}

// Facts returns the newest count facts that hold and match the search, which may be empty.
func (a *API) Facts(search string, count int) ([]Fact, error) {
	found, err := a.core.Memory.Facts(a.ctx, search, false)
	return worded(found[max(0, len(found)-max(count, 0)):], err)
}

// Neighbours returns the facts around an entity, newest first.
func (a *API) Neighbours(key string) ([]Fact, error) {
	return worded(a.core.Memory.Neighbours(a.ctx, key))
}

// FactHistory returns a fact with those before and after it, newest first.
func (a *API) FactHistory(id string) ([]Fact, error) { return worded(a.core.Memory.History(a.ctx, id)) }
