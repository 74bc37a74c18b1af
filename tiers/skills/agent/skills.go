package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"max/audit"
	"max/retrieval/keyword"
	"max/tiers/skill"
	"max/tiers/skills/list"
	"max/tiers/skills/note"
)

const (
	search   = "memory.search"
	cite     = "memory.cite"
	readList = "list.read"

	nothing = "Nothing found."
)

// builtIn is one of MAX's own skills as a tool.
type builtIn struct {
	name, help string
	params     []string // all strings, but for items
	cue        *regexp.Regexp
	opens      bool // it finds what later calls need
	changes    bool
	deed       string // after "I didn't manage to"
	decide     func(u use, a arguments) (skill.Answer, error)
}

type arguments struct {
	Query, List, Text, When, Duration, Question string
	Items                                       []string
}

// use is one call of a built-in.
type use struct {
	*Agent
	*state
	ctx context.Context
	// vouched arguments come from the person or a capable model, and need not stand in a result.
	vouched bool
}

const aList = `(?:(?:a|an|my|the|our) )(?:[\pL'-]+ ){0,2}lists?\b`

func cue(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)\b(?:` + pattern + `)`) }

var (
	intoNotes = sync.OnceValue(func() *regexp.Regexp {
		return cue(`(?:save|write|put|copy|add|store|keep|move)\b[^,]* (?:as|to|into|in) (?:an? (?:\w+ )?note\b|my notes[.!]?$)|(?:make|take|write|save|leave|create|add) (?:me )?an? (?:\w+ )?note\b|(?:note|jot|write) (?:\w+ ){0,3}down\b`)
	})
	lookingUp = sync.OnceValue(func() *regexp.Regexp { return cue(`look|find|search|check|see\b`) })
)

var builtIns = sync.OnceValue(func() []builtIn {
	return []builtIn{
		{name: search, help: "Search the user's notes, facts and documents", params: []string{"query"}, opens: true, decide: use.search,
			cue: cue(`notes?\b|documents?\b|files\b|memory|told you|you (?:know|remember|have read)`)},
		{name: readList, help: "Read a list", params: []string{"list"}, opens: true, decide: use.readList,
			cue: cue(`(?:read|check|through|over|at|open|review|scan|search|compare|copy|move|merge|transfer|save|count|is on|are on|from) (?:(?:everything|all|all the items|the items|what is|what's) (?:on|in) )?` + aList)},
		{name: "math.calculate", help: "Do arithmetic, convert units or count days", params: []string{"question"}, decide: use.calculate,
			cue: cue(`convert|total|sum\b|add (?:\w+ ){0,3}up\b|calculate|percent|how many days|work out|split|divide|multiply`)},
		{name: "list.add", help: "Add items to a list", params: []string{"list", "items"}, changes: true, deed: "add to a list", decide: editList("add"),
			cue: cue(`(?:put|add|stick|copy|move|merge|transfer|collect|gather|write|save|pull)\b.* (?:on|onto|to|into|in|with) (?:` + aList + `|a list)|(?:make|create|start|build|compile) (?:me )?` + aList + `|list\b.* (?:and|then) add\b`)},
		{name: "list.remove", help: "Remove items from a list", params: []string{"list", "items"}, changes: true, deed: "take anything off a list", decide: editList("remove"),
			cue: cue(`(?:remove|delete|move|transfer)\b.* list|(?:take|cross|tick|strike)\b.*\boff\b|list\b.* (?:remove|delete)\b`)},
		{name: "note.add", help: "Save a note", params: []string{"text"}, changes: true, deed: "save a note", cue: intoNotes(),
			decide: func(u use, a arguments) (skill.Answer, error) { return note.Plan(a.Text).Answer, u.grounded(a.Text) }},
		{name: "reminder.set", help: "Set a reminder", params: []string{"text", "when"}, changes: true, deed: "set a reminder", cue: cue(`remind`),
			decide: func(u use, a arguments) (skill.Answer, error) {
				return u.say("reminder.set", "remind me "+a.When+" "+linked(a.Text))
			}},
		{name: "alarm.set", help: "Set an alarm", params: []string{"when"}, changes: true, deed: "set an alarm", cue: cue(`an alarm|wake me`),
			decide: func(u use, a arguments) (skill.Answer, error) { return u.say("alarm.set", "set an alarm for "+a.When) }},
		{name: "timer.set", help: "Start a timer", params: []string{"duration"}, changes: true, deed: "set a timer", cue: cue(`timer`),
			decide: func(u use, a arguments) (skill.Answer, error) {
				return u.say("timer.set", "set a timer for "+a.Duration)
			}},
		{name: cite, help: "Remember one sentence, copied exactly from a tool's result", params: []string{"text"}, changes: true, deed: "remember it",
			cue: cue(`remember (?:it|that|what|the|them|its|who|when)|memori[sz]e|(?:to|in|into) (?:your )?memory`), decide: use.cite},
	}
})

// linked words a reminder's text to follow "remind me".
func linked(text string) string {
	switch {
	case patterns().linked.MatchString(text):
		return text
	case !patterns().statement.MatchString(text):
		return "to " + text
	case len(strings.Fields(text)) > 2:
		return "that " + text
	}
	return "about " + text
}

