package tables

import (
	"math"
	"regexp"
	"slices"
)

var (
	totalLabel = regexp.MustCompile(`(?i)^\W*(?:(?:grand|sub|overall|net)[- ]?)?` +
		`(?:totals?|sum|summe|gesamt|average|mean|(?:opening|closing) balance|` +
		`(?:balance )?(?:brought|carried) forward|(?:total|amount|balance) due)\W*$`)
	// "Total March" may be a total, and "Total Fitness" a payee.
	totalWithin = regexp.MustCompile(`(?i)^\W*(?:grand |sub-? ?)?totals?\b|\b(?:sub-?)?totals?\W*$`)
)

// markTotals finds the rows that sum up others: by their label, or by holding the sum of the rows
// above them while they lack the labels that those have.
func markTotals(columns []Column, rows [][]cell) []bool {
	totals := make([]bool, len(rows))
	usual := usualLabels(columns, rows)
	all, section := make([]float64, len(columns)), make([]float64, len(columns))
	counted, closed := 0, false
	for i, row := range rows {
		labels := labelsOf(columns, row)
		sparse := len(labels) < usual
		addsUp := counted > 1 && (equalsSums(row, all) || equalsSums(row, section))
		switch {
		case len(labels) > 0 && totalLabel.MatchString(labels[0]):
			totals[i] = true
		case slices.ContainsFunc(labels, totalLabel.MatchString), slices.ContainsFunc(labels, totalWithin.MatchString):
			totals[i] = sparse || addsUp || usual == 1 && i == len(rows)-1
		case len(labels) == 0 && usual > 0:
			totals[i] = addsUp || closed
		case i == len(rows)-1:
			totals[i] = sparse && addsUp
		}
		if closed = totals[i]; closed {
			clear(section)
			continue
		}
		counted++
		for column, c := range row {
			all[column] += c.number
			section[column] += c.number
		}
	}
	return totals
}

// labelsOf are a row's cells that are not numbers.
func labelsOf(columns []Column, row []cell) (labels []string) {
	for i, c := range row {
		if c.text != "" && !c.hasNumber && (columns[i].Kind != Number || !placeholder.MatchString(c.text)) {
			labels = append(labels, c.text)
		}
	}
	return labels
}

func usualLabels(columns []Column, rows [][]cell) int {
	counts := make([]int, len(rows))
	for i, row := range rows {
		counts[i] = len(labelsOf(columns, row))
	}
	slices.Sort(counts)
	return counts[len(counts)/2]
}

func equalsSums(row []cell, sums []float64) bool {
	const halfACent = 0.005
	for i, c := range row {
		if c.number != 0 && math.Abs(c.number-sums[i]) < halfACent {
			return true
		}
	}
	return false
}
