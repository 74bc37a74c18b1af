package vector

/*
#cgo CFLAGS: -O3
#include <stdint.h>
#include <stdlib.h>

// In C because its compilers turn this loop into vector instructions on every processor,
// which makes it about ten times as fast as Go's.
#if defined(__linux__) && defined(__x86_64__)
__attribute__((target_clones("avx2", "default")))
#endif
static void dots(const int16_t *restrict query, const int8_t *restrict rows, int count, int32_t *restrict out) {
	for (int row = 0; row < count; row++, rows += 384) {
		int32_t sum = 0;
		for (int i = 0; i < 384; i++) sum += query[i] * (int16_t)rows[i];
		out[row] = sum;
	}
}
*/
import "C"

import (
	"context"
	"encoding/gob"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"max/internal/embed"
	"max/retrieval/rank"
)

const (
	width     = 384 // as in dots
	blockRows = 2048
)

var _ [width]float32 = [embed.Dimensions]float32{}

// Embedded compares a query with every point, each kept as 8-bit numbers and a scale.
// The zero value is an empty index. Its methods never fail.
type Embedded struct {
	mu     sync.RWMutex
	blocks [][]byte // outside Go's heap, where the collector would reserve as much again
	ids    []int64
	scales []float32
	slots  map[int64]int32
}

func (x *Embedded) row(slot int) []byte {
	return x.blocks[slot/blockRows][slot%blockRows*width:][:width]
}

// place returns the slot of id, making one if need be.
func (x *Embedded) place(id int64) int {
	if slot, present := x.slots[id]; present {
		return int(slot)
	}
	if x.slots == nil {
		x.slots = map[int64]int32{}
	}
	slot := len(x.ids)
	if slot == len(x.blocks)*blockRows {
		memory := C.malloc(blockRows * width)
		runtime.AddCleanup(x, func(memory unsafe.Pointer) { C.free(memory) }, memory)
		x.blocks = append(x.blocks, unsafe.Slice((*byte)(memory), blockRows*width))
	}
	x.ids, x.scales, x.slots[id] = append(x.ids, id), append(x.scales, 0), int32(slot)
	return slot
}

// Add implements Index.
func (x *Embedded) Add(_ context.Context, points []Point) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, p := range points {
		slot := x.place(p.ID)
		largest := max(slices.Max(p.Vector), -slices.Min(p.Vector), math.SmallestNonzeroFloat32*math.MaxInt8)
		step := largest / math.MaxInt8
		row := x.row(slot)
		var along float32
		for i, value := range p.Vector {
			rounded := int8(math.RoundToEven(float64(value / step)))
			row[i], along = byte(rounded), along+float32(rounded)*value
		}
		// This scale, unlike step, leaves no error in the point's own direction, near which its queries lie.
		x.scales[slot] = 1 / max(along, 1)
	}
	return nil
}

// Remove implements Index. The last point moves into each gap.
func (x *Embedded) Remove(_ context.Context, ids []int64) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, id := range ids {
		if slot, present := x.slots[id]; present {
			last := len(x.ids) - 1
			copy(x.row(int(slot)), x.row(last))
			x.ids[slot], x.scales[slot], x.slots[x.ids[last]] = x.ids[last], x.scales[last], slot
			x.ids, x.scales = x.ids[:last], x.scales[:last]
			delete(x.slots, id)
		}
	}
	return nil
}

// IDs implements Index.
func (x *Embedded) IDs(context.Context) ([]int64, error) {
	x.mu.RLock()
	ids := slices.Clone(x.ids)
	x.mu.RUnlock()
	slices.Sort(ids)
	return ids, nil
}

// Nearest implements Index. The sums fit 32 bits, as both sides have length one before scaling.
func (x *Embedded) Nearest(_ context.Context, query []float32, k int) ([]rank.Match, error) {
	var fixed [width]C.int16_t
	for i, value := range query {
		fixed[i] = C.int16_t(math.Round(float64(value) * math.MaxInt16))
	}
	var sums [blockRows]C.int32_t
	top := rank.Top{K: k}
	x.mu.RLock()
	defer x.mu.RUnlock()
	for first := 0; first < len(x.ids); first += blockRows {
		count := min(blockRows, len(x.ids)-first)
		C.dots(&fixed[0], (*C.int8_t)(unsafe.Pointer(&x.row(first)[0])), C.int(count), &sums[0])
		for i, sum := range sums[:count] {
			top.Offer(x.ids[first+i], float32(sum)*x.scales[first+i]*(1.0/math.MaxInt16))
		}
	}
	return top.Best, nil
}

// Cosine compares a query with one point, if there is a query and the index has the point.
func (x *Embedded) Cosine(query []float32, id int64) (cosine float32, present bool) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	slot, present := x.slots[id]
	if !present || query == nil {
		return 0, false
	}
	for i, value := range x.row(int(slot)) {
		cosine += float32(int8(value)) * query[i]
	}
	return cosine * x.scales[slot], true
}

// Save writes the points that the index has now, and no trace of others.
func (x *Embedded) Save(out *gob.Encoder) error {
	x.mu.RLock()
	defer x.mu.RUnlock()
	err := errors.Join(out.Encode(x.ids), out.Encode(x.scales))
	for first := 0; first < len(x.ids) && err == nil; first += blockRows {
		err = out.Encode(x.blocks[first/blockRows][:min(blockRows, len(x.ids)-first)*width])
	}
	return err
}

// Load reads what Save wrote.
func Load(in *gob.Decoder) (*Embedded, error) {
	x := &Embedded{}
	var ids []int64
	if err := in.Decode(&ids); err != nil {
		return nil, err
	}
	for _, id := range ids {
		x.place(id)
	}
	err := in.Decode(&x.scales)
	var rows []byte
	for i := 0; i < len(x.blocks) && err == nil; i++ {
		err = in.Decode(&rows)
		copy(x.blocks[i], rows)
	}
	return x, err
}
