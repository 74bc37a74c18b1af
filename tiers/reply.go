package tiers

import (
	"cmp"
	"slices"
	"strings"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/turn"
)

// part is one request of a turn, as it is answered.
type part struct {
	plan    actions.Plan
	reply   actions.Reply
	record  turn.Record
	preface bool
}

// parts are in the order that they are said: what was done, then what was not, then any question.
func (d decision) parts() []part {
	parts := make([]part, len(d.plans))
	for i, plan := range d.plans {
		preface := i < len(d.meaning.Readings) && d.meaning.Readings[i].Preface
		parts[i] = part{plan, plan.Reply(), plan.Record(), preface}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.place(), b.place()) })
	return parts
}

func (p part) place() int {
	switch {
	case p.reply.Question != nil:
		return 2
	case p.reply.Certainty == turn.Unknown:
		return 1
	}
	return 0
}

func (d decision) pending() bool { return slices.ContainsFunc(d.plans, actions.Plan.Pending) }

// record joins the parts. It has the skill of the first, and the slots of all.
func (d decision) record() turn.Record {
	parts := d.parts()
	whole := turn.NewRecord("", turn.Ignored)
	lead := slices.IndexFunc(parts, func(p part) bool { return !p.preface })
	if lead >= 0 {
		whole = parts[lead].record
	}
	var replies []string
	asked := false
	for i, p := range parts {
		if asked && p.reply.Question != nil { // only one question can be open
			later := "Ask me for the other " + turn.Family(p.reply.Skill) + " afterwards."
			replies = slices.Insert(replies, len(replies)-1, later)
			continue
		}
		replies, asked = append(replies, p.reply.Text), p.reply.Question != nil
		if i > lead {
			whole.Slots = merge(whole.Slots, p.record.Slots)
			whole.Sources = append(whole.Sources, p.record.Sources...)
		}
		if asked {
			whole.Status = p.reply.Status
		}
	}
	whole.Heard, whole.Reply = d.heard, strings.TrimLeft(strings.Join(replies, " "), " ")
	whole.MS["route"] = milliseconds(d.took)
	return whole
}

func merge(a, b turn.Slots) turn.Slots {
	return turn.Slots{
		Seconds: cmp.Or(a.Seconds, b.Seconds),
		At:      cmp.Or(a.At, b.At),
		Label:   cmp.Or(a.Label, b.Label),
		List:    cmp.Or(a.List, b.List),
		Items:   slices.Concat(a.Items, b.Items),
		Value:   cmp.Or(a.Value, b.Value),
		Answer:  cmp.Or(a.Answer, b.Answer),
	}
}

// leaves is what the turn leaves for the next words.
func (d decision) leaves() (leaves dialogue.Leaves) {
	for _, p := range d.parts() {
		leaves.Topics = append(leaves.Topics, dialogue.Topic{
			Call:   p.plan.Stored(),
			Skill:  p.reply.Skill,
			Result: p.record.Result,
			Refs:   p.reply.Refs,
		})
		leaves.Question = cmp.Or(leaves.Question, p.reply.Question)
		leaves.Aside = p.reply.Aside && len(d.plans) == 1
	}
	return leaves
}

// changeOf is the plans' changes as one, or nil if they have none.
func changeOf(plans []actions.Plan) func(*audit.Tx) error {
	if !slices.ContainsFunc(plans, actions.Plan.Commits) {
		return nil
	}
	return func(tx *audit.Tx) error {
		for _, plan := range plans {
			if err := plan.Apply(tx); err != nil {
				return err
			}
		}
		return nil
	}
}
