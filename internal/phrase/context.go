package phrase

// This file tells a time from the same words in another use, by the words around them.

var (
	measures = setOf("% percent per degrees degree deg ° celsius centigrade fahrenheit dollars dollar bucks " +
		"pounds quid euros rupees cents pence people times mph kph kmh km miles metres meters feet inches " +
		"kg kilos grams lbs ounces oz litres liters ml mg cups watts volts psi rpm bpm calories")
	streets   = setOf("street road avenue lane boulevard terrace crescent rd ave")
	heating   = setOf("oven bake baking baked preheat preheated roast cook cooking grill fry fryer heat broil smoker")
	levels    = setOf("volume thermostat temperature brightness priced valued capped")
	moving    = setOf("move change reschedule switch shift push postpone reset update")
	scheduled = setOf("alarm alarms reminder reminders timer one ones wake")
	events    = setOf("meeting appointment reservation booking interview call class lesson session event shift " +
		"flight train schedule calendar agenda plans")
	// dayNouns take a weekday as part of their name even without an article.
	dayNouns = setOf("paper papers newspaper times roast school league football live crossword edition special " +
		"best clothes market")
	adverbials = setOf("when while as again too also instead only next last sometime anytime please thanks " +
		"early late first remind wake set every each except")
)

// counts reports whether the word at i makes the number before it a quantity or a rank.
func (ts tokens) counts(i int) bool {
	return ts.quantifies(i) || ts.is(i, "st", "nd", "rd", "th", "of")
}

// quantifies reports whether the word at i is a unit of some measure.
func (ts tokens) quantifies(i int) bool { return ts.unit(i) > 0 || measures[ts.word(i)] }

func (ts tokens) moves(i int) bool { return ts.recent(i, 12, moving) }

// isNoun reports whether the word at i could be a noun that the words before it describe.
func (ts tokens) isNoun(i int) bool {
	w := spoken{key: ts.word(i)}
	if !w.content() || w.numeric() || scheduled[w.key] || adverbials[w.key] {
		return false
	}
	_, weekday := ts.weekday(i)
	return !weekday && !ts.is(i, "today", "tomorrow", "tonight")
}

// describes reports whether the day in [from, to) says what kind of thing follows: "the Sunday paper".
func (ts tokens) describes(from, to int) bool {
	head := ts.skip(ts.afterLead(from), "the")
	_, weekday := ts.weekday(head)
	if !weekday && monthWords[ts.word(head)] == 0 && !ts.is(head, "weekend", "weekday") {
		return false
	}
	if determiners[ts.word(head-1)] && !ts.is(head-1, "this", "that") {
		return ts.isNoun(to)
	}
	return dayNouns[ts.word(to)] && !ts.is(head-1, "on")
}

// isQuantity reports whether the number in [from, to), which could be a time, is a price, a level or an address.
func (ts tokens) isQuantity(from, to int) bool {
	priced := ts.is(from-1, "$", "£", "€", "₹") || ts.is(to, "apiece") || ts.is(to, "each") && ts.closes(to+1)
	scale := ts.is(to, "f", "c", "k", "x")
	address := ts.isNoun(to) && (streets[ts.word(to+1)] || ts.isNoun(to+1) && streets[ts.word(to+2)])
	level := levels[ts.word(from-2)] && !ts.is(to, "to") && !ts.recent(from, 6, switching)
	if n, end := ts.cardinal(from); end == to && n >= 100 || ts.spokenHundreds(from, to) {
		level = level || ts.recent(from, 7, heating) && ts.ovenMark(from)
	}
	return ts.counts(to) || ts.tight(to, "/") || priced || scale || address || level
}

// switching verbs say what happens to a level, so that "at" is left to say when: "turn down the thermostat at 9".
var switching = setOf("down up off on check lower raise adjust change")

// spokenHundreds reports whether [from, to) is a number such as "three fifty".
func (ts tokens) spokenHundreds(from, to int) bool {
	r, end := ts.spokenDial(from)
	return end == to && r.evidence == probable
}

// ovenMark reports whether the figures at i are a usual oven temperature, in either scale.
func (ts tokens) ovenMark(i int) bool {
	r, _ := longest(i, ts.typedDial, ts.spokenDial)
	n := r.hour*100 + r.minute
	return n <= 500 && n%25 == 0 || n <= 420 && n%10 == 0 && r.minute != 30
}

// idiom reports whether the bare number in [from, to) is part of a set phrase: "at one point", "look at two".
func (ts tokens) idiom(from, to int) bool {
	pronoun := ts.is(from, "one") && ts.is(to, "point", "time", "go", "another", "place", "end", "stage")
	return pronoun || ts.is(from-2, "look", "looking")
}
