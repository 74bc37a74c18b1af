package tables

import (
	"slices"
	"strings"
)

func (m *match) extreme() (Query, bool) {
	if m.has(largest, dearest, most) && m.has(smallest, cheapest, least) {
		return Query{}, false
	}
	q := NewQuery(m.table, Largest, m.measureColumn())
	if m.has(smallest, cheapest, least) {
		q.Operation = Smallest
	}
	noun := m.after(largest, smallest, dearest, cheapest, most, least)
	if m.has(most, least) && slices.Contains(m.filterAt, noun) && len(m.quantityColumns()) > 0 { // "the most kettles"
		q.Column = only(m.quantityColumns())
	}
	q.Label = m.askedColumn()
	byMonth := slices.ContainsFunc(m.tokens, func(t token) bool { return t.text == "month" && !t.taken })
	measured := len(m.mentionsOf(Number)) > 0 || m.said(spending, earning, money, dearest, cheapest)
	switch word := m.find(most, least); {
	case byMonth:
		q.Label, q.Grouped = m.dateColumn(), true
	case m.has(asksWhen):
		q.Label = m.dateColumn()
	case q.Label != None:
		q.Grouped = word >= 0 || !m.namesOneRow(noun) && !m.has(dearest, cheapest)
	case m.has(asksWho, asksWhere):
		return Query{}, false
	case word >= 0 && m.has(asksWhat) && m.said(spending, money):
		q.Label, q.Grouped = firstOf(append(m.columnsOf(Text, saying(category)), m.nameColumn())), true
	default:
		q.Label = m.nameColumn()
	}
	if q.Grouped && m.has(most, least) && m.countsRows(noun) {
		q.Column = None
		return q, true
	}
	if q.Column != None && says(m.words.columns[q.Column].name, rate, running) && !m.said(spending) {
		q.Grouped = false
	}
	// "The biggest city" is not about a table of expenses that happens to have a column of cities.
	return q, q.Column != None && (measured || m.has(rowNoun) || m.saysTitle())
}

// after is the token that follows the first phrase of one of the roles.
func (m *match) after(roles ...role) int {
	i := max(0, m.find(roles...))
	for i < len(m.tokens) && slices.Contains(roles, m.tokens[i].role) {
		i++
	}
	return i
}

// namesOneRow tells "the biggest order" from "the biggest revenue", which is a sum.
func (m *match) namesOneRow(i int) bool {
	if i == len(m.tokens) || strings.HasSuffix(m.tokens[i].text, "s") {
		return false
	}
	return m.namesRows(i) || m.tokens[i].text == "sale" || m.tokens[i].role.soft() && !m.tokens[i].taken
}

func (m *match) saysTitle() bool {
	return slices.ContainsFunc(m.tokens, func(t token) bool {
		return t.taken && !grammar(t) && slices.Contains(m.words.title, t.stem)
	})
}

// countsRows reports whether "the most" is followed by a word for the rows: "the most orders".
func (m *match) countsRows(word int) bool {
	if !m.namesRows(word) {
		return false
	}
	for _, found := range m.mentionsOf(Number) {
		if found.start != word || len(m.words.columns[found.columns[0]].core) == 1 {
			return false
		}
		found.used = true
	}
	return m.tokens[word].stem != "sale" && m.tokens[word].role != spending
}
