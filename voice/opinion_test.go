package voice

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"max/voice/audio"
	"max/voice/recognize"
)

// parrot hears its transcripts in turn.
type parrot struct {
	heard         []recognize.Transcript
	calls, closed int
}

func (p *parrot) Transcribe(context.Context, []float32) (recognize.Transcript, error) {
	if p.calls++; p.calls > len(p.heard) {
		return recognize.Transcript{}, errors.New("heard too often")
	}
	return p.heard[p.calls-1], nil
}

func (p *parrot) Close() { p.closed++ }

func (p *parrot) accurate(choice string) *Accurate {
	return &Accurate{Choice: func() string { return choice }, Open: func() (Recognizer, error) { return p, nil }}
}

func said(text string, confidence float64) recognize.Transcript {
	return recognize.Transcript{Text: text, Confidence: confidence, Weakest: confidence}
}

// amidTalk is a loud second between two quiet ones on each side.
func amidTalk() []float32 {
	level := func(value float32, seconds int) []float32 { return slices.Repeat([]float32{value}, seconds*audio.Rate) }
	return slices.Concat(level(0.03, 2), level(0.1, 1), level(0.03, 2))
}

func TestWhenTheAccurateRecognizerListens(t *testing.T) {
	t.Setenv("MAX_MODELS", t.TempDir()) // with no measurement, the PC counts as slow
	type opinions = []recognize.Transcript
	const hour = "What time is it?"
	for name, c := range map[string]struct {
		choice  string
		first   recognize.Transcript
		seconds opinions
		want    string
	}{
		"not to a phrased question":  {"automatic", said("Max, "+hour, 0.6), nil, hour},
		"not to an open question":    {"automatic", said("Max, why is grass green?", 0.8), nil, "why is grass green?"},
		"not to others":              {"accurate", said("Pass the sword.", 0.4), nil, "Pass the sword."},
		"not if fast is set":         {"fast", said("Max, what tie", 0.4), nil, "what tie"},
		"to every request, if set":   {"accurate", said("Max, why?", 1), opinions{said("Max, how?", 1)}, "how?"},
		"to unsure words":            {"automatic", said("Max, what tie", 0.5), opinions{said(hour, 0.9)}, hour},
		"to words that fit nothing":  {"automatic", said("Max, end tigers", 0.85), opinions{said(hour, 0.9)}, hour},
		"again, to the loudest part": {"automatic", said("Max, a b", 0.5), opinions{said("C", 1), said(hour, 1)}, hour},
		"but only for a request":     {"automatic", said("Max, a b", 0.5), opinions{said("C", 1), said("D", 1)}, "C"},
	} {
		accurate, config := &parrot{heard: c.seconds}, (&script{t: t}).config()
		config.Engines = &Engines{Accurate: accurate.accurate(c.choice)}
		turn := NewLoop(t.Context(), config).newTurn()
		turn.pieces, turn.distinct = []*piece{{samples: amidTalk()}}, true
		if got := turn.reconsider(turn.address(c.first)); got.request != c.want || accurate.calls != len(c.seconds) {
			t.Errorf("%s: %q after %d opinions", name, got.request, accurate.calls)
		}
		config.Engines.Close()
	}
}

func TestAChangeNeedsWordsThatAreCertainOrAgreed(t *testing.T) {
	const request = "Set a timer for thirty seconds."
	fast := func(doubt float64) *recognize.Transcript {
		return &recognize.Transcript{Text: "Set a timer for 13 seconds.", Doubt: func(string) float64 { return doubt }}
	}
	digits := said("Uh, set a timer for 30 seconds", 0.7)
	weak := recognize.Transcript{Text: request, Confidence: 0.9, Weakest: 0.3}
	for name, c := range map[string]struct {
		heard   utterance
		garbled bool
	}{
		"the fast one alone, sure":   {utterance{Transcript: said(request, 0.7)}, false},
		"the fast one alone, unsure": {utterance{Transcript: said(request, 0.4)}, true},
		"the fast one, contradicted": {utterance{Transcript: said(request, 0.7), disputed: true}, true},
		"the accurate one, sure":     {utterance{Transcript: said(request, 0.7), first: fast(20)}, false},
		"a weak word, agreed":        {utterance{Transcript: weak, first: fast(2)}, false},
		"a weak word, in digits":     {utterance{Transcript: weak, first: &digits}, false},
		"a weak word, not agreed":    {utterance{Transcript: weak, first: fast(20)}, true},
	} {
		turn := turn{draft: scriptDraft{&script{}, plain(request)}}
		if turn.garbled(&c.heard) != c.garbled {
			t.Errorf("%s: garbled should be %v", name, c.garbled)
		}
	}
}

func TestARequestThatWasCutShortRunsOn(t *testing.T) {
	const words = "set a timer for an hour"
	if !runsOn("Set a timer for an hour, and ten minutes.", words) ||
		runsOn("Set a timer for an hour. Next up", words) {
		t.Error("only words in the same sentence belong to the request")
	}
}

func TestAnIdleSecondOpinionIsFreed(t *testing.T) {
	t.Setenv("MAX_MODELS", t.TempDir())
	for choice, freed := range map[string]bool{"automatic": true, "accurate": false} {
		synctest.Test(t, func(t *testing.T) {
			model := &parrot{heard: []recognize.Transcript{{Doubt: func(string) float64 { return 1 }}}}
			accurate := model.accurate(choice)
			defer accurate.Close()
			heard, err := accurate.Transcribe(t.Context(), nil)
			if time.Sleep(accurateIdle - time.Second); err != nil || heard.Doubt("") != 1 {
				t.Fatalf("%s: freed too soon, or %v", choice, err)
			}
			time.Sleep(accurateIdle + time.Second)
			if math.IsInf(heard.Doubt(""), 1) != freed || (model.closed == 1) != freed {
				t.Errorf("%s: closed %d times", choice, model.closed)
			}
		})
	}
}
