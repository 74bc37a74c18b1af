package core

import (
	"context"
	"errors"
	"fmt"

	"max/audit"
	"max/tiers/skills/memory"
)

// Judge is a thumb up or down under the turn in row seq. It returns MAX's reply, which is empty
// if it came as a turn: a verdict on the newest answer is said in the conversation, so that a
// correction or an offer of the cloud can follow.
func (c *Core) Judge(ctx context.Context, actor string, seq int64, right bool) (string, error) {
	word := "wrong"
	if right {
		word = "right"
	}
	if history := c.Engine.History(); len(history) > 0 && !right {
		if last := history[len(history)-1]; last.Seq == seq && memory.CanJudge(last) {
			c.AskAloud(actor, "That's wrong")
			return "", nil
		}
	}
	reply, err := c.Memory.Judge(ctx, actor, seq, right)
	if !errors.Is(err, memory.ErrNothingToJudge) {
		return reply, err
	}
	_, err = c.Log.Commit(audit.Entry{Actor: actor, Action: "answer.mark", What: fmt.Sprintf("Marked the reply in row %d as %s", seq, word),
		Why: "The person judged it"}, nil)
	return "Marked as " + word + " in the log. I learn only from answers that rest on a fact, a passage or a model.", err
}
