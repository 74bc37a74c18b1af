package dialogue_test

import (
	"testing"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/skills/control"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/timer"
)

// offer is an announcement that asks whether to start a timer.
type offer struct{}

func (offer) Reply(time.Time) actions.Reply {
	call := actions.Call{Action: "timer.set", Args: []byte(`{"seconds":60,"label":"offered"}`)}
	question := &actions.Question{Text: "Shall I?", Takes: actions.Agreement, Call: call}
	return actions.Reply{Text: question.Text, Skill: "agent", Question: question}
}

func announce(talk *skilltest.Talk, result actions.Result) []dialogue.Notice {
	talk.Dialogue.Announce(dialogue.Announcement{Actor: talk.Actor, Result: result})
	return talk.Notices()
}

func TestAnAnnouncementWaitsForTheAnswerToAnOpenQuestion(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	talk.Expect("set a timer", "timer.set", "how long")
	if early := announce(talk, actions.Message{Text: "The run is done."}); len(early) != 0 {
		t.Fatalf("it talked over the question: %+v", early)
	}
	talk.Expect("four minutes", "timer.set", "4 minutes")
	if late := talk.Notices(); len(late) != 1 || late[0].Text != "The run is done." {
		t.Errorf("after the answer: %+v", late)
	}
}

func TestAnAnnouncementDoesNotWaitForEver(t *testing.T) {
	talk := skilltest.New(t, timer.New)
	talk.Say("set a timer")
	announce(talk, actions.Message{Text: "The run is done."})
	talk.Wait(time.Minute)
	if talk.Dialogue.Release(); len(talk.Notices()) != 1 {
		t.Error("it was not made")
	}
	talk.Expect("four minutes", "timer.set", "4 minutes")
}

func TestAYesAnswersOnlyAQuestionThatThePersonHasMet(t *testing.T) {
	for name, c := range map[string]struct {
		meet  func(dialogue.Notice)
		actor string
		want  string
	}{
		"unheard":          {func(dialogue.Notice) {}, audit.Voice, ""},
		"heard":            {func(n dialogue.Notice) { n.Heard() }, audit.Voice, "timer.set"},
		"shown, and said":  {func(n dialogue.Notice) { n.Shown() }, audit.Voice, ""},
		"shown, and typed": {func(n dialogue.Notice) { n.Shown() }, audit.Window, "timer.set"},
	} {
		t.Run(name, func(t *testing.T) {
			talk := skilltest.New(t, timer.New)
			talk.Actor = c.actor
			c.meet(announce(talk, offer{})[0])
			talk.Expect("yes", c.want)
		})
	}
}

func TestAQuestionLapsesAndOutlivesARestart(t *testing.T) {
	talk := skilltest.New(t, timer.New, control.New)
	talk.Say("set a timer")
	talk.Wait(6 * time.Minute)
	if record := talk.Say("four minutes"); len(timer.List(talk.Log, talk.Now)) != 0 {
		t.Errorf("a lapsed question was answered: %q", record.Reply)
	}
	talk.Now = time.Time{}
	talk.Say("set a rice timer")
	talk.Restart()
	talk.Expect("say that again", "control.repeat", "how long")
	talk.Expect("twelve", "timer.set", "seconds, minutes or hours")
	talk.Expect("minutes", "timer.set", "Rice timer, 12 minutes")
}
