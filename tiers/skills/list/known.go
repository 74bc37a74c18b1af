package list

import (
	"strings"
	"sync"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding/classify"
)

// vocabulary is how words are used in the items of the skill's examples.
type vocabulary struct {
	alone      map[string]bool // as a whole item
	beforeMore map[string]bool // with more of the item after it, as "fish" is in "fish sauce"
}

var known = sync.OnceValue(func() vocabulary {
	v := vocabulary{alone: map[string]bool{}, beforeMore: map[string]bool{}}
	examples, _ := classify.ReadExamples(data) // training has read them too
	for _, e := range examples {
		for _, span := range e.Spans {
			if span.Slot == "item" {
				v.add(strings.Fields(strings.ToLower(e.Text[span.Start:span.End])))
			}
		}
	}
	return v
})

func (v vocabulary) add(words []string) {
	if len(words) == 1 {
		v.alone[words[0]] = true
	}
	for i, word := range words[:len(words)-1] {
		if !pattern.NewSentence(words[i+1], nil).Has(linking) {
			v.beforeMore[word] = true
		}
	}
}

var linking = pattern.Must(`and|of|for|to|from|with|in|on|at`)

// betweenKnown finds the spaces between two items that the tagger may have run together, as in
// "eggs milk": the first word is only ever a whole item, and so may the second be.
func betweenKnown(text string) (cuts []phrase.Span) {
	v, words := known(), pattern.Words(text)
	if len(words) <= 2 { // two words alone are more often one thing
		return nil
	}
	for i := 1; i < len(words); i++ {
		before, next := words[i-1], words[i]
		adjoin := next.Start == before.End+1 && text[before.End] == ' '
		if adjoin && v.alone[before.Text] && !v.beforeMore[before.Text] && v.alone[next.Text] {
			cuts = append(cuts, phrase.Span{Start: before.End, End: next.Start})
		}
	}
	return cuts
}
