package find

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// sums are the families of actions that work something out from its words alone.
var sums = []string{"math.", "convert.", "clock."}

// calculation answers words that are a sum by themselves.
func (s *search) calculation(words string) (Finding, error) {
	request := understanding.Request{Sentence: understanding.Normalize(words), Now: s.now}
	readings := s.Understanding.Understand(s.ctx, request).Readings
	if len(readings) != 1 || (odds{readings[0].Call.Action: 1}).of(sums...) == 0 {
		return Finding{}, errElsewhere
	}
	var result struct{ Value *float64 }
	reply, err := s.read(readings[0].Call, &result)
	if err != nil || reply.Certainty == turn.Unknown || reply.Status == turn.Failed {
		return Finding{}, errElsewhere
	}
	found := Finding{Topic: reply.Text, Line: reply.Text, Said: reply.Text}
	if result.Value != nil {
		found.Amounts = []Amount{{Value: *result.Value}}
	}
	return found, nil
}

var (
	daysUntil = pattern.Must(`(how many|[the] number of) days [there are|are there|it is|are left|left]
		(until|till|before) {what}`)
	shareOf   = pattern.Must(`{share} of {what}`)
	converted = pattern.Must(`{what} (to|into|in) {unit}`)
)

// wholeSum answers a question whose "and" may join the things of one sum.
func (s *search) wholeSum(q query) (Finding, bool) {
	if found, ok := s.shared(q); ok {
		return found, true
	}
	return s.difference(q)
}

// worked answers a question that has a sum in it: "15% of my rent", "how many days until the trip".
func (s *search) worked(q query) (Finding, bool) {
	sentence := pattern.NewSentence(q.ask, nil)
	about := func(what string) query { return newQuery(goal.Subject{Asks: []string{what}, Source: q.Source}) }
	if slots, ok := sentence.Slots(daysUntil); ok {
		found, err := s.one(about(slots["what"]), goal.Need{Want: goal.Date})
		if err != nil {
			return found, false
		}
		days := phrase.DaysBetween(s.now, found.Times[0].At)
		found.Topic, found.Words, found.Line, found.Times = q.ask, phrase.Count(days, "day"), "", nil
		found.Said += " That is in " + found.Words + "."
		return found, true
	}
	for _, sum := range []func(query) (Finding, bool){
		s.wholeSum, s.left, s.risen, s.scaled, s.atRate, s.billed, s.perPeriod,
	} {
		if found, ok := sum(q); ok {
			return found, true
		}
	}
	var what, sum string
	if slots, ok := sentence.Slots(shareOf); ok && isShare(slots["share"]) {
		what, sum = slots["what"], slots["share"]+" of it"
	} else if slots, ok := sentence.Slots(converted); ok && isUnit(slots["unit"]) {
		what, sum = slots["what"], "convert it to "+slots["unit"]
	} else {
		return Finding{}, false
	}
	found, err := s.amount(about(what).without(measured))
	if err != nil {
		return found, false
	}
	result, err := s.Calculate(s.ctx, sum, found, s.now)
	result.Topic, result.Said = q.ask, found.Said+" "+result.Said
	return result, err == nil
}

// measured are words for what a figure measures, which its text seldom uses.
const measured = "weight limit far big heavy us"

// withoutUnit is a topic, less the unit that it was wanted in.
func withoutUnit(topic string) string {
	slots, _ := pattern.NewSentence(topic, nil).Slots(converted)
	return strings.TrimPrefix(cmp.Or(slots["what"], topic), "the ")
}

// atRate prices so many of a unit: "four hours of the babysitter", where she charges so much an hour.
func (s *search) atRate(q query) (Finding, bool) {
	counts := phrase.Numbers(q.ask)
	if len(counts) != 1 || counts[0].Ordinal || !q.mentions(ofMoney+" much come comes") {
		return Finding{}, false
	}
	unit := english.Split(q.ask[counts[0].End:]).At(0)
	rest := q.Subject
	rest.Asks = []string{phrase.Cut(q.ask, phrase.Span{Start: counts[0].Start, End: counts[0].End + unit.End})}
	rest.About += " " + unit.Low
	for _, c := range s.amounts(newQuery(rest)) {
		forEach := english.Split(c.line.text[c.End:]).At(0).Among("each")
		isRate := forEach || per(c).Low != "" && per(c).Term == unit.Term ||
			mentions(c.line.text[:c.Start], "per hourly nightly daily weekly monthly") &&
				slices.ContainsFunc(c.line.words, term{Word: unit, thing: true}.matches)
		if isRate && c.value.Unit != "" {
			return multiplied(c, counts[0].Value, q), true
		}
	}
	return Finding{}, false
}

