package voice

import (
	"strings"
	"sync"
	"time"

	"max/voice/recognize"
	"max/voice/wake"
)

// judge recognises the utterance, decides whether it is for MAX, and drafts the answer.
func (t *turn) judge() (verdict, error) {
	start, last := time.Now(), t.pieces[len(t.pieces)-1]
	tone := sync.OnceValues(func() (float64, error) { return t.loop.Engines.turnEnd.Finished(last.samples) })
	if t.awake { // recognition leaves a core free, and the language model will not
		t.loop.running.Go(func() { _, _ = tone() })
	}
	heard, err := t.recognize()
	if err != nil {
		return verdict{}, err
	}
	t.ms["recognize"] = since(start)

	request, named := wake.Find(heard.Text, t.loop.Settings().Name, heard.Doubt)
	words := plain(heard.Text)
	if t.hallucinated(heard) {
		words, named = "", false
	}
	if v, settled := t.screen(heard, words, request, named); settled {
		return v, nil
	}

	if t.follows != nil {
		t.follows.awaitHeard()
	}
	if !named && t.continues(request, words) {
		t.reopen(request)
	} else {
		t.request = request
		t.draft = t.loop.Answerer.Prepare(t.ctx, request, rewording(heard, request))
		if !named && t.likelyNoise(heard, words) {
			return ignored, nil
		}
		if t.garbled(heard) {
			t.draft = nil
			return verdict{wait: waitHesitant, named: named, prompt: unclearReply}, nil
		}
	}
	t.loop.Observer.Words(t.request)
	wait, err := t.patience(tone)
	return verdict{wait: wait, named: named}, err
}

// screen settles an utterance that holds no request for MAX.
func (t *turn) screen(heard recognize.Transcript, words, request string, named bool) (v verdict, settled bool) {
	stoppable := t.over != nil || t.loop.Settings().Stoppable
	forMAX := named || t.awake || (stoppable && halt.MatchString(words))
	switch {
	case t.over != nil && (echoes(heard.Text, t.over.mouth.said()) || backchannel.MatchString(words)):
		return ignored, true
	case !forMAX:
		v = ignored
		v.chatter = strings.Count(words, " ") > 1
		return v, true
	case words == "" && t.distinct && !t.askedToRepeat && t.over == nil:
		return verdict{wait: waitHesitant, prompt: unclearReply}, true
	case words == "" || murmur.MatchString(words):
		return ignored, true
	case request == "":
		return verdict{wait: waitHesitant, named: true, prompt: calledReply}, true
	}
	return verdict{}, false
}

// likelyNoise reports a sneeze or a murmur, which can pass for a few words but not for a short command.
func (t *turn) likelyNoise(heard recognize.Transcript, words string) bool {
	answersPrompt := t.reopens != nil && t.reopens.draft == nil
	if t.begun || answersPrompt {
		return false
	}
	faint := !t.distinct && heard.Confidence < 0.85
	oneWordOverReply := t.over != nil && !strings.Contains(words, " ")
	shortCommand := t.draft.Direct() && (!faint || !t.draft.Guessed()) && strings.Count(words, " ") <= 1
	return (faint || oneWordOverReply) && !shortCommand
}

func (t *turn) recognize() (whole recognize.Transcript, err error) {
	for _, p := range t.pieces {
		heard := p.heard.Load()
		if heard == nil {
			fresh, err := t.loop.Engines.recognizer.Transcribe(t.ctx, p.samples)
			if err != nil {
				return whole, err
			}
			heard = &fresh
			p.heard.Store(heard)
		}
		if len(t.pieces) == 1 {
			return preferShortWord(*heard), nil
		}
		whole.Text = joinParts(whole.Text, heard.Text)
		whole.Confidence = max(whole.Confidence, heard.Confidence)
	}
	return whole, nil
}

// hallucinated reports words that the recogniser made up. It does so most for sound that is hardly speech.
func (t *turn) hallucinated(heard recognize.Transcript) bool {
	if t.distinct || t.begun {
		return heard.Confidence < 0.2
	}
	return heard.Confidence < 0.3 || heard.Reluctant || phantom.MatchString(plain(heard.Text))
}

// garbled reports a statement that is too uncertain to keep as a fact. Its repeat is taken as heard.
func (t *turn) garbled(heard recognize.Transcript) bool {
	return t.draft.Unprompted() && heard.Confidence < 0.7 && !t.askedToRepeat
}

// rewording scores another wording of the request, with the name left where it was said.
func rewording(heard recognize.Transcript, request string) func(string) float64 {
	if heard.Doubt == nil {
		return nil
	}
	before, after, _ := strings.Cut(heard.Text, request)
	return func(wording string) float64 { return heard.Doubt(before + wording + after) }
}

// continues reports whether rest is the remainder of the request that was just answered.
func (t *turn) continues(rest, words string) bool {
	previous := t.reopens
	switch {
	case previous == nil || previous.draft == nil:
		return false
	case previous.retracted.Load(): // at a pause further back in these same words
		return true
	case halt.MatchString(words):
		return false
	}
	return previous.draft.Continues(t.ctx, rest, joinParts(previous.request, rest))
}

// reopen stops and reverses the turn that was ended too soon, and drafts both parts as one request.
func (t *turn) reopen(rest string) {
	previous := t.reopens
	previous.retract.Do(func() {
		previous.retracted.Store(true)
		previous.cancel()
		<-previous.done
		previous.draft.Retract()
	})
	t.request = joinParts(previous.request, rest)
	t.draft = t.loop.Answerer.Prepare(t.ctx, t.request, nil)
}
