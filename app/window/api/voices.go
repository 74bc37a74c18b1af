package api

import (
	"context"

	"max/internal/modelfiles"
	"max/tiers/skills/pronounce"
)

// VoiceChoice is a voice that voice.name could name.
type VoiceChoice struct {
	ID      string `json:"id"`
	Speaker string `json:"speaker"`
	Kind    string `json:"kind"`
	Slow    bool   `json:"slow"`
	Bytes   int64  `json:"bytes"`
	// Model is its name in a download's progress.
	Model      string `json:"model"`
	Downloaded bool   `json:"downloaded"`
}

// Voices lists the voices, the default first. A damaged one counts as not downloaded.
func (a *API) Voices() (choices []VoiceChoice) {
	for _, v := range modelfiles.Voices {
		choices = append(choices, VoiceChoice{
			ID: v.ID(), Speaker: v.Speaker, Kind: v.Kind, Slow: v.Slow,
			Bytes: v.Size(), Model: v.Name, Downloaded: v.Check() == nil,
		})
	}
	return choices
}

// GetVoice downloads a voice, as Download does the rest. It reports false if that was paused.
func (a *API) GetVoice(id string) (bool, error) {
	err := a.downloading(func(ctx context.Context, report func(modelfiles.Progress)) error {
		return a.core.Setup.GetVoice(ctx, id, report)
	})
	return modelfiles.VoiceOf(id).Check() == nil, err
}

// HearVoice plays a sample of a voice that is downloaded.
func (a *API) HearVoice(id string) error { return a.core.Voice.Sample(id) }

// Pronunciations lists the names that MAX was taught to say.
func (a *API) Pronunciations() []pronounce.Pronunciation { return pronounce.All(a.core.Log) }

// HearName says a name with a sound that is being tried, or without one as MAX says it now.
func (a *API) HearName(name, sound string) error { return a.core.Voice.TrySound(name, sound) }
