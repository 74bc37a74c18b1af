// Package find looks up what a goal needs, as a typed value with its source: a date, a length, a
// number, some items or a few words. It also tells whether a condition holds. It changes nothing,
// calls only actions that read, and uses no language model.
package find

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/internal/problem"
	"max/retrieval"
	"max/tiers/actions"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/skill"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// Finder is where things are looked for. Library and Embedder may be nil.
type Finder struct {
	Actions    *actions.Registry
	Classifier understanding.Classifier
	Embedder   retrieval.Embedder
	Library    *retrieval.Library
	// Kept lists the person's notes, among the other words that skills keep.
	Kept func(now time.Time) []skill.Kept
	// Understanding reads the parts of a goal that are requests of their own.
	Understanding *understanding.Understanding
}

// Finding is what was found. Its JSON is a stored format.
type Finding struct {
	// Topic is what it is about, in the person's words.
	Topic string `json:"topic,omitempty"`
	// Words are the few that answer, if that is known, and Line is the sentence that says so.
	Words string `json:"words,omitempty"`
	Line  string `json:"line,omitempty"`
	// Said is the finding as a sentence for the person.
	Said string `json:"said,omitempty"`
	// Missed says which of several things was not found.
	Missed string `json:"missed,omitempty"`

	Items   []string      `json:"items,omitempty"`
	List    string        `json:"list,omitempty"` // that the items were read from, or looked for on
	Times   []Time        `json:"times,omitempty"`
	Seconds float64       `json:"seconds,omitempty"`
	Amounts []Amount      `json:"amounts,omitempty"`
	Mail    string        `json:"mail,omitempty"` // the id of the message that it is from
	Name    string        `json:"name,omitempty"` // the person's words for a device or an event
	Sources []turn.Source `json:"sources,omitempty"`
	// Doubtful says that it fits the description only loosely. Sole says that it fits every word, and
	// that no text has another value of its type that could.
	Doubtful bool `json:"doubtful,omitempty"`
	Sole     bool `json:"sole,omitempty"`

	ofRows  bool // it is from a table
	dayless bool // its time is of no day in particular
}

// Settled reports whether it may be acted on unasked. What was read out of a text must have earned that.
func (f Finding) Settled() bool { return !f.Doubtful && (f.Sole || len(f.Sources) == 0) }

// Evidence is the finding with the words that it rests on, for the person to judge.
func (f Finding) Evidence() string {
	switch {
	case len(f.Times) > 1 && f.Words != "":
		return f.Said + " They are " + f.Words + "."
	case f.Line != "" && f.Words != "" && !strings.Contains(f.Said, "“"):
		return strings.TrimSuffix(f.Said, ".") + ": “" + Sentence(f.Line) + "”"
	}
	return f.Said
}

// Time is a date that was found, or a stretch of free time. Its JSON is a stored format.
type Time struct {
	At    time.Time `json:"at"`
	Until time.Time `json:"until,omitzero"`
	Timed bool      `json:"timed,omitempty"` // it has a time of day
	Title string    `json:"title,omitempty"` // what happens then, where there are several or it is an event
}

// Say words the time as seen from now.
func (t Time) Say(now time.Time) string {
	at := t.At.In(now.Location())
	if t.Timed {
		return phrase.SayDate(at, now) + " at " + phrase.SayClock(at)
	}
	return phrase.SayDate(at, now)
}

// search is one look at the person's things.
type search struct {
	*Finder
	ctx context.Context
	now time.Time
	// glancing does without the reading models.
	glancing bool
	// What has been looked up already, by its words.
	shelves  map[string][]*text
	recalled map[string]answer
	ownNames []string
}

// Find gives what a step needs. Its error is a sentence for the person.
func (f *Finder) Find(ctx context.Context, subject goal.Subject, need goal.Need, now time.Time) (Finding, error) {
	return (&search{Finder: f, ctx: ctx, now: now}).find(subject, need)
}

func (s *search) find(subject goal.Subject, need goal.Need) (Finding, error) {
	if found, picked := s.extremeRow(subject, need); picked {
		return found, nil
	}
	if need.Want == goal.Words && subject.Figure == "" {
		if found, worked := s.wholeSum(newQuery(subject)); worked {
			return found, nil
		}
		if found, compared := s.extreme(subject); compared {
			return found, nil
		}
	}
	if need.Want == goal.Words {
		subject.Asks = eachValue(subject.Asks)
	}
	if subject.Figure == "" && subject.Free+subject.From == "" && s.namesSeveral(subject, need) {
		subject.About, need.Each = strings.TrimSpace(subject.Asks[0]+" "+subject.About), true
		subject = apart(subject)
	}
	switch {
	case subject.Free != "":
		found, err := s.gap(subject)
		found.Doubtful = found.Doubtful || !asksForFreeTime(subject)
		return found, err
	case subject.Figure == goal.Count && need.Want != goal.Items:
		return s.count(subject)
	case subject.Figure == goal.Gist && need.Want == goal.Words:
		return s.gist(newQuery(subject))
	case subject.Figure == goal.Sum:
		return s.sum(subject)
	case subject.From != "" && (len(subject.Asks) == 0 || s.hasList(subject.From)):
		return s.onList(subject)
	case len(subject.Asks) > 1:
		return s.several(subject, need)
	}
	found, err := s.one(newQuery(subject), need)
	if err != nil && len(subject.Asks) == 0 && subject.Part != "" && subject.Source != "" { // it may have another name
		subject.Asks, subject.Part = []string{subject.Part}, ""
		if q := newQuery(subject); slices.ContainsFunc(q.things(), func(t term) bool { return !t.place }) {
			return s.one(q, need)
		}
	}
	return found, err
}

