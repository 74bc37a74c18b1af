package find

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/internal/reader"
	"max/retrieval/tables"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// This file picks, among the values of one type that the texts have, the one that a query is about.

// What a term is worth, by where it stands.
const (
	inLine     = 1.0
	inLead     = 0.8
	inTitle    = 0.7
	inNeighbor = 0.5
	inText     = 0.25
)

const (
	mostRanked = 5
	// closeCall is the lead in score below which another value could as well be meant.
	closeCall = 0.12
	// perRelevance turns the ranking model's scale, of about -11 to 11, into score.
	perRelevance = 0.08
)

// fit is how well a line answers a query.
type fit struct {
	score float64
	// recalled is the part of the score that is for being memory's own answer.
	recalled float64
	// about says that the line's text has all of the query's things, and plainly that they stand near it.
	about, plainly bool
}

func (q query) fit(l *line) fit {
	f := fit{about: true, plainly: true}
	lead, beside, things := l.lead(), l.beside(), q.things()
	worthOf := func(t term) float64 {
		worth := max(inLine*t.in(l.words), inLead*t.in(lead), inTitle*t.in(l.of.title), inNeighbor*t.in(beside))
		if worth == 0 && t.thing {
			return inText * t.in(l.of.prose)
		}
		return worth
	}
	var places, placesFound int
	for _, t := range q.terms {
		worth := worthOf(t)
		if slices.Contains(things, t) {
			onlyRelated := t.Is("trade") && t.in(slices.Concat(l.of.title, l.of.prose, l.words)) < akin
			named := worth > 0 && (t.Capital || t.Owner) && len(things) > 1 // a paper names its people once
			f.about, f.plainly = f.about && worth > 0, f.plainly && (worth > inText && !onlyRelated || named)
			if worth <= inText && t.in(l.of.headings) == 1 { // it has a section of its own, and this is another
				f.score -= inNeighbor
			}
		}
		f.score += inText * float64(oneIf(t.isOnlyIn(l)))
		switch {
		case t.hint:
			worth *= q.hintShare(t)
		case t.place && t.thing && !t.hint:
			places, placesFound = places+1, placesFound+oneIf(worth > 0)
			worth = min(worth, inTitle) + inText*t.in(l.of.title) // a place is named by its title above all
		}
		f.score += worth
	}
	if names := namesIn(filter(q.terms, func(t term) bool { return t.hint && t.thing })); len(things) == 0 {
		borne := filter(names, func(name []term) bool {
			return !slices.ContainsFunc(name, func(t term) bool { return worthOf(t) == 0 })
		})
		f.about, f.plainly = len(borne) > 0 || len(names) == 0, 2*len(borne) >= len(names)
	}
	f.about = f.about && (f.score > 0 || len(things) > 0) && !q.isAnothersIn(l)
	telling := len(things) > 1 && !slices.ContainsFunc(things, func(t term) bool { return t.in(l.words) < 1 })
	f.plainly = f.plainly && (places == 0 || placesFound > 0 || telling)
	if mentions(q.Source, l.of.kind) {
		f.score += inNeighbor
	}
	return f
}

// isAnothersIn reports whether the person asks for their own thing, and their words give it another owner.
func (q query) isAnothersIn(l *line) bool {
	for i, w := range l.words {
		owner := l.words.At(i - 1)
		asked := slices.ContainsFunc(q.terms, func(t term) bool { return t.own && t.thing && t.matches(w) })
		if !asked || !owner.Owner || q.touches(english.Words{owner}) {
			continue
		}
		named := owner.Capital || i == 1 && owner.Term != "" && !english.Known(owner.Term)
		if jotted := l.of.kind == aFact || l.of.kind == aNote; jotted || l.level == 0 {
			return named || jotted && english.Role(owner.Term)
		}
	}
	return false
}

// isOnlyIn reports whether the line has the thing, and no other of its text does. It then tells most.
func (t term) isOnlyIn(l *line) bool {
	has := func(l *line) bool { return l.words.Any(t.matches) }
	return t.thing && !t.place && has(l) && !slices.ContainsFunc(l.of.lines, func(other *line) bool {
		return other.index != l.index && has(other)
	})
}

// hintShare is how much of its worth a hint keeps. All together only break a tie, where the question
// itself says what it wants, but a name or a number always keeps half.
func (q query) hintShare(hint term) float64 {
	specific := func(t term) bool {
		return !t.place && (t.thing || t.Among("fee balance reference code rest remaining final model size address"))
	}
	if !slices.ContainsFunc(q.terms, specific) {
		return 1
	}
	share := inLead / float64(max(2, len(filter(q.terms, func(t term) bool { return t.hint }))))
	if hint.Capital || hint.Numeric() {
		return max(share, inNeighbor)
	}
	return share
}

// beside is the words that a line goes on from. In a file, those are of lines with no value of their own.
func (l *line) beside() (words english.Words) {
	if l.row || l.item {
		return nil
	}
	if next := l.near(1); next != nil && next.block == l.block && l.of.kind != aFile {
		words = next.words
	}
	for _, other := range []*line{l.near(-1), l.near(-2)} {
		if other == nil || other.block != l.block || l.of.kind == aFile && other.hasAValue() && !l.carriesOn() {
			break
		}
		words = slices.Concat(words, other.words)
	}
	return words
}

