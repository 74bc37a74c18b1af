package api

import (
	"regexp"
	"strings"
	"testing"

	"max/audit/settings"
	"max/providers/ollama"
	"max/tiers/turn"
)

func TestTextIsPutInTheWindowsTerms(t *testing.T) {
	const id = "0651f3a9c2d4e7k2qa"
	for _, c := range [][2]string{
		{"I couldn't: " + ollama.ErrNotInstalled.Error() + ". Sorry.",
			"I couldn't: Ollama is not installed; see Settings › Models. Sorry."},
		{"It waits. Read it with `max approvals`, and send it with `max approve " + id + "`.",
			"It waits. See its card."},
		{"Connect it with `max connect calendar FILE.ics`, or in Settings.", "See Settings › Connections."},
		{`Undid row 12: Set budget.monthly_usd to "5"`, `Undid an earlier step: Set “Monthly budget” to "5"`},
		{"Queued the request " + id + " again as " + id, "Queued the request again"},
		{"The run " + id + " is done", "The run is done"},
		{"Accepted a break at row 2: it is gone", "Accepted a break: it is gone"},
		{"Set price.xai/grok-4.1 and cloud.xai.key_env.", "Set the price of xai/grok-4.1 and “Xai variable”."},
	} {
		if got := plain(c[0]); got != c[1] {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
	for _, text := range []string{"Sit in row 12, says price.com.", "Use `max(a, b)` or `max of two` in lease.txt."} {
		if got := plain(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, s := range settings.Table() {
		if got := plain(s.For("openai").Key + ". " + s.Help); regexp.MustCompile("`max|[a-z]_[a-z]").MatchString(got) {
			t.Errorf("%s reads %q", s.Key, got)
		}
	}
}

func TestOtherPeoplesWordsAreShownAsTheyAre(t *testing.T) {
	const text = "Run `max setup`, then set wake.name."
	for _, record := range []turn.Record{{Skill: "note.read"}, {Model: "a model"}, {Sources: []turn.Source{{}}}} {
		if record.Reply = text; shown(record).Reply != text {
			t.Errorf("%+v", shown(record))
		}
	}
	if got := shown(turn.Record{Model: "a model", Status: turn.Failed, Reply: text}); strings.Contains(got.Reply, "`") {
		t.Error(got.Reply)
	}
}
