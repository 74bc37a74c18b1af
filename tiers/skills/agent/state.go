package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"max/providers"
)

// nothing is the result of a call that found nothing.
const nothing = "Nothing found."

// state is one run of the agent. Its JSON is a stored format.
type state struct {
	Goal    string  `json:"goal"`
	Offered []offer `json:"offered,omitempty"`
	Cloud   bool    `json:"cloud,omitempty"`
	Steps   int     `json:"steps,omitempty"` // replies of the model
	Pending []call  `json:"pending,omitempty"`
	Made    []call  `json:"made,omitempty"`
	Answer  string  `json:"answer,omitempty"` // the model's last words
	Limit   string  `json:"limit,omitempty"`  // the one that ended the loop
	// Repeated says that the loop ended at a call that had been made before.
	Repeated bool `json:"repeated,omitempty"`
	// Native says that the local model calls tools in its own way.
	Native bool `json:"native,omitempty"`

	// Conditional says that the goal's deeds depend on something, and Tells that it asks to be told.
	Conditional bool `json:"conditional,omitempty"`
	Tells       bool `json:"tells,omitempty"`
	// Unread says that a condition or an exception in the goal has no place in its steps.
	Unread bool `json:"unread,omitempty"`
	// Beyond is a part of the goal that no tool is for.
	Beyond string `json:"beyond,omitempty"`
}

// offer is a tool that the model may use for this goal.
type offer struct {
	Name string `json:"name"`
	// Cued says that the goal asks for this tool in so many words.
	Cued bool `json:"cued,omitempty"`
	// Opens says that the goal begins with it.
	Opens bool `json:"opens,omitempty"`
}

type call struct {
	ID     string          `json:"id,omitempty"` // a cloud model's
	Step   int             `json:"step"`
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
	Result string          `json:"result,omitempty"`
	Failed bool            `json:"failed,omitempty"`
	At     time.Time       `json:"at,omitzero"`

	Replay *providers.Replay `json:"replay,omitempty"`
}

func (c call) String() string { return c.Tool + " " + string(c.Args) }

func (c call) repeats(earlier call) bool {
	return c.Tool == earlier.Tool && canonical(c.Args) == canonical(earlier.Args)
}

// isMCP tells a server's tool, named SERVER/TOOL, from an action.
func isMCP(tool string) bool { return strings.Contains(tool, "/") }

func (s *state) offers(tool string) bool {
	return slices.ContainsFunc(s.Offered, func(o offer) bool { return o.Name == tool })
}

// lastCall is the latest use of a tool.
func (s *state) lastCall(tool string) (call, bool) {
	for _, made := range slices.Backward(s.Made) {
		if made.Tool == tool {
			return made, true
		}
	}
	return call{}, false
}

// found reports whether any call has given something to go on.
func (s *state) found() bool {
	return slices.ContainsFunc(s.Made, func(c call) bool { return !c.Failed && c.Result != nothing })
}

// owes reports that the goal asks for an MCP tool that has not been tried, so a model cannot be done.
func (s *state) owes() bool {
	if !s.found() || s.Conditional {
		return false
	}
	return slices.ContainsFunc(s.Offered, func(o offer) bool {
		_, tried := s.lastCall(o.Name)
		return o.Cued && isMCP(o.Name) && !tried
	})
}

// usable narrows the offers for a model's next step: it must look before it changes anything.
func (s *state) usable() []offer {
	opening := slices.DeleteFunc(slices.Clone(s.Offered), func(o offer) bool { return !o.Opens })
	if len(opening) > 0 && !s.found() {
		return opening
	}
	return s.Offered
}

func (s *state) mayMake(next call) bool {
	return slices.ContainsFunc(s.usable(), func(o offer) bool { return o.Name == next.Tool })
}

// canonical is JSON whatever its spacing and the order of its fields.
func canonical(raw json.RawMessage) string {
	var value any
	_ = json.Unmarshal(raw, &value) // anything else reads as null
	return string(encode(value))
}

func encode(value any) json.RawMessage {
	text, _ := json.Marshal(value) // plain data
	return text
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "… (cut short)"
}
