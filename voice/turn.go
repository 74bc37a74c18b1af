package voice

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"max/voice/recognize"
	"max/voice/wake"
)

// How long a pause must last to end the turn, before the patience setting.
const (
	waitClosed     = 128 * time.Millisecond
	waitOpen       = 576 * time.Millisecond // outlasts a pause of half a second
	waitHesitant   = 1200 * time.Millisecond
	waitUnfinished = 2 * time.Second
	waitIgnored    = 320 * time.Millisecond
)

const (
	calledReply  = "Yes?"
	unclearReply = "Sorry, say that again?"
)

// situation is what the loop knew as an utterance began.
type situation struct {
	awake    bool  // it needs no name
	over     *turn // the reply it was spoken over, or just after
	reopens  *turn // the turn that had only just been taken as finished
	begun    bool  // at an earlier pause, its words were a request
	confused bool  // MAX has asked for a repeat already
}

// verdict is what the words so far amount to.
type verdict struct {
	wait    time.Duration
	ignored bool
	chatter bool // somebody's words, not for MAX
	named   bool
	prompt  string // MAX's own question, when there is no request to answer
}

// turn is one attempt at an answer, begun at a pause. One goroutine takes it through its
// stages, and it has no effect or sound until the loop confirms that the person has finished.
type turn struct {
	loop   *Loop
	ctx    context.Context
	cancel context.CancelFunc
	situation
	spoken, typed bool // neither for an announcement
	pieces        []*piece
	distinct      bool // the sound was plainly speech
	lastSound     time.Time
	verdict       *verdict      // the loop's
	confirmedAt   time.Duration // on the loop's clock
	confirm, done chan struct{}

	// Written before the verdict is posted.
	request string
	draft   Draft
	ms      map[string]int

	mouth     *mouth
	retracted atomic.Bool
	retract   sync.Once
}

// run is a spoken turn from its pause to the end of its reply.
func (t *turn) run() {
	idle := t.loop.Observer.Busy()
	v, err := t.judge()
	if err != nil {
		t.loop.fault(t.ctx, err)
		v = verdict{ignored: true}
	}
	t.loop.post(func() { t.loop.judged(t, v) })
	if !v.ignored && t.draft != nil {
		t.loop.running.Go(func() { t.mouth.rehearse(t.draft.Peek()) })
	}
	if v.ignored || !t.confirmed() {
		idle()
		return
	}
	t.ms["wait"] = since(t.lastSound)
	if t.draft == nil {
		t.loop.Answerer.Unanswered(v.prompt)
	}
	t.respond(v.prompt, idle)
}

func (t *turn) confirmed() bool {
	select {
	case <-t.confirm:
		return true
	case <-t.ctx.Done():
		return false
	}
}

// respond delivers the draft, or says text if there is none. It calls made once all the sound
// is made, and returns once it is played.
func (t *turn) respond(text string, made func()) {
	if t.draft == nil {
		t.mouth.say(text)
		t.mouth.flush()
	} else {
		t.draft.Deliver(t.mouth.say, t.timings)
	}
	made()
	if words, cut := t.mouth.wait(); cut && t.spoken && t.draft != nil && !t.retracted.Load() && t.loop.ctx.Err() == nil {
		t.draft.Interrupted(words)
	}
}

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
	if t.invented(heard) {
		words, named = "", false
	}
	ignore := verdict{wait: waitIgnored, ignored: true}
	switch {
	case t.over != nil && (echoes(heard.Text, t.over.mouth.said()) || backchannel.MatchString(words)):
		return ignore, nil
	case !named && !t.awake && (t.over == nil && !t.loop.Settings().Stoppable || !halt.MatchString(words)):
		ignore.chatter = strings.Count(words, " ") > 1
		return ignore, nil
	case words == "" && t.distinct && !t.confused && t.over == nil:
		return verdict{wait: waitHesitant, prompt: unclearReply}, nil
	case words == "" || murmur.MatchString(words):
		return ignore, nil
	case request == "":
		return verdict{wait: waitHesitant, named: true, prompt: calledReply}, nil
	}

	alone, discard := context.WithCancel(t.ctx)
	context.AfterFunc(t.ctx, discard)
	t.request, t.draft = request, t.loop.Answerer.Prepare(alone, request, rewording(heard, request))
	// A sneeze or a murmur can pass for a few words, but not for a short command.
	slight := (!t.distinct && heard.Confidence < 0.85) || (t.over != nil && !strings.Contains(words, " "))
	if slight && !named && !t.begun && (!t.draft.Direct() || strings.Count(words, " ") > 1) && t.reopens == nil {
		return ignore, nil
	}
	if !named && t.continues(words) {
		discard()
		t.reopen()
	} else if t.garbled(heard) {
		t.draft = nil
		return verdict{wait: waitHesitant, named: named, prompt: unclearReply}, nil
	}
	t.loop.Observer.Words(t.request)
	wait, err := t.patience(tone)
	return verdict{wait: wait, named: named}, err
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
			return shortWord(*heard), nil
		}
		whole.Text, whole.Confidence = continued(whole.Text, heard.Text), max(whole.Confidence, heard.Confidence)
	}
	return whole, nil
}

