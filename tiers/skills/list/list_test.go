package list_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"max/audit"
	"max/tiers/skills/control"
	"max/tiers/skills/list"
	"max/tiers/skills/skilltest"
)

func holds(t *testing.T, talk *skilltest.Talk, name string, want ...string) {
	t.Helper()
	var got []string
	for _, view := range list.All(talk.Log) {
		for _, it := range view.Items {
			if view.Name == name {
				got = append(got, it.Text)
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the %s list has %q, want %q", name, got, want)
	}
}

func TestLists(t *testing.T) {
	talk := skilltest.New(t, list.New, control.New)
	talk.Expect("add tomatoes, mac and cheese and 2 lemons to my grocery list", "list.add",
		"tomatoes, mac and cheese and 2 lemons")
	talk.Expect("and eggs", "list.add", "to the grocery list: eggs")
	talk.Expect("and why is the sky blue", "")
	talk.Expect("put go to the bank on my to-do list", "list.add", "to-do list: go to the bank")
	talk.Expect("take the tomato off the list", "list.remove", "from the grocery list: tomatoes")
	talk.Expect("are eggs on my shopping list?", "list.check", "Yes")
	talk.Expect("add eggs", "list.add", "Already")
	talk.Expect("what's on it", "list.read", "3 items")
	talk.Expect("what lists do I have", "list.names", "grocery and to-do")
	talk.Expect("clear the list", "list.clear", "Which list?")
	talk.Expect("the grocery list", "list.clear", "3 items", "undo")
	talk.Expect("undo that", "control.undo")
	talk.Expect("read the grocery list", "list.read", "mac and cheese, 2 lemons and eggs")
	talk.Expect("make a new list", "list.create", "call it?")
	talk.Expect("camping", "list.create", "camping")
	talk.Expect("add something to the list", "list.add", "What should I add?")
	talk.Expect("a tent", "list.add", "camping list: a tent")
	talk.Expect("delete the camping list", "list.delete", "undo")
	if all := list.All(talk.Log); len(all) != 2 {
		t.Errorf("lists: %v", all)
	}
}

func TestWordsAreSplitIntoItems(t *testing.T) {
	talk := skilltest.Learned(t, list.New)
	for said, want := range map[string][]string{
		"carrots onions and garlic":              {"carrots", "onions", "garlic"},
		"three and a half kilos of flour":        {"three and a half kilos of flour"},
		"a pound and a half of mince and butter": {"a pound and a half of mince", "butter"},
		"cheese and onion crisps and lemonade":   {"cheese and onion crisps", "lemonade"},
		"eggs milk and bread":                    {"eggs", "milk", "bread"},
		"chicken soup and apple juice":           {"chicken soup", "apple juice"},
		"almond butter":                          {"almond butter"},
		"rice, soy sauce, and some limes":        {"rice", "soy sauce", "limes"},
	} {
		if got := talk.Plan("add " + said + " to the shopping list").Slots.Items; !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", said, got, want)
		}
	}
	talk.Expect("add something to the shopping list", "list.add", "What should I add?")
	talk.Expect("carrots leeks and celery", "list.add")
	holds(t, talk, "shopping", "carrots", "leeks", "celery")
}

func TestAnEntryFromOutsideIsOneItem(t *testing.T) {
	talk := skilltest.New(t, list.New)
	talk.MustDo("list.add", `{"list": "shopping", "items": ["salt and pepper, coarse", "tea"]}`)
	holds(t, talk, "shopping", "salt and pepper, coarse", "tea")

	id := list.All(talk.Log)[0].Items[0].ID
	talk.MustDo("list.change", fmt.Sprintf(`{"id": %q, "to": "2"}`, id))
	if got := talk.MustDo("list.read", `{"list": "shopping"}`).Slots.Items; !slices.Equal(got, []string{"2", "tea"}) {
		t.Errorf("read %q", got)
	}
	talk.MustDo("list.remove", fmt.Sprintf(`{"id": %q}`, id))
	for _, call := range [][2]string{
		{"list.remove", fmt.Sprintf(`{"id": %q}`, id)},
		{"list.remove", `{"items": ["?"]}`},
		{"list.add", `{"list": "shopping", "items": [" "]}`},
		{"list.add", `{"list": "?!", "items": ["jam"]}`},
		{"list.add", `{"items": ["` + strings.Repeat("x", 301) + `"]}`},
		{"list.change", `{"item": "tea", "to": ""}`},
		{"list.move", `{"items": ["tea"], "to": ""}`},
		{"list.delete", `{"list": "other"}`},
	} {
		if got, err := talk.Do(call[0], call[1]); err == nil {
			t.Errorf("%v: %q", call, got.Reply)
		}
	}
	holds(t, talk, "shopping", "tea")
}

func TestAListFromTheWindowIsReachedByVoice(t *testing.T) {
	talk := skilltest.New(t, list.New)
	talk.MustDo("list.create", `{"list": "Shopping list"}`)
	talk.Expect("add jam to the shopping list", "list.add", "to the shopping list: jam")
	if all := list.All(talk.Log); len(all) != 1 {
		t.Errorf("lists: %v", all)
	}
}

func TestNamesStoredWithTheWordListAreTheSameList(t *testing.T) {
	talk := skilltest.New(t, list.New)
	type record = map[string]string
	_, err := talk.Log.Commit(audit.Entry{Actor: audit.Window, Action: "list.add"}, func(tx *audit.Tx) error {
		return errors.Join(
			audit.Table[record]("list").Put(tx, "shopping list", record{"name": "shopping list"}),
			audit.Table[record]("list").Put(tx, "shopping", record{"name": "shopping"}),
			audit.Table[record]("list_item").Put(tx, "1", record{"id": "1", "list": "shopping list", "text": "oats"}),
			audit.Table[record]("list_item").Put(tx, "2", record{"id": "2", "list": "shopping", "text": "figs"}),
		)
	})
	if err != nil {
		t.Fatal(err)
	}
	talk.Expect("read my shopping list", "list.read", "2 items on the shopping list: oats and figs")
	talk.Expect("delete the shopping list", "list.delete")
	if all := list.All(talk.Log); len(all) != 0 {
		t.Errorf("lists: %v", all)
	}
}

func TestItemsAreTickedOff(t *testing.T) {
	talk := skilltest.Learned(t, list.New)
	talk.MustDo("list.add", `{"list": "shopping", "items": ["soap", "rice", "pears", "oat milk", "goat milk", "tea"]}`)
	talk.Expect("read the shopping list", "list.read")
	talk.Expect("I got the rice and the pears", "list.remove", "rice and pears")
	talk.Expect("read it back", "list.read")
	talk.Expect("cross off the first one", "list.remove", "soap")
	talk.Expect("take the milk off the list", "list.remove", "Which one?")
	talk.Expect("the goat one", "list.remove", "goat milk")
	holds(t, talk, "shopping", "oat milk", "tea")
}

func TestAllButSomeItemsAreTakenOff(t *testing.T) {
	talk := skilltest.Learned(t, list.New)
	talk.MustDo("list.add", `{"list": "shopping", "items": ["soap", "rice", "tea"]}`)
	talk.Expect("take everything off the shopping list except the rice", "list.remove", "soap and tea")
	holds(t, talk, "shopping", "rice")
}

func TestWhatCannotBeFollowedIsAskedAbout(t *testing.T) {
	talk := skilltest.Learned(t, list.New)
	talk.MustDo("list.add", `{"list": "shopping", "items": ["soap", "rice", "tea"]}`)
	for _, text := range []string{
		"empty the shopping list apart from the lentils",
		"why did you delete my list",
		"take the last two off the shopping list",
	} {
		if turn := talk.Turn(text); turn.Changes() {
			t.Errorf("%q: %q", text, turn.Record().Reply)
		}
	}
	talk.Expect("add jam to the shopping list and glue to the shed list", "list.add", "list: jam.", "shed list: glue.")
}

func TestItemsAreChangedAndMoved(t *testing.T) {
	talk := skilltest.New(t, list.New, control.New)
	talk.Expect("add eggs and 2 bottles of cider to the shopping list", "list.add")
	talk.Expect("make that three dozen eggs", "list.change", "eggs to three dozen eggs")
	talk.Expect("make it six", "list.change", "to six eggs")
	talk.Expect("change the cider to 4 on the shopping list", "list.change", "to 4 bottles of cider")
	talk.Expect("swap the eggs for tofu", "list.change")
	talk.Expect("move the cider to the party list", "list.move", "Moved to the party list")
	holds(t, talk, "shopping", "tofu")
	holds(t, talk, "party", "4 bottles of cider")
	talk.Expect("undo", "control.undo")
	holds(t, talk, "shopping", "tofu", "4 bottles of cider")
}

func TestATaskMayComeBeforeTheRequest(t *testing.T) {
	talk := skilltest.New(t, list.New)
	talk.Expect("I have to send Zoë the invoice, put that on my to do list", "list.add")
	holds(t, talk, "to-do", "send Zoë the invoice")
	talk.Expect("is Zoe on my to do list", "list.check", "Yes")
	if kept := list.New(talk.Log).Keeps(talk.Now); len(kept) != 1 || kept[0].Where != "your to-do list" {
		t.Errorf("kept: %v", kept)
	}
}

func TestAListIsRenamedWithItsItems(t *testing.T) {
	talk := skilltest.New(t, list.New)
	talk.MustDo("list.add", `{"list": "shopping", "items": ["soap"]}`)
	talk.MustDo("list.add", `{"list": "camping", "items": ["pegs", "rope"]}`)
	talk.Expect("rename the camping list to shopping", "list.rename", "already have")
	talk.Expect("rename the camping list to Wales", "list.rename", "now the wales list")
	holds(t, talk, "wales", "pegs", "rope")
	talk.Expect("read the camping list", "list.read", "no camping list")
}

func TestASecondPartGoesOnWithTheListOfTheFirst(t *testing.T) {
	talk := skilltest.New(t, list.New)
	talk.MustDo("list.add", `{"list": "shopping", "items": ["soap"]}`)
	talk.Say("make a picnic list and add grapes to the list")
	holds(t, talk, "picnic", "grapes")
}
