package core

import (
	"context"
	"errors"
	"fmt"
	"os"

	"max/audit/settings"
	"max/internal/modelfiles"
	"max/voice"
	"max/voice/recognize"
)

// GetAccurate gets the accurate recogniser, from the folder from or else by download, and times it.
// A folder may hold it converted, as published, or not at all. report may be nil.
func (s *Setup) GetAccurate(ctx context.Context, from string, report func(modelfiles.Progress)) error {
	if report == nil {
		report = func(modelfiles.Progress) {}
	}
	if set := modelfiles.Accurate; set.Verify() != nil {
		s.speech.Accurate.Close() // its files are about to be replaced
		err := s.makeAccurate(ctx, from, report)
		if from != "" && errors.Is(err, modelfiles.ErrMissing) {
			return nil
		} else if err != nil {
			return err
		}
		s.logInstall(set.Name + " model")
	}
	report(modelfiles.Progress{Name: modelfiles.Accurate.Name, Phase: modelfiles.Measuring})
	return s.speech.Accurate.Measure(ctx)
}

func (s *Setup) makeAccurate(ctx context.Context, from string, report func(modelfiles.Progress)) (err error) {
	original, set := modelfiles.AccurateOriginal, modelfiles.Accurate
	if from == "" {
		err = modelfiles.Fetch(ctx, s.network, original, report)
	} else if err = modelfiles.Import(ctx, from, set, report); errors.Is(err, modelfiles.ErrMissing) {
		err = modelfiles.Import(ctx, from, original, report)
	} else {
		return err
	}
	if err != nil {
		return err
	}
	err = modelfiles.Make(ctx, set, report, func(dir string) error {
		return recognize.Convert(ctx, original.Path(""), dir, func(done int64) {
			report(modelfiles.Progress{Name: set.Name, Phase: modelfiles.Converting, Done: done, Total: set.Size()})
		})
	})
	if err != nil {
		return fmt.Errorf("cannot convert the %s model: %w", set.Name, err)
	}
	return os.RemoveAll(original.Path(""))
}

// AccurateRole is the part that the accurate recogniser plays now.
func (v *Voice) AccurateRole() voice.Role { return v.speech.Accurate.Role() }

func (v *Voice) checkAccurate(ctx context.Context) Check {
	name, accurate := modelfiles.Accurate.Name+" model", v.speech.Accurate
	if settings.Recognizer.Get(v.log) == "fast" {
		return optional(name, "is not used, as voice.recognizer is fast", nil)
	}
	err := modelfiles.Accurate.Verify()
	if err == nil {
		err = accurate.Load(ctx)
	}
	working := "takes dictation, and checks the requests that the fast one is unsure of"
	switch accurate.Role() {
	case voice.Preferred:
		working = "takes dictation, and hears every request that the fast one is not sure of"
	case voice.EveryRequest:
		working = "takes dictation, and hears every request"
	default:
	}
	if took := accurate.Speed(); took > 0 {
		working += fmt.Sprintf("; a short one took it %v at set-up", took)
	}
	return optional(name, working, err)
}
