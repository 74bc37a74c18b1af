package synth

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"max/internal/modelfiles"
	"max/internal/pattern"
	"max/internal/testkit"
	"max/voice/audio"
	"max/voice/recognize"
	"max/voice/speakable"
)

var replies = []string{
	"Your pasta timer is done.",
	"I added butter to your shopping list.",
	"Tomorrow will be cloudy and mild.",
	"You have nothing else this afternoon.",
	"The kitchen light is off.",
	"Sorry, could you say that again?",
}

// BenchmarkVoices gives each voice's cost, pace, loudness and pitch, and the share of its words
// that the fast recogniser gets back.
func BenchmarkVoices(b *testing.B) {
	testkit.Models(b, modelfiles.Recognizer)
	recognizer, err := recognize.Open()
	if err != nil {
		b.Fatal(err)
	}
	defer recognizer.Close()
	for _, files := range modelfiles.Voices {
		b.Run(files.ID(), func(b *testing.B) {
			testkit.Models(b, files.Set)
			sounds, took := sayReplies(b, files)
			var whole audio.Sound
			var words, understood float64
			for i, sound := range sounds {
				whole = audio.Sound{Samples: append(whole.Samples, sound.Samples...), Rate: sound.Rate}
				edge := make([]float32, audio.Rate/3)
				padded := slices.Concat(edge, sound.At(audio.Rate).Samples, edge)
				heard, err := recognizer.Transcribe(b.Context(), padded)
				if err != nil {
					b.Fatal(err)
				}
				for word := range strings.FieldsSeq(pattern.Plain(replies[i])) {
					if words++; slices.Contains(strings.Fields(pattern.Plain(speakable.Text(heard.Text))), word) {
						understood++
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(took.Milliseconds())/whole.Duration().Seconds(), "ms/s-of-speech")
			b.ReportMetric(words/whole.Duration().Minutes(), "words/min")
			b.ReportMetric(20*math.Log10(audio.Loudness(whole.Samples)), "dB")
			b.ReportMetric(float64(slices.Max(whole.Samples)), "peak")
			b.ReportMetric(float64(pitch(whole)), "Hz")
			b.ReportMetric(100*understood/words, "%understood")
		})
	}
}

func sayReplies(b *testing.B, files modelfiles.PiperVoice) (sounds []audio.Sound, took time.Duration) {
	voice, err := open(files)
	if err != nil {
		b.Fatal(err)
	}
	defer voice.Close()
	speak := func(text string) audio.Sound {
		sound, err := voice.Speak(b.Context(), text, 1, nil)
		if err != nil {
			b.Fatal(err)
		}
		return sound
	}
	speak("A first run is slow.")
	start := time.Now()
	for _, reply := range replies {
		sounds = append(sounds, speak(reply))
	}
	return sounds, time.Since(start)
}
