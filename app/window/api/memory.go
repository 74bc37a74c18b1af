package api

import (
	"path/filepath"
	"slices"
	"strings"

	"max/retrieval/facts"
	"max/tiers/skills/memory"
)

// Fact is a fact with MAX's wording of it.
type Fact struct {
	facts.Fact
	Wording string `json:"wording"`
	// Node is where the graph shows it. Only Facts sets it.
	Node facts.Entity `json:"node"`
}

func worded(found []facts.Fact, err error) (list []Fact, _ error) {
	for _, f := range slices.Backward(found) {
		list = append(list, Fact{Fact: f, Wording: memory.Wording(f)})
	}
	return list, err
}

// Facts returns the newest count facts that hold and match the search, which may be empty.
func (a *API) Facts(search string, count int) ([]Fact, error) {
	found, err := a.core.Memory.Facts(a.ctx, search, false)
	list, err := worded(found[max(0, len(found)-max(count, 0)):], err)
	if err != nil {
		return nil, err
	}
	edges, err := a.core.Memory.Edges(a.ctx)
	nodes := map[string]facts.Entity{}
	for _, e := range edges {
		nodes[e.Fact] = e.From
	}
	for i, f := range list {
		list[i].Node = nodes[f.ID]
	}
	return list, err
}

// Neighbours returns the edges around a node, newest first.
func (a *API) Neighbours(key string) ([]memory.Edge, error) {
	edges, err := a.core.Memory.Neighbours(a.ctx, key)
	slices.Reverse(edges)
	return edges, err
}

// Namesakes gives, by path, a label for each file that shares its name with another: the shortest
// end of the path that no other has.
func (a *API) Namesakes() (map[string]string, error) {
	documents, err := a.core.Library.Documents(a.ctx)
	sharing := map[string]int{}
	for _, d := range documents {
		for _, end := range pathEnds(d.Path) {
			sharing[end]++
		}
	}
	labels := map[string]string{}
	for _, d := range documents {
		ends := pathEnds(d.Path)
		if i := slices.IndexFunc(ends, func(end string) bool { return sharing[end] == 1 }); i > 0 {
			labels[d.Path] = ends[i]
		}
	}
	return labels, err
}

// pathEnds lists a file's name, then that with its folder, and so on up to the whole path.
func pathEnds(path string) (ends []string) {
	const separator = string(filepath.Separator)
	parts := strings.Split(path, separator)
	for i := range slices.Backward(parts) {
		ends = append(ends, strings.Join(parts[i:], separator))
	}
	return ends
}

// FactHistory returns a fact with those before and after it, newest first.
func (a *API) FactHistory(id string) ([]Fact, error) { return worded(a.core.Memory.History(a.ctx, id)) }
