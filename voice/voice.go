// Package voice carries a turn from the microphone to the speaker. It is handed something that
// answers text.
//
// ear.go cuts sound into utterances, loop.go decides when a turn has ended, turn.go takes one
// turn through its stages, and mouth.go speaks the reply.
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
	// Foresee gives replies that are likely to be wanted, whatever is being said.
	Foresee(ctx context.Context) []string
	// Anticipate gets ready, without any effect, for a request that begins with these words.
	Anticipate(ctx context.Context, start string)
}

// Draft is an answer that waits for the person to have finished.
type Draft interface {
	Ending() Ending
	// Direct reports whether the request is understood as it stands, with no language model.
	Direct() bool
	// Unasked reports whether the words were no request, and would be kept as a fact.
	Unasked() bool
	// Peek yields the reply as it is expected, so that its sound can be made early.
	Peek() iter.Seq[string]
	// Deliver acts, passes the reply to say, then calls end for the voice's own timings.
	Deliver(say func(text string), end func() map[string]int)
	// Retract reverses a delivered draft: the person had not finished after all.
	Retract()
	// Interrupted notes that only so many words of a delivered reply were spoken.
	Interrupted(words int)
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
