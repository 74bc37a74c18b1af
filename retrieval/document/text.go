package document

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// decode follows the web's rules: a byte order mark, then what is declared, then Windows-1252.
func decode(data []byte) (string, error) {
	declared := ""
	if utf8.Valid(data) { // the library looks at the first kilobyte only
		declared = "text/plain; charset=utf-8"
	}
	encoding, _, _ := charset.DetermineEncoding(data, declared)
	text, err := encoding.NewDecoder().String(string(data))
	if err != nil || strings.ContainsRune(text, 0) {
		return "", errors.New("it holds NUL bytes, so it is damaged, not text, " +
			"or UTF-16 without a byte order mark; save it as UTF-8")
	}
	return lineEnds.Replace(text), nil
}

// readText takes a first line that stands apart for the title.
func readText(data []byte, out *builder) error {
	text, err := decode(data)
	if err != nil {
		return err
	}
	if parts := blankLine.Split(strings.TrimSpace(text), 2); len(parts) == 2 && !strings.Contains(parts[0], "\n") {
		out.Title = parts[0]
	}
	out.paragraphs(text)
	return nil
}
