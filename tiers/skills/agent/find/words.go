package find

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/retrieval/tables"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/summarize"
	"max/tiers/turn"
)

const (
	asksForList   = "ingredients bring pack steps items things supplies"
	asksForPrice  = "much cost costs price amount total charge charges charged fee balance"
	asksForFigure = asksForPrice + " many number owe excess code reference"
	asksForDate   = "when date time deadline"
)

// words finds what answers a query, whatever its type.
func (s *search) words(q query) (Finding, error) {
	if found, err := s.typed(q); err == nil {
		return found, nil
	}
	if q.wantsAPlace() {
		return s.place(q)
	}
	if q.ask+q.Part == "" || len(filter(q.terms, func(t term) bool { return !t.place && !t.Among("say says") })) == 0 {
		return s.whole(q)
	}
	recalled := s.recall(q.question("what is"))
	if recalled.known() && recalled.Table != nil && q.callsFor(recalled.Table.Operation) {
		return fromTable(recalled, q), nil
	}
	if q.mentions("average") {
		if found, ok := s.inTables(q, "what is", tables.Average); ok {
			return found, nil
		}
	}
	all := s.pickWords(q, func(l *line) []candidate[string] { return s.statementIn(l, q, recalled) })
	if q.mentions("code reference ref") && (len(all) == 0 || !hasACode.MatchString(all[0].line.text)) {
		if found, err := s.quoted(q); err == nil || len(all) == 0 {
			return found, err
		}
	}
	if len(all) == 0 {
		return Finding{}, q.lacking("answer")
	}
	found := all[0].finding("")
	found.Line, _ = english.Dated(found.Line, all[0].line.written, s.now, true)
	several := len(between.Split(q.ask, -1))
	if recalled.quotes(all[0].line) && recalled.Certainty == turn.Sure && several == 1 {
		found.Words, found.Doubtful = recalled.Words, false
	}
	if best := all[0].line; best.row {
		if found.Words = ""; len(best.cellsAsked(q)) >= several {
			found.Line = tiedRows(all, q)
		}
		found.Said = "From " + best.of.where + ": “" + Sentence(found.Line) + "”"
	} else if fields := q.fieldsWith(best); len(fields) > 1 {
		found.Words, found.Line, found.Sole = strings.Join(fields, ", "), "", false
		found.Said = "From " + best.of.where + ": “" + Sentence(found.Words) + "”"
	} else if _, value, _ := strings.Cut(best.text, ": "); field.MatchString(best.text) && found.Words == "" {
		found.Words = value
	}
	return found, nil
}

// fieldsWith gives a field with those beside it, if the query names only their heading: "the measurements".
// Otherwise it gives all that have its label.
func (q query) fieldsWith(l *line) (fields []string) {
	const mostFields = 6
	label, _, _ := strings.Cut(l.text, ":")
	headed := !q.touches(l.words) && english.Split(q.ask).Any(english.Word.Plural)
	for _, other := range l.of.lines {
		belongs := other.block == l.block && (headed || strings.HasPrefix(other.text, label+":"))
		bothFields := field.MatchString(l.text) && field.MatchString(other.text)
		if belongs && bothFields && !other.isHeader() && len(fields) < mostFields {
			fields = append(fields, strings.TrimSuffix(other.text, "."))
		}
	}
	return fields
}

// callsFor reports whether the words ask for what was done with a table: "the serial number" is no count.
func (q query) callsFor(operation tables.Operation) bool {
	switch operation {
	case tables.Count:
		return q.mentions("many count") || strings.Contains(q.ask, "the number of")
	case tables.Sum:
		return q.mentions("much many total sum all altogether combined spent spend spending cost owe")
	default:
		return true
	}
}

// tiedRows gives the cells that are asked for, of each row that fits as well as the best.
func tiedRows(all []candidate[string], q query) string {
	const mostTied = 8
	best := all[0].line
	tied := filter(best.of.lines, func(l *line) bool {
		return l.row && q.fit(l).about && q.fit(l).score == q.fit(best).score && len(l.cellsAsked(q)) > 0
	})
	if len(tied) < 2 || len(tied) > mostTied || mentions(q.ask, "i my our we") {
		tied = []*line{best}
	}
	var cells []string
	for _, row := range tied {
		cells = append(cells, row.cellsFor(q))
	}
	return strings.Join(cells, "; ")
}

var (
	asksForPhone = pattern.Must(`phone|telephone|mobile|contact number|number (to|for|of)|(his|her|their) number`)
	asksWhatFor  = pattern.Must(`(what|whatever) {who} (need|needs|to buy|to get|to take)`)
	andAPlace    = pattern.Must(`(time|date|day) and [the] (place|venue|room|location|address)|
		when and where|where and when`)
	asksTheHour = pattern.Must(`what time`)
	howMany     = pattern.Must(`how many`)
	amountOf    = pattern.Must(`how much {stuff}`)
)

