package find

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file answers the questions whose figures stand in several places. Each reply gives its working.

const (
	sharing  = "split splitting total share shared divide each evenly head person ways way come comes us pay pays"
	deducted = "spent spending paid repaid"
	billing  = "bill invoice owe owes earn earned"
)

var (
	asksForAShare  = pattern.Must(`split|splitting|per (person|head)|(come|comes) to each`)
	asksWhatIsLeft = pattern.Must(`budget|still (owe|owes)|left to pay`)
	asksForARise   = pattern.Must(`(gone|go|going|went) (up|down) by|(increased|risen|dropped|fallen) by`)
	downward       = pattern.Must(`down|dropped|fallen`)
	differenceOf   = pattern.Must(`[what is] the difference [in {measure}] between {things}`)
	forSoMany      = regexp.MustCompile(`(?i)\b(?:for|making|make) (\w+)(?: \pL+s\b| people| of us|(?: \pL+)?[.,]|$)`)
	serves         = regexp.MustCompile(`(?i)\b(?:serves|makes|yields?):? (\d+)`)
	howMuch        = pattern.Must(`how (much|many) {thing} [(is|does|do|will|that|i|we) [{rest}]]`)
)

// MayBeASum reports whether a question has the form of one that is worked out. It looks nothing up.
func MayBeASum(question string) bool {
	sentence := pattern.NewSentence(question, nil)
	slots, _ := sentence.Slots(converted)
	givesAMeasure := len(phrase.Numbers(slots["what"])) > 0 || english.Split(slots["what"]).Any(isAUnit)
	converts := isUnit(slots["unit"]) && !givesAMeasure
	return converts || sentence.Has(asksForAShare) || sentence.Has(asksWhatIsLeft) ||
		sentence.Has(asksForARise) || mentions(question, billing) ||
		forSoMany.MatchString(question) && sentence.Has(howMuch)
}

func isAUnit(w english.Word) bool { return isUnit(w.Low) }

// WorksOut reports whether the person's things have the figures for a question. It runs no reading model.
func (f *Finder) WorksOut(ctx context.Context, subject goal.Subject, now time.Time) bool {
	_, worked := (&search{Finder: f, ctx: ctx, now: now, glancing: true}).worked(newQuery(subject))
	return worked
}

func (q query) without(words string) query {
	q.terms = filter(q.terms, func(t term) bool { return !t.Among(words) })
	return q
}

// uncounted is the query without its numbers, which belong to the sum, and without some words.
func (q query) uncounted(words string) query {
	q.terms = filter(q.terms, func(t term) bool { return !t.Numeric() })
	return q.without(words)
}

func (a Amount) isMoney() bool {
	return strings.ContainsAny(a.Unit, currencySigns) || mentions(a.Unit, currencies)
}

// money gives the sums of money that fit a query, leaving out those that their line denies.
func (s *search) money(q query) []candidate[Amount] {
	return filter(s.amounts(q), func(c candidate[Amount]) bool {
		return (c.value.isMoney() || c.line.row && mentions(c.column(), ofMoney)) && !denies(c.line.text)
	})
}

// working gives a result with the figures that it comes from.
func working(q query, result Amount, how string, from ...candidate[Amount]) Finding {
	found := Finding{Topic: q.ask, Words: result.String(), Amounts: []Amount{result}}
	for _, c := range from {
		if !slices.Contains(found.Sources, c.line.source) {
			found.Sources = append(found.Sources, c.line.source)
		}
	}
	found.Said = "I make it " + found.Words + ": " + how + ", from " + from[0].line.of.where + "."
	return found
}

func totalOf(all []candidate[Amount]) (total Amount, terms string) {
	slices.SortStableFunc(all, func(a, b candidate[Amount]) int { return a.Start - b.Start })
	var each []string
	for _, c := range all {
		total, each = Amount{Value: total.Value + c.value.Value, Unit: c.value.Unit}, append(each, c.value.String())
	}
	return total, phrase.Join(each)
}

