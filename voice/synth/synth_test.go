package synth

import (
	"math"
	"slices"
	"testing"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/voice/audio"
)

func TestAClauseInTwoPartsSoundsAsItDoesWhole(t *testing.T) {
	testkit.Models(t, modelfiles.Voice)
	voice, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	defer voice.Close()
	const text = "The ferry leaves at noon"
	var opening audio.Sound
	rest, err := voice.Speak(t.Context(), text, 1, func(sound audio.Sound) { opening = sound })
	if err != nil || len(opening.Samples) == 0 || len(opening.Samples) > len(rest.Samples) {
		t.Fatalf("an opening of %d samples, before %d: %v", len(opening.Samples), len(rest.Samples), err)
	}

	voice.sounds.Purge()
	voice.openings.Purge()
	voice.pace = 1000 // so slow that no opening would last
	whole, err := voice.Speak(t.Context(), text, 1, func(audio.Sound) { t.Error("the speaker would run dry") })
	alike := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }
	if err != nil || !slices.EqualFunc(slices.Concat(opening.Samples, rest.Samples), whole.Samples, alike) {
		t.Error("the two sounds differ:", err)
	}
}
