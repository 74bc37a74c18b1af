package ollama

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"

	"max/internal/modelfiles"
	"max/internal/problem"
)

// library lists general chat models of Ollama's library, largest first.
var library = []candidate{{"granite4.1:8b", 8.8}, {"granite4.1:3b", 3.5}, {"qwen3.5:2b", 2.3}, {"qwen3.5:0.8b", 0.9}}

// importable is a model whose pinned weights MAX can put into Ollama without Ollama's library.
type importable struct {
	candidate
	files        modelfiles.Set
	quantization string
	// twin is the same model in the library, for a server that cannot convert weights.
	twin string
}

// importables are in order of size, largest first.
var importables = []importable{
	{candidate{"max-smollm2-1.7b", 1.7}, modelfiles.SmolLM1700M, "q4_K_M", "smollm2:1.7b"},
	{candidate{"max-smollm2-360m", 0.36}, modelfiles.SmolLM360M, "q8_0", "smollm2:360m-instruct-q8_0"},
	{candidate{"max-smollm2-135m", 0.135}, modelfiles.SmolLM135M, "q8_0", "smollm2:135m-instruct-q8_0"},
}

const chatML = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}" +
	"<|im_start|>assistant\n"

func ownModel(name string) (importable, bool) {
	i := slices.IndexFunc(importables, func(m importable) bool {
		return m.name == "max-"+strings.TrimPrefix(short(name), "max-")
	})
	if i < 0 {
		return importable{}, false
	}
	return importables[i], true
}

// Weights is the download that Install would import, so that it can be taken from a folder first.
func (l *Local) Weights() modelfiles.Set {
	wanted, _ := l.wanted() // Install reports a bad setting
	if own, ok := ownModel(wanted); ok {
		return own.files
	}
	return l.fittingImport().files
}

func (l *Local) fittingImport() importable {
	return importables[slices.IndexFunc(importables, func(m importable) bool { return m.billions <= l.budget() })]
}

// Install makes sure that Ollama has a chat model, and returns its name: the one that local.model
// names, else a suitable one that is already there, else one from Ollama's library that fits the
// machine, else an import of SmolLM2. report may be nil.
func (l *Local) Install(ctx context.Context, report func(modelfiles.Progress)) (string, error) {
	if report == nil {
		report = func(modelfiles.Progress) {}
	}
	wanted, err := l.wanted()
	if err != nil {
		return "", err
	}
	installed, err := l.list(ctx)
	if err != nil {
		return "", err
	}
	if wanted == "" {
		err = l.installFitting(ctx, installed, report)
	} else if _, err = find(installed, wanted); errors.Is(err, ErrNoModel) {
		if own, ok := ownModel(wanted); ok {
			err = l.importModel(ctx, own, report)
		} else {
			err = l.pull(ctx, wanted, report)
		}
	}
	if err != nil {
		return "", err
	}
	return l.Ensure(ctx)
}

func (l *Local) installFitting(
	ctx context.Context, installed []api.ListModelResponse, report func(modelfiles.Progress),
) error {
	best, err := l.choose(ctx, installed)
	if err == nil && best.billions >= smallestUseful && best.billions <= l.budget() {
		return nil
	}
	var pullErr error
	if i := slices.IndexFunc(library, func(m candidate) bool { return m.billions <= l.budget() }); i >= 0 {
		if pullErr = l.pull(ctx, library[i].name, report); pullErr == nil || ctx.Err() != nil {
			return pullErr
		}
	}
	if err := l.importModel(ctx, l.fittingImport(), report); err != nil {
		return errors.Join(pullErr, err)
	}
	return nil
}

// pull asks the policy first, because it is the server that goes to the network.
func (l *Local) pull(ctx context.Context, name string, report func(modelfiles.Progress)) error {
	parsed := model.ParseName(name)
	if !parsed.IsValid() {
		return fmt.Errorf("%q is not a model's name; set local.model to a name such as %s, or leave it empty",
			name, library[0].name)
	}
	if err := l.config.Policy.With(parsed.Host).Check(parsed.Host); err != nil {
		return fmt.Errorf("getting %s: %w", name, err)
	}
	layers := map[string]api.ProgressResponse{}
	err := l.client.Pull(ctx, &api.PullRequest{Model: name}, func(step api.ProgressResponse) error {
		now := modelfiles.Progress{Name: "chat (" + name + ")", Phase: modelfiles.Verifying}
		if step.Digest != "" {
			layers[step.Digest], now.Phase = step, modelfiles.Downloading
			for _, layer := range layers {
				now.Done, now.Total = now.Done+layer.Completed, now.Total+layer.Total
			}
		}
		if len(layers) > 0 {
			report(now)
		}
		return nil
	})
	if err != nil {
		return problem.New(modelfiles.CodeDownloadFailed, "Ollama could not download %s: %w", name, err).
			With("model", name).
			Advise("check the name and the connection, then run `max setup` again")
	}
	return nil
}

func (l *Local) importModel(ctx context.Context, m importable, report func(modelfiles.Progress)) error {
	if err := modelfiles.Fetch(ctx, l.config.Policy, m.files, report); err != nil {
		return err
	}
	report(modelfiles.Progress{Name: m.files.Name, Phase: modelfiles.Importing})
	err := l.create(ctx, m)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// Recent servers convert weights only for Apple's MLX.
	if pullErr := l.pull(ctx, m.twin, report); pullErr != nil {
		return errors.Join(fmt.Errorf("Ollama could not import %s: %w", m.name, err), pullErr)
	}
	_, err = l.client.Copy(ctx, &api.CopyRequest{Source: m.twin, Destination: m.name})
	return err
}

func (l *Local) create(ctx context.Context, m importable) error {
	digests := map[string]string{}
	for name, sum := range m.files.Sums() {
		digests[name] = "sha256:" + sum
		if err := l.upload(ctx, m.files.Path(name), digests[name]); err != nil {
			return err
		}
	}
	return l.client.Create(ctx, &api.CreateRequest{
		Model: m.name, Files: digests, Quantize: m.quantization,
		Template: chatML, Parameters: map[string]any{"stop": []string{"<|im_end|>"}},
	}, func(api.ProgressResponse) error { return nil })
}

func (l *Local) upload(ctx context.Context, path, digest string) error {
	if there, err := l.client.HeadBlob(ctx, digest); there || err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return l.client.CreateBlob(ctx, digest, file)
}
