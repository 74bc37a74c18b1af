package find

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/alarm"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// likely is how probable the classifier must find a service for it to be asked.
const likely = 0.5

const (
	ofCalendar = "calendar diary agenda"
	// anyEvent are words for an event that its title need not have.
	anyEvent  = "meeting meetings event events appointment appointments plans schedule " + ofCalendar
	ofContact = "number phone mobile email address birthday"
)

// fromService asks the service that a query is for. It gives errElsewhere if there is none.
func (s *search) fromService(q query, need goal.Need) (Finding, error) {
	words := strings.TrimSpace(cmp.Or(q.ask, q.Source) + " " + q.When)
	o := s.oddsOf(words)
	unplaced := q.Source == "" || q.ask == ""
	plain := need.Want == goal.Words || need.Want == goal.Number
	ofAThing := q.mentions("time") && slices.ContainsFunc(q.things(), isNoName) || // not "the time in Lima"
		q.mentions("nothing free clear empty")
	switch {
	case o.of("weather.") >= likely && unplaced && need.Want != goal.Items && !s.hasFileAbout(q):
		return s.weather(words, o, need)
	case o.of(homeStatus) >= likely && unplaced && plain:
		return s.told(words, homeStatus)
	case o.of("news.headlines") >= likely && unplaced && plain:
		return s.told(words, "news.headlines")
	case mentions(words, "emails mails messages") && len(filter(q.things(), isNoSender)) == 0 && q.Part == "":
		return s.mails(words)
	case o.of(sums...) >= likely && unplaced && plain && !english.Split(words).Self() && q.About == "" && !ofAThing:
		if found, err := s.calculation(words); err == nil {
			return found, nil
		}
	}
	if found, err := s.contact(q, words, need); err == nil {
		return found, nil
	}
	named := q.mentions(ofCalendar) && !mentions(q.Source, "agenda")
	asked := o.of("calendar.find", "calendar.agenda") >= likely || need.Want == goal.Date && q.ask != ""
	asked = asked || need.Want == goal.Words && !mentions(q.ask, asksForFigure) && q.namesAnEvent()
	if named || asked && q.Source == "" && !need.ForCalendar {
		return s.inCalendar(q, need, named)
	}
	return Finding{}, errElsewhere
}

func isNoName(t term) bool { return !t.Capital }

func isNoSender(t term) bool { return !t.Capital && !t.Among("unread new") }

// namesAnEvent reports whether words that an event's title has could be all that the query asks about.
func (q query) namesAnEvent() bool {
	return q.When != "" || q.mentions(anyEvent+" with where when time date day next")
}

// told is an action's reply, taken whole.
func (s *search) told(words, action string) (Finding, error) {
	call, ok := s.readAs(words, action, action)
	if !ok {
		return Finding{}, errElsewhere
	}
	reply, err := s.read(call, nil)
	if err != nil || reply.Certainty == turn.Unknown {
		return Finding{}, errElsewhere
	}
	found := Finding{Line: reply.Text, Said: reply.Text, Sources: reply.Sources}
	if action == homeStatus {
		found.Name = deviceIn(call)
	}
	if amounts := s.amountsIn(&line{text: reply.Text}); len(amounts) == 1 {
		found.Amounts = []Amount{amounts[0].value}
	}
	return found, nil
}

// mails lists the messages that the words pick.
func (s *search) mails(words string) (Finding, error) {
	call, ok := s.readAs(words, "mail.check", "mail.check")
	if !ok {
		return Finding{}, notFound("I can't tell which emails you mean by “%s”.", words)
	}
	var result struct {
		Count    int
		Messages []message
	}
	reply, err := s.read(call, &result)
	found := Finding{Said: reply.Text, Line: reply.Text, Amounts: []Amount{{Value: float64(result.Count)}}}
	for _, m := range result.Messages {
		found.Items, found.Mail = append(found.Items, m.Subject), cmp.Or(found.Mail, m.ID)
	}
	return found, err
}

func (s *search) contact(q query, words string, need goal.Need) (Finding, error) {
	const action = "contact.find"
	wanted := need.Want == goal.Words && mentions(q.ask, ofContact) || need.Want == goal.Date && q.mentions("birthday")
	if !wanted || q.Source != "" && !mentions(q.Source, "contacts book") {
		return Finding{}, errElsewhere
	}
	if !q.mentions("birthday contacts") && s.oddsOf("what is "+words).of(action) < likely/2 {
		return Finding{}, errElsewhere
	}
	found, err := s.told("what is "+Occasion(words), action)
	if err != nil || need.Want != goal.Date {
		return found, err
	}
	l := newText(aFact, "your contacts", "birthday", passageOfWords(found.Line)).lines[0]
	dates := s.momentsIn(l, q)
	if len(dates) == 0 {
		return Finding{}, errElsewhere
	}
	found.Times = []Time{dates[0].value.Time}
	return found, nil
}

// event is the part of a calendar's entry that is used here.
type event struct {
	Kind, Title, Place string
	Start, End         time.Time
	AllDay             bool `json:"all_day"`
}

func (e event) hasPlace() bool { return e.Place != "" }

// periodOf gives the words about time among those of a query, if it has any.
func (s *search) periodOf(q query) string {
	for _, words := range []string{q.ask, q.Source, q.Part} {
		words = strings.NewReplacer("'s", "", "’s", "").Replace(words)
		if _, _, named := alarm.PeriodIn(words, s.now); named && q.When == "" {
			return words
		}
	}
	return q.When
}