var twoValues = pattern.Must(`{first} and {second} (of|for) {thing}`)

// eachValue parts "the address and code of the flat" into the two things that it asks for.
func eachValue(asks []string) []string {
	slots, ok := pattern.NewSentence(strings.Join(asks, " "), nil).Slots(twoValues)
	if !ok || len(asks) > 1 || !isGeneral(slots["first"]) || !isGeneral(slots["second"]) ||
		mentions(slots["first"], asksForDate+" day") && mentions(slots["second"], asksForDate) {
		return asks
	}
	return []string{slots["first"] + " of " + slots["thing"], slots["second"] + " of " + slots["thing"]}
}

// namesSeveral tells "the fair and the play" from "the bring and buy sale", which some text calls so.
func (s *search) namesSeveral(subject goal.Subject, need goal.Need) bool {
	parts := apart(subject).Asks
	if len(subject.Asks) != 1 || len(parts) < 2 || slices.ContainsFunc(parts, isGeneral) ||
		slices.ContainsFunc(parts, isADay) {
		return false
	}
	q, left := newQuery(subject), english.Split(parts[0])
	pair := []string{left.At(len(left) - 1).Term, english.Split(parts[1]).At(0).Term}
	has := func(words english.Words) bool {
		return strings.Contains(" "+strings.Join(words.Terms(), " ")+" ", " "+strings.Join(pair, " ")+" ")
	}
	return !slices.ContainsFunc(s.shelf(q), func(t *text) bool {
		return has(t.title) || has(t.prose) || need.Want == goal.Items && len(q.picked(t).lines) > 1 ||
			slices.ContainsFunc(t.lines, func(l *line) bool { return l.row && has(english.Split(l.rowName())) })
	})
}

// isGeneral reports whether words could be asked of anything: "the date", "where it is".
func isGeneral(ask string) bool {
	particular := func(w english.Word) bool { return w.Term != "" && !w.Among(sorts) && !isContracted(w) }
	return !english.Split(ask).Any(particular)
}

// isADay reports whether words are only a date: "the 7th".
func isADay(ask string) bool {
	return !english.Split(ask).Any(func(w english.Word) bool { return w.Term != "" && !w.Temporal() && !w.Numeric() })
}

func namesNothing(ask string) bool {
	return len(newQuery(goal.Subject{Asks: []string{ask}}).things()) == 0
}

func (s *search) one(q query, need goal.Need) (Finding, error) {
	found, err := s.fromService(q, need)
	if errors.Is(err, errElsewhere) {
		found, err = s.fromMemory(q, need)
		if err != nil || q.strays(found) {
			if further, ok := s.throughAFact(q, need); ok {
				return further, nil
			}
		}
		if loose, ok := s.withFewerWords(q, need, err); ok {
			found, err = loose, nil
		}
	}
	found.Topic = cmp.Or(found.Topic, q.topic())
	return found, err
}

func (s *search) fromMemory(q query, need goal.Need) (Finding, error) {
	switch need.Want {
	case goal.Items:
		if found, worked := s.worked(q); worked {
			found.Items = []string{withoutUnit(found.Topic) + " (" + found.Words + ")"}
			return found, nil
		}
		oneValue := q.Part == "" && mentions(q.ask, asksForFigure+" "+asksForDate)
		if oneValue && !q.mentions(asksForList+" many") {
			found, err := s.words(q)
			found.Topic = q.topic()
			found.Items = []string{strings.TrimSuffix(found.Statement(), ".")}
			return found, err
		}
		return s.items(q)
	case goal.Date:
		return s.date(q, need)
	case goal.Length:
		return s.length(q)
	case goal.Person:
		return s.person(q)
	case goal.Number:
		if mentions(q.ask, "two both") {
			if all := s.rivals(q.Subject); len(all) == 2 {
				return sideBySide(all), nil
			}
		}
		return s.amount(q)
	default:
		if found, worked := s.worked(q); worked {
			return found, nil
		}
		return s.words(q)
	}
}

