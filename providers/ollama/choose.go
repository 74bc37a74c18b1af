package ollama

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"
)

// specialist matches the names of models made for something other than conversation, or that
// reason at length whatever they are told.
var specialist = regexp.MustCompile(`code|embed|guard|ocr|math|sql|translate|function|rerank|` +
	`deepseek-r1|qwq|thinking|reasoning|[-:](base|text)\b`)

type candidate struct {
	name     string
	billions float64
}

// wanted is the local.model setting, under the name that Ollama knows it by.
func (l *Local) wanted() (string, error) {
	if l.config.Model == nil {
		return "", nil
	}
	name := strings.TrimSpace(l.config.Model())
	if cloudName(name) {
		return "", fmt.Errorf("%s: %w", name, ErrCloudModel)
	}
	if own, ok := ownModel(name); ok {
		return own.name, nil
	}
	return name, nil
}

func short(name string) string { return strings.TrimSuffix(strings.ToLower(name), ":latest") }

func cloudName(name string) bool {
	return strings.HasSuffix(short(name), ":cloud") || strings.HasSuffix(short(name), "-cloud")
}

func inCloud(m api.ListModelResponse) bool {
	return m.RemoteHost != "" || m.RemoteModel != "" || cloudName(m.Name)
}

func find(installed []api.ListModelResponse, name string) (string, error) {
	i := slices.IndexFunc(installed, func(m api.ListModelResponse) bool { return short(m.Name) == short(name) })
	switch {
	case i < 0:
		return "", fmt.Errorf("%s: %w", name, ErrNoModel)
	case inCloud(installed[i]):
		return "", fmt.Errorf("%s: %w", name, ErrCloudModel)
	}
	return strings.TrimSuffix(installed[i].Name, ":latest"), nil
}

// choose returns the best installed model that can chat.
func (l *Local) choose(ctx context.Context, installed []api.ListModelResponse) (candidate, error) {
	installed = slices.DeleteFunc(slices.Clone(installed), func(m api.ListModelResponse) bool {
		return inCloud(m) || specialist.MatchString(short(m.Name))
	})
	slices.SortFunc(installed, func(a, b api.ListModelResponse) int {
		return cmp.Or(compareFit(billions(a), billions(b), l.budget()), cmp.Compare(a.Name, b.Name))
	})
	for _, m := range installed {
		if l.canChat(ctx, m) {
			return candidate{strings.TrimSuffix(m.Name, ":latest"), billions(m)}, nil
		}
	}
	return candidate{}, cmp.Or(ctx.Err(), ErrNoModel)
}

// compareFit puts the largest size within budget first. Those over it follow, smallest first: a
// slow answer is better than none.
func compareFit(a, b, budget float64) int {
	if a <= budget && b <= budget {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// billions reads a size such as "361.82M". Failing that it assumes a byte a parameter.
func billions(m api.ListModelResponse) float64 {
	for suffix, scale := range map[string]float64{"M": 1e-3, "B": 1, "T": 1e3} {
		if number, ok := strings.CutSuffix(m.Details.ParameterSize, suffix); ok {
			if n, err := strconv.ParseFloat(number, 64); err == nil {
				return n * scale
			}
		}
	}
	return float64(m.Size) / 1e9
}

func (l *Local) canChat(ctx context.Context, m api.ListModelResponse) bool {
	if known, ok := l.chats.Load(m.Digest); ok {
		return known == true
	}
	shown, err := l.client.Show(ctx, &api.ShowRequest{Model: m.Name})
	if err != nil {
		return false
	}
	can := shown.RemoteHost == "" && slices.Contains(shown.Capabilities, model.CapabilityCompletion)
	l.chats.Store(m.Digest, can)
	return can
}

// CallsTools gives the name of the model that will answer, and whether it can call tools.
func (l *Local) CallsTools(ctx context.Context) (name string, able bool, err error) {
	if name, err = l.Ensure(ctx); err != nil {
		return "", false, err
	}
	shown, err := l.client.Show(ctx, &api.ShowRequest{Model: name})
	return name, err == nil && slices.Contains(shown.Capabilities, model.CapabilityTools), err
}
