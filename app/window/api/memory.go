package api

import (
	"slices"

	"max/audit"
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

// Correct replaces a fact with a new statement, or a new value.
func (a *API) Correct(id, text string) error {
	_, err := a.core.Memory.Correct(a.ctx, audit.Window, id, text)
	return err
}

// Forgetting says all that forgetting a fact would take.
func (a *API) Forgetting(id string) (string, error) { return a.core.Memory.Forgetting(a.ctx, id) }

// Forget erases a fact for good. The page has asked the person.
func (a *API) Forget(id string) error { return a.core.Memory.Forget(a.ctx, audit.Window, id) }

// Judge says that a turn's answer was right or wrong, and returns MAX's reply, unless that came as a turn.
func (a *API) Judge(seq int64, right bool) (string, error) {
	return a.core.Judge(a.ctx, audit.Window, seq, right)
}
