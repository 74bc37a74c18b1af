package tables

import (
	"slices"
	"strings"

	"max/internal/embed"
)

const (
	// nearEnough is the cosine above which two words are taken to mean the same. Words for two things
	// of one sort, such as cat and dog, come close to it, and those that pass it are listed in words.txt.
	nearEnough = 0.75
	// mostEmbedded bounds the words that one question is compared with, at about 2 ms each.
	mostEmbedded = 100
	// A column with more values holds names, and one name is never a synonym of another.
	mostCategories = 25
)

// unknownWords lists the content words of a question that a table does not have.
func (q *question) unknownWords(t *Table) (unknown []int, known int) {
	for i, word := range q.tokens {
		base, opposite := strings.CutPrefix(word.stem, "un")
		switch {
		case word.taken || !word.content() && !word.role.soft():
		case t.words.known[word.stem]:
			known++
		case word.stem == "month", word.stem == "person", says([]string{word.stem}, detail): // a column may imply these
		case word.content() && !opposite:
			unknown = append(unknown, i)
		case opposite && !slices.ContainsFunc(words().stems(base), func(stem string) bool {
			return t.words.known[stem]
		}):
			unknown = append(unknown, i)
		}
	}
	return unknown, known
}

// commonWords are those of a table that may have synonyms: its title's, its names and its categories.
func (t *Table) commonWords() (common []string) {
	texts := []string{t.titleText()}
	for _, column := range t.Columns {
		texts = append(texts, column.Name)
		if says(nameStems(column.Name), category) && len(column.Values) <= mostCategories {
			texts = append(texts, column.Values...)
		}
	}
	for _, word := range wordPattern.FindAllString(strings.ToLower(strings.Join(texts, " ")), -1) {
		if len(word) > 2 && !strings.ContainsAny(word, "0123456789") && monthNamed(word) == 0 {
			common = appendNew(common, word)
		}
	}
	return common
}

// vector is nil if there is no model.
func (s *Store) vector(word string) []float32 {
	vector, known := s.vectors.Get(word)
	if !known && s.config.Embedder != nil {
		if vectors, err := s.config.Embedder.Embed(word); err == nil {
			vector = vectors[0]
			s.vectors.Add(word, vector)
		}
	}
	return vector
}

// nearest is the one of candidates that means the same as word, if any does.
func (s *Store) nearest(word string, candidates []string) (found string) {
	if says(words().stems(word), contrast) || monthNamed(word) != 0 || strings.ContainsAny(word, "0123456789") {
		return ""
	}
	meaning, best := s.vector(word), float32(nearEnough)
	for _, candidate := range candidates {
		if meaning == nil {
			break
		}
		if cosine := embed.Cosine(s.vector(candidate), meaning); cosine > best {
			found, best = candidate, cosine
		}
	}
	return found
}

// plansBySynonym tries the tables that lack just one word of the question, those that have most first.
func (s *Store) plansBySynonym(q *question, all []*Table) (plans []plan) {
	type candidate struct {
		table       *Table
		word, known int
	}
	ofMoney := slices.ContainsFunc(q.tokens, func(t token) bool { return t.role == spending || t.role == earning })
	var candidates []candidate
	for _, t := range all {
		if unknown, known := q.unknownWords(t); len(unknown) == 1 && (known > 0 || ofMoney) {
			candidates = append(candidates, candidate{table: t, word: unknown[0], known: known})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.known - a.known })
	compared := map[string]bool{}
	for _, c := range candidates {
		if len(compared) >= mostEmbedded {
			break
		}
		common := c.table.commonWords()
		common = common[:min(len(common), mostEmbedded)]
		for _, word := range common {
			compared[word] = true
		}
		said := q.tokens[c.word].text
		synonym := s.nearest(said, common)
		if stems := words().stems(synonym); len(stems) == 1 {
			reworded := *q
			reworded.tokens = slices.Clone(q.tokens)
			reworded.tokens[c.word].stem = stems[0]
			if p, found := planFor(&reworded, c.table); found {
				p.synonyms = map[string]string{said: synonym}
				plans = append(plans, p)
			}
		}
	}
	return plans
}
