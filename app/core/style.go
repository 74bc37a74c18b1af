package core

import (
	"context"
	"fmt"

	"max/audit"
	"max/audit/settings"
	"max/internal/modelfiles"
	"max/tiers/skills/pronounce"
	"max/voice"
)

const sample = "Hello, this is the voice called %s. Your tea timer has two minutes left."

func chosenVoice(log *audit.Log) modelfiles.PiperVoice {
	return modelfiles.VoiceOf(settings.VoiceName.Get(log))
}

// otherVoice has the files of the chosen voice, unless that is the default.
func otherVoice(log *audit.Log) []modelfiles.Set {
	if chosen := chosenVoice(log); chosen.ID() != settings.VoiceName.Default {
		return []modelfiles.Set{chosen.Set}
	}
	return nil
}

func (v *Voice) checkChosen(context.Context) (checks []Check) {
	for _, set := range otherVoice(v.log) {
		checks = append(checks, optional(set.Name+" model", "matches its pinned sums, in "+set.Path(""), set.Verify()))
	}
	return checks
}

func (v *Voice) style() voice.Style {
	return voice.Style{
		Voice:   settings.VoiceName.Get(v.log),
		SoundOf: func(word string) string { return pronounce.SoundOf(v.log, word) },
	}
}

// followVoice loads a voice as soon as it is chosen and downloaded, each of which adds a row.
func (v *Voice) followVoice(ctx context.Context) {
	rows := v.conversation.events.Subscribe(ctx, EventRow)
	loaded := settings.VoiceName.Default
	for range rows {
		if chosen := chosenVoice(v.log); chosen.ID() != loaded && chosen.Present() {
			loaded = chosen.ID()
			_ = v.speech.LoadVoice(ctx) // a fault shows when MAX speaks
		}
	}
}

// Sample plays a sentence in a voice, chosen or not, and returns when it has been played.
func (v *Voice) Sample(id string) error {
	files := modelfiles.VoiceOf(id)
	if err := files.Check(); err != nil {
		return err
	}
	err := v.audition(fmt.Sprintf(sample, files.Speaker), voice.Style{Voice: id})
	if err != nil {
		return err
	}
	return v.speech.LoadVoice(v.life.ctx)
}

// TrySound says a name as it would be said if it were taught with this sound, or as it is said now.
func (v *Voice) TrySound(name, sound string) error {
	style := v.style()
	if sound != "" {
		name, style.SoundOf = "name", func(string) string { return sound }
	}
	return v.audition(name+".", style)
}

func (v *Voice) audition(text string, style voice.Style) error {
	loop := v.announcer.loop.Load()
	if loop == nil {
		return ErrNotListening
	}
	if err := v.health.fault(PartSpeaker); err != nil {
		return err
	}
	return loop.Audition(text, style)
}
