package agent

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"max/audit"
	"max/retrieval/keyword"
	"max/tiers/runs/tools"
	"max/tiers/skill"
	"max/tiers/skills/oversight"
)

const longestGoal = 2000 // bytes

type phrases struct {
	courtesy, explicit, twoParts, gathering, filing, intoFile, joint, path *regexp.Regexp
	linked, statement, wholesale                                           *regexp.Regexp
}

// The patterns compile on first use, to keep them out of commands that run no turn.
var patterns = sync.OnceValue(func() phrases {
	const (
		store  = `(?:notes|documents?|files|memory|what (?:i|i've|i have) told you|what you (?:know|remember|have read))`
		source = `\b(?:` + store + `|note|lists?)\b`
		then   = `(?:,? and(?: then)?|,? then|[,.;]) (?:please )?(?:if [^,]+?,? )?`
		change = `(?:put|add|make|create|start|build|save|write|note|jot|copy|move|stick|remind|set|wake|remove|take|cross|tick|delete|list|collect|convert|work out|calculate|total|count)\b`
		that   = `\b(?:it|them|that|those|these|there|its|their|every\w*|any\w*|all|each|what\w*|which\w*|the (?:answer|result|total|number|date|time|ones))\b`
	)
	return phrases{
		courtesy: regexp.MustCompile(`(?i)^(?:(?:ok|okay|hey|now|please|just|first|(?:can|could|would|will) you|i (?:want|need|would like) you to|i'd like you to),? )+`),
		explicit: regexp.MustCompile(`(?is)^(?:agent[:,]|(?:use|ask|get|tell) (?:the|your|an) agent to|in the background[:,]?|work on this[:,]) +(\S.*)$`),
		twoParts: regexp.MustCompile(`(?is)^(?:(?:(?:go|look|dig|comb|read|run|sift) (?:through|over)|look (?:in|at)|search|scan|review|compare|find)\b.*` + source + `.*` + then + `(?:` + change + `|tell me|let me know|find|pull out|pick out)|` +
			`(?:look up|find out|find)\b.+` + then + `(?:` + change + `.*` + that + `|(?:set|start|make|save) an? \w* ?(?:timer|alarm|reminder|note))|` +
			`(?:read|check|open|see)\b.*` + source + `.*` + then + change + `.*` + that + `|check\b.* ` + store + `\b.*` + then + change + `)`),
		gathering: regexp.MustCompile(`(?is)^(?:(?:put|add|make|create|build|compile|collect|gather|copy|pull|set|start|extract)\b.* (?:from|mentioned in|listed in|based on|according to|using) (?:my|the|our) ` + store + `\b|` +
			`(?:make|create|build|compile)\b.* list of .* in (?:my|the|our) ` + store + `\b|(?:put|add|collect|gather) (?:all|every)\w* .+ in (?:my|the|our) ` + store + ` (?:on|onto|to|into) |` +
			`(?:copy|move|merge|transfer)\b.* list (?:to|into|onto|over to|as|with) |save (?:my|the) .*list (?:as|to|in|into) )`),
		filing:    regexp.MustCompile(`(?i)^(?:read|open|list|show|look|go|check|find|search|write|save|create|make|copy|move|rename|edit|append|add|put|what|which|how|tell)\b`),
		intoFile:  regexp.MustCompile(`(?i)\b(?:copy|save|put|store|export)\b.* (?:to|into|in|as) the text file`),
		joint:     regexp.MustCompile(`(?i),? (?:and then|and|then) |[,;] `),
		path:      regexp.MustCompile(`(?:^|[\s"“'(])((?:~|[A-Za-z]:|\.\.?)?[/\\][^\s"”',;]*[^\s"”',;.?!)]|[\pL_][\pL\pN_/\\-]*\.(?:txt|md|csv|tsv|json|ya?ml|log|html?|xml|pdf|docx?)\b)`),
		linked:    cue(`^(?:to|that|about)\b`),
		statement: cue(`^(?:the|an?|my|our|i|we|it|there)\b|^\S+ (?:\S+ )?(?:is|are|has|will|comes)\b`),
		wholesale: cue(`all\b|every|each\b|move|transfer|them\b|clear|empty`),
	}
})

