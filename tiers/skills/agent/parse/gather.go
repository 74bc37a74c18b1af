package parse

import (
	"cmp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file groups clauses into requests.

// gather gives each deed its details, and puts a search that comes last before the deed that needs it.
func (r *reader) gather(clauses []clause) (requests []request) {
	var leftOut []string
	last := -1
	for i, c := range withItsDraft(clauses) {
		dictated := c.is(goal.Draft, goal.Remind, detail) && has(c.text, harmless)
		framed := c.is(aside, goal.Calc) || c.seeksTime() || c.sharesIt() ||
			c.is(goal.Remove) && !has(c.text, supposing)
		r.lost = r.lost || c.is(broken) || has(c.text, tagged) && !dictated && !framed
		asksFor := begins(c.slots["what"], asking) && !has(c.text, someone)
		switch {
		case c.is(aside):
			r.list = cmp.Or(c.slots["list"], r.list)
		case c.is(except) && c.mayLeaveOut(clauses):
			leftOut = append(leftOut, c.slots["what"])
		case last >= 0 && c.namesMoreItems(requests[last].clause):
			c.kind, c.slots["list"] = goal.Add, requests[last].slots["list"]
			requests = append(requests, request{clause: c})
		case c.is(setting) && last >= 0 && !opensStatement(c.text) && !states(c.text):
			if c.kind = goal.Other; isDefinite(c.text) { // "and the concert too"
				c.kind, c.slots = ditto, map[string]string{"what": c.text}
			}
			requests = append(requests, request{clause: c})
		case c.is(setting) && isAWish(clauses, i), c.is(detail) && last >= 0 && !requests[last].takes(c):
			c.kind = goal.Other
			requests = append(requests, request{clause: c})
		case c.is(setting) && last < 0 && reportedIn(c.text) != "":
			c.kind, c.slots = look, map[string]string{"what": reportedIn(c.text)}
			requests = append(requests, request{clause: c})
		case c.is(setting) && last < 0 && wantedIn(c.text, clauses[i+1:]) != "":
			c.kind, c.slots = look, map[string]string{"what": withArticle(wantedIn(c.text, clauses[i+1:]))}
			requests = append(requests, request{clause: c})
		case c.is(setting) && last < 0 && isTopic(c.text):
			c.kind, c.slots = look, map[string]string{"what": withArticle(c.text)}
			requests = append(requests, request{clause: c})
		case c.is(setting, except):
			r.about = join(r.about, c.text)
		case c.is(detail) && last >= 0 && (!c.loose || asksFor || requests[last].is(goal.Draft)):
			requests[last].details = append(requests[last].details, c)
		case c.is(detail):
			r.lost = true
		default:
			if requests = append(requests, request{clause: c}); c.isDeed() || c.is(goal.Calc) {
				last = len(requests) - 1
			}
		}
	}
	if i := slices.IndexFunc(requests, func(req request) bool { return req.is(goal.Add) }); i >= 0 {
		requests[i].except = leftOut
	}
	if n := len(requests) - 1; last >= 0 && last == n-1 && requests[n].is(look) && !requests[n].loose {
		requests[last], requests[n] = requests[n], requests[last]
	}
	deeds := slices.DeleteFunc(slices.Clone(requests), func(req request) bool { return req.is(look, sum) })
	r.lost, r.severalDeeds = r.lost || last < 0, len(deeds) > 1
	return requests
}

var (
	theirDay = pattern.Must(`day|time`) // "exam day" sets the scene
	reported = pattern.Must(`{who} (asks|asked|asking|wondering|wonders|to know|not (know|remember)|
		forget|forgotten|forgetting) [me] {what:question} [again]`)
	wanted = pattern.Must(`{who} (needs|wants|(asks|asked|asking) [me] for|is after|forgotten|forgetting|lost|
		sent [me|us] [round|over|through]) {what:thing}|{who} (emailed|wrote|written|texted) [me|us] about {what}|
		(i|we) [have] (wrote down|written down|jotted down|noted [down]|saved) {what} [somewhere]`)
)

// isTopic reports whether a clause only names a value, which a deed then points at: "Boiler service date."
func isTopic(text string) bool {
	return isFragment(text) && namesAValue(withArticle(text)) && !has(text, theirDay)
}

// reportedIn is the question in "Jo keeps asking when the play is", or empty.
func reportedIn(text string) string {
	slots, _ := slotsOf(text, reported)
	return slots["what"]
}

// wantedIn is the thing in "Jo needs the gate code", if a later clause points back at it. Otherwise it is empty.
func wantedIn(text string, later []clause) string {
	slots, _ := slotsOf(text, wanted)
	pointsBack := func(c clause) bool {
		what := c.slots["what"]
		return what != "" && namesNothing(what) || begins(what, fromThere) || c.is(goal.Draft)
	}
	asks := func(c clause) bool { return !c.is(aside, setting) }
	if i := slices.IndexFunc(later, asks); i < 0 || !pointsBack(later[i]) {
		return ""
	}
	return slots["what"]
}

// isAWish tells "…, and we need eggs", which asks for something, from "we need eggs, so …".
func isAWish(all []clause, i int) bool {
	follows := i > 0 && all[i].added && !all[i-1].is(setting)
	leads := i+1 < len(all) && all[i+1].isDeed()
	if leads && !all[i+1].added || leads && has(all[i+1].text, goal.Pronoun) {
		return false
	}
	return (follows || leads) && begins(all[i].text, wishing)
}

// takes reports whether a deed has a place for a detail. One that it has none for is a request of its own.
func (req request) takes(d clause) bool {
	return req.is(goal.Draft) || d.slots["what"] != "" && !req.is(goal.Timer)
}

// namesMoreItems tells "and add foil" from "and add their number".
func (c clause) namesMoreItems(before clause) bool {
	adds := before.is(goal.Add, goal.Remove) && c.is(detail) && begins(c.text, deedVerb)
	return adds && !namesAValue(c.slots["what"]) && !namesNothing(c.slots["what"])
}

// mayLeaveOut tells "we've got eggs" from "I've got a party on Friday".
func (c clause) mayLeaveOut(all []clause) bool {
	lists := slices.ContainsFunc(all, func(other clause) bool { return other.is(goal.Add) })
	first := all[0].text == c.text && !strings.Contains(c.text, "already")
	return lists && (!opensStatement(c.text) || !first && !english.Split(c.slots["what"]).At(0).Among("a an to"))
}
