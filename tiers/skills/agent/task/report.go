package task

import (
	"errors"
	"slices"
	"strings"

	"max/tiers/runs"
)

// outcome is what a sentence of the report tells of. It is a stored format.
type outcome string

const (
	seen   outcome = "seen"
	done   outcome = "done"
	failed outcome = "failed"
)

// told is a sentence of the report. That of a deed is its action's own reply.
type told struct {
	Outcome outcome `json:"outcome"`
	Text    string  `json:"text"`
}

func (s *State) tell(o outcome, text string) {
	if t := (told{Outcome: o, Text: text}); text != "" && (o == done || !slices.Contains(s.Told, t)) {
		s.Told = append(s.Told, t)
	}
}

func (s *State) couldNot(deed, why string) {
	s.Undone = true
	s.tell(failed, join("I couldn't "+deed+".", why))
}

func (s *State) has(o outcome) bool {
	return slices.ContainsFunc(s.Told, func(t told) bool { return t.Outcome == o })
}

func join(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// PartlyDone begins the report of a goal of which some deeds were done and others were not.
const PartlyDone = "I did only part of that."

// report tells all in the order that it happened, and fails the run unless every step was taken.
func report(c *runs.Context, s *State) (string, error) {
	if failure := c.Failure(); failure != "" {
		s.tell(failed, "I couldn't go on: "+failure+".")
	}
	var all []string
	for _, t := range s.Told {
		all = append(all, t.Text)
	}
	c.Report = join(all...)
	switch {
	case !s.has(failed):
		return "", nil
	case s.has(done):
		c.Report = join(PartlyDone, c.Report)
	case s.Question == nil:
		c.Report = join(c.Report, "I changed nothing.")
	}
	return "", errors.New("the goal was not reached")
}
