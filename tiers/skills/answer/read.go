package answer

import (
	"cmp"
	"strings"

	"max/internal/pattern"
	"max/tiers/dialogue"
	"max/tiers/skills/answer/chat"
	"max/tiers/understanding"
)

// How probable it must be that a question is about the person, for memory to get it: on the
// classifier's word alone, and where the words speak of the person's things too.
const (
	likelyPersonal   = 0.35
	possiblyPersonal = 0.1
)

const (
	sureOfLack   = 0.7 // from this probability on, MAX names what it lacks
	likelyAction = 0.4
)

type recallArgs struct {
	Question string `json:"question"`
}

// readQuestion keeps a question about the person from the bare model, which could only invent.
func (a answerer) readQuestion(in understanding.Input) *understanding.Reading {
	odds := in.Odds("question personal")
	if asksWhatIsOwned(in) || odds >= likelyPersonal || (odds >= possiblyPersonal || !in.Classified()) &&
		a.Personal(in) {
		return understanding.Call("memory.recall", recallArgs{in.Text})
	}
	return understanding.Call(actionAsk, askArgs{Question: in.Said})
}

var owning = pattern.Must(`do (i|we) (have|own) (a|an|any) {thing}`)

func asksWhatIsOwned(in understanding.Input) bool {
	return pattern.NewSentence(in.Text, nil).Is(owning)
}

func (a answerer) readTalk(in understanding.Input) *understanding.Reading {
	if asksWhatIsOwned(in) {
		return a.readQuestion(in)
	}
	return understanding.Call(actionAsk, askArgs{Question: in.Said, Talk: true})
}

func readUnable(in understanding.Input) *understanding.Reading {
	var args Unable
	if in.Class == understanding.UnablePart {
		args.Part = in.Text
	} else if in.Odds(in.Class) > sureOfLack {
		args.Lacks = strings.TrimPrefix(in.Class, understanding.Unable+" ")
	}
	return understanding.Call(actionUnable, args)
}

// readUnclear takes words that fit no class well. If they may be a request, no model answers them.
func (a answerer) readUnclear(in understanding.Input) *understanding.Reading {
	question, talk := in.Odds("question"), in.Odds("talk")+in.Odds("statement")
	switch {
	case !in.Classified():
		return a.readQuestion(in)
	case 1-question-talk >= likelyAction && question < likelyAction:
		return cmp.Or(a.Interpret(in), understanding.Call(actionUnable, Unable{Unclear: true}))
	case question > talk:
		return a.readQuestion(in)
	}
	return a.readTalk(in)
}

// recognizeAssent takes a bare "thanks" or "yes", unless it answers what a model has just asked.
func recognizeAssent(in understanding.Input) (*understanding.Reading, understanding.Confidence) {
	assent, history := dialogue.ReadAssent(in.Said), in.Dialogue.History
	if assent == dialogue.Neither {
		return nil, 0
	}
	if n := len(history); n > 0 && assent != dialogue.Thanks {
		if last := history[n-1]; chat.ByModelAlone(last) && strings.HasSuffix(chat.Bare(last.Reply), "?") {
			return understanding.Call(actionAsk, askArgs{Question: in.Said, Talk: true}), understanding.Hinted
		}
	}
	args := Acknowledged{Thanks: assent == dialogue.Thanks, Yes: assent == dialogue.Yes}
	return understanding.Call(actionAcknowledge, args), understanding.Awaited
}
