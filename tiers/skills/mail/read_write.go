package mail

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/runs"
	"max/tiers/skills/contact"
	"max/tiers/skills/oversight"
	"max/tiers/understanding"
)

var (
	asking      = pattern.Must(`ask|asking|asks|inviting|invite`)
	askingFirst = pattern.Must(`ask [her|him|them] {question}`)
	endsInAnd   = pattern.Must(`{request} (and|to)`)
	endsInAbout = pattern.Must(`{request} (about|regarding|re)`)
	// reported words tell of a question, and are not one: "ask if she's free".
	reported = pattern.Must(`(if|whether|to|for|about) {rest}`)
	direct   = pattern.Must(`[what|when|where|who|why|how|which] [time]
		(can|could|will|would|do|does|did|is|are|was|were|have|has|shall|should) {rest}`)
	// afterText may follow the words to send without being among them.
	afterText = pattern.Must(`instead|at the end|[by|in an|as an] (email|mail)|(to|in an email to) {who}|
		not {old}|for me`)
	everybody = pattern.Must(`all|everyone|everybody`)
	addition  = pattern.Must(`as well|also|too`)
)

// textIn is the words to send, just as they were said. They run to the end of the sentence unless
// what follows plainly belongs to the request, so that none is lost.
func textIn(in input) string {
	text := in.Slots["label"]
	at := strings.LastIndex(in.Said, text)
	if text == "" || at < 0 {
		return text
	}
	if after := in.Said[at+len(text):]; !says(after, afterText) || in.Exact && !says(after, pattern.Must(`instead`)) {
		text += after
	}
	text = strings.TrimSpace(text)
	if before := in.Said[:at]; strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "“") {
		text = strings.TrimRight(strings.TrimSuffix(text, "."), `"”`)
	}
	if slots, asks := pattern.NewSentence(text, nil).Slots(askingFirst); asks && says(in.Said[:at], endsInAnd) {
		text = slots["question"]
	} else if !pattern.NewSentence(in.Said[:at], nil).Has(asking) {
		if courteous := in.Said != in.Text && !says(text, direct); courteous { // "could you email…?" asks MAX
			return strings.TrimSuffix(text, "?")
		}
		return text
	}
	if says(text, reported) || !says(text, direct) {
		return ""
	}
	return strings.TrimRight(text, ".?") + "?"
}

// addressIn is empty where a pronoun means nobody in particular.
func addressIn(in input) Addressing {
	names := splitPeople(in.Slots["to"])
	if !in.Exact {
		names = splitPeople(strings.Join(in.Tagged("to"), ", "))
	}
	for i, name := range names {
		if names[i] = person(in, name); names[i] == "" {
			return Addressing{}
		}
	}
	return Addressing{To: strings.Join(names, ", ")}
}

func readWrite(in input) reading {
	args := writeArgs{Addressing: addressIn(in), Subject: in.Slots["item"], Text: textIn(in)}
	if before, _, _ := strings.Cut(in.Text, in.Slots["label"]); args.Subject == "" && says(before, endsInAbout) {
		args.Subject, args.Text = in.Slots["label"], "" // a topic is not the words to send
	}
	return understanding.Call(writeAction, args)
}

func (m *Mailbox) readReply(in input) reading {
	args := replyArgs{Text: textIn(in), All: outside(in).Has(everybody) || says(in.Slots["to"], everybody)}
	if name := in.Slots["to"]; !contact.IsPronoun(name) && !says(name, everybody) {
		args.From = person(in, name)
	}
	args.About = in.Slots["item"]
	messages, _ := m.view.Get(in) // the action reports a fault
	ids := pointedAt(in)
	if args.Filter != (Filter{}) {
		found, _ := m.find(actions.Context{Context: in, Now: in.Now}, args.Filter)
		if len(ids) == 1 && slices.Contains(found, messages.byID[ids[0]]) {
			args.ID = ids[0]
		}
		return understanding.Call(replyAction, args)
	}
	if len(ids) == 1 {
		args.ID = ids[0]
	}
	call := understanding.Call(replyAction, args)
	var choices []*message
	for _, id := range ids {
		if message := messages.byID[id]; message != nil {
			choices = append(choices, message)
		}
	}
	if len(ids) == 0 && !outside(in).Has(anyAge) {
		choices = messages.messages[:min(len(messages.messages), spokenMessages)]
	}
	if len(choices) > 1 {
		return call.Asking(whichMessage(choices))
	}
	return call
}

