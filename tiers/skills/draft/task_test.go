package draft

import (
	"context"
	"strings"
	"testing"

	"max/providers"
)

// Says is a model that writes one text, a word at a time, until it is stopped.
type Says string

func (s Says) Chat(ctx context.Context, _ providers.Request, onText func(string)) (providers.Response, error) {
	response := providers.Response{Model: "fixed"}
	for word := range strings.SplitAfterSeq(string(s), " ") {
		if ctx.Err() != nil {
			break
		}
		response.Text += word
		onText(word)
	}
	return response, ctx.Err()
}

func written(t *testing.T, task task, model string) Written {
	t.Helper()
	got, err := task.write(t.Context(), Says(model))
	if err != nil {
		t.Fatalf("%q: %v", model, err)
	}
	return got
}

func TestADraftThatStraysGivesWayToThePersonsWords(t *testing.T) {
	task := firstDraft("draft an email to Ravi saying the invoice is two weeks overdue")
	for _, model := range []string{
		"I have received your invoice. Thank you.",
		"I received the invoice, which is two weeks overdue.",
		"The invoice is three weeks overdue.",
		"The invoice is not two weeks overdue.",
		"The invoice is overdue.",
		"Hi Tom, the invoice is two weeks overdue.",
		"Draft an email to Ravi saying the invoice is two weeks overdue.",
		"",
	} {
		if got := written(t, task, model).Text; got != "Hi Ravi,\n\nThe invoice is two weeks overdue." {
			t.Errorf("%q gave %q", model, got)
		}
	}
	const good = "Dear Ravi,\n\nI'm writing to let you know that the invoice is 2 weeks overdue."
	for _, model := range []string{
		good,
		good + " I will pay it on Monday. Thank you.",
		"Here is a draft:\n\n" + good + "\n\n[Your Name]",
	} {
		if got := written(t, task, model).Text; got != good {
			t.Errorf("%q gave %q", model, got)
		}
	}
}

func TestPlainDrafts(t *testing.T) {
	for request, want := range map[string]string{
		"draft a message to the vet about Friday":                 "I'm writing about Friday.",
		"text for the babysitter asking if she's free Saturday":   "I'd like to know if you're free Saturday.",
		"write to the window cleaner asking him to skip May":      "Could you skip May?",
		"help me tell the window cleaner we're away":              "We're away.",
		"do me a text for Gareth that parking is free":            "Parking is free.",
		"write an email: tell Oona the van is fixed":              "The van is fixed.",
		"a note thanking the night staff for the flowers":         "Thank you for the flowers.",
		"something to send the landlord the heating's off":        "The heating's off.",
		"a note to the school about the trip saying Isla is sick": "I'm writing about the trip. Isla is sick.",
		"write a reply: no room on the 4th":                       "No room on the 4th.",
	} {
		if got, _ := matterOf(request); got.text != want {
			t.Errorf("%q gave %q", request, got.text)
		}
	}
}

func TestWithNothingToSayTheModelMayWriteButNamesNoDate(t *testing.T) {
	task := firstDraft("write a resignation letter")
	got := written(t, task, "I have decided to resign. My last day is 3 June.")
	if got.Text != "I have decided to resign." || !strings.Contains(got.Remark, "check") {
		t.Errorf("%+v", got)
	}
	if _, err := task.write(t.Context(), Says("I leave on Monday.")); err == nil {
		t.Error("a made-up day was let through")
	}
}

func TestRevisions(t *testing.T) {
	const order, asked = "Send me the report today.", "Could you please send me the report today? Thank you."
	const late, party = "The invoice is two weeks overdue.", "The party is on Friday."
	for _, c := range []struct{ text, wish, model, want, remark string }{
		{order, "more polite", "Would you kindly send me the report today?", "Would you kindly send me", ""},
		{order, "more polite", "I can send you the report today.", asked, ""},
		{order, "more polite", "Please send me the report tomorrow.", asked, ""},
		{order, "more polite", order, asked, ""},
		{late, "more polite", late, "I'm sorry, but the invoice is two weeks overdue.", ""},
		{"Don't park there. I need it.", "nicer", "", "if you didn't park there. If possible, I'd like it.", ""},
		{late, "nicer", "I'm sorry to hear that the invoice is two weeks overdue.", "I'm sorry, but", ""},
		{party, "more polite", party, party + " Thank you.", "only added thanks"},
		{late, "more formal", "Your invoice was received two weeks ago.", late, "as it was"},
		{"I can't come on Friday.", "more formal", "I am able to come on Friday.", "can't", "as it was"},
		{"I can't come on Friday.", "more formal", "I regret that I am unable to come on Friday.", "unable", ""},
		{"We messed up your order.", "more formal", "We messed up our order.", "your order", "as it was"},
		{"The cake was dry and stale.", "nicer", "The cake was a little dry.", "a little dry", "“stale”"},
		{"See you tomorow.", "proofread", "See you tomorrow.", "tomorrow", ""},
		{party, "no it's Thursday", party, "The party is on Thursday.", ""},
		{party, "change party to picnic", "Yes.", "The picnic is on Friday.", ""},
		{party, "add that I'll bring cake", "I'll bring cake.", party + " I'll bring cake.", ""},
	} {
		got := written(t, revision(c.text, c.wish), c.model)
		if !strings.Contains(got.Text, c.want) || !strings.Contains(got.Remark, c.remark) ||
			(got.Remark == "") != (c.remark == "") {
			t.Errorf("%+v gave %+v", c, got)
		}
	}
}
