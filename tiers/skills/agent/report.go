package agent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"max/tiers/runs"
	"max/tiers/runs/trust"
	"max/tiers/skills/agent/task"
)

const (
	longestFault = 300 // bytes
	unchecked    = "That's my language model's reading, unchecked."
)

// report says what was changed in the actions' own words, and fails the run unless the goal was reached.
func (a *agent) report(c *runs.Context, s *state) (string, error) {
	deeds, servers := a.deeds(s), s.serverToolsUsed()
	shortfall := c.Failure()
	if shortfall == "" {
		shortfall = a.shortfall(s)
	}

	var parts []string
	if shortfall != "" && len(deeds) > 0 {
		parts = append(parts, task.PartlyDone)
	}
	if shortfall != "" {
		parts = append(parts, "I couldn't finish: "+strings.TrimRight(shortfall, ".?!")+".")
	}
	parts = append(parts, deeds...)
	if shortfall == "" && s.Answer != "" && (len(deeds) == 0 || s.Tells) {
		parts = append(parts, s.Answer, unchecked)
	}
	if len(servers) > 0 {
		parts = append(parts, "I used "+strings.Join(servers, " and ")+".")
	} else if len(deeds) == 0 && (shortfall != "" || slices.ContainsFunc(s.Offered, a.wanted)) {
		parts = append(parts, "I changed nothing.")
	}
	c.Report = strings.Join(append(parts, a.promotions(s)...), " ")
	if shortfall != "" {
		return "", errors.New(shortfall)
	}
	return "", nil
}

// deeds are the replies of the actions that change something.
func (a *agent) deeds(s *state) (replies []string) {
	for _, made := range s.Made {
		if !made.Failed && a.changes(made.Tool) {
			replies = append(replies, made.Result)
		}
	}
	return replies
}

func (s *state) serverToolsUsed() (used []string) {
	for _, made := range s.Made {
		if !made.Failed && isMCP(made.Tool) && !slices.Contains(used, made.Tool) {
			used = append(used, made.Tool)
		}
	}
	return used
}

// wanted reports whether the goal is unmet without this tool's change.
func (a *agent) wanted(o offer) bool { return o.Cued && (isMCP(o.Name) || a.changes(o.Name)) }

// shortfall is why the goal was not reached, or empty.
func (a *agent) shortfall(s *state) string {
	if s.Limit != "" {
		return s.Limit
	}
	if n := len(s.Made); n > 0 && s.Made[n-1].Failed {
		last := s.Made[n-1]
		return last.Tool + " failed: " + clip(strings.TrimPrefix(last.Result, errorLead), longestFault)
	}
	changed := len(a.deeds(s)) > 0
	if len(s.Made) > 0 && !changed && !s.found() {
		return "I found nothing for that"
	}
	for _, o := range s.Offered {
		made, tried := s.lastCall(o.Name)
		skipped := !tried && !s.Conditional
		if a.wanted(o) && skipped || made.Failed && (a.wanted(o) || a.changes(o.Name)) {
			return "I didn't manage to " + a.deedOf(o.Name)
		}
	}
	switch {
	case s.Beyond != "":
		return "I have no way to “" + s.Beyond + "”"
	case s.Repeated && !changed:
		return "I was repeating a call"
	case len(s.Made) == 0:
		return "I found no tool for that"
	}
	return ""
}

func (a *agent) deedOf(tool string) string {
	if action := a.Actions.Get(tool); action != nil {
		return action.Deed()
	}
	return "use " + tool
}

// promotions words the offers that approvals have earned.
func (a *agent) promotions(s *state) (offers []string) {
	const text = "You have approved %s %d times in a row; you can promote it to %s in the settings."
	for _, made := range s.Made {
		if standing := trust.Of(a.Log, made.Tool); standing.Offer != "" {
			offers = append(offers, fmt.Sprintf(text, made.Tool, standing.Approvals, standing.Offer))
		}
	}
	slices.Sort(offers)
	return slices.Compact(offers)
}
