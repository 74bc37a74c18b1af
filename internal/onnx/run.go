package onnx

import (
	"context"
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

// Tensor is an input or output. Its data is Go memory, so it needs no freeing.
type Tensor struct {
	Shape []int64
	Data  []float32 // set in outputs, and in inputs made by Floats
	value func() (ort.Value, error)
}

// Floats makes a float32 tensor over data, without copying it.
func Floats(data []float32, shape ...int64) Tensor {
	t := Of(data, shape...)
	t.Data = data
	return t
}

// Of makes an input of any element type. With no shape it is a scalar.
func Of[T ort.TensorData](data []T, shape ...int64) Tensor {
	return Tensor{Shape: shape, value: func() (ort.Value, error) {
		if len(shape) == 0 {
			return ort.NewScalar(data[0])
		}
		return ort.NewTensor(shape, data)
	}}
}

// Run takes inputs, and returns the float32 outputs, in the order given to Open.
func (m *Model) Run(inputs ...Tensor) ([]Tensor, error) { return m.run(nil, inputs) }

// RunContext is Run for a model that takes long: it stops soon after ctx ends. Working memory
// is kept for the next run, as fresh pages cost more than the arithmetic; release gives it back.
func (m *Model) RunContext(ctx context.Context, release bool, inputs ...Tensor) ([]Tensor, error) {
	options, err := ort.NewRunOptions()
	if err != nil {
		return nil, err
	}
	if release {
		_ = options.AddRunConfigEntry("memory.enable_memory_arena_shrinkage", "cpu:0")
		defer TrimHeap()
	}
	terminated := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = options.Terminate()
		close(terminated)
	})
	outputs, err := m.run(options, inputs)
	if !stop() {
		<-terminated
		err = ctx.Err()
	}
	return outputs, errors.Join(err, options.Destroy())
}

func (m *Model) run(options *ort.RunOptions, inputs []Tensor) ([]Tensor, error) {
	values := make([]ort.Value, len(inputs)+m.outputs)
	defer func() {
		for _, value := range values {
			if value != nil {
				_ = value.Destroy()
			}
		}
	}()
	for i, input := range inputs {
		value, err := input.value()
		if err != nil {
			return nil, err
		}
		values[i] = value
	}
	results := values[len(inputs):]
	if err := m.session.RunWithOptions(values[:len(inputs)], results, options); err != nil {
		return nil, err
	}
	outputs := make([]Tensor, len(results))
	for i, result := range results {
		tensor, ok := result.(*ort.Tensor[float32])
		if !ok {
			return nil, fmt.Errorf("model output %d is not float32", i)
		}
		outputs[i] = Floats(tensor.GetData(), slices.Clone(tensor.GetShape())...)
	}
	return outputs, nil
}
