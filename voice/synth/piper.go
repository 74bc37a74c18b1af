package synth

import (
	"context"
	"sync"

	"max/internal/modelfiles"
	"max/voice/audio"
)

// Piper speaks in any of the voices, and keeps only the last one in memory, with its cached clauses.
// The zero value is ready, and safe for concurrent use.
type Piper struct {
	// MakeRoom is given to each Voice.
	MakeRoom func() (done func())

	mu     sync.RWMutex
	loaded string
	voice  *Voice
}

// Speak is Voice.Speak in the voice with that id. The default stands in for one that is missing or damaged.
func (p *Piper) Speak(
	ctx context.Context, id, text string, speed float64, early func(audio.Sound),
) (audio.Sound, error) {
	p.mu.RLock()
	files := modelfiles.VoiceOf(id)
	if files.ID() != p.loaded && files.Check() != nil {
		files = modelfiles.Voices[0]
	}
	if files.ID() == p.loaded {
		defer p.mu.RUnlock()
		return p.voice.Speak(ctx, text, speed, early)
	}
	p.mu.RUnlock()

	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.load(files); err != nil {
		return audio.Sound{}, err
	}
	return p.voice.Speak(ctx, text, speed, early)
}

func (p *Piper) load(files modelfiles.PiperVoice) error {
	if files.ID() == p.loaded { // by another caller, meanwhile
		return nil
	}
	if err := files.Check(); err != nil {
		return err
	}
	p.unload()
	voice, err := open(files)
	if err != nil {
		return err
	}
	voice.MakeRoom = p.MakeRoom
	p.voice, p.loaded = voice, files.ID()
	return nil
}

func (p *Piper) unload() {
	if p.voice != nil {
		p.voice.Close()
	}
	p.voice, p.loaded = nil, ""
}

// Close frees the voice that is loaded.
func (p *Piper) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unload()
}
