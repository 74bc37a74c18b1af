package document

import (
	"strconv"
	"strings"
)

var raisedSigns = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶",
	"7", "⁷", "8", "⁸", "9", "⁹", "-", "⁻", "−", "⁻")

// superscript keeps raised digits raised, so that a footnote mark or a power does not join the
// number before it. Letters, as in 4th, stay as they are.
func superscript(text string) string { return raisedSigns.Replace(text) }

// listNumber writes an item's number in one of Word's formats. Any other format gives digits.
func listNumber(n int, format string) string {
	const largest = 3999
	switch {
	case n < 1 || n > largest:
		return strconv.Itoa(n)
	case format == "lowerLetter":
		return strings.Repeat(string(rune('a'+(n-1)%26)), (n-1)/26+1)
	case format == "upperLetter":
		return strings.ToUpper(listNumber(n, "lowerLetter"))
	case format == "lowerRoman":
		return strings.ToLower(roman(n))
	case format == "upperRoman":
		return roman(n)
	}
	return strconv.Itoa(n)
}

func roman(n int) (text string) {
	signs := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text += strings.Repeat(signs[i], n/value)
		n %= value
	}
	return text
}

func wholeNumber(text string, otherwise int) int {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
		return n
	}
	return otherwise
}
