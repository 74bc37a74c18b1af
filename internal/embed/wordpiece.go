package embed

import (
	"iter"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"max/internal/modelfiles"
	"max/internal/problem"
)

const (
	mostTokens  = 256 // the length that the model's makers run it at
	longestWord = 100 // letters; BERT reads a longer word as unknown

	unknownToken, firstToken, lastToken = 100, 101, 102
	vocabularySize                      = 30522
)

// vocabulary is uncased BERT's. A piece that continues a word starts with "##".
type vocabulary map[string]int32

func loadVocabulary(path string) (vocabulary, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, problem.New(modelfiles.CodeMissing, "the embedding model is missing: %w", err).
			With("model", modelfiles.Embedder.Name).
			Advise("run `max setup` to get it")
	}
	v := make(vocabulary, vocabularySize)
	for line := range strings.Lines(string(text)) {
		v[strings.TrimRight(line, "\r\n")] = int32(len(v))
	}
	if len(v) != vocabularySize {
		return nil, problem.New(modelfiles.CodeMissing, "%s is damaged", path).
			With("model", modelfiles.Embedder.Name).
			Advise("run `max setup` to get it again")
	}
	return v, nil
}

// encode gives the model's input. "[SEP]" and the like in text are ordinary words.
func (v vocabulary) encode(text string) []int64 {
	ids := []int64{firstToken}
	for word := range words(text) {
		ids = v.appendPieces(ids, word)
		if len(ids) >= mostTokens-1 {
			ids = ids[:mostTokens-1]
			break
		}
	}
	return append(ids, lastToken)
}

// appendPieces takes the longest known piece each time. One gap makes the whole word unknown.
func (v vocabulary) appendPieces(ids []int64, word string) []int64 {
	if utf8.RuneCountInString(word) > longestWord {
		return append(ids, unknownToken)
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = "##" {
		end := len(word)
		for ; end > 0; end-- {
			if id, known := v[prefix+word[:end]]; known {
				ids = append(ids, int64(id))
				break
			}
		}
		if end == 0 {
			return append(ids[:before], unknownToken)
		}
		word = word[end:]
	}
	return ids
}

// words lowers case and drops accents. Each punctuation mark and Chinese character is a word.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var word []byte
		flush := func() bool {
			more := len(word) == 0 || yield(string(word))
			word = word[:0]
			return more
		}
		for _, r := range norm.NFD.String(text) {
			switch {
			case dropped(r):
			case unicode.IsSpace(r):
				if !flush() {
					return
				}
			case standsAlone(r):
				if !flush() || !yield(string(r)) {
					return
				}
			default:
				word = utf8.AppendRune(word, unicode.ToLower(r))
			}
		}
		flush()
	}
}

// dropped reports accents, and control characters other than white space.
func dropped(r rune) bool {
	unseen := unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf, unicode.Co)
	return r == utf8.RuneError || unseen && !strings.ContainsRune("\t\n\r", r)
}

// standsAlone reports a character that is a word by itself.
func standsAlone(r rune) bool {
	asciiSymbol := r < utf8.RuneSelf && unicode.IsSymbol(r)
	ideograph := r >= 0x3400 && unicode.Is(unicode.Han, r)
	return unicode.IsPunct(r) || asciiSymbol || ideograph
}
