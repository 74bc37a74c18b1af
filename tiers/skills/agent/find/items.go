package find

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/retrieval/document"
	"max/tiers/skills/memory/english"
)

const (
	mostItems   = 100
	longestItem = 12 // words; a longer one is more likely a sentence

	// needed introduces things to get or to take along.
	needed = "ingredients need needs needed bring pack packing buy require requires required supplies kit " +
		"materials shopping carry take takes uses calls pick_up get wants want order"
	// aside heads a list that is not of such things.
	aside = "method steps directions instructions notes tips equipment variations provided included not leave avoid"
)

// items finds a list: one that is laid out as such, the cells of a table, or things named in sentences.
func (s *search) items(q query) (found Finding, err error) {
	texts := s.shelf(q)
	wantsOpen := asksForOpen.MatchString(q.ask + " " + q.Part)
	if wantsOpen {
		if open, ok := stillOpen(q, texts); ok {
			return open, nil
		}
	}
	best := likeliest(q, texts)
	if len(best.items) == 0 || !best.plainly && !best.needed {
		if a := s.recall(q.question("which are")); a.known() && a.Table != nil && len(a.Table.Texts) > 0 {
			found = Finding{Items: a.Table.Texts, Sources: a.Sources, Doubtful: a.Table.Matched > len(a.Table.Rows)}
			found.Said = "I found " + phrase.Count(len(found.Items), "item") + " in " + a.where() + "."
			return found, nil
		}
	}
	if len(best.items) == 0 {
		best = wholeTable(q, texts)
	}
	if len(best.lines) == 1 && best.passing && best.lines[0].of.kind == aFile { // the reading model cuts it out better
		if a := s.recall(q.question("what is")); a.quotes(best.lines[0]) && a.Words != "" &&
			(!strings.Contains(best.items[0], a.Words) || len(strings.Fields(best.items[0])) > longestItem/3) {
			best.items = parted(a.Words)
		}
	}
	if len(best.items) == 0 {
		return s.title(q)
	}
	found = best.lines[0].finding()
	found.Line, found.Sources, found.Doubtful = "", nil, !best.plainly || wantsOpen || len(best.items) > mostItems
	for _, l := range best.lines {
		found.Sources = append(found.Sources, l.source)
	}
	found.Sole = isOnlyListing(q, best, texts)
	found.Items = q.withItsThing(best.items[:min(len(best.items), mostItems)])
	if own, mixed := s.ownItems(q, best); len(own) > 0 {
		found.Items, found.Sole, q.terms = own, false, nil
	} else if mixed && len(q.ownedAmong(found.Items)) == 0 {
		const nameless = "I can't tell which are yours in %s. Tell me your name first."
		return Finding{}, notFound(nameless, best.lines[0].of.where)
	}
	if owned := q.ownedAmong(found.Items); len(owned) > 0 && best.lines[0].item {
		found.Items, found.Doubtful, q.terms = owned, false, nil
	}
	found.Said = "I found " + phrase.Count(len(found.Items), "item") + " in " + best.lines[0].of.where + "."
	context := slices.Concat(best.lines[0].lead(), best.lines[0].of.title)
	if !best.lines[0].item {
		context = append(context, best.lines[0].words...)
	}
	return s.narrowed(found, q, context)
}

// isOnlyListing reports whether a listing bears out the query, no other list, row or sentence could,
// and no other note speaks of one of its items.
func isOnlyListing(q query, best listing, texts []*text) bool {
	for _, t := range texts {
		for _, l := range t.lines {
			lists := l.row || l.item && !l.step
			rival := lists && (t == best.lines[0].of || q.fit(l).about) || len(inSentence(q, l).items) > 0 && !l.item
			amends := t.kind != aFile && slices.ContainsFunc(best.items, func(item string) bool {
				return shareIn(item, l.words) == 1
			})
			if (rival || amends) && !slices.Contains(best.lines, l) {
				return false
			}
		}
	}
	return q.isBorneOutBy(best.lines[0]) && (best.lines[0].item || len(best.lines) == 1)
}

