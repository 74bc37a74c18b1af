package voice

import (
	"context"
	"strings"
	"time"

	"max/voice/recognize"
	"max/voice/wake"
)

// judge recognises the utterance, decides whether it is for MAX, and drafts the answer.
func (t *turn) judge() (verdict, error) {
	start := time.Now()
	heard, err := t.recognize()
	if err != nil {
		return verdict{}, err
	}
	t.ms["recognize"] = since(start)

	u := t.reconsider(t.calledOverTalk(t.address(heard)))
	if v, settled := t.screen(u); settled {
		return v, nil
	}
	t.awaitAnnouncement()
	reopened := !u.named && !u.disputed && t.continues(u.request, u.words)
	if reopened {
		u.discard()
		t.reopen(u.request)
	} else {
		t.request, t.draft = u.request, t.draftOf(u)
	}
	switch {
	case !reopened && !u.named && t.likelyNoise(u):
		return ignored, nil
	case t.garbled(u):
		t.draft = nil
		return verdict{wait: waitHesitant, named: u.named, prompt: unclearReply}, nil
	}
	t.shaky = !reopened && u.Confidence < unsure && !t.draft.Direct()
	t.loop.Observer.Words(t.request)
	draft := t.draft
	t.loop.running.Go(func() { t.mouth.presynthesize(draft.Peek()) })
	wait, err := t.patience(t.tone)
	if u.completed() || t.faint(u) { // a recogniser tends to finish a sentence that was broken off
		wait = max(wait, waitOpen)
	}
	return verdict{wait: wait, named: u.named}, err
}

// utterance is a transcript, read for MAX's name.
type utterance struct {
	recognize.Transcript
	words   string // plain, and empty if they were made up
	request string // as written, without the name
	named   bool

	first    *recognize.Transcript // the fast recogniser's, if this is the accurate one's
	disputed bool                  // the accurate recogniser heard something else, or nothing

	draft  Draft // nil until draftOf
	cancel context.CancelFunc
}

// completed reports that only the accurate recogniser heard the last words.
func (u *utterance) completed() bool {
	return u.first != nil && u.first.Text != "" && !agree(u.first.Text, u.Text) &&
		strings.HasPrefix(asSpoken(u.Text), asSpoken(u.first.Text))
}

func (t *turn) address(heard recognize.Transcript) *utterance {
	u := &utterance{Transcript: heard}
	if !t.hallucinated(heard) {
		u.words = plain(heard.Text)
		u.request, u.named = wake.Find(heard.Text, t.loop.Settings().Name, heard.Doubt)
	}
	return u
}

// draftOf drafts the answer, once. The draft ends with the turn, or at discard.
func (t *turn) draftOf(u *utterance) Draft {
	if u.draft == nil {
		t.awaitAnnouncement()
		var ctx context.Context
		ctx, u.cancel = context.WithCancel(t.ctx)
		u.draft = t.loop.Answerer.Prepare(ctx, u.request, rewording(u.Transcript, u.request))
	}
	return u.draft
}

func (u *utterance) discard() {
	if u.draft != nil {
		u.cancel()
		u.draft = nil
	}
}

func (t *turn) awaitAnnouncement() {
	if t.follows != nil {
		t.follows.awaitHeard()
	}
}

func (t *turn) forMAX(u *utterance) bool {
	stoppable := t.over != nil || t.loop.Settings().Stoppable
	return u.named || t.awake || (stoppable && halt.MatchString(u.words))
}

// overheard reports MAX's own reply, or a listener's "yeah" during it.
func (t *turn) overheard(u *utterance) bool {
	return t.over != nil && (echoes(u.Text, t.over.mouth.said()) || backchannel.MatchString(u.words))
}

// screen settles an utterance that holds no request for MAX.
func (t *turn) screen(u *utterance) (v verdict, settled bool) {
	switch words := u.words; {
	case t.overheard(u):
		return ignored, true
	case !t.forMAX(u):
		v = ignored
		v.chatter = strings.Count(words, " ") > 1
		return v, true
	case words == "" && t.distinct && !t.askedToRepeat && t.over == nil:
		return verdict{wait: waitHesitant, prompt: unclearReply}, true
	case words == "" || murmur.MatchString(words):
		return ignored, true
	case u.request == "":
		return verdict{wait: waitHesitant, named: true, prompt: calledReply}, true
	}
	return verdict{}, false
}

// faint reports sound that neither the detector nor the recogniser is sure of.
func (t *turn) faint(u *utterance) bool { return !t.distinct && u.Confidence < 0.85 }

// likelyNoise reports a sneeze or a murmur, which can pass for a few words but not for a short command.
func (t *turn) likelyNoise(u *utterance) bool {
	answersPrompt := t.reopens != nil && t.reopens.draft == nil
	if t.begun || answersPrompt {
		return false
	}
	plainly := t.plainly(u) && (u.first != nil || !t.draft.Changes())
	faint := t.faint(u) && !plainly
	oneWordOverReply := t.over != nil && !strings.Contains(u.words, " ")
	shortCommand := t.draft.Direct() && (!faint || !t.draft.Guessed()) && strings.Count(u.words, " ") <= 1
	return (faint || oneWordOverReply) && !shortCommand
}

// recognize is the fast recogniser's transcript.
func (t *turn) recognize() (recognize.Transcript, error) { return t.firstOpinion(t.pieces) }

func (t *turn) firstOpinion(pieces []*piece) (recognize.Transcript, error) {
	return t.transcribe(t.loop.Engines.recognizer, pieces, func(p *piece) *transcriptCache { return &p.heard })
}

func (t *turn) transcribe(
	r Recognizer, pieces []*piece, cache func(*piece) *transcriptCache,
) (whole recognize.Transcript, err error) {
	for _, p := range pieces {
		heard := cache(p).Load()
		if heard == nil {
			fresh, err := r.Transcribe(t.ctx, p.samples)
			if err != nil {
				return whole, err
			}
			heard = &fresh
			cache(p).Store(heard)
		}
		if len(pieces) == 1 {
			return preferShortWord(*heard), nil
		}
		whole.Text = joinParts(whole.Text, heard.Text)
		whole.Confidence = max(whole.Confidence, heard.Confidence)
		whole.Weakest = max(whole.Weakest, heard.Weakest)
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

// garbled reports words that are too uncertain to keep as a fact, or to act on. Their repeat is taken
// as heard, unless it is a change that both recognisers doubt: somebody else may have spoken first.
func (t *turn) garbled(u *utterance) bool {
	checked := u.first != nil
	switch {
	case isRefusal(u.words):
		return false
	case t.askedToRepeat:
		return checked && t.draft.Changes() && u.Confidence < unsureOfChange && !u.reliable(t.draft)
	case mayBeNo(u.Transcript), t.draft.Unprompted() && u.Confidence < 0.7:
		return true
	case checked && (t.loudRoom || !t.distinct) && t.draft.Changes() && t.draft.Unclear():
		return !agree(u.first.Text, u.Text) // through noise, almost any mending is likely
	}
	return (t.draft.Changes() || checked && t.draft.Direct()) && !u.reliable(t.draft)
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
	case previous == nil || previous.draft == nil || previous.shaky:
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