// typed finds a list, a phone number, a date or a price, if that is what the words ask for.
func (s *search) typed(q query) (Finding, error) {
	asked, words := pattern.NewSentence(q.ask+" "+q.Part, nil), english.Split(q.ask)
	number := slices.IndexFunc(words, func(w english.Word) bool { return w.Low == "number" })
	owned := words.At(number-1).Owner || words.At(number-1).Low == "the" && mentions(q.About, "ring call phone")
	switch {
	case q.mentions(asksForList + " " + ownTasks), asked.Begins(asksWhatFor) && !asked.Begins(asksTheHour):
		return s.items(q)
	case mentions(q.ask, "which who everything everyone anything whatever ones") && len(s.pickedRows(q).lines) > 1:
		return s.items(q)
	case asked.Begins(howMany) && len(s.pickedRows(q).lines) > 1 && !s.pickedRows(q).passing:
		return s.count(q.Subject)
	case (owned || asked.Has(asksForPhone)) && !mentions(q.ask, "reference policy order account serial booking"):
		return s.phoneNumber(q)
	case mentions(q.ask+" "+q.Part, asksForDate+" day") && !mentions(q.ask, asksForFigure+" how_long") &&
		!asked.Has(andAPlace):
		if found, err := s.date(q, goal.Need{Want: goal.Date, Timed: q.mentions("time")}); !found.dayless {
			if err == nil && asked.Begins(asksTheHour) && !found.Times[0].Timed {
				found.Missed = "I found the day for “" + q.topic() + "”, but no time of day."
			}
			return found, err
		}
	case mentions(q.ask, asksForPrice) && (!asked.Begins(amountOf) || words.At(2).Term == "" || q.mentions(ofMoney)):
		all := s.amounts(q)
		if len(all) > 0 && all[0].plainly && strings.ContainsAny(all[0].value.Unit, currencySigns) {
			found := all[0].finding(strings.TrimSuffix(all[0].words(), ","))
			if len(s.amountsIn(all[0].line)) > 1 {
				found.Line = ""
			}
			return found, nil
		}
	}
	return Finding{}, errElsewhere
}

var (
	phoneShaped = regexp.MustCompile(`(?:^|[^\w-])((?:\+\d|\(?0\d|\(\d{3}\)|\d{3}[ .-])[\d ().-]{2,14}\d\d)\b`)
	isCode      = regexp.MustCompile(`\b[A-Z]{4,}\b|(?i:\b(code|reference)\b)`)
	otherNumber = "reference ref policy account order serial member membership microchip fax"
)

func (s *search) phoneNumber(q query) (Finding, error) {
	all := s.pickWords(q, func(l *line) []candidate[string] {
		return filter(matchesIn(l, phoneShaped), func(c candidate[string]) bool {
			label := l.text[strings.LastIndexAny(l.text[:c.Start], ";,")+1 : c.Start]
			return phone.MatchString(c.value) && !mentions(label, otherNumber)
		})
	})
	if len(all) == 0 {
		return Finding{}, errElsewhere
	}
	found := all[0].finding(all[0].value)
	if all[0].line.row {
		found.Line = all[0].line.rowName() + ", " + all[0].value
	}
	return found, nil
}

var (
	toQuote  = regexp.MustCompile(`(?i:quote|quoting|use|enter|mention) ["“]?([A-Z]+-?\d[A-Z\d-]*)`)
	hasACode = regexp.MustCompile(`(?i:\b(code|ref|reference|number|pin)\b)|[A-Z]-?\d`)
	hasPlace = regexp.MustCompile(`(?:\bat|\bin|,) (?:the )?\p{Lu}[\pL'’]+ \p{Lu}`)
)

// quoted finds a code that its text does not call one: "ring them and quote OAK12".
func (s *search) quoted(q query) (Finding, error) {
	all := s.pickWords(q, func(l *line) []candidate[string] { return matchesIn(l, toQuote) })
	if len(all) == 0 {
		return Finding{}, q.lacking("answer")
	}
	found := all[0].finding(all[0].value)
	found.Line = ""
	return found, nil
}

