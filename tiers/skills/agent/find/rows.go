package find

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file picks rows of a table: by what their cells say, by a limit, or as the first or the greatest.

const longestCell = 4 // words

type cell struct{ column, value string }

func (l *line) cells() (all []cell) {
	for part := range strings.SplitSeq(l.text, "; ") {
		if column, value, labelled := strings.Cut(part, ": "); labelled {
			all = append(all, cell{column, value})
		} else if len(all) > 0 {
			all[len(all)-1].value += "; " + part
		}
	}
	return all
}

// says gives the words that a cell affirms, and those that it denies. "Paid: no" denies "paid".
func (c cell) says() (affirmed, denied english.Words) {
	words := english.Split(c.value)
	switch first := words.At(0); {
	case len(words) > longestCell: // a remark
		return nil, nil
	case len(words) == 1 && strings.HasPrefix(first.Low, "un"):
		return words, english.Split(first.Low[len("un"):])
	case len(words) == 1 && first.Among("yes y true x"):
		return english.Split(c.column + " yes"), nil
	case len(words) == 1 && first.Among("no n false"):
		return words, english.Split(c.column)
	case first.Among("0 none empty") && len(words) == 1:
		return english.Split("out empty"), nil
	case first.Among("not no"):
		return nil, words[1:]
	}
	if at, err := time.Parse(time.DateOnly, c.value); err == nil {
		return english.Split(at.Month().String()), nil
	}
	return words, nil
}

// wish is a word that some rows of a table bear out and others do not.
type wish struct {
	english.Word
	column string
	bound  bool // the query names the column, so no other counts
	denied bool
	choice int // those of one column with the same number must all hold: "low or out" has two
}

func (w wish) among(words english.Words) bool {
	return words.Any(func(other english.Word) bool {
		return other.Low == w.Low || w.Term != "" && other.Term != "" && english.Same(w.Term, other.Term)
	})
}

// isIn reports whether a row affirms the word, and gives the column that affirms or denies it.
func (w wish) isIn(row *line) (column string, affirmed bool) {
	for _, c := range row.cells() {
		if yes, no := c.says(); (w.among(yes) || w.among(no)) && (!w.bound || c.column == w.column) {
			return c.column, w.among(yes)
		}
	}
	return "", false
}

func wishesOf(asked string, rows []*line) (all []wish) {
	asked = strings.NewReplacer("n't", " not", "n’t", " not", "run out", "out", "ran out", "out").Replace(asked)
	words, next := english.Split(asked), wish{}
	for i, w := range words {
		switch {
		case w.Among("and or"):
			next.choice++
		case w.Among("not never"):
			next.denied = true
		case w.Term == "" && !w.Among("out yes no"):
		default:
			next.Word = w
			next.column, next.bound = next.namedColumn(words, rows)
			toDo := words.At(i-1).Among("to") && anyAmong(words[:i], "still left yet need")
			if one, tells := next.fitted(rows, toDo); tells {
				all = append(all, one)
			} else if base, negative := strings.CutPrefix(w.Low, "un"); negative && base != "" {
				if one, tells = (wish{Word: english.Split(base)[0], denied: true}).fitted(rows, false); tells {
					all = append(all, one)
				}
			}
		}
	}
	return all
}

// namedColumn is one that has the wish's word in some row, and whose name was asked for too: "sow in March".
func (w wish) namedColumn(asked english.Words, rows []*line) (string, bool) {
	for _, row := range rows {
		for _, c := range row.cells() {
			name := wish{Word: english.Split(c.column).At(0)}
			if yes, _ := c.says(); w.among(yes) && name.Term != w.Term && name.among(asked) {
				return c.column, true
			}
		}
	}
	return "", false
}

// fitted gives a wish its column, and reports whether it tells rows apart. What is still to do is
// denied, unless a cell has that very word: "to pay" is not "paid".
func (w wish) fitted(rows []*line, toDo bool) (wish, bool) {
	affirming := 0
	for _, row := range rows {
		column, affirmed := w.isIn(row)
		w.column, affirming = cmp.Or(w.column, column), affirming+oneIf(affirmed)
		toDo = toDo && !slices.ContainsFunc(row.cells(), func(c cell) bool { return mentions(c.value, w.Low) })
	}
	w.denied = w.denied || toDo
	return w, w.column != "" && affirming < len(rows)
}

// meets reports whether a row has, for each column, all the wishes of one choice.
func meets(row *line, wishes []wish) bool {
	fails := func(w wish) bool {
		_, affirmed := w.isIn(row)
		return affirmed == w.denied
	}
	return !slices.ContainsFunc(wishes, func(w wish) bool {
		return !slices.ContainsFunc(wishes, func(way wish) bool {
			together := filter(wishes, func(o wish) bool { return o.column == w.column && o.choice == way.choice })
			return len(together) > 0 && !slices.ContainsFunc(together, fails)
		})
	})
}

