package note

import (
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/actions"
)

const longestNote = 10_000 // bytes

// Note is a person's words, and when they gave them. Its JSON is a stored format.
type Note struct {
	ID   string    `json:"id"`
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

const notes = audit.Table[Note]("note")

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

// sentence ends a text with a full stop, unless it has ended already.
func sentence(text string) string {
	if bare := strings.TrimRight(text, `"”')`); strings.TrimRight(bare, ".!?…") != bare {
		return text
	}
	return text + "."
}

func idsOf(all []Note) (ids []string) {
	for _, n := range all {
		ids = append(ids, n.ID)
	}
	return ids
}

// pick says which notes are meant. The zero pick is all.
type pick struct {
	ID    string `json:"id,omitempty" jsonschema:"a note's id"`
	Topic string `json:"topic,omitempty" jsonschema:"words that the note has"`
	Day   string `json:"day,omitempty" jsonschema:"the day it was written, as 2026-03-04"`
	Last  bool   `json:"last,omitempty" jsonschema:"only the newest that fits"`
}

var smallWords = strings.Fields("a an the my our that this about of for on in to with and one note notes")

// telling are the words of the topic that can tell notes apart, without their endings.
func (p pick) telling() (words []string) {
	for word := range strings.FieldsSeq(pattern.Folded(p.Topic)) {
		if !slices.Contains(smallWords, word) {
			words = append(words, strings.TrimSuffix(strings.TrimSuffix(word, "s"), "'"))
		}
	}
	return words
}

// among gives the notes that fit, newest first.
func (p pick) among(state audit.State, zone *time.Location) []Note {
	words := p.telling()
	if len(words) == 0 && p.Topic != "" {
		words = []string{strings.ToLower(p.Topic)}
	}
	found := slices.DeleteFunc(notes.All(state), func(n Note) bool {
		otherNote := p.ID != "" && n.ID != p.ID
		otherDay := p.Day != "" && n.At.In(zone).Format(time.DateOnly) != p.Day
		return otherNote || otherDay || !n.hasAll(words)
	})
	slices.Reverse(found)
	if p.Last {
		return found[:min(1, len(found))]
	}
	return found
}

// shortWord is the most letters of a word that is not taken for the start of a longer one: "car", "carpet".
const shortWord = 4

func (n Note) hasAll(words []string) bool {
	if len(words) == 0 {
		return true
	}
	own := strings.Fields(pattern.Folded(n.Text))
	return !slices.ContainsFunc(words, func(word string) bool {
		return !slices.ContainsFunc(own, func(candidate string) bool {
			ending, begins := strings.CutPrefix(candidate, word)
			return begins && (len(word) > shortWord || slices.Contains(endings, ending))
		})
	})
}

var endings = []string{"", "s", "es", "'s", "s's", "ed", "ing"}

func (p pick) missing() error {
	switch {
	case p.ID != "":
		return actions.Refuse(actions.NotFound, "That note is no longer there.")
	case p.Topic != "":
		return actions.Refuse(actions.NotFound, "I have no note about %s.", p.Topic)
	case p.Day != "":
		return actions.Refuse(actions.NotFound, "I have no note from that day.")
	}
	return actions.Refuse(actions.NotFound, "You have no notes.")
}
