package skills_test

import (
	"crypto/sha256"
	"encoding/gob"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"

	"max/internal/embed"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/tiers/router"
	"max/tiers/router/classify"
	"max/tiers/skills"
	"max/tiers/skills/skilltest"
)

var update = flag.Bool("update", false, "train the classifier and write weights.bin")

func TestWeightsAreCurrent(t *testing.T) {
	if *update {
		if err := os.WriteFile("weights.bin", train(t, cachedEmbed(t)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !current(t) {
		t.Error("the examples have changed since the classifier was trained; run go generate ./tiers/skills")
	}
}

func examples(t testing.TB) []classify.Example {
	all, err := router.Examples(skills.All())
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func current(t testing.TB) bool {
	model, err := classify.Decode(skills.Weights)
	return err == nil && model.TrainedOn(examples(t))
}

func train(t testing.TB, embed classify.Embed) []byte {
	model, err := classify.Train(examples(t), embed)
	if err != nil {
		t.Fatal(err)
	}
	weights, err := model.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return weights
}

// cachedEmbed is the real embedder behind a file in the user's cache folder.
func cachedEmbed(t testing.TB) classify.Embed {
	testkit.Models(t, modelfiles.Embedder)
	path := filepath.Join(xdg.CacheHome, "max", fmt.Sprintf("embeddings-%.4x.gob", sha256.Sum256(fmt.Append(nil, modelfiles.Embedder))))
	known := map[string][]float32{}
	if file, err := os.Open(path); err == nil {
		_ = gob.NewDecoder(file).Decode(&known) // a damaged cache is filled again
		_ = file.Close()
	}
	had := len(known)
	t.Cleanup(func() {
		if len(known) == had || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
			return
		}
		if file, err := os.CreateTemp(filepath.Dir(path), "part"); err == nil && gob.NewEncoder(file).Encode(known) == nil && file.Close() == nil {
			_ = os.Rename(file.Name(), path)
		}
	})
	return func(texts ...string) (vectors [][]float32, err error) {
		for _, text := range texts {
			if known[text] == nil {
				fresh, err := embed.Shared().Embed(text)
				if err != nil {
					return nil, err
				}
				known[text] = fresh[0]
			}
			vectors = append(vectors, known[text])
		}
		return vectors, nil
	}
}

// converse starts a conversation with every skill, the shipped classifier and the real embedder.
func converse(t testing.TB) *skilltest.Talk {
	testkit.Models(t, modelfiles.Embedder)
	talk := skilltest.New(t, skills.All()...)
	talk.Router.UseClassifier(skills.Weights, embed.Shared().Embed)
	return talk
}
