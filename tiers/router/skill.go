package router

import (
	"context"
	"io/fs"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skill"
	"max/tiers/skills/schedule"
)

// Skill is all that the router knows about a tier 1 skill. docs/skills.md shows how to write one.
type Skill struct {
	// Data holds phrasings.txt, the exact patterns, and examples.txt, the classifier's
	// sentences. Both are in sections, each headed "# " and a key of Verbs.
	Data fs.FS
	// Verbs are keyed by "family.verb", which is also a plan's Skill unless the verb sets one.
	Verbs map[string]Verb
	// Deeds word a verb after "Shall I", where "pause the timer" for timer.pause is no model.
	Deeds map[string]string
	// Kinds adds kinds of slot to duration, number and name. All skills share them.
	Kinds pattern.Kinds
	// Answer is given the words that follow this skill's own question (Status Asked), when
	// they match no phrasing. It must set the plan's Skill.
	Answer Verb
	// Help has an entry for each family.
	Help []Help
	// Names are the words that the person has given to things, which hearing then expects.
	Names func(audit.State) []string
	// Due is what the skill has waiting to ring.
	Due schedule.Source
	// Open runs once for a data folder, to register undoers.
	Open func(*audit.Log)
}

// Help says what a family is for.
type Help struct {
	Family string
	Topic  string   // plural, as in "I can help with timers"
	Try    []string // requests that match a phrasing
}

// Advice gives the requests to try, as a sentence.
func (h Help) Advice() string { return `Try "` + strings.Join(h.Try, `", or "`) + `".` }

// Verb decides one kind of request, and changes nothing. It returns false if the words are not
// its own after all. Its Act may share a transaction with another's, so it reads what it
// changes from the transaction.
type Verb func(c Call) (skill.Plan, bool)

// Call is a request on its way to a verb. Text has lost "please", "could you" and the like.
type Call struct {
	skill.Request
	Ctx context.Context
	Log *audit.Log // for reading
	// Said is the request as it came.
	Said string
	// Exact says that a phrasing matched and filled Slots, with the person's own spelling.
	// Otherwise the verb was guessed: Slots holds what its loose phrasings found, if anything,
	// and it finds other details in Text, and declines if they make no sense.
	Exact bool
	Slots map[string]string
}

// Has reports whether the pattern fits anywhere in the text.
func (c Call) Has(p pattern.Pattern) bool { return pattern.NewSentence(c.Text, nil).Has(p) }

// Duration is the value of a slot of that kind, or 0.
func (c Call) Duration(slot string) time.Duration {
	if found := phrase.Durations(c.Slots[slot]); len(found) > 0 {
		return found[0].Value
	}
	return 0
}

// Number is the value of a slot of that kind.
func (c Call) Number(slot string) (float64, bool) {
	if found := phrase.Numbers(c.Slots[slot]); len(found) > 0 {
		return found[0].Value, true
	}
	return 0, false
}
