package phrase

import (
	"math"
	"strconv"
	"strings"
)

// Number is a number found in a text.
type Number struct {
	Span
	Value   float64
	Ordinal bool // "third", "21st"
}

// Numbers finds cardinals, ordinals, decimals and fractions: "twenty-five",
// "1,200.5", "three point one four", "1 1/2", "two thirds", "a couple of".
// "Minus" and "-" are a sign unless they follow another number.
func Numbers(text string) []Number {
	var found []Number
	ts := tokenize(text)
	last := -1
	scan(ts, func(i int) (Number, int) {
		start := i
		dash := ts.is(i, "-") && ts.at(i+1).joined && !ts.is(i-1, ")")
		if ts.is(i, "negative") || i != last && (dash || ts.is(i, "minus")) {
			start++
		}
		n, next := ts.number(start)
		if next == start {
			return n, i
		}
		if start > i && n.Value != 0 {
			n.Value = -n.Value
		}
		last = next
		return n, next
	}, func(n Number, s Span) {
		n.Span = s
		found = append(found, n)
	})
	return found
}

func index(first int, step int, words string) map[string]int {
	m := map[string]int{}
	for i, spelled := range strings.Fields(words) {
		for w := range strings.SplitSeq(spelled, "|") {
			m[w] = first + i*step
		}
	}
	return m
}

var (
	smallWords = index(0, 1, "zero|nought one two three four five six seven eight nine ten eleven twelve "+
		"thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tensWords     = index(20, 10, "twenty thirty forty fifty sixty seventy eighty ninety")
	smallOrdinals = index(1, 1, "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "+
		"thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth")
	tensOrdinals = index(20, 10, "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth")
	scaleWords   = map[string]float64{
		"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12,
		"lakh": 1e5, "lakhs": 1e5, "crore": 1e7, "crores": 1e7,
	}
	scaleOrdinal = map[string]float64{"hundredth": 100, "thousandth": 1e3, "millionth": 1e6, "billionth": 1e9}
)

// number reads the longest unsigned number at i.
func (ts tokens) number(i int) (Number, int) {
	v, next := ts.amount(i)
	if n, end := ts.ordinal(i); end > next {
		return Number{Value: float64(n), Ordinal: true}, end
	}
	return Number{Value: v}, next
}

func (ts tokens) multiplier(i int) float64 {
	switch ts.word(i) {
	case "dozen", "dozens":
		return 12
	case "hundred":
		return 100
	}
	return scaleWords[ts.word(i)]
}

// integer reads plain digits.
func (ts tokens) integer(i int) (int, bool) {
	n, err := strconv.Atoi(ts.word(i))
	return n, err == nil
}

func (ts tokens) digits(i int) (float64, bool) {
	w := ts.word(i)
	if w == "" || w[len(w)-1] < '0' || w[len(w)-1] > '9' {
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.ReplaceAll(w, ",", ""), 64)
	return v, err == nil
}

// belowHundred reads zero to ninety-nine in words.
func (ts tokens) belowHundred(i int) (int, int) {
	if n, ok := smallWords[ts.word(i)]; ok {
		return n, i + 1
	}
	tens, ok := tensWords[ts.word(i)]
	if !ok {
		return 0, i
	}
	if n := smallWords[ts.word(i+1)]; n > 0 && n < 10 {
		return tens + n, i + 2
	}
	return tens, i + 1
}

// smallNumber reads plain digits, or words below a hundred.
func (ts tokens) smallNumber(i int) (int, int) {
	if n, ok := ts.integer(i); ok {
		return n, i + 1
	}
	return ts.belowHundred(i)
}

// group reads what may stand before "thousand": "7.5", "nineteen hundred and five".
func (ts tokens) group(i int) (float64, int) {
	n, next := ts.belowHundred(i)
	v := float64(n)
	if d, ok := ts.digits(i); ok {
		v, next = d, i+1
	}
	switch {
	case next > i:
	case ts.is(i, "a") && ts.multiplier(i+1) > 0:
		v, next = 1, i+1
	case ts.is(ts.skip(i, "a"), "couple"):
		v, next = 2, ts.skip(ts.skip(i, "a")+1, "of")
	case ts.multiplier(i) > 0:
		v = 1
	default:
		return 0, i
	}
	switch ts.word(next) {
	case "dozen", "dozens":
		return v * 12, next + 1
	case "hundred":
		v, next = v*100, next+1
		j := ts.skip(next, "and")
		// In "one hundred and two hundred" the "and" joins two numbers.
		if rest, end := ts.belowHundred(j); rest > 0 && !ts.is(end, "hundred") {
			return v + float64(rest), end
		}
	}
	return v, next
}

func (ts tokens) cardinal(i int) (float64, int) {
	total, next, limit := 0.0, i, math.Inf(1)
	for j := i; ; j = ts.skip(next, "and") {
		v, end := ts.group(j)
		if end == j && ts.multiplier(j) == 0 && (j > i || !ts.is(j, "point")) {
			return total, next
		}
		if f, after := ts.decimals(end); after > end {
			v, end = v+f, after
		}
		scale, scaled := scaleWords[ts.word(end)]
		if !scaled {
			if _, typed := ts.digits(j); j > i && (v >= limit || typed && j > next) {
				return total, next
			}
			return total + v, end
		}
		if scale >= limit {
			return total, next
		}
		total, next, limit = total+v*scale, end+1, scale
	}
}

// decimals reads "point one four", "point twenty five" or "point 5".
func (ts tokens) decimals(i int) (float64, int) {
	if !ts.is(i, "point") {
		return 0, i
	}
	var digits strings.Builder
	next := i + 1
	for {
		if n, end := ts.belowHundred(next); end > next {
			digits.WriteString(strconv.Itoa(n))
			next = end
		} else if ts.is(next, "oh", "o") {
			digits.WriteByte('0')
			next++
		} else if _, ok := ts.integer(next); ok && next == i+1 {
			digits.WriteString(ts.word(next))
			next++
		} else {
			break
		}
	}
	if digits.Len() == 0 {
		return 0, i
	}
	f, _ := strconv.ParseFloat("0."+digits.String(), 64) // only digits were written
	return f, next
}

func (ts tokens) ordinal(i int) (int, int) {
	if n, ok := ts.integer(i); ok {
		if ts.is(i+1, "st", "nd", "rd", "th") {
			return n, i + 2
		}
		return 0, i
	}
	head, j := ts.cardinal(i)
	if head > 1e12 {
		return 0, i
	}
	whole := int(head)
	if scale := scaleOrdinal[ts.word(j)]; scale > 0 {
		return max(whole, 1) * int(scale), j + 1
	}
	if j > i && whole%100 == 0 {
		j = ts.skip(j, "and")
	}
	n := smallOrdinals[ts.word(j)] + tensOrdinals[ts.word(j)]
	afterHundreds := whole > 0 && whole%100 == 0
	afterTens := n < 10 && whole%10 == 0 && whole%100 >= 20
	if n > 0 && (j == i || afterHundreds || afterTens) {
		return whole + n, j + 1
	}
	return 0, i
}
