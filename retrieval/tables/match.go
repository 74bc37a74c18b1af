package tables

import (
	"slices"
	"strings"
)

// What a word adds to a table's claim on a question.
const (
	wholeMatch = 3 // it is, with its neighbours, all of a name or a value
	partMatch  = 2 // it is in a title, or a part of a name or a value
)

// mention is a run of words that names a column, or several that share those words.
type mention struct {
	columns    []int
	start, end int
	used       bool
}

// match is a question as one table accounts for it.
type match struct {
	*question
	table  *Table
	words  *vocabulary
	tokens []token // a copy, with what this table has taken

	mentions []*mention
	filters  []Filter
	filterAt []int        // the first token of each filter by value
	inTitle  map[int]bool // by token
	score    int
	anchors  int // words that only this table's own could account for
}

// matchTable reports false unless every word is accounted for.
func matchTable(q *question, t *Table) (*match, bool) {
	m := &match{question: q, table: t, words: t.words, tokens: slices.Clone(q.tokens), inTitle: map[int]bool{}}
	for _, step := range []func(start, end int) bool{m.wholePhrase, m.wholeWord, m.title, m.part} {
		m.eachRun(step)
	}
	m.shortValues()
	for i := range m.tokens {
		if !m.tokens[i].taken && !m.opposite(i) && !m.withoutTable(i) {
			return nil, false
		}
	}
	return m, m.combineFilters() && m.flags()
}

// eachRun offers step every run of free words, the longest first.
func (m *match) eachRun(step func(start, end int) bool) {
	const longestRun = 8
	for length := min(longestRun, len(m.tokens)); length > 0; length-- {
		for start := 0; start+length <= len(m.tokens); start++ {
			run := m.tokens[start : start+length]
			if !slices.ContainsFunc(run, m.cannotJoin) && !grammar(run[0]) && !grammar(run[length-1]) &&
				step(start, start+length) {
				take(run)
			}
		}
	}
}

func grammar(t token) bool { return t.role == filler || t.role == conjunction }

func (m *match) cannotJoin(t token) bool { return t.taken || !grammar(t) && !m.words.known[t.stem] }

// run gives the stems of a run without its grammar, and whether all are free to name something.
func (m *match) run(start, end int) (stems []string, nameable bool) {
	nameable = true
	for _, t := range m.tokens[start:end] {
		if !grammar(t) {
			stems, nameable = append(stems, t.stem), nameable && (t.content() || t.role.soft())
		}
	}
	return stems, nameable
}

// wholePhrase takes a whole name or value of several words, even such as "last name" or "Best Buy".
func (m *match) wholePhrase(start, end int) bool {
	stems, _ := m.run(start, end)
	return len(stems) > 1 && (m.column(start, end, true) || m.value(start, end, true))
}

func (m *match) wholeWord(start, end int) bool {
	_, nameable := m.run(start, end)
	if !nameable || end > start+1 {
		return false
	}
	if m.tokens[start].role.soft() && m.isVerb(start) {
		return m.measure(start)
	}
	return m.column(start, end, true) || m.value(start, end, true)
}

// isVerb tells "did I pay" from "is paid", which a Status column may answer.
func (m *match) isVerb(i int) bool {
	t := m.tokens[i]
	return t.stem == "pay" && t.text != "paid" && !m.negated(i)
}

// measure takes a word for a column only if that holds numbers.
func (m *match) measure(i int) bool {
	at := slices.IndexFunc(m.words.columns, func(c columnWords) bool {
		return c.isMoney && slices.Equal(c.core, []string{m.tokens[i].stem})
	})
	return at >= 0 && m.column(i, i+1, true)
}

func (m *match) title(start, end int) bool {
	t := m.tokens[start]
	if _, nameable := m.run(start, end); !nameable || end > start+1 || !slices.Contains(m.words.title, t.stem) {
		return false
	}
	// In "electricity usage", a word of the title may also be what tells two columns apart.
	if !m.partOfMeasure(start) {
		m.credit(start, end, partMatch)
	}
	m.inTitle[start] = true
	return true
}

