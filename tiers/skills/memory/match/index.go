// Package match finds the facts that answer a question. Words and their synonyms find them,
// embeddings rank them, and strict checks keep similar facts apart: to an embedding, the gate
// code and the garage code are nearly the same thing.
package match

import (
	"slices"
	"sync"

	"max/internal/embed"
	"max/retrieval/facts"
	"max/tiers/skills/memory/english"
)

// Embedder turns texts into unit vectors.
type Embedder interface {
	Embed(texts ...string) ([][]float32, error)
}

// Entry is a fact with its grammar.
type Entry struct {
	facts.Fact
	*reading
}

// reading is what follows from a fact's words, which never change.
type reading struct {
	Said   english.Statement
	asked  english.Question // of a fact that is the answer to a question
	whom   english.Words
	stems  map[string]bool
	vector func() []float32
}

// Answers reports whether the fact is the answer to that very question.
func (e *Entry) Answers(q english.Question) bool {
	return e.Question != "" && english.SameQuestion(q, e.asked)
}

// link says who somebody is: "my sister" is "Anna".
type link struct {
	role, name english.Words
	entry      *Entry
}

// Index is a graph made ready for questions. It is safe for concurrent use.
type Index struct {
	Graph   *facts.Graph
	Entries []*Entry // oldest first

	byID     map[string]*Entry
	links    []link
	people   map[string]string // a term of a name, to the name
	embedder Embedder
}

// NewIndex indexes a graph. It reuses the work done for an earlier index, which may be nil.
func NewIndex(graph *facts.Graph, embedder Embedder, earlier *Index) *Index {
	ix := &Index{Graph: graph, byID: map[string]*Entry{}, people: map[string]string{}, embedder: embedder}
	for _, f := range graph.Facts {
		e := &Entry{Fact: f}
		if earlier != nil && earlier.byID[f.ID] != nil {
			e.reading = earlier.byID[f.ID].reading
		} else {
			e.reading = read(f, embedder)
		}
		ix.Entries, ix.byID[f.ID] = append(ix.Entries, e), e
		if !f.Holds() || f.Question != "" {
			continue
		}
		if e.Said.Name != nil {
			ix.links = append(ix.links, link{e.Said.Role, e.Said.Name, e})
		}
		for _, name := range e.Said.People() {
			for _, term := range name.Terms() {
				ix.people[term] = english.Name(name)
			}
		}
	}
	return ix
}

func read(f facts.Fact, embedder Embedder) *reading {
	r := &reading{Said: english.ReadStatement(f.Statement), stems: map[string]bool{}}
	r.whom = r.Said.Whom()
	if f.Question != "" {
		r.asked, _ = english.ReadQuestion(f.Question)
	}
	for _, term := range append(r.Said.Words.Terms(), r.asked.Words.Terms()...) {
		r.stems[term] = true
	}
	r.vector = sync.OnceValue(func() []float32 {
		if len(f.Vector) == embed.Dimensions {
			return f.Vector
		}
		return Vector(embedder, f.Statement)
	})
	return r
}

// Vector embeds a text. Without the model it is nil, and words alone find the facts.
func Vector(embedder Embedder, text string) []float32 {
	vectors, err := embedder.Embed(text)
	if err != nil {
		return nil
	}
	return vectors[0]
}

// Cosine is 0 if either vector is missing.
func Cosine(a, b []float32) float64 {
	if len(a) == 0 || len(a) != len(b) {
		return 0
	}
	return float64(embed.Cosine(a, b))
}

// Get returns the fact with this id, or nil.
func (ix *Index) Get(id string) *Entry { return ix.byID[id] }

