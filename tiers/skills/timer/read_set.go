package timer

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/understanding"
)

var (
	joint    = pattern.Must(`and|plus`)
	several  = pattern.Must(`timers|another|one for|other|second (one|timer)`)
	sameTime = pattern.Must(`same|like that|(time|timer for|count|put|set) (that|it)|that long`)
)

func (k keeper) readSet(in understanding.Input) *understanding.Reading {
	if in.Exact && nameIsPartOfLength(in) {
		return nil
	}
	if all := readSeveral(in); len(all) > 1 {
		reading := in.Call(all[0])
		for _, args := range all[1:] {
			reading.Also = append(reading.Also, actions.NewCall(in.Class, args))
		}
		return reading
	}
	args := setArgs{amount: readAmount(in), Label: in.Slots["label"]}
	switch {
	case args.amount != (amount{}) && negative(in.Text):
		args.amount = amount{Duration: in.Text} // to be refused
	case args.amount == (amount{}) && in.Has(sameTime):
		args.Seconds = lengthSpokenOf(in)
	case args.Duration != "" && !in.Exact:
		args.amount = k.inLastUnit(in, args.amount)
	}
	if !in.Exact && args.amount == (amount{}) && !in.Has(timerWord) && !in.Topic.Is(kind) {
		return nil
	}
	return in.Call(args)
}

// nameIsPartOfLength reports whether a phrasing has cut "three quarters of an hour" in two.
func nameIsPartOfLength(in understanding.Input) bool {
	lengths := phrase.Durations(in.Text)
	return len(lengths) == 1 && in.Slots["label"] != "" && in.Duration("duration") != lengths[0].Value
}

// inLastUnit gives the bare number of "and eight for the peas" the minutes of the timer just set.
func (k keeper) inLastUnit(in understanding.Input, bare amount) amount {
	ids := in.Topic.IDs(kind)
	if len(ids) != 1 {
		return bare
	}
	unit := unitOf(pick{ID: ids[0]}.among(timers.All(k.log)))
	length, err := bare.value("", unit)
	if err != nil || unit.Minutes() != 1 {
		return bare
	}
	return amount{Seconds: length.Seconds()}
}

// lengthSpokenOf is the one length of time that the last turn set or told, or 0.
func lengthSpokenOf(in understanding.Input) float64 {
	history := in.Dialogue.History
	if len(history) == 0 {
		return 0
	}
	last := history[len(history)-1]
	if in.Topic.Is(kind) {
		return last.Slots.Seconds
	}
	if told := phrase.Durations(last.Reply); len(told) == 1 {
		return told[0].Value.Seconds()
	}
	return 0
}

// readSeveral reads "ten minutes for the rice and four for the beans". It gives nothing unless every
// part of the sentence has one amount, and the words or the tagger show that each is a timer.
func readSeveral(in understanding.Input) (all []setArgs) {
	if in.Has(comparing) || !in.Has(several) && len(in.Tagged("when")) < 2 && len(in.Tagged("label")) < 2 {
		return nil
	}
	amounts := amountsIn(in.Text)
	start := 0
	for i, a := range amounts {
		end := len(in.Text)
		if i+1 < len(amounts) {
			var joined bool
			if end, joined = jointBetween(in.Text, a.End, amounts[i+1].Start); !joined {
				return nil
			}
		}
		label := labelWithin(in, phrase.Span{Start: start, End: end}, a.Span)
		all, start = append(all, setArgs{amount: amount{Seconds: a.Value.Seconds()}, Label: label}), end
	}
	if !in.Has(joint) && !in.Has(several) && slices.ContainsFunc(all, func(a setArgs) bool { return a.Label == "" }) {
		return nil // a stumble over the number
	}
	return all
}

var counted = pattern.Must(`timers|timer|more|of|degrees`)

// amountsIn finds the lengths of time. A bare number beside just one of them takes its unit.
func amountsIn(text string) []phrase.Duration {
	lengths := phrase.Durations(text)
	if len(lengths) != 1 {
		return lengths
	}
	whole := lengths[0]
	unit := unitOf([]timer{{Seconds: whole.Value.Seconds()}})
	for _, n := range phrase.Numbers(text) {
		next := pattern.NewSentence(text[n.End:], nil)
		counts := n.Value == 1 || next.Begins(counted)
		if (n.End <= whole.Start || n.Start >= whole.End) && !n.Ordinal && !counts {
			lengths = append(lengths, phrase.Duration{Span: n.Span, Value: durationOf(n.Value * unit.Seconds())})
		}
	}
	slices.SortFunc(lengths, func(a, b phrase.Duration) int { return a.Start - b.Start })
	return lengths
}

// jointBetween finds the last "and" between two amounts, or else the last comma.
func jointBetween(text string, from, to int) (int, bool) {
	s := pattern.NewSentence(text[from:to], nil)
	for i, w := range slices.Backward(s.Words) {
		if len(s.Ends(joint, i)) > 0 {
			return from + w.Start, true
		}
	}
	comma := strings.LastIndex(text[from:to], ",")
	return from + comma, comma >= 0
}

var namedAfter = pattern.Must(`[one|timer] (for|on) [the|my] {label}|[one|timer] (called|named) {label}|{label} timer`)

// labelWithin finds the name of the timer that one part of a sentence asks for.
func labelWithin(in understanding.Input, part, length phrase.Span) string {
	for _, span := range in.Spans() {
		if span.Slot == "label" && span.Start >= part.Start && span.End <= part.End {
			return in.Text[span.Start:span.End]
		}
	}
	slots, _ := pattern.NewSentence(in.Text[length.End:part.End], nil).Slots(namedAfter)
	if understanding.IsName(slots["label"]) {
		return slots["label"]
	}
	return ""
}
