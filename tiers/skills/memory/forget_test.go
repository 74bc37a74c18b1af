package memory_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/audit"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/skills/memory"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// traces lists where a word can still be found: the data folder's bytes, the log or the conversation.
func (h *home) traces(word string) (found []string) {
	h.Helper()
	h.must(h.log.Scrub())
	h.must(filepath.WalkDir(h.log.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.Contains(bytes.ToLower(data), []byte(word)) {
			found = append(found, entry.Name())
		}
		return err
	}))
	// The database may compress text, so what it still returns is searched too.
	h.must(h.log.Read(h.Context(), func(q audit.Querier) error {
		for _, table := range []string{"audit_text", "records", "facts", "entities", "relations"} {
			var n int
			query := `SELECT count(*) FROM ` + table + ` t WHERE contains(lower(t::VARCHAR), ?)`
			if err := q.QueryRow(query, word).Scan(&n); err != nil {
				return err
			} else if n > 0 {
				found = append(found, table)
			}
		}
		return nil
	}))
	state := fmt.Sprintf("%s", any(h.dialogue.State(audit.CommandLine))) //nolint:staticcheck // %s shows bytes as text
	if strings.Contains(strings.ToLower(state), word) {
		found = append(found, "the conversation")
	}
	return found
}

func TestForgettingLeavesNoTrace(t *testing.T) {
	var offered func(string) bool
	h := newHome(t, func(c *memory.Config) {
		c.Forgetters = []memory.Forgetter{func(_ *audit.Tx, matches func(string) bool) error {
			offered = matches
			return nil
		}}
	})
	h.tell("my dentist is Dr Okafor and the key is under the zinnias", "the key is with Quillon",
		"where's the key", "how do you know", "that's right",
		"no, it's with Xanthippe", "what do you know about the key", "I put the key in the wheelbarrow")
	h.undo()
	h.guess = "You said that Xanthippe has your key."
	h.tell("write a poem", "forget where the key is", "no")
	h.expect("where is the key", "Xanthippe")
	if len(h.traces("xanthippe")) < 3 {
		t.Fatal("the search for traces finds too little before forgetting")
	}
	if r := h.expect("Forget where the key is", "Xanthippe", "can't be undone"); r.Status != turn.Asked {
		t.Errorf("got %+v", r)
	}
	h.expect("yes", "Forgotten")
	for _, word := range []string{"zinnias", "quillon", "xanthippe", "wheelbarrow"} {
		if found := h.traces(word); len(found) > 0 {
			t.Errorf("%s is still in %v", word, found)
		}
	}
	if !offered("Where is the key? Xanthippe has it.") || offered("The key to a good soup is stock.") {
		t.Error("other packages were given the wrong test")
	}
	h.start()
	h.expect("where is the key", "I don't know")
	h.expect("where did the key use to be", "I don't know")
	h.expect("who is my dentist", "Okafor")
	if _, err := h.log.Undo(t.Context(), audit.CommandLine, 0); err == nil {
		t.Error("forgetting was undone")
	}
}

func TestForgettingTakesOnlyWhatWasMeant(t *testing.T) {
	h := newHome(t)
	h.tell("the gate code is 9920", "the garage code is 4471", "my sister is Anna", "Anna lives in Bergen",
		"I like chess", "I like rowing")
	h.tell("forget the gate code", "what time is it", "yes")
	h.expect("what's the gate code", "9920")
	h.expect("forget the safe code", "nothing like that")
	h.tell("forget the gate code", "yes please", "forget that I like chess", "yes",
		"forget everything about Anna", "go ahead")
	var left []string
	for _, f := range h.facts(true) {
		left = append(left, f.Statement)
	}
	if !slices.Equal(left, []string{"the garage code is 4471", "I like rowing"}) {
		t.Errorf("left %q", left)
	}
	h.tell("what do I like", "forget that", "yes")
	h.expect("what do I like", "I don't know")
	h.tell("forget everything", "yes")
	if found := h.traces("garage code is"); len(found) > 0 {
		t.Errorf("still in %v", found)
	}
}

func TestUndoOnlyBacksOutOfTheQuestionToForget(t *testing.T) {
	h := newHome(t)
	h.tell("the gate code is 9920", "forget the gate code")
	h.expect("undo", "changed nothing")
	h.expect("what's the gate code", "9920")
}

func TestForgettingReachesPassages(t *testing.T) {
	h := newHome(t)
	h.read("house.txt", "The shed key is under the zinnias. The water meter is in the cellar. "+
		"The window cleaner is Quillon Services.")
	h.tell("the shed key is under the zinnias")
	h.expect("forget where the shed key is", "what house says")
	h.tell("yes")
	// What is left of the passage is indexed anew, in the background.
	eventually(t, func() bool {
		return len(h.preview("who is the window cleaner").Sources) > 0 && !h.library.Status().Incomplete()
	})
	h.expect("who is the window cleaner", "Quillon")
	h.tell("forget that", "yes")
	h.read()
	h.expect("where is the shed key", "I don't know")
	h.expect("summarize the house file", "cellar", "!zinnias", "!Quillon")
	h.must(h.library.Close())
	for _, word := range []string{"zinnia", "quillon"} {
		if found := h.traces(word); len(found) > 0 {
			t.Errorf("%s is still in %v", word, found)
		}
	}
}