func (m *match) partOfMeasure(i int) bool {
	for column, c := range m.words.columns {
		if m.table.Columns[column].Kind == Number && slices.Contains(c.name, m.tokens[i].stem) {
			return m.column(i, i+1, false)
		}
	}
	return false
}

func (m *match) part(start, end int) bool {
	if _, nameable := m.run(start, end); !nameable || end == start+1 && m.isVerb(start) {
		return false
	}
	// "Card payment" is no reason to count only some payments.
	hasContent := slices.ContainsFunc(m.tokens[start:end], token.content)
	return m.column(start, end, false) || hasContent && m.value(start, end, false)
}

func (m *match) credit(start, end, each int) {
	stems, _ := m.run(start, end)
	m.score += each * len(stems)
	m.anchors += len(stems)
}

func (m *match) column(start, end int, whole bool) bool {
	stems, _ := m.run(start, end)
	found := &mention{start: start, end: end}
	for i, c := range m.words.columns {
		if hasAll(c.withUnit, stems) && (!whole || hasAll(stems, c.core)) {
			found.columns = append(found.columns, i)
		}
	}
	if len(found.columns) == 0 {
		return false
	}
	m.mentions = append(m.mentions, found)
	m.credit(start, end, worth(whole))
	return true
}

func worth(whole bool) int {
	if whole {
		return wholeMatch
	}
	return partMatch
}

// value makes a filter of the cells that hold a run's words. A whole cell counts only in one column,
// as the same name under From and under To means two things.
func (m *match) value(start, end int, whole bool) bool {
	stems, _ := m.run(start, end)
	f, found := m.valueFilter(stems, whole)
	if !found {
		return false
	}
	if whole && len(f.OrColumns) > 0 {
		named := slices.IndexFunc(m.words.columns, func(c columnWords) bool {
			return start > 0 && slices.Contains(c.name, m.tokens[start-1].stem) && len(c.holding[stems[0]]) > 0
		})
		if named >= 0 {
			f.Column, f.OrColumns = named, nil
		}
	}
	m.addFilter(f, start)
	m.credit(start, end, worth(whole))
	return true
}

// shortValues takes a value that looks like grammar, as in "bay A", if it follows its column's name.
func (m *match) shortValues() {
	for _, found := range m.mentions {
		column := only(found.columns)
		if column == None || found.end == len(m.tokens) || m.tokens[found.end].taken {
			continue
		}
		for _, value := range m.table.Columns[column].Values {
			if strings.EqualFold(value, m.tokens[found.end].text) && !m.words.columns[column].isFlag {
				m.addFilter(Filter{Column: column, Test: Equals, Values: []string{value}}, found.end)
				m.tokens[found.end].taken = true
			}
		}
	}
}

func (m *match) valueFilter(stems []string, whole bool) (f Filter, found bool) {
	f = Filter{Column: None, Test: Equals}
	for i, c := range m.words.columns {
		values, exact := c.values(stems)
		if len(values) == 0 || whole && !exact || c.isFlag {
			continue
		}
		if f.Column == None {
			f.Column = i
		} else {
			f.OrColumns = append(f.OrColumns, i)
		}
		for _, value := range values {
			f.Values = append(f.Values, m.table.Columns[i].Values[value])
		}
	}
	return f, f.Column != None
}

func (m *match) addFilter(f Filter, at int) {
	if not := m.negationBefore(at); not >= 0 {
		f.Not, m.tokens[not].taken = !f.Not, true
		for not > 0 && m.tokens[not-1].role == negation { // a phrase, such as "apart from"
			not--
			m.tokens[not].taken = true
		}
	}
	m.filters, m.filterAt = append(m.filters, f), append(m.filterAt, at)
}

func (m *match) negationBefore(i int) int {
	for i--; i >= 0 && m.tokens[i].role == filler; {
		i--
	}
	if i >= 0 && m.tokens[i].role == negation && !m.tokens[i].taken {
		return i
	}
	return -1
}

func (m *match) negated(i int) bool { return m.negationBefore(i) >= 0 }

