package extract

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"max/internal/reader"
)

func said(t *testing.T, r Reader, question string, passages ...Passage) string {
	if answer := r.Answer(t.Context(), Query{Question: question}, passages); answer != nil {
		return answer.Say(time.Now())
	}
	return ""
}

func TestAnyPassagesAreRead(t *testing.T) {
	needModels(t)
	rules := Passage{Path: "club.txt", Text: "Guests are allowed, but children are not. Squash costs £6 an hour.\n" +
		"Saturday: 9 am to 1 pm\nSunday: 10 am to 4 pm\nThe locker deposit is £15."}
	menu := Passage{Path: "cafe.txt", Text: "The soup of the day comes with bread."}
	for question, want := range map[string]string{
		"how much is squash":              "£6 an hour",
		"what are the hours on sunday":    "10 am",
		"are children allowed":            "No. ",
		"are guests allowed":              "Yes. ",
		"what are the hours on Thursday":  "",
		"how much is the racket deposit":  "",
		"how much does Ravi pay for judo": "",
	} {
		if got := said(t, Reader{}, question, rules, menu); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", question, got)
		}
	}
}

func TestUnrelatedFilesAreNotRankedBesideOneThatHasTheQuestionsWords(t *testing.T) {
	passages := []Passage{
		{Path: "house.txt", Text: "The water meter is under the steps."},
		{Path: "trip.txt", Text: "The ferry leaves at noon."},
	}
	for question, want := range map[string]int{"where is my water meter": 1, "where is my stopcock": 2} {
		if got := (Reader{}).begin(t.Context(), Query{Question: question}, passages).windows; len(got) != want {
			t.Errorf("%s: %d windows are left", question, len(got))
		}
	}
}

func TestAnotherThingsValueIsNotReadOut(t *testing.T) {
	needModels(t)
	kettle := []Passage{{Path: "kettle.txt", Text: "The warranty lasts two years. Descale it monthly."}}
	for _, question := range []string{"how long is the toaster warranty", "how often do I descale the dishwasher"} {
		if answer := (Reader{}).Answer(t.Context(), Query{Question: question, Nearest: true}, kettle); answer != nil {
			t.Errorf("%s: got %+v", question, answer)
		}
	}
}

func TestALetterThatNamesNoChildGivesOnlyTheNearestLine(t *testing.T) {
	needModels(t)
	letter := []Passage{{Path: "letter.txt", Text: "The swimming gala is on 9 June. Bring a towel."}}
	query := Query{Question: "when is Mina's swimming gala", Nearest: true}
	want := nearestIn + "the letter: The swimming gala is on 9 June."
	if answer := (Reader{}).Answer(t.Context(), query, letter); answer == nil || answer.Say(time.Time{}) != want {
		t.Errorf("got %+v", answer)
	}
}

func TestAQuestionMayConcernAFileThatDoesNotAnswerIt(t *testing.T) {
	oven := []Passage{{Path: "oven.txt", Text: "Your Brandt oven\n\nE11 means a stuck door. The lamp is on the left."}}
	for question, want := range map[string]bool{
		"what does E40 mean":                      true,
		"who makes the lamp for the Brandt oven":  true,
		"what does MP3 mean":                      false,
		"who invented the oven":                   false,
		"how far is it from Brandt to Copenhagen": false,
	} {
		query := Query{Question: question, Topic: "oven.txt", Whole: func(string) []Passage { return oven }}
		if got := (Reader{}).begin(t.Context(), query, oven).concernsAFile(); got != want {
			t.Errorf("%s: got %v", question, got)
		}
	}
}

