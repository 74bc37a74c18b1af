package parse

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/alarm"
	"max/tiers/skills/memory/english"
)

// This file reads a goal that looks for free time. How long, which day and which hours may each stand
// in any of its clauses.

var (
	ofFreeTime = pattern.Must(`(free|spare|clear|empty|open|available) [{count:count}|half [an]]
		(hour|hours|minutes|slot|time|gap|window|morning|afternoon|evening|day)|
		(a|any|first|next|earliest) [{length:length}] (gap|opening)|(a|any) [{length:length}] slot|
		(hour|hours|minutes) (free|spare|clear)|(am|are|got|have) [i|we] free|
		(where|wherever|when) (it|that|one) (fits|will fit|would fit)|i can fit|nothing on|
		find [me] [a|an] {length:length} (on|tomorrow|today|this|next|between)`)
	squeezing = pattern.Must(`(squeeze|fit|slot) [in] (a|an|some|my|{count:count})`)
	searching = pattern.Must(`[i|we] (need|want)|any|is there|have i|earliest|first|next|out of|of`)
	booking   = pattern.Must(`book|block|put|schedule|pencil|hold|reserve|stick|pop|add|slot|mark|use|squeeze|fit`)
	late      = pattern.Must(`evening|tonight`)
	ifSo      = regexp.MustCompile(`(?i)\bif (so|there is|i have|i am),? `)

	hours = pattern.Must(`between {from:clock} and {until:clock}|[from] {from:clock} (to|till|until) {until:clock}|
		(after|before) {from:clock}`)
	aDay      = regexp.MustCompile(`(?i)\b(\d\d?(st|nd|rd|th)|(mon|tues|wednes|thurs|fri|satur|sun)day)\b`)
	partOfDay = regexp.MustCompile(`(?i)\b(morning|afternoon|evening)\b`)
	clockTime = regexp.MustCompile(`(?i)^(noon|midday|(\d\d?([:.]\d\d)?|` +
		`one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)( thirty)? ?([ap]m|o'clock)?)$`)
)

var timeKinds = pattern.Kinds{
	"clock":  clockTime.MatchString,
	"count":  counts["count"],
	"length": func(text string) bool { return len(phrase.Durations("a "+text)) == 1 && len(strings.Fields(text)) < 4 },
}

// seeksTime reports whether a clause asks for free time, and does not just say that there is some.
func (c clause) seeksTime() bool {
	s := pattern.NewSentence(c.text, timeKinds)
	asks := c.is(look) || s.Begins(searching) || s.Begins(booking) || s.Has(whichOne)
	return s.Begins(squeezing) && readWindow(c.text).when() != "" || asks && s.Has(ofFreeTime)
}

// freeTime gives the steps of a goal that finds free time and then uses it, or else none.
func freeTime(text string, known Known) []goal.Step {
	if s := pattern.NewSentence(text, timeKinds); !s.Has(ofFreeTime) && !s.Has(squeezing) {
		return nil
	}
	clauses := clausesOf(ifSo.ReplaceAllString(text, ""))
	seeker := slices.IndexFunc(clauses, clause.seeksTime)
	if seeker < 0 || has(ifSo.ReplaceAllString(text, ""), supposing) && !has(text, harmless) {
		return nil
	}
	var said, purpose string
	var deeds []clause
	for i, c := range clauses {
		books := c.books()
		switch {
		case books:
			c.kind = goal.Event
			deeds = append(deeds, c)
		case i > seeker && !c.is(setting, aside):
			deeds = append(deeds, c)
			continue
		case i < seeker && !c.is(setting, aside, look):
			return nil
		case i == seeker && c.is(look):
			purpose = cmp.Or(purpose, labelIn(c.slots["what"]))
		default:
			purpose = cmp.Or(purpose, labelIn(c.text))
		}
		said = join(said, c.text+",")
	}
	r := &reader{text: text, known: known}
	r.useTime(readWindow(said).subject(clauses[seeker].text), r.gather(deeds), purpose, said)
	if r.lost {
		return nil
	}
	return r.steps
}

// books reports whether a clause puts something in the time that is found.
func (c clause) books() bool {
	return c.is(goal.Event) || begins(c.text, booking) && c.is(broken, goal.Other, setting, detail)
}

// useTime writes the search, and the deeds that take its finding. purpose names an event that has no label.
func (r *reader) useTime(free goal.Subject, requests []request, purpose, said string) {
	need := goal.Need{Want: goal.Gap}
	r.find(free, need)
	r.steps[0].Subject.About = said
	for _, req := range requests {
		r.topic = []goal.Subject{free}
		switch t := readTiming(join(req.slots["first"], req.slots["rest"])); {
		case req.is(goal.Event):
			step := goal.Step{Kind: goal.Event, Label: cmp.Or(labelIn(req.text), purpose), Need: need}
			r.steps = append(r.steps, step)
		case req.is(goal.Remind, goal.Alarm) && t.when == "":
			step := goal.Step{Kind: req.kind, Label: t.label, Link: t.link, Shifts: t.shifts, Need: need}
			r.steps = append(r.steps, step)
		case req.is(goal.Draft):
			r.offer(req, need)
		default:
			r.lost = true
		}
	}
}

