package interpret

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"max/audit"
	"max/tiers/actions"
)

// A model passes if it gets this share right, in a time that a person would wait.
const (
	passMark   = 0.8
	longestAvg = 4 * time.Second
)

var offeredInTrial = []string{"timer.set", "reminder.set", "list.add", "note.add"}

// cases are model-written. Each has the action that is wanted, if any, and words of its reply.
var cases = []struct{ text, action, words string }{
	{"the loaf wants forty minutes, let me know", "timer.set", "40 minutes"},
	{"tea's brewing, three minutes should do it", "timer.set", "3 minutes"},
	{"I'll forget the recycling tomorrow at 7 pm unless you say", "reminder.set", "recycling"},
	{"make sure I ring Ola tomorrow at 9 am", "reminder.set", "ola"},
	{"that was the last of the mustard, we'll need to buy more", "list.add", "mustard"},
	{"lemons, next time I'm shopping", "list.add", "lemons"},
	{"worth writing down: the attic key turns the wrong way", "note.add", "attic key"},
	{"these five minutes felt like an hour", "", ""},
	{"Robin, put your boots in the porch", "", ""},
	{"my sister never writes a shopping list", "", ""},
}

// Trial is how well one model chose actions. Its JSON is a stored format.
type Trial struct {
	Model   string  `json:"model"`
	Right   int     `json:"right"`
	Of      int     `json:"of"`
	Seconds float64 `json:"seconds_each"`
}

const trials = audit.Table[Trial]("model_trial")

func (t Trial) passed() bool {
	return t.Of > 0 && float64(t.Right) >= passMark*float64(t.Of) && t.Seconds <= longestAvg.Seconds()
}

// Reply implements actions.Result.
func (t Trial) Reply(time.Time) actions.Reply {
	verdict := "I won't use it for requests that I don't follow."
	if t.passed() {
		verdict = "I'll use it for requests that I don't follow."
	}
	return actions.Reply{Text: fmt.Sprintf("%s chose rightly for %d of %d requests, in %.1f seconds each. %s",
		t.Model, t.Right, t.Of, t.Seconds, verdict)}
}

func (t Trial) store(tx *audit.Tx) error {
	return tx.WithoutUndo(func() error { return trials.Put(tx, t.Model, t) })
}

func (i *Interpreter) trial(actions.Context, actions.None) (*actions.Outcome[Trial], error) {
	return actions.Job(Trial{}, func(ctx context.Context, _ func(string)) (*actions.Outcome[Trial], error) {
		name, able, err := i.config.Model.CallsTools(ctx)
		if err != nil {
			return nil, err
		}
		if !able {
			return nil, actions.Refuse(actions.Invalid, "%s cannot call tools.", name)
		}
		trial, err := i.measure(ctx, name)
		return actions.Commit(trial, trial.store), err
	}), nil
}

// tryOnce measures a model that can call tools, the first time that MAX starts with it.
func (i *Interpreter) tryOnce(ctx context.Context) {
	name, able, _ := i.config.Model.CallsTools(ctx) // a missing model is reported elsewhere
	if _, tried := trials.Get(i.config.Log, name); tried || !able {
		return
	}
	trial, err := i.measure(ctx, name)
	if err == nil {
		entry := audit.Entry{Actor: audit.Max, Action: "answer.trial", Why: "The model is new"}
		entry.What = trial.Reply(time.Now()).Text
		_, err = i.config.Log.Commit(entry, trial.store)
	}
	if err != nil && ctx.Err() == nil {
		slog.Warn("cannot try the model at choosing actions", "error", err)
	}
}

func (i *Interpreter) measure(ctx context.Context, name string) (Trial, error) {
	trial := Trial{Model: name, Of: len(cases)}
	for n, c := range cases {
		var plan *actions.Plan
		var took time.Duration
		err := i.config.Behind(ctx, func(ctx context.Context) (err error) {
			start := time.Now()
			plan, err = i.choose(ctx, start, interpretArgs{Text: c.text, Among: offeredInTrial})
			took = time.Since(start)
			return err
		})
		if err != nil {
			return trial, err
		}
		if n > 0 { // the first also loads the model
			trial.Seconds += took.Seconds() / float64(len(cases)-1)
		}
		chosen, reply := "", ""
		if plan != nil {
			chosen, reply = plan.Call.Action, strings.ToLower(plan.Reply().Text)
		}
		if chosen == c.action && strings.Contains(reply, c.words) {
			trial.Right++
		}
	}
	return trial, nil
}
