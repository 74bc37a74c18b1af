package memory_test

import (
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/skills/memory"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
)

func TestTalkIsNotStored(t *testing.T) {
	h := newHome(t)
	h.say("my feet are killing me", "hold on, the kettle's boiling", "today is what day", "I could eat a horse")
	if stored := h.facts(true); len(stored) > 0 {
		t.Errorf("stored %+v", stored)
	}
}

func TestADoubtReplacesNothing(t *testing.T) {
	h := newHome(t)
	h.tell("my name is Robin")
	h.say("my name is dirt with the whole committee")
	h.expect("what's my name", "Robin")
}

func TestARetractionRestoresWhatWasReplaced(t *testing.T) {
	for _, words := range []string{"actually don't remember that", "that wasn't me, that was my flatmate"} {
		h := newHome(t)
		h.tell("I live in Lyon", "I live in Ghent")
		h.expect(words, "taken that back")
		h.expect("where do I live", "Lyon", "!Ghent")
	}
}

func TestAFactEnds(t *testing.T) {
	for _, c := range []struct{ fact, other, ending, question string }{
		{"I drive a Saab", "my sister drives a Fiat", "I sold my Saab", "what car do I drive"},
		{"Ravi owes me ten pounds", "Ravi's birthday is in June", "Ravi paid me back", "who owes me money"},
		{"I owe Beth thirty pounds", "Beth lives in Hull", "I paid Beth back", "how much do I owe Beth"},
		{"I work at Acme", "I live in Lyon", "I quit my job at Acme", "where do I work"},
	} {
		h := newHome(t)
		h.tell(c.fact, c.other)
		if h.say(c.ending).Status == turn.Asked {
			h.say("yes")
		}
		if all := h.facts(true); len(all) != 2 || all[0].Ended != facts.Outdated || !all[1].Holds() {
			t.Errorf("%q left %+v", c.ending, all)
		}
		h.expect(c.question, "I don't know", "no longer")
	}
}

func TestValuesStayAsTyped(t *testing.T) {
	h := newHome(t)
	h.tell("the wifi password is Otter22", "the wifi password is Otter22!", "Zoë's birthday is on 4 May")
	h.expect("what's the wifi password", "Otter22!")
	h.expect("when is Zoe's birthday", "Zoë's birthday is on 4 May")
}

func TestQuestionsInOtherWords(t *testing.T) {
	h := newHome(t)
	h.tell("Ravi owes me ten pounds", "Ines owes me 50 for the tickets", "I love opera", "I hate opera",
		"the gate code is 9920", "the shed code is 1177")
	h.expect("who owes me money", "Ravi", "Ines")
	h.expect("do I like opera", "hate")
	h.expect("what's the gate code", "9920")
	h.expect("and the shed", "1177")
}

func TestAChangedValueIsHistory(t *testing.T) {
	h := newHome(t)
	h.tell("my eye test is on Tuesday at 3", "when is my eye test")
	h.expect("it got moved to Monday at 11", "your eye test is on Monday at 11.")
	if old := h.facts(true)[0]; old.Ended != facts.Outdated {
		t.Errorf("left %+v", old)
	}
}

func withNotes(texts ...string) func(*memory.Config) {
	var kept []skill.Kept
	for _, text := range texts {
		kept = append(kept, skill.Kept{Ref: actions.Ref{Kind: "note", ID: "1"}, Where: "your notes", Text: text})
	}
	return func(c *memory.Config) { c.Kept = func(time.Time) []skill.Kept { return kept } }
}

func TestNotesAndTheConversationAreSearchedToo(t *testing.T) {
	h := newHome(t, withNotes("Ines said the carpets arrive on the 12th", "the gate code is 9920"))
	h.expect("what did Ines say about the carpets", "your notes", "12th")
	h.expect("what is the safe code", "I don't know")
	passing := turn.Record{Heard: "my umbrella is in the porch", Skill: "answer", Status: turn.Answered}
	_, err := h.dialogue.Commit(audit.Voice, passing, dialogue.Leaves{}, nil)
	h.must(err)
	h.expect("where is my umbrella", "Earlier you said", "porch")
}

