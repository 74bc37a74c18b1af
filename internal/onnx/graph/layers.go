package graph

import "math"

func (g *Graph) read(name string) (values []float32) {
	if g.err == nil {
		values, g.err = g.Weights.all(name)
	}
	return values
}

// Tensor is a tensor of the weights as a constant of floats: in its own shape, unless another is given.
func (g *Graph) Tensor(name string, shape ...int) string {
	if shape == nil {
		shape = g.Weights.tensors[name].Shape
	}
	return g.Floats(g.read(name), shape...)
}

// Normalize is the layer normalisation of that name.
func (g *Graph) Normalize(x, name string, epsilon float32) string {
	inputs := []string{x, g.Tensor(name + ".weight"), g.Tensor(name + ".bias")}
	return g.Node(Standard, "LayerNormalization", inputs, fraction("epsilon", epsilon))
}

// Linear is the linear layer of that name, in 8 bits.
func (g *Graph) Linear(x, name string) string { return g.Product(x, name+".weight", name+".bias") }

// Product multiplies x by a matrix of the weights, in 8 bits, and adds the bias if the weights have it.
func (g *Graph) Product(x, weight, bias string) string {
	matrix := g.read(weight)
	if g.err != nil {
		return x
	}
	shape := g.Weights.tensors[weight].Shape
	outputs, inputs := shape[0], shape[1]
	columns, scales := quantize(matrix, outputs, inputs)
	operands := []string{x, g.constant(int8Element, columns, inputs, outputs), g.Floats(scales)}
	if _, biased := g.Weights.tensors[bias]; biased {
		operands = append(operands, Absent, g.Tensor(bias)) // no zero point
	}
	return g.Node(Contributed, "DynamicQuantizeMatMul", operands)
}

// largestWeight leaves one bit unused. Processors without VNNI add pairs of products in 16 bits,
// which the full range would overflow.
const largestWeight = 63

// quantize turns a layer's matrix, with a row for each output, into signed bytes with a column for
// each output, and the scale of each column.
func quantize(matrix []float32, outputs, inputs int) (columns []byte, scales []float32) {
	columns, scales = make([]byte, len(matrix)), make([]float32, outputs)
	for out := range outputs {
		peak := float32(1e-9)
		for _, value := range matrix[out*inputs : (out+1)*inputs] {
			if size := float32(math.Abs(float64(value))); size > peak {
				peak = size
			}
		}
		scales[out] = peak / largestWeight
	}
	const together = 8 // rows; one at a time, every write would miss the cache
	for first := 0; first < outputs; first += together {
		for in := range inputs {
			for out := first; out < min(first+together, outputs); out++ {
				columns[in*outputs+out] = byte(int8(math.Round(float64(matrix[out*inputs+in] / scales[out]))))
			}
		}
	}
	return columns, scales
}
