package memory

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"max/audit"
	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// The certainty of a fact, by how it was given. From sureFrom up, it is said without a hedge.
const (
	hedged    = 0.6
	sureFrom  = 0.8
	told      = 0.9
	confirmed = 1.0
)

// longestFact is in words. More is a document, and is better read as one.
const longestFact = 100

const polite = `(?:(?:oh|ok|okay|hey|and|also|now|so|please|just|actually)[,:]? )*(?:(?:can|could|would|will) you (?:please )?|i (?:want|need|would like) you to )?(?:please |also )?`

var (
	rememberLead = regexp.MustCompile(`(?i)^` + polite + `(?:remember|memori[sz]e|(?:do not|don['’]?t|never) forget|(?:keep|bear) in mind|you should know|` +
		`i want you to know|(?:save|store|learn) (?:the|this) fact)\b(?: (?:this|something)(?: for me)?[,:.]| for me| this(?: for me)?( (?:my|i|the|our|we)\b))?[,:]?(?: that\b)?,? *`)
	rememberTail = regexp.MustCompile(`(?i)[,.;]? (?:so |please )?(?:remember|do not forget|don['’]?t forget|keep) (?:that|this|it)(?: in mind| for me)?(?:,? please)?[.!]*$`)
	errand       = regexp.MustCompile(`^(?:to|about)\b|^(?:i|we) (?:need|have|have got|must|should|ought) to\b`)
	askWords     = regexp.MustCompile(`^(?:what|where|when|who|which|how|why|if|whether|me|anything)\b`)
)

// explicit returns the words that the person asks to have remembered.
func explicit(text string) (string, bool) {
	text = strings.Join(strings.Fields(text), " ")
	if at := rememberLead.FindStringSubmatchIndex(text); at != nil {
		from := at[1]
		if at[2] >= 0 {
			from = at[2] + 1
		}
		return strings.TrimRight(text[from:], "?"), true
	}
	if at := rememberTail.FindStringIndex(text); at != nil && english.ReadStatement(text[:at[0]]).Complete() {
		return text[:at[0]], true
	}
	return "", false
}

// remember takes "remember that…". An errand is left to the reminders.
func (t *turn) remember() (skill.Plan, bool) {
	text, ok := explicit(t.Text)
	if !ok {
		if t.last.Awaits == aFact && english.ReadStatement(t.Text).Complete() {
			return t.learn(t.Text)
		}
		return pass()
	}
	switch plain := english.Plain(text); {
	case plain == "" && t.last.Answer != "" && t.last.Awaits == "":
		return t.right()
	case plain == "" || plain == "this" || plain == "something" || plain == "something for me" || plain == "this for me":
		return skill.Plan{Skill: "memory.remember", Ending: skill.Unfinished,
			Answer: skill.Answer{Reply: "What should I remember?", Status: skill.Asked, Focus: focus{Awaits: aFact}}}, true
	case errand.MatchString(plain), askWords.MatchString(plain) && (strings.HasSuffix(t.Text, "?") || !strings.Contains(strings.ToLower(t.Text), "that "+plain[:2])):
		return pass()
	}
	if s := english.ReadStatement(text); !s.Complete() && (len(s.Words.Terms()) < 3 || strings.HasSuffix(t.Text, "?")) && !s.Words.Offers(english.Number) {
		return pass()
	}
	return t.learn(text)
}

// noticeSetting takes "the alarm code is 1234" and "my flight is at six" before a skill can mistake
// them for requests.
func (t *turn) noticeSetting() (skill.Plan, bool) {
	s := english.ReadStatement(t.Text)
	if !s.Informs() || forSkill(s.Words) || s.Words.Has("mood") {
		return pass()
	}
	return t.notice()
}

// forSkill reports whether words name something that a skill keeps, as "my alarm" does and "my alarm code" does not.
func forSkill(ws english.Words) bool {
	for i, w := range ws {
		if w.Is("skill") && !ws.At(i+1).Is("slot") || w.Low == "it" && ws.At(i-1).Low == "is" {
			return true
		}
	}
	return false
}

// notice takes a plain statement of fact.
func (t *turn) notice() (skill.Plan, bool) {
	if text, ok := explicit(t.Text); ok && english.ReadStatement(text).Complete() {
		return t.learn(text)
	}
	if len(t.Text) > 20*longestFact || t.answersModel() {
		return pass()
	}
	person := t.last.Person
	for _, clause := range english.Clauses(t.Text) {
		if !english.ReadStatement(english.Resolve(clause, person, map[bool]string{true: "the thing"}[person == "Somebody"])).Informs() {
			return pass()
		}
		person = "Somebody"
	}
	p, ok := t.learn(t.Text)
	p.Unasked = true
	return p, ok
}

// answersModel reports whether the words carry on a conversation with the model, and are about nothing of the person's.
func (t *turn) answersModel() bool {
	last := t.Last()
	return last.Model != "" && strings.HasSuffix(last.Reply, "?") && !english.ReadStatement(t.Text).Personal()
}

// lesson is a set of changes to the facts.
type lesson struct {
	added     []facts.Fact
	ended     map[string]string // a fact, to the one that replaces it
	why       facts.Ending
	confirmed []string
}