// Decide takes a goal whose second part depends on what its first finds, or that names an MCP
// server or one of its files. It is asked before the skills.
func (a *Agent) Decide(_ context.Context, r skill.Request) (skill.Plan, bool) {
	p := patterns()
	goal := p.courtesy.ReplaceAllString(r.Text, "")
	if m := p.explicit.FindStringSubmatch(goal); m != nil {
		return a.start(r, m[1]), true
	}
	if p.twoParts.MatchString(goal) || p.gathering.MatchString(goal) ||
		p.filing.MatchString(goal) && slices.ContainsFunc(a.allowed(), func(t tools.Tool) bool { return names(goal, t) || takesPath(t) && len(paths(goal)) > 0 }) ||
		slices.ContainsFunc(a.allowed(), func(t tools.Tool) bool { return addresses(goal, t) }) {
		return a.start(r, goal), true
	}
	return skill.Plan{}, false
}

// Before gives the agent a request that no skill took and that has the words of a tool's name.
// Any other goes to next.
func (a *Agent) Before(next skill.Decider) skill.Decider {
	return skill.DeciderFunc(func(ctx context.Context, r skill.Request) (skill.Plan, bool) {
		if slices.ContainsFunc(a.allowed(), func(t tools.Tool) bool { return overlap(r.Text, t) == 1 }) {
			return a.start(r, r.Text), true
		}
		return next.Decide(ctx, r)
	})
}

func (a *Agent) start(r skill.Request, goal string) skill.Plan {
	plan := skill.Plan{Skill: oversight.Agent, Tier: 3}
	if len(goal) > longestGoal {
		plan.Answer = skill.Answer{Status: skill.Failed, Certainty: skill.Unknown, Reply: fmt.Sprintf("That goal is too long for me: I take %d letters at most.", longestGoal)}
		return plan
	}
	plan.Answer = skill.Answer{Status: skill.Started, Reply: "I've started on that. I'll tell you when it's done.",
		Act: func(tx *audit.Tx) error {
			return a.Runs.Start(tx, a.workflow, audit.NewID(), r.Text, state{Goal: goal})
		}}
	return plan
}

func (a *Agent) allowed() []tools.Tool {
	return slices.DeleteFunc(tools.All(a.Log), func(t tools.Tool) bool { return !t.Allowed })
}

func paths(text string) (found []string) {
	for _, m := range patterns().path.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

func takesPath(t tools.Tool) bool { return bytes.Contains(t.Schema, []byte(`"path`)) }

// addresses reports whether a text begins "use SERVER", or the like.
func addresses(text string, t tools.Tool) bool {
	server, _, _ := strings.Cut(strings.ToLower(t.Name), "/")
	verb, rest, _ := strings.Cut(strings.ToLower(text), " ")
	rest, named := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(rest, "the "), "my "), server)
	return named && slices.Contains([]string{"use", "using", "ask"}, verb) && strings.IndexAny(rest, " ,:/") == 0
}

// names reports whether a text speaks of a tool's server as one, or spells out the tool's name.
func names(text string, t tools.Tool) bool {
	server, tool, _ := strings.Cut(strings.ToLower(t.Name), "/")
	text = strings.ToLower(text)
	return strings.Contains(tool, "_") && strings.Contains(text, tool) ||
		slices.ContainsFunc([]string{server + " server", server + " tool", "using " + server, "via " + server}, func(words string) bool { return strings.Contains(text, words) })
}

var (
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
	filler    = keyword.Terms("get fetch query retrieve current info")
)

// spelled is a tool's name as words: "read text file".
func spelled(t tools.Tool) string {
	_, name, _ := strings.Cut(t.Name, "/")
	return strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace(wordStart.ReplaceAllString(name, "$1 $2"))
}

// overlap is the share of the words of a tool's name that a text has.
func overlap(text string, t tools.Tool) float64 {
	said, held, all := keyword.Terms(text), 0.0, 0.0
	for _, term := range keyword.Terms(spelled(t)) {
		if slices.Contains(said, term) {
			held, all = held+1, all+1
		} else if !slices.Contains(filler, term) {
			all++
		}
	}
	return held / max(1, all)
}
