package english

import (
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
)

// Statement is a sentence that says something about a subject. Subject and Value are parts of
// Words. "I put the key in the shed" and "the key is in the shed" have the same three parts.
type Statement struct {
	Text     string // without contractions, fillers or a final stop
	Words    Words
	Subject  Words
	Relation string
	Value    Words
	Single   bool // a new value replaces the old one
	Negative bool
	Hedged   bool // "I think…"
	Former   bool // "I used to…"
	Adds     bool // "also"
	Changes  bool // "now", "new"
	// Role and Name are set when the sentence says who somebody is: "my sister", "Anna".
	Role, Name Words

	start, verb, rest int // where the grammatical subject, its verb and the remainder begin
}

// The relations that several wordings share. Any other is named after its verb.
const (
	Named   = "is named"
	Located = "is at"
	Timed   = "is on"
	Says    = "says" // no verb was found
)

var (
	aside = pattern.Must(`[oh|so|well|ok|hey|and|also|actually|anyway|now] [and|so|also|actually] [by the way|btw|fyi|
		for your information|for the record|for future reference|[just] so you know|you know|from now on|as of today|
		these days|note that]`)
	hedge     = pattern.Must(`i (think|believe|guess|reckon|am (pretty|fairly) sure) [that]|maybe|perhaps|probably`)
	lateDoubt = regexp.MustCompile(`(?i),? i (?:think|believe)$`)
	trailers  = regexp.MustCompile(`(?i)(?:,? (?:by the way|btw|fyi|just so you know)|, (?:ok|okay|thanks))?[. ]*$`)
)

// ReadStatement parses one clause. Whether it is worth keeping is the classifier's matter.
func ReadStatement(text string) Statement {
	whole := Expand(text)
	text, _ = cutLead(whole, aside)
	lead := whole[:len(whole)-len(text)]
	if !Split(text).Has("secret") { // a password keeps its "!"
		text = strings.TrimRight(text, "!. ")
	}
	text = trailers.ReplaceAllString(text, "")
	certain, _ := cutLead(lateDoubt.ReplaceAllString(text, ""), hedge)
	s := Statement{Text: certain, Hedged: certain != text}
	s.Words = Split(s.Text)
	if s.findVerb(); s.verb < 0 {
		s.restoreIs()
	}
	ws := s.Words
	lead = strings.ToLower(lead)
	s.Hedged = s.Hedged || ws.any(setOf("probably maybe perhaps might"))
	s.Adds = ws.any(setOf("also another")) || ws.low(len(ws)-1) == "too" || strings.HasSuffix(s.Text, " as well")
	s.Changes = ws.any(setOf("now new instead")) || strings.Contains(lead, "now") || strings.Contains(lead, "actually")
	if s.verb < 0 {
		s.Subject, s.Relation, s.Value = ws, Says, ws
		return s
	}
	s.Subject = ws[s.start:s.verb]
	for len(s.Subject) > 1 && adverbs[s.Subject[len(s.Subject)-1].Low] {
		s.Subject = s.Subject[:len(s.Subject)-1]
	}
	s.readPredicate()
	s.readApposition()
	return s
}

// restoreIs reads "the key's with Anna" and "bin day: Tuesday" as having a verb.
func (s *Statement) restoreIs() {
	for i, w := range slices.Backward(s.Words[:max(len(s.Words)-1, 0)]) {
		next := s.Words[i+1]
		switch {
		case w.Owner, strings.HasPrefix(s.Text[w.End:], ": "):
			s.Text = s.Text[:w.Start] + possessive.ReplaceAllString(s.Text[w.Start:w.End], "") + " is " + s.Text[next.Start:]
		case i > 0 && strings.HasSuffix(w.Low, "s") && w.Term != "" && selves[s.Words[0].Low] && (next.Numeric() || titles[next.Low] || next.Low == "called"):
			s.Text = s.Text[:w.End-1] + " is " + s.Text[next.Start:]
		default:
			continue
		}
		s.Words = Split(s.Text)
		s.findVerb()
		return
	}
}

func speaker(w Word) bool { return w.Low == "i" || w.Low == "we" }

func (s *Statement) findVerb() {
	ws := s.Words
	s.start, s.verb = subjectStart(ws), -1
	if speaker(ws.At(s.start)) {
		if i := skipAdverbs(ws, s.start+1); i < len(ws) {
			s.verb = i
		}
		return
	}
	for i := s.start + 1; i < min(len(ws), s.start+12); i++ {
		w, before := ws[i], ws[i-1]
		switch {
		case speaker(w) && before.Low == "and":
			s.verb = min(skipAdverbs(ws, i+1), len(ws)-1)
			return
		case s.verb >= 0 && (speaker(w) || questioners[w.Low] || conjunctions[w.Low] || w.Low == "that" || before.Pause):
			return
		case speaker(w), w.Low == "who", (w.Low == "that" || w.Low == "which") && !speaker(ws.At(i+1)):
			// The verb of a relative clause is not the sentence's.
			for i++; auxiliaries[ws.low(i)] && ws.At(i+1).Is("verb") || adverbs[ws.low(i)]; {
				i++
			}
		case auxiliaries[w.Low] && w.Term == "" && before.Low != "to", w.Low == "used_to":
			if s.verb < 0 || !determiners[ws.low(s.verb+1)] {
				s.verb = i
			}
			return
		case s.verb < 0 && finite(ws, s.start, i):
			s.verb = i
		}
	}
}

