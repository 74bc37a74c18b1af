package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/retrieval/keyword"
	"max/tiers/actions"
)

const (
	cite = "memory.cite"
	// sourceArgument is filled in by the agent, never by a model.
	sourceArgument = "source"
)

// wording is the arguments whose words an action would keep.
type wording struct {
	Label string   `json:"label"`
	Text  string   `json:"text"`
	When  string   `json:"when"`
	Items []string `json:"items"`
}

// checked turns a model's call into an action's, unless it would keep words that have no source.
// vouched arguments come from the person or a capable model, and need not stand in a result.
func (a *agent) checked(s *state, next call, vouched bool) (actions.Call, error) {
	request := actions.Call{Action: next.Tool, Args: next.Args}
	var words wording
	_ = json.Unmarshal(next.Args, &words) // the registry refuses arguments of the wrong type
	if len(words.Items) > 0 {
		words.Items = withoutBullets(words.Items)
		request = request.With("items", words.Items)
	}
	switch {
	case next.Tool == cite:
		return s.citing(words.Text)
	case vouched || !a.changes(next.Tool):
		return request, nil
	case s.Native && !s.mayMake(next):
		return request, errors.New("look up what the goal asks for first")
	}
	return request, s.grounded(append(words.Items, words.Label, words.Text, words.When)...)
}

func withoutBullets(items []string) []string {
	kept := []string{}
	for _, item := range items {
		if item = strings.Trim(item, " .-\n"); item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

// grounded refuses a text that mostly stands neither in the goal nor in a result, as when a small
// model copies an example. With nothing looked up, the model is meant to invent.
func (s *state) grounded(texts ...string) error {
	if !s.found() {
		return nil
	}
	known := keyword.Terms(s.Goal)
	for _, made := range s.Made {
		if !made.Failed {
			known = append(known, keyword.Terms(made.Result)...)
		}
	}
	for _, text := range texts {
		terms := keyword.Terms(text)
		unknown := slices.DeleteFunc(slices.Clone(terms), func(t string) bool { return slices.Contains(known, t) })
		if 2*len(unknown) > len(terms) {
			return fmt.Errorf("%q is not in the results", text)
		}
	}
	return nil
}

// citing is the call that stores words with their source, if an MCP tool returned them.
func (s *state) citing(text string) (actions.Call, error) {
	words := oneLine(strings.TrimRight(text, ". "))
	for _, made := range slices.Backward(s.Made) {
		if words == "" || !isMCP(made.Tool) || made.Failed || !strings.Contains(oneLine(made.Result), words) {
			continue
		}
		server, tool, _ := strings.Cut(made.Tool, "/")
		source := fmt.Sprintf("the server %s, tool %s, arguments %s, at %s",
			server, tool, made.Args, made.At.Format(time.RFC3339))
		return actions.Call{Action: cite}.With("text", words).With(sourceArgument, source), nil
	}
	return actions.Call{}, errors.New("no tool returned those words; copy one sentence exactly")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
