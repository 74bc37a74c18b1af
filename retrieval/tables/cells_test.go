package tables

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dustin/go-humanize"
	"pgregory.net/rapid"

	"max/retrieval/document"
)

// parsed reads lines of cells that are parted by bars, under a line of names.
func parsed(lines ...string) Parsed {
	t := document.Table{Columns: strings.Split(lines[0], "|")}
	for i, line := range lines[1:] {
		row := document.Row{Number: i + 2}
		for text := range strings.SplitSeq(line, "|") {
			row.Cells = append(row.Cells, document.Cell{Text: text})
		}
		t.Rows = append(t.Rows, row)
	}
	return Parse(t, Habits{})
}

func TestAmountsInAnySpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cents := rapid.Int64Range(-1e9, 1e9).Draw(t, "cents")
		spellings := [][2]string{{",", "."}, {".", ","}, {" ", ","}, {"'", "."}, {"", ","}}
		marks := rapid.SampledFrom(spellings).Draw(t, "marks")
		size := max(cents, -cents)
		text := fmt.Sprintf("%s%s%02d", strings.ReplaceAll(humanize.Comma(size/100), ",", marks[0]), marks[1], size%100)
		units := []string{"%s", "$%s", "%s €", "EUR %s", "%s%%", "%s kg"}
		text = fmt.Sprintf(rapid.SampledFrom(units).Draw(t, "unit"), text)
		if cents < 0 {
			text = fmt.Sprintf(rapid.SampledFrom([]string{"-%s", "−%s", "(%s)", "%s-"}).Draw(t, "sign"), text)
		}
		if c := parsed("Amount", text).rows[0][0]; !c.hasNumber || c.number != float64(cents)/100 {
			t.Fatalf("%q gave %+v", text, c)
		}
	})
}

func TestDatesInAnySpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom([]string{time.DateOnly, time.RFC3339, "02/01/2006", "1/2/06", "2.1.2006",
			"2-Jan-06", "January 2, 2006", "Mon 2 Jan 2006 15:04", "2006/01/02", "20060102"}).Draw(t, "layout")
		date := day(2020, time.January, rapid.IntRange(1, 3000).Draw(t, "day"))
		p := parsed("Date", date.Format(layout), day(2024, time.May, 30).Format(layout))
		if p.rows[0][0].day != date.Format(time.DateOnly) || p.Doubts() != nil {
			t.Fatalf("%q gave %+v", date.Format(layout), p.rows[0][0])
		}
	})
}

func TestWhatCouldMeanTwoThingsIsSaid(t *testing.T) {
	for cell, want := range map[string]string{"01/02/2024": "day first", "1.234": "read as 1.234"} {
		if doubts := parsed("A", cell).Doubts(); len(doubts) != 1 || !strings.Contains(doubts[0], want) {
			t.Errorf("%s gave %q", cell, doubts)
		}
	}
	if p := parsed("A|B", "1.234|2,50"); p.rows[0][0].number != 1234 || p.Doubts() != nil {
		t.Errorf("got %+v", p)
	}
}

func TestDigitsThatAreNoAmounts(t *testing.T) {
	for _, column := range []string{
		"A 0161496", "A 555-0100", "A 9:30", "A 9am", "A 3rd", "A $5k", "Year 2024", "A 10⁶",
	} {
		if p := parsed(strings.Fields(column)...); p.columns[0].Kind != Text {
			t.Errorf("%s is of kind %s", column, p.columns[0].Kind)
		}
	}
}

func TestTotalsRows(t *testing.T) {
	p := parsed("Item|Shop|Cost", "nails|A|1", "glue|A|2", "saw|Total Tools|4", "Total for May||7",
		"tape|B|4", "wire|B|5", "||9", "Grand total:||16")
	if want := []bool{false, false, false, true, false, false, true, true}; !slices.Equal(p.totals, want) {
		t.Errorf("got %v", p.totals)
	}
}
