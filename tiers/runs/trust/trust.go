// Package trust keeps how far MAX may use each skill and tool without asking. Approvals earn an
// offer of promotion, which only a person can grant. An override demotes.
package trust

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"max/audit"
	"max/internal/problem"
)

// BadStanding is the code of a stage or a mark that the tool cannot have.
const BadStanding problem.Code = "bad_standing"

// Stage is a level of trust. Below Trusted, every use waits for a person.
type Stage string

// The stages, lowest first.
const (
	New        Stage = "new"
	Supervised Stage = "supervised"
	Trusted    Stage = "trusted"
)

var stages = []Stage{New, Supervised, Trusted}

// earned is how many approvals in a row lead to the offer of the next stage.
var earned = map[Stage]int{New: 3, Supervised: 5}

// Standing is the record of one skill, named family.verb, or one MCP tool, named SERVER/TOOL.
type Standing struct {
	Name  string `json:"name"`
	Stage Stage  `json:"stage"`
	// Approvals counts those since the last change of stage or override.
	Approvals int `json:"approvals"`
	// ReadOnly is the person's word that an MCP tool changes nothing. A server's own word never counts.
	ReadOnly bool `json:"read_only"`
	// Offer is the stage that the approvals have earned, or empty.
	Offer Stage `json:"offer"`
}

var standings = audit.Guarded("trust", func(from, to *Standing) bool {
	unset := initial(cmp.Or(from, to, &Standing{}).Name)
	before, after := cmp.Or(from, &unset), cmp.Or(to, &unset)
	promoted := slices.Index(stages, after.Stage) > slices.Index(stages, before.Stage)
	return promoted || after.ReadOnly && !before.ReadOnly
})

// Of returns a standing. Built-in skills start Trusted, and MCP tools New.
func Of(state audit.State, name string) Standing {
	if s, ok := standings.Get(state, name); ok {
		return s
	}
	return initial(name)
}

func initial(name string) Standing {
	if strings.Contains(name, "/") {
		return Standing{Name: name, Stage: New}
	}
	return Standing{Name: name, Stage: Trusted}
}

// Waits reports whether a use needs a person's yes. One that cannot be undone always does.
func (s Standing) Waits(reversible bool) bool {
	return s.Stage != Trusted || !reversible && !s.ReadOnly
}

// Approved counts a person's yes.
func Approved(tx *audit.Tx, name string) error {
	s := Of(tx, name)
	s.Approvals++
	if s.Stage != Trusted && s.Approvals >= earned[s.Stage] {
		s.Offer = stages[slices.Index(stages, s.Stage)+1]
	}
	return standings.Put(tx, name, s)
}

// Overridden demotes by one stage, after a person rejected, edited or stopped a use.
func Overridden(tx *audit.Tx, name string) error {
	s := Of(tx, name)
	lower := stages[max(0, slices.Index(stages, s.Stage)-1)]
	return standings.Put(tx, name, Standing{Name: name, Stage: lower, ReadOnly: s.ReadOnly})
}

// Reset drops all that a tool has earned, as when its definition changes.
func Reset(tx *audit.Tx, name string) error { return standings.Delete(tx, name) }

// Set is a person's choice of stage. Setting the present one declines an offer.
func Set(log *audit.Log, actor, name string, stage Stage) error {
	if !slices.Contains(stages, stage) {
		return problem.New(BadStanding, "%q is not a stage; use new, supervised or trusted", stage)
	}
	return grant(log, actor, name, fmt.Sprintf("Set %s to %s", name, stage), func(s *Standing) {
		s.Stage, s.Approvals, s.Offer = stage, 0, ""
	})
}

// MarkReadOnly is a person's word on whether an MCP tool changes nothing.
func MarkReadOnly(log *audit.Log, actor, name string, readOnly bool) error {
	if !strings.Contains(name, "/") {
		return problem.New(BadStanding,
			"%s is built in, and its changes can be undone; only an MCP tool is marked read-only", name)
	}
	what := "Marked " + name + " as read-only"
	if !readOnly {
		what = "Took the read-only mark off " + name
	}
	return grant(log, actor, name, what, func(s *Standing) { s.ReadOnly = readOnly })
}

func grant(log *audit.Log, actor, name, what string, change func(*Standing)) error {
	if actor != audit.Window && actor != audit.CommandLine {
		return errors.New("only a person can change trust, in the window or on the command line")
	}
	entry := audit.Entry{Actor: actor, Action: "trust.set", What: what, Why: "The person chose so"}
	_, err := log.Commit(entry, func(tx *audit.Tx) error {
		s := Of(tx, name)
		change(&s)
		return standings.Put(tx, name, s)
	})
	return err
}