// opposite reads "unpaid" or "owed" where the table only says what is paid.
func (m *match) opposite(i int) bool {
	t := m.tokens[i]
	base, found := strings.CutPrefix(t.text, "un")
	if t.role == owing {
		base, found = "paid", true
	}
	stems := words().stems(base)
	if !found || len(stems) != 1 || !t.content() && t.role != owing {
		return false
	}
	f, found := m.flagNamed(stems[0])
	if !found {
		f, found = m.valueFilter(stems, true)
	}
	if found {
		f.Not = true
		m.addFilter(f, i)
		m.credit(i, i+1, partMatch)
		m.tokens[i].taken, m.tokens[i].role = true, ""
	}
	return found
}

// flagNamed finds a column that says whether something was done: by yes and no, or by its date.
func (m *match) flagNamed(stem string) (Filter, bool) {
	for i, c := range m.words.columns {
		if slices.Contains(c.core, stem) && (c.isFlag || m.table.Columns[i].Kind == Date) {
			return m.flag(i), true
		}
	}
	return Filter{}, false
}

func (m *match) flag(column int) Filter {
	if c := m.words.columns[column]; c.isFlag {
		return Filter{Column: column, Test: Equals, Values: c.yes}
	}
	return Filter{Column: column, Test: Filled}
}

// withoutTable reports whether a word needs nothing from the table's own words.
func (m *match) withoutTable(i int) bool {
	t := m.tokens[i]
	if t.content() { // "phone number" for a column of phones, "people" for one of names, "which month" for dates
		afterColumn := slices.ContainsFunc(m.mentions, func(found *mention) bool { return found.end == i })
		ofPeople := t.stem == "person" && len(m.columnsOf(Text, saying(person))) > 0
		return afterColumn && says([]string{t.stem}, detail) || ofPeople || m.asksMonth(i)
	}
	if sign := map[string]string{"dollar": "$", "euro": "€", "pound": "£"}[t.stem]; sign != "" {
		return !slices.ContainsFunc(m.table.Columns, func(c Column) bool {
			return isCurrency(c.Unit) && !strings.HasSuffix(c.Unit, sign)
		})
	}
	return t.role != owing && !slices.Contains([]role{"above", "below", "at least", "at most"}, t.role)
}

func (m *match) asksMonth(i int) bool {
	return i > 0 && m.tokens[i].text == "month" && slices.Contains([]role{asksWhich, asksWhat}, m.tokens[i-1].role)
}

// combineFilters joins two filters on one column: "food and travel" takes either, "large lawn" both.
func (m *match) combineFilters() bool {
	for i := 0; i < len(m.filters); i++ {
		for j := len(m.filters) - 1; j > i; j-- {
			a, b := &m.filters[i], m.filters[j]
			from, to := min(m.filterAt[i], m.filterAt[j]), max(m.filterAt[i], m.filterAt[j])
			either := slices.ContainsFunc(m.tokens[from:to], func(t token) bool { return t.role == conjunction })
			switch {
			case !either:
				continue
			case a.Column != b.Column || a.Test != Equals || b.Test != Equals:
				return false
			}
			a.Values, a.Not = append(a.Values, b.Values...), a.Not || b.Not
			m.filters, m.filterAt = slices.Delete(m.filters, j, j+1), slices.Delete(m.filterAt, j, j+1)
		}
	}
	return true
}

// flags makes a filter of each yes-or-no column that is named. It reports false if a "not" is left over.
func (m *match) flags() bool {
	for _, found := range m.mentions {
		column := found.columns[0]
		byDate := m.table.Columns[column].Kind == Date && !m.has(asksWhen) &&
			(m.negated(found.start) || m.tokens[found.start].text == "paid")
		if len(found.columns) == 1 && (m.words.columns[column].isFlag || byDate) {
			m.addFilter(m.flag(column), found.start)
			found.used = true
		}
	}
	return !m.has(negation)
}

// has reports whether a word of one of the roles is left that the table did not take.
func (m *match) has(roles ...role) bool { return m.find(roles...) >= 0 }

func (m *match) find(roles ...role) int {
	return slices.IndexFunc(m.tokens, func(t token) bool { return !t.taken && slices.Contains(roles, t.role) })
}

// said also counts the words that the table took.
func (m *match) said(roles ...role) bool {
	return slices.ContainsFunc(m.tokens, func(t token) bool { return slices.Contains(roles, t.role) })
}