// several finds each thing that was asked for. For one value, they are one description of it.
func (s *search) several(subject goal.Subject, need goal.Need) (all Finding, err error) {
	if need.Want == goal.Date && need.Each && !slices.ContainsFunc(subject.Asks[1:], isGeneral) {
		return s.dateOfEach(subject, need)
	}
	if need.Want == goal.Date || need.Want == goal.Length {
		all, err = s.one(newQuery(subject), need)
		all.Topic = subject.Asks[0]
		return all, err
	}
	var topics, lines, said []string
	for _, ask := range subject.Asks {
		single := subject
		if single.Asks = []string{ask}; namesNothing(ask) && ask != subject.Asks[0] { // it is about the first
			single.Source += " " + subject.Asks[0]
		}
		found, err := s.one(newQuery(single), need)
		if err != nil && need.Want == goal.Number {
			return Finding{}, err
		}
		if err != nil {
			all.miss(err)
			continue
		}
		topics, lines, said = append(topics, found.Topic), append(lines, found.Statement()), append(said, found.Said)
		all.Items, all.Amounts = append(all.Items, found.Items...), append(all.Amounts, found.Amounts...)
		all.Sources, all.Doubtful = append(all.Sources, found.Sources...), all.Doubtful || found.Doubtful
	}
	all.Topic, all.Line, all.Said = phrase.Join(topics), strings.Join(lines, " "), strings.Join(said, " ")
	return all.unlessEmpty()
}

func (f *Finding) miss(err error) {
	f.Missed = strings.TrimSpace(f.Missed + " " + problem.Of(err).Message)
}

// unlessEmpty fails where each of several things was missed.
func (f Finding) unlessEmpty() (Finding, error) {
	if f.Said == "" && f.Missed != "" {
		return Finding{}, notFound("%s", f.Missed)
	}
	return f, nil
}

// Fact is the finding as a statement about its topic.
func (f Finding) Fact() string {
	if f.Words == "" || f.Topic == "" || isQuestion(english.Split(f.Topic).At(0)) {
		return f.Statement()
	}
	return Sentence(f.Topic + " is " + f.Words)
}

// Statement is the finding as it can stand in a note or a message.
func (f Finding) Statement() string {
	const brief = 80 // bytes
	speaks := f.Line != "" && newQuery(goal.Subject{Asks: []string{f.Topic}}).namedIn(f.Line)
	value := cmp.Or(f.Words, f.Line, phrase.Join(f.Items))
	switch {
	case speaks && (f.Words == "" || len(f.Line) <= brief && len(f.Times) == 0):
		return Sentence(f.Line)
	case f.Topic == "":
		return Sentence(value)
	case len(f.Times) > 0 && f.Words != "":
		return Sentence(Occasion(f.Topic) + ": " + value)
	}
	return Sentence(f.Topic + ": " + value)
}

// Sentence gives words a capital and a full stop.
func Sentence(words string) string {
	words = strings.TrimSpace(words)
	if words == "" || strings.ContainsAny(words[len(words)-1:], ".?!") || strings.HasSuffix(words, ".”") {
		return phrase.Capital(words)
	}
	return phrase.Capital(words) + "."
}

// errElsewhere says that the place that was tried is not where the thing is.
var errElsewhere = errors.New("it is not there")

func notFound(format string, args ...any) error {
	return actions.Refuse(actions.NotFound, format, args...)
}

// read calls an action that only reads, and decodes its result. Any other is refused.
func (s *search) read(call actions.Call, result any) (actions.Reply, error) {
	if action := s.Actions.Get(call.Action); action == nil || action.Risk != actions.Read {
		return actions.Reply{}, fmt.Errorf("I can't look that up: %w", errElsewhere)
	}
	caller := actions.Caller{Actor: audit.Max, Via: actions.Agent}
	plan := s.Actions.Plan(actions.Context{Context: s.ctx, Caller: caller, Now: s.now}, call)
	if plan = plan.Run(s.ctx, func(string) {}); plan.Err() != nil || result == nil {
		return plan.Reply(), plan.Err()
	}
	encoded, err := json.Marshal(plan.Result())
	if err == nil {
		err = json.Unmarshal(encoded, result)
	}
	return plan.Reply(), err
}

type arguments = map[string]any

// readAs gives the call that words make as one class, if it is a call of that action.
func (s *search) readAs(words, class, action string) (actions.Call, bool) {
	request := understanding.Request{Sentence: understanding.Normalize(words), Now: s.now}
	reading := s.Understanding.ReadAs(s.ctx, request, class)
	if reading == nil || reading.Call.Action != action {
		return actions.Call{}, false
	}
	return reading.Call, true
}

// odds are the probabilities of the classes of some words.
type odds map[string]float64

func (s *search) oddsOf(words string) odds {
	guess, _ := s.Classifier.Classify(words, "") // with no odds, no service is asked
	return guess.Odds
}

// of sums the classes that begin in one of these ways.
func (o odds) of(prefixes ...string) (sum float64) {
	for class, p := range o {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(class, prefix) }) {
			sum += p
		}
	}
	return sum
}