// statementIn takes a line for an answer if it has a word of the question, and something more.
func (s *search) statementIn(l *line, q query, recalled answer) []candidate[string] {
	adds := l.words.Any(func(w english.Word) bool {
		return w.Term != "" && !slices.ContainsFunc(q.terms, func(t term) bool { return t.matches(w) })
	})
	asked := filter(q.terms, func(t term) bool { return !t.place })
	says := slices.ContainsFunc(asked, func(t term) bool { return t.in(l.words) > 0 })
	heads := l.level > 0 && len(l.of.lines) > 1
	hasFigure := isCode.MatchString(l.text) || len(phrase.Numbers(l.text)) > 0 || l.words.Any(english.Word.Numeric)
	lacksFigure := q.mentions(asksForFigure) && !hasFigure
	if q.mentions(asksForPrice+" many") && !q.mentions("number "+asksForDate) {
		if len(s.amountsIn(l))+len(phrase.Durations(l.text)) == 0 {
			return nil
		}
		says = says || strings.ContainsAny(l.text, currencySigns)
	}
	lacksDate := q.mentions(asksForDate) && len(phrase.Moments(l.text, s.now))+len(phrase.Durations(l.text)) == 0
	lacksPhone := q.mentions("phone telephone mobile") && q.mentions("number") && !phone.MatchString(l.text)
	if q.wantsACode() && phoneShaped.MatchString(l.text) && !anyAmong(l.words, codes+" number") {
		return nil
	}
	if q.wantsACode() && !l.words.Any(english.Word.Numeric) && !allCapitals.MatchString(l.text) &&
		!l.gives(asked) || !recalled.quotes(l) && (!adds || !says || heads || lacksFigure || lacksDate || lacksPhone) {
		return nil
	}
	c := candidate[string]{Span: phrase.Span{End: len(l.text)}, line: l, value: l.text}
	if !l.row && l.gives(asked) {
		c.score = inLead
	}
	if mentions(q.ask, "where venue") && hasPlace.MatchString(l.text) {
		c.score += inNeighbor
	}
	return []candidate[string]{c}
}

const codes = "confirmation reference ref code serial tracking"

var allCapitals = regexp.MustCompile(`\b[A-Z]{4,}\b`)

func (q query) wantsACode() bool {
	return mentions(q.ask, codes) && mentions(q.ask, "number reference ref code")
}

// gives reports whether a value follows the last of the terms: "Model: NQ-740", "the code is 7294".
func (l *line) gives(asked []term) bool {
	for i, w := range l.words {
		next := l.words.At(i + 1)
		labels := strings.HasPrefix(l.text[w.End:], ":") || next.Among("is") || next.Numeric()
		if len(asked) > 0 && asked[len(asked)-1].in(l.words[i:i+1]) > inNeighbor && labels {
			return true
		}
		if n := len(asked); n > 1 && asked[n-1].Among("number") && asked[n-2].matches(w) && isCoded(l.text[w.End:]) {
			return true // "Flight NW482"
		}
	}
	return false
}

var isCoded = regexp.MustCompile(`^ #?[A-Z]*-?\d{2}`).MatchString

// named is the text that a query names as a whole.
func (s *search) named(q query) (*text, error) {
	texts := filter(s.shelf(q), func(t *text) bool {
		return len(t.lines) > 0 && (q.fit(t.lines[0]).about || len(q.terms) == 0 && q.mentions(t.kind))
	})
	if len(texts) == 0 {
		return nil, notFound("I couldn't find “%s”.", q.topic())
	}
	return slices.MaxFunc(texts, func(a, b *text) int {
		return cmp.Compare(q.fit(a.lines[0]).score, q.fit(b.lines[0]).score)
	}), nil
}

// whole gives the beginning of the text that a query names.
func (s *search) whole(q query) (Finding, error) {
	t, err := s.named(q)
	if err != nil {
		return Finding{}, err
	}
	var all []string
	for _, l := range t.lines {
		all = append(all, Sentence(l.text))
	}
	found := t.lines[0].finding()
	found.Line, found.Said = clip(strings.Join(all, " ")), "I read "+t.where+"."
	return found, nil
}

// gist gives the key sentences of the text that a query names.
func (s *search) gist(q query) (Finding, error) {
	t, err := s.named(q)
	if err != nil {
		return Finding{}, err
	}
	sentences, sources := summarize.Brief(t.passages)
	if len(sentences) == 0 {
		return Finding{}, notFound("I found no sentences to summarize in %s.", t.where)
	}
	return Finding{
		Topic:   "in short, from " + t.where,
		Words:   strings.Join(sentences, " "),
		Said:    "I picked the key sentences of " + t.where + ".",
		Mail:    t.mail,
		Sources: sources,
	}, nil
}

func fromTable(a answer, q query) Finding {
	found := Finding{Words: a.Words, Said: a.Text, Sources: a.Sources}
	if labels := phrase.Join(a.Table.Labels); labels != a.Words && !strings.Contains(q.ask, labels) {
		found.Words = strings.TrimSuffix(labels+", "+a.Words, ", ")
	}
	if a.Value != nil {
		found.Amounts = []Amount{{Value: *a.Value, Unit: a.Table.Unit}}
	}
	return found
}

func (a answer) where() string { return filepath.Base(a.Sources[0].Path) }
