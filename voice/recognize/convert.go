package recognize

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"max/internal/onnx/graph"
)

// The files of the accurate model.
const (
	encoderFile, predictorFile, jointFile = "encoder.onnx", "predictor.onnx", "joint.onnx"
	weightsFile, wordsFile                = "weights.bin", "tokenizer.json"
)

// shape is the size of a Parakeet model.
type shape struct{ layers, width, heads, predictorWidth int }

var parakeet = shape{layers: 24, width: 1024, heads: 8, predictorWidth: 640}

const (
	kernelSize   = 9
	lstmLayers   = 2
	halvings     = 3 // of the features' frame rate
	layerEpsilon = 1e-5
)

// Convert writes the accurate model's files, in 8 bits, from the published ones in another folder.
// progress is told how many bytes of weights are written.
func Convert(ctx context.Context, from, to string, progress func(written int64)) error {
	return parakeet.convert(ctx, from, to, progress)
}

func (s shape) convert(ctx context.Context, from, to string, progress func(int64)) error {
	weights, err := graph.OpenWeights(filepath.Join(from, "model.safetensors"))
	if err != nil {
		return err
	}
	defer weights.Close()
	out, err := os.Create(filepath.Join(to, weightsFile))
	if err != nil {
		return err
	}
	defer out.Close()
	store := &graph.Store{Name: weightsFile, File: io.MultiWriter(out, &tally{ctx: ctx, report: progress})}
	for _, part := range []struct {
		file  string
		write func(*converter)
	}{
		{encoderFile, (*converter).encoder},
		{predictorFile, (*converter).predictor},
		{jointFile, (*converter).joint},
	} {
		c := &converter{Graph: graph.Graph{Weights: weights, Store: store}, shape: s}
		part.write(c)
		model, err := c.Model()
		if err == nil {
			err = os.WriteFile(filepath.Join(to, part.file), model, 0o644)
		}
		if err != nil {
			return err
		}
	}
	words, err := os.ReadFile(filepath.Join(from, wordsFile))
	return errors.Join(err, os.WriteFile(filepath.Join(to, wordsFile), words, 0o644), out.Sync())
}

// tally reports the bytes written so far, and ends a conversion on cancellation.
type tally struct {
	ctx     context.Context
	report  func(int64)
	written int64
}

func (t *tally) Write(p []byte) (int, error) {
	t.written += int64(len(p))
	t.report(t.written)
	return len(p), t.ctx.Err()
}

// converter writes the graphs. They follow ParakeetForTDT of the transformers library.
type converter struct {
	graph.Graph
	shape
}

var (
	encoderInputs   = []string{"features", "distances", "pairs"}
	predictorInputs = []string{"token", "hidden0", "cell0", "hidden1", "cell1"}
	predictorOutput = []string{"prediction", "next_hidden0", "next_cell0", "next_hidden1", "next_cell1"}
	jointInputs     = []string{"frames", "prediction"}
)

// encoder is the FastConformer. It turns features [1, 1, time, bands] into frames of 80 ms.
func (c *converter) encoder() {
	x := c.subsample(c.Input(encoderInputs[0]))
	distances, pairs := c.Input(encoderInputs[1]), c.IntInput(encoderInputs[2])
	for i := range c.layers {
		name := fmt.Sprintf("encoder.layers.%d.", i)
		normal := func(norm string) string { return c.Normalize(x, name+norm, layerEpsilon) }
		x = c.Op("Add", x, c.halfFeedForward(normal("norm_feed_forward1"), name+"feed_forward1."))
		x = c.Op("Add", x, c.attention(normal("norm_self_att"), distances, pairs, name+"self_attn."))
		x = c.Op("Add", x, c.convolution(normal("norm_conv"), name+"conv."))
		x = c.Op("Add", x, c.halfFeedForward(normal("norm_feed_forward2"), name+"feed_forward2."))
		x = normal("norm_out")
	}
	c.Output("frames", c.Linear(x, "encoder_projector"))
}

func (c *converter) subsample(x string) string {
	conv := func(x string, layer int, attributes ...graph.Attribute) string {
		name := fmt.Sprint("encoder.subsampling.layers.", layer)
		return c.Node(graph.Standard, "Conv",
			[]string{x, c.Tensor(name + ".weight"), c.Tensor(name + ".bias")}, attributes...)
	}
	halved, padded := graph.Integers("strides", 2, 2), graph.Integers("pads", 1, 1, 1, 1)
	channelWise := graph.Integer("group", c.width/4)
	x = c.Op("Relu", conv(x, 0, halved, padded))
	for _, layer := range []int{2, 5} {
		x = c.Op("Relu", conv(conv(x, layer, halved, padded, channelWise), layer+1))
	}
	return c.Linear(c.reshape(c.transpose(x, 0, 2, 1, 3), 0, 0, -1), "encoder.subsampling.linear")
}

