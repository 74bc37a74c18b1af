package understanding

import (
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/actions"
)

const (
	mostJoints   = 8 // tried in one sentence
	shortestPart = 3 // words, of a part that is guessed
	surePart     = guessed * sure
	// plainlyParted outranks a phrasing with free text in it.
	plainlyParted = phrased + 0.005
)

// Unable is the class of a request for an ability that MAX lacks, and the group of its topics.
const Unable = "unable"

// UnablePart is the class of such a request beside one that MAX can do.
const UnablePart = Unable + " part"

// InPassing are the words that may end a further request, and add nothing to it.
const InPassing = `while you are (at it|there)|when you (get|have) a (chance|moment|minute)|if you do not mind`

var (
	joint   = pattern.Must(`([oh] and [then|also]|then|oh also) [while you are at it|by the way]`)
	passing = pattern.Must(`(` + InPassing + `) [please]`)
	// afterthought joins two requests, and hardly ever two things.
	afterthought = pattern.Must(`oh (and|also)|and (can|could|would) you|and by the way|while you are (at it|there)`)
)

// exactParts takes a sentence whose every part matches a phrasing. It outranks a phrasing of the
// whole, whose free text would swallow the second part.
func (u *Understanding) exactParts(in Input) Meaning {
	parts := u.split(in, func(part Input) Meaning {
		if meaning := u.phrased(part); u.standsInCompound(meaning) {
			return meaning
		}
		return Meaning{}
	})
	return joined(parts, compound)
}

// mixedParts also takes parts that are guessed, or that MAX cannot do, beside an exact change.
func (u *Understanding) mixedParts(in Input) Meaning {
	parts := u.looseParts(in)
	anchored := slices.ContainsFunc(parts, func(part Meaning) bool {
		return part.Confidence >= phrased && u.changes(part.Readings[0])
	})
	if !anchored {
		return Meaning{}
	}
	return joined(parts, Awaited)
}

// evidentParts needs no exact part where the words announce a second request, or where a phrasing of
// the whole could make no items of its free text.
func (u *Understanding) evidentParts(in Input) Meaning {
	s := u.sentence(in)
	if ends, _ := joints(s); len(ends) < 2 {
		return Meaning{}
	}
	if !s.Has(afterthought) {
		whole := u.phrased(in).Readings
		if len(whole) == 0 || whole[0].Ask == nil || whole[0].Ask.Takes != actions.Items {
			return Meaning{}
		}
	}
	return joined(u.looseParts(in), plainlyParted)
}

func (u *Understanding) looseParts(in Input) []Meaning {
	return u.split(in, func(part Input) Meaning {
		if meaning := u.phrased(part); u.standsInCompound(meaning) {
			return meaning
		}
		if len(pattern.Words(part.Text)) < shortestPart {
			return Meaning{}
		}
		meaning := u.guessed(part)
		switch {
		case meaning.Confidence < surePart:
		case groupOf(meaning.Class) == Unable:
			return single(u.read(part, UnablePart), meaning.Confidence)
		case u.standsInCompound(meaning) && u.changes(meaning.Readings[0]) && meaning.Readings[0].Check == "":
			return meaning
		}
		return Meaning{}
	})
}

// standsInCompound reports whether a part is a request of its own. Words that steer the
// conversation, such as "stop" or "help", are too common inside other sentences.
func (u *Understanding) standsInCompound(m Meaning) bool {
	return isAction(m.Class) && !slices.Contains([]string{"control", "help", "answer"}, groupOf(m.Class))
}

// split cuts a sentence at "and", "then" and punctuation into parts that read accepts, each as
// short as can be. It returns nothing unless they cover the sentence.
func (u *Understanding) split(in Input, read func(Input) Meaning) []Meaning {
	s := u.sentence(in)
	ends, begins := joints(s)
	last, failed := ends[len(ends)-1], map[int]bool{}
	var from func(start int, before actions.Call) []Meaning
	from = func(start int, before actions.Call) []Meaning {
		for i, end := range ends {
			whole := start == 0 && end == last
			if end <= start || whole || failed[begins[i]] {
				continue
			}
			words := in.alone().saying(s.Slice(start, end))
			words.Before = before
			part := read(words)
			if len(part.Readings) == 0 {
				continue
			}
			if end == last {
				return []Meaning{part}
			}
			if rest := from(begins[i], part.Readings[0].Call); rest != nil {
				return append([]Meaning{part}, rest...)
			}
		}
		failed[start] = true
		return nil
	}
	return from(0, actions.Call{})
}

// joints lists where a part could end, and where the next would then begin.
func joints(s *pattern.Sentence) (ends, begins []int) {
	last := len(s.Words)
	for i := last - 1; i > 0; i-- {
		if slices.Contains(s.Ends(passing, i), len(s.Words)) {
			last = i
		}
	}
	for i := 1; i < last-1 && len(ends) < mostJoints; i++ {
		gapStart, gapEnd := s.Words[i-1].End, s.Words[i].Start
		if after := s.Ends(joint, i); len(after) > 0 {
			ends, begins = append(ends, i), append(begins, slices.Max(after))
			i = slices.Max(after)
		} else if gapStart < gapEnd && strings.ContainsAny(s.Text[gapStart:gapEnd], ",.;?") {
			ends, begins = append(ends, i), append(begins, i)
		}
	}
	return append(ends, last), append(begins, len(s.Words))
}

func joined(parts []Meaning, confidence Confidence) Meaning {
	if len(parts) < 2 {
		return Meaning{}
	}
	whole := Meaning{Class: parts[0].Class, Confidence: confidence, Ending: parts[len(parts)-1].Ending}
	for _, part := range parts {
		whole.Readings = append(whole.Readings, part.Readings...)
	}
	return whole
}

// reviewed gives the last word to a skill that can tell when a reading has swallowed a second request.
// Where it could only ask, parts that it has nothing against come first.
func (u *Understanding) reviewed(in Input, won Meaning) Meaning {
	other := u.objection(in, won)
	if other == nil {
		return won
	}
	if other.Ask != nil {
		parts := joined(u.looseParts(in), won.Confidence)
		if len(parts.Readings) > len(won.Readings) && u.objection(in, parts) == nil {
			return parts
		}
	}
	meaning := single(other, won.Confidence)
	meaning.Guessed = won.Guessed
	return meaning
}

func (u *Understanding) objection(in Input, won Meaning) *Reading {
	for _, g := range u.grammars {
		if g.Review == nil {
			continue
		}
		if reading := g.Review(in, won); reading != nil {
			return reading
		}
	}
	return nil
}
