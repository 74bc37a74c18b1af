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

type opinions = []recognize.Transcript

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

// finding gives a transcript one doubt of every other wording.
func finding(doubt float64, heard recognize.Transcript) recognize.Transcript {
	heard.Doubt = func(string) float64 { return doubt }
	return heard
}

// hearing is a turn with the sound of amidTalk, and recognisers that hear as they are told.
func hearing(t *testing.T, fast, accurate *parrot, choice string) *turn {
	t.Setenv("MAX_MODELS", t.TempDir()) // with no measurement, the PC counts as slow
	config := (&script{t: t}).config()
	config.Engines = &Engines{recognizer: fast, Accurate: accurate.accurate(choice)}
	t.Cleanup(config.Engines.Close)
	turn := NewLoop(t.Context(), config).newTurn()
	turn.pieces, turn.distinct = []*piece{{samples: amidTalk()}}, true
	return turn
}

// amidTalk is a loud second, with a quieter and a far quieter one on each side.
func amidTalk() []float32 {
	level := func(value float32, seconds int) []float32 { return slices.Repeat([]float32{value}, seconds*audio.Rate) }
	return slices.Concat(level(0.01, 1), level(0.03, 1), level(0.1, 1), level(0.03, 1), level(0.01, 1))
}

func TestWhenTheAccurateRecognizerListens(t *testing.T) {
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
		"and to less of it": {
			"automatic", said("Max, a b", 0.5), opinions{said("C", 1), said("D", 1), said(hour, 1)}, hour,
		},
		"not again, if both agree": {"automatic", said("Max, a b", 0.5), opinions{said("Max, a b.", 1)}, "a b."},
		"but only for a request": {
			"automatic", said("Max, a b", 0.5), opinions{said("C", 1), said("D", 1), said("E", 1)}, "C",
		},
	} {
		accurate := &parrot{heard: c.seconds}
		turn := hearing(t, &parrot{}, accurate, c.choice)
		if got := turn.reconsider(turn.address(c.first)); got.request != c.want || accurate.calls != len(c.seconds) {
			t.Errorf("%s: %q after %d opinions", name, got.request, accurate.calls)
		}
	}
}

func TestTheAccurateRecognizerSettlesABlurredName(t *testing.T) {
	for second, want := range map[string]bool{"Max, cancel it.": true, "The Macs cancel it.": false} {
		turn := hearing(t, &parrot{}, &parrot{heard: opinions{said(second, 0.9)}}, "automatic")
		if got := turn.calledOverTalk(turn.address(said("The Max cancel it", 0.5))); got.named != want {
			t.Errorf("%q: named should be %v", second, want)
		}
	}
}

func TestTheAccurateRecognizerTellsAnOrderFromAReport(t *testing.T) {
	const report = "Max cancelled all timers."
	for second, want := range map[string]bool{"Max, cancel all timers.": true, report: false} {
		fast := &parrot{heard: opinions{said(report, 0.87)}}
		turn := hearing(t, fast, &parrot{heard: opinions{said(second, 0.9)}}, "automatic")
		if got := turn.calledOverTalk(turn.address(said(report, 0.87))); got.named != want {
			t.Errorf("%q: named should be %v", second, want)
		}
	}
}

func TestAYesThatMayBeANoIsAskedForAgain(t *testing.T) {
	for doubt, want := range map[float64]bool{7: true, 13: false} {
		turn := hearing(t, &parrot{}, &parrot{}, "fast")
		u := turn.address(finding(doubt, said("Yeah, yeah.", 0.9)))
		if turn.draft = turn.draftOf(u); turn.garbled(u) != want {
			t.Errorf("with no %v nats behind, garbled should be %v", doubt, want)
		}
	}
}

func TestNoiseCallsForASecondOpinion(t *testing.T) {
	for _, noisy := range []bool{false, true} {
		turn := hearing(t, &parrot{}, &parrot{}, "automatic")
		turn.noisy = noisy
		if turn.doubtful(turn.address(said("Max, set an alarm.", 0.85))) != noisy {
			t.Errorf("doubtful should be %v", noisy)
		}
	}
}

func TestWhatCountsInSoundThatIsHardlySpeech(t *testing.T) {
	const hour = "What time is it?"
	for name, c := range map[string]struct {
		first, second recognize.Transcript
		want          string // empty for nothing
	}{
		"a request that both find likely": {said(hour, 0.2), finding(1, said("Time.", 0.78)), hour},
		"one that both heard, unsurely":   {said(hour, 0.2), said(hour, 0.5), hour},
		"several words that are phrased":  {said("Watt.", 0.2), said(hour, 0.6), hour},
		"not one that only the fast does": {said(hour, 0.2), finding(9, said("Time.", 0.78)), ""},
		"nor a single word":               {said("Cancel.", 0.2), finding(1, said("Can.", 0.78)), ""},
		"nor a yes":                       {said("Guess.", 0.2), said("Yes.", 0.9), ""},
	} {
		turn := hearing(t, &parrot{}, &parrot{heard: opinions{c.second}}, "automatic")
		turn.awake, turn.distinct = true, false
		if got := turn.reconsider(turn.address(c.first)); got.request != c.want {
			t.Errorf("%s: %q", name, got.request)
		}
	}
}

