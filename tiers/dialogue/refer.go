package dialogue

import (
	"slices"

	"max/internal/pattern"
)

var (
	pronoun  = pattern.Must(`it|that|this|them|those|these`)
	theOther = pattern.Must(`(the|my) other`)
	lastOne  = pattern.Must(`(last|latest|newest|later|final) (one|item|thing)|the (last|latest|newest|latter)`)
	ordinals = []pattern.Pattern{
		pattern.Must(`first|1st|oldest|earlier one|earliest|former|top one|number (one|1)`),
		pattern.Must(`the second|second (one|item|thing)|2nd|number (two|2)`),
		pattern.Must(`third|3rd|number (three|3)`),
		pattern.Must(`fourth|4th|number (four|4)`),
		pattern.Must(`fifth|5th|number (five|5)`),
	}
)

// noSuchThing is the id of "the other one" when there is no other. It must not come to mean this one.
const noSuchThing = "none"

// Latest lists the things of one kind that were last spoken of, however long ago in the conversation.
func (s State) Latest(kind string) []string {
	for _, topic := range s.earlier {
		if ids := topic.IDs(kind); len(ids) > 0 {
			return ids
		}
	}
	return nil
}

// Ringing lists the things of one kind that ring unanswered, unless the talk has moved on to another.
func (s State) Ringing(kind string) []string {
	ringing := idsOf(s.ringing, kind)
	if latest := s.Latest(kind); len(latest) == 0 || !slices.Contains(ringing, latest[0]) {
		return nil
	}
	return ringing
}

// Resolve gives the ids that "it", "the other one" or "the second one" in the text refer to.
// all is every thing of that kind, in the order that MAX lists them. The result is empty if the
// text points at nothing, and has several ids if it could mean any of them.
func (s State) Resolve(text, kind string, all []string) []string {
	words, latest := pattern.NewSentence(text, nil), s.Latest(kind)
	if words.Has(theOther) {
		others := slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(latest, id) })
		if len(others) == 0 && len(all) > 0 {
			return []string{noSuchThing}
		}
		return others
	}
	listed := all
	if len(latest) > 1 {
		listed = latest
	}
	if i, ok := position(words, len(listed)); ok {
		return listed[i : i+1]
	}
	if words.Has(pronoun) {
		return latest
	}
	return nil
}

// position reads "the second one" and "the last one" among so many things.
func position(words *pattern.Sentence, count int) (int, bool) {
	if count > 0 && words.Has(lastOne) {
		return count - 1, true
	}
	i := slices.IndexFunc(ordinals, words.Has)
	return i, i >= 0 && i < count
}
