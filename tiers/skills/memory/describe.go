package memory

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

const mostListed = 8 // facts in one reply

var (
	describing = regexp.MustCompile(`(?i)^` + polite + `(?:(?:tell me )?(?:what|how much|everything|all|anything)(?: else)? (?:do you|you|can you|have i|did i) ` +
		`(?:know|remember|recall|tell me|told you|tell you)|do you (?:know|remember) anything|what have you (?:got|learned|learnt)|(tell me)(?: everything| more)?)` +
		`(?: (?:about|on|of|regarding) (.+?))?(?: so far)?[?.!]*$`)
	myself = regexp.MustCompile(`(?i)^(?:me|myself|us|)$`)
)

// topic is what "what do you know about…" asks about.
func (t *turn) topic() (string, bool) {
	m := describing.FindStringSubmatch(english.Expand(t.Text))
	if m == nil || m[2] == "" && (m[1] != "" || !strings.Contains(m[0], "remember") && !strings.Contains(m[0], "told")) {
		return "", false
	}
	return english.Resolve(m[2], t.last.Person, ""), true
}

// asksAboutSomebody reports whether the request is "what do you know about" a bare name.
func (t *turn) asksAboutSomebody() bool {
	topic, ok := t.topic()
	ws := english.Split(topic)
	return ok && len(ws) == 1 && !strings.Contains(strings.ToLower(t.Text), "tell me") && !english.Known(ws[0].Term) && !strings.HasSuffix(ws[0].Low, "s")
}

// describe answers "what do you know about Anna?".
func (t *turn) describe() (skill.Plan, bool) {
	topic, ok := t.topic()
	if !ok {
		return pass()
	}
	ws := english.Split(topic)
	var found []*match.Entry
	if myself.MatchString(topic) {
		found = slices.DeleteFunc(slices.Clone(t.ix.Entries), func(e *match.Entry) bool { return !e.Holds() || topic != "" && !e.Said.Personal() })
		if len(found) == 0 {
			return closed("memory.describe", skill.Answer{Reply: "Nothing yet. Tell me something, and I'll remember it.", Certainty: skill.Unknown})
		}
	} else if own := ws.At(0).Low == "my" || ws.At(0).Low == "our" || ws.At(0).Low == "the" || t.ix.Mentions(ws); !forSkill(ws) && (own || !strings.Contains(strings.ToLower(t.Text), "tell me")) {
		found = t.ix.About(ws, func(e *match.Entry) bool { return e.Holds() })
	}
	if len(found) == 0 {
		return pass()
	}
	listed := found[max(0, len(found)-mostListed):]
	answer := skill.Answer{Certainty: skill.Sure}
	var sentences []string
	for _, e := range listed {
		one := t.tell([]*match.Entry{e}, nil)
		sentences, answer.Sources = append(sentences, one.Reply), append(answer.Sources, one.Sources...)
		if one.Certainty != skill.Sure {
			answer.Certainty = one.Certainty
		}
	}
	if more := len(found) - len(listed); more > 0 {
		sentences = append(sentences, fmt.Sprintf("I have %s besides.", phrase.Count(more, "older fact")))
	}
	next := focus{Facts: idsOf(listed)}
	if t.ix.Mentions(ws) {
		next.Person = topic
	}
	answer.Reply, answer.Focus = strings.Join(sentences, " "), next
	return plan("memory.describe", answer)
}

var explaining = regexp.MustCompile(`^(?:(?:and|but|so|ok|okay|wait) )*(?:how (?:do|did|would|can) you know|how are you (?:so )?sure|who (?:told you|said|says)|says who|` +
	`where (?:did|do) you (?:get|hear|read|learn|find|see)|where (?:is|was) (?:that|this) from|where does (?:that|this) come from|what is (?:your|the) source|source|` +
	`when did i (?:tell you|say)|are you (?:sure|certain)|why do you (?:think|say)|what makes you (?:think|say))(?: (?:about |of |for |all )?(?:that|this|it|so))?(?: from| out)?(?: please)?$`)

// explain answers "how do you know?".
func (t *turn) explain() (skill.Plan, bool) {
	if !explaining.MatchString(english.Plain(t.Text)) {
		return pass()
	}
	last := t.Last()
	answer := skill.Answer{Focus: t.last, Certainty: last.Certainty}
	var parts []string
	for _, e := range t.entries(slices.Concat(t.last.Facts, t.last.Via)) {
		if e.Holds() || slices.Contains(t.last.Facts, e.ID) {
			parts, answer.Sources = append(parts, t.provenance(e.Fact)), append(answer.Sources, sourceOf(e.Fact))
		}
	}
	for _, q := range t.last.Quotes {
		parts = append(parts, fmt.Sprintf("I read it in %s: “%s”", place(q.Source), oneLine(q.Quote)))
		answer.Sources = append(answer.Sources, q.Source)
	}
	switch {
	case len(parts) > 0:
	case t.last.Answer != "":
		parts, answer.Certainty = []string{"I have no source for that. It came from a language model, which can be wrong."}, skill.Unsure
	case last.Skill == "" || last.Certainty == skill.Unknown || last.Status != skill.Answered:
		parts, answer.Certainty = []string{"I haven't given you an answer just now. Ask me something first."}, skill.Unknown
	case last.Model != "":
		return pass()
	default:
		parts = []string{"I worked that out myself, without a language model."}
	}
	answer.Reply = strings.Join(parts, " ")
	return closed("memory.source", answer)
}

func (t *turn) provenance(f facts.Fact) string {
	day := func(at time.Time) string {
		if at = at.In(t.Now.Location()); phrase.DaysBetween(at, t.Now) <= 1 {
			return phrase.SayDay(at, t.Now)
		}
		return "on " + phrase.SayDate(at, t.Now)
	}
	if f.Source.Kind == facts.Confirmed {
		return fmt.Sprintf("A language model said it, and you confirmed it %s: “%s”.", day(f.From), strings.TrimRight(f.Source.Quote, "."))
	}
	if f.Source.Kind == facts.Tool {
		return fmt.Sprintf("A tool returned it %s: %s.", day(f.From), f.Source.Quote)
	}
	verb := "told"
	if f.Source.Kind == facts.Correction {
		verb = "corrected"
	}
	text := fmt.Sprintf("You %s me %s: “%s”.", verb, day(f.From), strings.TrimRight(f.Source.Quote, "."))
	if !f.Confirmed.IsZero() {
		text += fmt.Sprintf(" You confirmed it %s.", day(f.Confirmed))
	}
	return text
}