// Whatever the order of telling, undoing, forgetting and restarting, each code is the last one that stands.
func TestMemoryAgreesWithAPlainModel(t *testing.T) {
	h := newHome(t)
	things := []string{"gate", "garage", "shed"}
	standing, serial := map[string]string{}, 1000
	steps := rapid.SliceOfN(rapid.IntRange(0, 14), 40, 40).Example(7)
	for _, step := range steps {
		thing := things[step%3]
		switch serial++; step / 3 {
		case 0, 1:
			standing[thing] = fmt.Sprint(serial)
			h.tell(fmt.Sprintf("the %s code is %d", thing, serial))
		case 2:
			h.tell(fmt.Sprintf("the code for the %s is %d", thing, serial))
			h.undo()
		case 3:
			delete(standing, thing)
			h.tell("forget the "+thing+" code", "yes")
		default:
			h.start()
		}
		for _, thing := range things {
			want := "The " + thing + " code is " + standing[thing] + "."
			r := h.preview("what is the " + thing + " code")
			if (r.Reply == want) != (standing[thing] != "") || standing[thing] == "" && len(r.Sources) > 0 {
				t.Fatalf("after %v: got %q, want %q", steps, r.Reply, standing[thing])
			}
		}
	}
}

// No sequence of words makes memory panic, or cite words that the person did not say.
func TestAnyWordsAreSafe(t *testing.T) {
	h := newHome(t)
	h.tell("my sister is Anna", "Anna's key is on the hook", "where is my sister's key")
	words := strings.Fields(`my the i we is was not no it's remember forget that about where what who did use to
		sister Anna anna's key has put moved called in on at and , ? ' 's " : 12 tomorrow
		do does have a name É İ summarize you know how old from`)
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 8).Draw(t, "words"), " ")
			said := text + understanding.Normalize(text).Text // a quote may leave out a stutter
			for _, source := range h.engine.Peek(t.Context(), tiers.Request{Text: text}).Record().Sources {
				if !strings.Contains(said+"my sister is Anna's key is on the hook", source.Quote) {
					t.Fatalf("%q cites %q", text, source.Quote)
				}
			}
		}
	})
}

func TestForgettingEverythingNeedsAPlainYes(t *testing.T) {
	h := newHome(t)
	h.tell("I like chess", "I like rowing")
	for _, answer := range []string{"thanks", "okay", "sure", "please", "ok thanks", "forget it"} {
		h.expect("forget everything", "2 facts", "backups are replaced")
		if h.tell(answer); len(h.facts(false)) != 2 {
			t.Fatalf("%q erased facts", answer)
		}
	}
	if h.tell("forget everything", "yes"); len(h.facts(true)) != 0 {
		t.Error("a plain yes erased nothing")
	}
}

func TestForgettingSparesOtherPeople(t *testing.T) {
	for _, c := range []struct{ own, others, request string }{
		{"I like sailing", "Lars likes sailing", "forget that I like sailing"},
		{"I like sailing", "my son likes sailing", "forget that I like sailing"},
		{"I am allergic to peanuts", "Tom is allergic to peanuts", "forget my allergy"},
		{"my dentist is Dr Okafor", "Anna's dentist is Dr Okafor", "forget my dentist"},
	} {
		h := newHome(t)
		h.read("camp.txt", "Children who are allergic to peanuts must bring their own lunch.")
		h.tell(c.own)
		theirs := h.tell(c.others)
		h.expect(c.request, "Forget that you", "!Lars", "!son", "!Tom", "!Anna", "!camp")
		h.mustDo("memory.forget", memory.Unwanted{IDs: []string{h.facts(false)[0].ID}})
		if left := h.facts(true); len(left) != 1 || left[0].Statement != c.others {
			t.Errorf("forgetting %q left %+v", c.own, left)
		}
		rows, err := h.log.Rows(t.Context(), audit.Filter{Before: theirs.Audit[0] + 1, Last: 2})
		if h.must(err); !rows[0].Erased || rows[1].Erased {
			t.Errorf("forgetting %q erased the wrong rows: %+v", c.own, rows)
		}
		h.expect("summarize the camp file", "own lunch")
	}
}

type runsQuestion struct{}

func (runsQuestion) Reply(time.Time) actions.Reply {
	question := &actions.Question{Takes: actions.Agreement, Call: actions.Call{Action: "control.stop"}}
	return actions.Reply{Text: "May I?", Skill: "agent", Status: turn.Waiting, Approval: "one", Question: question}
}

func TestAYesAnswersTheQuestionThatWasHeard(t *testing.T) {
	h := newHome(t)
	h.tell("my dentist is Dr Okafor", "forget my dentist")
	h.dialogue.Announce(dialogue.Announcement{Actor: audit.Voice, Result: runsQuestion{}})
	h.expect("yes", "Forgotten")
}

func TestForgettingReachesArgumentsAndQuestions(t *testing.T) {
	h := newHome(t)
	h.tell("Quillon's birthday is in May", "I drive a Trabant", "my locker code is 73914")
	h.say("forget my locker code", "no", "I sold my Trabant", "yes", "when is Quillon's birthday", "and mine")
	h.mustDo("memory.correct", memory.Correction{ID: h.facts(true)[2].ID, Text: "86205"})
	h.mustDo("memory.search", memory.Search{Query: "locker"})
	listed, err := h.Forgetting(t.Context(), []string{h.facts(true)[2].ID})
	if h.must(err); len(listed.Facts) != 2 || !strings.Contains(listed.Warning, "73914") {
		t.Errorf("got %+v", listed)
	}
	h.expect("forget my locker code", "73914", "86205")
	h.expect("yes", "Forgotten")
	r := h.mustDo("memory.forget", memory.Unwanted{Everything: true})
	if len(resultOf[memory.Forgotten](h, r).IDs) < 2 {
		t.Errorf("got %+v", r)
	}
	for _, word := range []string{"73914", "86205", "trabant", "quillon"} {
		if found := h.traces(word); len(found) > 0 {
			t.Errorf("%s is still in %v", word, found)
		}
	}
}