// shared divides the costs of a thing among the people whom the question or a text counts.
func (s *search) shared(q query) (Finding, bool) {
	if !pattern.NewSentence(q.ask, nil).Has(asksForAShare) {
		return Finding{}, false
	}
	counts, q := phrase.Numbers(q.ask), q.uncounted(sharing+" bill")
	for _, t := range s.shelf(q) {
		if l := t.lines[0]; len(counts) == 0 && strings.Contains(l.text, " of us") && q.fit(l).about {
			counts = phrase.Numbers(l.text)
		}
	}
	costs := s.money(q)
	if len(counts) != 1 || counts[0].Value < 2 || len(costs) == 0 {
		return Finding{}, false
	}
	if i := slices.IndexFunc(costs, isTotal); i >= 0 {
		costs = costs[i : i+1]
	}
	total, terms := totalOf(costs)
	total.Value /= counts[0].Value
	found := working(q, total, terms+", split "+phrase.SayNumber(counts[0].Value, 0)+" ways", costs...)
	found.Topic = "each share"
	return found, true
}

// left takes what has been spent or paid back from the one other sum of money about a thing.
func (s *search) left(q query) (Finding, bool) {
	if !pattern.NewSentence(q.ask, nil).Has(asksWhatIsLeft) || !q.mentions("left remaining remains still") {
		return Finding{}, false
	}
	var whole, gone []candidate[Amount]
	for _, c := range s.money(q.uncounted("budget left remaining remains owe owes pay " + deducted)) {
		if mentions(c.line.text, deducted) || c.line.row && anyAmong(c.line.of.title, deducted+" expenses") {
			gone = append(gone, c)
		} else {
			whole = append(whole, c)
		}
	}
	if len(whole) != 1 || len(gone) == 0 {
		return Finding{}, false
	}
	rest, terms := totalOf(gone)
	rest = Amount{Value: whole[0].value.Value - rest.Value, Unit: whole[0].value.Unit}
	return working(q, rest, whole[0].value.String()+", less "+terms, append(whole, gone...)...), true
}

// pair is the only two figures about a thing, in the order that they are written.
func (s *search) pair(q query) (both []candidate[Amount]) {
	for _, t := range s.shelf(q) {
		for _, row := range q.rowsAbout(t) {
			if amount, has := q.amountIn(row); has {
				both = append(both, candidate[Amount]{line: row, value: amount})
			}
		}
	}
	if all := s.amounts(q); len(both) == 0 {
		both = filter(all, func(c candidate[Amount]) bool {
			return c.line.of == all[0].line.of || c.line.of.kind != aFile && all[0].line.of.kind != aFile
		})
		if inOne := filter(both, func(c candidate[Amount]) bool { return c.line == all[0].line }); len(inOne) == 2 {
			both = inOne
		}
		slices.SortStableFunc(both, func(a, b candidate[Amount]) int {
			return cmp.Or(a.line.written.Compare(b.line.written), a.line.index-b.line.index, a.Start-b.Start)
		})
	}
	if len(both) != 2 || both[0].value.Unit != both[1].value.Unit {
		return nil
	}
	return both
}

func gapBetween(q query, both []candidate[Amount]) Finding {
	gap := Amount{Value: math.Abs(both[0].value.Value - both[1].value.Value), Unit: both[0].value.Unit}
	return working(q, gap, "the difference between "+both[0].value.String()+" and "+both[1].value.String(), both...)
}

// difference is that of the two things that a question names, or of the two figures about one.
func (s *search) difference(q query) (Finding, bool) {
	slots, asks := pattern.NewSentence(q.ask, nil).Slots(differenceOf)
	if !asks {
		return Finding{}, false
	}
	subject := apart(goal.Subject{Asks: []string{slots["things"]}, Source: q.Source})
	var both []candidate[Amount]
	for _, ask := range subject.Asks {
		one := newQuery(goal.Subject{Asks: []string{ask}, Source: q.Source})
		if len(subject.Asks) == 1 {
			both = s.pair(one.uncounted("readings reading figures"))
		} else if all := s.amounts(one); len(all) > 0 {
			both = append(both, all[0])
		}
	}
	if len(both) != 2 || both[0].line == both[1].line && both[0].Span == both[1].Span {
		return Finding{}, false
	}
	return gapBetween(q, both), true
}

// changeIn is the earlier and the later figure of something that has changed, or nil.
func (s *search) changeIn(q query) []candidate[Amount] {
	both := s.pair(q.uncounted("gone go going went increased risen dropped fallen rising"))
	if both == nil {
		return nil
	}
	earlier, later := both[0], both[1]
	if q.currency(earlier.line, 0, earlier.Span) > q.currency(later.line, min(earlier.End, later.Start), later.Span) {
		slices.Reverse(both)
	}
	return both
}

