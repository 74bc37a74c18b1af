package ollama_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"max/internal/netguard"
	"max/internal/testkit"
	"max/providers"
	"max/providers/ollama"
)

func asking(text string, maxTokens int) providers.Request {
	return providers.Request{
		System: "You are a voice assistant. Answer in one or two short sentences.", MaxTokens: maxTokens,
		Messages: []providers.Message{{Role: providers.RoleUser, Text: text}},
	}
}

func open(t testing.TB, config ollama.Config) *ollama.Local {
	config.Policy = netguard.New(netguard.Config{})
	local := ollama.New(config)
	t.Cleanup(func() { _ = local.Close() })
	return local
}

func listening(host string) bool {
	conn, err := net.Dial("tcp", host)
	return err == nil && conn.Close() == nil
}

func TestRealServer(t *testing.T) {
	host := testkit.Ollama(t)
	t.Setenv("OLLAMA_HOST", host)
	local := open(t, ollama.Config{})
	if err := local.Warm(t.Context(), providers.Request{System: asking("", 0).System}); err != nil {
		t.Fatal(err)
	}

	t.Run("streams an answer that uses the conversation", func(t *testing.T) {
		req := asking("My cat is called Biscuit.", 16)
		req.Messages = append(req.Messages,
			providers.Message{Role: providers.RoleAssistant, Text: "Noted."},
			providers.Message{Role: providers.RoleUser, Text: "What is my cat called?"})
		var pieces []string
		resp, err := local.Chat(t.Context(), req, func(text string) { pieces = append(pieces, text) })
		if err != nil || !strings.Contains(resp.Text, "Biscuit") ||
			len(pieces) < 2 || strings.Join(pieces, "") != resp.Text ||
			resp.Model != testkit.ChatModel || resp.Usage.Input == 0 || resp.Usage.Output == 0 {
			t.Fatalf("got %+v in %d pieces, %v", resp, len(pieces), err)
		}
	})
	t.Run("goes on with the same reply after pauses", func(t *testing.T) {
		pieces := 0
		request := asking("Say the days of the week in order, from Monday.", 40)
		resp, err := local.Chat(t.Context(), request, func(string) {
			if pieces++; pieces%4 == 0 {
				resume := local.Pause()
				local.Pause()() // two may overlap
				resume()
			}
		})
		const days = "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday"
		if err != nil || !strings.Contains(resp.Text, days) || resp.Usage.Output >= pieces {
			t.Fatalf("got %+v in %d pieces, %v", resp, pieces, err)
		}
	})
	t.Run("gives the same answer to a request that was fed in parts, one of them misheard", func(t *testing.T) {
		const question = "What is the capital city of France?"
		want, _ := local.Chat(t.Context(), asking(question, 12), nil)
		for _, start := range []string{"What is", "What is the cattle", "What is the capital city"} {
			if err := local.Feed(t.Context(), asking(start, 0)); err != nil {
				t.Fatal(err)
			}
		}
		got, err := local.Chat(t.Context(), asking(question, 12), nil)
		if err != nil || got.Text != want.Text || !strings.Contains(got.Text, "Paris") {
			t.Fatalf("got %q, want %q, %v", got.Text, want.Text, err)
		}
	})
	t.Run("keeps to a schema", func(t *testing.T) {
		req := asking("Is snow cold? Answer in JSON.", 30)
		req.Schema = json.RawMessage(`{"type":"object","properties":{"yes":{"type":"boolean"}},"required":["yes"]}`)
		resp, err := local.Chat(t.Context(), req, nil)
		var got struct{ Yes *bool }
		if err != nil || json.Unmarshal([]byte(resp.Text), &got) != nil || got.Yes == nil {
			t.Fatalf("got %+v, %v", resp, err)
		}
	})
	t.Run("says when the reply was cut", func(t *testing.T) {
		if resp, err := local.Chat(t.Context(), asking("Describe a harbour.", 2), nil); err != nil || !resp.Truncated {
			t.Fatalf("got %+v, %v", resp, err)
		}
	})
	t.Run("refuses a prompt that does not fit", func(t *testing.T) {
		tooLong := asking(strings.Repeat("word ", ollama.ContextTokens), 1)
		if _, err := local.Chat(t.Context(), tooLong, nil); !errors.Is(err, ollama.ErrTooLong) {
			t.Fatalf("got %v", err)
		}
	})
	t.Run("stops when cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		pieces := 0
		_, err := local.Chat(ctx, asking("Describe a harbour.", 0), func(string) { pieces++; cancel() })
		if !errors.Is(err, context.Canceled) || pieces != 1 {
			t.Fatalf("got %d pieces, %v", pieces, err)
		}
	})
	t.Run("is measured", func(t *testing.T) {
		speed, err := local.Measure(t.Context(), testkit.ChatModel)
		all, _ := local.Installed(t.Context())
		want := func(m ollama.Listing) bool { return m.Wait == speed.Wait && !m.Thinks && !m.Rereads }
		if err != nil || speed.Wait <= 0 || speed.Reads <= 0 || !slices.ContainsFunc(all, want) {
			t.Fatalf("got %+v, %v, and then %+v", speed, err, all)
		}
	})
	if err := local.Close(); err != nil || !listening(host) {
		t.Fatalf("Close stopped a server that it did not start (%v)", err)
	}
}