// carriesOn reports whether a sentence takes its subject from the one before.
func (l *line) carriesOn() bool {
	const subjectless = "it this that they he she renew reply pay book"
	return l.words.At(0).Among(subjectless) || pattern.NewSentence(l.text, nil).Has(replacing)
}

func (l *line) hasAValue() bool {
	timely := func(w english.Word) bool { return w.Temporal() || w.Among("minutes hours") }
	return l.words.Any(timely) || strings.ContainsAny(l.text, currencySigns) || phone.MatchString(l.text)
}

func oneIf(so bool) int {
	if so {
		return 1
	}
	return 0
}

// answer is the part of memory's answer that is used here.
type answer struct {
	Text      string
	Certainty turn.Certainty
	Sources   []turn.Source
	Loose     bool
	Words     string
	Items     []string
	Value     *float64
	Table     *tables.Result
}

func (a answer) known() bool { return len(a.Sources) > 0 && !a.Loose && a.Certainty != turn.Unknown }

// quotes reports whether the answer rests on a line of a file or a message.
func (a answer) quotes(l *line) bool {
	if !a.known() || l.of.kind == aNote || l.of.kind == aFact || a.Sources[0].Path != l.source.Path {
		return false
	}
	quote := emphasis.Replace(strings.Join(strings.Fields(a.Sources[0].Quote), " "))
	return strings.Contains(quote, l.text) || strings.Contains(l.text, quote) || l.row && l.source == a.Sources[0]
}

func (s *search) recall(question string) answer {
	a, asked := s.recalled[question]
	if asked || s.glancing {
		return a
	}
	_, _ = s.read(actions.NewCall("memory.recall", arguments{"question": question}), &a) // unknown, if it fails
	if s.recalled == nil {
		s.recalled = map[string]answer{}
	}
	s.recalled[question] = a
	return a
}

// candidate is a value in a line.
type candidate[V any] struct {
	fit
	phrase.Span
	line  *line
	value V
	// ranked is the part of its score that the ranking model gave.
	ranked float64
	sole   bool
}

func (c candidate[V]) words() string { return c.line.text[c.Start:c.End] }

// isCloseTo reports whether the other could as well be meant. The ranking model cannot tell rows apart.
func (c candidate[V]) isCloseTo(other candidate[V]) bool {
	if c.line.row && other.line.row {
		return c.score-c.ranked-(other.score-other.ranked) < closeCall
	}
	return c.score-other.score < closeCall
}

// picking says how values of one type are found and compared.
type picking[V any] struct {
	question string
	// in gives the values of a line in order. Their scores are what they are worth by themselves.
	in   func(*line) []candidate[V]
	same func(a, b V) bool
}

// pick gives the values that fit a query, the best first. Memory's own answer counts for its line.
func pick[V any](s *search, q query, p picking[V]) (all []candidate[V]) {
	recalled := s.recall(p.question)
	for _, t := range q.withoutOtherFiles(s.shelf(q)) {
		ruledOut := append(q.ruledOut(t), s.onOtherDays(q, t)...)
		for _, l := range t.lines {
			f := q.fit(l)
			if slices.Contains(ruledOut, l) {
				f.score -= outdated
			}
			if recalled.quotes(l) && !q.isAnothersIn(l) && (f.about || recalled.Certainty == turn.Sure) {
				f.recalled = inText * float64(1+oneIf(f.plainly))
				f.about, f.plainly, f.score = true, true, f.score+f.recalled
			}
			if f.about {
				f.score += inLead * s.ownNamesIn(l, q)
			}
			if f.about && s.ctx.Err() == nil {
				all = append(all, scored(q, f, p.in(l), recalled)...)
			}
		}
	}
	byScore := func(a, b candidate[V]) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(all, byScore)
	if len(all) > 1 {
		best := all[:min(len(all), mostRanked)]
		for i, c := range best {
			best[i].ranked = perRelevance * s.relevance(p.question, c.line)
			best[i].score += best[i].ranked
		}
		slices.SortStableFunc(best, byScore)
		rival := func(c candidate[V]) bool { return !p.same(c.value, best[0].value) }
		if i := slices.IndexFunc(best, rival); i > 0 && best[0].isCloseTo(best[i]) {
			best[0].plainly = false
		}
	}
	if len(all) > 0 {
		all[0].sole = q.isBorneOutBy(all[0].line) && !p.hasRival(all)
	}
	return all
}

// pickWords is pick for values that are a stretch of their line.
func (s *search) pickWords(q query, in func(*line) []candidate[string]) []candidate[string] {
	return pick(s, q, picking[string]{question: q.question("what is"), in: in, same: strings.EqualFold})
}

