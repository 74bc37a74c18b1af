package memory_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/retrieval/facts"
	"max/tiers"
	"max/tiers/skills/memory"
	"max/tiers/turn"
)

func TestAFactIsRecalledWithItsSource(t *testing.T) {
	h := newHome(t)
	h.expect("Remember that the spare key is with Anna", "Got it: the spare key is with Anna.")
	h.tell("my dentist is Dr. Okafor")
	h.start()
	r := h.expect("where's the spare key?", "The spare key is with Anna.")
	if r.Tier != 1 || r.Model != "" || r.Certainty != turn.Sure || len(r.Sources) != 1 ||
		r.Sources[0].Quote != "the spare key is with Anna" {
		t.Errorf("got %+v", r)
	}
	h.expect("how do you know?", "You told me today: “the spare key is with Anna”.")
	h.expect("whos my dentist", "Your dentist is Dr. Okafor.")
	h.expect("is my dentist Dr Okafor?", "Yes, your dentist")
	h.expect("who is my doctor?", "I don't know")
}

func TestANewValueReplacesTheOld(t *testing.T) {
	for _, c := range [][4]string{
		{"I live in Lyon", "I moved to Oslo", "where do I live?", "Oslo"},
		{"the key is under the mat", "I put the key in the shed", "where is the key", "shed"},
		{"the key is with Anna", "Tom has the key", "who has the key", "Tom"},
		{"my dentist is Dr Okafor", "my new dentist is Dr Lee", "who is my dentist", "Lee"},
		{"the gate code is 1234", "I changed the code for the gate to 9876", "what's the gate code", "9876"},
		{"I work at Acme", "I now work for Globex", "where do I work", "Globex"},
		{"I take 10 mg of lisinopril", "I take 20 mg of lisinopril", "how much lisinopril do I take", "20"},
		{"I like olives", "I don't like olives anymore", "do I like olives", "not"},
		{"I have a check-up on Monday", "my check-up is on Friday", "when is my check-up", "Friday"},
		{"the bins go out on Monday", "the bins go out on Thursday", "when do the bins go out", "Thursday"},
	} {
		h := newHome(t)
		h.tell(c[0])
		if r := h.tell(c[1]); !strings.Contains(r.Reply, "replaces") {
			t.Errorf("%q: got %q", c[1], r.Reply)
		}
		if r := h.expect(c[2], c[3]); len(r.Sources) != 1 || len(h.facts(false)) != 1 || len(h.facts(true)) != 2 {
			t.Errorf("%q: %q from %d facts", c[1], r.Reply, len(h.facts(false)))
		}
	}
}

func TestTheOldValueIsHistory(t *testing.T) {
	h := newHome(t)
	h.tell("I live in Lyon")
	h.expect("where did I use to live?", "I don't know")
	h.tell("I moved to Oslo", "my number is 555 0100", "my number is 555 0199", "I used to work at Acme")
	h.expect("where did I use to live?", "You used to live in Lyon.")
	h.expect("where did I live before Oslo", "Lyon")
	h.expect("what was my old number", "Your number was 555 0100.")
	h.expect("where do I work", "I don't know")
	h.expect("where did I use to work", "Acme")
	line, err := h.History(t.Context(), h.facts(false)[0].ID)
	if h.must(err); len(line) != 2 || !line[0].Until.Equal(line[1].From) || line[0].Ended != facts.Outdated {
		t.Errorf("got %+v", line)
	}
}

func TestSomeFactsAccumulate(t *testing.T) {
	h := newHome(t)
	h.tell("I work at Acme", "I like chess", "I like rowing", "my sister is Anna", "my sister is Maria",
		"my car is blue", "my car is a Honda",
		"I pay for Netflix", "I pay for Spotify", "the pool opens at 7 on weekdays", "the pool opens at 9 on Sundays")
	if n := len(h.facts(false)); n != 11 {
		t.Errorf("%d of 11 facts hold", n)
	}
	h.expect("what do I like?", "You like chess, and you like rowing.")
	h.expect("who is my employer?", "Acme")
	h.expect("who are my sisters", "Anna", "Maria")
	h.expect("what colour is my car", "blue", "!Honda")
	h.expect("when does the pool open on Sunday", "9", "!7")
}

func TestSimilarFactsAreKeptApart(t *testing.T) {
	h := newHome(t)
	h.tell("the garage code is 4471 and the gate code is 9920", "my sister's birthday is in May",
		"the front door key is on the hook")
	h.expect("what's the garage code", "4471", "!9920")
	h.expect("what is the code for the gate?", "9920", "!4471")
	for _, question := range []string{"what's the safe code", "when is my birthday",
		"when is my brother's birthday", "where is the back door key"} {
		if r := h.expect(question, "I don't know"); r.Certainty != turn.Unknown || len(r.Sources) > 0 {
			t.Errorf("%q: %+v", question, r)
		}
	}
}

