package echo

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/voice/audio"
	"max/voice/detect"
	"max/voice/recognize"
	"max/voice/synth"
)

// stage holds the real speech models, and replies in MAX's voice.
type stage struct {
	testing.TB
	recognizer *recognize.Recognizer
	replies    [][]float32
}

var replyTexts = []string{
	"Tomorrow starts cloudy, with showers after lunch and a strong wind from the west.",
	"Sure. Your list has six things on it: rice, lemons, soap, batteries, tea and fresh basil.",
	"The lease runs until the end of March, and either side may end it with two months of notice.",
	"I found three notes about the boiler. The newest says that it was serviced in August.",
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newStage(t testing.TB) *stage {
	testkit.Models(t, modelfiles.Voice, modelfiles.Recognizer)
	s := &stage{TB: t, recognizer: must(recognize.Open())}
	t.Cleanup(s.recognizer.Close)
	voice := must(synth.Open())
	defer voice.Close()
	voice.Steady()
	for _, text := range replyTexts {
		s.replies = append(s.replies, must(voice.Speak(t.Context(), text, 1, nil)).At(audio.Rate).Samples)
	}
	return s
}

// A person's samples begin this long before the onset.
const softStart = second / 10

type person struct {
	samples []float32
	words   string
}

// newPerson cuts a clip to its speech. Clips begin with clicks and breaths, so the onset is where
// the sound that the detector first takes for speech rises to within 20 dB of the loudest.
func newPerson(samples []float32, words string) person {
	const step = frame / 4
	detector := must(detect.OpenSpeech())
	defer detector.Close()
	samples = slices.Concat(make([]float32, 10*frame), samples, make([]float32, 10*frame))
	start, end, run, loudest := 0, 0, 0, 0.0
	for at := 0; at+frame <= len(samples); at += frame {
		if run++; must(detector.Chance(samples[at:at+frame])) < 0.5 {
			run = 0
		} else if run >= 5 {
			start, end = cmp.Or(start, at-4*frame), at+frame
			loudest = max(loudest, audio.Loudness(samples[at:at+frame]))
		}
	}
	loud := func(at int) bool { return audio.Loudness(samples[at:at+step]) > loudest/10 }
	for !loud(start) {
		start += step
	}
	for earliest := start - 3*frame; start > earliest && loud(start-step); {
		start -= step
	}
	gain := float32(personLoudness / audio.Loudness(samples[start:end]))
	samples = samples[start-softStart : end]
	for i := range samples {
		samples[i] *= gain
	}
	return person{samples, words}
}

// scene is some replies in a room, each after a second of silence. A person may speak over the last.
type scene struct {
	room
	replies int
	person  person
	onset   float64    // seconds into the last reply
	midway  func(*air) // happens two seconds into the last reply
	raw     bool       // without the canceller
}

type outcome struct {
	falsePauses []float64     // seconds from the start
	falseWords  []string      // recognised in them
	noticed     time.Duration // from the person's onset to the pause; 0 if there was none
	words       string
	lastChanged float64 // seconds from the start to the last frame that did not pass untouched
}

// run listens as the loop does: three frames of speech pause the reply, and a silence ends the utterance.
// A false pause is only counted, so the echo that caused it goes on.
func (s *stage) run(sc scene) (o outcome) {
	var played []float32
	lastStart := 0
	for i := range sc.replies {
		lastStart = len(played) + second
		played = slices.Concat(played, make([]float32, second), s.replies[(int(sc.seed)+i)%len(s.replies)])
	}
	onset, end := 1<<40, len(played)+2*second
	if sc.person.samples != nil {
		onset = lastStart + int(sc.onset*second)
		end = onset + len(sc.person.samples) + second/2
	}
	played = append(played, make([]float32, end+frame)...)[:end+frame]
	a, c, detector := newAir(sc.room, s.replies[0]), New(), must(detect.OpenSpeech())
	defer detector.Close()
	a.play(nil, played)

	var cleaned []float32
	var began, ended, speech int
	transcribe := func() string {
		speech := cleaned[max(0, began-3*second/10):min(len(cleaned), ended+2*frame)]
		sound := slices.Concat(speech, make([]float32, second/5-2*frame))
		return must(s.recognizer.Transcribe(s.Context(), sound)).Text
	}
	for now := 0; now < end; now += frame {
		if sc.replies > 1 && now/frame == (lastStart-frame)/frame {
			a.delay += a.jump
		}
		if sc.midway != nil && now/frame == (lastStart+2*second)/frame {
			sc.midway(a)
			a.play(played[:now], played[now:])
		}
		heard := a.hear()
		for i := range heard {
			if at := now + i - onset + softStart; at >= 0 && at < len(sc.person.samples) {
				heard[i] += sc.person.samples[at]
			}
		}
		clean := heard
		if !sc.raw {
			clean = c.Clean(slices.Clone(heard), played[now:now+frame])
		}
		if !slices.Equal(clean, heard) {
			o.lastChanged = float64(now) / second
		}
		cleaned = append(cleaned, clean...)
		chance := must(detector.Chance(clean))
		switch {
		case chance >= 0.5 || (chance >= 0.35 && speech > 0 && ended == now):
			if speech == 0 {
				began = now
			}
			speech, ended = speech+1, now+frame
			if speech == 3 && now+frame <= onset-softStart {
				o.falsePauses = append(o.falsePauses, float64(now)/second)
			} else if speech >= 3 && now+frame > onset && o.noticed == 0 {
				o.noticed = time.Duration(ended-onset) * time.Second / second
				clear(played[ended:])
				a.play(played[:ended], nil)
			}
		case speech > 0 && now-ended >= 10*frame && o.noticed == 0:
			if speech >= 3 {
				o.falseWords = append(o.falseWords, wordsOf(transcribe())...)
			}
			speech = 0
		}
	}
	if o.noticed > 0 {
		o.words = transcribe()
	}
	return o
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\''
	})
}

// wordErrors is the edit distance in words.
func wordErrors(want, got string) int {
	heard := wordsOf(got)
	row := make([]int, len(heard)+1)
	for j := range row {
		row[j] = j
	}
	for i, word := range wordsOf(want) {
		diagonal := row[0]
		row[0] = i + 1
		for j, other := range heard {
			if word != other {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(heard)]
}