// likeliest is the list, the sentences or the rows that fit a query best.
func likeliest(q query, texts []*text) listing {
	best, spoken := bestList(q, texts), inSentences(q, texts)
	stray := spoken.passing && best.needed && spoken.lines[0].of.kind == aFile && !q.namedIn(spoken.lines[0].text)
	outweighs := spoken.score > best.score+inText && !stray
	if len(best.items) == 0 || len(spoken.items) > 0 && outweighs {
		best = spoken
	}
	if rows := inRows(q, texts); len(rows.items) > 0 {
		unsure := len(best.items) == 0 || !best.plainly && len(rows.items) > 1
		if unsure || !rows.passing && (!best.plainly || best.passing || rows.score > best.score) {
			rows.passing = false
			return rows
		}
	}
	return best
}

// ownedAmong keeps the items that have the name of the person whom the query is about, if only some do.
func (q query) ownedAmong(items []string) []string {
	for _, t := range q.terms {
		owned := filter(items, func(item string) bool { return t.in(english.Split(item)) == 1 })
		if (t.Capital || t.Owner) && q.picks(t.Word) > 0 && len(owned) > 0 && len(owned) < len(items) {
			for i, item := range owned {
				if label, after, _ := strings.Cut(item, ": "); t.in(english.Split(label)) == 1 && after != "" {
					owned[i] = after
				}
			}
			return owned
		}
	}
	return nil
}

// listing is items with the lines that they are from.
type listing struct {
	fit
	lines []*line
	items []string
	// needed says that they are introduced as things to get or bring, and passing that nothing introduces them.
	needed, passing bool
	// ofCells says that the items are cells of the rows that were named.
	ofCells bool
}

// listsIn gives the runs of items in a text. Short lines under a lead-in are items too.
func listsIn(t *text) (lists [][]*line) {
	var run []*line
	for _, l := range append(slices.Clone(t.lines), &line{level: 1}) {
		plain := !l.isDate() && !l.row && !strings.HasSuffix(l.text, ".") && !field.MatchString(l.text)
		short := plain && len(l.words) <= longestItem
		previous := l.of != nil && l.near(-1) != nil
		led := previous && (l.near(-1).level >= plainLevel || l.near(-1).level > 0 && l.level == 0)
		goesOn := previous && len(run) > 0 && !run[0].item
		listed := l.item || short && l.level == 0 && (led || goesOn)
		if len(run) > 0 && (!listed || run[0].step != l.step) {
			lists, run = append(lists, run), nil
		}
		if listed {
			run = append(run, l)
		}
	}
	return lists
}

// introduction is the words that say what a list is of.
func introduction(list []*line) english.Words {
	first := list[0]
	var words english.Words
	if n := len(first.under); n > 0 {
		words = first.under[n-1].words
	}
	if before := first.near(-1); before != nil && before.level == 0 && !before.item {
		words = slices.Concat(words, before.words)
	}
	return words
}

func anyAmong(words english.Words, some string) bool {
	return words.Any(func(w english.Word) bool { return w.Among(some) })
}

