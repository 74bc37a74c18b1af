package contacts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const largestFile = 128 << 20 // photos make them large

// ErrNoCards says that a file is not made of whole vCards.
var ErrNoCards = errors.New("it is no vCard file, or it is cut short")

// ReadFile reads a .vcf file.
func ReadFile(path string) ([]Card, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > largestFile {
		return nil, fmt.Errorf("%s is not a file of at most %d MB", path, largestFile>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(io.LimitReader(file, largestFile), unicode.BOMOverride(transform.Nop))
	content, err := io.ReadAll(decoded)
	if err != nil {
		return nil, err
	}
	const end = "END:VCARD"
	text := strings.TrimSpace(string(content))
	if !strings.EqualFold(text[max(0, len(text)-len(end)):], end) {
		return nil, ErrNoCards
	}
	return Parse(text), nil
}
