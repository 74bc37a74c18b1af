package note

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"max/audit"
	"max/tiers/skill"
)

const longestNote = 10_000 // bytes

// View is a note as the window shows it.
type View struct {
	ID, Text string
	At       time.Time
}

// All returns the notes, oldest first.
func All(state audit.State) (views []View) {
	for _, n := range notes.All(state) {
		views = append(views, View(n))
	}
	return views
}

// Plan decides to save a text as a note.
func Plan(text string) skill.Plan {
	if text = strings.TrimSpace(text); text == "" || len(text) > longestNote {
		return skill.Plan{Answer: skill.Answer{Status: skill.Failed, Reply: fmt.Sprintf("A note needs 1 to %d letters.", longestNote)}}
	}
	return save(text, time.Now())
}

// Edit is a change made without words. Verb is add, change or delete.
type Edit struct{ Verb, ID, Text string }

// Apply commits an edit.
func Apply(log *audit.Log, actor string, e Edit) error {
	text := strings.TrimSpace(e.Text)
	n, exists := notes.Get(log, e.ID)
	var answer skill.Answer
	switch {
	case e.Verb != "delete" && (text == "" || len(text) > longestNote):
		return fmt.Errorf("a note needs 1 to %d letters", longestNote)
	case e.Verb == "add":
		answer = save(text, time.Now()).Answer
	case !exists:
		return errors.New("that note is no longer there")
	case e.Verb == "change":
		n.Text = text
		answer = skill.Answer{Reply: "Changed a note to: " + n.sentence(), Act: func(tx *audit.Tx) error { return notes.Put(tx, n.ID, n) }}
	case e.Verb == "delete":
		answer = deletion([]note{n}, "Deleted the note: "+n.sentence()).Answer
	default:
		return fmt.Errorf("%q is not an edit of a note", e.Verb)
	}
	_, err := log.Commit(audit.Entry{Actor: actor, Action: "note." + e.Verb, What: answer.Reply, Why: "The person edited a note"}, answer.Act)
	return err
}
