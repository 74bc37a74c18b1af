package memory_test

import (
	"encoding/json"
	"testing"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers/skills/memory"
	"max/tiers/turn"
)

func TestThatsRightRaisesCertainty(t *testing.T) {
	h := newHome(t)
	h.tell("I think the recital is on Tuesday")
	h.expect("when is the recital", "I think")
	h.tell("that's right")
	if r := h.expect("when is the recital", "!I think"); r.Certainty != turn.Sure {
		t.Errorf("got %+v", r)
	}
	h.undo()
	h.expect("when is the recital", "I think")

	h.tell("my mechanic is Joe")
	h.expect("who fixes my car", "I think", "Joe")
	h.tell("yes, that's correct")
	h.expect("who fixes my car", "Your mechanic is Joe.")
}

func TestAConfirmedAnswerBecomesAFact(t *testing.T) {
	h := newHome(t)
	h.guess = "Canberra is the capital."
	h.tell("what is the capital of Australia?")
	if len(h.facts(true)) > 0 {
		t.Fatal("a model's answer alone became a fact")
	}
	h.expect("how do you know", "language model")
	h.tell("That's right")
	h.guess = "A guess."
	r := h.expect("what's Australia's capital", "Canberra is the capital.")
	f := h.facts(false)[0]
	if r.Tier != 1 || r.Model != "" || f.Source.Kind != facts.Confirmed || r.Sources[0].Quote != "That's right" {
		t.Errorf("got %+v from %+v", r, f)
	}
	h.expect("what is the capital of Austria?", h.guess)
}

func TestACorrectionReplacesTheFactAndIsCited(t *testing.T) {
	for _, c := range [][4]string{
		{"bin day is Tuesday", "when is bin day", "No, it's Thursday", "Bin day is Thursday."},
		{"the party is on Friday at 6", "when is the party", "no its at 8", "The party is on Friday at 8."},
		{"the party is on Friday at 6", "when is the party", "no, Saturday, not Friday",
			"The party is on Saturday at 6."},
		{"the key is with Anna", "where is the key", "that's wrong, it's in the shed", "The key is in the shed."},
		{"my vet is Dr Lee", "who is my vet", "actually it's Dr Kim", "Your vet is Dr Kim."},
		{"I live in Lyon", "where do I live", "no, I live in Lille", "You live in Lille."},
	} {
		h := newHome(t)
		h.tell(c[0], c[1], c[2])
		if r := h.expect(c[1], c[3]); len(r.Sources) != 1 || r.Sources[0].Quote != c[2] {
			t.Errorf("%q cites %+v", c[2], r.Sources)
		}
		h.expect("how do you know", "You corrected me")
		if old := h.facts(true)[0]; old.Ended != facts.Mistaken {
			t.Errorf("%q left %+v", c[2], old)
		}
	}
}

func TestAnswersCanBeSupplied(t *testing.T) {
	h := newHome(t)
	h.tell("who is my vet?", "it's Dr Lee", "who painted the Night Watch", "no, it was Rembrandt",
		"what's the tallest tree", "that's wrong", "it's the coast redwood")
	h.expect("who's my vet", "Your vet is Dr Lee.")
	h.expect("who painted the Night Watch?", "Rembrandt")
	h.expect("what is the tallest tree", "coast redwood")
}

func TestAWrongAnswerIsNotRepeated(t *testing.T) {
	h := newHome(t)
	h.read("trip.txt", "The ferry to Aland leaves at 9:15 from pier two.")
	h.tell("the recital is on Tuesday")
	for question, answer := range map[string]string{"when is the recital": "Tuesday",
		"when does the ferry leave": "9:15", "how high is Mount Everest": h.guess} {
		h.expect(question, answer)
		if r := h.tell("that's wrong"); r.Skill != "memory.wrong" {
			t.Errorf("%q: got %+v", question, r)
		}
		h.start()
		if r := h.tell(question); len(r.Sources) > 0 || r.Reply == answer {
			t.Errorf("%q: got %+v", question, r)
		}
	}
}

func TestTheWindowCanJudgeAndCorrect(t *testing.T) {
	h := newHome(t)
	asked := h.tell("how high is Mount Everest")
	h.tell("I live in Lyon")
	h.mustDo("memory.wrong", memory.Turn{Seq: asked.Audit[0]})
	h.expect("how high is Mount Everest", "I don't know")
	for _, c := range [][2]string{{"Lille", "I live in Lille"}, {"You live in Nice", "I live in Nice"},
		{"I live in Metz", "I live in Metz"}} {
		h.mustDo("memory.correct", memory.Correction{ID: h.facts(false)[0].ID, Text: c[0]})
		if f := h.facts(false)[0]; f.Statement != c[1] || len(h.facts(false)) != 1 {
			t.Errorf("%q gave %+v", c[0], f)
		}
	}
	if r := h.expect("where do I live", "Metz"); r.Certainty != turn.Sure {
		t.Errorf("got %+v", r)
	}
}

func TestAThumbOnAnyTurnIsLogged(t *testing.T) {
	h := newHome(t)
	h.tell("I live in Lyon")
	stored := func(skill, focus string) memory.Turn { // as the first release stored a turn
		record := turn.Record{Skill: skill, Status: turn.Answered}
		data := map[string]any{"turn": record, "focus": json.RawMessage(focus)}
		seq, err := h.log.Commit(audit.Entry{Actor: audit.Voice, Action: skill, What: "A reply.", Data: data}, nil)
		h.must(err)
		return memory.Turn{Seq: seq}
	}
	if r := h.mustDo("memory.wrong", stored("clock.time", `{}`)); len(r.Audit) != 1 || r.Skill != "answer.mark" {
		t.Errorf("got %+v", r)
	}
	h.mustDo("memory.wrong", stored("memory.recall", `{"facts":["`+h.facts(false)[0].ID+`"]}`))
	if left := h.facts(false); len(left) > 0 {
		t.Errorf("left %+v", left)
	}
}
