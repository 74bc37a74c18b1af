package keyword

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/retrieval/rank"
)

func TestQueryTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Where are Anna’s KEYS, the keys?": "anna key",
		"the café's ﬁnest crêpes":          "cafe finest crepe",
		"who are you":                      "who are you",
		"O'Brien's SKU-8847":               "o brien sku 8847",
		"東京 tower":                         "東 京 tower",
		"?!":                               "",
	} {
		if got := strings.Join(QueryTerms(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRareWordsAndShortTextsWin(t *testing.T) {
	x := New()
	texts := []string{
		"boiler room door",
		"boiler serviced",
		"boiler serviced, and a long story about the weather that day",
		"garden",
	}
	for id, text := range texts {
		x.Add(int64(id), text)
	}
	best, others := x.Search(QueryTerms("boiler servicing"), 5, func() []int64 { return []int64{3, 1} })
	if got := rank.IDs(best); !slices.Equal(got, []int64{1, 2, 0}) || others[0] != 0 || others[1] != best[0].Score {
		t.Errorf("got %v and %v", best, others)
	}
}

func TestHistoryLeavesNoTrace(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("oak ash elm yew fir box")), 0, 6)
	rapid.Check(t, func(t *rapid.T) {
		x, texts := New(), map[int64]string{}
		x.Add(99, "zanzibar")
		x.Remove([]int64{99})
		for _, id := range rapid.SliceOf(rapid.Int64Range(0, 12)).Draw(t, "toggles") {
			if _, present := texts[id]; present {
				delete(texts, id)
				x.Remove([]int64{id})
			} else {
				texts[id] = strings.Join(words.Draw(t, "text"), " ")
				x.Add(id, texts[id])
			}
		}
		fresh := New()
		for _, id := range slices.Sorted(maps.Keys(texts)) {
			fresh.Add(id, texts[id])
		}
		query := words.Draw(t, "query")
		want, _ := fresh.Search(query, 5, nil)
		before, _ := x.Search(query, 5, nil)
		var saved bytes.Buffer
		if err := x.Save(gob.NewEncoder(&saved)); err != nil || bytes.Contains(saved.Bytes(), []byte("zanzibar")) {
			t.Fatalf("a removed word was saved (%v)", err)
		}
		loaded, err := Load(gob.NewDecoder(&saved))
		if err != nil {
			t.Fatal(err)
		}
		if after, _ := loaded.Search(query, 5, nil); !slices.Equal(before, want) || !slices.Equal(after, want) {
			t.Fatalf("got %v and, once saved, %v; want %v", before, after, want)
		}
	})
}
