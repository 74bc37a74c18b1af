package voice

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	calledReply  = "Yes?"
	unclearReply = "Sorry, say that again?"
)

// situation is what the loop knew as an utterance began.
type situation struct {
	awake         bool  // it needs no name
	over          *turn // the reply it was spoken over, or just after
	reopens       *turn // the turn that had only just been taken as finished
	begun         bool  // at an earlier pause, its words were a request
	askedToRepeat bool  // MAX has asked for a repeat already
}

// verdict is what the words so far amount to.
type verdict struct {
	wait    time.Duration
	ignored bool
	chatter bool // somebody's words, not for MAX
	named   bool
	prompt  string // MAX's own question, when there is no request to answer
}

var ignored = verdict{wait: waitIgnored, ignored: true}

// turn is one attempt at an answer, begun at a pause. One goroutine takes it through its
// stages, and it has no effect or sound until the loop confirms that the person has finished.
type turn struct {
	loop   *Loop
	ctx    context.Context
	cancel context.CancelFunc
	situation
	spoken, typed bool // neither for an announcement
	announcement  Announcement
	follows       *turn // the reply that had not ended at the pause
	pieces        []*piece
	distinct      bool // the sound was plainly speech
	loudRoom      bool // there was other sound before it
	noisy         bool // and the detector was unsure of it
	lastSound     time.Time
	verdict       *verdict      // the loop's
	reopensUntil  time.Duration // on the loop's clock
	confirm, done chan struct{}

	// Written before the verdict is posted.
	request string
	draft   Draft
	ms      map[string]int
	shaky   bool // the words were unsure, and no request

	mouth     *mouth
	retracted atomic.Bool
	retract   sync.Once
	reporting sync.Mutex // locked while an announcement's Heard runs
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

// announce is a turn that MAX began.
func (t *turn) announce() {
	if !t.confirmed() {
		return
	}
	t.respond(t.announcement.Text, t.loop.Observer.Busy())
	if t.announcement.Heard != nil && t.mouth.playedAll() {
		t.reporting.Lock()
		defer t.reporting.Unlock()
		t.announcement.Heard()
	}
}

// awaitHeard returns once the announcement's Heard is not running. It cannot wait for the whole
// turn, because speech over an announcement keeps it paused.
func (t *turn) awaitHeard() {
	t.reporting.Lock()
	defer t.reporting.Unlock()
}

func (t *turn) onHold() bool { return t.announcement.Held != nil && t.announcement.Held() }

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
	words, cut := t.mouth.wait()
	interrupted := cut && !t.retracted.Load() && t.loop.ctx.Err() == nil
	if interrupted && t.spoken && t.draft != nil {
		t.draft.Interrupted(words)
	}
}

// timings ends the reply's text. "total" runs from the person's last sound to MAX's first.
func (t *turn) timings() map[string]int {
	t.mouth.flush()
	t.ms["total"] = since(t.lastSound)
	if first, took := t.mouth.first(); !first.IsZero() {
		t.ms["synthesize"] = int(took.Milliseconds())
		t.ms["total"] = int(first.Sub(t.lastSound).Milliseconds())
	}
	return t.ms
}

func since(start time.Time) int { return int(time.Since(start).Milliseconds()) }
