package parse

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
	"max/tiers/understanding"
)

// clause is a part of a goal, with what its frame's slots took.
type clause struct {
	frame
	text  string
	slots map[string]string
	// added says that an "and" joins it to the clause before.
	added bool
}

func (c clause) is(kinds ...goal.Kind) bool { return slices.Contains(kinds, c.kind) }

func (c clause) isDeed() bool { return c.kind.Action() != "" }

// isClosed reports whether the frame has the last word, so that no more words can belong to it.
func (c clause) isClosed() bool {
	for _, words := range c.slots {
		if strings.HasSuffix(c.text, words) {
			return false
		}
	}
	return c.slots != nil
}

// asksAboutIt takes "and say where it is".
func (c clause) asksAboutIt() bool {
	what := c.slots["what"]
	return begins(what, asking) && namesNothing(what) && has(what, itself) && !has(c.text, someone)
}

var someone = pattern.Must(`him|her|them`)

// dictates reports whether the clause ends in the person's own words, which may hold anything.
func (c clause) dictates() bool {
	switch {
	case c.isClosed():
		return false
	case c.is(goal.Remind, goal.Alarm):
		t := readTiming(c.slots["rest"])
		return t.link == "to" && strings.HasSuffix(c.text, t.label)
	}
	return c.is(goal.Draft) || c.is(detail) && c.loose
}

var (
	leadIn = pattern.Must(`first|next|finally|after that|afterwards|also|(once|when|after) you have|make sure (you|to)|
		while you are at it|help me|mind|(can|could|would|will) you|please|i would like you to|
		by the way|before i forget|(one more|another) thing|plus|because|perhaps|maybe|
		(you'd|we'd|(you|we) (had|would)) (best|better)|(you|we) (might|may) as well|you (could|can|might)`)
	closing = pattern.Must(`[for me|for us] [too|as well|instead] [` + understanding.InPassing + `] [please|thanks]`)
	// elsewhere is a place of its own, so a clause that names one adds nothing to another deed.
	elsewhere = pattern.Must(`(add|put in) {what} (to|on|onto|in|into) (my|the|our)
		([{list:list}] list|calendar|diary)`)
	deedVerb = pattern.Must(`add|put|stick|pop|copy|make|create|set|write|draft|save|jot|move|start`)
)

// bare is a clause without its courtesies.
func bare(text string) string {
	s := pattern.NewSentence(understanding.Normalize(text).Text, nil)
	from, to := 0, len(s.Words)
	if ends := s.Ends(leadIn, 0); len(ends) > 0 && slices.Max(ends) < to {
		return bare(s.Slice(slices.Max(ends), to))
	}
	for i := to - 1; i > from; i-- {
		if slices.Contains(s.Ends(closing, i), len(s.Words)) {
			to = i
		}
	}
	return s.Slice(from, to)
}

func readClause(text string) clause {
	c := clause{text: bare(text)}
	sentence := pattern.NewSentence(c.text, kinds)
	stated := opensStatement(text) && !has(text, addressing)
	for _, f := range frames() {
		if slots, fits := sentence.Slots(f.pattern); fits && (!f.loose || !stated) {
			if c.frame, c.slots = f, slots; c.is(detail) && sentence.Begins(elsewhere) && !has(c.text, listed) {
				return clause{frame: frame{kind: goal.Other}, text: c.text}
			}
			if _, after, _ := strings.Cut(c.text, slots["what"]); slots["what"] != "" && strings.HasPrefix(after, "-") {
				slots["what"] += strings.Fields(after)[0] // the frame has taken the "up" of "pick-up"
			}
			return c
		}
	}
	switch {
	case stated:
		c.kind, c.text = setting, text
	case sentence.Begins(deedVerb):
		c.kind = broken
	case commands(c.text):
		c.kind = goal.Other
	default:
		c.kind = setting
	}
	return c
}

var (
	statement  = pattern.Must(`i|we|it|he|she|they|there|he's|she's|they're|that is|because|since|as (i|we)`)
	addressing = pattern.Must(`(want|need|like) you to`)
	seeking    = pattern.Must(`find|check|see|look|work out`)
	listed     = pattern.Must(`what|whatever|whatever's|everything|anything|items|things`)
	wishing    = pattern.Must(`(i|we) [also|still] (need|want|must|have [got] to|(am|are) (out of|low on)|
		have run out)`)
)

func opensStatement(text string) bool { return begins(text, statement) }

// commands reports whether words open as an order does: a verb, and then its object.
func commands(text string) bool {
	words := english.Split(text)
	verb, next := words.At(0), words.At(1)
	object := next.Capital || next.Among("the a an my our his her their it them him me us some off on up out")
	noun := verb.Numeric() || verb.Owner || verb.Temporal() || isParticiple(verb)
	tells := strings.HasSuffix(verb.Low, "ed") && verb.Term != verb.Low || words.At(2).Among("said says")
	tells = tells || verb.Among("got bought found sold made")
	third := words.At(2)
	named := next.Capital && (third.Among(auxiliaries) || next.Owner && isParticiple(third)) // "Aunt Jo has"
	noun = noun || verb.Among("wherever whenever somewhere anywhere")
	return verb.Term != "" && !noun && !tells && !named && object
}

