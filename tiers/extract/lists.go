package extract

import (
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/memory/english"
)

const longestList = 40

var (
	asksForSteps = pattern.Must(`steps|instructions|directions|method|procedure|checklist|
		how (do|can|should) (i|we|you)|how to|(talk|walk|take) (me|us) through|what (do|should) (i|we) do`)
	asksForThings = pattern.Must(`what [are|were] [the|all the] ingredients|which ingredients|
		(list|read) [me] the ingredients|what (goes|is) (in|into)|
		what [else] (do|does|will|should|must) {who} (need|bring|pack|take)|
		what [else] (do|does|will) {who} have to (bring|pack|take|buy)|what to (bring|pack)`)
	quantity = regexp.MustCompile(`^[\d½¼¾][\d½¼¾/.,]* ?\pL`)
)

// listWords ask for a list, and need not be in it.
const listWords = "steps instructions directions method procedure checklist ingredients talk walk list read " +
	"bring pack buy cook bake recipe"

// list is a run of items in a source.
type list struct {
	items []line
	steps bool
}

// list answers a request for steps or things with the whole list that the question describes.
func (r *reading) list() *Answer {
	asked := pattern.NewSentence(r.question.Text, nil)
	steps, things := asked.Has(asksForSteps), asked.Has(asksForThings)
	counts := r.question.Asks == english.Number || r.question.Asks == english.Time
	if !steps && !things || counts {
		return nil
	}
	q := r.question
	q.terms = slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool { return t.Among(listWords) })
	var best list
	most := 0.0
	path := r.windows[0].passage().Path
	for _, l := range listsIn(r.whole(path)) {
		first := l.items[0]
		if l.steps != steps && (things || first.mark == "") || first.among(r.Rejected) {
			continue
		}
		// The file as a whole may name the subject, but the list itself must be about the deed.
		own := scopeOf(first.lead(), (&window{lines: l.items}).plain())
		fit := q.coverage(own) + q.coverage(scopeOf(first.lead()))/10 + oneIf(l.steps == steps)/20
		if things && len(q.missing(r.fileScope(path))) == 0 && first.introducedAsNeeded() {
			fit = max(fit, 1)
		}
		if unmet, _ := q.qualifiers(own, own); !unmet && fit > max(most, 0.85) {
			best, most = l, fit
		}
	}
	if most == 0 {
		return nil
	}
	return r.answerOfList(best, most >= 1)
}

func (l line) introducedAsNeeded() bool {
	introduction := english.Split(l.above + " " + l.passage.Heading)
	return introduction.Any(func(w english.Word) bool { return w.Among("ingredients bring pack packing need") })
}

func (r *reading) whole(path string) []Passage {
	if r.Whole != nil {
		return r.Whole(path)
	}
	return slices.DeleteFunc(slices.Clone(r.passages), func(p Passage) bool { return p.Path != path })
}

// listsIn finds the lists of a source: lines with bullets or numbers, or that each start with a quantity.
func listsIn(passages []Passage) (lists []list) {
	var before line
	open := false
	for i := range passages {
		for _, l := range linesOf(&passages[i]) {
			numbered := strings.ContainsAny(l.mark, ".)")
			sameLine := before.passage == l.passage && !strings.Contains(l.passage.Text[before.end:l.start], "\n")
			switch {
			case open && sameLine: // an item of two sentences
				items := lists[len(lists)-1].items
				last := &items[len(items)-1]
				last.end, last.plain = l.end, last.plain+" "+l.plain
			case l.mark == "" && (l.field || !quantity.MatchString(l.plain)):
				open = false
			case open && lists[len(lists)-1].steps == numbered && l.passage.Heading == before.passage.Heading:
				lists[len(lists)-1].items = append(lists[len(lists)-1].items, l)
			default:
				if l.above == "" && strings.HasSuffix(before.plain, ":") {
					l.above = before.plain
				}
				lists, open = append(lists, list{items: []line{l}, steps: numbered}), true
			}
			before = l
		}
	}
	return slices.DeleteFunc(lists, func(l list) bool { return len(l.items) < 2 || len(l.items) > longestList })
}

func (r *reading) answerOfList(l list, sure bool) *Answer {
	answer := r.answerOf(&candidate{line: l.items[0], chance: plainFrom})
	answer.Quotes, answer.steps, answer.verdict = nil, l.steps, ""
	if sure {
		answer.Chance = sureFrom
	}
	start := l.items[0].start
	for i, item := range l.items {
		answer.Items = append(answer.Items, strings.TrimRight(item.plain, ".,;"))
		if last := i == len(l.items)-1; last || l.items[i+1].passage != item.passage {
			answer.Quotes = append(answer.Quotes, quoteOf(item.passage, start, item.end))
			if !last {
				start = l.items[i+1].start
			}
		}
	}
	return answer
}

var byNumber = pattern.Must(`(what is|what does|what about|read [me]) [the]
	(rule|step|item|point|clause|question|number) [number] {n} [say|says] [(of|in|on) {source}] [say]`)

// numbered answers "what is rule 3" with the line of that number in the most relevant passage.
func (r *reading) numbered() *Answer {
	slots, _ := pattern.NewSentence(r.question.Text, nil).Slots(byNumber)
	wanted, best := phrase.Numbers(slots["n"]), r.windows[0]
	if len(wanted) != 1 || phrase.Cut(slots["n"], wanted[0].Span) != "" {
		return nil
	}
	if len(ask(slots["source"]).missing(r.fileScope(best.passage().Path))) > 0 {
		return nil
	}
	for _, l := range linesOf(best.passage()) {
		if mark := phrase.Numbers(strings.Trim(l.mark, ".) ")); len(mark) == 1 && mark[0].Value == wanted[0].Value {
			return r.answerOf(&candidate{window: best, line: l, chance: plainFrom})
		}
	}
	return nil
}
