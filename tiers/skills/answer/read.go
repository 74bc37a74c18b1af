package answer

import (
	"cmp"
	"strings"

	"max/tiers/dialogue"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

const (
	sureOfLack   = 0.7 // from this probability on, MAX names what it lacks
	likelyAction = 0.4
	// shownGeneral outranks any guess of the classifier, but not an answer from the person's own memory.
	shownGeneral = understanding.Awaited - 0.005
)

type recallArgs struct {
	Question string `json:"question"`
}

// readQuestion keeps a question about the person from any site, and from the bare model, which
// could only invent.
func (a answerer) readQuestion(in understanding.Input) *understanding.Reading {
	if a.Concern(in) != english.General {
		return understanding.Call("memory.recall", recallArgs{in.Text})
	}
	return cmp.Or(a.Library.Read(in), understanding.Call(actionAsk, askArgs{Question: in.Said, Library: true}))
}

// recognizeGeneral takes a question that only sounds as if it were about the person's own affairs.
func (a answerer) recognizeGeneral(in understanding.Input) (*understanding.Reading, understanding.Confidence) {
	if !a.Library.Connected() || in.Odds("question") < likelyAction {
		return nil, 0
	}
	if concern := a.Concern(in); concern == english.General || !a.Library.ShowsGeneral(in, concern) {
		return nil, 0
	}
	return understanding.Call(actionAsk, askArgs{Question: in.Said, Library: true}), shownGeneral
}

func (a answerer) readTalk(in understanding.Input) *understanding.Reading {
	if a.Concern(in) != english.General {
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