// subjectStart steps over an opening such as "on Tuesdays" or "last year".
func subjectStart(ws Words) int {
	if first := ws.At(0); prepositions[first.Low] || first.Low == "every" || first.Low == "last" || first.Low == "next" || first.Is("weekday") {
		for i := 1; i < min(len(ws), 7); i++ {
			if speaker(ws[i]) || i > 1 && !prepositions[ws.low(i-1)] && (ws[i].Low == "my" || ws[i].Low == "the") {
				return i
			}
			if auxiliaries[ws[i].Low] {
				break
			}
		}
	}
	return 0
}

func skipAdverbs(ws Words, i int) int {
	for adverbs[ws.low(i)] {
		i++
	}
	return i
}

// finite reports whether word i can be the verb of the subject before it.
func finite(ws Words, start, i int) bool {
	w, before, next := ws[i], ws[i-1], ws.At(i+1)
	if w.Term == "" || before.Owner || determiners[before.Low] || prepositions[before.Low] || w.Capital || w.Owner {
		return false
	}
	head, _, _ := strings.Cut(w.Low, "_")
	inflected := strings.HasSuffix(head, "s") && !strings.HasSuffix(head, "ss") || strings.HasSuffix(head, "ed") || irregular[head] != ""
	if !w.Is("verb") {
		// An unknown verb shows by its place: after a whole subject, and before what may open an object.
		whole := i > start+1 && determiners[ws.low(start)] || Role(before.Term) || nameLike(ws[start:i]) && (i == start+1 || ws[i-1].Capital || titles[ws.low(start)])
		plural := strings.HasSuffix(before.Low, "s") && !inflected && !Known(w.Term) && Role(before.Term) && (prepositions[next.Low] || determiners[next.Low])
		opens := prepositions[next.Low] && next.Low != "of" || determiners[next.Low] || next.Numeric() || next.Capital || selves[next.Low]
		person := Role(before.Term) && !strings.HasSuffix(before.Low, "s") || nameLike(ws[start:i]) && capital(ws[start].written)
		return inflected && whole && !w.Temporal() && (opens || person && next.Term != "") || plural
	}
	if next.Is("verb") && strings.HasSuffix(w.Low, "s") && !strings.HasSuffix(next.Low, "ing") && !strings.HasSuffix(next.Low, "s") && prepositions[ws.low(i+2)] {
		return false // "the library books go back on Friday"
	}
	plural := strings.HasSuffix(before.Low, "s") || before.Low == "children" || ws[start:i].any(setOf("and")) || adverbs[before.Low]
	return inflected || plural && !strings.HasSuffix(w.Low, "ing") || w.Low == "put" || w.Low == "cost" || w.Low == "can_not_stand"
}

// Self reports whether the statement's subject is the person who made it.
func (s Statement) Self() bool { return len(s.Subject) == 1 && speaker(s.Subject[0]) }

// Head is the noun that the subject is about, or the empty word.
func (s Statement) Head() Word {
	if s.Relation == Says || s.Name != nil && s.Relation != Named {
		return Word{}
	}
	return head(s.Subject)
}

// Personal reports whether the statement mentions the person who made it.
func (s Statement) Personal() bool { return s.Words.any(selves) }

// Whom returns the words that say whose fact this is, when it is not the speaker's own:
// "sister" in "my sister's car is red", and "Anna" in "Anna lives in Oslo".
func (s Statement) Whom() (who Words) {
	if s.Relation == Says || s.Subject.any(setOf("i we")) {
		return nil
	}
	h := head(s.Subject)
	for i, w := range s.Subject {
		bare := i == 0 && w.Term != "" && !Known(w.Term) && !w.Numeric()
		owner := w.Owner || w != h && strings.HasSuffix(w.Low, "s") && s.Subject.At(i+1).Term != ""
		if (w.Is("kin") || Role(w.Term)) && (owner || w == h) || bare && (owner || s.human()) || w.Owner && w.Capital {
			who = append(who, w)
		}
	}
	return who
}

// human reports whether what is said of the subject is said of people.
func (s Statement) human() bool {
	if s.Name != nil || !nameLike(s.Subject) {
		return s.Name != nil
	}
	return s.Relation == "is also" || s.Relation == "has" || strings.HasPrefix(s.Relation, "measures") || s.Words.Has("feeling") ||
		s.Words.any(setOf("lives moved works born allergic married drives plays speaks studies drinks eats takes wears owes teaches goes"))
}

// People returns the names of the people and pets that the statement is clearly about.
func (s Statement) People() (names []Words) {
	if s.Name != nil && Role(head(s.Role).Term) {
		names = append(names, s.Name)
	} else if who := s.Whom(); len(who) > 0 && !Role(who[0].Term) {
		name := who[0]
		if next := s.Subject.At(1); next.Term != "" && !name.Owner && !next.Capital && Known(next.Term) && name.Term != name.Low {
			name.Low = strings.TrimSuffix(name.Low, "s") // "toms birthday"
		}
		names = append(names, Words{name})
	}
	if value := s.Value; s.Relation == Located && (value.low(0) == "with" || value.low(0) == "to") && nameLike(value[1:]) {
		names = append(names, value[1:])
	} else if s.Relation == Located && nameLike(value) {
		names = append(names, value)
	}
	return names
}
