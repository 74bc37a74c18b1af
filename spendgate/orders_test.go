package spendgate

import (
	"context"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/audit"
	"max/providers"
)

func TestMain(m *testing.M) {
	// Each step is a real commit. The command line may still ask for another seed or more runs.
	_ = flag.Set("rapid.seed", "6")
	_ = flag.Set("rapid.checks", "30")
	os.Exit(m.Run())
}

// Runs share one log, because opening one costs more than a run. Each has a month of its own.
func TestAnyOrderOfEvents(t *testing.T) {
	r := newRig(t)
	asked := 0
	rapid.Check(t, func(t *rapid.T) {
		r.t, r.sent, r.release, r.clock = t, nil, make(chan struct{}), r.clock.AddDate(0, 1, 0)
		r.set("budget.monthly_usd", "0.04")
		var ids []string
		questions, yeses, ended := map[string]string{}, map[string]bool{}, map[string]bool{}
		pick := func(t *rapid.T) string {
			return ids[len(ids)-1-rapid.IntRange(0, min(3, len(ids)-1)).Draw(t, "request")]
		}
		ask := func(*rapid.T) {
			asked++
			card := r.ask(fmt.Sprintf("Question %d?", asked))
			ids, questions[card.Question] = append(ids, card.ID), card.ID
		}
		approve := func(t *rapid.T) {
			actors := []string{audit.Window, audit.CommandLine, audit.Voice, audit.Max}
			id := pick(t)
			actor := rapid.SampledFrom(actors).Draw(t, "actor")
			before := r.Spend(time.Time{})
			_, _ = r.Approve(context.Background(), actor, id, "")
			yeses[id] = yeses[id] || !ended[id] && (actor == audit.Window || actor == audit.CommandLine)
			now := r.Spend(time.Time{})
			if len(now.Ledger) > len(before.Ledger) && now.Spent+now.Reserved > now.Budget {
				t.Fatalf("reserved above the budget: %+v", now)
			}
		}
		checkSends := func(*rapid.T) {
			r.sending.Lock()
			defer r.sending.Unlock()
			seen := map[string]bool{}
			for _, request := range r.sent {
				id := questions[request.Messages[0].Text]
				if _, reserved := ledger(r.clock).Get(r.log, id); !yeses[id] || seen[id] || !reserved {
					t.Fatalf("%s was sent: yes %v, before %v, reserved %v", id, yeses[id], seen[id], reserved)
				}
				seen[id] = true
			}
		}
		defer func() {
			r.Close()
			for _, id := range ids {
				_, _ = r.Deny(audit.Window, id)
			}
			r.open(r.log)
		}()
		ask(t)
		t.Repeat(map[string]func(*rapid.T){
			"":              checkSends,
			"ask":           ask,
			"ask more":      ask,
			"approve":       approve,
			"approve more":  approve,
			"approve again": approve,
			"deny": func(t *rapid.T) {
				id := pick(t)
				_, _ = r.Deny(audit.Window, id)
				ended[id] = true
			},
			"cancel": func(t *rapid.T) {
				id := pick(t)
				_, _ = r.Cancel(audit.Window, id)
				ended[id] = true
			},
			"answer": func(*rapid.T) {
				if r.Spend(time.Time{}).Reserved > 0 {
					select {
					case r.release <- struct{}{}:
					case <-time.After(10 * time.Millisecond):
					}
				}
			},
			"budget": func(t *rapid.T) {
				budgets := []string{"0.04", "0.016", "0.08", "0.001", "0"}
				r.set("budget.monthly_usd", rapid.SampledFrom(budgets).Draw(t, "budget"))
			},
			"restart": func(t *rapid.T) {
				old := r.Gate
				if rapid.Bool().Draw(t, "clean") {
					old.Close()
				}
				r.open(r.log) // after a crash, this finds calls still under way
				old.Close()
			},
		})
		r.Close()
		checkSends(t)
		if charges := r.Spend(time.Time{}).Ledger; len(charges) != len(r.sent) {
			t.Fatalf("%d charges for %d sends", len(charges), len(r.sent))
		}
	})
}

func TestTheWorstCaseIsNeverExceeded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rate := func() Micros { return Micros(rapid.Int64Range(0, 10_000_000_000).Draw(t, "rate")) }
		count := func() int { return rapid.IntRange(0, LongestText).Draw(t, "tokens") }
		price, used := Price{
			Input:      rate(),
			Output:     rate(),
			Cached:     rate(),
			CacheWrite: rate(),
		}, providers.Usage{Input: count(), CachedInput: count(), CacheWrite: count(), Output: count()}
		cost := price.cost(used)
		worst := price.worst(used.Input+used.CachedInput+used.CacheWrite, used.Output)
		if cost < 0 || cost > worst {
			t.Fatalf("cost %d, worst %d", cost, worst)
		}
	})
}
