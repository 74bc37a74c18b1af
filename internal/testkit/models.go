package testkit

import (
	"testing"

	"max/internal/modelfiles"
	"max/internal/netguard"
)

// Models downloads whichever of sets, by default the core ones, the model folder lacks.
func Models(t testing.TB, sets ...modelfiles.Set) {
	t.Helper()
	if len(sets) == 0 {
		sets = modelfiles.Core
	}
	for _, set := range sets {
		if set.Present() {
			continue
		}
		if err := modelfiles.Fetch(t.Context(), netguard.New(netguard.Config{}), set, nil); err != nil {
			t.Fatal(err)
		}
	}
}
