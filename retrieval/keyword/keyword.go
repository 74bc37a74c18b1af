// Package keyword is an in-memory BM25 index over stemmed words.
package keyword

import (
	"encoding/binary"
	"encoding/gob"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"max/retrieval/rank"
)

// BM25's usual constants: how fast repeats stop counting, and how much length is held against a text.
const saturation, lengthPenalty = 1.2, 0.75

// Index is safe for concurrent use. Each text has a slot; a removed one keeps it, with length 0,
// until the index is compacted.
type Index struct {
	mu      sync.RWMutex
	lists   map[string]*postings
	ids     []int64
	lengths []uint32
	slots   map[int64]uint32
	total   uint64
	stems   map[string]string // stemming is most of the cost of adding
}

// postings are varint pairs: the step from the slot before, and how often the term is there.
type postings struct {
	Data []byte
	Last uint32
}

func (p *postings) add(slot, count uint32) {
	p.Data = binary.AppendUvarint(binary.AppendUvarint(p.Data, uint64(slot-p.Last)), uint64(count))
	p.Last = slot
}

// live yields the slots that are still in use, with their counts. p may be nil.
func (x *Index) live(p *postings) iter.Seq2[uint32, uint32] {
	return func(yield func(slot, count uint32) bool) {
		if p == nil {
			return
		}
		var slot uint32
		for data := p.Data; len(data) > 0; {
			step, n := binary.Uvarint(data)
			count, m := binary.Uvarint(data[n:])
			data, slot = data[n+m:], slot+uint32(step)
			if x.lengths[slot] > 0 && !yield(slot, uint32(count)) {
				return
			}
		}
	}
}

// New returns an empty index.
func New() *Index {
	return &Index{lists: map[string]*postings{}, slots: map[int64]uint32{}, stems: map[string]string{}}
}

// Add indexes a text, unless id is there already.
func (x *Index) Add(id int64, text string) {
	const mostStems = 50_000
	x.mu.Lock()
	defer x.mu.Unlock()
	if _, present := x.slots[id]; present {
		return
	}
	if len(x.stems) > mostStems {
		clear(x.stems)
	}
	counts := make(map[string]uint32, len(text)/8)
	length := uint32(1)
	for word := range words(text) {
		term, known := x.stems[word]
		if !known {
			term = stem(word)
			x.stems[word] = term
		}
		counts[term]++
		length++
	}
	slot := uint32(len(x.ids))
	for term, count := range counts {
		list := x.lists[term]
		if list == nil {
			list = &postings{}
			x.lists[strings.Clone(term)] = list
		}
		list.add(slot, count)
	}
	x.ids, x.lengths, x.slots[id] = append(x.ids, id), append(x.lengths, length), slot
	x.total += uint64(length)
}

// Remove drops texts. Unknown ids are passed over.
func (x *Index) Remove(ids []int64) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, id := range ids {
		if slot, present := x.slots[id]; present {
			x.total -= uint64(x.lengths[slot])
			x.lengths[slot] = 0
			delete(x.slots, id)
		}
	}
	if len(x.ids) > 2*len(x.slots) {
		x.compact()
	}
}

// compact leaves no trace of removed texts, not even a word that only they had.
func (x *Index) compact() {
	if len(x.ids) == len(x.slots) {
		return
	}
	moved := make([]uint32, len(x.ids))
	var ids []int64
	var lengths []uint32
	for slot, length := range x.lengths {
		if length > 0 {
			moved[slot], x.slots[x.ids[slot]] = uint32(len(ids)), uint32(len(ids))
			ids, lengths = append(ids, x.ids[slot]), append(lengths, length)
		}
	}
	for term, list := range x.lists {
		kept := postings{Data: make([]byte, 0, len(list.Data))}
		for slot, count := range x.live(list) {
			kept.add(moved[slot], count)
		}
		*list = kept
		if len(kept.Data) == 0 {
			delete(x.lists, term)
		}
	}
	x.ids, x.lengths = ids, lengths
	clear(x.stems)
}

// IDs lists what is indexed, in order.
func (x *Index) IDs() []int64 {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return slices.Sorted(maps.Keys(x.slots))
}

// Len is the number of texts.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.slots)
}

// Weight is a term's inverse document frequency. A term that no text has weighs most.
func (x *Index) Weight(term string) float64 {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.weight(x.lists[term])
}

func (x *Index) weight(list *postings) float64 {
	holders := 0.0
	for range x.live(list) {
		holders++
	}
	return math.Log(1 + (float64(len(x.slots))-holders+0.5)/(holders+0.5))
}

// Search returns the best k texts, best first, and the scores of those in also.
// also is called last, so that the caller can find its ids meanwhile.
func (x *Index) Search(terms []string, k int, also func() []int64) (best []rank.Match, others []float32) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	scores := make([]float32, len(x.ids))
	perWord := float32(saturation * lengthPenalty * float64(len(x.slots)) / float64(max(x.total, 1)))
	for _, term := range terms {
		list := x.lists[term]
		weight := float32(x.weight(list)) * (saturation + 1)
		for slot, count := range x.live(list) {
			damping := float32(count) + saturation*(1-lengthPenalty) + perWord*float32(x.lengths[slot])
			scores[slot] += weight * float32(count) / damping
		}
	}
	top := rank.Top{K: k}
	for slot, score := range scores {
		if score > 0 {
			top.Offer(x.ids[slot], score)
		}
	}
	if also == nil {
		return top.Best, nil
	}
	ids := also()
	others = make([]float32, len(ids))
	for i, id := range ids {
		if slot, present := x.slots[id]; present {
			others[i] = scores[slot]
		}
	}
	return top.Best, others
}

// savedList is one term's entry. They are saved in small groups, so that loading needs no large buffer.
type savedList struct {
	Term string
	List postings
}

// Save writes the index, compacted.
func (x *Index) Save(out *gob.Encoder) error {
	x.mu.Lock()
	x.compact()
	x.mu.Unlock()
	x.mu.RLock()
	defer x.mu.RUnlock()
	for _, part := range []any{x.ids, x.lengths, len(x.lists)} {
		if err := out.Encode(part); err != nil {
			return err
		}
	}
	for terms := range slices.Chunk(slices.Collect(maps.Keys(x.lists)), 1000) {
		group := make([]savedList, len(terms))
		for i, term := range terms {
			group[i] = savedList{term, *x.lists[term]}
		}
		if err := out.Encode(group); err != nil {
			return err
		}
	}
	return nil
}

// Load reads what Save wrote.
func Load(in *gob.Decoder) (*Index, error) {
	x := New()
	var terms int
	for _, part := range []any{&x.ids, &x.lengths, &terms} {
		if err := in.Decode(part); err != nil {
			return nil, err
		}
	}
	for slot, length := range x.lengths[:min(len(x.lengths), len(x.ids))] {
		if length > 0 {
			x.slots[x.ids[slot]] = uint32(slot)
			x.total += uint64(length)
		}
	}
	for len(x.lists) < terms {
		var group []savedList
		if err := in.Decode(&group); err != nil {
			return nil, err
		}
		for i := range group {
			x.lists[group[i].Term] = &group[i].List
		}
	}
	return x, nil
}
