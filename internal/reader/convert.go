package reader

import (
	"cmp"
	"fmt"
)

// Both models have this shape.
const layers, heads = 6, 12

// converter writes a BERT-style encoder as an ONNX graph with 8-bit weights. It keeps the first error.
type converter struct {
	graph
	design
	weights *weights
	err     error
}

// convert gives the graph from the summed embeddings of the tokens to the model's output.
func convert(d design, w *weights) ([]byte, error) {
	c := &converter{design: d, weights: w}
	x := c.normalize(inputName, d.prefix+"embeddings.LayerNorm")
	for i := range layers {
		x = c.layer(x, fmt.Sprintf("%sencoder.layer.%d.", d.prefix, i))
	}
	return c.model(d.head(c, x)), c.err
}

func (c *converter) layer(x, name string) string {
	attention := c.node(contributed, "MultiHeadAttention", []string{
		c.linear(x, name+"attention.self.query"),
		c.linear(x, name+"attention.self.key"),
		c.linear(x, name+"attention.self.value"),
	}, integer("num_heads", heads))
	x = c.addBack(x, attention, name+"attention.output")
	wide := c.node(contributed, "Gelu", []string{c.linear(x, name+"intermediate.dense")})
	return c.addBack(x, wide, name+"output")
}

// addBack ends a half of a layer: it projects the update, adds it to x and normalises the sum.
func (c *converter) addBack(x, update, name string) string {
	sum := c.node(standard, "Add", []string{x, c.linear(update, name+".dense")})
	return c.normalize(sum, name+".LayerNorm")
}

func (c *converter) linear(x, name string) string {
	matrix := c.read(name + ".weight")
	if c.err != nil {
		return x
	}
	shape := c.weights.tensors[name+".weight"].Shape
	outputs, inputs := shape[0], shape[1]
	columns, scales := quantize(matrix, outputs, inputs)
	const noZeroPoint = ""
	return c.node(contributed, "DynamicQuantizeMatMul", []string{
		x,
		c.constant(int8Element, columns, inputs, outputs),
		c.floats(scales),
		noZeroPoint,
		c.floats(c.read(name + ".bias")),
	})
}

func (c *converter) normalize(x, name string) string {
	inputs := []string{x, c.floats(c.read(name + ".weight")), c.floats(c.read(name + ".bias"))}
	return c.node(standard, "LayerNormalization", inputs, fraction("epsilon", c.epsilon))
}

func (c *converter) read(name string) []float32 {
	values, err := c.weights.all(name)
	c.err = cmp.Or(c.err, err)
	return values
}