// isParticiple tells "ringing" from "ring".
func isParticiple(w english.Word) bool {
	stem, ends := strings.CutSuffix(w.Low, "ing")
	return ends && strings.ContainsAny(stem, "aeiouy")
}

// joint is a place where one clause may end and the next begin.
type joint struct {
	end, next int // words
	// paused says that it has punctuation, and firm that it is more than a comma or an "and".
	paused, firm bool
	// adds says that it ends in "and", and concludes that it ends in "so".
	adds, concludes bool
}

// unjointed are phrases whose second word joins no clauses.
var unjointed = pattern.Must(`me then (to|about)|when and where|where and when`)

var joining = []string{"and", "then", "so", "but", "oh"}

func gapBefore(s *pattern.Sentence, i int) string {
	return s.Text[min(s.Words[i-1].End, s.Words[i].Start):s.Words[i].Start]
}

func pausesBefore(s *pattern.Sentence, i int) bool {
	return strings.ContainsAny(gapBefore(s, i), ",;:.?!—–")
}

func jointsOf(s *pattern.Sentence) (all []joint) {
	for i := 1; i < len(s.Words); i++ {
		j := joint{end: i, next: i}
		for j.next < len(s.Words)-1 && slices.Contains(joining, s.Words[j.next].Text) {
			j.next++
		}
		gap := gapBefore(s, i)
		j.paused = pausesBefore(s, i)
		if s.Words[i].Text == "-" {
			j.paused, j.next = true, min(i+1, len(s.Words)-1)
		}
		j.firm = j.paused && j.next > i || strings.ContainsAny(gap, ";?!") || s.Words[j.next-1].Text == "then"
		j.concludes = s.Words[j.next-1].Text == "so"
		if !j.paused && len(s.Ends(unjointed, i-1)) > 0 {
			continue
		}
		if j.adds = j.next > i && s.Words[j.next-1].Text == "and"; j.paused || j.next > i {
			all, i = append(all, j), j.next
		}
	}
	return append(all, joint{end: len(s.Words), next: len(s.Words)})
}

// clausesOf cuts a goal at each joint that has a clause on either side.
func clausesOf(text string) (all []clause) {
	s := pattern.NewSentence(text, nil)
	joints, start, added := jointsOf(s), 0, false
	if len(joints) > mostJoints || len(s.Words) > mostWords {
		return nil
	}
	for i, j := range joints {
		c := readClause(s.Slice(start, j.end))
		unfinished := start == 0 && c.is(detail) // "add the lot, except foil, to my list"
		if i < len(joints)-1 && begins(c.text, someItems) && !c.isDeed() {
			unfinished = readClause(s.Slice(start, joints[i+1].end)).isDeed() // "whatever is low, add to my list"
		}
		if i == len(joints)-1 || !unfinished && c.endsAt(j, following(s, joints[i:])) {
			if j.concludes && opensStatement(s.Slice(start, j.end)) && c.is(look) && !begins(c.text, seeking) {
				c = clause{frame: frame{kind: setting}, text: s.Slice(start, j.end)} // "I want to get rid of it, so"
			}
			c.added = added
			all, start, added = append(all, c), j.next, j.adds
		}
	}
	return all
}

// following is the clause that would begin at the first joint. A deed may reach past later ones.
func following(s *pattern.Sentence, joints []joint) clause {
	first := readClause(s.Slice(joints[0].next, joints[1].end))
	for _, j := range joints[2:] {
		if !first.is(broken, detail) {
			break
		}
		if longer := readClause(s.Slice(joints[0].next, j.end)); longer.isDeed() {
			return longer
		}
	}
	return first
}

// endsAt reports whether the words after a joint are a clause of their own, and not more of this one.
func (c clause) endsAt(j joint, next clause) bool {
	leadsWithObject := next.slots["what"] != "" && strings.HasPrefix(next.text, next.slots["what"]) && next.isDeed()
	switch {
	case c.is(broken), c.is(setting) && next.is(goal.Remind, goal.Alarm) && isTiming(c.text):
		return false
	case c.is(aside), next.is(aside, ditto), c.isClosed(), c.is(detail) && !c.loose && j.concludes:
		return true
	case leadsWithObject:
		return j.paused
	case next.is(detail):
		return c.is(goal.Draft, detail) || next.asksAboutIt() || !c.dictates() && begins(next.slots["what"], asking) ||
			!next.loose && (next.isClosed() || !c.dictates() || namesAValue(next.slots["what"]))
	case c.dictates():
		return next.isDeed() && !next.loose || j.firm && !next.is(setting, except)
	case next.is(setting):
		return opensStatement(next.text) && j.paused || j.firm && c.is(look) && c.loose ||
			j.adds && c.isDeed() && begins(next.text, wishing)
	case next.is(look) && next.loose && c.is(look, detail, goal.Note, sum):
		return j.firm // "find when it starts and where it is"
	}
	return true
}
