// Package vector says what a vector index does, and holds the embedded one.
package vector

import (
	"context"
	"encoding/binary"
	"math"

	"max/internal/embed"
	"max/retrieval/rank"
)

// Point is a passage's id and its unit vector.
type Point struct {
	ID     int64
	Vector []float32
}

// Index ranks unit vectors by cosine. It is safe for concurrent use, and a change is seen by
// every call that starts after it returns.
type Index interface {
	// Add stores points, in place of any with the same id.
	Add(ctx context.Context, points []Point) error
	// Remove passes over unknown ids.
	Remove(ctx context.Context, ids []int64) error
	// IDs lists every point, in order.
	IDs(ctx context.Context) ([]int64, error)
	// Nearest returns up to k points, best first.
	Nearest(ctx context.Context, query []float32, k int) ([]rank.Match, error)
}

// Pack gives the stored form of a unit vector: little-endian 16-bit fractions of one.
func Pack(v []float32) []byte {
	packed := make([]byte, 0, 2*len(v))
	for _, x := range v {
		packed = binary.LittleEndian.AppendUint16(packed, uint16(int16(math.Round(float64(x)*math.MaxInt16))))
	}
	return packed
}

// Unpack reverses Pack.
func Unpack(packed []byte) []float32 {
	v := make([]float32, embed.Dimensions)
	for i := range min(len(v), len(packed)/2) {
		v[i] = float32(int16(binary.LittleEndian.Uint16(packed[2*i:]))) / math.MaxInt16
	}
	return v
}
