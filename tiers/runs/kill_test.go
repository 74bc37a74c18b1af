package runs_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"max/audit"
	"max/tiers/runs"
)

func effect(c *runs.Context, name string, do func() error) error {
	_, err := c.Effect(name, runs.Effect{Entry: audit.Entry{Actor: audit.Max, Action: "test.send", What: name},
		Do: func(context.Context) (string, error) { return "", do() }})
	return err
}

// TestAKillAtEveryBoundaryLeavesEachEffectDoneOnce kills a real process after each commit in turn,
// and inside each effect, and has a second one finish the run.
func TestAKillAtEveryBoundaryLeavesEachEffectDoneOnce(t *testing.T) {
	if dir := os.Getenv("RUN_IN"); dir != "" {
		fatal, _ := strconv.Atoi(os.Getenv("RUN_KILL"))
		finishOrDie(t, dir, fatal)
		return
	}
	for boundary := 1; ; boundary++ {
		dir := t.TempDir()
		doomed := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		doomed.Env = append(os.Environ(), "RUN_IN="+dir, fmt.Sprint("RUN_KILL=", boundary))
		if out, err := doomed.CombinedOutput(); err == nil && boundary > 20 {
			return
		} else if doomed.ProcessState.Exited() {
			t.Fatalf("boundary %d: %v\n%s", boundary, err, out)
		}
		t.Run(strconv.Itoa(boundary), func(t *testing.T) { finishOrDie(t, dir, 0) })
	}
}

func finishOrDie(t *testing.T, dir string, fatal int) {
	log, err := audit.Open(filepath.Join(dir, "home"))
	if err != nil || log.Broken() != nil {
		t.Fatal(err, log.Broken())
	}
	defer log.Close()
	var passed atomic.Int64
	boundary := func() {
		if self, _ := os.FindProcess(os.Getpid()); passed.Add(1) == int64(fatal) {
			_ = self.Kill()
			select {}
		}
	}
	log.Watch(func(audit.Row) { boundary() })
	sent := func(name string) []string {
		files, _ := filepath.Glob(filepath.Join(dir, name+"-*"))
		return files
	}
	send := func(name string) func(*runs.Context, *tally) error {
		return func(c *runs.Context, s *tally) error {
			s.Seen = append(s.Seen, name)
			return effect(c, name, func() error {
				defer boundary()
				return os.WriteFile(filepath.Join(dir, name+"-"+audit.NewID()), nil, 0o600)
			})
		}
	}
	appends := map[string]runs.Merge{"seen": runs.Append}
	r := &rig{TB: t, log: log, id: "only", steps: []step{
		{Name: "send", Next: []string{"ask"}, Do: func(c *runs.Context, s *tally) (string, error) {
			return "", send("first")(c, s)
		}},
		asking("ask", "fan"),
		{Name: "fan", Next: []string{"mark"}, Parallel: []runs.Branch[tally]{
			{Name: "a", Do: send("left"), Writes: appends},
			{Name: "b", Do: send("right"), Writes: appends},
		}},
		marking("mark", "count"), counting(2, 2)}}
	for i := range r.steps { // an effect that the person says was done is passed over
		r.steps[i].OnError = append(r.steps[i].Next, runs.End)[0]
	}
	w := r.open()
	defer r.Close()
	if log.Seq() == 0 {
		r.do(func(tx *audit.Tx) error { return r.Start(tx, w, r.id, "a test", tally{}) })
	}
	for r.must(r.Resume(t.Context())); ; {
		r.must(r.Wait(t.Context(), ""))
		now, err := r.Get(t.Context(), r.id)
		if r.must(err); now.Question == nil {
			break
		}
		verdict := runs.Approve
		wentThrough := func(name string) bool {
			return strings.Contains(now.Question.Text, ": "+name) && len(sent(name)) > 0
		}
		if slices.ContainsFunc([]string{"first", "left", "right"}, wentThrough) {
			verdict = runs.Reject
		}
		r.do(r.Answer(r.id, now.Question.ID, runs.Answer{Verdict: verdict}))
	}
	changes, err := log.Rows(t.Context(), audit.Filter{Action: "mark.add"})
	r.is(runs.Countdown)
	eachOnce := len(sent("first")) == 1 && len(sent("left")) == 1 && len(sent("right")) == 1
	if err != nil || len(changes) != 1 || !eachOnce {
		t.Errorf("%d changes, %v; sent %v", len(changes), err, sent("*"))
	}
}
