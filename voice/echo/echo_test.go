package echo

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/voice/audio"
)

func hiss(random *rand.Rand, samples int, loudness float64) []float32 {
	sound := make([]float32, samples)
	for i := range sound {
		sound[i] = float32(loudness * random.NormFloat64())
	}
	return sound
}

func TestSoundPassesUntouchedWithoutPlayback(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, random := New(), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 10 {
			length := rapid.SampledFrom([]int{frame, frame, frame, 0, 100}).Draw(t, "heard")
			heard := hiss(random, length, rapid.Float64Range(0, 1).Draw(t, "loudness"))
			played := make([]float32, rapid.SampledFrom([]int{frame, 0, 2 * frame}).Draw(t, "played"))
			if !slices.Equal(c.Clean(slices.Clone(heard), played), heard) {
				t.Fatal("the frame was changed")
			}
		}
	})
}

func TestEchoIsSilencedAtAnyDelayAndThenSoundPassesAgain(t *testing.T) {
	for _, delay := range []int{0, 160, 3000, 8000} {
		c, random := New(), rand.New(rand.NewPCG(uint64(delay), 0))
		played := slices.Concat(make([]float32, 10*frame), hiss(random, 60*frame, 0.1), make([]float32, 60*frame))
		heard := hiss(random, len(played), 0.001)
		for i, sample := range played[:len(played)-delay] {
			heard[i+delay] += sample / 2
		}
		heard[40*frame] = float32(math.NaN()) // as from a faulty driver
		var clean []float32
		for at := 0; at < len(played); at += frame {
			clean = append(clean, c.Clean(slices.Clone(heard[at:at+frame]), played[at:at+frame])...)
		}
		if loudness := audio.Loudness(clean); !(loudness < 0.002) {
			t.Errorf("delay %d: loudness %.4f is left", delay, loudness)
		}
		if end := len(clean) - 10*frame; !slices.Equal(clean[end:], heard[end:]) {
			t.Errorf("delay %d: sound is still changed long after playback", delay)
		}
	}
}

// The limits allow one slip in each group of scenes.
func TestConversation(t *testing.T) {
	s := newStage(t)
	rooms := []room{newRoom(1, 20, 6), newRoom(2, 120, -30), newRoom(3, 250, 0), newRoom(4, 400, -6)}

	t.Run("echo alone is not speech", func(t *testing.T) {
		if o := s.run(scene{room: rooms[2], replies: 1, raw: true}); len(o.falseWords) < 5 {
			t.Fatalf("without the canceller, the echo gave only the words %q", o.falseWords)
		}
		var pauses []float64
		for _, r := range rooms {
			o := s.run(scene{room: r, replies: 2})
			if pauses = append(pauses, o.falsePauses...); len(pauses) > 1 || len(o.falseWords) > 2 {
				t.Errorf("%v: pauses at %v s, words %q", r, pauses, o.falseWords)
			}
		}
	})

	interrupts := func(t *testing.T, people ...person) {
		slips := 0
		for i, r := range append(rooms, newRoom(5, 0, headphones)) {
			p := people[i%len(people)]
			best, o := s.run(scene{
				room:    newRoom(r.seed, 0, headphones),
				replies: 1,
				person:  p,
				onset:   0.2,
				raw:     true,
			}), s.run(scene{room: r, replies: 1, person: p, onset: 2})
			if o.noticed == 0 {
				t.Errorf("%v: %q went unnoticed", r, p.words)
			}
			allowed := wordErrors(p.words, best.words) + len(wordsOf(p.words))/4
			if o.noticed > 300*time.Millisecond || wordErrors(p.words, o.words) > allowed {
				t.Logf("%v: %q after %v; without echo %q after %v", r, o.words, o.noticed, best.words, best.noticed)
				slips++
			}
		}
		if slips > 1 {
			t.Errorf("%d interruptions were late or misheard", slips)
		}
	}
	request := spoken(t, "en-us", "what is the weather like in the morning")
	t.Run("a synthetic voice interrupts", func(t *testing.T) { interrupts(t, request) })
	t.Run("people interrupt", func(t *testing.T) { interrupts(t, recorded(t, "read")...) })

	t.Run("headphones leave a person untouched", func(t *testing.T) {
		o := s.run(scene{room: newRoom(6, 0, headphones), replies: 1, person: request, onset: 1})
		if o.lastChanged > 1.7 {
			t.Errorf("a frame was changed at %.2f s", o.lastChanged)
		}
	})
	t.Run("headphones are plugged in", func(t *testing.T) {
		o := s.run(scene{room: rooms[0], replies: 1, person: request, onset: 3.5, midway: func(a *air) { a.turn(0) }})
		if o.noticed == 0 || o.noticed > 300*time.Millisecond || o.lastChanged > 4.4 {
			t.Errorf("noticed after %v, and a frame was changed at %.2f s", o.noticed, o.lastChanged)
		}
	})
}
