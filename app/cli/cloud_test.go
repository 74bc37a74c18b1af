package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"max/app/socket"
	"max/providers/cloud/standin"
	"max/tiers/turn"
)

// Every command opens the data folder anew, so each step also follows a restart.
func TestAPaidAnswerFromTheCommandLine(t *testing.T) {
	server, noOllama := standin.Start(), standin.Start()
	defer server.Close()
	defer noOllama.Close()
	t.Setenv("MAX_HOME", t.TempDir())
	t.Setenv("OLLAMA_HOST", noOllama.URL)
	t.Setenv("PATH", t.TempDir())
	t.Setenv(standin.KeyEnv, "a-key")
	run := func(code int, want string, args ...string) string {
		t.Helper()
		var out, problems strings.Builder
		streams := socket.Streams{In: strings.NewReader(""), Out: &out, Err: &problems}
		got := Run(t.Context(), socket.Command{Args: args}, streams, nil)
		if got != code || !strings.Contains(out.String()+problems.String(), want) {
			t.Fatalf("max %q gave %d, want %d and %q:\n%s%s", args, got, code, want, &out, &problems)
		}
		return out.String()
	}
	ask := func(text string) string {
		t.Helper()
		var turn turn.Record
		if err := json.Unmarshal([]byte(run(0, `"status":"waiting"`, "ask", "--json", text)), &turn); err != nil {
			t.Fatal(err)
		}
		return turn.Approval
	}
	for key, value := range server.Settings("anthropic") {
		run(0, value, "config", "set", key, value)
	}

	id := ask("Explain why the sea is salty") // the local model fails
	if again := ask("yes"); again != id {
		t.Errorf("a typed yes is about %q", again)
	}
	run(0, "Copy [EMAIL_1] on why", "edit", id, "Copy kim@example.org on why the sea is salty")
	if shown := run(0, "failed or took too long", "approvals", "--json"); strings.Contains(shown, "kim@") {
		t.Error(shown)
	}
	run(1, "budget is zero", "approve", id)
	run(0, "2", "config", "set", "budget.monthly_usd", "$2")
	server.Answer(standin.Reply{Text: "Rivers bring salt, [EMAIL_1].", Input: 100, Output: 20})
	run(0, "Rivers bring salt, kim@example.org.", "release", id)
	run(1, "no longer waits", "approve", id)

	next := ask("ask Claude whether lakes are too")
	run(0, "Assistant: Rivers bring salt, [EMAIL_1].", "approvals")
	run(0, "denied", "deny", next)
	run(1, "there is no request", "deny", "nothing")
	run(0, "spent $0.0006, reserved $0.00, left $1.9994", "spend")
	if sent := server.Received(); len(sent) != 1 || strings.Contains(sent[0].Body, "kim@") {
		t.Errorf("sent %v", sent)
	}

	run(0, "", "audit", "verify")
}
