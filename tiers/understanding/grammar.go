package understanding

import (
	"io/fs"
	"strings"

	"max/internal/pattern"
	"max/tiers/actions"
)

// Grammar is how people ask for one skill's actions.
type Grammar struct {
	// Data holds phrasings.txt, the exact patterns, and examples.txt, the classifier's sentences.
	// Either may be absent. Both are in sections, each headed by a class: the name of an action, or a
	// kind of sentence such as "talk" or "question personal".
	Data fs.FS
	// Readers turn a sentence of a class into a call. A class of two words may share the reader of its
	// first. An action without one gets each slot as the argument of that name.
	Readers map[string]Reader
	// Recognizers know sentences by other means, such as a stored fact that has a question's words.
	Recognizers []Recognizer
	// Complete may give another reading of a sentence that a phrasing explains whole, as Input.Class.
	Complete Reader
	// Review may give another reading in place of the one that has won, as when that leaves words out.
	Review func(in Input, won Meaning) *Reading
	// Kinds adds kinds of slot to duration, number and name. All skills share them.
	Kinds pattern.Kinds
	// Closed lists the classes whose phrasings nothing could follow, so that MAX answers at once.
	Closed []string
	Help   []Help
	// Names are the words that the person has given to things, and People the names of people.
	// Hearing expects both.
	Names, People func() []string
	// Bind receives the finished Understanding, for a skill whose requests have others as their parts.
	Bind func(*Understanding)
}

// Reader finds the arguments in a sentence whose class is decided. It changes nothing, and returns
// nil if the words make no sense as that class.
type Reader func(in Input) *Reading

// Recognizer gives a reading of a sentence with its confidence, or nil. All are asked, and compete
// with the phrasings and the classifier.
type Recognizer func(in Input) (*Reading, Confidence)

// Reading is one request that the words hold.
type Reading struct {
	Call actions.Call
	// Ask, if set, is asked in place of making the call, as when a word is not accounted for.
	Ask *actions.Question
	// Check, if set, is asked before the call changes anything, and a yes then makes it.
	Check string
	// Preface says that this only prepares the next reading, which gives the turn its skill.
	Preface bool
	// Also are further calls that the same words ask for, as when two timers are set at once.
	Also []actions.Call

	class string
}

// Call is the reading that calls an action with its argument struct.
func Call(action string, args any) *Reading { return &Reading{Call: actions.NewCall(action, args)} }

// each gives a reading for every call. A check stands for all of them.
func (r Reading) each() []Reading {
	all := []Reading{r}
	for _, call := range r.Also {
		all = append(all, Reading{Call: call, Check: r.Check, class: r.class})
	}
	return all
}

// Checking has the person agree before anything changes.
func (r *Reading) Checking(question string) *Reading {
	r.Check = question
	return r
}

// Asking has a question answered first. The answer completes this reading's call.
func (r *Reading) Asking(q actions.Question) *Reading {
	r.Ask = &q
	return r
}

// Help says what a family is for.
type Help struct {
	Family string
	Topic  string   // plural, as in "I can help with timers"
	Words  []string // what people call it, in the singular, as in "no, I meant a timer"
	Try    []string // requests that match a phrasing
}

// Advice gives the requests to try, as a sentence.
func (h Help) Advice() string { return `Try "` + strings.Join(h.Try, `", or "`) + `".` }

func agreeTo(text string) actions.Question {
	return actions.Question{Text: text, Takes: actions.Agreement}
}
