package tables

import (
	"path/filepath"
	"slices"
	"strings"
)

// vocabulary is the words by which a table can be asked about, as stems.
type vocabulary struct {
	title   []string // of its title, its section and its file's name
	columns []columnWords
	known   map[string]bool // every stem of the title, the names and the values

	spends, earns bool // its names speak of spending, or of income
}

type columnWords struct {
	name     []string
	withUnit []string
	core     []string         // name without grammar and unit
	holding  map[string][]int // by stem, the Values that have it
	lengths  []int            // of each value, in words that are not grammar
	yes      []string         // the Values that mean yes, if it holds only yes and no
	isFlag   bool
	isMoney  bool
}

func withoutGrammar(stems []string) []string {
	return slices.DeleteFunc(slices.Clone(stems), func(stem string) bool {
		r := words().asking[stem]
		return r == filler || r == conjunction
	})
}

func (t *Table) titleText() string {
	return t.Title + " " + t.Section + " " + strings.TrimSuffix(filepath.Base(t.Path), filepath.Ext(t.Path))
}

func newVocabulary(t *Table) *vocabulary {
	v := &vocabulary{title: nameStems(t.titleText()), known: map[string]bool{}}
	for _, column := range t.Columns {
		c := newColumnWords(column)
		v.columns = append(v.columns, c)
		for stem := range c.holding {
			v.known[stem] = true
		}
		for _, stem := range c.withUnit {
			v.known[stem] = true
		}
		v.spends = v.spends || says(c.name, spending)
		v.earns = v.earns || says(c.name, earning) || slices.Contains(c.name, "custom")
	}
	for _, stem := range v.title {
		v.known[stem] = true
	}
	v.spends = v.spends || says(v.title, spending)
	v.earns = v.earns || says(v.title, earning)
	return v
}

func newColumnWords(column Column) columnWords {
	c := columnWords{name: nameStems(column.Name), holding: map[string][]int{}, isFlag: len(column.Values) > 0}
	c.withUnit = slices.Concat(c.name, words().stems(column.Unit))
	bare, _, _ := strings.Cut(column.Name, " (")
	c.core = withoutGrammar(nameStems(bare))
	counts := says(c.name, quantity) || column.Unit != "" && !isCurrency(column.Unit)
	c.isMoney = column.Kind == Number && (isCurrency(column.Unit) || namesMoney(column.Name) && !counts)
	for i, value := range column.Values {
		stems := words().stems(value)
		c.lengths = append(c.lengths, len(withoutGrammar(stems)))
		for _, stem := range stems {
			if list := c.holding[stem]; len(list) == 0 || list[len(list)-1] != i {
				c.holding[stem] = append(list, i)
			}
		}
		key := strings.Join(stems, " ")
		if key == "" {
			key = value
		}
		if slices.Contains(words().phrases[yes], key) {
			c.yes = append(c.yes, value)
		} else if !slices.Contains(words().phrases[nay], key) {
			c.isFlag = false
		}
	}
	return c
}

// values gives those that have all of stems. If some have no other words, it gives only those.
func (c columnWords) values(stems []string) (found []int, whole bool) {
	found = slices.Clone(c.holding[stems[0]])
	for _, stem := range stems[1:] {
		found = slices.DeleteFunc(found, func(i int) bool {
			_, has := slices.BinarySearch(c.holding[stem], i)
			return !has
		})
	}
	exact := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return c.lengths[i] > len(stems) })
	if len(exact) > 0 {
		return exact, true
	}
	return found, false
}

func hasAll(name, stems []string) bool {
	return !slices.ContainsFunc(stems, func(stem string) bool { return !slices.Contains(name, stem) })
}