// ruledOut are the rows of a text that the query denies, as "who hasn't paid" does those that say "paid".
func (q query) ruledOut(t *text) []*line {
	rows := filter(t.lines, func(l *line) bool { return l.row })
	wishes := filter(wishesOf(q.ask+" "+q.Part+" and "+q.About, rows), func(w wish) bool {
		return w.denied || strings.HasPrefix(w.Low, "un")
	})
	return filter(rows, func(row *line) bool { return len(wishes) > 0 && !meets(row, wishes[:1]) })
}

// rowsAbout are the rows of a text, if the table as a whole has all that a query names.
func (q query) rowsAbout(t *text) []*line {
	rows := filter(t.lines, func(l *line) bool { return l.row })
	all := slices.Concat(t.title, t.prose)
	for _, row := range rows {
		all = append(all, row.words...)
	}
	lacks := func(thing term) bool {
		return thing.in(all) == 0 && !thing.Among(anyItem+" "+currencies) && !thing.Temporal() && !thing.Is("unit")
	}
	if slices.ContainsFunc(q.things(), lacks) {
		return nil
	}
	return rows
}

var unsettled = regexp.MustCompile(`(?i): (pending|awaiting|waiting|no (reply|response)|not yet|tbc)\b`)

// picked are the rows of a text that the query's words or its limit pick out. They are passing if
// only their names do.
func (q query) picked(t *text) (found listing) {
	asked := readCondition(q.ask+" "+q.Part, goal.Subject{}).compared
	q.terms = filter(q.terms, func(t term) bool { return t.place || mentions(asked.rest, t.Low) })
	rows := q.rowsAbout(t)
	wishes := wishesOf(asked.rest, rows)
	byColumn := slices.ContainsFunc(rows, func(row *line) bool { _, compared := q.comparesIn(row); return compared })
	waiting := len(wishes) == 0 && !asked.stated && !byColumn
	if waiting && !denies(q.ask) && !q.mentions("still yet") {
		return found
	}
	for _, row := range rows {
		amount, has := q.amountIn(row)
		within := !asked.stated || has && asked.holds(amount.Value)
		if byColumn {
			within, _ = q.comparesIn(row)
		}
		if within && meets(row, wishes) && (!waiting || unsettled.MatchString(row.text)) {
			names := func(w wish) bool { return w.among(english.Split(row.rowName())) }
			found.passing = len(wishes) > 0 && len(filter(wishes, names)) == len(wishes)
			found.fit = fit{score: q.fit(row).score + inNeighbor, about: true, plainly: true}
			item := row.rowName()
			asked := filter(row.cellsAsked(q), func(c cell) bool { return !figure.MatchString(c.value) })
			if found.passing && len(asked) == 1 {
				item, found.ofCells = asked[0].value, true // "the gift for Jo" is not "Jo"
			}
			found.lines, found.items = append(found.lines, row), append(found.items, item)
		}
	}
	return found
}

var thanColumn = pattern.Must(`[{what}] (below|under|less than|short of|above|over|more than) [the|its|their] {column}`)

// comparesIn sets a row's first figure against the column that a query gives as the limit: "over budget".
func (q query) comparesIn(row *line) (holds, compared bool) {
	asked := pattern.NewSentence(q.ask+" "+q.Part, nil)
	slots, _ := asked.Slots(thanColumn)
	named := term{Word: english.Split(slots["column"]).At(0), thing: true}
	var figures, limits []float64
	for _, c := range row.cells() {
		value, err := strconv.ParseFloat(strings.TrimLeft(c.value, currencySigns), 64)
		if err == nil && named.Term != "" && named.in(english.Split(c.column)) == 1 {
			limits = append(limits, value)
		} else if err == nil {
			figures = append(figures, value)
		}
	}
	if len(figures) == 0 || len(limits) != 1 {
		return false, false
	}
	return comparison{limit: limits[0], below: !asked.Has(above)}.holds(figures[0]), true
}

func inRows(q query, texts []*text) (best listing) {
	for _, t := range texts {
		if rows := q.picked(t); len(rows.lines) > 0 && rows.score > best.score {
			best = rows
		}
	}
	return best
}

func (s *search) pickedRows(q query) listing { return inRows(q, s.shelf(q)) }

// wholeTable is every row of the one table that a query names. The person must see it.
func wholeTable(q query, texts []*text) (best listing) {
	for _, t := range texts {
		rows := filter(t.lines, func(l *line) bool { return l.row && q.fit(l).about })
		if len(rows) > len(best.lines) && len(q.things()) > 0 {
			best = listing{lines: rows}
		}
	}
	for _, row := range best.lines {
		best.items = append(best.items, row.rowName())
	}
	return best
}

