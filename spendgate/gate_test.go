package spendgate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/audit/settings"
	"max/providers"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// rig is a gate on a real log. Its provider answers with reply, once release is closed.
type rig struct {
	*Gate
	t       failer
	release chan struct{}
	reply   providers.Response
	clock   time.Time
	sending sync.Mutex
	sent    []providers.Request
}

func newRig(t *testing.T, values ...string) *rig {
	r := &rig{t: t, release: make(chan struct{}), clock: time.Date(2031, 3, 9, 12, 0, 0, 0, time.UTC),
		reply: providers.Response{Text: "An answer.", Usage: providers.Usage{Input: 100, Output: 20}}}
	close(r.release)
	r.open(audittest.Open(t))
	t.Cleanup(func() { r.Close() })
	r.set("cloud.model", "openai/m", "price.openai/m", "3,15", "cloud.max_tokens", "1000", "budget.monthly_usd", "1")
	r.set(values...)
	return r
}

func (r *rig) open(log *audit.Log) {
	r.Gate = Open(Config{
		Log:     log,
		Now:     func() time.Time { return r.clock },
		Connect: func(context.Context, string, string) (Call, error) { return r, nil },
	})
}

func (r *rig) Chat(ctx context.Context, req providers.Request, _ func(string)) (providers.Response, error) {
	r.sending.Lock()
	r.sent = append(r.sent, req)
	r.sending.Unlock()
	select {
	case <-r.release:
		return r.reply, nil
	case <-ctx.Done():
		return providers.Response{}, ctx.Err()
	}
}

func (r *rig) Billed() (int64, bool) { return 0, false }

func (r *rig) set(values ...string) {
	r.t.Helper()
	for i := 0; i < len(values); i += 2 {
		if _, err := settings.Set(r.log, audit.CommandLine, values[i], values[i+1]); err != nil {
			r.t.Fatalf("%v", err)
		}
	}
}

func (r *rig) must(request Request, err error) Request {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
	return request
}

func (r *rig) ask(texts ...string) Request {
	r.t.Helper()
	ask := Ask{ID: audit.NewID(), Owner: "test", Reason: "A test"}
	for _, text := range texts {
		ask.Request.Messages = append(ask.Request.Messages, providers.Message{Role: providers.RoleUser, Text: text})
	}
	_, err := r.log.Commit(audit.Entry{Actor: audit.Voice, Action: "answer.cloud"}, func(tx *audit.Tx) error {
		return r.Queue(tx, ask)
	})
	r.must(Request{}, err)
	return r.must(r.Get(ask.ID))
}

func (r *rig) yes(id string) Request {
	r.t.Helper()
	return r.must(r.Approve(context.Background(), audit.Window, id, ""))
}

func (r *rig) result(id string) Request {
	r.t.Helper()
	r.yes(id)
	return r.must(r.Wait(context.Background(), id))
}

func (r *rig) expect(request Request, status Status, problem string, sends int) {
	r.t.Helper()
	if request.Status != status || !strings.Contains(request.Problem, problem) || len(r.sent) != sends {
		r.t.Fatalf("%s (%s) after %d sends, want %s (%s) after %d",
			request.Status, request.Problem, len(r.sent), status, problem, sends)
	}
}

func TestAHeldRequestCarriesTheCodeOfItsProblemUntilItIsReleased(t *testing.T) {
	r := newRig(t, "budget.monthly_usd", "0")
	id := r.ask("A question").ID
	if held := r.yes(id); held.Status != Held || held.ProblemCode != "budget" {
		t.Errorf("%s with the code %q", held.Status, held.ProblemCode)
	}
	r.set("budget.monthly_usd", "1")
	if done := r.result(id); done.Status != Answered || done.ProblemCode != "" {
		t.Errorf("%s with the code %q", done.Status, done.ProblemCode)
	}
}