// risen is how far a figure has changed. Which way it went is said, if that is not the way that was asked about.
func (s *search) risen(q query) (Finding, bool) {
	if !pattern.NewSentence(q.ask, nil).Has(asksForARise) {
		return Finding{}, false
	}
	both := s.changeIn(q)
	if both == nil {
		return Finding{}, false
	}
	found, fell := gapBetween(q, both), both[1].value.Value < both[0].value.Value
	switch asksDown := pattern.NewSentence(q.ask, nil).Has(downward); {
	case fell && !asksDown:
		found.Words, found.Said = "down by "+found.Words, "It has gone down, not up. "+found.Said
	case !fell && asksDown:
		found.Words, found.Said = "up by "+found.Words, "It has gone up, not down. "+found.Said
	}
	return found, true
}

// scaled is the quantity of an ingredient for more or fewer people than its recipe serves.
func (s *search) scaled(q query) (Finding, bool) {
	slots, asks := pattern.NewSentence(q.ask, nil).Slots(howMuch)
	people := phrase.Numbers(forSoMany.FindString(q.About + ". " + q.ask))
	if !asks || len(people) != 1 {
		return Finding{}, false
	}
	name := english.Split(slots["thing"]).At(0).Low
	for _, c := range s.amounts(newQuery(goal.Subject{Asks: []string{"the " + name}, About: q.About + " " + q.ask})) {
		served := phrase.Numbers(serves.FindString(c.line.of.prose.Join()))
		if len(served) == 1 && served[0].Value > 0 && c.line.item && mentions(c.line.text, name) {
			needed := Amount{Value: c.value.Value * people[0].Value / served[0].Value, Unit: c.value.Unit}
			found := working(q, needed, c.line.text+" serves "+phrase.SayNumber(served[0].Value, 0), c)
			found.Topic = name
			return found, true
		}
	}
	return Finding{}, false
}

// per is the unit that a value is for, in "45 minutes per kg", or the empty word.
func per[V any](c candidate[V]) english.Word {
	if after := english.Split(c.line.text[c.End:]); after.At(0).Among("a an per") {
		return after.At(1)
	}
	return english.Word{}
}

// countOf is the best figure for a query that is in a unit.
func (s *search) countOf(q query, unit func(english.Word) bool) (candidate[Amount], bool) {
	for _, c := range s.amounts(q) {
		if english.Split(c.value.Unit).Any(unit) && per(c).Low == "" {
			return c, true
		}
	}
	return candidate[Amount]{}, false
}

// billed multiplies the hours that were worked for somebody by the rate for that work.
func (s *search) billed(q query) (Finding, bool) {
	isHour := func(w english.Word) bool { return w.Among("hour hours") }
	if !q.mentions(billing) {
		return Finding{}, false
	}
	hours, known := s.countOf(q.uncounted(billing), isHour)
	if !known {
		return Finding{}, false
	}
	work := between.Split(hours.line.text[hours.End:], 2)[0]
	hourly := newQuery(goal.Subject{Asks: []string{"an hour"}, About: q.ask + work})
	rates := filter(s.money(hourly), func(c candidate[Amount]) bool { return isHour(per(c)) })
	byWords := func(c candidate[Amount]) float64 { return c.score - c.ranked }
	if len(rates) == 0 || len(rates) > 1 && byWords(rates[0])-byWords(rates[1]) < closeCall {
		return Finding{}, false
	}
	pay := Amount{Value: hours.value.Value * rates[0].value.Value, Unit: rates[0].value.Unit}
	return working(q, pay, hours.value.String()+" at "+rates[0].value.String(), hours, rates[0]), true
}

// byWeight works out a cooking time that is given for each pound or kilo, with any that is to be added.
func (s *search) byWeight(c candidate[time.Duration]) (Finding, error) {
	name, _, _ := strings.Cut(c.line.text, ":")
	if c.line.row {
		name = c.line.rowName()
	}
	weight, known := s.countOf(newQuery(goal.Subject{Asks: []string{"the " + name}}), term{Word: per(c)}.matches)
	if !known {
		return Finding{}, notFound("%s I don't know the weight.", c.line.finding().Said)
	}
	length := time.Duration(weight.value.Value * float64(c.value))
	if _, more, adds := strings.Cut(c.line.text[c.End:], " plus "); adds && len(phrase.Durations(more)) > 0 {
		length += phrase.Durations(more)[0].Value
	}
	found := c.line.finding()
	found.Seconds, found.Doubtful, found.Sources = length.Seconds(), true, append(found.Sources, weight.line.source)
	found.Said += " For " + weight.value.String() + ", that makes " + phrase.SayDuration(length) + "."
	return found, nil
}
