package actions

// Takes is the kind of answer that a question takes.
type Takes string

// The kinds of answer, and what each puts in the question's argument.
const (
	Words     Takes = "words"     // any words, as they were said
	Name      Takes = "name"      // a few words that name something
	Items     Takes = "items"     // words that name things, as a list with one entry
	Number    Takes = "number"    // a number
	Duration  Takes = "duration"  // a number of seconds
	Moment    Takes = "moment"    // words about time, on a line after any that the argument has
	OneOf     Takes = "one_of"    // the ID of one of the choices
	Afresh    Takes = "afresh"    // nothing: the next words are understood on their own
	Agreement Takes = "agreement" // nothing: a yes or an okay makes the call
	PlainYes  Takes = "plain_yes" // nothing: only a plain yes makes the call
)

// Question is something that MAX has asked, with the call that its answer completes.
// Its JSON is a stored format.
type Question struct {
	Text     string `json:"text"`
	Takes    Takes  `json:"takes"`
	Call     Call   `json:"call"`
	Argument string `json:"argument,omitempty"`

	Choices []Choice `json:"choices,omitempty"`
	// All names the argument that "both" or "all of them" sets to true, if they are an answer.
	All string `json:"all,omitempty"`
	// Count is an amount that was given without its unit, for a Duration.
	Count float64 `json:"count,omitempty"`

	// OnNo and OnCancel are called on a no and on a "never mind". Without them, those drop the question.
	OnNo     *Call `json:"on_no,omitempty"`
	OnCancel *Call `json:"on_cancel,omitempty"`
}

// Choice is one answer to "Which one?".
type Choice struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Words are others that tell it apart, such as "evening".
	Words string `json:"words,omitempty"`
}

// Need is the error of an action that lacks an argument. In the conversation, text is asked and
// the answer completes the call.
func Need(argument string, takes Takes, text string) error {
	return Ask(Question{Text: text, Takes: takes, Argument: argument})
}

// Ask is Need for any question. An empty Call stands for the one that is being decided.
func Ask(q Question) error { return asking{q} }

type asking struct{ question Question }

func (a asking) Error() string { return a.question.Text }
