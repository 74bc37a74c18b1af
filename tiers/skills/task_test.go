package skills_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"max/audit"
	"max/audit/settings"
	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/providers/home/hometest"
	"max/providers/mail/mailtest"
	"max/providers/weather/weathertest"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/runs"
	"max/tiers/runs/trust"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/agent/task"
	"max/tiers/skills/home"
	"max/tiers/skills/oversight"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/understanding"
	"max/tiers/understanding/classify"
)

// household is one person's files, notes, lists, calendar, mail, home and weather, on the real clock.
type household struct {
	*whole
	t     testing.TB
	box   *mailtest.Mailbox
	smtp  *mailtest.SMTP
	house *hometest.Server
	tasks *runs.Workflow
	goals []string
}

func newHousehold(t testing.TB, extra ...skill.Skill) *household {
	t.Helper()
	testkit.Models(t, modelfiles.Reading...)
	archive, err := txtar.ParseFile(filepath.Join("testdata", "tasks.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	h := &household{whole: assemble(t), t: t, box: mailtest.New(t), smtp: mailtest.NewSMTP(t, false)}
	h.Now = time.Time{}
	h.install(extra)
	folder := t.TempDir()
	var calls []string
	for _, file := range archive.Files {
		text := strings.TrimSpace(string(file.Data))
		from, isMail := strings.CutPrefix(file.Name, "mail ")
		switch {
		case file.Name == "goals":
			h.goals = strings.Split(text, "\n\n")
		case file.Name == "calls":
			calls = strings.Split(text, "\n")
		case isMail:
			subject, body, _ := strings.Cut(text, "\n")
			h.box.Deliver(mailtest.Letter{From: from, Subject: subject, Text: body})
		default:
			h.must(os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600))
		}
	}
	h.must(h.library.Read(t.Context(), audit.CommandLine, []string{folder}, nil))
	h.connect()
	for _, call := range calls {
		action, args, _ := strings.Cut(call, " ")
		h.MustDo(action, args)
	}
	return h
}

func (h *household) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// install defines the workflow again, so that a test can start it on steps of its own.
func (h *household) install(extra []skill.Skill) {
	classifier := skilltest.Classifier(h.t)
	finder := &find.Finder{
		Actions:    h.Actions,
		Classifier: classifier,
		Embedder:   embed.Shared(),
		Library:    h.library,
		Kept:       skill.Keeps(h.skills),
	}
	bind := understanding.Grammar{Data: fstest.MapFS{}}
	bind.Bind = func(u *understanding.Understanding) { finder.Understanding = u }
	h.Install(classifier, append(append(extra, skill.Skill{Grammar: bind}), h.skills...)...)
	var err error
	h.tasks, err = task.Define(h.runner, h.Log, finder)
	h.must(err)
}

func (h *household) connect() {
	_, err := settings.Set(h.Log, audit.Window, settings.WeatherBaseURL.Key, weathertest.Start(h.t, time.Now()).URL)
	h.must(err)
	_, err = settings.Set(h.Log, audit.Window, settings.WeatherUnits.Key, "metric")
	h.must(err)
	connectionstest.Connect(h.t, h.services, connections.Connection{Kind: "weather", Address: "Galway"}, "")
	connectionstest.Connect(h.t, h.services, connections.Connection{
		Kind:    "mail",
		Address: "imap://" + h.box.Plain,
		Options: map[string]string{"smtp": "smtp://" + h.smtp.Address, "from": h.box.User},
	}, mailtest.Password)
	h.house = hometest.Demo(h.t)
	token, _ := h.house.NewToken()
	connectionstest.Connect(h.t, h.services, connections.Connection{Kind: home.Kind, Address: h.house.Address}, token)
}

// pursue runs a goal until it rests. One with marks is read by those, whatever the tagger has learned.
func (h *household) pursue(marked string) runs.Run {
	h.t.Helper()
	examples, err := classify.ReadExamples(fstest.MapFS{"examples.txt": {Data: []byte("# goal\n" + marked)}})
	h.must(err)
	text, id := examples[0].Text, audit.NewID()
	if len(examples[0].Spans) == 0 {
		record := h.Say(text)
		var report oversight.Report
		if _ = json.Unmarshal(record.Result, &report); report.Run.Workflow != task.Name {
			return runs.Run{Summary: runs.Summary{Report: "It went to " + record.Skill + ": " + record.Reply}}
		}
		return h.rested(report.Run.ID)
	}
	plan := goal.FromSpans(skilltest.Classifier(h.t), text, examples[0].Spans)
	h.must(h.runner.Do(audit.Window, func(tx *audit.Tx) error {
		return h.runner.Start(tx, h.tasks, id, text, task.State{Goal: text, Steps: plan.Steps})
	}))
	return h.rested(id)
}

func (h *household) rested(id string) runs.Run {
	h.t.Helper()
	h.must(h.runner.Wait(h.t.Context(), id))
	run, err := h.runner.Get(h.t.Context(), id)
	h.must(err)
	return run
}

// agreeing says yes to each question of a run.
func (h *household) agreeing(run runs.Run) (_ runs.Run, asked bool) {
	h.t.Helper()
	for ; run.Question != nil; asked = true {
		h.must(h.runner.Do(audit.Window, h.runner.Answer(run.ID, run.Question.ID, runs.Answer{Verdict: runs.Approve})))
		run = h.rested(run.ID)
	}
	return run, asked
}

// takeBack reverses a run, without the loss of trust that this costs.
func (h *household) takeBack(run runs.Run) {
	switch {
	case run.ID == "" || len(run.Changes) == 0:
		return
	case run.Status.Ended():
		entry := audit.Entry{Actor: audit.Window, Action: "test", What: "Tied a run to this row"}
		seq, err := h.Log.Commit(entry, func(tx *audit.Tx) error { return runs.Tie(tx, run.ID) })
		h.must(err)
		_, err = h.Log.Undo(h.t.Context(), audit.Window, seq)
		h.must(err)
	default:
		h.must(h.runner.Do(audit.Window, h.runner.Stop(run.ID)))
	}
	for _, change := range h.rested(run.ID).Changes {
		h.must(trust.Set(h.Log, audit.Window, change.Tool, trust.Trusted))
	}
}

// outcomeOf is how a run stands, as the goals of tasks.txtar expect it.
func outcomeOf(run runs.Run) string {
	switch {
	case run.Failed:
		return "failed: " + run.Report
	case len(run.Changes) == 0:
		return "unchanged: " + run.Report
	}
	return "done: " + run.Report
}

func TestGoalsAreReachedWithNoLanguageModel(t *testing.T) {
	h := newHousehold(t)
	for _, entry := range h.goals {
		words, patterns, _ := strings.Cut(entry, "\n")
		run, asked := h.agreeing(h.pursue(words))
		outcome := outcomeOf(run)
		if asked {
			outcome = "asked, " + outcome
		}
		t.Logf("%s\n\t%s", words, outcome)
		for line := range strings.SplitSeq(patterns, "\n") {
			pattern, unwanted := strings.CutPrefix(line, "!")
			if regexp.MustCompile("(?is)"+pattern).MatchString(outcome) == unwanted {
				t.Errorf("%s\n\tgot  %s\n\twant %s\n\tby   %s", words, outcome, line, stepsOf(run))
			}
		}
		h.takeBack(run)
	}
	if len(h.model.asked) > 0 || len(h.smtp.Taken()) > 0 {
		t.Errorf("the model was asked %d times, and %d messages were sent", len(h.model.asked), len(h.smtp.Taken()))
	}
	h.house.Is("lock.front_door", "locked")
	h.house.Is("cover.garage_door", "closed")
	h.Expect("what is the plumber's number", "memory.recall", "555 0164")
}

func stepsOf(run runs.Run) string {
	var inputs []string
	for _, step := range run.Steps {
		if step.Name == "find" || step.Name == "check" || step.Name == "fill in" {
			inputs = append(inputs, step.Input)
		}
	}
	return strings.Join(inputs, " | ")
}

func TestAValueWithRivalsIsShownBeforeAnythingIsDone(t *testing.T) {
	h := newHousehold(t)
	h.Expect("put the choir recital in my calendar", "agent", "choir.html", "The recital is on 5 May 2041", "Shall I")
	h.Expect("no", "task", "I changed nothing")
	h.Say("put the choir recital in my calendar and put the taco garnishes on my market list")
	h.Expect("yes", "task", "radishes", "Shall I")
	var report oversight.Report
	h.must(json.Unmarshal(h.Expect("yes", "task", "Choir recital, on", "market list: radishes").Result, &report))
	h.Say("undo that")
	h.rested(report.Run.ID)
	h.Expect("what is on my market list", "list.read", "!radishes")

	h.Expect("add foil and whoever to the shopping list", "list.add", "I changed nothing")
	h.Expect("foil", "list.add", "shopping list: foil.")
}
