package agent

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	run "max/tiers/runs"
	"max/tiers/runs/trust"
)

var (
	conditional = regexp.MustCompile(`(?i)\b(?:if|unless|whether)\b`)
	inquiring   = regexp.MustCompile(`(?i)\b(?:tell me|let me know|show me|give me)\b`)
)

// report says what was changed in the skills' own words, and fails the run unless the goal was reached.
func (a *Agent) report(c *run.Context, s *state) (string, error) {
	var deeds, calls []string
	for _, made := range s.Made {
		if own, builtIn := builtInNamed(made.Tool); made.Failed {
			continue
		} else if own.changes {
			deeds = append(deeds, made.Result)
		} else if !builtIn && !slices.Contains(calls, made.Tool) {
			calls = append(calls, made.Tool)
		}
	}
	problem, parts := s.problem(c.Failure()), deeds
	if problem != "" {
		parts = append([]string{"I couldn't finish: " + strings.TrimRight(problem, ".?!") + "."}, deeds...)
	} else if len(deeds) == 0 || inquiring.MatchString(s.Goal) {
		parts = append(parts, s.Answer)
	}
	if len(calls) > 0 {
		parts = append(parts, "I used "+strings.Join(calls, " and ")+".")
	} else if len(deeds) == 0 && (problem != "" || slices.ContainsFunc(s.Offered, offer.wanted)) {
		parts = append(parts, "I changed nothing.")
	}
	c.Report = strings.Join(slices.DeleteFunc(append(parts, a.promotions(s)...), func(part string) bool { return part == "" }), " ")
	if problem != "" {
		return "", errors.New(problem)
	}
	return "", nil
}

// problem is why the goal was not reached, or empty.
func (s *state) problem(failure string) string {
	if failure != "" || s.Limit != "" {
		return failure + s.Limit
	}
	last, changed := map[string]call{}, false
	for _, made := range s.Made {
		own, _ := builtInNamed(made.Tool)
		last[made.Tool], changed = made, changed || own.changes && !made.Failed
	}
	if n := len(s.Made); n > 0 && s.Made[n-1].Failed {
		return s.Made[n-1].Tool + " failed: " + clip(strings.TrimPrefix(s.Made[n-1].Result, "Error: "), 300)
	}
	if len(s.Made) > 0 && !changed && !s.found() {
		return "I found nothing for that"
	}
	for _, o := range s.Offered {
		if made, tried := last[o.Name]; o.wanted() && (made.Failed || !tried && !conditional.MatchString(s.Goal)) {
			own, _ := builtInNamed(o.Name)
			return "I didn't manage to " + cmp.Or(own.deed, "use "+o.Name)
		}
	}
	if s.Repeated && !changed {
		return "I was repeating a call"
	}
	return ""
}

// promotions words the offers that approvals have earned.
func (a *Agent) promotions(s *state) []string {
	offers := map[string]bool{}
	for _, made := range s.Made {
		if standing := trust.Of(a.Log, made.Tool); standing.Offer != "" {
			offers[fmt.Sprintf("You have approved %s %d times in a row; you can promote it to %s in the settings.", made.Tool, standing.Approvals, standing.Offer)] = true
		}
	}
	return slices.Sorted(maps.Keys(offers))
}