// invented reports words that the recogniser made up. It does so most for sound that is hardly speech.
func (t *turn) invented(heard recognize.Transcript) bool {
	if t.distinct || t.begun {
		return heard.Confidence < 0.2
	}
	return heard.Confidence < 0.3 || heard.Reluctant || phantom.MatchString(plain(heard.Text))
}

// garbled reports a statement that is too uncertain to keep unasked. Its repeat is taken as heard.
func (t *turn) garbled(heard recognize.Transcript) bool {
	return t.draft.Unasked() && heard.Confidence < 0.7 && !t.confused
}

// rewording scores another wording of the request, with the name left where it was said.
func rewording(heard recognize.Transcript, request string) func(string) float64 {
	if heard.Doubt == nil {
		return nil
	}
	before, after, _ := strings.Cut(heard.Text, request)
	return func(wording string) float64 { return heard.Doubt(before + wording + after) }
}

// continues reports whether these words are the rest of the request that was just answered.
func (t *turn) continues(words string) bool {
	return t.reopens != nil && t.reopens.draft != nil &&
		(t.reopens.retracted.Load() || (!halt.MatchString(words) && (joining.MatchString(words) || !t.draft.Direct())))
}

// reopen stops and reverses the turn that ended too early, and drafts both parts as one request.
func (t *turn) reopen() {
	early := t.reopens
	early.retract.Do(func() {
		early.retracted.Store(true)
		early.cancel()
		<-early.done
		early.draft.Retract()
	})
	t.request = continued(early.request, t.request)
	t.draft = t.loop.Answerer.Prepare(t.ctx, t.request, nil)
}

// patience is how long to wait for more. The words decide where they can; otherwise the tone does.
func (t *turn) patience(tone func() (float64, error)) (time.Duration, error) {
	switch ending, words := t.draft.Ending(), plain(t.request); {
	case ending == Unfinished:
		return waitUnfinished, nil
	case opening.MatchString(words):
		return waitHesitant, nil
	case ending == Closed && !curt(words):
		return waitClosed, nil
	}
	start := time.Now()
	finished, err := tone()
	t.ms["turn_end"] = since(start)
	if finished < 0.5 {
		return waitHesitant, err
	}
	return waitOpen, err
}

// timings ends the reply's text. "total" runs from the person's last sound to MAX's first.
func (t *turn) timings() map[string]int {
	t.mouth.flush()
	t.ms["total"] = since(t.lastSound)
	if first, took := t.mouth.first(); !first.IsZero() {
		t.ms["synthesize"], t.ms["total"] = int(took.Milliseconds()), int(first.Sub(t.lastSound).Milliseconds())
	}
	return t.ms
}

func since(start time.Time) int { return int(time.Since(start).Milliseconds()) }
