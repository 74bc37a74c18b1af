package runs_test

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/tiers/runs"
)

func TestAFaultyWorkflowIsRefusedAtTheStart(t *testing.T) {
	runner := runs.New(runs.Config{Log: audittest.Open(t)})
	for want, steps := range map[string][]step{
		`unknown step "c"`:  {noting("a", "b"), noting("b", "c")},
		`unknown step "d"`:  {{Name: "a", Do: noting("a").Do, OnError: "d"}},
		"b is unreachable":  {noting("a"), noting("b")},
		"a name of its own": {noting("a", "a"), noting("a")},
		"either Do or":      {{Name: "a"}},
		"has no steps":      {},
	} {
		if _, err := runs.Define(runner, "test", steps...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func counting(visits, until int) step {
	count := func(_ *runs.Context, s *tally) (string, error) {
		s.Count, s.Seen = s.Count+1, append(s.Seen, "one more item")
		if s.Count == until {
			return runs.End, nil
		}
		return "count", nil
	}
	return step{Name: "count", Next: []string{"count", runs.End}, Visits: visits, Do: count}
}

func TestALoopEndsAtItsBound(t *testing.T) {
	r := start(t, counting(3, 5))
	if got := r.is(runs.Failed); r.state.Count != 3 || !strings.Contains(got.Report, "limit of 3") {
		t.Errorf("%+v: %s", r.state, got.Report)
	}
}

func TestStorageGrowsLinearlyOverAThousandSteps(t *testing.T) {
	r := start(t, counting(1000, 1000))
	var first, second int
	r.must(r.log.Read(t.Context(), func(q audit.Querier) error {
		return q.QueryRow(`SELECT (sum(length(body)) FILTER (n <= 500))::INT,
			(sum(length(body)) FILTER (n > 500))::INT FROM run_events`).Scan(&first, &second)
	}))
	if len(r.is(runs.Done).Steps) != 1000 || len(r.state.Seen) != 1000 || second > first*11/10 {
		t.Errorf("%d items; %d bytes for the first half, %d for the second", len(r.state.Seen), first, second)
	}
}

func TestTimeoutsAndPanicsAreRetriedAndThenTakeTheErrorRoute(t *testing.T) {
	var attempts int
	try := func(c *runs.Context, s *tally) (string, error) {
		if s.Count, attempts = 7, attempts+1; attempts == 2 {
			panic("a fault")
		}
		<-c.Done()
		return "", c.Err()
	}
	mend := func(c *runs.Context, s *tally) (string, error) {
		s.Name = c.Failure()
		return "", nil
	}
	r := start(t,
		step{Name: "try", Timeout: 20 * time.Millisecond, Retries: 2, OnError: "mend", Do: try},
		step{Name: "mend", Do: mend})
	if r.is(runs.Done); attempts != 3 || r.state.Count != 0 || r.state.Name != "try took longer than 20ms" {
		t.Errorf("%d attempts left %+v", attempts, r.state)
	}
}

func TestParallelBranchesMergeAsDeclared(t *testing.T) {
	adding := func(name string, writes map[string]runs.Merge, change func(*tally)) runs.Branch[tally] {
		return runs.Branch[tally]{Name: name, Writes: writes, Do: func(_ *runs.Context, s *tally) error {
			s.Seen = append(s.Seen, name)
			change(s)
			return nil
		}}
	}
	appends := map[string]runs.Merge{"seen": runs.Append}
	replaces := map[string]runs.Merge{"seen": runs.Append, "name": runs.Replace}
	slow, rename := func(*tally) { time.Sleep(20 * time.Millisecond) }, func(s *tally) { s.Name = s.Seen[0] }

	both := []runs.Branch[tally]{adding("a", appends, slow), adding("b", replaces, rename)}
	r := start(t, step{Name: "fan", Parallel: both})
	if r.is(runs.Done); !slices.Equal(r.state.Seen, []string{"a", "b"}) || r.state.Name != "b" {
		t.Errorf("%+v", r.state)
	}
	for want, branches := range map[string][]runs.Branch[tally]{
		"both changed name": {adding("a", replaces, rename), adding("b", replaces, rename)},
		"does not declare":  {adding("a", appends, rename)},
	} {
		r := start(t, step{Name: "fan", Parallel: branches})
		if report := r.is(runs.Failed).Report; !strings.Contains(report, want) || len(r.state.Seen) > 0 {
			t.Errorf("want %q, got %q and %+v", want, report, r.state)
		}
	}
}

func TestOfTwoToolsInOneStepOneWaitsAndEachRunsOnce(t *testing.T) {
	var calls [2]atomic.Int32
	using := func(i int, name string) runs.Branch[tally] {
		return runs.Branch[tally]{Name: name, Do: func(c *runs.Context, _ *tally) error {
			if name == "careful" {
				if _, err := c.Ask(name, runs.Question{Kind: runs.Review}); err != nil {
					return err
				}
			}
			return effect(c, name, func() error { calls[i].Add(1); return nil })
		}}
	}
	r := start(t, step{Name: "fan", Parallel: []runs.Branch[tally]{using(0, "quick"), using(1, "careful")}})
	r.restart()
	r.answer("go on")
	if r.is(runs.Done); calls[0].Load() != 1 || calls[1].Load() != 1 {
		t.Errorf("%d and %d calls", calls[0].Load(), calls[1].Load())
	}
}

func TestASubWorkflowPausesAndReturnsToItsParent(t *testing.T) {
	type nameStep = runs.Step[string]
	inner := runs.Sub("inner", func(s *tally) *string { return &s.Name }, "after",
		nameStep{Name: "ask", Next: []string{"shout"}, Do: func(c *runs.Context, name *string) (string, error) {
			answer, err := c.Ask("name", runs.Question{Kind: runs.Review})
			*name = answer.Text
			return "", err
		}},
		nameStep{Name: "shout", Do: func(_ *runs.Context, name *string) (string, error) {
			*name = strings.ToUpper(*name)
			return "", nil
		}})
	r := start(t, append([]step{noting("before", "inner"), noting("after")}, inner...)...)
	r.restart()
	r.answer("ada")
	got := r.is(runs.Done)
	around := slices.Equal(r.state.Seen, []string{"before", "after"})
	if r.state.Name != "ADA" || !around || got.Steps[2].Name != "inner/shout" {
		t.Errorf("%+v after %+v", r.state, got.Steps)
	}
}

func TestAFailedEffectIsTriedAgainOnlyByARetry(t *testing.T) {
	calls := 0
	r := start(t, step{Name: "send", Retries: 1, Do: func(c *runs.Context, _ *tally) (string, error) {
		return "", effect(c, "send", func() error { calls++; return errors.New("refused") })
	}})
	if report := r.is(runs.Failed).Report; calls != 2 || !strings.Contains(report, "refused") {
		t.Errorf("%d calls: %s", calls, report)
	}
}