func builtInNamed(name string) (builtIn, bool) {
	for _, own := range builtIns() {
		if own.name == name {
			return own, true
		}
	}
	return builtIn{}, false
}

// Skills lists the names and descriptions of the skills that the agent can use.
func Skills(yield func(name, description string) bool) {
	for _, own := range builtIns() {
		if !yield(own.name, own.help) {
			return
		}
	}
}

func (b builtIn) plan(u use, raw json.RawMessage) (skill.Answer, error) {
	var a arguments
	if err := json.Unmarshal(raw, &a); err != nil {
		return skill.Answer{}, fmt.Errorf("%s takes %s", b.name, strings.Join(b.params, " and "))
	}
	answer, err := b.decide(u, a)
	if err == nil && (answer.Status == skill.Failed || answer.Status == skill.Asked) {
		err = errors.New(answer.Reply)
	}
	return answer, err
}

// decided is what the skills would do with a sentence.
func (u use) decided(sentence string) skill.Plan {
	plan, _ := u.Skills.Decide(u.ctx, skill.Request{Text: clip(sentence, longestGoal), Actor: audit.Max, Now: time.Now()})
	return plan
}

// say hands a sentence to the skills, and takes their plan only if it is that one verb's.
func (u use) say(verb, sentence string) (skill.Answer, error) {
	if plan := u.decided(strings.NewReplacer(" and ", " & ", " then ", " ", ",", "", ";", "", ". ", " ", "?", "").Replace(sentence)); plan.Skill == verb {
		return plan.Answer, nil
	}
	return skill.Answer{}, fmt.Errorf("I can't follow %q", sentence)
}

func (u use) calculate(a arguments) (skill.Answer, error) {
	if plan := u.decided(a.Question); plan.Act == nil && slices.Contains([]string{"math", "convert", "clock"}, skill.Family(plan.Skill)) {
		return plan.Answer, nil
	}
	return skill.Answer{}, errors.New(`I can't work that out; give numbers, as in "12 + 30" or "3 miles in km"`)
}

func (u use) readList(a arguments) (skill.Answer, error) {
	plan := list.Plan(u.Log, "read", a.List, nil)
	for _, view := range list.All(u.Log) {
		if view.Name == plan.Slots.List {
			var items []string
			for _, item := range view.Items {
				items = append(items, item.Text)
			}
			return skill.Answer{Reply: bullets(items)}, nil
		}
	}
	return skill.Answer{}, errors.New(plan.Reply)
}

func editList(verb string) func(use, arguments) (skill.Answer, error) {
	return func(u use, a arguments) (skill.Answer, error) {
		var items []string
		for _, item := range a.Items {
			if item = strings.Trim(item, " .-\n"); item != "" {
				items = append(items, item)
			}
		}
		plan := list.Plan(u.Log, verb, a.List, items)
		if verb == "remove" && plan.Act == nil {
			return skill.Answer{}, errors.New(plan.Reply)
		}
		if verb == "remove" && u.unselective(items) {
			return skill.Answer{}, errors.New("that is the whole list; give only the items that the goal asks for")
		}
		return plan.Answer, u.grounded(items...)
	}
}

// unselective reports that a small model has copied out a whole list, where the goal asks for some of it.
func (u use) unselective(items []string) bool {
	return !u.vouched && len(items) > 2 && !patterns().wholesale.MatchString(u.Goal) &&
		slices.ContainsFunc(u.Made, func(c call) bool { return c.Tool == readList && strings.EqualFold(c.Result, bullets(items)) })
}

// grounded refuses a text that mostly stands neither in the goal nor in a result, as when a small
// model copies an example. With nothing looked up, the model is meant to invent.
func (u use) grounded(texts ...string) error {
	if u.vouched || !u.found() {
		return nil
	}
	known := keyword.Terms(u.Goal)
	for _, made := range u.Made {
		if !made.Failed {
			known = append(known, keyword.Terms(made.Result)...)
		}
	}
	for _, text := range texts {
		terms := keyword.Terms(text)
		if all := len(terms); 2*len(slices.DeleteFunc(terms, func(term string) bool { return slices.Contains(known, term) })) > all {
			return fmt.Errorf("%q is not in the results", text)
		}
	}
	return nil
}

// cite stores words only if an MCP tool returned them.
func (u use) cite(a arguments) (skill.Answer, error) {
	words := strings.Join(strings.Fields(strings.TrimRight(a.Text, ". ")), " ")
	for _, made := range slices.Backward(u.Made) {
		server, tool, outside := strings.Cut(made.Tool, "/")
		if outside && !made.Failed && strings.Contains(strings.Join(strings.Fields(made.Result), " "), words) {
			return u.Memory.Cite(u.ctx, words, fmt.Sprintf("the server %s, tool %s, arguments %s, at %s", server, tool, made.Args, made.At.Format(time.RFC3339)))
		}
	}
	return skill.Answer{}, errors.New("no tool returned those words; copy one sentence exactly")
}

func bullets(lines []string) string {
	if len(lines) == 0 {
		return nothing
	}
	return "- " + strings.Join(lines, "\n- ")
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "… (cut short)"
}