func TestAYesBuysOneSendOfTheTextShown(t *testing.T) {
	r := newRig(t)
	r.reply.Text = "Write to [EMAIL_1] or ring NUMBER_1."
	var told []Request
	r.OnFinish(func(request Request) { told = append(told, request) })
	card := r.ask("Is kim@example.org on 020 7946 0000?")
	for _, actor := range []string{audit.Voice, audit.Max, ""} {
		if _, err := r.Approve(t.Context(), actor, card.ID, card.Digest); !errors.Is(err, ErrActor) {
			t.Errorf("%q approved: %v", actor, err)
		}
	}
	done := r.result(card.ID)
	r.expect(done, Answered, "", 1)
	sent := providers.Transcript(r.sent[0])
	if sent != card.Text || sent != "User: Is [EMAIL_1] on [NUMBER_1]?" || r.sent[0].MaxTokens != 1000 {
		t.Errorf("showed %q, sent %+v", card.Text, r.sent[0])
	}
	if done.Answer != "Write to kim@example.org or ring 020 7946 0000." ||
		len(told) != 1 || told[0].Answer != done.Answer || done.Took <= 0 {
		t.Errorf("answer %q, told %v", done.Answer, told)
	}
	if _, err := r.Approve(t.Context(), audit.Window, card.ID, ""); err == nil {
		t.Error("approved twice")
	}
	again := r.must(r.Retry(audit.Window, card.ID, ""))
	r.expect(again, Waiting, "", 1)
	if twice := r.must(r.Retry(audit.Window, card.ID, "")); twice.ID != again.ID || len(r.Pending()) != 1 {
		t.Errorf("a second retry left %+v", r.Pending())
	}
	r.expect(r.result(again.ID), Answered, "", 2)
}

func TestAYesIsBoundToTheCard(t *testing.T) {
	r := newRig(t, "cloud.enabled.openai/other", "on", "price.openai/other", "3,15")
	card := r.ask("Earlier", "Mail kim@example.org")
	for name, change := range map[string]func(){
		"text": func() {
			r.must(r.Edit(audit.Window, card.ID, Change{Question: "Tell [EMAIL_1] and lee@example.org"}))
		},
		"context": func() { r.must(r.Edit(audit.Window, card.ID, Change{DropContext: true})) },
		"model":   func() { r.must(r.Edit(audit.Window, card.ID, Change{Model: "openai/other"})) },
		"price":   func() { r.set("price.openai/m", "4,15", "price.openai/other", "4,15") },
		"address": func() { r.set("cloud.openai.base_url", "http://127.0.0.1:1/v1") },
	} {
		card = r.must(r.Get(card.ID))
		change()
		if _, err := r.Approve(t.Context(), audit.Window, card.ID, card.Digest); !errors.Is(err, ErrChanged) {
			t.Fatalf("a yes outlived a new %s: %v", name, err)
		}
	}
	for _, bad := range []Change{{Question: " \n"}, {Model: "nobody/m"}, {Question: strings.Repeat("a", LongestText)}} {
		if _, err := r.Edit(audit.Window, card.ID, bad); err == nil {
			t.Errorf("took the edit %.40v", bad)
		}
	}
	done := r.result(card.ID)
	if done.Text != "User: Tell [EMAIL_1] and [EMAIL_2]" ||
		done.Asked() != "Tell kim@example.org and lee@example.org" {
		t.Errorf("sent %q for %q", done.Text, done.Asked())
	}
}

func TestBudgetForOneAndTwentyApprovedAtOnce(t *testing.T) {
	r := newRig(t)
	r.release = make(chan struct{})
	var cards []Request
	for range 20 {
		cards = append(cards, r.ask("The same question"))
	}
	r.set("budget.monthly_usd", cards[0].Highest.String())
	var all sync.WaitGroup
	for _, card := range append(cards, cards...) {
		all.Go(func() { _, _ = r.Approve(t.Context(), audit.Window, card.ID, card.Digest) })
	}
	all.Wait()
	close(r.release)
	held := 0
	for _, card := range cards {
		if r.must(r.Wait(t.Context(), card.ID)).Status == Held {
			held++
		}
	}
	if len(r.sent) != 1 || held != 19 {
		t.Errorf("%d sent and %d held", len(r.sent), held)
	}
}

func TestHeldUntilReleased(t *testing.T) {
	for problem, c := range map[string][3]string{
		"budget is zero": {"budget.monthly_usd", "", "1"},
		"could cost":     {"budget.monthly_usd", "0.015", "1"},
		"has no price":   {"price.openai/m", "", "3,15"},
		"switched off":   {"cloud.enabled.openai/m", "off", "on"},
	} {
		t.Run(problem, func(t *testing.T) {
			r := newRig(t)
			id := r.ask("A question").ID
			r.set(c[0], c[1])
			r.expect(r.result(id), Held, problem, 0)
			r.expect(r.result(id), Held, problem, 0)
			r.set(c[0], c[2])
			r.open(r.log)
			if mended := r.must(r.Wait(t.Context(), id)); mended.Status != Held || mended.Problem != "" {
				t.Errorf("once mended it is %s: %s", mended.Status, mended.Problem)
			}
			r.expect(r.result(id), Answered, "", 1)
		})
	}
}

