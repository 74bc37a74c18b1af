package lookup

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// topicLasts is how long the last answer is what "she" and "it" mean.
const topicLasts = 10 * time.Minute

// topic is the answer that the conversation is on. At most one of its parts is set.
type topic struct {
	Citation *Citation `json:"article"`
	Entry    *Entry    `json:"entry"`
}

var asides = []string{"memory.source", "memory.right", "control.acknowledge", "control.repeat"}

// topicOf passes over what leaves the subject as it was: thanks, a verdict, or a question about it
// that the library could not answer.
func topicOf(history []turn.Exchange, now time.Time) (t topic) {
	for _, e := range slices.Backward(history) {
		_ = json.Unmarshal(e.Result, &t) // any other result has neither part
		fromLibrary := turn.Family(e.Skill) == family
		aside := slices.Contains(asides, e.Skill)
		unanswered := (fromLibrary || e.Skill == "answer") && readQuestion(e.Heard).pronounAt() >= 0
		switch {
		case now.Sub(e.At) > topicLasts:
			return topic{}
		case fromLibrary && t != topic{}:
			return t
		case !aside && !unanswered:
			return topic{}
		}
		t = topic{}
	}
	return topic{}
}

// pronouns gives each word that points back its plain form.
var pronouns = map[string]string{
	"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "hers": "she",
	"it": "it", "its": "it", "they": "they", "them": "they", "their": "they", "there": "there", "that": "that",
}

// pronounAt finds the word that stands for something outside the question, or gives -1.
func (q question) pronounAt() int {
	const copulas = "is are was were"
	for i, w := range q.Words {
		before, next := q.Words.At(i-1), q.Words.At(i+1)
		joins := w.Low == "that" && (next.Term != "" && !next.Verb && !next.Is("verb") || before.Term != "")
		exists := w.Low == "there" && (before.Among(copulas) || i == 0 && next.Among(copulas))
		switch {
		case pronouns[w.Low] != "" && !joins && !exists:
			if q.namesItsSubject(i) {
				return -1
			}
			return i
		case mayName(w) && !w.Sought && !w.Counted && !w.Verb && before.Low != "how":
			return -1 // it may stand for this
		}
	}
	return -1
}

// namesItsSubject reports whether the pronoun at i means nobody in particular: "what do they speak in Iran".
func (q question) namesItsSubject(i int) bool {
	impersonal := q.Words[i].Among("they it there")
	return impersonal && slices.ContainsFunc(q.splits(), func(s split) bool {
		return len(s.property) > 0 && q.propertyIn(s.property) != nil && s.name[0].Start > q.Words[i].Start
	})
}

// naming words the question with a name for its pronoun.
func (q question) naming(name string) string {
	at := q.pronounAt()
	w, next := q.Words[at], q.Words.At(at+1)
	switch {
	case w.Among("his its their"), w.Low == "her" && next.Term != "" && !next.Verb:
		name += "'s"
	case w.Low == "there":
		name = "in " + name
	}
	return q.Text[:w.Start] + name + q.Text[w.End:]
}

// meant gives the name that a pronoun stands for, and whether that is the article's subject. It may
// be the person who was the answer: "who directed Jaws", and then "when was he born".
func (a *article) meant(pronoun string, last *Citation) (name string, isSubject bool) {
	personal, own := pronoun == "he" || pronoun == "she", a.pronoun()
	gaveAPerson := english.Ask(last.Question).Asks == english.Person && last.Words != ""
	switch {
	case !personal || pronoun == own:
		return a.name(), true
	case gaveAPerson && !strings.Contains(last.Words, ","):
		return last.Words, false
	case own == "":
		return a.name(), true
	}
	return "", false
}

var goesOn = pattern.Must(`[and|so|ok|then] (what|how) about {rest}|and [then] {rest}`)

// instead asks the last question again about something else: "and Peru?". It is empty for any other words.
func instead(said string, last *Citation) string {
	slots, matches := pattern.NewSentence(said, nil).Slots(goesOn)
	other := readQuestion(slots["rest"])
	if !matches || other.formed || !other.Words.Any(mayName) || other.pronounAt() >= 0 {
		return ""
	}
	if last.Subject == "" || !strings.Contains(last.Question, last.Subject) {
		return ""
	}
	name := strings.TrimPrefix(strings.TrimPrefix(other.Text, "for "), "in ")
	return strings.Replace(last.Question, last.Subject, name, 1)
}

// followUp answers from the last answer's article, if the question leans on that. Otherwise it gives
// the question that is left to search for, which is nil if it is not known what the question is about.
func (s search) followUp(said string, last *Citation) (*Answer, *question, error) {
	a, err := s.shelf.article(s, last.Key)
	if a == nil {
		return nil, nil, err
	}
	subject, at := a.name(), s.pronounAt()
	if at >= 0 {
		var same bool
		if subject, same = a.meant(pronouns[s.Words[at].Low], last); subject == "" {
			return nil, nil, nil
		} else if !same {
			return nil, new(readQuestion(s.naming(subject))), nil
		}
	}
	answer, asked := s.ofSubject(a, at >= 0), s.Text
	if at >= 0 {
		asked = s.naming(subject)
		if answer == nil && s.formed {
			answer = readQuestion(asked).read(s.unhurried, []*article{a}, s.now)
		}
	}
	if answer != nil {
		answer.Citation.Question, answer.Citation.Subject = asked, subject
		if answer.Citation.Next == (place{}) {
			answer.Citation.Next = last.Next
		}
		return answer, nil, nil
	}
	if again := instead(said, last); again != "" {
		return nil, new(readQuestion(again)), nil
	}
	return nil, s.standalone(), nil
}

// ofSubject answers a question that names nothing, such as "and the population?", from an infobox.
func (s search) ofSubject(a *article, points bool) *Answer {
	words := content(s.Words)
	indefinite := s.Words.Any(func(w english.Word) bool { return w.Among("a an") })
	if !points && (len(words) == 0 || indefinite || words.Any(mayName)) {
		return nil
	}
	if answer := a.fact(s.wanted(words), s.now); answer != nil || len(words) > 0 {
		return answer
	}
	if len(s.whole) > 0 || s.Asks == english.Place {
		return a.opening()
	}
	return nil
}

// standalone is nil for a question that makes no sense without the conversation.
func (q question) standalone() *question {
	const enough = 3 // content words, beside which "it" and "they" are seldom more than grammar
	at := q.pronounAt()
	if at >= 0 && (!q.Words[at].Among("it they") || len(content(q.Words)) < enough) {
		return nil
	}
	if !q.Words.Any(mayName) && len(q.whole) == 0 {
		return nil
	}
	return &q
}
