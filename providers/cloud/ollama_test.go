package cloud

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"max/internal/testkit"
	"max/providers"
)

func TestARealCompatibleServerKeepsTheCapAndTheSchema(t *testing.T) {
	address := "http://" + strings.TrimPrefix(testkit.Ollama(t), "http://") + "/v1"
	chat := func(req providers.Request) providers.Response {
		call, err := New(Config{
			Model:     "openai/" + testkit.ChatModel,
			Address:   address,
			Transport: &http.Transport{DisableKeepAlives: true},
		})
		if err != nil {
			t.Fatal(err)
		}
		req.Messages = []providers.Message{{Role: providers.RoleUser, Text: "Write a long story about the sea."}}
		response, err := call.Chat(t.Context(), req, nil)
		if err != nil {
			t.Fatal(err)
		}
		return response
	}
	got := chat(providers.Request{MaxTokens: 5})
	if !got.Truncated || got.Text == "" || got.Usage.Output != 5 || got.Usage.Input == 0 {
		t.Errorf("%+v", got)
	}
	got = chat(providers.Request{
		MaxTokens: 40,
		Schema: json.RawMessage(`{"type":"object","properties":{"mood":{"enum":["calm"]}},` +
			`"required":["mood"],"additionalProperties":false}`),
	})
	var reply struct{ Mood string }
	if err := json.Unmarshal([]byte(got.Text), &reply); err != nil || reply.Mood != "calm" {
		t.Errorf("%q, %v", got.Text, err)
	}
}