// readTold takes "tell her…" for a reply only straight after a message.
func (m *Mailbox) readTold(in input) reading {
	if len(in.Topic.IDs(messageKind)) == 0 {
		return nil
	}
	return m.readReply(in)
}

// draftIn is the draft that the talk is still of, or empty. A question about it points at nothing
// of its own.
func draftIn(in input) string {
	ids := in.Topic.IDs(draftKind)
	if len(ids) == 0 && slices.ContainsFunc([]string{changeAction, discardAction, sendAction}, in.Topic.Is) {
		ids = in.Dialogue.Latest(draftKind)
	}
	return append(ids, "")[0]
}

var (
	namesDraft = pattern.Must(`draft|drafted|reply|unsent|outbox|
		i (just|was) (wrote|writing)|i (dictated|started|wrote)`)
)

// ofMessage reports whether "it" is a message that came, which is not to be taken for a draft.
func ofMessage(in input) bool { return len(in.Topic.IDs(messageKind)) > 0 && !in.Has(namesDraft) }

func (m *Mailbox) readChange(in input) reading {
	if draftIn(in) == "" && (in.Exact || !in.Has(namesDraft)) {
		return nil
	}
	args := changeArgs{
		draftArgs:  draftArgs{ID: draftIn(in)},
		Addressing: addressIn(in),
		Also:       in.Class != changeAction || outside(in).Has(addition),
		Subject:    in.Slots["item"],
		Text:       textIn(in),
		Replace:    in.Slots["which"],
	}
	if args.Replace != "" {
		args.Text = in.Slots["label"]
	}
	return understanding.Call(changeAction, args)
}

func readDiscard(in input) reading {
	if ofMessage(in) {
		return understanding.Call(manageAction, actions.None{})
	}
	call := understanding.Call(discardAction, draftArgs{ID: draftIn(in)})
	if draftIn(in) == "" && !in.Has(namesDraft) {
		return call.Checking("Shall I discard your latest email draft?")
	}
	return call
}

func (m *Mailbox) readSend(in input) reading {
	if draftIn(in) == "" {
		if composed := m.readComposed(in); composed != nil {
			return composed
		}
	}
	if ofMessage(in) && in.Slots["to"] != "" {
		return understanding.Call(manageAction, actions.None{})
	}
	args := sendArgs{draftArgs: draftArgs{ID: draftIn(in)}, writeArgs: writeArgs{Addressing: addressIn(in)}}
	return understanding.Call(sendAction, args)
}

// readUnsend keeps "undo" after a send from reaching some earlier change.
func (m *Mailbox) readUnsend(in input) reading {
	if attempt, _ := attempts.Get(m.Log, draftIn(in)); !attempt.Sent {
		return nil
	}
	return understanding.Call(manageAction, Declined{Unsend: true})
}

// readComposed takes "it" for the text that a language model has just drafted.
func (m *Mailbox) readComposed(in input) reading {
	ids := in.Topic.IDs(oversight.Kind)
	if len(ids) == 0 || m.Runs == nil {
		return nil
	}
	run, err := m.Runs.Get(in, ids[0])
	if err != nil || run.Workflow != "draft" || run.Status == runs.Cancelled {
		return nil
	}
	args := sendArgs{writeArgs: writeArgs{Addressing: addressIn(in)}}
	for _, step := range run.Steps {
		if step.OnPath && step.Next == "review" {
			args.Text = step.Output
		} else if edited, was := strings.CutPrefix(step.Output, string(runs.Edit)+" "); was && step.Name == "review" {
			args.Text = edited
		}
	}
	if run.Question != nil && run.Question.Kind == runs.Review {
		args.Text, args.Run = run.Question.Subject, run.ID
	}
	if first, rest, more := strings.Cut(args.Text, "\n"); more && strings.HasPrefix(first, "Subject:") {
		args.Subject, args.Text = strings.TrimPrefix(first, "Subject:"), rest
	}
	if args.Text == "" {
		return nil
	}
	return understanding.Call(sendAction, args)
}
