package ollama

import (
	"context"
	"slices"
	"strings"
)

// Installed names the local models that can chat.
func (l *Local) Installed(ctx context.Context) (names []string, err error) {
	installed, err := l.list(ctx)
	for _, m := range installed {
		if !inCloud(m) && l.canChat(ctx, m) {
			names = append(names, strings.TrimSuffix(m.Name, ":latest"))
		}
	}
	return names, err
}

// Offer is a model that Install could get.
type Offer struct {
	Name string
	// Bytes is the download, or zero if that is unknown.
	Bytes int64
	// Rough marks a size guessed at a byte a parameter: Ollama's library tells only once a pull has begun.
	Rough bool
}

// Fitting is the model that suits this machine.
func (l *Local) Fitting() Offer {
	if i := slices.IndexFunc(library, func(m candidate) bool { return m.billions <= l.budget() }); i >= 0 {
		return Offer{library[i].name, int64(library[i].billions * 1e9), true}
	}
	own := l.fittingImport()
	return Offer{Name: own.name, Bytes: own.files.Size()}
}

// Next is what Install would get if Ollama had no model: the one in local.model, else Fitting.
func (l *Local) Next() Offer {
	wanted, _ := l.wanted() // Install reports a bad setting
	if own, ok := ownModel(wanted); ok {
		return Offer{Name: own.name, Bytes: own.files.Size()}
	}
	if fitting := l.Fitting(); wanted == "" || wanted == fitting.Name {
		return fitting
	}
	return Offer{Name: wanted}
}
