package ollama

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/ollama/ollama/api"
	"pgregory.net/rapid"

	"max/internal/modelfiles"
	"max/internal/netguard"
	"max/providers"
)

// scripted plays what a real server cannot be made to do in a test: hold large or cloud models,
// pull from the library, call tools, or fail halfway.
type scripted struct {
	models  []api.ListModelResponse
	reply   string
	offline bool
	chats   []string
	pulls   []string
}

func sized(name, size string) api.ListModelResponse {
	return api.ListModelResponse{Name: name, Digest: name, Details: api.ModelDetails{ParameterSize: size}}
}

func (s *scripted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var named struct{ Model string }
	_ = json.Unmarshal(body, &named)
	switch r.URL.Path {
	case "/api/tags":
		_ = json.NewEncoder(w).Encode(api.ListResponse{Models: s.models})
	case "/api/show":
		if !strings.HasPrefix(named.Model, "all-minilm") {
			fmt.Fprint(w, `{"capabilities":["completion"]}`)
		}
	case "/api/pull":
		s.pulls, s.models = append(s.pulls, named.Model), append(s.models, sized(named.Model, "1B"))
		fmt.Fprintln(w, `{"digest":"a","total":9,"completed":9}`+"\n"+`{"digest":"b","total":3,"completed":1}`)
	case "/api/chat":
		s.chats = append(s.chats, string(body))
		fmt.Fprintln(w, s.reply)
	}
}

func (s *scripted) open(t *testing.T, setting string, budget float64) *Local {
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	l := New(Config{
		Policy: netguard.New(netguard.Config{Offline: func() bool { return s.offline }}),
		Model:  func() string { return setting }, Host: server.Listener.Addr().String(),
	})
	l.budget = func() float64 { return budget }
	return l
}

func TestChoice(t *testing.T) {
	s := &scripted{models: []api.ListModelResponse{
		sized("big:70b", "70.6B"), sized("mid:3b", "3.2B"), sized("max-smollm2-360m:latest", "361.82M"),
		sized("all-minilm:latest", "400M"), sized("some-coder:7b", "7B"), sized("far:8b-cloud", "8B"),
		{Name: "alias:latest", RemoteHost: "https://cloud.example", Details: api.ModelDetails{ParameterSize: "8B"}},
	}}
	for _, c := range []struct {
		setting string
		budget  float64
		want    string
		err     error
	}{
		{"", 0.5, "max-smollm2-360m", nil}, {"", 15, "mid:3b", nil}, {"", 0.1, "max-smollm2-360m", nil},
		{"Big:70B", 0.5, "big:70b", nil}, {"smollm2-360m", 15, "max-smollm2-360m", nil}, {"absent", 15, "", ErrNoModel},
		{"alias", 15, "", ErrCloudModel}, {"far:8b-cloud", 15, "", ErrCloudModel}, {"new:cloud", 15, "", ErrCloudModel},
	} {
		if got, err := s.open(t, c.setting, c.budget).Ensure(t.Context()); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
	if len(s.pulls) != 0 {
		t.Errorf("Ensure pulled %v", s.pulls)
	}
}

func TestEveryMachineHasAModelAndABetterOneNeverASmaller(t *testing.T) {
	importFor := func(m machine) importable { return (&Local{budget: m.budget}).fittingImport() }
	if got := importFor(machine{cores: 2, memoryGB: 24}).name; got != "max-smollm2-360m" {
		t.Errorf("two cores get %s", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		amount := func() int { return rapid.IntRange(0, 128).Draw(t, "amount") }
		m := machine{amount(), float64(amount()), float64(amount())}
		better := machine{m.cores + amount(), m.memoryGB + float64(amount()), m.graphicsGB + float64(amount())}
		if importFor(m).billions < smallestUseful || better.budget() < m.budget() {
			t.Fatalf("%+v has a budget of %v, %+v of %v", m, m.budget(), better, better.budget())
		}
	})
}

func TestInstallPullsWhatFitsOnce(t *testing.T) {
	s := &scripted{models: []api.ListModelResponse{sized("big:70b", "70B")}}
	var last modelfiles.Progress
	for range 2 {
		report := func(p modelfiles.Progress) { last = p }
		if got, err := s.open(t, "", 4).Install(t.Context(), report); got != "granite4.1:3b" || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	if len(s.pulls) != 1 || last.Done != 10 || last.Total != 12 {
		t.Fatalf("pulled %v, and last reported %+v", s.pulls, last)
	}
}

func TestOfflineTheServerIsNotAskedToPull(t *testing.T) {
	s := &scripted{offline: true}
	_, err := s.open(t, "mid:3b", 4).Install(t.Context(), nil)
	if _, refused := errors.AsType[*netguard.RefusedError](err); !refused || len(s.pulls) != 0 {
		t.Fatalf("got %v after pulling %v", err, s.pulls)
	}
}

func TestAReplyThatBreaksOffIsAnError(t *testing.T) {
	for ending, want := range map[string]string{
		"\n" + `{"error":"out of memory"}`: "out of memory",
		"":                                 errCutOff.Error(),
	} {
		s := &scripted{
			models: []api.ListModelResponse{sized("mid:3b", "3B")},
			reply:  `{"message":{"content":"Half"}}` + ending,
		}
		resp, err := s.open(t, "", 4).Chat(t.Context(), providers.Request{}, nil)
		if err == nil || !strings.Contains(err.Error(), want) || resp.Text != "Half" || len(s.chats) != 1 {
			t.Errorf("got %+v, %v after %d requests", resp, err, len(s.chats))
		}
	}
}

func TestToolsOptionsAndRelease(t *testing.T) {
	s := &scripted{
		models: []api.ListModelResponse{sized("mid:3b", "3B")},
		reply: `{"message":{"tool_calls":[{"function":{"name":"look","arguments":{"at":"sky"}}}]},` +
			`"done":true,"prompt_eval_count":9,"prompt_eval_cached_count":5,"eval_count":2}`,
	}
	l := s.open(t, "", 4)
	resp, err := l.Chat(t.Context(), providers.Request{
		Tools: []providers.Tool{{
			Name:       "look",
			Parameters: json.RawMessage(`{"type":"object","properties":{"at":{"type":"string"}}}`),
		}},
		Messages: []providers.Message{
			{
				Role:      providers.RoleAssistant,
				ToolCalls: []providers.ToolCall{{ID: "c", Name: "look", Arguments: json.RawMessage(`{"at":"sea"}`)}},
			},
			{Role: providers.RoleTool, ToolCallID: "c", Text: "grey"},
		},
	}, nil)
	looksAtSky := func(c providers.ToolCall) bool { return c.ID != "" && string(c.Arguments) == `{"at":"sky"}` }
	if err != nil || resp.Usage != (providers.Usage{Input: 4, CachedInput: 5, Output: 2}) ||
		!slices.ContainsFunc(resp.ToolCalls, looksAtSky) {
		t.Fatalf("got %+v, %v", resp, err)
	}
	wanted := []string{
		`"think":false`,
		`"keep_alive":-1`,
		`"num_ctx":4096`,
		`"tool_name":"look"`,
		`{"at":"sea"}`,
		`"at":{"type":"string"}`,
	}
	for _, want := range wanted {
		if !strings.Contains(s.chats[0], want) {
			t.Errorf("no %s in %s", want, s.chats[0])
		}
	}
	if err := l.Close(); err != nil || len(s.chats) != 2 || !strings.Contains(s.chats[1], `"keep_alive":"5m0s"`) {
		t.Errorf("Close left the model loaded for good: %v, %v", s.chats, err)
	}
}