func TestSearchRanksEverySource(t *testing.T) {
	h := newHome(t, withNotes("buy leeks for the soup", "oil the hinge"))
	h.read("soup.txt", "Boil the leeks for ten minutes.")
	h.tell("Anna hates leeks")
	r := h.mustDo("memory.search", memory.Search{Query: "leeks"})
	if found := resultOf[memory.Findings](h, r).Found; len(found) != 3 || strings.Count(r.Reply, "- ") != 3 {
		t.Errorf("got %q from %+v", r.Reply, found)
	}
	if r := h.mustDo("memory.search", memory.Search{Query: "quasar"}); r.Reply != "Nothing found." {
		t.Errorf("got %q", r.Reply)
	}
}

func TestACitedFactIsHedgedAndReplacesNothing(t *testing.T) {
	h := newHome(t)
	h.tell("the gate code is 9920")
	h.mustDo("memory.cite", memory.Citation{Text: "the gate code is 1111", Source: "a tool"})
	if all := h.facts(false); len(all) != 2 || all[1].Certainty >= all[0].Certainty {
		t.Errorf("got %+v", all)
	}
	if r := h.expect("what is the gate code", "9920"); r.Certainty == turn.Sure && strings.Contains(r.Reply, "1111") {
		t.Errorf("got %+v", r)
	}
}

func TestAKnownDateCanFillASlot(t *testing.T) {
	h := newHome(t)
	h.tell("the MOT is on 9 October 2099", "Anna's birthday is 3 March 1990")
	in := understanding.Input{Context: t.Context(), Now: time.Now(), Dialogue: h.dialogue.State(audit.CommandLine)}
	in.Topic = in.Dialogue.Last()
	for words, want := range map[string]string{"her birthday": "Mar 3", "that": "Mar 3", "the MOT": "Oct 9"} {
		date, ok := h.DateOf(in, words)
		if !ok || date.Format("Jan 2") != want || date.Before(in.Now.AddDate(0, 0, -1)) {
			t.Errorf("%q is %v, %v", words, date, ok)
		}
	}
	if date, ok := h.DateOf(in, "my birthday"); ok {
		t.Errorf("my birthday is %v", date)
	}
}

func TestActionsTakeAnyArguments(t *testing.T) {
	h := newHome(t)
	h.tell("the gate code is 9920")
	long := strings.Repeat("x", 9000)
	for action, args := range map[string][]any{
		"memory.remember": {memory.Telling{}, memory.Telling{Text: long}, memory.Telling{Text: "?!"}},
		"memory.cite":     {memory.Citation{Text: "the sky is blue"}, memory.Citation{Source: "a tool"}},
		"memory.recall":   {memory.Query{}, memory.Query{Question: long}},
		"memory.search":   {memory.Search{}},
		"memory.source":   {memory.Sourced{}, memory.Sourced{ID: "none"}},
		"memory.correct":  {memory.Correction{Text: "five"}, memory.Correction{ID: "none", Text: "five"}},
		"memory.right":    {memory.Turn{}, memory.Turn{Seq: -4}, memory.Turn{Seq: 999}},
		"memory.retract":  {memory.Turn{}},
		"memory.end":      {memory.Ending{IDs: []string{"none"}}},
		"memory.forget":   {memory.Unwanted{}, memory.Unwanted{IDs: []string{"none"}}, memory.Unwanted{About: long}},
	} {
		for _, one := range args {
			if r, err := h.do(action, one); err == nil {
				t.Errorf("%s took %.60v: %s", action, one, r.Reply)
			}
		}
	}
	if len(h.facts(true)) != 1 || len(h.facts(false)) != 1 {
		t.Errorf("left %+v", h.facts(true))
	}
}

func TestANameNeverReplacesANumber(t *testing.T) {
	h := newHome(t)
	h.tell("my aunt lives in Sligo", "my aunt's number is 555 0142", "what is my aunt's number")
	h.say("she's moved, she's in Cork now")
	h.expect("what is my aunt's number", "0142")
}
