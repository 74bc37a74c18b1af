package voice

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"max/voice/audio"
	"max/voice/detect"
	"max/voice/echo"
)

const (
	// This much speech over a reply pauses it, until the words show whether it was meant to.
	interruption = 3 * audio.FrameTime
	// Speech that starts this soon after an answer began is no reaction to it, but the rest of the request.
	// For an answer that came early, it counts from the end of the usual wait.
	reopening = 700 * time.Millisecond
	// The longest that MAX's voice takes to leave the room.
	echoTail = 400 * time.Millisecond
	// How long MAX waits for a request after its name, a tap, or a question of its own.
	attention = 8 * time.Second
	// With others talking this recently, such as a television, only one follow-up needs no name.
	chatterMemory = time.Minute
)

// Config is what a Loop works with.
type Config struct {
	Engines  *Engines
	Answerer Answerer
	Speaker  Speaker // nil makes no sound
	Observer Observer
	Settings func() Settings
}

// Loop listens, and decides when a turn begins and ends. Its clock is the sound it has heard,
// so a recording and a microphone are treated alike. One goroutine owns its state; others post to it.
type Loop struct {
	Config
	ctx     context.Context
	posted  chan func()
	running sync.WaitGroup

	detector *detect.Speech // nil until the models are there
	echo     *echo.Canceller
	ear      ear
	ahead    ahead
	now      time.Duration
	heardAt  time.Time // when the last frame came
	situation
	pending *turn // at the present pause
	reply   *turn // confirmed, and not yet spoken to its end
	last    *turn // the newest reply
	queue   []*turn
	// diverted takes the frames in place of the ear, during a dictation.
	diverted func(frame []float32, chance float64)

	awakeUntil, repliedAt, chatterUntil time.Duration
	buttonDown                          bool // push to talk
	speaking                            bool
	unnamed                             bool // the last request was a follow-up, without the name
	state                               State
	level                               float64
}

// NewLoop returns a loop that lives until ctx ends. It speaks from the start, and hears after Hear.
func NewLoop(ctx context.Context, config Config) *Loop {
	return &Loop{Config: config, ctx: ctx, posted: make(chan func(), 64), echo: echo.New(), state: Off}
}

// Run takes frames until the loop's context ends, then waits for its turns to stop.
func (l *Loop) Run(frames <-chan audio.Frame) {
	defer l.close()
	silent := time.NewTicker(time.Second) // notices that frames have stopped
	defer silent.Stop()
	for {
		select {
		case <-l.ctx.Done():
			return
		case frame := <-frames:
			l.hear(frame)
		case f := <-l.posted:
			f()
		case <-silent.C:
			if l.deaf() && l.ear.active() {
				l.drop()
			}
		}
		l.advance()
	}
}

func (l *Loop) close() {
	l.running.Wait()
	if l.detector != nil {
		l.detector.Close()
	}
}

func (l *Loop) post(f func()) {
	select {
	case l.posted <- f:
	case <-l.ctx.Done():
	}
}

func (l *Loop) fault(ctx context.Context, err error) {
	if ctx.Err() == nil {
		l.Observer.Fault(err)
	}
}

func (l *Loop) hear(frame audio.Frame) {
	if l.detector == nil {
		return
	}
	l.now += audio.FrameTime
	l.heardAt = time.Now()
	heard := l.echo.Clean(frame.Heard, frame.Played)
	l.meter(heard)
	chance, err := l.detector.Chance(heard)
	if err != nil {
		l.fault(l.ctx, err)
	}
	if l.diverted != nil {
		l.diverted(heard, chance)
		return
	}
	if !l.ear.active() && !l.awake() && l.reply == nil && l.Settings().Mode == PushToTalk {
		chance = 0
	}
	change := l.ear.take(heard, chance)
	switch change {
	case began:
		l.begin()
	case resumed:
		l.discard()
	case paused:
		l.consider()
	}
	l.lookAhead(change)
	if l.reply != nil && l.ear.speech == interruption && l.ear.silence == 0 {
		l.pause(true)
	}
}

func (l *Loop) awake() bool {
	return l.buttonDown || l.now < l.awakeUntil || l.Settings().Mode == OpenMicrophone
}

func (l *Loop) begin() {
	l.situation = situation{awake: l.awake()}
	if l.last == nil {
		return
	}
	l.askedToRepeat = l.last.verdict.prompt == unclearReply
	if l.Speaker != nil && (l.reply != nil || l.now-l.repliedAt < echoTail) {
		l.over = l.last
	}
	if l.now < l.last.reopensUntil {
		l.reopens = l.last
		l.situation.awake = true
	}
}

