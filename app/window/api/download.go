package api

import (
	"context"
	"errors"
	"sync"

	"max/internal/modelfiles"
	"max/providers/ollama"
)

// Download is the state of getting the models.
type Download struct {
	Running  bool                `json:"running"`
	Progress modelfiles.Progress `json:"progress"`
}

// Need is a model that is still to be downloaded. Its size is zero if it is unknown.
type Need struct {
	Name  string `json:"name"`
	Size  int64  `json:"size"`
	Rough bool   `json:"rough"`
}

// Missing lists what a download would get.
func (a *API) Missing() (needs []Need) {
	for _, set := range a.core.Setup.Wanted() {
		needs = append(needs, Need{Name: set.Name, Size: set.Size()})
	}
	if _, err := a.core.Model.Ensure(a.ctx); errors.Is(err, ollama.ErrNoModel) {
		next := a.core.Model.Next()
		name := "the language model " + next.Name
		if next == a.core.Model.Fitting() {
			name += ", which suits this PC"
		}
		needs = append(needs, Need{name, next.Bytes, next.Rough})
	}
	return needs
}

// LocalModel names the model that answers now.
func (a *API) LocalModel() (string, error) { return a.core.Model.Ensure(a.ctx) }

// LocalChoices are the models that local.model could name.
type LocalChoices struct {
	Installed []string `json:"installed"`
	Fitting   string   `json:"fitting"`
}

// LocalChoices lists what Ollama has, and the model that suits this PC.
func (a *API) LocalChoices() LocalChoices {
	installed, _ := a.core.Model.Installed(a.ctx) // LocalModel reports the fault
	return LocalChoices{installed, a.core.Model.Fitting().Name}
}

type downloader struct {
	mu     sync.Mutex
	cancel context.CancelFunc // set while a download runs
}

// Download gets what is missing and returns when it is there, or paused. With fromFolder it asks
// for a folder to copy from. A later call goes on where this one stopped.
func (a *API) Download(fromFolder bool) (err error) {
	var from string
	if fromFolder {
		if from, err = a.shell.ChooseFolder("Choose the folder that holds the models"); from == "" || err != nil {
			return err
		}
	}
	ctx, cancel := context.WithCancel(a.ctx)
	defer cancel()
	if !a.download.begin(cancel) {
		return errors.New("the download is already running")
	}
	defer a.shell.Emit("download", Download{})
	defer a.download.end()
	a.shell.Emit("download", Download{Running: true})
	err = a.core.Setup.Run(ctx, from, func(p modelfiles.Progress) { a.shell.Emit("download", Download{true, p}) })
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// PauseDownload stops a running download, and keeps what has arrived.
func (a *API) PauseDownload() {
	a.download.mu.Lock()
	defer a.download.mu.Unlock()
	if a.download.cancel != nil {
		a.download.cancel()
	}
}

func (d *downloader) begin(cancel context.CancelFunc) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.cancel != nil {
		return false
	}
	d.cancel = cancel
	return true
}

func (d *downloader) end() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cancel = nil
}
