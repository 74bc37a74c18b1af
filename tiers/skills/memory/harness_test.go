package memory_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/retrieval"
	"max/retrieval/facts"
	"max/tiers"
	run "max/tiers/runs"
	"max/tiers/skill"
	"max/tiers/skills/memory"
)

// home is a real log, library and engine, with a stand-in for whatever follows memory's deciders.
type home struct {
	testing.TB
	*memory.Memory
	log     *audit.Log
	library *retrieval.Library
	engine  *tiers.Engine
	files   string
	guess   string // what the stand-in for the model alone answers
}

func newHome(t testing.TB, options ...func(*memory.Config)) *home {
	t.Helper()
	testkit.Models(t, modelfiles.Embedder)
	h := &home{TB: t, log: audittest.Open(t), files: t.TempDir(), guess: "A guess."}
	h.library = retrieval.Open(h.log, retrieval.Config{Embedder: embed.Shared()})
	t.Cleanup(func() { _ = h.library.Close() })
	h.start(options...)
	return h
}

// start makes memory and the engine anew from the log, as a restart does.
func (h *home) start(options ...func(*memory.Config)) {
	model := skill.DeciderFunc(func(context.Context, skill.Request) (skill.Plan, bool) {
		return skill.Plan{Skill: "answer", Tier: 2, Answer: skill.Answer{Certainty: skill.Unknown}, Generate: func(_ context.Context, say func(string)) skill.Answer {
			say(h.guess)
			return skill.Answer{Reply: h.guess, Model: "stand-in", Certainty: skill.Unsure}
		}}, true
	})
	config := memory.Config{Embedder: embed.Shared(), Library: h.library, Otherwise: model}
	for _, option := range options {
		option(&config)
	}
	h.Memory = memory.New(h.log, config)
	runs := run.New(run.Config{Log: h.log})
	h.Cleanup(runs.Close)
	h.must(h.UseRunner(runs))
	h.engine = tiers.New(h.log, h.Commands(), h.Recall(), model)
}

func (h *home) say(texts ...string) (last skill.Record) {
	for _, text := range texts {
		last = h.engine.Prepare(h.Context(), skill.Request{Text: text, Actor: audit.CommandLine}).Finish(func(string) {})
	}
	return last
}

func (h *home) preview(text string) skill.Record {
	return h.engine.Preview(h.Context(), skill.Request{Text: text}).Record()
}

// expect says something and checks the reply for each phrase, or for its absence after a "!".
func (h *home) expect(text string, phrases ...string) skill.Record {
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
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it did not happen within a minute")
		}
	}
}
