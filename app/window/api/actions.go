package api

import (
	"encoding/json"

	"max/audit"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/turn"
)

// Do calls an action for a control that was clicked. The click is the yes to a guarded action.
// A final one fails with the code needs_yes: see Plan.
func (a *API) Do(action string, args json.RawMessage) (turn.Record, error) {
	return a.Agree(action, args, a.yesOfAClick(action))
}

func (a *API) yesOfAClick(name string) string {
	if action := a.core.Actions.Get(name); action == nil || action.Risk == actions.Final {
		return ""
	}
	return actions.Anything
}

// Plan says what a call would do, and has no effect. For a final action its reply is the question
// to show, and to pass to Agree.
func (a *API) Plan(action string, args json.RawMessage) (turn.Record, error) {
	plan := a.core.Conversation.Plan(a.ctx, person(""), actions.Call{Action: action, Args: args})
	record := plan.Record()
	if record.Error != nil && record.Error.Code == actions.NeedsYes {
		return record, nil
	}
	return record, plan.Err()
}

// Agree calls an action with the person's yes to a question. If the action would now ask another,
// nothing is done and the error's code is needs_yes.
func (a *API) Agree(action string, args json.RawMessage, question string) (turn.Record, error) {
	record, err := a.core.Conversation.Do(a.ctx, person(question), actions.Call{Action: action, Args: args})
	if err != nil && record.Error != nil {
		err = reportedError{*record.Error}
	}
	return shown(record), err
}

// Converse calls an action as a turn of the conversation, so that the next words can answer its
// reply. The caption is shown as the request, and is never read.
func (a *API) Converse(action string, args json.RawMessage, caption string) turn.Record {
	call := actions.Call{Action: action, Args: args}
	return a.core.Voice.Ask(tiers.Request{Text: caption, Actor: audit.Window, Call: &call})
}

func person(agreed string) actions.Caller {
	return actions.Caller{Actor: audit.Window, Via: actions.Control, Agreed: agreed}
}
