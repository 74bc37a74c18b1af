package reader

import (
	"fmt"

	"max/internal/onnx/graph"
)

// Both models have this shape.
const layers, heads = 6, 12

// The names of every graph's one input and one output.
const inputName, outputName = "embeddings", "logits"

// converter writes a BERT-style encoder as an ONNX graph with 8-bit weights.
type converter struct {
	graph.Graph
	design
}

// convert gives the graph from the summed embeddings of the tokens to the model's output.
func convert(d design, w *graph.Weights) ([]byte, error) {
	c := &converter{Graph: graph.Graph{Weights: w}, design: d}
	x := c.Normalize(c.Input(inputName), d.prefix+"embeddings.LayerNorm", c.epsilon)
	for i := range layers {
		x = c.layer(x, fmt.Sprintf("%sencoder.layer.%d.", d.prefix, i))
	}
	c.Output(outputName, d.head(c, x))
	return c.Model()
}

func (c *converter) layer(x, name string) string {
	attention := c.Node(graph.Contributed, "MultiHeadAttention", []string{
		c.Linear(x, name+"attention.self.query"),
		c.Linear(x, name+"attention.self.key"),
		c.Linear(x, name+"attention.self.value"),
	}, graph.Integer("num_heads", heads))
	x = c.addBack(x, attention, name+"attention.output")
	wide := c.Node(graph.Contributed, "Gelu", []string{c.Linear(x, name+"intermediate.dense")})
	return c.addBack(x, wide, name+"output")
}

// addBack ends a half of a layer: it projects the update, adds it to x and normalises the sum.
func (c *converter) addBack(x, update, name string) string {
	return c.Normalize(c.Op("Add", x, c.Linear(update, name+".dense")), name+".LayerNorm", c.epsilon)
}