// offer writes a draft that gives the time. Words that ask for that time need no search of their own.
func (r *reader) offer(req request, need goal.Need) {
	from := len(r.steps)
	r.draft(req)
	r.steps = append(r.steps[:from], slices.DeleteFunc(r.steps[from:], func(s goal.Step) bool {
		return s.Kind == goal.Find && (s.Subject.Free != "" || has(strings.Join(s.Subject.Asks, " "), ofTime))
	})...)
	r.steps[len(r.steps)-1].Need = need
}

// window is what words say of when free time may be.
type window struct {
	length, hours string
	days          []string
	rest          string // the words without those
}

func readWindow(text string) (w window) {
	s := pattern.NewSentence(text, timeKinds)
	if from, to := firstAfter(s, hours, 0); from < to {
		w.hours = s.Slice(from, to)
		text = strings.Replace(text, w.hours, ",", 1)
		w.hours = asBetween(w.hours)
		if has(text, late) && !strings.HasSuffix(w.hours, "m") {
			w.hours += " pm"
		}
	}
	if days := aDay.FindAllString(text, -1); len(days) > 1 && english.Split(text).Any(among("or which")) {
		for _, day := range days {
			w.days = append(w.days, onThe(day, partOfDay.FindString(text), w.hours != ""))
		}
		text = aDay.ReplaceAllString(text, ",")
	} else if period, rest, named := alarm.PeriodIn(text, time.Now()); named {
		w.days, text = []string{cmp.Or(dayWords(text), period.Name)}, rest
	}
	w.length, w.rest = lengthIn(text)
	return w
}

// asBetween rewords "seven till ten", which could be taken for one time of day.
func asBetween(hours string) string {
	if slots, ok := pattern.NewSentence(hours, timeKinds).Slots(fromTill); ok {
		return "between " + slots["from"] + " and " + slots["until"]
	}
	return hours
}

// dayWords are those that name one day, as they were said.
func dayWords(text string) (words string) {
	for _, m := range phrase.Moments(text, time.Now()) {
		if m.HasDate && words == "" {
			for _, span := range m.Spans {
				words = join(words, text[span.Start:span.End])
			}
		}
	}
	return words
}

func onThe(day, part string, hasHours bool) string {
	if day[0] <= '9' {
		day = "the " + day
	}
	if part == "" || hasHours {
		return "on " + day
	}
	return "on " + day + " in the " + part
}

var ofVacancy = regexp.MustCompile(`(?i)\b(free|spare|clear|open|empty|available) `)

// lengthIn reads "two clear hours" and "my first free half hour".
func lengthIn(text string) (length, rest string) {
	text = ofVacancy.ReplaceAllString(text, "")
	text = strings.NewReplacer("first hour", "an hour", "next hour", "an hour").Replace(text)
	for _, d := range phrase.Durations(text) {
		if d.Value < 24*time.Hour {
			return text[d.Start:d.End], phrase.Cut(text, d.Span)
		}
	}
	return "", text
}

func (w window) when() string {
	var each []string
	for _, day := range w.days {
		each = append(each, join(day, w.hours))
	}
	return cmp.Or(strings.Join(each, goal.OrDay), w.hours)
}

func (w window) subject(asked string) goal.Subject {
	return goal.Subject{Free: asked, When: w.when(), Length: w.length}
}

// glue are the words of such a goal that name no event.
const glue = pointers + " see look check book block put schedule pencil hold reserve stick pop add slot mark " +
	"squeeze fit fits calendar diary gap opening window hour somewhere wherever anywhere where when which need want " +
	"wants like earliest first next got nothing working as for it that then there morning afternoon evening i i'd i've"

// labelIn is the longest run of words that could name an event.
func labelIn(text string) string {
	text = readWindow(text).rest
	words := english.Split(text)
	var best english.Words
	for start, i := 0, 0; i <= len(words); i++ {
		w := words.At(i)
		first, _, _ := strings.Cut(w.Low, "_")
		w.Low = first
		if i < len(words) && (!w.Among(glue) || w.Among("date") && words.At(i+1).Term != "") {
			continue
		}
		if run := contentOf(words[start:i]); len(run.Terms()) > len(best.Terms()) {
			best = run
		}
		start = i + 1
	}
	return best.In(text)
}