// named counts the query's words in a column's name.
func (q query) named(c cell) (worth float64) {
	for _, t := range q.terms {
		if !t.place {
			worth += t.in(english.Split(c.column))
		}
	}
	return worth
}

// amountIn is the figure of a row that a query means: by its column's name, or else one of money.
func (q query) amountIn(row *line) (best Amount, found bool) {
	most := -1.0
	for _, c := range row.cells() {
		at := figure.FindStringSubmatchIndex(c.value)
		if at == nil || at[0] > 0 || goesOn.MatchString(strings.TrimSpace(c.value[at[7]:])) {
			continue
		}
		value, err := strconv.ParseFloat(strings.ReplaceAll(c.value[at[6]:at[7]], ",", ""), 64)
		amount, worth := Amount{Value: value, Unit: c.value[at[4]:at[5]]}, q.named(c)
		if amount.Unit != "" || mentions(c.column, ofMoney) {
			worth += inText
		}
		if err == nil && worth > most {
			best, most = amount, worth
		}
	}
	return best, most >= 0
}

func (s *search) amountsOf(rows []*line, q query) (found Finding, err error) {
	for _, row := range rows {
		amount, has := q.amountIn(row)
		if !has {
			return found, q.lacking("figures")
		}
		found.Amounts, found.Sources = append(found.Amounts, amount), append(found.Sources, row.source)
	}
	return found, nil
}

// cellsAsked are those whose column a query names, other than the row's name.
func (l *line) cellsAsked(q query) []cell {
	return filter(l.cells(), func(c cell) bool { return q.named(c) > inNeighbor && c.value != l.rowName() })
}

// cellsFor is a row's name, with the cells that a query asks for. If it names no column, it is the whole row.
func (l *line) cellsFor(q query) string {
	asked := l.cellsAsked(q)
	if len(asked) == 0 {
		return l.text
	}
	text := l.rowName()
	for _, c := range asked {
		text += ", " + strings.ToLower(c.column) + " " + c.value
	}
	return text
}

// extremeRow finds the row that comes first or costs most, if that is what a subject asks for.
func (s *search) extremeRow(subject goal.Subject, need goal.Need) (Finding, bool) {
	q := newQuery(subject)
	byAmount := q.mentions(least+" "+greatest) || q.mentions("most") && !q.mentions("recent")
	byDate := q.mentions("earliest soonest") || q.mentions("first next") && q.mentions("which whichever that")
	if !byAmount && !byDate || subject.From+subject.Free != "" || need.Want == goal.Length {
		return Finding{}, false
	}
	q.terms = filter(q.terms, func(t term) bool { return !t.Among(comparing) })
	var rows []*line
	for _, t := range s.shelf(q) {
		some := q.picked(t).lines
		if len(some) < 2 {
			some = q.rowsAbout(t)
		}
		if len(some) > 1 && q.fit(some[0]).score > 0 && (rows == nil || q.fit(some[0]).score > q.fit(rows[0]).score) {
			rows = some
		}
	}
	measure := func(row *line) (float64, bool) {
		if !byAmount {
			at, has := s.dateIn(row, q)
			return float64(at.At.Unix()), has && !s.passed(at)
		}
		amount, has := q.amountIn(row)
		if !q.mentions(least) {
			return -amount.Value, has
		}
		return amount.Value, has
	}
	var best *line
	var lowest float64
	for _, row := range rows {
		if value, has := measure(row); has && (best == nil || value < lowest) {
			best, lowest = row, value
		}
	}
	if best == nil {
		return Finding{}, false
	}
	return s.asFinding(best, q, need, byAmount)
}

// dateIn is the date of a row that a query means.
func (s *search) dateIn(row *line, q query) (Time, bool) {
	best, found := fittest(q, s.datesIn(row, q, goal.Need{Want: goal.Date}))
	return best.Time, found
}

func (s *search) asFinding(row *line, q query, need goal.Need, byAmount bool) (Finding, bool) {
	found, parts := row.finding(), []string{row.rowName()}
	found.Topic, found.Line, found.Items = q.topic(), "", []string{row.rowName()}
	for _, c := range row.cells() {
		if c.value != row.rowName() && q.named(c) > inNeighbor && (!byAmount || !figure.MatchString(c.value)) {
			parts = append(parts, c.value)
		}
	}
	if amount, has := q.amountIn(row); has && byAmount {
		found.Amounts, parts = []Amount{amount}, append(parts, amount.String())
	}
	at, dated := s.dateIn(row, q)
	if at.Title = row.rowName(); dated && (!byAmount || need.Want == goal.Date) {
		found.Times, parts = []Time{at}, append(parts[:1], at.Say(s.now))
	}
	found.Words = strings.Join(slices.Compact(parts), ", ")
	found.Said = Sentence("I compared the rows of " + row.of.where + ", and took " + phrase.Join(slices.Compact(parts)))
	return found, dated || need.Want != goal.Date
}