// titleWords are the query's words that an event's title must have.
func (q query) titleWords() (words []string) {
	for _, t := range q.terms {
		if t.thing && !t.place && !t.Among(anyEvent) && !t.Temporal() && !t.Numeric() {
			words = append(words, strings.ReplaceAll(t.Low, "_", " "))
		}
	}
	return words
}

// events are those that have the query's words or, if it has none, all those of its period.
func (s *search) events(q query, past bool) ([]event, error) {
	var result struct{ Events []event }
	label, period := strings.Join(q.titleWords(), " "), s.periodOf(q)
	call := actions.NewCall("calendar.find", arguments{"label": label, "which": period, "past": past})
	if label == "" {
		call = actions.NewCall("calendar.agenda", arguments{"when": cmp.Or(period, "coming up")})
	}
	_, err := s.read(call, &result)
	return filter(result.Events, func(e event) bool { return e.Kind == "event" && (past || e.End.After(s.now)) }), err
}

func (s *search) inCalendar(q query, need goal.Need, named bool) (Finding, error) {
	titled := len(q.titleWords()) > 0
	expires := mentions(strings.ReplaceAll(q.ask, "-up", ""), ending) && !q.mentions(anyEvent) && q.When == ""
	if !named && (expires || !titled && !q.mentions(anyEvent+" thing got on")) {
		return Finding{}, errElsewhere
	}
	events, err := s.events(q, need.Past && q.mentions("was were had did last"))
	switch {
	case !named && mentions(q.ask, "where") && !slices.ContainsFunc(events, event.hasPlace):
		return Finding{}, errElsewhere
	case len(events) == 0 && titled, errors.Is(err, errElsewhere):
		return Finding{}, errElsewhere
	case err != nil:
		return Finding{}, err
	case len(events) == 0 && need.Want == goal.Date:
		sought := strings.TrimSpace(q.topic() + " " + q.When)
		return Finding{}, notFound("I found nothing in your calendar for “%s”.", sought)
	}
	if last := len(events) - 1; last >= 0 && pattern.NewSentence(q.ask, nil).Has(beingDone) {
		return s.endOfEvent(events[last*oneIf(!titled)]), nil
	}
	if exact := filter(events, q.isTitleOf); len(exact) > 0 && titled {
		events = exact
	}
	singled := q.asksForOne()
	several := len(events) > 1 && !singled
	if need.Want == goal.Date && !need.Each || titled && need.Want == goal.Words && !strings.HasSuffix(q.ask, "s") ||
		singled {
		events = s.oneOf(events, q)
	}
	found := Finding{Said: "Your calendar has nothing then.", Line: "nothing", Doubtful: several && len(events) == 1}
	for _, e := range events {
		t := Time{At: e.Start, Until: e.End, Timed: !e.AllDay, Title: e.Title}
		found.Times, found.Items = append(found.Times, t), append(found.Items, e.Title+" on "+t.Say(s.now))
	}
	if len(events) > 0 {
		found.Line = strings.Join(found.Items, "; ")
		found.Said = "Your calendar has " + found.Line + "."
	}
	if len(events) == 1 && events[0].Place != "" {
		found.Line += ", at " + events[0].Place
		if mentions(q.ask, "where") {
			found.Said = "Your calendar has " + found.Line + "."
		}
	}
	if len(events) == 1 && !isQuestion(english.Split(q.ask).At(0)) && q.ask != "" {
		found.Name = strings.TrimSpace(q.ask + " " + q.When)
	}
	return found, nil
}

// asksForOne tells "my next meeting" from "my meetings next Thursday".
func (q query) asksForOne() bool {
	words := english.Split(q.ask + " " + q.Source + " " + q.Part)
	for i, w := range words {
		if next := words.At(i + 1); w.Among("first next earliest last") && !next.Is("weekday") &&
			!next.Among("week weekend month") {
			return true
		}
	}
	return false
}

// isTitleOf reports whether an event's title has no word besides the query's: the "board meeting", not its "prep".
func (q query) isTitleOf(e event) bool {
	isOther := func(w english.Word) bool { return w.Term != "" && !q.touches(english.Words{w}) }
	return !english.Split(e.Title).Any(isOther)
}

var beingDone = pattern.Must(`done|finished|finish|finishes|ends|get off|(does|do) {event} end|end of`)

func (s *search) endOfEvent(e event) Finding {
	end := Time{At: e.End, Timed: true}
	line := e.Title + " ends on " + end.Say(s.now)
	return Finding{Times: []Time{end}, Line: line, Said: "In your calendar, " + line + "."}
}

// oneOf picks the first event that has not begun, or the last.
func (s *search) oneOf(events []event, q query) []event {
	if coming := filter(events, func(e event) bool { return !e.AllDay && e.Start.After(s.now) }); len(coming) > 0 {
		events = coming
	}
	if q.mentions("last") {
		return events[max(0, len(events)-1):]
	}
	return slices.Clip(events[:min(1, len(events))])
}

// sayTimes words stretches of free time.
func (s *search) sayTimes(times []Time) string {
	var all []string
	for _, t := range times {
		at := t.At.In(s.now.Location())
		all = append(all, "on "+phrase.SayDate(at, s.now)+" from "+phrase.SayClock(at)+" to "+
			phrase.SayClock(t.Until.In(at.Location())))
	}
	return strings.Join(all, ", and ")
}