func TestFormsNumberedLinesAndCells(t *testing.T) {
	needModels(t)
	passages := []Passage{
		{Path: "permit.pdf", Text: "Parking permit\nPermit number:\n\nZone:\n\nPermit number: QK-7702\n\nZone: North"},
		{Path: "pool.docx", Title: "Pool rules", Text: "1. Shower first.\n\n2. No diving.\n\n3. No glass."},
		{Path: "tap.txt", Text: "To clean the filter, open it as follows.\n1. Shut the valve.\n2. Unscrew the cap."},
		{Path: "week.csv", Text: "Judo,Friday,6 pm", Labelled: "Class: Judo; Day: Friday; Time: 6 pm"},
		{Path: "camp.html", Heading: "What to bring", Text: "What to bring\n\nTent\nMallet\nTwo blankets"},
		{Path: "gym.html", Text: "Sauna\t£9\t£7", Labelled: "Session: Sauna; Guest price: £9; Member price: £7"},
	}
	for question, want := range map[string]string{
		"what is the permit number":              "QK-7702",
		"how do I clean the filter":              "Unscrew the cap",
		"when is the judo class":                 "6 pm",
		"what do I need to bring to camp":        "Tent, Mallet, and Two blankets",
		"what is rule two of the pool rules":     "No diving",
		"what is the member price for the sauna": "Member price: £7",
	} {
		if got := said(t, Reader{}, question, passages...); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", question, got)
		}
	}
}

func TestTheLaterVersionIsSaidToHaveChanged(t *testing.T) {
	needModels(t)
	day := time.Date(2031, 3, 1, 0, 0, 0, 0, time.UTC)
	older := Passage{Path: "invitation.txt", Date: day, Text: "The reunion dinner is on 4 June."}
	newer := Passage{Path: "news.txt", Date: day.AddDate(0, 1, 0), Text: "The reunion dinner has moved to 18 June."}
	titled := Passage{Path: "news.txt", Date: newer.Date, Title: "Changes", Text: "The reunion dinner is on 18 June."}
	for _, later := range []Passage{newer, titled} {
		got := said(t, Reader{}, "when is the reunion dinner", older, later)
		if !strings.Contains(got, "18 June") || !strings.HasSuffix(got, "That changed: it was 4 June.") {
			t.Errorf("got %q", got)
		}
	}
}

// absent stands for models that are not downloaded, and counts the calls.
type absent struct{ calls atomic.Int32 }

func (a *absent) Relevance(context.Context, string, string) (float64, error) {
	a.calls.Add(1)
	return 0, errors.New("missing")
}

func (a *absent) Find(context.Context, string, string, string) (reader.Span, error) {
	a.calls.Add(1)
	return reader.Span{}, errors.New("missing")
}

func TestWithoutTheModelsASentenceIsQuoted(t *testing.T) {
	r := Reader{Models: &absent{}}
	p := Passage{Path: "/home/allotment.md", Text: "## Plot fee\n\nThe plot fee is **£40** a year. Bring gloves."}
	want := "I think this is it, from the allotment: The plot fee is £40 a year."
	if got := said(t, r, "how much is the plot fee", p); got != want {
		t.Errorf("got %q", got)
	}
	if got := said(t, r, "how much is the shed fee", p); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnUnrelatedQuestionRunsNoModel(t *testing.T) {
	counted := &absent{}
	query := Query{Question: "which river flows through Vienna", General: true}
	Reader{Models: counted}.Answer(t.Context(), query, []Passage{{Path: "a.txt", Text: "The plot is by the river."}})
	if calls := counted.calls.Load(); calls > 0 {
		t.Errorf("made %d calls", calls)
	}
}

func TestFollowUp(t *testing.T) {
	earlier := Earlier{Question: "what time does the pool open on Monday", Words: "6 am", Quote: "Monday: 6 am"}
	for text, want := range map[string]string{
		"and on Friday":           "what time does the pool open on Friday",
		"how deep is it?":         "how deep is the pool",
		"where is the car parked": "",
	} {
		if got, leans := earlier.FollowUp(text); leans != (want != "") || leans && got != want {
			t.Errorf("%s: got %q, %v", text, got, leans)
		}
	}
}

func TestFilesOfOneNameAreToldApart(t *testing.T) {
	paths := []string{"/a/work/notes.md", "/a/home/notes.md", "/a/home/plan.md", "/a/home/plan.pdf", "/a/tax.txt"}
	for i, want := range []string{" in the work folder", " in the home folder", " MD file", " PDF file", ""} {
		if got := Apart(paths[i], paths); got != want {
			t.Errorf("%s: got %q", paths[i], got)
		}
	}
}
