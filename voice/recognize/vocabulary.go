package recognize

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"max/internal/modelfiles"
	"max/internal/problem"
)

const wordStart = "▁"

// vocabulary is the model's SentencePiece table, in which an earlier merge has a lower id.
type vocabulary struct {
	ids    map[string]int64
	pieces []string
}

func loadVocabulary(path string) (*vocabulary, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file struct {
		Model struct{ Vocab map[string]int64 }
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, problem.New(modelfiles.CodeMissing, "%s is damaged: %w", path, err).
			With("model", modelfiles.Recognizer.Name).
			Advise("run `max setup`")
	}
	v := &vocabulary{file.Model.Vocab, make([]string, len(file.Model.Vocab))}
	for piece, id := range v.ids {
		if id > endToken && id < int64(len(v.pieces)) {
			v.pieces[id] = piece
		}
	}
	return v, nil
}

// spoken reports a token that is part of a word or a number.
func (v *vocabulary) spoken(token int64) bool { return strings.ContainsFunc(v.pieces[token], sounded) }

func sounded(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (v *vocabulary) decode(tokens []int64) string {
	var text strings.Builder
	for _, token := range tokens {
		if token >= int64(len(v.pieces)) {
			continue
		}
		piece := v.pieces[token]
		if hex, isByte := strings.CutPrefix(piece, "<0x"); isByte {
			value, _ := strconv.ParseUint(strings.TrimSuffix(hex, ">"), 16, 8)
			text.WriteByte(byte(value))
		} else {
			text.WriteString(strings.ReplaceAll(piece, wordStart, " "))
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(text.String(), ""))
}

func (v *vocabulary) encode(text string) (tokens []int64) {
	for word := range strings.FieldsSeq(text) {
		parts := strings.Split(wordStart+word, "")
		for {
			best, bestID := -1, int64(len(v.pieces))
			for i := range len(parts) - 1 {
				if id, ok := v.ids[parts[i]+parts[i+1]]; ok && id < bestID {
					best, bestID = i, id
				}
			}
			if best < 0 {
				break
			}
			parts = slices.Replace(parts, best, best+2, parts[best]+parts[best+1])
		}
		for _, part := range parts {
			tokens = append(tokens, v.ids[part]) // an unknown character is token 0
		}
	}
	return tokens
}

// hesitation is the number of tokens in an "uh" that other words follow, or else 0.
func (v *vocabulary) hesitation(tokens []int64) int {
	for n := 1; n < len(tokens); n++ {
		if !strings.HasPrefix(v.pieces[tokens[n]], wordStart) {
			continue
		}
		switch strings.ToLower(v.decode(tokens[:n])) {
		case "uh", "um", "er", "ah", "eh":
			return n
		}
		break
	}
	return 0
}
