package voice

import (
	"context"
	"iter"
	"strings"
	"sync"
	"time"

	"max/voice/audio"
	"max/voice/speakable"
)

const (
	// The next clause is started while this much speech is queued, beyond the time that making it will take.
	lowQueue = 500 * time.Millisecond
	// So many more words are likely to come before a clause can end.
	wordsToCome = 3
)

// mouth speaks one reply, clause by clause as its text arrives. Synthesis runs ahead of playback.
type mouth struct {
	ctx      context.Context
	engines  *Engines
	speaker  Speaker // nil makes no sound
	settings func() Settings
	fault    func(error)
	started  func() // called as the first clause is queued

	splitter speakable.Splitter
	playing  []playing
	lost     bool          // some clause was not made, or not played to its end
	until    time.Time     // when the queued speech will have been played
	perWord  time.Duration // the longest that synthesis has taken for a word of this reply
	firstAt  time.Time
	firstFor time.Duration

	mu     sync.Mutex
	spoken strings.Builder
}

type playing struct {
	words int
	done  <-chan bool
}

// presynthesize makes the first clause of an expected reply, which the voice then has cached.
func (m *mouth) presynthesize(reply iter.Seq[string]) {
	splitter := speakable.Splitter{Hurry: true}
	var clauses []speakable.Clause
	for text := range reply {
		clauses = splitter.Write(text)
		if len(clauses) > 0 {
			break
		}
	}
	clauses = append(clauses, splitter.Flush()...)
	if len(clauses) > 0 && m.speaker != nil {
		_, _ = m.synthesize(clauses[0], nil) // a fault shows when it is spoken
	}
}

func (m *mouth) say(text string) {
	m.splitter.Hurry = time.Until(m.until) < lowQueue+m.perWord*time.Duration(m.splitter.Held()+wordsToCome)
	m.speak(m.splitter.Write(text))
}

func (m *mouth) flush() { m.speak(m.splitter.Flush()) }

func (m *mouth) speak(clauses []speakable.Clause) {
	for _, clause := range clauses {
		if m.speaker == nil || m.ctx.Err() != nil {
			m.lost = true
			return
		}
		start := time.Now()
		m.mu.Lock()
		m.spoken.WriteString(clause.Spoken + " " + clause.Written + " ")
		m.mu.Unlock()
		rest, err := m.synthesize(clause, func(opening audio.Sound) { m.play(opening, 0, start) })
		if err != nil {
			m.lost = true
			m.fault(err)
			return
		}
		m.perWord = max(m.perWord, time.Since(start)/time.Duration(len(strings.Fields(clause.Spoken))))
		m.play(rest, len(strings.Fields(clause.Written)), start)
	}
}

// play queues a sound that completes so many words, and has been waited for since start.
func (m *mouth) play(sound audio.Sound, words int, start time.Time) {
	done := m.speaker.Play(m.ctx, scaled(sound, m.settings().Volume))
	length := time.Duration(len(sound.Samples)) * time.Second / time.Duration(sound.Rate)
	m.until = time.Now().Add(max(0, time.Until(m.until)) + length)
	m.playing = append(m.playing, playing{words: words, done: done})
	if len(m.playing) == 1 {
		m.firstAt, m.firstFor = time.Now(), time.Since(start)
		m.started()
	}
}

func (m *mouth) synthesize(clause speakable.Clause, early func(audio.Sound)) (audio.Sound, error) {
	synthesizer, err := m.engines.loadSynthesizer()
	if err != nil {
		return audio.Sound{}, err
	}
	return synthesizer.Speak(m.ctx, clause.Spoken, m.settings().Speed, early)
}

// wait returns when the reply has been played or cut short, with the words in its finished clauses.
func (m *mouth) wait() (words int, cut bool) {
	for _, clause := range m.playing {
		if <-clause.done {
			words += clause.words
		} else {
			m.lost = true
		}
	}
	return words, m.ctx.Err() != nil
}

// playedAll reports, after wait, whether there was speech and all of it was played.
func (m *mouth) playedAll() bool { return len(m.playing) > 0 && !m.lost }

// first is when the first clause went to the speaker, and how long it was waited for.
func (m *mouth) first() (time.Time, time.Duration) { return m.firstAt, m.firstFor }

// said is all that has been sent to the speaker, as spoken and as written.
func (m *mouth) said() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spoken.String()
}

func scaled(sound audio.Sound, volume float64) audio.Sound {
	samples := make([]float32, len(sound.Samples))
	for i, sample := range sound.Samples {
		samples[i] = sample * float32(volume)
	}
	return audio.Sound{Samples: samples, Rate: sound.Rate}
}
