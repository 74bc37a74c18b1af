package device

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"max/voice/audio"
)

// playback feeds the speaker from a queue. The stream starts as a person begins to speak, so
// that an answer never waits for it.
type playback struct {
	rendered atomic.Int64
	wanted   chan struct{}

	converting sync.Mutex
	series     series

	mu     sync.Mutex
	rate   int // 0 while there is no speaker
	queue  []*queued
	paused bool
	// played is what went to the speaker, at audio.Rate, until a microphone frame takes it.
	played []float32
	owed   int // the remainder of converting counts of samples to audio.Rate
}

// series converts the sounds of one reply as a single stream, so that a cut inside a word leaves no click.
type series struct {
	ctx                   context.Context
	from, to              int
	toDevice, toReference *audio.Resampler
}

func (p *playback) convert(ctx context.Context, sound audio.Sound, rate int) (samples, reference []float32) {
	p.converting.Lock()
	defer p.converting.Unlock()
	s := &p.series
	if s.ctx != ctx || s.from != sound.Rate || s.to != rate {
		*s = series{ctx: ctx, from: sound.Rate, to: rate}
		s.toDevice, s.toReference = audio.NewResampler(sound.Rate, rate), audio.NewResampler(sound.Rate, audio.Rate)
	}
	return s.toDevice.Append(nil, sound.Samples), s.toReference.Append(nil, sound.Samples)
}

type queued struct {
	ctx       context.Context
	samples   []float32 // still to play, at the device's rate
	reference []float32 // the same at audio.Rate
	done      chan bool
}

// Play queues a sound. The channel then gives one value: whether it was played to its end.
// Ending ctx drops the rest of it.
func (p *playback) Play(ctx context.Context, sound audio.Sound) <-chan bool {
	p.Wake()
	p.mu.Lock()
	rate := p.rate
	p.mu.Unlock()
	q := &queued{ctx: ctx, done: make(chan bool, 1)}
	if rate > 0 {
		q.samples, q.reference = p.convert(ctx, sound, rate)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if rate == 0 || rate != p.rate {
		q.done <- false
	} else {
		p.queue = append(p.queue, q)
	}
	return q.done
}

// Wake starts the stream if it is resting.
func (p *playback) Wake() {
	select {
	case p.wanted <- struct{}{}:
	default:
	}
}

// Pause holds the queue where it is, or lets it go on.
func (p *playback) Pause(paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = paused
}

func (p *playback) playing() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.queue) > 0
}

// attach sets the speaker's rate, or 0 for none. What was queued goes on only at the same rate.
func (p *playback) attach(rate int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if rate == p.rate {
		return
	}
	for _, q := range p.queue {
		q.done <- false
	}
	p.rate, p.queue, p.played = rate, nil, nil
}

// render is the speaker's callback.
func (p *playback) render(out []float32) {
	p.rendered.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(out)
	for len(p.queue) > 0 && len(out) > 0 {
		q := p.queue[0]
		if q.ctx.Err() != nil || len(q.samples) == 0 {
			q.done <- len(q.samples) == 0
			p.queue = p.queue[1:]
			continue
		}
		if p.paused {
			break
		}
		n := copy(out, q.samples)
		out, q.samples = out[n:], q.samples[n:]
		q.reference = q.reference[copy(p.extendPlayed(n), q.reference):]
	}
	p.extendPlayed(len(out))
	// Without a microphone nothing takes it.
	p.played = p.played[max(0, len(p.played)-audio.Rate):]
}

// extendPlayed adds silence as long as n of the device's samples, and returns it to be filled.
func (p *playback) extendPlayed(n int) []float32 {
	p.owed += n * audio.Rate
	start := len(p.played)
	p.played = append(p.played, make([]float32, p.owed/p.rate)...)
	p.owed %= p.rate
	return p.played[start:]
}

// takePlayed gives the next frame of what was played. The two streams drift apart, and the
// reference must lead its echo, so a backlog is dropped whenever it is only silence.
func (p *playback) takePlayed() []float32 {
	p.mu.Lock()
	defer p.mu.Unlock()
	audible := func(s float32) bool { return s != 0 }
	if excess := len(p.played) - audio.FrameSize; excess > 0 && !slices.ContainsFunc(p.played[:excess], audible) {
		p.played = p.played[excess:]
	}
	frame := make([]float32, audio.FrameSize)
	p.played = p.played[copy(frame, p.played):]
	return frame
}
