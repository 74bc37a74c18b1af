package alarm

import (
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

// order is a request as understood so far. As a turn's focus, it is what an answer
// completes and what "it" means.
type order struct {
	Kind  string `json:"kind"`
	Verb  string `json:"verb"`
	Label string `json:"label,omitempty"`
	Link  string `json:"link,omitempty"`
	// When holds the words about time, turn by turn. They are read anew each turn, so "in ten
	// minutes" counts from the turn that completes the request.
	When   []string `json:"when,omitempty"`
	Waking bool     `json:"waking,omitempty"`
	Asks   string   `json:"asks,omitempty"` // "when", "what" or "which"
	// Which entries are meant:
	IDs   []string `json:"ids,omitempty"`
	Which string   `json:"which,omitempty"`
}

var (
	namesKind = map[string]pattern.Pattern{
		alarm:    pattern.Must(`alarm|alarms|alarm's|wake|waking|woken|wakeup|awake|awaken|(get|be|am) up|get me (up|out)|buzzer|ring|alert`),
		reminder: pattern.Must(`remind|reminds|reminder|reminders|reminded|reminding|remember|forget|forgot|forgetting|(keep|bear) in mind|recall|notify|alert|nudge|ping|(tell|warn) me|let me know`),
	}
	waking  = pattern.Must(`wake|waking|woken|wakeup|awake|(get|be) up|get me (up|out)`)
	pronoun = pattern.Must(`it|that|this|them|those`)
	// These are other things called alarms.
	otherAlarm = pattern.Must(`(car|smoke|fire|burglar|security|house|home|door|false|monoxide) (alarm|alarms)|alarm (system|code)|arm|disarm`)
	// "Remind me how to…" and "remind me of her name" ask for an answer now.
	recalls  = pattern.Must(`remind me [again] [of] (how|what|why|where|who|which|whether)|remind me (of|about) your`)
	question = pattern.Must(`(what|why|how|who|where|which|when|is|are|do|does|did|should|was|were) {rest}`)
)

var (
	reminding    = pattern.Must(`remind|reminds|reminder|reminders|reminded|reminding|remember|forget|forgot|forgetting`)
	recallsThing = pattern.Must(`remind me of`)
	sometime     = pattern.Must(`later|something|before|after|when`)
	proposal     = pattern.Must(`(when (i|it|we)|(how|what) about|is (it possible|there a way)|do you (mind|think)|do (a|an)) {rest}`)
)

// asks reports whether the words are a question, and not a request in a question's form.
func asks(text string) bool {
	s := pattern.NewSentence(text, nil)
	return s.Is(question) && !s.Is(proposal) && !strings.HasPrefix(pattern.Plain(text), "do not")
}

func verb(kind, name string) router.Verb {
	return func(c router.Call) (skill.Plan, bool) {
		o := order{Kind: kind, Verb: name}
		named := c.Has(namesKind[kind])
		if kind == alarm && c.Has(otherAlarm) || !c.Exact && !named && name != "snooze" {
			return skill.Plan{}, false
		}
		switch name {
		case "set":
			return o.readNew(c)
		case "snooze":
			return snooze(c)
		case "dismiss":
			return dismiss(c)
		case "change":
			var when string
			if o.Which, when = splitChange(c); when != "" {
				o.When = []string{when}
			}
		default:
			o.Which = c.Text
		}
		if last, ok := skill.FocusOf[order](c.Last(), kind); ok && name != "list" && (!named || c.Has(pronoun)) {
			if last.Asks != "" && last.Verb == "set" {
				return skill.Plan{}, false // nothing is set yet; the words answer or drop the question
			}
			o.IDs, o.Which = last.IDs, ""
		}
		return o.plan(c), true
	}
}

func (o order) readNew(c router.Call) (skill.Plan, bool) {
	o.Waking = c.Has(waking)
	var when string
	if o.Kind == alarm {
		when, o.Link, o.Label = readAlarm(c)
	} else {
		when, o.Link, o.Label = readReminder(c.Text, c.Now)
	}
	if when != "" {
		o.When = []string{when}
	}
	if o.Kind == reminder && c.Has(recalls) && (when == "" || o.Link != "to") || !c.Exact && asks(c.Text) {
		return skill.Plan{}, false
	}
	if o.Kind == reminder && when == "" && (!c.Has(reminding) || c.Has(recallsThing) && !c.Has(sometime)) {
		return skill.Plan{}, false // "tell me the way" and "remind me of the total" want an answer now
	}
	if o.Kind == reminder && o.Label == "" && !c.Has(reminding) {
		o.Kind = alarm // "alert me at six" has no subject to ask for
	}
	if elsewhere(c.Text, c.Now) {
		return o.refuse("I only set times by this PC's clock. Ask me what that time is here, then say it again."), true
	}
	return o.plan(c), true
}

var (
	noSubject = pattern.Must(`nothing [in particular|special]|no (reason|label|subject)|just (remind me|a reminder|ring)|anything|whatever`)
	everyOne  = pattern.Must(`all|both|every one|everything|each`)
	places    = []pattern.Pattern{pattern.Must(`first|earlier|earliest|next`), pattern.Must(`second`), pattern.Must(`third`)}
	agreeing  = pattern.Must(`(yes|yeah|yep|right|correct|sure|ok|that one|i do) [please|that one|i do]`)
	lastOne   = pattern.Must(`last|later|latest`)
)

// answer completes the order that a question left open.
func answer(c router.Call) (skill.Plan, bool) {
	o, ok := skill.FocusOf[order](c.Last(), skill.Family(c.Last().Skill))
	words := pattern.NewSentence(c.Text, nil)
	if !ok || asks(c.Text) && !strings.HasPrefix(pattern.Plain(c.Text), "do ") {
		return skill.Plan{}, false
	}
	switch o.Asks {
	case "what":
		when, link, label := readReminder("remind me "+c.Text, c.Now)
		if when != "" && (len(o.When) == 0 || label == "") {
			o.When = append(o.When, when)
		} else {
			link, label = splitLink(c.Text)
		}
		if o.Link, o.Label = link, label; words.Is(noSubject) {
			o.Link, o.Label, o.Asks = "", "", ""
			return o.setEntries(c), true
		}
	case "when":
		when := timeAnswer(c.Text, c.Now)
		if when == "" {
			return skill.Plan{}, false
		}
		o.When = append(o.When, when)
	default:
		if !o.choose(c) {
			return skill.Plan{}, false
		}
	}
	o.Asks = ""
	return o.plan(c), true
}

// timeAnswer reads an answer to "When?", which may lack its preposition: "seven", "ten minutes".
func timeAnswer(text string, now time.Time) string {
	text = newTime.ReplaceAllString(text, "")
	for _, try := range []string{text, "at " + text, "in " + text} {
		if found := phrase.Moments(try, now); len(found) > 0 && len(pattern.Words(phrase.Cut(try, found[0].Spans...))) <= 2 {
			return wordsOf(try, found[0])
		}
	}
	return ""
}

// choose reads the answer to "Which one?".
func (o *order) choose(c router.Call) bool {
	offered := o.candidates(c)
	for i, e := range offered {
		if i < len(places) && c.Has(places[i]) || i == len(offered)-1 && c.Has(lastOne) {
			o.IDs, o.Which = []string{e.ID}, ""
			return true
		}
	}
	if len(offered) == 1 && pattern.NewSentence(c.Text, nil).Is(agreeing) {
		return true
	}
	if c.Has(everyOne) && o.Verb != "change" {
		o.Verb = "cancel_all"
		return true
	}
	o.Which = c.Text
	narrowed := o.candidates(c)
	return len(narrowed) > 0 && len(narrowed) < len(offered)
}

// candidates are the entries that the order could mean.
func (o order) candidates(c router.Call) []Entry {
	all := slices.DeleteFunc(Pending(c.Log), func(e Entry) bool {
		return e.Kind != o.Kind || o.IDs != nil && !slices.Contains(o.IDs, e.ID)
	})
	return readChoice(o.Which, c.Now).among(all, c.Now)
}

func ids(found []Entry) (all []string) {
	for _, e := range found {
		all = append(all, e.ID)
	}
	return all
}