func TestWithoutUsageTheReservationStaysAsAnEstimate(t *testing.T) {
	for name, end := range map[string]func(t *testing.T, r *rig, id string){
		"cancelled": func(_ *testing.T, r *rig, id string) {
			r.expect(r.must(r.Cancel(audit.Window, id)), Cancelled, "", 1)
		},
		"closed": func(_ *testing.T, r *rig, _ string) { r.Close() },
		"not reported": func(t *testing.T, r *rig, id string) {
			close(r.release)
			r.expect(r.must(r.Wait(t.Context(), id)), Answered, "", 1)
		},
		"killed": func(t *testing.T, r *rig, id string) {
			// A copy of the open folder is what a kill leaves.
			dir := filepath.Join(t.TempDir(), "copy")
			r.must(Request{}, os.CopyFS(dir, os.DirFS(r.log.Dir())))
			r.Close()
			log, err := audit.Open(dir)
			r.must(Request{}, err)
			t.Cleanup(func() { _ = log.Close() })
			r.open(log)
			r.expect(r.must(r.Get(id)), Failed, "stopped", 1)
			r.expect(r.Interrupted()[0], Failed, "stopped", 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.release, r.reply.Usage = make(chan struct{}), providers.Usage{}
			card := r.yes(r.ask("A question").ID)
			if s := r.Spend(time.Time{}); s.Reserved != card.Highest || s.Left != 1_000_000-card.Highest {
				t.Errorf("under way: %+v", s)
			}
			end(t, r, card.ID)
			s := r.Spend(time.Time{})
			if s.Spent != card.Highest || s.Reserved != 0 || s.Ledger[0].Basis != Estimated || len(r.Pending()) != 0 {
				t.Errorf("afterwards: %+v", s)
			}
		})
	}
}

func TestTheBudgetTurnsAtLocalMidnight(t *testing.T) {
	r := newRig(t)
	r.clock = time.Date(2031, 3, 31, 23, 59, 59, 0, time.FixedZone("Tokyo", 9*3600))
	march, first, second := r.clock, r.ask("A question"), r.ask("A question")
	r.set("budget.monthly_usd", first.Highest.String())
	r.expect(r.result(first.ID), Answered, "", 1)
	r.expect(r.result(second.ID), Held, "next month", 1)
	r.clock = r.clock.Add(time.Second) // still March in UTC
	r.expect(r.result(second.ID), Answered, "", 2)
	got := fmt.Sprint(r.Spend(march).Days, r.Spend(time.Time{}).Days, r.Spend(march).Models)
	const want = "[{2031-03-31 $0.0006 1}] [{2031-04-01 $0.0006 1}] [{openai/m $0.0006 1}]"
	if got != want {
		t.Error(got)
	}
}

func TestAnUncappedCallReservesTheEstimate(t *testing.T) {
	for _, model := range []string{"cli/codex", "xai/grok-4.3"} {
		r := newRig(t, "cloud.model", model, "budget.estimate_usd", "0.40")
		if card := r.ask("A question"); !card.Estimate || card.Highest != 400_000 || card.Problem != "" {
			t.Errorf("%+v", card)
		}
	}
}

func TestUndoNeverRevivesAYesOrErasesSpending(t *testing.T) {
	r := newRig(t)
	from := r.log.Seq() + 1
	r.result(r.ask("A question").ID)
	r.must(r.Deny(audit.Window, r.ask("Another").ID))
	for seq := r.log.Seq(); seq >= from; seq-- {
		undo := func(tx *audit.Tx) error { return tx.Undo(seq) }
		if _, err := r.log.Commit(audit.Entry{Actor: audit.Voice, Action: audit.ActionUndo}, undo); err == nil {
			t.Errorf("undid row %d", seq)
		}
	}
	if len(r.Pending()) != 0 || r.Spend(time.Time{}).Spent != 600 {
		t.Errorf("%v, %+v", r.Pending(), r.Spend(time.Time{}))
	}
}

func TestToolCallsComeBackWithRealValues(t *testing.T) {
	r := newRig(t)
	r.reply = providers.Response{ToolCalls: []providers.ToolCall{{
		ID:        "1",
		Name:      "mail",
		Arguments: json.RawMessage(`{"to":"[EMAIL_1]"}`),
	}}}
	got := r.result(r.ask("Mail kim@example.org").ID).Response()
	if len(got.ToolCalls) != 1 || string(got.ToolCalls[0].Arguments) != `{"to":"kim@example.org"}` {
		t.Errorf("%+v", got)
	}
	r.reply.ToolCalls[0].Arguments = json.RawMessage(`{"to":`)
	r.expect(r.result(r.ask("Again").ID), Failed, "cut short", 2)
}

