package reader

import (
	"encoding/json"
	"os"
	"strings"
	"unicode"

	"github.com/pkoukk/tiktoken-go"

	"max/internal/modelfiles"
)

// gpt2Words is how RoBERTa, like GPT-2, cuts a text before it merges bytes.
const gpt2Words = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

// tokenizer is RoBERTa's byte-pair encoding. The library numbers pieces in the order that they merge.
type tokenizer struct {
	encoding *tiktoken.Tiktoken
	pieces   []piece // in that order
}

type piece struct{ id, size int32 }

func loadTokenizer() (*tokenizer, error) {
	var ids map[string]int32
	vocabulary, err := os.ReadFile(modelfiles.Reader.Path("vocab.json"))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(vocabulary, &ids); err != nil {
		return nil, err
	}
	merges, err := os.ReadFile(modelfiles.Reader.Path("merges.txt"))
	if err != nil {
		return nil, err
	}

	t, ranks, byteOf := &tokenizer{}, map[string]int{}, byteAlphabet()
	add := func(written string) {
		var raw []byte
		for _, letter := range written {
			raw = append(raw, byteOf[letter])
		}
		ranks[string(raw)] = len(t.pieces)
		t.pieces = append(t.pieces, piece{id: ids[written], size: int32(len(raw))})
	}
	for letter := range byteOf {
		add(string(letter))
	}
	for line := range strings.Lines(string(merges)) {
		if !strings.HasPrefix(line, "#version") {
			add(strings.Join(strings.Fields(line), ""))
		}
	}
	core, err := tiktoken.NewCoreBPE(ranks, nil, gpt2Words)
	if err != nil {
		return nil, err
	}
	t.encoding = tiktoken.NewTiktoken(core, nil, nil)
	return t, nil
}

// byteAlphabet maps the letters of the vocabulary's files to the bytes that they stand for.
func byteAlphabet() map[rune]byte {
	byteOf, spare := map[rune]byte{}, rune(256)
	for b := range rune(256) {
		if unicode.IsPrint(b) && b != ' ' {
			byteOf[b] = byte(b)
		} else {
			byteOf[spare] = byte(b)
			spare++
		}
	}
	return byteOf
}

// encode gives the ids of a text's first tokens. Token i is text[bounds[i]:bounds[i+1]].
func (t *tokenizer) encode(text string, most int) (ids []int64, bounds []int) {
	const longestToken = 16 // bytes, but for rare runs of marks
	text = asValid(text[:min(len(text), most*longestToken)])
	ranks := t.encoding.EncodeOrdinary(text)
	bounds = []int{0}
	for i, rank := range ranks[:min(len(ranks), most)] {
		ids = append(ids, int64(t.pieces[rank].id))
		bounds = append(bounds, bounds[i]+int(t.pieces[rank].size))
	}
	return ids, bounds
}

// asValid puts a space for each byte that is not UTF-8, so that offsets stay true.
func asValid(text string) string {
	valid := []byte(text)
	for i, r := range text {
		if r == unicode.ReplacementChar && !strings.HasPrefix(text[i:], string(r)) {
			valid[i] = ' '
		}
	}
	return string(valid)
}
