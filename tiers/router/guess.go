package router

import (
	"cmp"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"

	"max/internal/pattern"
	"max/tiers/router/classify"
	"max/tiers/skill"
)

// The groups of classes that are no skill.
const (
	other  = "other"
	unable = "unable"
)

// How probable a family must be to answer or ask, and to make a change without asking.
const (
	plausible = 0.5
	sure      = 0.7
)

const longestGuess = 60 // words; a longer text is no everyday request

// guesser runs the classifier, and remembers its last answer for the next decider.
type guesser struct {
	mu    sync.Mutex
	model func() (*classify.Model, error)
	embed classify.Embed
	text  string
	last  odds
}

// UseClassifier adds the second stage. Nothing is loaded until a request needs it, and while
// embed fails the router goes by its phrasings.
func (r *Router) UseClassifier(weights []byte, embed classify.Embed) {
	r.guesser.embed = embed
	r.guesser.model = sync.OnceValues(func() (*classify.Model, error) { return classify.Decode(weights) })
}

// odds are the probabilities of the classes; empty if the classifier cannot run.
type odds map[string]float64

func (g *guesser) odds(text string) odds {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.model == nil || len(strings.Fields(text)) > longestGuess {
		return nil
	}
	if text != g.text || g.last == nil {
		model, err := g.model()
		if g.text, g.last = text, nil; err == nil {
			g.last, err = model.Classify(text, g.embed)
		}
		if err != nil {
			slog.Debug("routing by exact phrasings only", "error", err)
		}
	}
	return g.last
}

// groupOf is a verb's family, or other or unable.
func groupOf(class string) string {
	group, _, _ := strings.Cut(skill.Family(class), " ")
	return group
}

func (o odds) of(group string) (p float64) {
	for class, q := range o {
		if groupOf(class) == group {
			p += q
		}
	}
	return p
}

// none is the probability that the request is for no skill.
func (o odds) none() float64 { return o.of(other) + o.of(unable) }

// ranked lists the classes, the likeliest first.
func (o odds) ranked() []string {
	return slices.SortedFunc(maps.Keys(o), func(a, b string) int { return cmp.Or(cmp.Compare(o[b], o[a]), cmp.Compare(a, b)) })
}

var (
	// Words that talk about an action without asking for it.
	negation = pattern.Must(`(not|never) [ever|want|need|ask|asked|tell|say|mean] [you] [to] (set|start|add|put|create|make|cancel|delete|remove|clear|
		change|take|remind|wake|stop|pause|turn|mute)|not (want|need|ask for) (a|an)|without (setting|adding|starting)`)
	musing = pattern.Must(`did|was|were|has|have (i|you)|had|should i|do (i|you)|does|is|are|am|why|who|when (did|is|does)|what (if|happens|would|is|does)|
		how (do|does|can|would|long|many|much)|i [already|just] (set|added|cancelled)|yesterday|he|she|they`)
	complaint = pattern.Must(`loud|quiet|quietly|fast|slow|slowly|louder|slower|faster`)
)

// guessed is the plan of the classifier's likeliest verb that accepts the words.
func (r *Router) guessed(c Call) (skill.Plan, bool) {
	o, s := r.guesser.odds(c.Text), r.sentence(c)
	none := o.none()
	for _, verb := range o.ranked() {
		// Rival skills count for half: a doubt between a timer and an alarm is no reason for neither.
		family := o.of(groupOf(verb))
		belief := family + (1-none-family)/2
		if belief < plausible || family < 0.25 || o[verb] < family/10 {
			continue
		}
		plan, ok := r.loosely(verb, c)
		switch {
		case !ok:
			continue
		case plan.Act == nil:
			return plan, true
		case s.Has(negation):
			return skill.Plan{Skill: "control.decline", Answer: skill.Answer{Reply: "OK, I won't."}}, true
		case family < sure || o[verb] < family/2 || len(s.Ends(musing, slices.Max(starts(s)))) > 0 && !s.Has(complaint):
			return ask(plan, "Just to check. Shall I "+r.deed(verb)+"?", offer{Text: c.Text, Verb: verb}), true
		}
		return plan, true
	}
	return skill.Plan{}, false
}

// deed words a verb for a question: "pause the timer".
func (r *Router) deed(verb string) string {
	if deed, ok := r.deeds[verb]; ok {
		return deed
	}
	family, action, _ := strings.Cut(verb, ".")
	if action, all := strings.CutSuffix(action, "_all"); all {
		return action + " every " + family
	}
	if action == "set" {
		return "set that " + family
	}
	return action + " the " + family
}