// bestList is the list whose introduction fits best. A recipe's parts are one list.
func bestList(q query, texts []*text) (best listing) {
	var rival float64
	for _, t := range texts {
		all := listsIn(t)
		for _, list := range all {
			head := *list[0]
			head.words = introduction(list)
			f := q.fit(&head)
			switch {
			case !f.about, len(list) == 1 && !list[0].item:
				continue
			case q.mentions("steps instructions method"):
				f.score += float64(oneIf(list[0].step))
			case anyAmong(head.words, aside) && !q.mentions("not t"), list[0].step && !anyAmong(head.words, needed):
				f.score -= inLine
			case anyAmong(head.words, needed), quantity.MatchString(list[0].text):
				f.score += inNeighbor
			}
			if slices.Contains(best.lines, list[0]) {
				continue
			}
			if f.score > best.score || len(best.lines) == 0 {
				rival, best = best.score, listing{fit: f, lines: withOtherParts(q, list, all)}
				best.needed = anyAmong(head.words, needed) || quantity.MatchString(list[0].text)
			} else {
				rival = max(rival, f.score)
			}
		}
	}
	best.plainly = best.plainly && best.score-rival >= closeCall
	if open := filter(best.lines, func(l *line) bool { return !l.isTicked() }); len(open) > 0 && !q.asksForTicked() {
		best.lines = open
	}
	for _, l := range best.lines {
		item := strings.TrimRight(l.text, ".,;")
		bare, how, _ := strings.Cut(item, ", ")
		if mentions(how, states) || quantity.MatchString(bare) && !quantity.MatchString(how) {
			item = bare // "1 onion, chopped"
		}
		best.items = append(best.items, item)
	}
	return best
}

// withOtherParts joins "For the sauce" to "For the topping", and the like, under one heading, unless the
// query names the one part.
func withOtherParts(q query, list []*line, all [][]*line) (joined []*line) {
	owner := func(list []*line) *line {
		for _, heading := range slices.Backward(list[0].under) {
			if heading.level < leadInLevel {
				return heading
			}
		}
		return nil
	}
	isPart := func(list []*line) bool {
		under := list[0].under
		headed := len(under) > 0 && under[len(under)-1].level >= leadInLevel
		measured := slices.ContainsFunc(list, func(l *line) bool { return quantity.MatchString(l.text) })
		return headed && measured && !list[0].step && !anyAmong(introduction(list), aside)
	}
	if whole := owner(list); whole != nil && slices.ContainsFunc(q.things(), func(t term) bool {
		return t.in(introduction(list)) == 1 && t.in(slices.Concat(whole.words, whole.of.title)) == 0
	}) {
		return list
	}
	for _, other := range all {
		if other[0] == list[0] || isPart(list) && isPart(other) && owner(other) == owner(list) {
			joined = append(joined, other...)
		}
	}
	return joined
}

// inSentences gathers the things that sentences name, from all those that fit as well as the best.
func inSentences(q query, texts []*text) (best listing) {
	var all []listing
	for _, t := range texts {
		for _, l := range t.lines {
			if found := inSentence(q, l); len(found.items) > 0 {
				all = append(all, found)
			}
		}
	}
	if len(all) == 0 {
		return best
	}
	slices.SortStableFunc(all, func(a, b listing) int { return cmp.Compare(b.score, a.score) })
	best.fit, best.passing = all[0].fit, all[0].passing
	top := q.fit(all[0].lines[0]).score
	for i, each := range all {
		from := each.lines[0].of
		alike := each.passing == best.passing && (from == all[0].lines[0].of || from.kind != aFile)
		if i == 0 || alike && q.fit(each.lines[0]).score >= top-closeCall && !q.mentions(ofADish) {
			best.lines, best.items = append(best.lines, each.lines...), append(best.items, each.items...)
		}
	}
	wordy := func(item string) bool { return len(strings.Fields(item)) > longestItem*2/3 }
	best.plainly = best.plainly && !slices.ContainsFunc(best.items, wordy)
	return best
}

