// Package voice carries a turn from the microphone to the speaker. It is handed something that
// answers text.
//
// ear.go cuts sound into utterances, loop.go decides when a turn has ended, turn.go takes one
// turn through its stages, judge.go settles what was said (with opinion.go and nearest.go in a noisy
// room), patience.go how long to wait for more, and mouth.go speaks the reply.
package voice

import (
	"context"
	"iter"
	"time"

	"max/voice/audio"
)

// Answerer answers text.
type Answerer interface {
	// Prepare starts on a request without any effect. Ending ctx discards the draft or cuts it
	// short. doubt, which may be nil, scores another wording of the same sound.
	Prepare(ctx context.Context, text string, doubt func(wording string) float64) Draft
	// Unanswered reports a turn that the voice settled alone, with the reply it gave.
	Unanswered(reply string)
	// LikelyReplies gives replies that are often wanted, whatever is being said.
	LikelyReplies(ctx context.Context) []string
	// Prefetch gets ready, without any effect, for a request that begins with these words.
	// It gives the reply that they would get from a skill, if any.
	Prefetch(ctx context.Context, start string) (reply string)
}

// Draft is an answer that waits for the person to have finished. Peek and Continues may be
// called from other goroutines while Deliver runs.
type Draft interface {
	Ending() Ending
	// Risk weighs answering the request at once: the odds that its words go on, times what
	// acting too soon would then cost. A needless answer costs 1.
	Risk() float64
	// Direct reports whether the request is understood as it stands, with no language model.
	Direct() bool
	// Guessed reports whether the words fit no phrasing, as noise seldom does.
	Guessed() bool
	// Unclear reports whether the words fit nothing that MAX knows, and so may have been misheard.
	Unclear() bool
	// Changes reports whether delivering the draft would change anything.
	Changes() bool
	// Unprompted reports whether the words were no request, and would be kept as a fact.
	Unprompted() bool
	// Peek yields the reply as it is expected, so that its sound can be made in advance.
	Peek() iter.Seq[string]
	// Deliver acts, passes the reply to say, then calls end for the voice's own timings.
	Deliver(say func(text string), end func() map[string]int)
	// Continues reports whether rest, spoken just after this draft was delivered, is the
	// remainder of its request. whole is the two joined.
	Continues(ctx context.Context, rest, whole string) bool
	// Retract reverses a delivered draft: the person had not finished after all.
	Retract()
	// Interrupted notes that only so many words of a delivered reply were spoken.
	Interrupted(words int)
}

// Announcement is something that MAX says on its own initiative.
type Announcement struct {
	Text string
	// Held, if set, keeps the announcement queued while it reports true, and others pass it.
	// The loop's goroutine asks after every frame, and each second when there are none, so it must not block.
	Held func() bool
	// Heard, if set, is called once, and only if Text was played to its end. It runs off the loop's
	// goroutine. No later utterance is drafted, and no other announcement starts, until it returns.
	Heard func()
}

// Ending says whether more words could follow a request.
type Ending int

// The kinds of ending.
const (
	Open       Ending = iota // it could go on
	Closed                   // nothing could follow
	Unfinished               // it must go on
)

// Speaker plays sounds in order.
type Speaker interface {
	// Play queues a sound; the channel tells whether it was played to its end.
	Play(ctx context.Context, sound audio.Sound) <-chan bool
	Pause(paused bool)
	// Wake says that a sound may follow soon.
	Wake()
}

// Mode is when speech counts as meant for MAX.
type Mode string

// The wake modes.
const (
	ByName         Mode = "name"
	PushToTalk     Mode = "push"
	OpenMicrophone Mode = "open"
)

// Settings are read afresh whenever they are needed.
type Settings struct {
	Name     string
	Mode     Mode
	FollowUp time.Duration
	Patience float64 // multiplies the waits in a pause
	Volume   float64 // 0 to 1
	Speed    float64
	// Stoppable makes "stop" count without the name, as during a run's countdown.
	Stoppable bool
}

// State is what the voice is doing.
type State string

// The states. Off means that no samples arrive.
const (
	Off       State = "off"
	Asleep    State = "asleep"
	Listening State = "listening"
	Thinking  State = "thinking"
	Speaking  State = "speaking"
	Dictating State = "dictating"
)

// Observer is told what happens. It must not block.
type Observer interface {
	State(State)
	Level(level float64)
	// Words are those heard so far, only ever of speech meant for MAX. Empty clears them.
	Words(text string)
	Fault(err error)
	// Busy marks a stretch in which background work should yield the CPU.
	Busy() (done func())
}
