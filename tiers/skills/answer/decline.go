package answer

import (
	"strings"
	"time"

	"max/tiers/actions"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// Unable is a request that MAX turns down. Without it, a model might claim to have done the thing.
type Unable struct {
	Lacks   string `json:"lacks,omitempty" jsonschema:"what MAX has no access to, such as the weather"`
	Part    string `json:"part,omitempty" jsonschema:"the words turned down, where others were followed"`
	Unclear bool   `json:"unclear,omitempty" jsonschema:"the words seemed to ask for something, but not plainly"`
}

// Reply implements actions.Result.
func (u Unable) Reply(time.Time) actions.Reply {
	reply := actions.Reply{Text: "Sorry, I can't do that yet.", Certainty: turn.Unknown, Aside: true}
	switch {
	case u.Unclear:
		reply.Text = understanding.NotFollowed
	case u.Part != "":
		reply.Text = `I can't do this yet: "` + strings.TrimRight(u.Part, ".!?") + `".`
	case u.Lacks != "":
		reply.Text += " I have no access to " + u.Lacks + "."
	}
	return reply
}

func unable(_ actions.Context, args Unable) (*actions.Outcome[Unable], error) {
	return actions.Answer(args), nil
}

// Acknowledged is the reply to words that only agree, refuse or thank, with no question open.
type Acknowledged struct {
	Thanks bool `json:"thanks,omitempty"`
	Yes    bool `json:"yes,omitempty"`
}

// Reply implements actions.Result.
func (a Acknowledged) Reply(time.Time) actions.Reply {
	switch {
	case a.Thanks:
		return actions.Reply{Text: "You're welcome.", Aside: true}
	case a.Yes:
		return actions.Reply{Text: "I have no question open, so I've changed nothing.", Aside: true}
	}
	return actions.Reply{Text: "OK.", Aside: true}
}

func acknowledge(_ actions.Context, args Acknowledged) (*actions.Outcome[Acknowledged], error) {
	return actions.Answer(args), nil
}
