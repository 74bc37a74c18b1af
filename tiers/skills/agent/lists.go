package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/actions"
)

// This file guards against the slips that a small model makes with lists.

const (
	readList       = "list.read"
	addToList      = "list.add"
	removeFromList = "list.remove"
	nameLists      = "list.names"
)

var wholesale = pattern.Must(`all|every|everything|everyone|each|move|transfer|them|clear|empty`)

// unselective reports that the items are a whole list copied out, where the goal asks for some of it.
func (s *state) unselective(items []string) bool {
	if len(items) <= 2 || has(s.Goal, wholesale) {
		return false
	}
	return slices.ContainsFunc(s.Made, func(c call) bool {
		return c.Tool == readList && strings.EqualFold(c.Result, bullets(items))
	})
}

// spent reports that the one list which the goal names has been read, so that reading can only repeat.
func (s *state) spent(o offer) bool {
	goal := strings.ToLower(s.Goal)
	if o.Name != readList || strings.Count(goal, "list") != 1 || strings.Contains(goal, "lists") {
		return false
	}
	return slices.ContainsFunc(s.Made, func(c call) bool { return c.Tool == readList && !c.Failed })
}

// listNames are the lists that there are, so that a model cannot name another.
func (a *agent) listNames(ctx context.Context) []any {
	var result struct {
		Lists []any `json:"lists"`
	}
	plan := a.plan(ctx, actions.Call{Action: nameLists})
	_ = json.Unmarshal(encode(plan.Result()), &result) // with no names, any is taken
	return result.Lists
}
