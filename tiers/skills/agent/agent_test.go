package agent

import (
	"slices"
	"testing"
)

func TestARemindersTextIsLinkedByItsForm(t *testing.T) {
	for text, want := range map[string]string{"call the vet": "to call the vet", "to water the ferns": "to water the ferns",
		"the bins go out": "that the bins go out", "Omar is visiting": "that Omar is visiting", "the dentist": "about the dentist"} {
		if got := linked(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestAWholeListIsRemovedOnlyIfTheGoalSaysSo(t *testing.T) {
	items := []string{"saw", "glue", "nails"}
	for goal, refused := range map[string]bool{"read my shed list and remove the tools": true, "move my shed list to my barn list": false} {
		u := use{state: &state{Goal: goal, Made: []call{{Tool: readList, Result: bullets(items)}}}}
		if u.unselective(items) != refused || u.unselective(items[:2]) {
			t.Errorf("%q: want refused to be %v", goal, refused)
		}
	}
}

func TestTheOnlyListIsNotOfferedTwice(t *testing.T) {
	reading := offer{Name: readList, Opens: true}
	for goal, again := range map[string]bool{"save my shed list as a note": false, "compare my shed list with my barn list": true} {
		s := state{Goal: goal, Offered: []offer{reading, {Name: "note.add"}}, Made: []call{{Tool: readList, Result: "- saw"}}}
		if slices.Contains(s.usable(), reading) != again {
			t.Errorf("%q: %v", goal, s.usable())
		}
	}
}

func TestAGoalIsUnmetWithoutTheOutsideToolThatItAsksFor(t *testing.T) {
	s := state{Goal: "read my shed list and write it to shed.txt", Answer: "I wrote it.",
		Offered: []offer{{Name: readList, Opens: true}, {Name: "disk/write_file", Cued: true}}, Made: []call{{Tool: readList, Result: "- saw"}}}
	if problem := s.problem(""); !s.owes() || problem != "I didn't manage to use disk/write_file" {
		t.Errorf("before the call: %q", problem)
	}
	if s.Made = append(s.Made, call{Tool: "disk/write_file", Result: "Wrote it"}); s.owes() || s.problem("") != "" {
		t.Errorf("after the call: %q", s.problem(""))
	}
}
