// Package retrievaltest makes libraries that are too large to embed for real in a benchmark.
package retrievaltest

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"max/internal/embed"
)

// Embedder stands in for the model. A text's vector lies near one of a thousand topics.
type Embedder struct{}

func noise(seed uint64) []float32 {
	r := rand.New(rand.NewPCG(seed, 1))
	v := make([]float32, embed.Dimensions)
	for i := range v {
		v[i] = float32(r.NormFloat64())
	}
	return v
}

// Embed takes one text.
func (Embedder) Embed(texts ...string) ([][]float32, error) {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(texts[0]))
	return [][]float32{embed.Mean(append(noise(hash.Sum64()), noise(hash.Sum64()%1000)...))}, nil
}

// Prose gives made-up words, 100,000 different ones, as unevenly used as a language's.
func Prose(seed uint64) func(words int) string {
	r := rand.New(rand.NewPCG(seed, 2))
	zipf := rand.NewZipf(r, 1.05, 2, 100_000)
	return func(words int) string {
		var text []byte
		for range words {
			for n := zipf.Uint64() + 100; n > 0; n /= 100 {
				text = append(text, "bcdfghjklmnpqrstvwxz"[n%20], "aeiou"[n%100/20])
			}
			text = append(text, ' ')
		}
		return string(text[:len(text)-1]) + "."
	}
}

// Files returns a folder with this many passages of 120 words, a hundred to a file.
func Files(t testing.TB, passages int, write func(words int) string) string {
	t.Helper()
	const perFile, words = 100, 120
	folder := t.TempDir()
	for file := range passages / perFile {
		var text strings.Builder
		for range perFile {
			text.WriteString(write(words/2) + "\n" + write(words/2) + "\n\n")
		}
		path := filepath.Join(folder, fmt.Sprint(file, ".txt"))
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
