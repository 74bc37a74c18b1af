package voice

import (
	"context"
	"errors"
	"sync"

	"max/internal/modelfiles"
	"max/internal/problem"
	"max/voice/audio"
	"max/voice/detect"
	"max/voice/recognize"
	"max/voice/synth"
)

// Recognizer turns speech into words. It must be safe for concurrent use.
type Recognizer interface {
	// Transcribe takes up to 30 seconds of sound at audio.Rate. It may leave the transcript's Doubt nil.
	Transcribe(ctx context.Context, samples []float32) (recognize.Transcript, error)
	Close()
}

// Synthesizer turns words into speech. It must be safe for concurrent use.
type Synthesizer interface {
	// Speak makes the sound of one clause. A likely clause is asked for before it is needed and
	// again when it is, so recent ones are worth caching. early, if set, may be given the opening
	// while the rest is being made, and then only the rest is returned.
	Speak(ctx context.Context, clause string, speed float64, early func(audio.Sound)) (audio.Sound, error)
	Close()
}

// Engines are the speech models, which any number of loops may share. Each half loads when
// first needed, and is tried again after a failure.
type Engines struct {
	// OpenRecognizer and OpenSynthesizer, if set, replace Moonshine and Piper.
	OpenRecognizer  func() (Recognizer, error)
	OpenSynthesizer func() (Synthesizer, error)
	// MakeRoom, if set, takes other work off the processor while Piper synthesises a clause.
	MakeRoom func() (done func())
	// Style, if set, chooses Piper's voice and how it says names.
	Style func() Style
	// Accurate, if set, gives second opinions and takes dictation.
	Accurate *Accurate

	hearing, speaking sync.Mutex
	recognizer        Recognizer
	turnEnd           *detect.TurnEnd
	synthesizer       Synthesizer
}

func present(set modelfiles.Set) error {
	if !set.Present() {
		return problem.New(modelfiles.CodeMissing, "the %s model is missing", set.Name).
			With("model", set.Name).
			Advise("run `max setup` to download it")
	}
	return set.Check()
}

func (e *Engines) openRecognizer() (Recognizer, error) {
	if e.OpenRecognizer != nil {
		return e.OpenRecognizer()
	}
	if err := present(modelfiles.Recognizer); err != nil {
		return nil, err
	}
	return recognize.Open()
}

func (e *Engines) openSynthesizer() (Synthesizer, error) {
	if e.OpenSynthesizer != nil {
		return e.OpenSynthesizer()
	}
	if err := present(modelfiles.Voice); err != nil {
		return nil, err
	}
	return styled{&synth.Piper{MakeRoom: e.MakeRoom}, e.Style}, nil
}

// LoadHearing loads recognition and end-of-turn detection.
func (e *Engines) LoadHearing() (err error) {
	e.hearing.Lock()
	defer e.hearing.Unlock()
	if e.recognizer == nil {
		recognizer, err := e.openRecognizer()
		if err != nil {
			return err
		}
		e.recognizer = recognizer
	}
	if e.turnEnd == nil {
		e.turnEnd, err = detect.OpenTurnEnd()
	}
	return err
}

// Recognizer loads the recogniser, for work outside a loop.
func (e *Engines) Recognizer() (Recognizer, error) {
	if err := e.LoadHearing(); err != nil {
		return nil, err
	}
	return e.recognizer, nil
}

func (e *Engines) loadSynthesizer() (Synthesizer, error) {
	e.speaking.Lock()
	defer e.speaking.Unlock()
	if e.synthesizer == nil {
		synthesizer, err := e.openSynthesizer()
		if err != nil {
			return nil, err
		}
		e.synthesizer = synthesizer
	}
	return e.synthesizer, nil
}

// Warm loads both halves and runs each once, as a first run is slow.
func (e *Engines) Warm(ctx context.Context) error {
	spoke := make(chan error, 1)
	go func() {
		synthesizer, err := e.loadSynthesizer()
		if err == nil {
			_, err = synthesizer.Speak(ctx, calledReply, 1, nil)
		}
		spoke <- err
	}()
	err := e.LoadHearing()
	if err == nil {
		_, err = e.recognizer.Transcribe(ctx, make([]float32, audio.Rate/2))
	}
	if e.Accurate.Role().StaysLoaded() {
		_ = e.Accurate.Load(ctx) // MAX hears without it, and a request reports the fault
	}
	return errors.Join(err, <-spoke)
}

// Close frees the models. Nothing may be using them.
func (e *Engines) Close() {
	if e.Accurate != nil {
		e.Accurate.Close()
	}
	if e.recognizer != nil {
		e.recognizer.Close()
	}
	if e.turnEnd != nil {
		e.turnEnd.Close()
	}
	if e.synthesizer != nil {
		e.synthesizer.Close()
	}
}
