package agent

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"max/internal/embed"
	"max/retrieval/document"
	"max/retrieval/keyword"
	"max/tiers/actions"
	"max/tiers/turn"
)

const search = "memory.search"

// A small model chooses well only among a few tools.
const (
	perClause  = 2
	related    = 0.55    // the score at which a tool is offered though the goal does not name it
	nameWeight = 1.0 / 3 // what the words of its name add to a tool's score

	// How probable the classifier must find an action for it to be offered, and for a goal to need it.
	likelyClass = 0.5
	sureClass   = 0.9
)

// relevant picks the tools for a goal. A cloud model gets every action.
func (a *agent) relevant(ctx context.Context, goal string, cloud bool) []offer {
	s := &state{Goal: goal, Cloud: cloud}
	a.offerServerTools(ctx, s)
	a.offerCued(s)
	if cloud {
		for _, action := range delegable(a.Actions) {
			s.offer(offer{Name: action.Name})
		}
		return s.Offered
	}

	opened := slices.ContainsFunc(s.Offered, func(o offer) bool { return o.Opens })
	parts := clauses(goal)
	changesFirst := a.offerForFirst(ctx, s, parts[0])
	for _, clause := range parts[1:] {
		for _, o := range a.meantBy(ctx, s, clause, likelyClass) {
			s.offer(o)
		}
	}
	if !opened && a.mayUse(search) {
		s.offer(offer{Name: search, Opens: !changesFirst})
	}
	return s.Offered
}

// offerForFirst offers what the first clause means, and reports whether it asks for a change.
// It takes more certainty than the others, since a wrong start leaves a model nothing to go on.
func (a *agent) offerForFirst(ctx context.Context, s *state, clause string) (changes bool) {
	looks := begins(clause, looking)
	if slices.ContainsFunc(cuesIn(clause), func(c cue) bool { return c.opens }) && looks {
		return false // it says where to look
	}
	for _, o := range a.meantBy(ctx, s, clause, sureClass) {
		isCued := func(other offer) bool { return other.Cued && turn.Family(other.Name) == turn.Family(o.Name) }
		switch {
		case slices.ContainsFunc(s.Offered, isCued):
		case !a.changes(o.Name):
			s.offer(offer{Name: o.Name, Opens: true})
		case !looks:
			s.offer(offer{Name: o.Name})
			changes = true
		}
	}
	return changes || !looks && slices.ContainsFunc(cuesIn(clause), func(c cue) bool { return a.changes(c.action) })
}

func (s *state) offer(o offer) {
	if !s.offers(o.Name) {
		s.Offered = append(s.Offered, o)
	}
}

func (a *agent) mayUse(name string) bool {
	action := a.Actions.Get(name)
	return action != nil && action.Delegable()
}

// offerCued offers the actions that the goal asks for in so many words.
func (a *agent) offerCued(s *state) {
	servers := len(s.Offered) > 0
	for _, c := range cuesIn(withoutPaths(s.Goal)) {
		switch {
		case !a.mayUse(c.action):
		case c.action == cite && !servers: // there would be nothing to cite
		case c.action == search && len(paths(s.Goal)) > 0: // the goal says where to look
		default:
			s.offer(offer{Name: c.action, Cued: true, Opens: c.opens})
		}
	}
}

// meantBy finds actions by the meaning of a clause: with the classifier if it knows them, and
// otherwise by their descriptions.
func (a *agent) meantBy(ctx context.Context, s *state, clause string, leastOdds float64) (meant []offer) {
	// The classifier is not needed for a clause with a cue, and knows nothing of files.
	settled := len(cuesIn(clause)) > 0 || len(paths(clause)) > 0
	clause = withoutPaths(clause)
	guess, _ := a.Classifier.Classify(clause, "") // without the encoder, it knows no action
	likeness := a.likenessTo(ctx, clause)
	scores := map[string]float64{}
	for _, action := range delegable(a.Actions) {
		odds, learned := guess.Odds[action.Name]
		switch {
		case learned && odds >= leastOdds && !settled && !a.hasSibling(s, action):
			meant = append(meant, offer{Name: action.Name, Cued: odds >= sureClass})
		case !learned && !hasCues(action.Name) && !a.hasSibling(s, action):
			name := separators.Replace(action.Name)
			score := likeness(name+". "+action.Description) + nameWeight*overlap(clause, name)
			if score >= related || overlap(clause, name) == 1 {
				scores[action.Name] = score
			}
		}
	}
	best := slices.SortedFunc(maps.Keys(scores), func(x, y string) int {
		return cmp.Or(cmp.Compare(scores[y], scores[x]), cmp.Compare(x, y))
	})
	for _, name := range best[:min(len(best), perClause)] {
		meant = append(meant, offer{Name: name})
	}
	return meant
}

// hasSibling reports whether the goal plainly asks for another action of the same family and risk.
func (a *agent) hasSibling(s *state, action *actions.Action) bool {
	return slices.ContainsFunc(s.Offered, func(o offer) bool {
		return o.Cued && turn.Family(o.Name) == turn.Family(action.Name) && a.changes(o.Name) == a.changes(action.Name)
	})
}

// likenessTo gives the cosine of other texts with this one. It is 0 without the embedding model,
// and once ctx has ended.
func (a *agent) likenessTo(ctx context.Context, text string) func(other string) float64 {
	var own [][]float32
	return func(other string) float64 {
		if a.Embedder == nil || ctx.Err() != nil {
			return 0
		}
		if own == nil {
			own, _ = a.Embedder.Embed(text)
		}
		vectors, err := a.Embedder.Embed(other)
		if err != nil || own == nil {
			return 0
		}
		return float64(embed.Cosine(own[0], vectors[0]))
	}
}

var filler = keyword.Terms("get fetch query retrieve current info")

// overlap is the share of the words of a tool's name that a text has.
func overlap(text, name string) float64 {
	said, held, all := keyword.Terms(text), 0.0, 0.0
	for _, term := range keyword.Terms(name) {
		if slices.Contains(said, term) {
			held, all = held+1, all+1
		} else if !slices.Contains(filler, term) {
			all++
		}
	}
	return held / max(1, all)
}

const longestDescription, longestGist = 400, 160 // bytes

// gist is the first sentence of a description.
func gist(description string) string {
	sentences := document.Sentences(clip(description, longestDescription))
	if len(sentences) == 0 {
		return ""
	}
	return clip(oneLine(sentences[0]), longestGist)
}
