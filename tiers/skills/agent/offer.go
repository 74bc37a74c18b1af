package agent

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"max/retrieval/document"
	"max/tiers/runs/tools"
)

// A small model chooses well only among a few tools.
const (
	perClause, perClauseInCloud = 2, 8
	mostOutside                 = 4 // times perClause
	mostEmbedded                = 100
	related                     = 0.55 // a score at which a tool is offered though the goal does not name it
)

// offer is a tool that the model may use for this goal.
type offer struct {
	Name string `json:"name"`
	// Cued says that the goal asks for this tool in so many words.
	Cued bool `json:"cued,omitempty"`
	// Opens says that the goal begins with it.
	Opens bool `json:"opens,omitempty"`
}

// wanted reports whether the goal is unmet without this tool's change.
func (o offer) wanted() bool {
	own, builtIn := builtInNamed(o.Name)
	return o.Cued && (own.changes || !builtIn)
}

// owes reports that the goal asks for an MCP tool that has not been tried, so a model cannot be done.
func (s *state) owes() bool {
	return s.found() && !conditional.MatchString(s.Goal) && slices.ContainsFunc(s.Offered, func(o offer) bool {
		return o.wanted() && kind(o.Name) == "/" && !slices.ContainsFunc(s.Made, func(c call) bool { return c.Tool == o.Name })
	})
}

func (s *state) offers(name string) bool {
	return slices.ContainsFunc(s.Offered, func(o offer) bool { return o.Name == name })
}

func (s *state) found() bool {
	return slices.ContainsFunc(s.Made, func(c call) bool { return !c.Failed && c.Result != nothing })
}

// relevant picks skills by the goal's words, and MCP tools by the meaning of each of its clauses.
func (a *Agent) relevant(ctx context.Context, goal string, cloud bool) (offers []offer, err error) {
	for i, clause := range patterns().joint.Split(goal, mostOutside) {
		best, err := a.outside(ctx, goal, clause, cloud)
		if err != nil {
			return nil, err
		}
		words := toolWords(clause)
		asked := slices.DeleteFunc(slices.Clone(best), func(t tools.Tool) bool { return overlap(words, t) < 1 })
		for _, t := range best {
			if !slices.ContainsFunc(offers, func(o offer) bool { return o.Name == t.Name }) {
				offers = append(offers, offer{Name: t.Name, Opens: i == 0, Cued: i > 0 && len(asked) == 1 && asked[0].Name == t.Name})
			}
		}
	}
	outside, words := len(offers) > 0, withoutPaths(goal)
	for _, own := range builtIns() {
		cued := own.cue.MatchString(words) && (own.name != cite || outside)
		if own.name == search {
			cued = own.cue.MatchString(intoNotes().ReplaceAllString(words, "")) && len(paths(goal)) == 0
		}
		if cued || cloud {
			offers = append(offers, offer{Name: own.name, Cued: cued, Opens: cued && own.opens})
		}
	}
	if !cloud && !slices.ContainsFunc(offers, func(o offer) bool { return o.Opens }) {
		first := patterns().joint.Split(words, 2)[0]
		offers = append(offers, offer{Name: search, Opens: lookingUp().MatchString(first)})
	}
	return offers, nil
}

// toolWords is a clause as a tool's name would put it.
func toolWords(clause string) string {
	return patterns().intoFile.ReplaceAllString(withoutPaths(clause), "write the file")
}

// withoutPaths says "the file" or "the directory" in place of each path, whose words would mislead.
func withoutPaths(text string) string {
	for _, path := range paths(text) {
		kind := "the directory"
		if filepath.Ext(path) != "" {
			kind = "the text file"
		}
		text = strings.Replace(text, path, kind, 1)
	}
	return text
}

func (a *Agent) outside(ctx context.Context, goal, clause string, cloud bool) (best []tools.Tool, err error) {
	all, words := a.allowed(), toolWords(clause)
	scores := map[string]float64{}
	for _, t := range all {
		scores[t.Name] = overlap(words, t) / 3
		if takesPath(t) && len(paths(clause)) > 0 || names(clause, t) || addresses(goal, t) {
			scores[t.Name] += related
		}
		if strings.Contains(strings.ToLower(t.Description), "deprecated") {
			scores[t.Name] -= 0.3
		}
	}
	byScore := func(x, y tools.Tool) int { return cmp.Compare(scores[y.Name], scores[x.Name]) }
	slices.SortStableFunc(all, byScore)
	all = all[:min(len(all), mostEmbedded)]
	likeness := a.likenessTo(words)
	for _, t := range all {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		scores[t.Name] += likeness(spelled(t) + ". " + gist(t.Description))
	}
	slices.SortStableFunc(all, byScore)
	if cloud {
		return all[:min(len(all), perClauseInCloud)], nil
	}
	return slices.DeleteFunc(all[:min(len(all), perClause)], func(t tools.Tool) bool { return scores[t.Name] < related && overlap(words, t) < 1 }), nil
}

// likenessTo gives the cosine of other texts with this one, or 0 without the embedding model.
func (a *Agent) likenessTo(text string) func(other string) float64 {
	var own [][]float32
	return func(other string) (cosine float64) {
		if own == nil {
			own, _ = a.Embedder.Embed(text)
		}
		if vectors, err := a.Embedder.Embed(other); err == nil && own != nil {
			for i, x := range vectors[0] {
				cosine += float64(x * own[0][i])
			}
		}
		return cosine
	}
}

// gist is the first sentence of a description.
func gist(description string) string {
	for _, sentence := range document.Sentences(clip(description, 400)) {
		return clip(strings.Join(strings.Fields(sentence), " "), 160)
	}
	return ""
}

// usable narrows the offers for a model's next step: it must look before it changes anything.
func (s *state) usable() []offer {
	opening := slices.DeleteFunc(slices.Clone(s.Offered), func(o offer) bool { return !o.Opens })
	if len(opening) > 0 && !s.found() {
		return opening
	}
	return slices.DeleteFunc(slices.Clone(s.Offered), s.spent)
}

// spent reports that the one list which the goal names has been read, so that reading can only repeat.
func (s *state) spent(o offer) bool {
	return o.Name == readList && strings.Count(strings.ToLower(s.Goal), "list") == 1 && !strings.Contains(strings.ToLower(s.Goal), "lists") &&
		slices.ContainsFunc(s.Made, func(c call) bool { return c.Tool == readList && !c.Failed })
}