// inSentence gives the things that one sentence names, if it is about the query.
func inSentence(q query, l *line) listing {
	f := q.fit(l)
	noProse := l.row || l.isHeader() || l.level > 0 && len(l.of.lines) > 1
	if !f.about || noProse {
		return listing{}
	}
	if items := q.inStatements(l); l.of.kind != aFile && len(items) > 0 {
		f.score += inNeighbor
		return listing{fit: f, lines: []*line{l}, items: items}
	}
	if l.words.At(0).Among("if") || denies(l.text) != denies(q.ask) {
		return listing{}
	}
	items := filter(thingsIn(l, q), func(item string) bool { return l.of.kind != aFile || !isDated(item) })
	if !slices.ContainsFunc(items, func(item string) bool { return q.isNews(item, l.of) }) {
		if !l.item {
			return listing{}
		}
		item := strings.TrimSuffix(document.Sentences(l.text)[0], ".") // "Mend the gate. Priority: high."
		return listing{fit: f, lines: []*line{l}, items: []string{item}}
	}
	label, _, labelled := strings.Cut(l.text, ":")
	introduced := len(items) > 1 && (anyAmong(l.words, needed) || labelled && q.touches(english.Split(label)))
	if labelled && len(items) == 1 && q.namedIn(label+" "+l.lead().Join()+" "+l.of.title.Join()) {
		introduced = slices.ContainsFunc(q.things(), func(t term) bool { return t.in(english.Split(label)) == 1 })
	}
	if slots, ok := pattern.NewSentence(l.text, nil).Slots(request); ok && !introduced && q.mentions(wishes) {
		items, introduced = []string{strings.TrimRight(slots["deed"], ".?!")}, true
		if q.mentions("bring buy get pack pick_up") {
			items = parted(afterVerb(items[0]))
		}
	}
	if m := urging.FindStringSubmatch(l.text); m != nil && (!introduced || strings.Contains(l.text, "you to ")) {
		items, introduced = parted(m[1]), true
	}
	onlyHinted := len(q.things()) == 0 && q.About != ""
	if introduced {
		f.score += inNeighbor
	} else if onlyHinted || !q.isNamedBy(l) || !q.touches(l.words) || q.mentions(ofADish) {
		return listing{}
	}
	return listing{fit: f, lines: []*line{l}, items: items, passing: !introduced}
}

// isNews reports whether an item has a word that is neither the query's nor, as in a signature, its sender's.
func (q query) isNews(item string, from *text) bool {
	return english.Split(item).Any(func(w english.Word) bool {
		signs := from.kind == aMessage && strings.Contains(strings.ToLower(from.where), w.Low)
		return w.Term != "" && !signs && !slices.ContainsFunc(q.terms, func(t term) bool { return t.Term == w.Term })
	})
}

// isNamedBy reports whether a sentence names all that is asked about. Its title may say whose the thing is.
func (q query) isNamedBy(l *line) bool {
	names := namesIn(q.things())
	first := len(names) > 1 && !slices.ContainsFunc(names[0], func(t term) bool { return t.in(l.words) < 1 })
	return q.namedIn(l.label+" "+l.text) || first && q.namedIn(l.text+" "+l.of.title.Join())
}

const (
	ofADish = "recipe ingredients"
	wishes  = "want wants wanted ask asks asked request requests tasks actions action"
)

var request = pattern.Must(`[also|and] ((can|could|would) you [please|also]|please) {deed}`)

var (
	between = regexp.MustCompile(`(?i)\s*[,;]\s+(?:and\s+|plus\s+)?|\s+(?:and|plus|&)\s+`)
	urging  = regexp.MustCompile(`(?:, please|(?:need|ask|like) you to) (.+, .+?)[.!]?$`)
	remark  = regexp.MustCompile(`\s*\([^)]*\)`)
	leading = regexp.MustCompile(`^(?:[aA]n?|the|[sS]ome|[aA]lso|your)\s+`)
)

func denies(text string) bool {
	const denials = "not never cannot no_longer nothing none isnt arent hasnt havent dont doesnt wont cant"
	bare := strings.NewReplacer("n't", " not", "n’t", " not").Replace(remark.ReplaceAllString(text, ""))
	return mentions(bare, denials)
}

