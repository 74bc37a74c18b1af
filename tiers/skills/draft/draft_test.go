package draft_test

import (
	"context"
	"strings"
	"testing"

	"max/audit"
	"max/providers"
	"max/tiers/runs"
	"max/tiers/skills/control"
	"max/tiers/skills/draft"
	"max/tiers/skills/note"
	"max/tiers/skills/oversight"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// parrot writes the last thing that it was told.
type parrot struct{ providers.Model }

func (parrot) Chat(_ context.Context, r providers.Request, onText func(string)) (providers.Response, error) {
	text := "[" + r.Messages[len(r.Messages)-1].Text + "]"
	onText(text)
	return providers.Response{Text: text, Model: "parrot"}, nil
}

func open(t *testing.T, classifier understanding.Classifier) *skilltest.Talk {
	talk := skilltest.Open(t)
	talk.Actor = audit.Voice
	runner := runs.New(runs.Config{Log: talk.Log})
	t.Cleanup(runner.Close)
	drafts, err := draft.New(runner, talk.Actions, parrot{})
	if err != nil {
		t.Fatal(err)
	}
	talk.Install(classifier,
		drafts, oversight.New(runner), note.New(talk.Log), timer.New(talk.Log), control.New(talk.Log))
	return talk
}

const request = "draft a message to the vet about Friday"

func TestADraftIsRevisedSavedAndUndone(t *testing.T) {
	talk := open(t, nil)
	first := talk.Expect("could you "+request, "draft", "Here's a draft", "["+request+"]", "Shall I save it?")
	if first.Tier != 2 || first.Status != turn.Waiting || first.Approval == "" || first.Model != "parrot" {
		t.Errorf("%+v", first)
	}
	talk.Expect("no", "draft", "Word it differently")
	talk.Expect("make it shorter", "draft", "make it shorter]")
	talk.Restart()
	talk.Expect("yeah that's good", "draft", "Saved in your notes", "haven't sent")
	talk.Expect("read my notes", "note.read", "make it shorter")
	talk.Expect("undo", "control.undo")
}

func TestWishesAreTakenOnlyWhileTheTalkIsOfTheDraft(t *testing.T) {
	talk := open(t, nil)
	talk.Say(request)
	for _, wish := range []string{"a bit less formal", "and mention the cat", "no it's Thursday", "too long"} {
		talk.Expect(wish, "draft", "Here's a draft")
	}
	talk.Say("how long is left")
	talk.Expect("a bit less formal", "")
	talk.Expect("yes", "")
	talk.Expect("make the draft kinder", "draft", "kinder")
	talk.Say("how long is left")
	talk.Expect("save the draft", "draft", "Saved")
}

func TestADraftIsDropped(t *testing.T) {
	for _, words := range []string{"never mind", "bin it", "scrap the draft", "stop", "undo that"} {
		talk := open(t, nil)
		talk.Say(request)
		talk.Expect(words, "control.stop", "Stopped.")
		talk.Expect("save the draft", "")
	}
}

func TestABareRequestIsAskedAbout(t *testing.T) {
	talk := open(t, nil)
	asked := talk.Expect("write an email", "draft", "Who is it for")
	if asked.Status != turn.Asked || asked.Tier != 2 {
		t.Errorf("%+v", asked)
	}
	talk.Expect("tell Oona the van is fixed", "draft", "[write an email: tell Oona the van is fixed]")
}

func TestTheActionChecksItsRequest(t *testing.T) {
	talk := open(t, nil)
	for _, text := range []string{" ", strings.Repeat("word ", 3000)} {
		if _, err := talk.Do("draft.write", `{"request":"`+text+`"}`); err == nil {
			t.Errorf("it took %d bytes", len(text))
		}
	}
	if record := talk.MustDo("draft.write", `{"request":"thank Oona"}`); record.Status != turn.Waiting {
		t.Errorf("%+v", record)
	}
}
