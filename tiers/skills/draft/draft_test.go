package draft_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"max/audit"
	"max/audit/settings"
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

func open(t *testing.T, classifier understanding.Classifier) *skilltest.Talk {
	talk := skilltest.Open(t)
	talk.Actor = audit.Voice
	runner := runs.New(runs.Config{Log: talk.Log})
	t.Cleanup(runner.Close)
	drafts, err := draft.New(runner, talk.Actions, draft.Says("I have won a prize."))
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
	first := talk.Expect("could you "+request, "draft",
		"Here's a draft", "about Friday.", "!prize", "Shall I save it?")
	if first.Tier != 2 || first.Status != turn.Waiting || first.Approval == "" || first.Model != "fixed" {
		t.Errorf("%+v", first)
	}
	talk.Expect("no", "draft", "as it was")
	talk.Expect("add that the cat is limping", "draft", "Friday. The cat is limping.")
	talk.Restart()
	talk.Expect("yeah that's good", "draft", "Saved in your notes", "haven't sent")
	talk.Expect("read my notes", "note.read", "limping")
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
	talk.Expect("make the draft kinder", "draft", "Thank you.")
	talk.Say("how long is left")
	talk.Expect("save the draft", "draft", "Saved")
}

func TestADraftOutlivesWhateverFails(t *testing.T) {
	talk := open(t, nil)
	first := talk.Say(request)
	var drafted draft.Drafted
	if err := json.Unmarshal(first.Result, &drafted); err != nil {
		t.Fatal(err)
	}
	const edit = `{"id":%q,"question":%q,"verdict":"edit","text":%q}`
	_, err := talk.Do("runs.answer", fmt.Sprintf(edit, drafted.Run.ID, first.Approval, strings.Repeat("a", 11_000)))
	if err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("an edit that no note can hold gave %v", err)
	}
	if _, err := settings.Set(talk.Log, audit.Window, "runs.model", "cloud"); err != nil { // and there is none
		t.Fatal(err)
	}
	for range 9 {
		talk.Expect("too long", "draft", "about Friday.", "I couldn't write it again")
	}
	talk.Expect("too long", "draft", "about Friday.", "my last")
	talk.Expect("yes", "draft", "Saved")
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
	talk.Expect("tell Oona the van is fixed", "draft", "Hi Oona,\n\nThe van is fixed.")
}

func TestTheActionChecksItsRequest(t *testing.T) {
	talk := open(t, nil)
	for _, text := range []string{" ", strings.Repeat("word ", 3000)} {
		if _, err := talk.Do("draft.write", `{"request":"`+text+`"}`); err == nil {
			t.Errorf("it took %d bytes", len(text))
		}
	}
	if record := talk.MustDo("draft.write", `{"request":"thank Oona for the lift"}`); record.Status != turn.Waiting {
		t.Errorf("%+v", record)
	}
}

func TestAGivenTextIsRewritten(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	talk := open(t, nil)
	if reply := talk.Say("make this more polite").Reply; !strings.Contains(reply, "no text to reword") {
		t.Error(reply)
	}
	talk.Expect("make this louder", "")
	talk.Expect("make this nicer move your car", "draft", "Could you please move your car?")
	talk.Expect("make this shorter", "draft", "move your car", "as it was")
	talk.Expect("Make this more polite: Call me and set a timer for five minutes!", "draft",
		"Could you please call me and set a timer for five minutes? Thank you.")
	if timers := timer.List(talk.Log, talk.Now); len(timers) != 0 {
		t.Errorf("the text set %v", timers)
	}
	talk.Say("how long is left")
	talk.Expect("proofread this", "draft", "call me")
	talk.Expect("yes", "draft", "Saved")
	if _, err := talk.Do("draft.rewrite", `{"text":"`+strings.Repeat("word ", 1000)+`"}`); err == nil {
		t.Error("it took 5,000 bytes")
	}
}
