package tables

import "slices"

func (m *match) applyPeriod() bool {
	if m.period == nil {
		return true
	}
	part, year := m.period.names()
	if column := m.dateColumn(); column != None && !m.namesColumn(part) {
		f, within := m.period.filter(column, m.table.Columns[column], m.today())
		m.filters = append(m.filters, f)
		return within
	}
	// Without dates, a month or a year is the name of a column, a value, or in the title.
	for _, stem := range []string{part, year} {
		if stem != "" && !m.periodWord(stem) && (stem == part || part == "" || m.namesAYear()) {
			return false
		}
	}
	return part+year != ""
}

func (m *match) namesColumn(stem string) bool {
	return len(m.columnsOf(Number, func(c columnWords) bool { return slices.Contains(c.name, stem) })) > 0
}

func (m *match) namesAYear() bool {
	for stem := range m.words.known {
		if len(stem) == len("2024") && aYear.MatchString(stem) {
			return true
		}
	}
	return false
}

func (m *match) periodWord(stem string) bool {
	columns := m.columnsOf(Number, func(c columnWords) bool { return slices.Contains(c.name, stem) })
	if len(columns) > 0 {
		m.mentions = append(m.mentions, &mention{columns: columns, start: m.period.end - 1, end: m.period.end})
		return true
	}
	if f, found := m.valueFilter([]string{stem}, false); found {
		m.filters = append(m.filters, f)
		return true
	}
	return slices.Contains(m.words.title, stem)
}

// applyComparisons compares the column that is named beside the number, or else the one asked about.
func (m *match) applyComparisons() bool {
	for _, c := range m.comparisons {
		column := None
		end := c.at
		for end < len(m.tokens) && m.question.tokens[end].taken {
			end++
		}
		for _, found := range m.mentionsOf(Number) {
			if found.start == end || column == None && found.end <= c.at && c.at-found.end <= 2 {
				column = only(found.columns)
				found.used = len(m.mentionsOf(Number)) > 1 ||
					m.has(howMany, asksWhich, asksWho, asksWhen, spending, money)
			}
		}
		if column == None {
			counting := m.find(howMany)
			column = m.measureWithout(counting)
		}
		if column == None {
			return false
		}
		f := Filter{Column: column, Test: c.test, Number: c.number}
		if m.table.Columns[column].Ledger && m.words.columns[column].isMoney && !m.said(earning) {
			f.Test = map[Test]Test{Above: Below, AtLeast: AtMost, Below: Above, AtMost: AtLeast}[c.test]
			f.Number = -c.number
			m.filters = append(m.filters, Filter{Column: column, Test: Below})
		}
		m.filters = append(m.filters, f)
	}
	return true
}

// measureWithout is the measure as if "how many", which begins at a token, had not been said.
func (m *match) measureWithout(counting int) int {
	other := *m
	other.tokens = slices.Clone(m.tokens)
	for i := counting; i >= 0 && i < len(m.tokens) && m.tokens[i].role == howMany; i++ {
		other.tokens[i].taken = true
	}
	return other.measureColumn()
}

// applyDirection checks that the table is of the kind that "spend" or "earn" needs, and picks the
// side of a ledger.
func (m *match) applyDirection(q *Query) bool {
	column := q.Column
	if column == None || m.table.Columns[column].Kind != Number {
		column = m.measureWithout(m.find(howMany))
	}
	if column == None {
		return !m.has(spending, earning, money, currency) || m.anchors > 0 && (m.words.spends || m.words.earns)
	}
	c := m.words.columns[column]
	if m.table.Columns[column].Ledger && c.isMoney && !says(c.name, running) {
		return m.applyLedger(q, column)
	}
	switch {
	case m.has(spending):
		spends := m.words.spends && !says(c.name, earning) || !m.words.earns && (m.anchors > 0 || m.period != nil)
		return m.mayBeMoney(column) && spends && (!says(c.name, rate) || m.words.spends || m.dateColumn() != None)
	case m.has(earning):
		return m.words.earns && !says(c.name, spending)
	}
	return m.anchors > 0 && (!m.has(money, currency) || m.mayBeMoney(column))
}

func (m *match) applyLedger(q *Query, column int) bool {
	switch {
	case m.said(earning):
		m.filters = append(m.filters, Filter{Column: column, Test: Above})
	case m.said(spending, money, dearest, cheapest) && q.Column == column:
		q.Spending = true
	case m.said(spending, money):
		m.filters = append(m.filters, Filter{Column: column, Test: Below})
	case q.Column == column && (q.Operation == Largest || q.Operation == Smallest):
		q.Spending = true
	}
	return m.anchors > 0 || m.said(spending, earning) || m.said(money) && (m.period != nil || q.Operation != Sum)
}
