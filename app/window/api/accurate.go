package api

import (
	"context"

	"max/internal/modelfiles"
)

// AccurateModel is the state of the accurate recogniser.
type AccurateModel struct {
	Downloaded bool  `json:"downloaded"`
	Download   int64 `json:"download"`
	Kept       int64 `json:"kept"`
	// Model is its name in a download's progress.
	Model string `json:"model"`
}

// Accurate describes the accurate recogniser. A damaged one counts as not downloaded.
func (a *API) Accurate() AccurateModel {
	set := modelfiles.Accurate
	return AccurateModel{
		Downloaded: set.Check() == nil,
		Download:   modelfiles.AccurateOriginal.Size(),
		Kept:       set.Size(),
		Model:      set.Name,
	}
}

// GetAccurate downloads the accurate recogniser, as Download does the rest.
func (a *API) GetAccurate() error {
	return a.downloading(func(ctx context.Context, report func(modelfiles.Progress)) error {
		return a.core.Setup.GetAccurate(ctx, "", report)
	})
}