// thingsIn is what a sentence names besides what was asked: "Jo lent me a rake and a hoe".
func thingsIn(l *line, q query) (items []string) {
	rest := rest(l, q)
	if label, after, labelled := strings.Cut(l.text, ": "); labelled && !strings.Contains(label, ",") {
		if rest = after; !q.touches(english.Split(label)) && q.namedIn(after) && len(q.things()) > 0 {
			rest = label
		} else if q.picks(english.Split(after).At(0)) > 0 && isStatement(after) {
			rest = q.object(after)
		}
	}
	listed := afterVerb(l.text)
	if listed != l.text && strings.Contains(listed, ", ") && !strings.Contains(l.text, ": ") {
		rest = listed // the things may have the query's own words: "banana bread needs bananas, flour and eggs"
		if i := strings.LastIndex(listed, " for "); i > strings.LastIndex(listed, " and ") {
			rest = listed[:i]
		}
	}
	for _, item := range parted(afterVerb(rest)) {
		if item = leading.ReplaceAllString(strings.Trim(item, " .!?"), ""); item != "" && !saysWhen(item) {
			items = append(items, item)
		}
	}
	return items
}

func isDated(item string) bool {
	return slices.ContainsFunc(phrase.Moments(item, time.Now()), func(m phrase.Moment) bool { return m.HasDate })
}

// isDate reports whether a line is a date and nothing else, as at the top of a letter.
func (l *line) isDate() bool {
	return !l.item && !l.words.Any(func(w english.Word) bool { return !w.Temporal() && !w.Numeric() })
}

func saysWhen(item string) bool { return english.Split(item).At(0).Among("every due per daily weekly") }

// parted cuts a run of things apart. One with commas has a single "and" that joins: any other is in a name.
func parted(text string) []string {
	last := strings.LastIndex(text, ", ")
	if last < 0 {
		return between.Split(text, -1)
	}
	tail := between.Split(text[last:], 3)[1:]
	if strings.HasPrefix(text[last:], ", and ") {
		tail = []string{text[last+len(", and "):]}
	}
	return append(strings.Split(text[:last], ", "), tail...)
}

// rest is the longest stretch of a line that the query's own words leave.
func rest(l *line, q query) string {
	var best english.Words
	left, start := slices.Clone(q.terms), 0
	for i := 0; i <= len(l.words); i++ {
		hit := slices.IndexFunc(left, func(t term) bool { return t.matches(l.words.At(i)) })
		listing := l.words[start:i].Any(func(w english.Word) bool { return w.Pause }) && len(left) < len(q.terms)
		if i < len(l.words) && (hit < 0 || listing) {
			continue
		}
		stretch := trimmed(l.words[start:i])
		// In "takes a paper filter", the filter that was asked about is part of the answer.
		if hit >= 0 && left[hit].thing && len(stretch) > 0 && stretch[len(stretch)-1] == l.words[i-1] {
			stretch = append(slices.Clone(stretch), l.words[i])
		}
		if len(stretch.Terms()) >= len(best.Terms()) && len(stretch) > 0 {
			best = stretch
		}
		if start = i + 1; hit >= 0 {
			left = slices.Delete(left, hit, hit+1)
		}
	}
	return best.In(l.text)
}

func trimmed(words english.Words) english.Words {
	slight := func(w english.Word) bool { return w.Term == "" || w.Is("deictic") || w.Among(needed+" recipe") }
	for len(words) > 0 && (slight(words[0]) || words[0].Is("feeling")) {
		words = words[1:]
	}
	for len(words) > 0 && slight(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// afterVerb drops all up to a word such as "bring", if that stands before the first comma.
func afterVerb(text string) string {
	words := english.Split(text)
	from := 0
	for i, w := range words {
		if w.Among(needed) && i+1 < len(words) {
			from = i + 1
		}
		introduces := from == 0 && words[0].Preposition() // "For the outing, bring…"
		if (w.Pause || w.Low == "and") && !introduces {
			break
		}
	}
	for from > 0 && from+1 < len(words) && words[from].Among("to for are is me us") {
		from++
	}
	return text[words.At(from).Start:]
}
