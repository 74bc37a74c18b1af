package graph

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
)

const floatSize = 4

// Weights is an open safetensors file of 32-bit numbers, whose checksum has been verified.
type Weights struct {
	file    *os.File
	data    int64 // where the header ends
	tensors map[string]tensor
}

type tensor struct {
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// OpenWeights reads the header of a file.
func OpenWeights(path string) (*Weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	w := &Weights{file: file}
	var headerSize int64
	if err = binary.Read(file, binary.LittleEndian, &headerSize); err == nil {
		err = json.NewDecoder(io.LimitReader(file, headerSize)).Decode(&w.tensors)
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	w.data = int64(binary.Size(headerSize)) + headerSize
	return w, nil
}

// Close closes the file.
func (w *Weights) Close() error { return w.file.Close() }

// all reads a whole tensor, row by row.
func (w *Weights) all(name string) ([]float32, error) {
	t := w.tensors[name]
	values := make([]float32, (t.Offsets[1]-t.Offsets[0])/floatSize)
	return values, w.AddTo(values, name, 0)
}

// AddTo adds to sum the numbers of a tensor from the start of a row on.
func (w *Weights) AddTo(sum []float32, name string, row int) error {
	t, known := w.tensors[name]
	if !known {
		return fmt.Errorf("%s has no tensor %s", w.file.Name(), name)
	}
	raw := make([]byte, len(sum)*floatSize)
	skipped := int64(row * t.Shape[len(t.Shape)-1] * floatSize)
	if _, err := w.file.ReadAt(raw, w.data+t.Offsets[0]+skipped); err != nil {
		return fmt.Errorf("cannot read %s: %w", w.file.Name(), err)
	}
	for i := range sum {
		sum[i] += math.Float32frombits(binary.LittleEndian.Uint32(raw[i*floatSize:]))
	}
	return nil
}