func (l lesson) apply(store *facts.Store, tx *audit.Tx) error {
	for _, f := range l.added {
		if f.Ended != "" {
			f.Until = tx.Now
		}
		if err := store.Add(tx, f); err != nil {
			return err
		}
	}
	for old, successor := range l.ended {
		if err := store.End(tx, old, l.why, successor); err != nil {
			return err
		}
	}
	for _, id := range l.confirmed {
		if err := store.Confirm(tx, id, told); err != nil {
			return err
		}
	}
	return nil
}

// learn stores each statement in a text, and says back what it understood.
func (t *turn) learn(text string) (skill.Plan, bool) {
	if n := len(strings.Fields(text)); n > longestFact {
		return plan("memory.remember", skill.Answer{Status: skill.Failed, Certainty: skill.Unknown,
			Reply: fmt.Sprintf("That is too long for a fact: %d words, and I take %d at most. Put it in a file, and I'll read it.", n, longestFact)})
	}
	l := lesson{ended: map[string]string{}, why: facts.Outdated}
	next, thing := focus{Person: t.last.Person}, ""
	var said []string
	for _, clause := range english.Clauses(text) {
		s := english.ReadStatement(english.Resolve(clause, next.Person, thing))
		next.Facts = append(next.Facts, t.add(&l, s, facts.Source{Kind: facts.Told, Quote: t.verbatim(clause)}))
		next.Person, thing = personOf(s), s.Subject.In(s.Text)
		said = append(said, english.Retell(s.Text))
	}
	reply := "Got it: " + phrase.Join(said) + "."
	var before []string
	for _, e := range t.ix.Entries {
		if _, ended := l.ended[e.ID]; ended {
			before, next.Via = append(before, english.Retell(e.Said.Text)), append(next.Via, e.ID)
		}
	}
	answer := skill.Answer{Reply: reply, Focus: next, Act: func(tx *audit.Tx) error { return l.apply(t.store, tx) }}
	if len(before) > 0 {
		answer.Reply += " That replaces what I had."
	} else if len(l.added) == 0 {
		answer.Reply = "Yes, I have that: " + phrase.Join(said) + "."
	}
	return plan("memory.remember", answer)
}

// verbatim returns a part of the request as the person gave it, whatever its spacing.
func (t *turn) verbatim(part string) string {
	if strings.Contains(t.Text, part) {
		return strings.TrimSpace(part)
	}
	if found := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(part), " ", `\s+`)).FindString(t.Text); found != "" {
		return found
	}
	return t.Text
}

// add puts a statement in a lesson, with what it replaces, and returns the id of its fact.
func (t *turn) add(l *lesson, s english.Statement, source facts.Source) string {
	f := t.factOf(s, source)
	keys := append(t.ix.Keys(s.Subject), f.Subject.Key)
	for _, e := range t.ix.Entries {
		if !e.Holds() || e.Question != "" || !slices.Contains(keys, e.Subject.Key) {
			continue
		}
		switch s.On(e.Said) {
		case english.Repeats:
			if e.Certainty < f.Certainty {
				l.confirmed = append(l.confirmed, e.ID)
			}
			return e.ID
		case english.Replaces:
			l.ended[e.ID] = f.ID
		case english.Coexists:
		}
	}
	l.added = append(l.added, f)
	return f.ID
}

// you is the person, as an entity.
var you = facts.Entity{Key: "i", Name: "you", Person: true}

func (t *turn) factOf(s english.Statement, source facts.Source) facts.Fact {
	entity := func(ws english.Words, key string) facts.Entity {
		for len(ws) > 1 && ws[0].Term == "" && !ws[1].Capital || len(ws) > 1 && slices.Contains([]string{"with", "in", "to", "at", "on", "for"}, ws[0].Low) {
			ws = ws[1:]
		}
		person := slices.ContainsFunc(s.People(), func(name english.Words) bool { return name.Key() == ws.Key() })
		return facts.Entity{Key: key, Name: ws.In(s.Text), Person: person}
	}
	f := facts.Fact{ID: audit.NewID(), Statement: s.Text, Source: source, Standing: facts.Standing{Certainty: told},
		Subject: entity(s.Subject, s.Subject.Key()), Object: entity(s.Value, s.Value.Key()),
		Relation: facts.Relation{Name: s.Relation, Single: s.Single}, Vector: match.Vector(t.config.Embedder, s.Text)}
	if f.Subject.Key == "" && s.Personal() {
		f.Subject = you
	}
	if s.Value.Offers(english.Number) { // the order of digits matters
		f.Object.Key = strings.Join(s.Value.Terms(), " ")
	}
	if s.OneOfSeveral() {
		f.Relation = facts.Relation{Name: "includes"}
	}
	if s.Hedged {
		f.Certainty = hedged
	}
	if s.Former {
		f.Ended = facts.Outdated
	}
	return f
}

// personOf is who "he" or "she" would be after a statement.
func personOf(s english.Statement) string {
	if people := s.People(); len(people) > 0 {
		return english.Name(people[0])
	}
	if whom := s.Whom(); len(whom) > 0 {
		return "my " + whom[0].Low
	}
	return ""
}