// consider starts work on the words so far.
func (l *Loop) consider() {
	l.ahead.yield()
	t := l.newTurn()
	t.situation = l.situation
	t.pieces = l.ear.pieces()
	t.distinct, t.loudRoom, t.noisy = l.ear.distinct(), l.ear.loudRoom(), l.ear.noisy()
	t.spoken = true
	t.lastSound = time.Now().Add(-l.ear.silence)
	t.follows = l.reply
	l.pending = t
	l.start(t, t.run)
}

func (l *Loop) newTurn() *turn {
	t := &turn{loop: l, confirm: make(chan struct{}), done: make(chan struct{}), ms: map[string]int{}}
	t.ctx, t.cancel = context.WithCancel(l.ctx)
	t.mouth = &mouth{
		ctx:      t.ctx,
		engines:  l.Engines,
		speaker:  l.Speaker,
		settings: l.Settings,
		fault:    func(err error) { l.fault(t.ctx, err) },
		started:  func() { l.post(func() { l.speaking = l.reply == t }) },
	}
	return t
}

func (l *Loop) start(t *turn, run func()) {
	l.running.Go(func() {
		run()
		t.cancel()
		close(t.done)
		l.post(func() { l.ended(t) })
	})
}

func (l *Loop) judged(t *turn, v verdict) {
	t.verdict = &v
	if t != l.pending || v.ignored {
		return
	}
	l.situation.awake = true // whatever follows belongs to it
	l.begun = t.draft != nil
	if l.reply != nil {
		l.reply.cancel()
	}
}

// discard throws away the work begun at a pause.
func (l *Loop) discard() {
	if l.pending != nil {
		l.pending.cancel()
		l.pending = nil
	}
}

// drop forgets the utterance, and lets a reply that it paused go on.
func (l *Loop) drop() {
	l.discard()
	l.ahead.halt()
	l.ear.reset()
	l.situation = situation{}
	l.Observer.Words("")
	l.pause(false)
}

func (l *Loop) pause(paused bool) {
	if l.Speaker != nil {
		l.Speaker.Pause(paused)
	}
}

// advance starts the next queued turn if it may, or ends the spoken one once its pause has lasted long enough.
func (l *Loop) advance() {
	defer l.report()
	if queued := l.dequeue(); queued != nil {
		l.answer(queued)
		return
	}
	t := l.pending
	switch {
	case t == nil || t.verdict == nil || l.buttonDown:
	case t.verdict.ignored && l.ear.silence >= t.verdict.wait:
		if t.verdict.chatter {
			l.chatterUntil = l.now + chatterMemory
		}
		l.drop()
	case !t.verdict.ignored && l.reply == nil && l.finished(t.verdict.wait):
		l.pending = nil
		l.unnamed = !t.verdict.named
		t.reopensUntil = l.now + max(0, waitOpen-l.ear.silence) + reopening
		l.drop()
		l.answer(t)
	}
}

// dequeue takes the first turn that is not on hold. Only a typed one may cut in on a person addressing MAX.
func (l *Loop) dequeue() *turn {
	if l.reply != nil {
		return nil
	}
	i := slices.IndexFunc(l.queue, func(t *turn) bool {
		canWait := t.announcement.Held != nil // a ring cannot
		return !t.onHold() && (l.diverted == nil || !canWait)
	})
	if i < 0 {
		return nil
	}
	t := l.queue[i]
	if !t.typed && l.situation.awake {
		return nil
	}
	l.queue = slices.Delete(l.queue, i, i+1)
	return t
}

// finished reports whether the person has stopped, given the pause that their words call for.
func (l *Loop) finished(wait time.Duration) bool {
	return l.ear.ended || !l.ear.detected && l.ear.silence.Seconds() >= wait.Seconds()*l.Settings().Patience
}

func (l *Loop) answer(t *turn) {
	l.reply, l.last = t, t
	t.over, t.reopens, t.follows, t.pieces = nil, nil, nil, nil // or each turn would keep all before it
	l.awakeUntil = 0
	if l.followUp(t) > 0 {
		l.awakeUntil = math.MaxInt64
	}
	close(t.confirm)
}

func (l *Loop) ended(t *turn) {
	if t != l.reply {
		return
	}
	l.reply = nil
	l.speaking = false
	l.repliedAt = l.now
	if l.awakeUntil == math.MaxInt64 {
		l.awakeUntil = l.now + l.followUp(t)
	}
}

// followUp is how long after a reply the next request needs no name.
func (l *Loop) followUp(t *turn) time.Duration {
	settings := l.Settings()
	switch {
	case t.typed || settings.Mode == PushToTalk:
		return 0
	case t.verdict.prompt != "":
		return attention
	case l.unnamed && l.now < l.chatterUntil:
		return 0
	}
	return settings.FollowUp
}