// People returns the names of the people and pets in memory, sorted.
func (ix *Index) People() []string {
	names := []string{}
	for _, name := range ix.people {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Mentions reports whether the words name somebody in memory.
func (ix *Index) Mentions(ws english.Words) bool {
	return slices.ContainsFunc(ws, func(w english.Word) bool { return ix.people[w.Term] != "" })
}

// Names reports whether a word is the subject of a fact and could be somebody's name.
func (ix *Index) Names(w english.Word) bool {
	return ix.people[w.Term] != "" || slices.ContainsFunc(ix.Entries, func(e *Entry) bool {
		return e.Said.NamedSubject() && e.Said.Subject[0].Term == w.Term
	})
}

// wording is a phrase, perhaps with people called something else, and the facts that allow that.
type wording struct {
	words english.Words
	via   []*Entry
}

const mostHops, mostWordings = 3, 24

// wordings follows who is who: "my sister's birthday" is also "Anna's birthday".
func (ix *Index) wordings(ws english.Words) []wording {
	all := []wording{{words: ws}}
	for i := 0; i < len(all) && len(all) < mostWordings; i++ {
		w := all[i]
		for _, l := range ix.links {
			if len(w.via) == mostHops || slices.Contains(w.via, l.entry) {
				continue
			}
			for _, words := range l.swap(w.words) {
				all = append(all, wording{words, append(slices.Clone(w.via), l.entry)})
			}
		}
	}
	return all
}

func (l link) swap(ws english.Words) (swapped []english.Words) {
	replace := func(from, to int, with english.Words) {
		with = slices.Clone(with)
		with[len(with)-1].Owner = ws[to-1].Owner
		if ws.At(from-1).Low == "my" || ws.At(from-1).Low == "our" {
			from--
		}
		swapped = append(swapped, slices.Concat(ws[:from], with, ws[to:]))
	}
	if from, to, ok := l.findRole(ws); ok {
		for _, part := range l.name {
			if part.Term != "" {
				replace(from, to, english.Words{part})
			}
		}
	}
	names := l.name.Terms()
	if from := slices.IndexFunc(ws, func(w english.Word) bool { return slices.Contains(names, w.Term) }); from >= 0 {
		to := from + 1
		for slices.Contains(names, ws.At(to).Term) {
			to++
		}
		replace(from, to, l.role)
	}
	return swapped
}

// findRole finds the role's words, in any order. "My sister" will do for "my older sister".
func (l link) findRole(ws english.Words) (from, to int, ok bool) {
	terms := l.role.Terms()
	fits := func(w english.Word, term string) bool {
		wider := w.Is("kin") && english.Covers(w.Term, term) || w.Low == "pet" && english.Is(term, "pet")
		return wider || english.Same(w.Term, term)
	}
	for from = range ws {
		left := slices.Clone(terms)
		for to = from; to < len(ws) && len(left) > 0; to++ {
			if i := slices.IndexFunc(left, func(term string) bool { return fits(ws[to], term) }); i >= 0 {
				left = slices.Delete(left, i, i+1)
			} else if to == from || ws[to].Term != "" {
				break
			}
		}
		if len(left) == 0 {
			return from, to, true
		}
	}
	described := !slices.ContainsFunc(terms[:len(terms)-1], func(term string) bool {
		return english.Role(term) || !english.Known(term)
	})
	from = slices.IndexFunc(ws, func(w english.Word) bool { return fits(w, terms[len(terms)-1]) })
	return from, from + 1, described && from >= 0 && ws.At(from-1).Term == ""
}

// Keys returns the keys under which a subject may be stored, given who is who.
func (ix *Index) Keys(subject english.Words) (keys []string) {
	for _, w := range ix.wordings(subject) {
		// With two sisters, "my sister" is neither in particular.
		if !slices.ContainsFunc(w.via, ix.shared) {
			keys = append(keys, w.words.Key())
		}
	}
	return keys
}

func (ix *Index) shared(e *Entry) bool {
	return slices.ContainsFunc(ix.links, func(l link) bool {
		return l.role.Key() == e.Said.Role.Key() && l.name.Key() != e.Said.Name.Key()
	})
}

// About returns the facts that mention every word of a topic, under any name for its people.
func (ix *Index) About(topic english.Words, keep func(*Entry) bool) (found []*Entry) {
	wordings := ix.wordings(topic)
	for _, e := range ix.Entries {
		if keep(e) && slices.ContainsFunc(wordings, func(w wording) bool { return e.mentions(w.words) }) {
			found = append(found, e)
		}
	}
	return found
}

func (e *Entry) mentions(topic english.Words) bool {
	terms := topic.Terms()
	for _, term := range terms {
		found := e.stems[term]
		for stem := range e.stems {
			found = found || english.Same(term, stem) || english.Covers(term, stem) && !english.Is(term, "property")
		}
		if !found {
			return false
		}
	}
	return len(terms) > 0
}

// Knows reports whether the words name somebody in memory, and not a namesake: "Anna" but not
// "Anna Karenina".
func (ix *Index) Knows(ws english.Words) bool {
	for i, w := range ws {
		stranger := func(o english.Word) bool {
			lowerCase := !w.Owner && !w.Capital && !w.Plural()
			return o.Term != "" && ix.people[o.Term] == "" && (o.Capital || lowerCase && !english.Known(o.Term))
		}
		if ix.people[w.Term] != "" && !stranger(ws.At(i+1)) && !stranger(ws.At(i-1)) {
			return true
		}
	}
	return false
}

// EntryOf reads a sentence that is not a stored fact.
func EntryOf(sentence string) *Entry {
	f := facts.Fact{Statement: sentence}
	return &Entry{f, read(f, nil)}
}
