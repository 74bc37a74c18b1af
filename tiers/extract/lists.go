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
	asksForSteps = pattern.Must(`steps|routine|process|instructions|directions|method|procedure|checklist|
		how (do|can|should) (i|we|you)|how to|(talk|walk|take) (me|us) through|what (do|should) (i|we) do`)
	asksForThings = pattern.Must(`what [are|were] [the|all the] ingredients|which ingredients|
		(list|read) [me] the ingredients|what (goes|is) (in|into)|
		what [else|all] (do|does|will|should|must|am|is|are) {who} (need|bring|pack|take)|
		what [else] (do|does|will) {who} have to (bring|pack|take|buy|send)|what to (bring|pack)|
		what [else] (is|has|have) {who} got to (bring|pack|take|buy|send)`)
	quantity = regexp.MustCompile(`^[\d½¼¾][\d½¼¾/.,]* ?\pL`)
)

// listWords ask for a list, and need not be in it.
const listWords = "steps instructions directions method procedure checklist ingredients talk walk list read " +
	"bring pack buy cook bake recipe routine process"

// list is a run of items in a source.
type list struct {
	items []line
	steps bool
}

// wantsList reports whether a question may ask for steps, or for things.
func (q question) wantsList() (steps, things bool) {
	if q.kind != nil || q.Asks == english.YesNo {
		return false, false
	}
	asked := pattern.NewSentence(q.Text, nil)
	return asked.Has(asksForSteps), asked.Has(asksForThings)
}

// asLine makes one line of a list, so that it is weighed like any other.
func (l list) asLine() line {
	whole := l.items[0]
	whole.plain = (&window{lines: l.items}).plain()
	whole.worded, whole.field, whole.list = whole.plain, false, &l
	return whole
}

// listsIn finds the lists of a source: lines with bullets or numbers, or that each start with a quantity.
func listsIn(passages [][]line) (lists []list) {
	var before line
	open := false
	for _, lines := range passages {
		bare := isBareList(lines)
		for _, l := range lines {
			if bare {
				l.mark, l.heads, l.section = "-", false, ""
			}
			numbered := strings.ContainsAny(l.mark, ".)")
			sameLine := before.passage == l.passage && !strings.Contains(l.passage.Text[before.end:l.start], "\n")
			switch {
			case open && sameLine: // an item of two sentences
				items := lists[len(lists)-1].items
				last := &items[len(items)-1]
				last.end, last.plain = l.end, last.plain+" "+l.plain
			case l.heads, l.mark == "" && (l.field || !quantity.MatchString(l.plain)):
				open = false
			case open && lists[len(lists)-1].steps == numbered && l.passage.Heading == before.passage.Heading:
				lists[len(lists)-1].items = append(lists[len(lists)-1].items, l)
			default:
				if l.above == "" && introduces(before) {
					l.above = before.plain
				}
				lists, open = append(lists, list{items: []line{l}, steps: numbered}), true
			}
			before = l
		}
	}
	return slices.DeleteFunc(lists, func(l list) bool { return len(l.items) < 2 || len(l.items) > longestList })
}

// isBareList reports whether all under a heading is short lines with no stop, as a web page's list is read.
func isBareList(lines []line) bool {
	const leastItems, longestItem = 3, 8
	return len(lines) >= leastItems && lines[0].passage.Heading != "" && !slices.ContainsFunc(lines, func(l line) bool {
		return l.field || l.mark != "" || strings.ContainsAny(l.plain[len(l.plain)-1:], ".:,?!") ||
			len(strings.Fields(l.plain)) > longestItem
	})
}

var leadsOn = regexp.MustCompile(`(?i)(?::|\b(?:as follows|like this|(?:these|following) steps)\.)$`)

// introduces reports whether a line only announces what comes after it.
func introduces(l line) bool { return leadsOn.MatchString(l.plain) }

// fill puts a list's items in an answer, and quotes them.
func (l list) fill(answer *Answer) {
	answer.Quotes, answer.steps = nil, l.steps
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