// perPeriod gives a year's worth of what is paid by the month, and the like.
func (s *search) perPeriod(q query) (Finding, bool) {
	to := periodIn(q.ask)
	if to == 0 || !q.mentions(ofMoney+" much come comes") {
		return Finding{}, false
	}
	q.terms = filter(q.terms, func(t term) bool { return timesAYear[t.Low] == 0 })
	all := s.amounts(q)
	if len(all) == 0 || !strings.ContainsAny(all[0].value.Unit, currencySigns) {
		return Finding{}, false
	}
	from := periodIn(all[0].line.text)
	return multiplied(all[0], float64(from)/float64(to), q), from != 0 && from != to
}

func multiplied(c candidate[Amount], times float64, q query) Finding {
	found, total := c.finding(c.value.String()), Amount{Value: c.value.Value * times, Unit: c.value.Unit}
	found.Topic, found.Line, found.Words, found.Amounts = q.ask, "", total.String(), []Amount{total}
	found.Said += " That makes " + found.Words + "."
	return found
}

func isShare(words string) bool {
	return strings.Contains(words, "%") || mentions(words, "percent half third quarter")
}

func isUnit(words string) bool {
	return len(strings.Fields(words)) <= 2 && (english.Split(words).Has("unit") || mentions(words, units))
}

// Calculate works a sum, or a conversion, on the amounts that were found.
func (f *Finder) Calculate(ctx context.Context, words string, found Finding, now time.Time) (Finding, error) {
	s := &search{Finder: f, ctx: ctx, now: now}
	cannot := notFound("I couldn't work out “%s”.", words)
	if len(found.Amounts) == 0 {
		return found, cannot
	}
	result, worked := s.between(words, found.Amounts)
	if !worked && len(found.Amounts) == 1 {
		result, worked = s.calculated(plainSum(words, found.Line+" "+found.Topic), found.Amounts[0])
	}
	if !worked {
		return found, cannot
	}
	found.Topic, found.Line = found.Topic+" ("+words+")", ""
	found.Amounts, found.Words, found.Said = []Amount{result}, result.String(), "That makes "+result.String()+"."
	return found, nil
}

func (*search) between(words string, all []Amount) (Amount, bool) {
	if len(all) != 2 || !mentions(words, "difference subtract minus") {
		return Amount{}, false
	}
	return Amount{Value: math.Abs(all[0].Value - all[1].Value), Unit: all[0].Unit}, true
}

// timesAYear is how often something falls due.
var timesAYear = map[string]int{
	"week": 52, "weekly": 52, "month": 12, "monthly": 12, "quarter": 4, "quarterly": 4,
	"year": 1, "yearly": 1, "annual": 1, "annually": 1,
}

func periodIn(text string) int {
	for _, w := range english.Split(text) {
		if times := timesAYear[w.Low]; times > 0 {
			return times
		}
	}
	return 0
}

// plainSum rewords a split, and a change of period, as arithmetic. context says what the amount is.
func plainSum(words, context string) string {
	numbers := phrase.Numbers(words)
	switch from, to := periodIn(context), periodIn(words); {
	case len(numbers) == 1 && mentions(words, "split share divide"):
		return "it divided by " + phrase.SayNumber(numbers[0].Value, 2)
	case from > 0 && to > 0 && (len(numbers) == 0 || numbers[0].Value == 1):
		return "it times " + strconv.Itoa(from) + " divided by " + strconv.Itoa(to)
	case strings.HasSuffix(words, " of"):
		return words + " it"
	}
	return words
}

// calculated puts the amount in the place of "it", or before words that have none.
func (s *search) calculated(words string, a Amount) (Amount, bool) {
	with := func(value string) string {
		for _, w := range english.Split(words) {
			if w.Among("it that them this") {
				return words[:w.Start] + value + words[w.End:]
			}
		}
		return value + " " + words
	}
	digits := strconv.FormatFloat(a.Value, 'f', -1, 64)
	var result struct {
		Value *float64
		To    string
	}
	if len(phrase.Numbers(words)) == 0 && a.Unit != "" {
		if call, ok := s.readAs(with(digits+" "+a.Unit), "convert.units", "convert.units"); ok {
			if _, err := s.read(call, &result); err == nil && result.Value != nil {
				return Amount{Value: *result.Value, Unit: unitName(result.To, *result.Value)}, true
			}
		}
	}
	for _, expression := range []string{with("that"), words + " to that", with(digits)} {
		call := actions.NewCall("math.calculate", arguments{"expression": expression, "previous": a.Value})
		if _, err := s.read(call, &result); err == nil && result.Value != nil {
			return Amount{Value: *result.Value, Unit: a.Unit}, true
		}
	}
	return Amount{}, false
}

// unitName words a unit to follow a value: "degree celsius" gives "degrees celsius".
func unitName(unit string, value float64) string {
	noun, rest, _ := strings.Cut(unit, " ")
	switch {
	case value == 1:
	case noun == "foot":
		noun = "feet"
	case noun == "inch":
		noun = "inches"
	case rest == "" || noun == "degree":
		noun += "s"
	}
	return strings.TrimSpace(noun + " " + rest)
}
