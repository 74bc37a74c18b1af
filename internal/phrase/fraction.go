package phrase

import (
	"math"
	"strings"
)

var vulgar = map[string]float64{
	"½": 1. / 2, "⅓": 1. / 3, "⅔": 2. / 3, "¼": 1. / 4, "¾": 3. / 4, "⅕": 1. / 5, "⅙": 1. / 6,
	"⅛": 1. / 8, "⅜": 3. / 8, "⅝": 5. / 8, "⅞": 7. / 8,
}

// amount reads a cardinal, a fraction, or the two together.
func (ts tokens) amount(i int) (float64, int) {
	if f, next := ts.fraction(i); next > i {
		return ts.scaled(f, next, ts.skip(ts.skip(next, "of"), "a"))
	}
	v, next := ts.cardinal(i)
	if next == i || v != math.Trunc(v) {
		return v, next
	}
	f, end := ts.addedFraction(next)
	if end == next {
		return v, next
	}
	// The half of "a dozen and a half" is half a dozen.
	if scale := ts.multiplier(next - 1); scale > 0 && ts.multiplier(end) == 0 {
		return v + f*scale, end
	}
	return ts.scaled(v+f, end, end)
}

// scaled multiplies v, which ends at next, by the words such as "hundred thousand" that stand at i.
func (ts tokens) scaled(v float64, next, i int) (float64, int) {
	for last := 0.0; ts.multiplier(i) > last; i++ {
		last = ts.multiplier(i)
		v, next = v*last, i+1
	}
	return v, next
}

// addedFraction reads what follows the whole part of a mixed number: "and a half", "and a 1/2", "½".
func (ts tokens) addedFraction(i int) (float64, int) {
	j := ts.skip(i, "and", "&")
	if j == i && ts.is(j, "a", "an", "half", "quarter") { // "two half hours"
		return 0, i
	}
	f, next := ts.fraction(j)
	if next == j && ts.is(j, "a") {
		j++
		f, next = ts.typedFraction(j)
	}
	if next == j || f >= 1 {
		return 0, i
	}
	return f, next
}

func (ts tokens) fraction(i int) (float64, int) {
	return longest(i, ts.typedFraction, ts.spokenFraction)
}

// typedFraction reads "¾", "3/4" and "3/4ths", but no part of "3/4/2031".
func (ts tokens) typedFraction(i int) (float64, int) {
	if f, ok := vulgar[ts.word(i)]; ok {
		return f, i + 1
	}
	if !ts.tight(i+1, "/") || ts.tight(i+3, "/") || ts.tight(i-1, "/") {
		return 0, i
	}
	top, hasTop := ts.integer(i)
	bottom, hasBottom := ts.integer(i + 2)
	if !hasTop || !hasBottom || bottom == 0 {
		return 0, i
	}
	next := i + 3
	if ts.at(next).joined {
		next = ts.skip(next, "rd", "rds", "th", "ths")
	}
	return float64(top) / float64(bottom), next
}

// spokenFraction reads "half", "a third", "two thirds" and "three quarter".
func (ts tokens) spokenFraction(i int) (float64, int) {
	if ts.is(i, "half", "quarter") {
		return 1 / ts.denominator(i), i + 1
	}
	top, next := ts.smallNumber(i)
	if ts.is(i, "a", "an") {
		top, next = 1, i+1
	}
	bottom := ts.denominator(next)
	if next == i || bottom == 0 {
		return 0, i
	}
	// "Twenty third" is an ordinal, but "two third of" can only be a fraction.
	plural := strings.HasSuffix(ts.word(next), "s")
	share := float64(top) < min(bottom, 10) && ts.is(next+1, "of") && monthWords[ts.word(next+2)] == 0
	if top == 1 || plural || share || top == 3 && bottom == 4 {
		return float64(top) / bottom, next + 1
	}
	return 0, i
}

func (ts tokens) denominator(i int) float64 {
	switch w := strings.TrimSuffix(ts.word(i), "s"); {
	case w == "half" || w == "halve":
		return 2
	case w == "quarter":
		return 4
	case smallOrdinals[w] > 2:
		return float64(smallOrdinals[w])
	default:
		return float64(tensOrdinals[w]) + scaleOrdinal[w]
	}
}
