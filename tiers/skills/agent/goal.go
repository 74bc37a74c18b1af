package agent

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/runs/tools"
	"max/tiers/understanding"
)

const (
	// beforeParts outranks reading a goal as separate requests, and yields to an emergency.
	beforeParts = understanding.Urgent - 0.01
	// plainlyGoal is how probable the classifier must find a goal for that.
	plainlyGoal = 0.9

	mostClauses = 4
)

var (
	joint = regexp.MustCompile(`(?i),? (?:and then|and|then) |[,;] `)
	path  = regexp.MustCompile(`(?:^|[\s"“'(])(` + rootedPath + `|` + fileName + `)`)

	// A sentence that begins otherwise, as a note or a summary does, may name a file in passing.
	filing = pattern.Must(`read|open|list|show|look|go|check|find|search|write|save|create|make|copy|move|rename|
		edit|append|add|put|what|which|how|tell`)
	looking     = pattern.Must(`look|find|search|check|see|read|open|go (through|over)|what|when|how`)
	conditional = pattern.Must(`if|unless|whether`)
	inquiring   = pattern.Must(`(tell|show|give) me|let me know`)
)

const (
	rootedPath = `(?:~|[A-Za-z]:|\.\.?)?[/\\][^\s"”',;]*[^\s"”',;.?!)]`
	fileName   = `[\pL_][\pL\pN_/\\-]*\.(?:txt|md|csv|tsv|json|ya?ml|log|html?|xml|pdf|docx?)\b`
)

func has(text string, p pattern.Pattern) bool { return pattern.NewSentence(text, nil).Has(p) }

func begins(text string, p pattern.Pattern) bool {
	return pattern.NewSentence(text, nil).Begins(p)
}

// isGoal is the kind of slot that follows "agent:". As a kind it explains its words, so no other
// skill takes a part of them.
func isGoal(text string) bool { return len(strings.Fields(text)) > 1 }

func readGoal(in understanding.Input) *understanding.Reading {
	goal := in.Text
	if in.Slots["goal"] != "" {
		goal = in.Said[max(0, strings.LastIndex(in.Said, in.Slots["goal"])):]
	}
	return understanding.Call(startAction, startArgs{Goal: goal})
}

// readAddressed needs a colon or a comma before the goal, which "Agent Smith called" lacks.
func readAddressed(in understanding.Input) *understanding.Reading {
	lead, _, _ := strings.Cut(in.Said, in.Slots["goal"])
	if lead = strings.TrimSpace(lead); !strings.HasSuffix(lead, ":") && !strings.HasSuffix(lead, ",") {
		return nil
	}
	return readGoal(in)
}

// recognizeDependentParts keeps a goal whole, though each of its clauses could pass for a request.
func recognizeDependentParts(in understanding.Input) (*understanding.Reading, understanding.Confidence) {
	if !begins(in.Text, looking) || len(clauses(in.Text)) < 2 || in.Odds(startAction) < plainlyGoal {
		return nil, 0
	}
	return understanding.Call(startAction, startArgs{Goal: in.Text}), beforeParts
}

// recognizeTool takes a goal that names an allowed MCP server, one of its tools or a file. It also
// takes one that has the words of a tool's name, if MAX has no ability of its own for it.
func (a *agent) recognizeTool(in understanding.Input) (*understanding.Reading, understanding.Confidence) {
	allowed, goal := a.allowed(), in.Text
	if len(allowed) == 0 {
		return nil, 0
	}
	reading := understanding.Call(startAction, startArgs{Goal: goal})
	files, hasPaths := begins(goal, filing), len(paths(goal)) > 0
	named := slices.ContainsFunc(allowed, func(t tools.Tool) bool {
		return addresses(goal, t) || files && (names(goal, t) || hasPaths && takesPath(t))
	})
	if named {
		return reading, beforeParts
	}
	spelledOut := slices.ContainsFunc(allowed, func(t tools.Tool) bool { return overlap(goal, spelled(t)) == 1 })
	if spelledOut && beyondSkills(in.Likeliest()) {
		return reading, understanding.Awaited
	}
	return nil, 0
}

func beyondSkills(class string) bool {
	return strings.HasPrefix(class, understanding.Unable) ||
		slices.Contains([]string{"", "question general", startAction}, class)
}

func clauses(goal string) []string { return joint.Split(goal, mostClauses) }

func paths(text string) (found []string) {
	for _, m := range path.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

// withoutPaths says "the text file" or "the directory" in place of each path, whose words would mislead.
func withoutPaths(text string) string {
	for _, path := range paths(text) {
		kind := "the text file"
		if isFolder(path) {
			kind = "the directory"
		}
		text = strings.Replace(text, path, kind, 1)
	}
	return text
}

func isFolder(path string) bool { return filepath.Ext(path) == "" }