func TestStartsRestartsAndStopsItsOwnServer(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "made-up")
	host := testkit.FreeAddress(t)
	local := open(t, ollama.Config{Host: host, Store: t.TempDir()})
	if _, err := local.Ensure(t.Context()); !errors.Is(err, ollama.ErrNoModel) {
		t.Fatalf("got %v from an empty store", err)
	}
	first := local.Started()
	if runtime.GOOS == "linux" {
		env, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", first.Pid))
		if err != nil || strings.Contains(string(env), "API_KEY") ||
			!strings.Contains(string(env), "OLLAMA_NO_CLOUD=1") {
			t.Errorf("the server has a key, or its cloud features (%v)", err)
		}
	}
	if err := first.Kill(); err != nil {
		t.Fatal(err)
	}
	if _, err := local.Ensure(t.Context()); !errors.Is(err, ollama.ErrNoModel) || local.Started() == first {
		t.Fatalf("got %v after the server died", err)
	}
	if err := local.Close(); err != nil || listening(host) {
		t.Fatalf("the server outlived Close (%v)", err)
	}
}

func TestAServerThatDiesMidAnswerIsAnErrorAndStartsAgain(t *testing.T) {
	testkit.Ollama(t) // fills the store
	local := open(t, ollama.Config{Host: testkit.FreeAddress(t), Store: testkit.OllamaStore(t)})
	request := providers.Request{
		MaxTokens: 200,
		Messages:  []providers.Message{{Role: providers.RoleUser, Text: "Tell a long story."}},
	}
	kill := func(string) { _ = local.Started().Kill() }
	if partial, err := local.Chat(t.Context(), request, kill); err == nil || partial.Text == "" {
		t.Fatalf("got %q, %v", partial.Text, err)
	}
	request.MaxTokens = 3
	if again, err := local.Chat(t.Context(), request, nil); err != nil || again.Text == "" {
		t.Fatalf("got %q, %v", again.Text, err)
	}
}

func TestNotInstalled(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("MAX_LIB", t.TempDir())
	local := open(t, ollama.Config{Host: testkit.FreeAddress(t)})
	if _, err := local.Chat(t.Context(), asking("Hello", 1), nil); !errors.Is(err, ollama.ErrNotInstalled) {
		t.Fatalf("got %v", err)
	}
}

// BenchmarkFirstTokens times the first and the sixth token of each answer in one growing conversation.
func BenchmarkFirstTokens(b *testing.B) {
	local := open(b, ollama.Config{Host: testkit.Ollama(b)})
	var first, sixth []float64
	for b.Loop() {
		req := providers.Request{System: asking("", 0).System, MaxTokens: 30}
		if err := local.Warm(b.Context(), req); err != nil {
			b.Fatal(err)
		}
		topics := []string{"a glacier", "yeast", "a violin", "a comet", "a lighthouse", "a tariff", "a fern"}
		for _, topic := range topics {
			req.Messages = append(req.Messages, providers.Message{
				Role: providers.RoleUser,
				Text: "Can you tell me what " + topic + " is?",
			})
			var at []float64
			start := time.Now()
			resp, err := local.Chat(b.Context(), req, func(string) {
				at = append(at, time.Since(start).Seconds()*1000)
			})
			if err != nil || len(at) < 6 {
				b.Fatalf("got %+v, %v", resp, err)
			}
			first, sixth = append(first, at[0]), append(sixth, at[5])
			req.Messages = append(req.Messages, providers.Message{Role: providers.RoleAssistant, Text: resp.Text})
		}
	}
	slices.Sort(first)
	slices.Sort(sixth)
	b.ReportMetric(first[len(first)/2], "ms-first-token")
	b.ReportMetric(sixth[len(sixth)/2], "ms-sixth-token")
}

// BenchmarkModel takes the measurement that MAX chooses a model by.
func BenchmarkModel(b *testing.B) {
	local, name := testkit.Compared(b)
	for b.Loop() {
		speed, err := local.Measure(b.Context(), name)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(1000*speed.Wait, "ms-wait")
		b.ReportMetric(speed.Reads, "prompt-B/s")
	}
}