// matchesIn gives what a pattern's first group takes in a line.
func matchesIn(l *line, p *regexp.Regexp) (found []candidate[string]) {
	for _, at := range p.FindAllStringSubmatchIndex(l.text, -1) {
		span := phrase.Span{Start: at[2], End: at[3]}
		found = append(found, candidate[string]{Span: span, line: l, value: l.text[at[2]:at[3]]})
	}
	return found
}

// withoutOtherFiles leaves out the files that the person did not name, if one has the name that they gave.
func (q query) withoutOtherFiles(texts []*text) []*text {
	name := filter(q.terms, func(t term) bool { return t.place && t.thing && !t.hint })
	isNamed := func(t *text) bool {
		return t.kind == aFile && !slices.ContainsFunc(name, func(word term) bool { return word.in(t.title) < 1 })
	}
	if !slices.ContainsFunc(texts, isNamed) {
		return texts
	}
	return filter(texts, func(t *text) bool { return t.kind != aFile || isNamed(t) })
}

// hasRival reports whether another value fits the query at all, or stands anywhere in the best one's text.
func (p picking[V]) hasRival(all []candidate[V]) bool {
	differs := func(c candidate[V]) bool { return !p.same(c.value, all[0].value) }
	return slices.ContainsFunc(all, differs) ||
		slices.ContainsFunc(all[0].line.of.lines, func(l *line) bool { return slices.ContainsFunc(p.in(l), differs) })
}

// isBorneOutBy reports whether a line, with its headings, has each telling word of the description.
func (q query) isBorneOutBy(l *line) bool {
	words := slices.Concat(l.words, l.lead(), l.of.title)
	return len(q.things()) > 0 && !changes(l) && !slices.ContainsFunc(q.terms, func(t term) bool {
		slight := t.Among(asksForDate+" "+asksForList+" day long much many") || !t.Among(sorts) && t.Is("light")
		return (!t.hint || t.Numeric() && !t.Among("one")) && !slight && t.in(words) < akin
	})
}

var clauseJoint = regexp.MustCompile(`[,;] | (and|but|then|or) `)

// scored tells a line's values apart by the words of the clause that each stands in.
func scored[V any](q query, f fit, values []candidate[V], recalled answer) []candidate[V] {
	from := 0
	for i, c := range values {
		until := c.End
		if i == len(values)-1 && !c.line.row {
			until = len(c.line.text)
		} else if i < len(values)-1 && !c.line.row && c.End < values[i+1].Start {
			if at := clauseJoint.FindStringIndex(c.line.text[c.End:values[i+1].Start]); at != nil {
				until += at[0]
			}
		}
		if c.line.row { // the cells before it are the whole row's, and a label is the whole line's
			from = max(from, strings.LastIndex(c.line.text[:c.Start], "; "))
		} else if label := strings.Index(c.line.text[:c.Start], ": "); !strings.Contains(c.line.text[c.Start:], ": ") {
			from = max(from, label)
		}
		own := f
		currency := q.currency(c.line, min(from, c.Start), c.Span)
		if own.score += c.score + currency; len(values) > 1 && currency <= 0 { // a new value is of the same thing
			clause := english.Split(c.line.text[min(from, until):until])
			for _, t := range q.terms {
				own.score -= q.telling(t) * (t.in(c.line.words) - t.in(clause))
			}
			if recalled.quotes(c.line) && recalled.Words != "" && overlaps(recalled.Words, c.words()) {
				own.score += inText / 2
			}
		}
		values[i].fit, from = own, until
	}
	return values
}

// telling is what a value loses if the term stands in another clause of its line. A verb is mostly said of
// one value, a thing less surely, and "due" of them all.
func (q query) telling(t term) float64 {
	switch {
	case t.hint:
		return inNeighbor
	case t.Among("due date time day deadline"):
		return inText / 2
	case t.thing:
		return (inText + inNeighbor) / 2
	}
	return inNeighbor
}

func overlaps(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) }

// relevance is the ranking model's, moved to be above 0. Without the model it is the same for all.
func (s *search) relevance(question string, l *line) float64 {
	const lowest = -12
	if s.glancing {
		return 0
	}
	lead := ""
	for _, heading := range l.under {
		lead += heading.text + " "
	}
	relevance, err := reader.Relevance(s.ctx, question, lead+l.text)
	if err != nil {
		return 0
	}
	return max(0, relevance-lowest)
}

// finding is a line as a Finding, whose value is said in these words.
func (c candidate[V]) finding(value string) Finding {
	found := c.line.finding()
	found.Doubtful, found.Sole = !c.plainly, c.sole
	if value != "" {
		found.Words, found.Said = value, Sentence("I found "+value+" in "+c.line.of.where)
	}
	if found.Doubtful && value != "" {
		found.Said = "I found " + value + " in " + c.line.of.where + ": “" + Sentence(c.line.text) + "”"
	}
	return found
}

func (l *line) finding() Finding {
	return Finding{
		Line:    l.text,
		Said:    "From " + l.of.where + ": “" + Sentence(l.text) + "”",
		Mail:    l.of.mail,
		ofRows:  l.row,
		Sources: []turn.Source{l.source},
	}
}