func TestQuestionsFollowRelations(t *testing.T) {
	for _, form := range forms {
		h := newHome(t)
		for _, text := range []string{"My sister is Anna", "her birthday is March 3", "Anna's husband is Tom",
			"Tom's birthday is June 9", "the spare key is with Anna"} {
			h.tell(form(text))
		}
		if r := h.expect(form("When is my sister's birthday?"), "3", "!9"); len(r.Sources) != 2 {
			t.Errorf("cited %+v", r.Sources)
		}
		h.expect(form("When is my sister's husband's birthday?"), "9", "!3")
		h.expect(form("What do you know about Anna?"), "sister", "3", "spare key", "husband")
		h.expect(form("What do you know about Zoltan?"), "I don't know")
		h.expect(form("Who wrote Anna Karenina?"), h.guess)
		if people := h.People(t.Context()); !slices.Equal(people, []string{"Anna", "Tom"}) {
			t.Errorf("people: %v", people)
		}
		if around, err := h.Neighbours(t.Context(), "anna"); err != nil || len(around) != 4 {
			t.Errorf("around Anna: %+v, %v", around, err)
		}
		around, err := h.Neighbours(t.Context(), "i")
		if err != nil || len(around) != 1 || around[0].Label != "sister" || around[0].To.Key != "anna" {
			t.Errorf("around the person: %+v, %v", around, err)
		}
	}
}

func TestRecallChangesNothing(t *testing.T) {
	h := newHome(t)
	h.tell("I think the recital is on Tuesday")
	before := h.facts(true)
	for range 50 {
		if r := h.tell("when is the recital?"); r.Certainty != turn.Likely {
			t.Fatalf("got %+v", r)
		}
	}
	h.tell("I think the recital is on Tuesday")
	if after := h.facts(true); len(after) != 1 || after[0].Standing != before[0].Standing {
		t.Errorf("got %+v", after)
	}
}

func TestOtherRequestsAreLeftAlone(t *testing.T) {
	h := newHome(t)
	h.tell("I like chess", "I moved to Oslo", "my dentist is Dr Okafor", "I have yoga today")
	for _, text := range []string{"what is chess?", "where is Oslo", "what is a dentist",
		"what time is it in Oslo", "what day is it today", "how do I boil an egg",
		"I'm tired", "I need a timer", "remember to buy milk", "I love you", "that is funny", "it is raining",
		"tell me a joke", "the lights are too bright",
		"I have a question", "add paper plates to the party list", "open Sam's email",
		"show old films from Italy", "today's headlines", "my soup is cold, what should I do", "forget it",
		"yes", "no thanks", "summarize Hamlet", "what did I just ask"} {
		if r := h.say(text); turn.Family(r.Skill) == "memory" || r.Skill == "summarize" {
			t.Errorf("%q went to %s: %s", text, r.Skill, r.Reply)
		}
	}
}

type noEmbedder struct{ calls *int }

func (e noEmbedder) Embed(...string) ([][]float32, error) {
	*e.calls++
	return nil, errors.New("no model")
}

func TestWordsAloneWillDo(t *testing.T) {
	calls := 0
	h := newHome(t, func(c *memory.Config) { c.Embedder = noEmbedder{&calls} })
	h.tell("the egg timer is in the drawer", "the gate code is 9920")
	h.expect("what's the gate code", "9920")
	calls = 0
	for _, text := range []string{"set an egg timer for five minutes", "how long is left on my timer",
		"what time is it"} {
		if r := h.preview(text); len(r.Sources) > 0 || calls > 0 {
			t.Errorf("%q: %q, %d embeddings", text, r.Reply, calls)
		}
	}
}

func TestFactsCanBeUndoneAndRedone(t *testing.T) {
	h := newHome(t)
	h.tell("I live in Lyon", "I moved to Oslo")
	h.undo()
	undone := h.log.Seq()
	h.expect("where do I live", "Lyon")
	h.expect("where did I use to live", "I don't know")
	_, err := h.log.Undo(t.Context(), audit.CommandLine, undone)
	h.must(err)
	h.expect("where do I live", "Oslo")
	_, err = h.log.Undo(t.Context(), audit.CommandLine, h.facts(true)[0].Source.Seq)
	if !errors.Is(err, audit.ErrChangedSince) {
		t.Errorf("undoing a replaced fact: %v", err)
	}
}

func TestTomorrowInAFactMeansTheDayAfterItWasTold(t *testing.T) {
	h := newHome(t)
	h.tell("remember that the plumber comes tomorrow")
	h.expect("when does the plumber come", "tomorrow")
	later := time.Now().AddDate(0, 0, 20)
	r := h.engine.Preview(t.Context(), tiers.Request{Text: "when does the plumber come"}, later).Record()
	if want := h.facts(false)[0].From.AddDate(0, 0, 1).Format("Monday, January 2"); !strings.Contains(r.Reply, want) {
		t.Errorf("got %q, want %s", r.Reply, want)
	}
}

func TestRememberAsksWhatAndRefusesADocument(t *testing.T) {
	h := newHome(t)
	if r := h.say("remember this"); r.Status != turn.Asked {
		t.Errorf("got %+v", r)
	}
	h.expect("I need new tyres by March", "Got it: you need new tyres")
	h.expect("remember that "+strings.Repeat("the cat is black and ", 40), "too long")
}

func TestOnlyAPlainStatementIsKeptUnasked(t *testing.T) {
	h := newHome(t)
	for text, want := range map[string]bool{
		"my dentist is Dr. Okafor":               true,
		"remember that my dentist is Dr. Okafor": false,
		"who is my dentist":                      false,
	} {
		if got := h.engine.Preview(t.Context(), tiers.Request{Text: text}, time.Time{}).Unprompted(); got != want {
			t.Errorf("%q: unasked is %v", text, got)
		}
	}
}
