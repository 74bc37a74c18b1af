package calendar

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/problem"
	ical "max/providers/calendar"
	"max/tiers/actions"
	"max/tiers/connections"
)

const (
	undoer = "calendar.edit"
	// turnLimit is how long a reply waits for the server. After that, the change waits instead.
	turnLimit = 4 * time.Second

	// NotSaved is the code of a change that the server did not take.
	NotSaved problem.Code = "not_saved"
)

// edit takes an event from one text to another. An empty text is no event. Its JSON is a stored format.
type edit struct {
	address
	Calendar string `json:"calendar,omitempty"`
	Title    string `json:"title"`
	Before   string `json:"before,omitempty"`
	After    string `json:"after,omitempty"`
	// Mailed says that the server tells the guests, which nothing can take back.
	Mailed bool `json:"mailed,omitempty"`
}

func (e event) becomes(text string) edit {
	return edit{
		address:  e.of.address,
		Calendar: e.of.Calendar,
		Title:    e.title(),
		Before:   e.of.Text,
		After:    text,
		Mailed:   e.of.hasGuests(),
	}
}

// apply changes an own event, or leaves a change waiting for its server. Only the undoer reverses it.
func (e edit) apply(tx *audit.Tx) error {
	held, err := heldAt(tx, e.address)
	if err != nil {
		return err
	}
	before := ical.Fingerprint(held.Text)
	if before != ical.Fingerprint(e.Before) {
		return audit.ErrChangedSince
	}
	held.Calendar, held.Title, held.Text, held.Seq = e.Calendar, e.Title, e.After, tx.Seq
	held.Replaces = append(held.Replaces, before)
	return revise(tx, func() error {
		switch {
		case e.Connection != "":
			return changes.Put(tx, e.id(), held)
		case e.After == "":
			return ownEvents.Delete(tx, e.Key)
		}
		return ownEvents.Put(tx, e.Key, ownEvent{UID: e.Key, Text: e.After})
	})
}

func revise(tx *audit.Tx, write func() error) error {
	return tx.WithoutUndo(func() error { return errors.Join(write(), revisions.Put(tx, family, tx.Seq)) })
}

// heldAt is the event as the person last saw it, in the shape of a change.
func heldAt(tx *audit.Tx, at address) (change, error) {
	held := change{address: at}
	if at.Connection == "" {
		own, _ := ownEvents.Get(tx, at.Key)
		held.Text = own.Text
		return held, nil
	}
	if waiting, waits := changes.Get(tx, at.id()); waits {
		return waiting, nil
	}
	copied, err := connections.Data(tx, at.Connection, at.Key)
	if copied == nil {
		return held, err
	}
	err = json.Unmarshal(copied, &held.stored)
	return held, err
}

func applyAll(tx *audit.Tx, edits []edit) error {
	for _, e := range edits {
		if err := e.apply(tx); err != nil {
			return err
		}
	}
	return nil
}

func anyMailed(edits []edit) bool {
	return slices.ContainsFunc(edits, func(e edit) bool { return e.Mailed })
}

func anyRemote(edits []edit) bool {
	return slices.ContainsFunc(edits, func(e edit) bool { return e.Connection != "" })
}

func checkUndo(_ audit.Querier, encoded json.RawMessage) error {
	_, err := editsToUndo(encoded)
	return err
}

func editsToUndo(encoded json.RawMessage) (edits []edit, err error) {
	if err = json.Unmarshal(encoded, &edits); err == nil && anyMailed(edits) {
		err = errors.New("a change that goes out to an event's guests cannot be undone")
	}
	return edits, err
}

func (d *diary) undo(tx *audit.Tx, encoded json.RawMessage) error {
	edits, err := editsToUndo(encoded)
	if err != nil {
		return err
	}
	for i, e := range edits {
		edits[i].Before, edits[i].After = e.After, e.Before
	}
	if err := applyAll(tx, edits); err != nil {
		return err
	}
	if anyRemote(edits) {
		tx.After(func() { d.Services.Behind(sendLimit, d.sendAllWaiting) })
	}
	return tx.OnUndo(undoer, edits)
}

// Delivery says how far a change has come.
type Delivery struct {
	// Waiting says that the server does not have it yet. It is sent at the next refresh.
	Waiting bool `json:"waiting,omitempty"`
	// Notes are sentences on what waits or was refused, and why.
	Notes []string `json:"notes,omitempty"`

	refused []address
}

// carryOut is the outcome of edits. deed words them to follow "Shall I".
func carryOut[R actions.Result](
	d *diary, c actions.Context, edits []edit, deed string, result func(Delivery) R,
) *actions.Outcome[R] {
	if !anyRemote(edits) {
		return actions.Commit(result(Delivery{}), func(tx *audit.Tx) error {
			return errors.Join(applyAll(tx, edits), tx.OnUndo(undoer, edits))
		})
	}
	outcome := actions.Job(result(Delivery{}), func(ctx context.Context, _ func(string)) (*actions.Outcome[R], error) {
		made, delivery, err := d.deliver(ctx, c.Actor, edits, deed)
		if err != nil {
			return nil, err
		}
		return actions.Commit(result(delivery), func(tx *audit.Tx) error { return tx.OnUndo(undoer, made) }), nil
	})
	if anyMailed(edits) {
		return outcome.Final("The server may email the guests, and I can't undo that. Shall I " + deed + "?")
	}
	return outcome
}

// deliver records edits as waiting, and then tries to send them. It returns those that stand.
func (d *diary) deliver(ctx context.Context, actor string, edits []edit, deed string) ([]edit, Delivery, error) {
	ctx, cancel := context.WithTimeout(ctx, turnLimit)
	defer cancel()
	release, busy := d.holdSending(ctx)
	defer release()
	intent := audit.Entry{Actor: actor, Action: "effect.intent", What: "About to " + deed, Why: "Asked by the calendar"}
	if _, err := d.Log.Commit(intent, func(tx *audit.Tx) error { return applyAll(tx, edits) }); err != nil {
		return nil, Delivery{}, err
	}
	var made []edit
	var delivery Delivery
	for _, e := range edits {
		if waiting, waits := changes.Get(d.Log, e.id()); waits {
			err := busy
			var text string
			if err == nil {
				text, err = d.send(ctx, waiting, false)
			}
			if isRefusal(err) {
				delivery.Notes = append(delivery.Notes, waiting.refusal(err))
				delivery.refused = append(delivery.refused, e.address)
				continue
			}
			if err == nil {
				e.After = text // as the server has it, which is what an undo must find
			} else if !delivery.Waiting {
				delivery.Waiting, delivery.Notes = true, append(delivery.Notes, whyWaiting(err))
			}
		}
		made = append(made, e)
	}
	if len(made) == 0 {
		return nil, delivery, actions.Refuse(NotSaved, "%s", strings.Join(delivery.Notes, " "))
	}
	return made, delivery, nil
}

func whyWaiting(err error) string {
	why := "I can't reach your calendar's server"
	if code := problem.Of(explain(err)).Code; code == connections.WrongPassword || code == connections.NoPassword {
		why = "I can't log in to your calendar's server"
	}
	return why + ", so the change is waiting. I'll send it when I can."
}
