package voice

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"max/internal/modelfiles"
	"max/voice/audio"
	"max/voice/detect"
	"max/voice/recognize"
	"max/voice/synth"
)

// Engines are the speech models, which any number of loops may share. Each half loads when
// first needed, and is tried again after a failure.
type Engines struct {
	// MakeRoom, if set, takes other work off the processor while a clause is synthesised.
	MakeRoom func() (done func())

	hearing, speaking sync.Mutex
	recognizer        *recognize.Recognizer
	turnEnd           *detect.TurnEnd
	voice             *synth.Voice
}

func present(set modelfiles.Set) error {
	if !set.Present() {
		return fmt.Errorf("the %s model is missing; run `max setup` to download it", set.Name)
	}
	return set.Check()
}

// LoadHearing loads recognition and end-of-turn detection.
func (e *Engines) LoadHearing() (err error) {
	e.hearing.Lock()
	defer e.hearing.Unlock()
	if err = present(modelfiles.Recognizer); err == nil && e.recognizer == nil {
		e.recognizer, err = recognize.Open()
	}
	if err == nil && e.turnEnd == nil {
		e.turnEnd, err = detect.OpenTurnEnd()
	}
	return err
}

func (e *Engines) loadVoice() (_ *synth.Voice, err error) {
	e.speaking.Lock()
	defer e.speaking.Unlock()
	if e.voice == nil {
		if err = present(modelfiles.Voice); err == nil {
			e.voice, err = synth.Open()
		}
		if err == nil {
			e.voice.MakeRoom = e.MakeRoom
		}
	}
	return e.voice, err
}

// Warm loads both halves and runs each once, as a first run is slow.
func (e *Engines) Warm(ctx context.Context) error {
	spoke := make(chan error, 1)
	go func() {
		voice, err := e.loadVoice()
		if err == nil {
			_, err = voice.Speak(ctx, calledReply, 1)
		}
		spoke <- err
	}()
	err := e.LoadHearing()
	if err == nil {
		_, err = e.recognizer.Transcribe(ctx, make([]float32, audio.Rate/2))
	}
	return errors.Join(err, <-spoke)
}

// Close frees the models. Nothing may be using them.
func (e *Engines) Close() {
	if e.recognizer != nil {
		e.recognizer.Close()
	}
	if e.turnEnd != nil {
		e.turnEnd.Close()
	}
	if e.voice != nil {
		e.voice.Close()
	}
}