func TestForgettingReachesEveryCopy(t *testing.T) {
	r := newRig(t)
	r.reply.Text = "Under the zebrawood box."
	answered, waiting, kept := r.result(r.ask("Where is it?").ID), r.ask("Is zebrawood rare?"), r.ask("Unrelated")
	r.release = make(chan struct{})
	flying := r.yes(r.ask("More on zebrawood").ID)
	_, err := r.log.Commit(audit.Entry{Actor: audit.Voice, Action: "memory.forget"}, func(tx *audit.Tx) error {
		return Forget(tx, func(text string) bool { return strings.Contains(text, "zebrawood") })
	})
	r.must(Request{}, err)
	close(r.release)
	r.expect(r.must(r.Wait(t.Context(), flying.ID)), Cancelled, "forgotten", 2)
	r.expect(r.must(r.Get(waiting.ID)), Cancelled, "forgotten", 2)
	r.expect(r.must(r.Get(kept.ID)), Waiting, "", 2)
	if _, err := r.Retry(audit.Window, answered.ID, ""); err == nil || r.Spend(time.Time{}).Spent != 1200 {
		t.Errorf("retry gave %v, and the ledger is %+v", err, r.Spend(time.Time{}))
	}
	var copies int
	r.must(Request{}, r.log.Read(t.Context(), func(q audit.Querier) error {
		return q.QueryRow(`SELECT count(*) FROM (SELECT body FROM records UNION ALL SELECT body || undo FROM audit_text)
			WHERE contains(body, 'zebrawood')`).Scan(&copies)
	}))
	if copies != 0 {
		t.Errorf("%d copies are left", copies)
	}
}

func TestPrices(t *testing.T) {
	for model, rows := range listedPrices() {
		for _, listed := range rows {
			_, badName := settings.CloudModelName(model)
			_, badDate := time.Parse(time.DateOnly, listed.Checked)
			cheapest := min(listed.Input, listed.Output, listed.Cached, listed.CacheWrite)
			ended := listed.until != "" && listed.until < listed.Checked
			if badName != nil || badDate != nil || cheapest <= 0 || ended {
				t.Errorf("%s: %+v", model, listed)
			}
		}
	}
	r := newRig(t)
	const tiered = "anthropic/claude-haiku-5-5"
	if priceOf(r.log, tiered, 1000, r.clock) == nil || priceOf(r.log, tiered, 100_001, r.clock) != nil {
		t.Error("a listed price must hold up to its limit and no further")
	}
	r.set("price."+tiered, " $0.000001, 2.50 ")
	p := priceOf(r.log, tiered, 100_001, r.clock)
	if *p != (Price{Input: 1, Output: 2_500_000, Cached: 1, CacheWrite: 1}) || p.cost(providers.Usage{Input: 1}) != 1 {
		t.Errorf("%+v", p)
	}
}

func TestAListedPriceChangesOnItsDayAndGrowsOld(t *testing.T) {
	r := newRig(t, "cloud.model", "google/gemini-3.8-flash")
	for day, want := range map[string]Price{
		"2026-12-31": {Input: 750_000},
		"2027-01-01": {Input: 1_500_000},
		"2027-04-15": {Input: 1_500_000, Old: true},
	} {
		r.clock, _ = time.Parse(time.DateOnly, day)
		if got := r.ask("Why?").Price; got.Input != want.Input || got.Old != want.Old {
			t.Errorf("on %s: %+v", day, got)
		}
	}
	r.clock = r.clock.AddDate(1, 0, 0)
	for _, model := range r.Models() {
		if model.Name == "openai/gpt-4.1" {
			t.Errorf("a retired model is listed: %+v", model)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	r := newRig(t)
	for key, values := range map[string][]string{
		"budget.monthly_usd":  {"-1", "NaN", "Inf", "1e3", "5,50", "0.0000001", "9999999", ".", "five"},
		"budget.estimate_usd": {"0"},
		"price.openai/m":      {"3", "3,", "3,-1", "1,2,3,4,5", "3,99999"},
		"cloud.model":         {"gpt", "openai/", "nobody/m", "cli/sh", "cli/claude/--help"},
		"cloud.openai.base_url": {
			"example.org", "ftp://example.org", "https://me:secret@example.org", "https://example.org?key=1",
		},
		"cloud.openai.key_env": {"sk-abc123", "AIzaSyA1b2C3d4"},
		"network.allow":        {"*", "a.org/path"},
	} {
		for _, value := range values {
			if _, err := settings.Set(r.log, audit.Window, key, value); err == nil {
				t.Errorf("%s took %q", key, value)
			}
		}
	}
}
