package synth

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var clauseEnd = regexp.MustCompile(`([,.;:?!])[,.;:?!"')]*(\s+|$)`)

// phonemeIDs is the model's input: ^, then each phoneme, then $, with _ between them all.
func (v *Voice) phonemeIDs(ctx context.Context, text string) ([]int64, error) {
	phonemes, err := v.phonemize(ctx, text)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, phoneme := range "^" + norm.NFD.String(phonemes) {
		if id, known := v.config.IDs[string(phoneme)]; known {
			ids = slices.Concat(ids, id, v.config.IDs["_"])
		}
	}
	return append(ids, v.config.IDs["$"]...), nil
}

// phonemize puts back the punctuation, which the voice needs for its melody.
func (v *Voice) phonemize(ctx context.Context, text string) (string, error) {
	v.startEspeak()
	lines, err := v.espeak.read(ctx, text)
	v.espeak = nil
	marks := clauseEnd.FindAllStringSubmatch(text, -1)
	for i := range min(len(lines), len(marks)) {
		lines[i] += marks[i][1]
	}
	return strings.Join(lines, " "), err
}

// startEspeak has a program ready for the next clause, as starting one takes longer than its work.
func (v *Voice) startEspeak() {
	if v.espeak == nil {
		v.espeak = startEspeak(v.config.Espeak.Voice)
	}
}

// Pronounce gives the phonemes of each word, in American English. The words hold no punctuation.
func Pronounce(ctx context.Context, words []string) ([]string, error) {
	// It makes the sound even when it plays none, so that is made as short as can be.
	lines, err := startEspeak("en-us", "-s", "449", "-z").read(ctx, strings.Join(words, ";\n"))
	if err == nil && len(lines) != len(words) {
		return nil, fmt.Errorf("espeak-ng read %d words as %d", len(words), len(lines))
	}
	return lines, err
}
