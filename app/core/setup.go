package core

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"max/audit"
	"max/internal/modelfiles"
	"max/internal/netguard"
	"max/internal/reader"
	"max/providers/ollama"
	"max/voice"
)

const actionInstall = "setup.install"

// Setup gets the models.
type Setup struct {
	log     *audit.Log
	network *netguard.Policy
	model   *Model
	speech  *voice.Engines
}

// Missing lists the speech and embedding models that are not downloaded yet.
func (*Setup) Missing() (sets []modelfiles.Set) {
	for _, set := range modelfiles.Core {
		if !set.Present() {
			sets = append(sets, set)
		}
	}
	return sets
}

// Wanted lists those and the missing ones that MAX can run without: the reading models and the chosen voice.
func (s *Setup) Wanted() []modelfiles.Set {
	extras := slices.Concat(modelfiles.Reading, otherVoice(s.log))
	return append(s.Missing(), slices.DeleteFunc(extras, modelfiles.Set.Present)...)
}

// ChatModelError means that the set-up got everything but the chat model. Tier 1 works.
type ChatModelError struct{ error }

func (e ChatModelError) Unwrap() error { return e.error }

// Run checks every model and gets what is missing or damaged: from the folder from, without
// the network, or else by download. report may be nil.
func (s *Setup) Run(ctx context.Context, from string, report func(modelfiles.Progress)) error {
	get := func(set modelfiles.Set) error {
		if from != "" {
			return modelfiles.Import(ctx, from, set, report)
		}
		return modelfiles.Fetch(ctx, s.network, set, report)
	}
	fresh := false
	for _, set := range modelfiles.Core {
		if set.Verify() == nil {
			continue
		}
		if err := get(set); err != nil {
			return err
		}
		s.logInstall(set.Name + " model")
		fresh = true
	}
	if fresh { // a model's first load optimises it, which would otherwise slow the first start
		_ = s.speech.Warm(ctx) // a fault shows when MAX listens
	}
	if err := s.getReading(get); err != nil {
		return err
	}
	if err := s.getExtras(otherVoice(s.log), get); err != nil && !errors.Is(err, modelfiles.ErrMissing) {
		return err
	}
	got, err := s.model.Install(ctx, ollama.Installation{Report: report, Folder: from})
	for _, name := range got {
		s.logInstall("chat model " + name)
	}
	if err != nil {
		return ChatModelError{err}
	}
	return nil
}

// GetChatModel downloads one chat model, whatever is there already.
func (s *Setup) GetChatModel(ctx context.Context, name string, report func(modelfiles.Progress)) error {
	err := s.model.Get(ctx, name, ollama.Installation{Report: report})
	if err == nil {
		s.logInstall("chat model " + name)
	}
	return err
}

// GetVoice downloads a voice, if it is missing or damaged.
func (s *Setup) GetVoice(ctx context.Context, id string, report func(modelfiles.Progress)) error {
	return s.getExtras([]modelfiles.Set{modelfiles.VoiceOf(id).Set}, func(set modelfiles.Set) error {
		return modelfiles.Fetch(ctx, s.network, set, report)
	})
}

// getReading gets the reading models and converts them. A folder of models need not hold them.
func (s *Setup) getReading(get func(modelfiles.Set) error) error {
	if err := s.getExtras(modelfiles.Reading, get); errors.Is(err, modelfiles.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	return reader.Convert()
}

func (s *Setup) getExtras(sets []modelfiles.Set, get func(modelfiles.Set) error) error {
	for _, set := range sets {
		if set.Verify() == nil {
			continue
		}
		if err := get(set); err != nil {
			return err
		}
		s.logInstall(set.Name + " model")
	}
	return nil
}

// logInstall cannot share a transaction with the files, and works on when the log is read-only.
func (s *Setup) logInstall(what string) {
	entry := audit.Entry{
		Actor:  audit.Max,
		Action: actionInstall,
		What:   "Installed the " + what,
		Why:    "The person ran the set-up",
	}
	if _, err := s.log.Commit(entry, nil); err != nil {
		slog.Warn("an install was not logged", "error", err)
	}
}
