package reader

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
)

const floatSize = 4

// weights is an open safetensors file of 32-bit numbers, whose checksum has been verified.
type weights struct {
	file    *os.File
	data    int64 // where the header ends
	tensors map[string]tensor
}

type tensor struct {
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

func openWeights(path string) (*weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	w := &weights{file: file}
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

// all reads a whole tensor, row by row.
func (w *weights) all(name string) ([]float32, error) {
	t := w.tensors[name]
	values := make([]float32, (t.Offsets[1]-t.Offsets[0])/floatSize)
	return values, w.addTo(values, name, 0)
}

// addTo adds to sum the numbers of a tensor from the start of a row on.
func (w *weights) addTo(sum []float32, name string, row int) error {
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

// largestWeight leaves one bit unused. Processors without VNNI add pairs of products in 16 bits,
// which the full range would overflow.
const largestWeight = 63

// quantize turns a layer's matrix, with a row for each output, into signed bytes with a column for
// each output, and the scale of each column.
func quantize(matrix []float32, outputs, inputs int) (columns []byte, scales []float32) {
	columns, scales = make([]byte, len(matrix)), make([]float32, outputs)
	for out := range outputs {
		row := matrix[out*inputs : (out+1)*inputs]
		peak := float32(1e-9)
		for _, value := range row {
			peak = max(peak, value, -value)
		}
		scales[out] = peak / largestWeight
		for in, value := range row {
			columns[in*outputs+out] = byte(int8(math.Round(float64(value / scales[out]))))
		}
	}
	return columns, scales
}