func (c *converter) halfFeedForward(x, name string) string {
	return c.scaled(c.Linear(c.silu(c.Linear(x, name+"linear1")), name+"linear2"), 0.5)
}

// attention scores each frame against every distance, and pairs picks each pair of frames' own.
func (c *converter) attention(x, distances, pairs, name string) string {
	byHead := func(x string) string { return c.reshape(x, 1, -1, c.heads, c.width/c.heads) }
	query := c.Linear(x, name+"q_proj")
	biased := func(bias string) string { return c.Op("Add", query, c.Tensor(name+bias, c.width)) }
	byDistance := c.Op("MatMul",
		c.transpose(byHead(biased("bias_v")), 0, 2, 1, 3),
		c.transpose(byHead(c.Linear(distances, name+"relative_k_proj")), 0, 2, 3, 1))
	byPair := c.Node(graph.Standard, "GatherElements", []string{byDistance, pairs}, graph.Integer("axis", 3))
	attended := c.Node(graph.Contributed, "MultiHeadAttention", []string{
		biased("bias_u"), c.Linear(x, name+"k_proj"), c.Linear(x, name+"v_proj"), graph.Absent, graph.Absent,
		c.scaled(byPair, float32(1/math.Sqrt(float64(c.width/c.heads)))),
	}, graph.Integer("num_heads", c.heads))
	return c.Linear(attended, name+"o_proj")
}

// convolution runs its depthwise step in two dimensions, for which the runtime has a faster kernel.
func (c *converter) convolution(x, name string) string {
	both := c.Linear(x, name+"pointwise_conv1")
	x = c.Op("Mul", c.part(both, 0, c.width), c.Op("Sigmoid", c.part(both, 1, c.width)))
	x = c.Node(graph.Standard, "Conv", []string{
		c.reshape(c.transpose(x, 0, 2, 1), 1, c.width, 1, -1),
		c.Tensor(name+"depthwise_conv.weight", c.width, 1, 1, kernelSize),
	}, graph.Integer("group", c.width), graph.Integers("pads", 0, kernelSize/2, 0, kernelSize/2))
	norm := func(tensor string) string { return c.Tensor(name + "norm." + tensor) }
	x = c.Op("BatchNormalization", x, norm("weight"), norm("bias"), norm("running_mean"), norm("running_var"))
	x = c.transpose(c.reshape(x, 1, c.width, -1), 0, 2, 1)
	return c.Linear(c.silu(x), name+"pointwise_conv2")
}

// predictor is one step of the LSTM that reads the tokens so far.
func (c *converter) predictor() {
	x := c.Op("Gather", c.Tensor("decoder.embedding.weight"), c.IntInput(predictorInputs[0]))
	for layer := range lstmLayers {
		hidden, cell := c.Input(predictorInputs[1+2*layer]), c.Input(predictorInputs[2+2*layer])
		product := func(x, kind string) string {
			name := fmt.Sprintf("_%s_l%d", kind, layer)
			return c.Product(x, "decoder.lstm.weight"+name, "decoder.lstm.bias"+name)
		}
		gates := c.Op("Add", product(x, "ih"), product(hidden, "hh"))
		gate := func(i int, activation string) string { return c.Op(activation, c.part(gates, i, c.predictorWidth)) }
		kept, added := c.Op("Mul", gate(1, "Sigmoid"), cell), c.Op("Mul", gate(0, "Sigmoid"), gate(2, "Tanh"))
		cell = c.Op("Add", kept, added)
		x = c.Op("Mul", gate(3, "Sigmoid"), c.Op("Tanh", cell))
		c.Output(predictorOutput[1+2*layer], x)
		c.Output(predictorOutput[2+2*layer], cell)
	}
	c.Output(predictorOutput[0], c.Linear(x, "decoder.decoder_projector"))
}

// joint gives each frame's logits for the next token, followed by those for how many frames it lasts.
func (c *converter) joint() {
	sum := c.Op("Add", c.Input(jointInputs[0]), c.Input(jointInputs[1]))
	c.Output("logits", c.Linear(c.Op("Relu", sum), "joint.head"))
}

func (c *converter) silu(x string) string { return c.Op("Mul", x, c.Op("Sigmoid", x)) }

func (c *converter) scaled(x string, factor float32) string {
	return c.Op("Mul", x, c.Floats([]float32{factor}))
}

// part is the i-th run of size values along the last axis.
func (c *converter) part(x string, i, size int) string {
	return c.Op("Slice", x, c.Ints(i*size), c.Ints((i+1)*size), c.Ints(-1))
}

func (c *converter) reshape(x string, shape ...int) string {
	return c.Op("Reshape", x, c.Ints(shape...))
}

func (c *converter) transpose(x string, order ...int) string {
	return c.Node(graph.Standard, "Transpose", []string{x}, graph.Integers("perm", order...))
}
