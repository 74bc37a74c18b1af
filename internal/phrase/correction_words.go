package phrase

import (
	"slices"
	"strings"
)

// This file finds a slip by the words that it shares with the repair.

func (c correction) alignWords() (edit, bool) {
	for _, align := range []func() (edit, bool){c.alignOpposite, c.alignLead, c.alignHead, c.alignNoun} {
		if e, ok := align(); ok {
			return e, true
		}
	}
	return edit{}, false
}

var opposites = map[string]string{"on": "off", "off": "on", "up": "down", "down": "up"}

// alignOpposite aligns "turn it up, sorry, down".
func (c correction) alignOpposite() (edit, bool) {
	for i, w := range slices.Backward(c.before) {
		if w.key != "" && opposites[c.after[0].key] == w.key {
			return edit{i, i + 1, 1}, i == len(c.before)-1 || c.after.endsClause(1)
		}
	}
	return edit{}, false
}

// alignLead aligns "to the shopping list, no, to the packing list".
func (c correction) alignLead() (edit, bool) {
	lead := c.after[0]
	if pronouns[lead.key] || conjunctions[lead.key] || c.after.endsClause(1) {
		return edit{}, false
	}
	from, ok := c.sameLead()
	repair := c.after.clause()
	// "I missed the bus, sorry, the road was shut" goes on to a new statement.
	if !ok || repair.has(auxiliaries) && !c.before[from:].has(auxiliaries) {
		return edit{}, false
	}
	if commands[lead.key] || questionWords[lead.key] || repair[1:].has(prepositions) || len(repair.values()) > 0 {
		return c.restart(from), true
	}
	// A repair of one phrase leaves the later ones standing: "to ring Al at six, no, to ring Bo".
	to := from + 1
	for to < len(c.before) && !prepositions[c.before[to].key] {
		to++
	}
	for _, v := range c.before[from+1 : to].values() {
		if v.kind == dayKind && v.from > 0 {
			to = min(to, from+1+v.from)
		}
	}
	return edit{from, to, len(repair)}, true
}

// sameLead finds the earlier word that the repair begins with, if only one fits best.
func (c correction) sameLead() (from int, ok bool) {
	article := func(w spoken) bool { return w.key == "a" || w.key == "an" }
	lead, second := c.after[0], c.after[1]
	best := 0
	for i, w := range slices.Backward(c.before) {
		if w.key != lead.key && (!article(w) || !article(lead)) {
			continue
		}
		fit, next := 1, c.before.at(i+1)
		switch {
		case next.key == second.key:
			fit = 4
		case c.before[i+1:].nounPhrase().endsLike(c.after[1:].nounPhrase()):
			fit = 3
		case determiners[next.key] == determiners[second.key]:
			fit = 2
		}
		if fit > best {
			from, best, ok = i, fit, true
		} else if fit == best {
			ok = false
		}
	}
	return from, ok
}

// alignHead aligns "milk, no, oat milk".
func (c correction) alignHead() (edit, bool) {
	start := 0
	if determiners[c.after[0].key] {
		start = 1
	}
	noun := c.after[start:].nounPhrase()
	length := start + len(noun)
	if length < 2 || auxiliaries[c.after.at(length).key] {
		return edit{}, false
	}
	for to := len(c.before); to > 0; to-- {
		if !c.before[:to].endsLike(noun) {
			continue
		}
		from := c.before.nounStart(to)
		if to-from > len(noun) || from == to {
			from = to - 1
		}
		if start == 1 && determiners[c.before.at(from-1).key] {
			from--
		}
		return c.place(edit{from, to, length})
	}
	return edit{}, false
}

// alignNoun aligns "add rice, I mean pasta". With no word in common, only the phrase just said can be the slip.
func (c correction) alignNoun() (edit, bool) {
	noun, to := c.after.nounPhrase(), len(c.before)
	from := c.before.nounStart(to)
	if c.modifies || from == to || from == 0 || to-from > len(noun) {
		return edit{}, false
	}
	goesOn := prepositions[c.after.at(len(noun)).key] && !c.after.endsClause(len(noun))
	names := noun[0].capital() && c.before[from].capital()
	// In "add rice to the list, I mean pasta" the last noun is not the slip.
	oblique := determiners[c.before[from-1].key] && prepositions[c.before.at(from-2).key]
	if oblique || !goesOn && !c.after.endsClause(len(noun)) {
		return edit{}, false
	}
	return edit{from, to, len(noun)}, c.strength == explicit || goesOn || names
}

const longestNoun = 3 // words

var discourse = setOf("no not yes yeah ok okay please thanks thank sorry wait never nevermind forget leave nothing " +
	"instead too also just well right fine sure come here now again maybe up down out")

// content reports whether the word could be a noun or describe one.
func (w spoken) content() bool {
	adverb := strings.HasSuffix(w.key, "ly") && !w.capital()
	return alphanumeric(w.key) && !w.leadsOn() && !pronouns[w.key] && !discourse[w.key] && !adverb
}

// clause is the beginning of s, as far as its first punctuation.
func (s speech) clause() speech {
	n := min(1, len(s))
	for !s.endsClause(n) {
		n++
	}
	return s[:n]
}

// nounPhrase is the content words that s begins with, or none if they are too many.
func (s speech) nounPhrase() speech {
	s = s.clause()
	n := 0
	for n < len(s) && s[n].content() {
		n++
	}
	if n > longestNoun {
		return nil
	}
	return s[:n]
}

// nounStart is where the content words that end before the given word begin. It leaves out their count or verb.
func (s speech) nounStart(to int) int {
	from := to
	for from > 0 && s[from-1].content() && (from == to || s[from-1].mark == "") {
		from--
	}
	if to-from > 1 && (s[from].numeric() || from == 0 || s[from-1].key == "to") {
		from++
	}
	return from
}

func (s speech) endsLike(other speech) bool {
	return len(s) > 0 && len(other) > 0 && s[len(s)-1].key == other[len(other)-1].key
}
