// Package goal has the steps of a goal, and reads those that fit no frame of package parse. The
// classifier's tagger marks their parts: what to look for, a condition, and the word and the details
// of each deed. This package only puts them in order.
//
// The steps come from the person's words alone. What a step finds can fill an argument of a later
// one, and can never add a step or choose an action.
package goal

import "slices"

// Class is the classifier's class of a goal, and the action that starts on one.
const Class = "agent.start"

// Kind is what a step does. That of a deed is also the tagger's slot for the word that names it.
type Kind string

// The kinds of step.
const (
	Find   Kind = "find"
	Check  Kind = "check"
	Calc   Kind = "calc"
	Add    Kind = "add"
	Remove Kind = "remove"
	Move   Kind = "move"
	Remind Kind = "remind"
	Alarm  Kind = "alarm"
	Timer  Kind = "timer"
	Event  Kind = "event"
	Note   Kind = "note"
	Draft  Kind = "draft"
	Tell   Kind = "tell"
	// Remember keeps what was found as a fact, with its source.
	Remember Kind = "remember"
	// Other is any other request, which is understood as if it stood alone.
	Other Kind = "do"
)

// actionOf gives the action behind each deed that has one of its own.
var actionOf = map[Kind]string{
	Add:    "list.add",
	Remove: "list.remove",
	Move:   "list.move",
	Remind: "reminder.set",
	Alarm:  "alarm.set",
	Timer:  "timer.set",
	Event:  "calendar.add",
	Note:   "note.add",
	Draft:  "draft.write",

	Remember: "memory.cite",
}

// Action is the action behind a deed, or empty.
func (k Kind) Action() string { return actionOf[k] }

// Want is the type of value that a step needs found.
type Want string

// The types of value.
const (
	Words  Want = "words"
	Items  Want = "items"
	Date   Want = "date"
	Length Want = "length"
	Number Want = "number"
	Person Want = "person"
	Gap    Want = "gap" // free time in the calendar
)

// Figure is how several values make one.
type Figure string

// The figures.
const (
	Count Figure = "count"
	Sum   Figure = "sum"
	Gist  Figure = "gist" // the key sentences of a text
)

// OrDay parts the days of a Subject's When, of which any one will do for free time.
const OrDay = "; or "

// Subject is what to look for, in the person's words. Its JSON is a stored format.
type Subject struct {
	Asks   []string `json:"asks,omitempty"`
	Source string   `json:"source,omitempty"` // where to look
	About  string   `json:"about,omitempty"`  // what else was said, which may tell whose it is
	From   string   `json:"from,omitempty"`   // the name of a list
	Free   string   `json:"free,omitempty"`   // words about free time
	Part   string   `json:"part,omitempty"`   // which part of what is there
	When   string   `json:"when,omitempty"`
	Length string   `json:"length,omitempty"`
	Figure Figure   `json:"figure,omitempty"`
}

func (s Subject) isWholeList() bool {
	return s.From != "" && len(s.Asks) == 0 && s.Source+s.Part == "" && s.Figure == ""
}

// Need is what a finding must be, to be of use. Its JSON is a stored format.
type Need struct {
	Want Want `json:"want,omitempty"`
	// Each wants every date that fits, Timed a time of day, and Past may have a date that has gone.
	Each  bool `json:"each,omitempty"`
	Timed bool `json:"timed,omitempty"`
	Past  bool `json:"past,omitempty"`
	// ForCalendar says that the date is to go into the calendar, so it is not looked for there.
	ForCalendar bool `json:"for_calendar,omitempty"`
	// Enclosed says that the next deed holds it besides its own words, and can be done without it.
	Enclosed bool `json:"enclosed,omitempty"`
}

// Branch is the outcome of the last check that a step depends on.
type Branch string

// The branches. A step with none is always taken.
const (
	Then Branch = "then"
	Else Branch = "else"
)

// Step is one step of a goal. Its JSON is a stored format.
type Step struct {
	Kind Kind `json:"kind"`
	// Words are the word that names a deed, or else all of a condition, a sum or another request.
	// Those of a Find are the words of a message that its finding stands for.
	Words string `json:"words,omitempty"`
	Only  Branch `json:"only,omitempty"`

	Subject Subject `json:"subject,omitzero"`
	// Need is what a Find looks for. A deed that has one uses what was found last.
	Need   Need `json:"need,omitzero"`
	Unless bool `json:"unless,omitempty"`

	List  string   `json:"list,omitempty"`
	Items []string `json:"items,omitempty"`
	// Lack leaves out what the person has: the Items, and whatever is on the list that Have names.
	Lack bool   `json:"lack,omitempty"`
	Have string `json:"have,omitempty"`

	Label  string   `json:"label,omitempty"`
	Link   string   `json:"link,omitempty"` // the word before the label
	Says   []string `json:"says,omitempty"` // the parts of a message
	To     string   `json:"to,omitempty"`
	When   string   `json:"when,omitempty"`
	Length string   `json:"length,omitempty"`
	Shifts []string `json:"shifts,omitempty"` // from the date that is found: "a week before"
	// Moves says that the event is in the calendar already, and is to get the date that is found.
	Moves bool `json:"moves,omitempty"`
}

// IsDeed reports whether the step is one that the person asked for, and not a means to one.
func (s Step) IsDeed() bool { return s.Kind != Find && s.Kind != Check && s.Kind != Calc }

// Said is the goal's words that the step has.
func (s Step) Said() []string {
	subject := s.Subject
	words := slices.Concat([]string{s.Words}, subject.Asks, []string{
		subject.Free, subject.Part, subject.Source, subject.From, subject.When, subject.Length, subject.About,
		s.Label, s.To, s.List, s.Have, s.When, s.Length,
	}, s.Items, s.Shifts, s.Says)
	return slices.DeleteFunc(words, func(w string) bool { return w == "" })
}

// Plan is a goal as it was read.
type Plan struct {
	Steps []Step
	// Whole is false if words that could change the meaning have no place in the steps.
	Whole bool
	// Framed says that the frames of package parse read it, and not the tagger.
	Framed bool
	// LooksFirst says that the words begin with what to find, or with a condition.
	LooksFirst bool
	// Conditional says that they have a condition anywhere.
	Conditional bool
	// Clauses are the goal's words between its joints.
	Clauses []string
}

// Depends reports whether the plan has a deed that rests on something that must be looked up.
func (p Plan) Depends() bool {
	steps := p.Steps
	if n := len(steps); n > 2 && steps[n-1].Kind == Tell && steps[n-2].Subject.isWholeList() {
		steps = steps[:n-2] // reading a list out is a request of its own
	}
	looks := func(s Step) bool { return s.Kind == Find || s.Kind == Check }
	return slices.ContainsFunc(steps, looks) && slices.ContainsFunc(steps, Step.IsDeed)
}

// Keeps reports whether what one clause finds is put into a note or a message by another.
func (p Plan) Keeps() bool {
	keeps := func(s Step) bool { return (s.Kind == Note || s.Kind == Draft) && s.Need.Want != "" && s.Label == "" }
	return p.Whole && p.LooksFirst && len(p.Clauses) > 1 && slices.ContainsFunc(p.Steps, keeps)
}
