package pattern

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Folded is Plain without accents, so that "Zoe" equals "Zoë".
func Folded(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(Plain(text)))
}
