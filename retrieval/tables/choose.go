package tables

import "slices"

// columnsOf lists the columns of a kind that pass a test.
func (m *match) columnsOf(kind Kind, test func(c columnWords) bool) (found []int) {
	for i, column := range m.table.Columns {
		if column.Kind == kind && (test == nil || test(m.words.columns[i])) {
			found = append(found, i)
		}
	}
	return found
}

func saying(roles ...role) func(columnWords) bool {
	return func(c columnWords) bool { return says(c.name, roles...) }
}

// prefer keeps the columns that pass a test, if any does.
func (m *match) prefer(columns []int, test func(c columnWords) bool) []int {
	kept := slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return !test(m.words.columns[i]) })
	if len(kept) == 0 {
		return columns
	}
	return kept
}

func only(columns []int) int {
	if len(columns) != 1 {
		return None
	}
	return columns[0]
}

func firstOf(columns []int) int {
	if len(columns) == 0 {
		return None
	}
	return columns[0]
}

// named lists the columns of a kind that fit every mention of that kind that is still unused, as
// "child" and "off-peak" together fit one. It reports whether there is such a mention.
func (m *match) named(kind Kind) (columns []int, mentioned bool) {
	columns = m.columnsOf(kind, nil)
	for _, found := range m.mentionsOf(kind) {
		fitting := slices.DeleteFunc(slices.Clone(columns), func(i int) bool {
			return !slices.Contains(found.columns, i)
		})
		if len(fitting) == 0 && m.tokens[found.start].role.soft() {
			continue // in "what did the materials cost", Cost is not a second column
		}
		columns, mentioned = fitting, true
	}
	return columns, mentioned
}

// mentionsOf puts those by a word such as "cost" last.
func (m *match) mentionsOf(kind Kind) (found []*mention) {
	var soft []*mention
	for _, candidate := range m.mentions {
		fits := slices.ContainsFunc(candidate.columns, func(i int) bool { return m.table.Columns[i].Kind == kind })
		switch {
		case candidate.used || !fits:
		case m.tokens[candidate.start].role.soft():
			soft = append(soft, candidate)
		default:
			found = append(found, candidate)
		}
	}
	return append(found, soft...)
}

// fullyNamed prefers the column whose name has the fewest words that were not said.
func (m *match) fullyNamed(columns []int) []int {
	said := stemsOf(m.tokens)
	return m.prefer(columns, func(c columnWords) bool { return hasAll(said, c.name) })
}

// measureColumn is the column of numbers that is asked about, or None if that is not plain.
func (m *match) measureColumn() int {
	columns, mentioned := m.named(Number)
	if mentioned && len(columns) == 1 {
		return columns[0]
	}
	if mentioned {
		columns = m.fullyNamed(columns)
	}
	if !mentioned && m.has(spending, money, currency, dearest, cheapest) {
		columns = slices.DeleteFunc(columns, func(i int) bool { return !m.mayBeMoney(i) })
	}
	columns = m.prefer(columns, func(c columnWords) bool { return !says(c.name, aside) })
	if sizes := m.dimensions(); len(sizes) > 0 && !mentioned {
		return m.ofDimension(columns, sizes)
	}
	if m.has(howMany) {
		return only(m.prefer(columns, saying(quantity)))
	}
	columns = m.prefer(columns, func(c columnWords) bool { return c.isMoney })
	if m.said(earning) {
		columns = m.prefer(columns, saying(earning))
	} else {
		columns = m.prefer(columns, saying(spending))
	}
	columns = m.prefer(columns, func(c columnWords) bool { return slices.Contains(c.name, "total") })
	return only(m.prefer(columns, func(c columnWords) bool { return slices.Equal(c.core, []string{"amount"}) }))
}

// dimensions are what words such as "far" and "longest" may measure, the likelier first.
func (m *match) dimensions() []role {
	for _, t := range m.tokens {
		switch {
		case t.taken || t.role == filler:
		case slices.Contains([]string{"far", "furthest", "farthest"}, t.text):
			return []role{distance}
		case t.text == "longest", t.text == "shortest":
			return []role{distance, duration}
		case t.text == "long":
			return []role{duration, distance}
		case slices.Contains([]string{"heavy", "heaviest", "lightest"}, t.text):
			return []role{weight}
		}
	}
	return nil
}

func (m *match) ofDimension(columns []int, sizes []role) int {
	for _, size := range sizes {
		fitting := slices.DeleteFunc(slices.Clone(columns), func(i int) bool {
			return !says(m.words.columns[i].withUnit, size)
		})
		if len(fitting) > 0 {
			return only(fitting)
		}
	}
	return None
}

// quantityColumns say how many there are of a row's thing.
func (m *match) quantityColumns() []int {
	return m.columnsOf(Number, func(c columnWords) bool { return says(c.name, quantity) && !says(c.name, aside) })
}

// mayBeMoney also allows the bare numbers of a table whose title speaks of money.
func (m *match) mayBeMoney(column int) bool {
	c := m.words.columns[column]
	bare := m.table.Columns[column].Unit == "" && !says(c.name, quantity)
	return c.isMoney || bare && says(m.words.title, spending, earning, money)
}

// dateColumn is the one that is named, or else the first. A date of payment is for questions about paying.
func (m *match) dateColumn() int {
	columns, _ := m.named(Date)
	ofPaying := slices.Contains(stemsOf(m.tokens), "pay")
	return firstOf(m.prefer(columns, func(c columnWords) bool { return slices.Contains(c.name, "pay") == ofPaying }))
}

func (m *match) filtered(column int) bool {
	return slices.ContainsFunc(m.filters, func(f Filter) bool {
		return f.Column == column && f.Test == Equals && !f.Not
	})
}

// askedColumn is the column of text that "who", "where" or "which plant" asks for, or None.
func (m *match) askedColumn() int {
	var named []int
	for _, found := range m.mentionsOf(Text) {
		columns := slices.DeleteFunc(m.fullyNamed(found.columns), func(i int) bool {
			return m.table.Columns[i].Kind != Text
		})
		if m.follows(found.start, asksWhich) {
			return firstOf(columns)
		}
		if column := only(columns); column != None && !m.filtered(column) {
			named = append(named, column)
		}
	}
	for asks, kind := range map[role]role{asksWho: person, asksWhere: place} {
		if m.has(asks) {
			columns := slices.DeleteFunc(m.columnsOf(Text, saying(kind)), m.filtered)
			return firstOf(m.prefer(columns, func(c columnWords) bool {
				return slices.ContainsFunc(named, func(i int) bool {
					return slices.Equal(m.words.columns[i].name, c.name)
				})
			}))
		}
	}
	if len(named) > 1 { // in "the supplier's phone", the first only says whose
		named = slices.DeleteFunc(named, func(i int) bool {
			return i == m.nameColumn() || says(m.words.columns[i].name, person)
		})
	}
	return only(named)
}

// follows reports whether the last word of substance before a token has one of the roles.
func (m *match) follows(i int, roles ...role) bool {
	for i--; i >= 0 && m.tokens[i].role == filler; {
		i--
	}
	return i >= 0 && slices.Contains(roles, m.tokens[i].role)
}

// nameColumn is the one that a person would call a row by.
func (m *match) nameColumn() int {
	columns := m.columnsOf(Text, func(c columnWords) bool { return !c.isFlag && len(c.lengths) > 0 })
	worded := slices.DeleteFunc(slices.Clone(columns), func(i int) bool {
		return labelName.MatchString(m.table.Columns[i].Name)
	})
	return firstOf(append(worded, columns...))
}
