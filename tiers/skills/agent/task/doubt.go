package task

import (
	"slices"
	"strings"

	"max/internal/phrase"
)

// doubts are what the person must see before a deed: words that no step has, what it was to hold and
// was not found, and each finding that it rests on and that is not settled. Nothing is shown twice.
func (s *State) doubts(usesFound bool) string {
	all := []string{s.unread(), s.Lacking}
	if usesFound && !s.Found.Settled() {
		all = append(all, s.Found.Evidence())
	}
	for _, e := range s.Enclosed {
		if !e.Settled() && !slices.Contains(all, e.Evidence()) {
			all = append(all, e.Evidence())
		}
	}
	return join(slices.DeleteFunc(all, func(doubt string) bool { return strings.Contains(s.Agreed, doubt) })...)
}

func (s *State) unread() string {
	if len(s.Unread) == 0 {
		return ""
	}
	return "I made no use of “" + phrase.Join(s.Unread) + "”."
}

// confirm keeps the person from being asked again about what they have accepted.
func (s *State) confirm(doubt string) {
	for i := range s.Pending {
		if s.Pending[i].Doubt == doubt {
			s.Pending[i].Doubt = ""
		}
	}
	s.Agreed = join(s.Agreed, doubt)
}
