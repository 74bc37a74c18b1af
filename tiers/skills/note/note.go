// Package note is the skill of keeping a person's words as they said them.
package note

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the notes.
var Skill = router.Skill{
	Data:   data,
	Verbs:  map[string]router.Verb{"note.add": add, "note.read": read, "note.delete": remove, "note.clear": removeAll},
	Deeds:  map[string]string{"note.add": "save that as a note", "note.clear": "delete those notes"},
	Answer: func(c router.Call) (skill.Plan, bool) { return save(c.Said, c.Now), true },
	Help: []router.Help{{Family: "note", Topic: "notes",
		Try: []string{"take a note: the boiler needs a new valve", "read my notes", "delete my last note"}}},
}

const readAtOnce = 5

type note struct {
	ID   string    `json:"id"`
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

const notes = audit.Table[note]("note")

var (
	noteWord = pattern.Must(`note|notes|memo|memos|notepad|notebook|jot|jotted|(write|wrote|take|written) [this|that|it|something] down`)
	lastWord = pattern.Must(`last|latest|newest|recent`)
	nothing  = pattern.Must(`this|that|it|something|for me|down|saying|of (this|that)`)
)

func add(c router.Call) (skill.Plan, bool) {
	text := c.Slots["text"]
	if text == "" || pattern.NewSentence(text, nil).Is(nothing) {
		return skill.Plan{Ending: skill.Unfinished, Answer: skill.Answer{Status: skill.Asked, Reply: "What's the note?"}}, c.Has(noteWord)
	}
	return save(text, c.Now), c.Has(noteWord)
}

func save(text string, now time.Time) skill.Plan {
	n := note{audit.NewID(), text, now}
	return skill.Plan{Skill: "note.add", Slots: skill.Slots{Label: text},
		Answer: skill.Answer{Reply: "Noted: " + n.sentence(), Focus: n.ID, Act: func(tx *audit.Tx) error { return notes.Put(tx, n.ID, n) }}}
}

func (n note) sentence() string {
	if strings.ContainsAny(n.Text[len(n.Text)-1:], ".!?") {
		return n.Text
	}
	return n.Text + "."
}

// meant are the notes that the request picks out, newest first.
func meant(c router.Call) []note {
	found := notes.All(c.Log)
	slices.Reverse(found)
	for _, word := range pattern.Words(c.Slots["topic"]) {
		found = slices.DeleteFunc(found, func(n note) bool {
			return !strings.Contains(" "+pattern.Plain(n.Text), " "+strings.TrimSuffix(word.Text, "s"))
		})
	}
	if c.Has(lastWord) {
		return found[:min(1, len(found))]
	}
	return found
}

func none(c router.Call) skill.Plan {
	if topic := c.Slots["topic"]; topic != "" {
		return skill.Plan{Answer: skill.Answer{Reply: "I have no note about " + topic + "."}}
	}
	return skill.Plan{Answer: skill.Answer{Reply: "You have no notes."}}
}

func read(c router.Call) (skill.Plan, bool) {
	found := meant(c)
	if len(found) == 0 {
		return none(c), c.Has(noteWord)
	}
	answer := skill.Answer{Reply: phrase.Count(len(found), "note") + "."}
	if len(found) > readAtOnce {
		answer.Reply += fmt.Sprintf(" Here are the newest %d.", readAtOnce)
	}
	for _, n := range found[:min(readAtOnce, len(found))] {
		answer.Reply += " " + n.At.In(c.Now.Location()).Format("January 2") + ": " + n.sentence()
	}
	if len(found) == 1 {
		answer.Focus = found[0].ID
	}
	return skill.Plan{Answer: answer}, c.Has(noteWord)
}

func remove(c router.Call) (skill.Plan, bool) {
	found := meant(c)
	id, follows := skill.FocusOf[string](c.Last(), "note")
	if n, ok := notes.Get(c.Log, id); ok && follows && c.Slots["topic"] == "" && !c.Has(lastWord) {
		found = []note{n}
	}
	ours := follows || c.Has(noteWord)
	switch len(found) {
	case 0:
		return none(c), ours
	case 1:
		return deletion(found, "Deleted the note: "+found[0].sentence()), ours
	}
	return skill.Plan{Answer: skill.Answer{
		Reply: fmt.Sprintf(`That could be %d notes. Say "delete my last note", or "delete the note about" and a word in it.`, len(found))}}, ours
}

func removeAll(c router.Call) (skill.Plan, bool) {
	found := meant(c)
	if len(found) == 0 {
		return none(c), c.Has(noteWord)
	}
	return deletion(found, "Deleted "+phrase.Count(len(found), "note")+`. Say "undo" if that was a mistake.`), c.Has(noteWord)
}

func deletion(gone []note, reply string) skill.Plan {
	return skill.Plan{Answer: skill.Answer{Reply: reply, Act: func(tx *audit.Tx) error {
		for _, n := range gone {
			if err := notes.Delete(tx, n.ID); err != nil {
				return err
			}
		}
		return nil
	}}}
}
