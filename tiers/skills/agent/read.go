package agent

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/runs/tools"
	"max/tiers/skills/agent/goal"
	"max/tiers/understanding"
)

const (
	// beforeParts outranks reading a goal as separate requests, and yields to an emergency.
	beforeParts = understanding.Urgent - 0.01
	// inPassing is how probable another request must be, for a file in it to be no call for a tool.
	inPassing = 0.8
)

// isGoal is the kind of slot that follows "agent:". As a kind it explains its words, so no other
// skill takes a part of them.
func isGoal(text string) bool { return len(strings.Fields(text)) > 1 }

func (a *agent) readGoal(in understanding.Input) *understanding.Reading {
	if words := in.Slots["goal"]; words != "" {
		words = in.Said[max(0, strings.LastIndex(in.Said, words)):]
		return understanding.Call(startAction, startArgs{Goal: words, Background: true})
	}
	plan := a.planOf(in)
	if len(plan.Clauses) < 2 && !plan.Depends() || isRatherPlain(in, plan) {
		return nil // it is one request, and another skill's
	}
	return understanding.Call(startAction, startArgs{Goal: in.Text})
}

// readAddressed needs a colon or a comma before the goal, which "Agent Smith called" lacks.
func (a *agent) readAddressed(in understanding.Input) *understanding.Reading {
	lead, _, _ := strings.Cut(in.Said, in.Slots["goal"])
	if lead = strings.TrimSpace(lead); !strings.HasSuffix(lead, ":") && !strings.HasSuffix(lead, ",") {
		return nil
	}
	return a.readGoal(in)
}

func (a *agent) planOf(in understanding.Input) goal.Plan {
	if in.Class = startAction; len(in.Text) > longestGoal {
		return goal.Plan{Clauses: []string{in.Text, ""}}
	}
	return goal.FromSpans(a.Classifier, in.Text, in.Spans())
}

var dictating = pattern.Must(`[please] [take|make|add|write|new] [down] [a] (note|reminder) [down|to self]|
	remember [this]`)

var ownErrand = pattern.Must(`[please] (make|take) a note to (find|check|look|see|ask)`)

// dictates reports whether the words that follow are to be kept: "take a note: find the receipts".
func dictates(text string) bool {
	lead, _, parted := strings.Cut(text, ": ")
	return parted && pattern.NewSentence(lead, nil).Is(dictating) || pattern.NewSentence(text, nil).Begins(ownErrand)
}

// recognizeTool takes a goal that names an allowed MCP server, one of its tools or a file. It also
// takes one that has the words of a tool's name, if MAX has no ability of its own for it.
func (a *agent) recognizeTool(in understanding.Input) (*understanding.Reading, understanding.Confidence) {
	allowed := a.allowed()
	if len(allowed) == 0 {
		return nil, 0
	}
	reading := understanding.Call(startAction, startArgs{Goal: in.Text})
	addressed := slices.ContainsFunc(allowed, func(t tools.Tool) bool { return addresses(in.Text, t) })
	if addressed || namesServer(in.Text, allowed) && !keepsWords(in) {
		return reading, beforeParts
	}
	if spellsOut(in.Text, allowed) && beyondSkills(in.Likeliest()) {
		return reading, understanding.Awaited
	}
	return nil, 0
}

// keepsWords reports whether the sentence is one that may name a file or a tool in passing.
func keepsWords(in understanding.Input) bool {
	var odds float64
	for class := range strings.FieldsSeq("note.add reminder summarize statement memory.remember draft talk") {
		odds += in.Odds(class)
	}
	return odds >= inPassing
}

func beyondSkills(class string) bool {
	return strings.HasPrefix(class, understanding.Unable) ||
		slices.Contains([]string{"", "question general", startAction}, class)
}
