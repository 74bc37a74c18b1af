package dialogue

import (
	"fmt"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

var (
	everyOne = pattern.Must(`[the|them] (all|both|everything|each|every one) [of (them|those)]`)
	pointing = strings.Fields(`the my a one that this it is i meant mean for to at on in about of from with called
		named ones which list timer alarm reminder note`)
)

const longestChoice = 8 // words

// answerChoice reads the answer to "Which one?": a place in the row, all of them, or words of a name.
func answerChoice(q *actions.Question, text string) (Answer, bool) {
	words := pattern.NewSentence(text, nil)
	if len(words.Words) > longestChoice {
		return Answer{}, false
	}
	if q.All != "" && words.Is(everyOne) {
		return Answer{Call: q.Call.With(q.All, true)}, true
	}
	named := Named(text, q.Choices)
	switch i, placed := position(words, len(q.Choices)); {
	case len(named) == 1:
		return Answer{Call: q.Call.With(q.Argument, named[0].ID)}, true
	case len(named) > 1:
		return Answer{Call: q.Call, Again: q}, true
	case placed && len(telling(text)) == 1:
		return Answer{Call: q.Call.With(q.Argument, q.Choices[i].ID)}, true
	}
	return Answer{}, false
}

// Named keeps the choices whose names have every telling word of the text.
func Named(text string, choices []actions.Choice) (named []actions.Choice) {
	wanted := telling(text)
	for _, choice := range choices {
		has := telling(choice.Name + " " + choice.Words)
		lacks := func(word string) bool { return !slices.Contains(has, word) }
		if len(wanted) > 0 && !slices.ContainsFunc(wanted, lacks) {
			named = append(named, choice)
		}
	}
	return named
}

// telling gives the words that can tell things apart, in the singular and with numbers as digits.
func telling(text string) (words []string) {
	var kept []string
	for _, word := range pattern.Texts(pattern.Words(text)) {
		if !slices.Contains(pointing, word) {
			kept = append(kept, strings.TrimSuffix(word, "'s"))
		}
	}
	text = strings.Join(kept, " ")
	for _, n := range slices.Backward(phrase.Numbers(text)) {
		text = fmt.Sprintf("%s%g%s", text[:n.Start], n.Value, text[n.End:])
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ":", " ")) {
		words = append(words, strings.TrimSuffix(word, "s"))
	}
	return words
}
