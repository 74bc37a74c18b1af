package synth

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"strconv"

	"max/internal/onnx"
)

const (
	// plan is the value inside every Piper voice that its vocoder makes the sound from: channels by frames.
	plan      = "/Mul_7_output_0"
	frameSize = 256 // samples
	// The sound of a frame depends on this many frames on each side.
	reach = 12
)

// network is a Piper voice in two halves. The planner needs a whole clause. The vocoder, which
// takes most of the time, can make any stretch of it.
type network struct{ planner, vocoder *onnx.Model }

func openNetwork(path string) (n network, err error) {
	threads := min(runtime.NumCPU(), 4)
	var faults [2]error
	n.planner, faults[0] = onnx.OpenPrepared(onnx.Spec{
		Path:      path,
		Part:      "planner",
		Threads:   threads,
		Inputs:    []string{"input", "input_lengths", "scales"},
		Outputs:   []string{plan},
		Edit:      drawFromTable,
		Constants: map[string]onnx.Tensor{noiseTable: noise()},
	})
	n.vocoder, faults[1] = onnx.OpenPrepared(onnx.Spec{
		Path:    path,
		Part:    "vocoder",
		Threads: threads,
		Inputs:  []string{plan},
		Outputs: []string{"output"},
	})
	if err = errors.Join(faults[:]...); err != nil {
		n.close()
	}
	return n, err
}

func (n network) close() {
	n.planner.Close()
	n.vocoder.Close()
}

func (n network) plan(ctx context.Context, ids []int64, scales []float32, release bool) (onnx.Tensor, error) {
	length := int64(len(ids))
	out, err := n.planner.RunContext(ctx, release,
		onnx.Of(ids, 1, length), onnx.Of([]int64{length}, 1), onnx.Floats(scales, 3))
	if err != nil {
		return onnx.Tensor{}, err
	}
	return out[0], nil
}

func framesOf(plan onnx.Tensor) int { return int(plan.Shape[2]) }

// sound makes the samples of a plan between two frames, as they would be in the whole.
func (n network) sound(ctx context.Context, plan onnx.Tensor, from, to int) ([]float32, error) {
	// More than this, about three seconds, needs working memory that is not worth keeping.
	const manyFrames = 260
	if from == to {
		return nil, nil
	}
	frames := framesOf(plan)
	first, last := max(0, from-reach), min(frames, to+reach)
	var stretch []float32
	for at := 0; at < len(plan.Data); at += frames {
		stretch = append(stretch, plan.Data[at+first:at+last]...)
	}
	out, err := n.vocoder.RunContext(ctx, to-from > manyFrames,
		onnx.Floats(stretch, 1, plan.Shape[1], int64(last-first)))
	if err != nil {
		return nil, err
	}
	return out[0].Data[(from-first)*frameSize : (to-first)*frameSize], nil
}

const noiseTable = "noise"

func noise() onnx.Tensor {
	random, table := rand.New(rand.NewPCG(1, 1)), make([]float32, 32749) // a prime, so that no channel repeats another
	for i := range table {
		table[i] = float32(random.NormFloat64())
	}
	return onnx.Floats(table, int64(len(table)))
}

// drawFromTable takes the voice's natural variation from a table, so that a clause always sounds the same.
func drawFromTable(n onnx.Node) []onnx.Node {
	if n.Op != "RandomNormalLike" {
		return []onnx.Node{n}
	}
	var nodes []onnx.Node
	add := func(op string, inputs ...string) (output string) {
		output = n.Outputs[0] + "/" + strconv.Itoa(len(nodes))
		nodes = append(nodes, onnx.Node{Op: op, Inputs: inputs, Outputs: []string{output}})
		return output
	}
	count, length := add("Size", n.Inputs[0]), add("Size", noiseTable)
	places := add("Range", count, add("Add", count, count), add("Div", length, length))
	drawn, shape := add("Gather", noiseTable, add("Mod", places, length)), add("Shape", n.Inputs[0])
	return append(nodes, onnx.Node{Op: "Reshape", Inputs: []string{drawn, shape}, Outputs: n.Outputs})
}
