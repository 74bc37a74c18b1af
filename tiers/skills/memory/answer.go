package memory

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/extract"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/cloud"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
	"max/tiers/turn"
)

// Basis is what a reply rests on. It is stored with the turn, where the ids of facts also let
// forgetting find every turn that used one. Its JSON is a stored format.
type Basis struct {
	Question string          `json:"question,omitempty"`
	Facts    []string        `json:"facts,omitempty"`
	Via      []string        `json:"via,omitempty"`   // facts that were needed, replaced or ended besides
	Loose    bool            `json:"loose,omitempty"` // the facts were only alike in meaning
	Quotes   []extract.Quote `json:"quotes,omitempty"`
	Worded   string          `json:"answer,omitempty"` // what a model or the library said
	Model    string          `json:"model,omitempty"`
	Person   string          `json:"person,omitempty"` // who "she" would be
	// Awaits is set when the reply asks for something, such as the right answer.
	Awaits string `json:"awaits,omitempty"`
}

const aCorrection = "correction"

func (b Basis) empty() bool { return len(b.Facts) == 0 && len(b.Quotes) == 0 && b.Worded == "" }

// judgeable reports whether there is an answer to call right or wrong.
func (b Basis) judgeable() bool { return !b.empty() && b.Awaits == "" }

// Answer is the result of most of memory's actions.
type Answer struct {
	Text      string         `json:"text"`
	Certainty turn.Certainty `json:"certainty,omitempty"`
	Sources   []turn.Source  `json:"sources,omitempty"`
	Saved     string         `json:"saved,omitempty"` // the sentence that a correction stores, as MAX says it
	Basis
	Excerpt

	skill string // where that is not the action's name
	tier  int
	aside bool
	model string // that was called for this reply
	offer *cloud.Offer

	aboutAFile bool // which does not answer the question
	offersLine bool // the text asks whether to read out the quote
}

type answering = *actions.Outcome[Answer]

// Reply implements actions.Result.
func (a Answer) Reply(time.Time) actions.Reply {
	var question *actions.Question
	if a.offersLine {
		question = &actions.Question{Takes: actions.Agreement, Call: actions.NewCall("memory.source", Sourced{})}
	}
	return a.offer.Add(actions.Reply{
		Question:  question,
		Text:      a.Text,
		Certainty: a.Certainty,
		Sources:   a.Sources,
		Answer:    a.Words,
		Refs:      actions.Refs("fact", a.Facts...),
		Skill:     a.skill,
		Tier:      a.tier,
		Model:     a.model,
		Aside:     a.aside,
	})
}

// basisOf says what an exchange rested on, also when a model answered it alone.
func basisOf(e turn.Exchange) (b Basis) {
	family := turn.Family(e.Skill)
	if family == "memory" || family == "summarize" || e.Skill == fromPassages {
		_ = json.Unmarshal(e.Result, &b) // a turn without a result rests on nothing
	}
	answered := e.Model != "" && e.Status == turn.Answered && e.Certainty != turn.Unknown
	if family == "answer" && answered && b.empty() {
		return Basis{Question: e.Heard, Worded: chat.Bare(e.Reply), Model: e.Model}
	}
	if family == "lookup" && len(e.Sources) > 0 {
		return Basis{Question: e.Heard, Worded: e.Reply}
	}
	return b
}

// Turn names a turn of the conversation.
type Turn struct {
	Seq int64 `json:"seq,omitempty" jsonschema:"the audit row of the turn; without it, the last turn"`
}

// exchange finds a turn. Outside the conversation it must be named, and must exist.
func (v *view) exchange(c actions.Context, seq int64) (turn.Exchange, error) {
	for _, e := range slices.Backward(c.History) {
		if seq == 0 || e.Seq == seq {
			return e, nil
		}
	}
	if seq == 0 && c.Via == actions.Conversation {
		return turn.Exchange{}, nil
	}
	if seq == 0 {
		return turn.Exchange{}, actions.Need("seq", actions.Number, "Which turn? Give its audit row.")
	}
	rows, err := v.log.Rows(c, audit.Filter{Before: max(seq, 0) + 1, Last: 1})
	if err != nil {
		return turn.Exchange{}, err
	}
	if len(rows) == 0 || rows[0].Seq != seq {
		return turn.Exchange{}, actions.Refuse(actions.NotFound, "There is no audit row %d.", seq)
	}
	e, _ := dialogue.ExchangeOf(rows[0])
	e.Seq = seq
	return e, nil
}

// tell says facts back, no surer than the least certain of them.
func (v *view) tell(entries, via []*match.Entry) Answer {
	answer := Answer{Text: english.Sentence(v.retell(entries)), Certainty: turn.Sure}
	answer.Facts, answer.Via = idsOf(entries), idsOf(via)
	for _, e := range slices.Concat(entries, via) {
		answer.Sources = append(answer.Sources, sourceOf(e.Fact))
		if e.Certainty >= sureFrom {
			continue
		}
		doubt := ", but you weren't sure."
		if e.Source.Kind == facts.Tool {
			doubt = ", but I have that only from a tool."
		}
		answer.Text, answer.Certainty = "I think "+v.retell(entries)+doubt, turn.Likely
	}
	return answer
}

func sourceOf(f facts.Fact) turn.Source {
	return turn.Source{Path: "memory:" + f.ID, Quote: f.Source.Quote}
}

func (v *view) retell(entries []*match.Entry) string {
	parts := make([]string, len(entries))
	for i, e := range entries {
		text, vague := english.Dated(Wording(e.Fact), e.From, v.now, true)
		parts[i] = strings.TrimRight(text, ".")
		if vague && e.Question == "" {
			parts[i] += ", as of " + phrase.SayDate(e.From.In(v.now.Location()), v.now)
		}
	}
	if len(parts) > 2 {
		return strings.Join(parts[:len(parts)-1], "; ") + "; and " + parts[len(parts)-1]
	}
	return strings.Join(parts, ", and ")
}

// Wording is a fact as MAX says it to the person, without a capital or a final stop.
func Wording(f facts.Fact) string {
	switch {
	case f.Question != "" && f.Source.Kind == facts.Correction:
		return "you told me the answer is " + english.Retell(f.Statement)
	case f.Question != "":
		return f.Statement
	case f.Ended == facts.Outdated:
		return english.Formerly(f.Statement)
	}
	return english.Retell(f.Statement)
}

// day words when something happened: "yesterday", "on Monday, March 2".
func (v *view) day(at time.Time) string {
	at = at.In(v.now.Location())
	if phrase.DaysBetween(at, v.now) <= 1 {
		return phrase.SayDay(at, v.now)
	}
	return "on " + phrase.SayDate(at, v.now)
}
