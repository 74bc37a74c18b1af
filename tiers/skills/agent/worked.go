package agent

import (
	"bytes"
	"cmp"
	_ "embed" // for the worked examples
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"max/providers"
)

const shownExamples = 2

//go:embed worked.txt
var workedFile string

// example is a goal worked through to its end, for a small model to imitate.
type example struct {
	messages []providers.Message
	calls    []call
}

var worked = sync.OnceValue(func() (all []example) {
	text := strings.ReplaceAll(strings.TrimSpace(workedFile), "\r\n", "\n")
	for lines := range strings.SplitSeq(text, "\n\n") {
		all = append(all, readExample(lines))
	}
	return all
})

func readExample(lines string) (e example) {
	for line := range strings.SplitSeq(lines, "\n") {
		var made call
		switch {
		case json.Unmarshal([]byte(line), &made) == nil:
			e.calls = append(e.calls, made)
			e.messages = append(e.messages, providers.Message{Role: providers.RoleAssistant, Text: line})
		case strings.HasPrefix(line, "Goal:"), line == "Result:":
			e.messages = append(e.messages, providers.Message{Role: providers.RoleUser, Text: line})
		default:
			e.messages[len(e.messages)-1].Text += "\n" + line
		}
	}
	return e
}

// examples are the worked ones whose tools are most like those offered, the closest last.
func (s *state) examples() (messages []providers.Message) {
	all := slices.Clone(worked())
	slices.SortStableFunc(all, func(x, y example) int { return cmp.Compare(s.likeness(y), s.likeness(x)) })
	for _, e := range slices.Backward(all[:shownExamples]) {
		messages = append(messages, e.messages...)
	}
	return messages
}

// likeness counts an example's tools that are offered, and counts more against those that are not.
func (s *state) likeness(e example) (score int) {
	counted := map[string]bool{done: true}
	for _, made := range e.calls {
		kind := kindOf(made.Tool)
		switch {
		case counted[kind]:
		case slices.ContainsFunc(s.Offered, func(o offer) bool { return kindOf(o.Name) == kind }):
			score += 2
		default:
			score -= 3
		}
		counted[kind] = true
	}
	return score
}

// kindOf is an action's name, or "/" for any MCP tool.
func kindOf(tool string) string {
	if isMCP(tool) {
		return "/"
	}
	return tool
}

// workedArguments are the names of the arguments that the examples give a tool, in their order.
func workedArguments(tool string) []string {
	for _, e := range worked() {
		if i := slices.IndexFunc(e.calls, func(c call) bool { return c.Tool == tool }); i >= 0 {
			return keysOf(e.calls[i].Args)
		}
	}
	return nil
}

func keysOf(object json.RawMessage) []string {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(object, &fields) // anything else has none
	place := func(key string) int { return bytes.Index(object, append(encode(key), ':')) }
	return slices.SortedFunc(maps.Keys(fields), func(x, y string) int { return cmp.Compare(place(x), place(y)) })
}
