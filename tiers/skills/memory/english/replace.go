package english

import (
	"slices"
	"strings"
)

// Effect is what a new statement does to an earlier one about the same subject.
type Effect int

// The effects.
const (
	Coexists Effect = iota
	Repeats
	Replaces
)

// On says what s does to an earlier statement about the same subject.
func (s Statement) On(earlier Statement) Effect {
	sameValue := slices.Equal(s.Value.Terms(), earlier.Value.Terms())
	verb, earlierVerb := s.MainVerb(), earlier.MainVerb()
	opposed := verb.Is("feeling") && earlierVerb.Is("feeling") && Rivals(Usual(verb.Term), Usual(earlierVerb.Term))
	sameWords := strings.EqualFold(s.valueText(), earlier.valueText()) && !s.Words.Has("time")
	sameThing := slices.Equal(s.Value.Described(), earlier.Value.Described())
	switch {
	case sameValue && opposed && !s.Negative && !earlier.Negative:
		return Replaces
	case s.Relation != earlier.Relation:
		return Coexists
	case sameValue && (s.Negative != earlier.Negative || s.Former):
		return Replaces
	case sameValue && (s.Relation == Says || sameWords):
		if s.valueText() == earlier.valueText() || !s.Subject.Has("slot") { // a password's capitals matter
			return Repeats
		}
		return Replaces
	case sameValue:
		return Replaces // "under the mat" for "on the mat", or "tomorrow" said on another day
	case s.Negative || earlier.Negative || s.Former || s.Adds || s.otherDay(earlier):
		return Coexists
	case s.Single && earlier.Single && (!s.OneOfSeveral() || s.Changes):
		return Replaces
	case sameThing && s.quantified() && earlier.quantified() && !s.pastEvent():
		return Replaces // "I take 20 mg of it" for "I take 10 mg of it"
	}
	return Coexists
}

// valueText is the value as it was typed, with the symbols that end a password.
func (s Statement) valueText() string {
	if len(s.Value) > 0 && s.Subject.Has("secret") {
		return s.Text[s.Value[0].Start:]
	}
	return s.Value.In(s.Text)
}

// MainVerb is the verb that says the most, or the empty word.
func (s Statement) MainVerb() Word {
	return s.Words.At(slices.IndexFunc(s.Words, func(w Word) bool { return w.Verb }))
}

func (s Statement) quantified() bool { return len(s.Value.Described()) < len(s.Value.Terms()) }

// pastEvent reports whether the verb is in the past: two visits do not replace each other.
func (s Statement) pastEvent() bool {
	verb := s.Words.At(s.verb).Low
	return strings.HasSuffix(verb, "ed") || irregular[verb] != "" && verb != "goes"
}

// otherDay reports whether two statements give hours for different days, as opening times do.
func (s Statement) otherDay(earlier Statement) bool {
	days := func(ws Words) string {
		return ws.Without(func(w Word) bool { return !w.Is("weekday") && !oneOf(w.Term, "weekend weekday") }).Key()
	}
	hours := s.Relation != Timed && s.Value.Offers(Number) && earlier.Value.Offers(Number)
	return hours && days(s.Words) != days(earlier.Words)
}
