package memory_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/internal/embed"
	"max/providers"
	"max/retrieval"
	"max/retrieval/facts"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/runs"
	"max/tiers/skills/control"
	"max/tiers/skills/memory"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/skill"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/summarize"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// home is a real log, library, classifier and engine, with a stand-in for the model alone.
type home struct {
	testing.TB
	*memory.Memory
	log      *audit.Log
	library  *retrieval.Library
	dialogue *dialogue.Dialogue
	engine   *tiers.Engine
	model    providers.Model // that summarizes, if any
	skills   []skill.Skill   // besides memory and those that it needs
	files    string
	guess    string // what the stand-in answers
}

func newHome(t testing.TB, options ...func(*memory.Config)) *home {
	t.Helper()
	skilltest.Classifier(t)
	h := &home{TB: t, log: audittest.Open(t), files: t.TempDir(), guess: "A guess."}
	h.library = retrieval.Open(h.log, retrieval.Config{Embedder: embed.Shared()})
	t.Cleanup(func() { _ = h.library.Close() })
	h.start(options...)
	return h
}

// start makes memory and the engine anew from the log, as a restart does.
func (h *home) start(options ...func(*memory.Config)) {
	config := memory.Config{Embedder: embed.Shared(), Library: h.library}
	for _, option := range options {
		option(&config)
	}
	h.Memory = memory.New(h.log, config)
	runner := runs.New(runs.Config{Log: h.log})
	h.Cleanup(runner.Close)
	summaries, err := summarize.New(runner, h.library, h.model)
	h.must(err)
	registry := actions.NewRegistry(h.log)
	skills := []skill.Skill{h.Skill(), summaries.Skill(), control.New(h.log), h.standIn()}
	skills = append(skills, h.skills...)
	u, err := skill.Install(h.log, registry, skilltest.Classifier(h), skills)
	h.must(err)
	h.dialogue = dialogue.New(h.log, time.Now, func(dialogue.Notice) {})
	h.Cleanup(h.dialogue.Flush)
	h.engine = tiers.New(h.log, h.dialogue, u, registry, time.Now)
}

type guessed string

func (g guessed) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: string(g), Skill: "answer", Tier: 2, Model: "stand-in", Certainty: turn.Unsure}
}

// standIn answers whatever is not memory's.
func (h *home) standIn() skill.Skill {
	spec := actions.Spec{Name: "answer.ask", Description: "Guess.", Risk: actions.Read}
	guess := func(actions.Context, actions.None) (*actions.Outcome[guessed], error) {
		return actions.Answer(guessed(h.guess)), nil
	}
	read := func(in understanding.Input) *understanding.Reading {
		if in.Class != "talk" && h.Concern(in) != english.General {
			return understanding.Call("memory.recall", memory.Query{Question: in.Text})
		}
		return understanding.Call(spec.Name, actions.None{})
	}
	readers := map[string]understanding.Reader{}
	for _, class := range []string{"talk", "question", "unable", understanding.Unclear} {
		readers[class] = read
	}
	return skill.Skill{
		Actions: []*actions.Action{actions.Define(spec, guess)},
		Grammar: understanding.Grammar{Readers: readers},
	}
}

func (h *home) say(texts ...string) (last turn.Record) {
	for _, text := range texts {
		request := tiers.Request{Text: text, Actor: audit.CommandLine}
		last = h.engine.Prepare(h.Context(), request).Finish(func(string) {})
	}
	return last
}

// tell is say with "remember that" before each plain statement, so that a test of what happens to
// facts does not depend on how sure the classifier is of them.
func (h *home) tell(texts ...string) (last turn.Record) {
	for _, text := range texts {
		s := english.ReadStatement(english.Resolve(text, "Somebody", ""))
		q, _ := english.ReadQuestion(text)
		request := slices.Contains([]string{"no", "forget", "summarize", "remember"}, s.Words.At(0).Low)
		if s.Complete() && !q.Asked && !request {
			text = "remember that " + text
		}
		last = h.say(text)
	}
	return last
}

func (h *home) preview(text string) turn.Record {
	return h.engine.Preview(h.Context(), tiers.Request{Text: text}, time.Time{}).Record()
}

// do calls an action as the window does, with a yes given in advance.
func (h *home) do(action string, args any) (turn.Record, error) {
	caller := actions.Caller{Actor: audit.Window, Via: actions.Control, Agreed: actions.Anything}
	return h.engine.Do(h.Context(), caller, actions.NewCall(action, args))
}

func (h *home) mustDo(action string, args any) turn.Record {
	h.Helper()
	r, err := h.do(action, args)
	h.must(err)
	return r
}

func resultOf[R any](h *home, r turn.Record) (result R) {
	h.Helper()
	h.must(json.Unmarshal(r.Result, &result))
	return result
}

// expect says something and checks the reply for each phrase, or for its absence after a "!".
func (h *home) expect(text string, phrases ...string) turn.Record {
	h.Helper()
	r := h.say(text)
	for _, phrase := range phrases {
		if unwanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(r.Reply, unwanted) == absent {
			h.Errorf("%q: got %q (%s), want %q", text, r.Reply, r.Skill, phrase)
		}
	}
	return r
}

func (h *home) facts(history bool) []facts.Fact {
	h.Helper()
	found, err := h.Facts(h.Context(), "", history)
	h.must(err)
	return found
}

// read writes files, given as name and text in turn, and reads their folder.
func (h *home) read(files ...string) {
	h.Helper()
	for i := 0; i < len(files); i += 2 {
		h.must(os.WriteFile(filepath.Join(h.files, files[i]), []byte(files[i+1]), 0o600))
	}
	h.must(h.library.Read(h.Context(), audit.CommandLine, []string{h.files}, nil))
}

func (h *home) undo() {
	h.Helper()
	_, err := h.log.Undo(h.Context(), audit.CommandLine, 0)
	h.must(err)
}

func (h *home) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func rows(t testing.TB, path string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows
}

func eventually(t testing.TB, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it did not happen within a minute")
		}
	}
}