func TestAChangeLeavesOutFarQuieterWords(t *testing.T) {
	const request = "Set an alarm."
	for whole, disputed := range map[string]bool{
		"Set it down. Set an alarm.": false,
		"Set an alarm. She said":     false,
		"Set an alarm for the cook.": true,
		"Set an alarmist on":         true,
	} {
		fast, accurate := &parrot{heard: opinions{said(request, 0.6)}}, opinions{said(whole, 0.9), said(request, 0.9)}
		turn := hearing(t, fast, &parrot{heard: accurate}, "automatic")
		turn.awake = true
		got := turn.reconsider(turn.address(said(whole, 0.6)))
		if got.request != request || got.reliable(got.draft) == disputed {
			t.Errorf("%q gave %q, and disputed should be %v", whole, got.request, disputed)
		}
	}
}

func TestTheNameIsHeardAfterQuieterTalk(t *testing.T) {
	for name, c := range map[string]struct {
		whole string
		rest  opinions
		named bool
	}{
		"where the loud part begins": {"and then Max stop", opinions{said("Max, stop.", 0.9)}, true},
		"not further into it":        {"I saw Max stop", opinions{said("Saw Max stop.", 0.9)}, false},
		"nor only a similar word":    {"and then Mac stop", opinions{finding(0, said("Mac, stop.", 0.9))}, false},
		"other talk is heard once":   {"at the max speed", nil, false},
	} {
		fast := &parrot{heard: c.rest}
		turn := hearing(t, fast, &parrot{}, "fast")
		got := turn.calledOverTalk(turn.address(said(c.whole, 0.7)))
		if got.named != c.named || fast.calls != len(c.rest) {
			t.Errorf("%s: named is %v after %d more hearings", name, got.named, fast.calls)
		}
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
		"the accurate one, sure":     {utterance{Transcript: said(request, 0.9), first: fast(20)}, false},
		"the accurate one, unsure":   {utterance{Transcript: said(request, 0.7), first: fast(20)}, true},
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

type guessedDraft struct{ scriptDraft }

func (guessedDraft) Guessed() bool { return true }

func TestUnsureWordsThatFitNoPhrasingMustBeHeardByBoth(t *testing.T) {
	for fast, want := range map[string]bool{"Oh, set it going": true, "Sat in the garden": false} {
		first := finding(0, said(fast, 0.4))
		heard := utterance{Transcript: said("Set it going.", 0.7), first: &first}
		if heard.reliable(guessedDraft{}) != want || !heard.reliable(scriptDraft{}) {
			t.Errorf("beside %q, a guess should be reliable: %v, and a phrasing always", fast, want)
		}
	}
}

func TestARepeatIsTakenUnlessBothDoubtAChange(t *testing.T) {
	const request = "Set an alarm."
	other := finding(20, said("Sat on a lawn.", 0.4))
	turn := turn{draft: scriptDraft{&script{}, plain(request)}, situation: situation{askedToRepeat: true}}
	rareWord := recognize.Transcript{Text: request, Confidence: 0.9, Weakest: 0.3}
	if turn.garbled(&utterance{Transcript: rareWord, first: &other}) {
		t.Error("one weak word held back a repeat")
	}
	if !turn.garbled(&utterance{Transcript: said(request, 0.6), first: &other}) {
		t.Error("a repeat that both doubt was taken")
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

func TestAQuickPCChecksAllButSureOrPhrasedWords(t *testing.T) {
	for first, want := range map[*recognize.Transcript]bool{
		new(said("Max, why is grass green?", 0.85)): true,
		new(said("Max, why is grass green?", 0.95)): false,
		new(said("Max, what time is it?", 0.85)):    false,
	} {
		turn := hearing(t, &parrot{}, &parrot{}, "automatic")
		turn.loop.Engines.Accurate.speed.Store(new(quickEnough))
		if turn.needsOpinion(turn.address(*first)) != want {
			t.Errorf("%+v: want %v", first, want)
		}
	}
}

type mendedDraft struct{ scriptDraft }

func (mendedDraft) Unclear() bool { return true }

func TestInNoiseAMendedChangeMustBeHeardByBoth(t *testing.T) {
	const words = "Set an alum."
	for name, c := range map[string]struct {
		fast              string
		loudRoom, garbled bool
	}{
		"in quiet":         {"Sat on a lawn.", false, false},
		"in noise":         {"Sat on a lawn.", true, true},
		"in noise, agreed": {words, true, false},
	} {
		turn := turn{draft: mendedDraft{scriptDraft{&script{}, "set an alarm"}}, distinct: true, loudRoom: c.loudRoom}
		if turn.garbled(&utterance{Transcript: said(words, 0.9), first: new(said(c.fast, 0.4))}) != c.garbled {
			t.Errorf("%s: garbled should be %v", name, c.garbled)
		}
	}
}

func TestASentenceThatOnlyOneFinishedMayGoOn(t *testing.T) {
	for fast, want := range map[string]bool{"What time is": true, "What time is it": false, "Watt I miss": false} {
		u := utterance{Transcript: said("What time is it?", 0.9), first: new(said(fast, 0.7))}
		if u.completed() != want {
			t.Errorf("after %q, completed should be %v", fast, want)
		}
	}
}
