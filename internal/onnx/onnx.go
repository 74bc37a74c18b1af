// Package onnx loads the bundled ONNX Runtime once, with telemetry off, and runs models on it.
package onnx

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"max/internal/paths"
)

// Start loads the runtime. Open calls it; later calls return the first result.
var Start = sync.OnceValue(func() error {
	// The library reads this as it loads, and otherwise writes a device id to the user's cache.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	library := paths.Bundled(map[string]string{
		"linux": "libonnxruntime.so", "darwin": "libonnxruntime.dylib", "windows": "onnxruntime.dll",
	}[runtime.GOOS])
	ort.SetSharedLibraryPath(library)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("cannot load ONNX Runtime: %w; install MAX again, or run `make build`", err)
	}
	return ort.DisableTelemetry()
})

// Model is a loaded network. Run may be called from several goroutines.
type Model struct {
	session *ort.DynamicAdvancedSession
	outputs int
}

// Open loads a model. Its threads sleep between runs instead of spinning, and it returns
// working memory after each run, so an idle model costs only its weights.
func Open(path string, threads int, inputs, outputs []string) (*Model, error) {
	if err := Start(); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	if err := errors.Join(
		options.SetIntraOpNumThreads(threads),
		options.SetInterOpNumThreads(1),
		options.SetCpuMemArena(false),
		options.SetMemPattern(false),
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
	); err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSession(path, inputs, outputs, options)
	if err != nil {
		return nil, fmt.Errorf("cannot load the model %s: %w; run `max setup` to get it again", path, err)
	}
	return &Model{session, len(outputs)}, nil
}

// Close frees the model, which may be nil. No Run may be in progress.
func (m *Model) Close() {
	if m != nil {
		_ = m.session.Destroy()
	}
}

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
func (m *Model) Run(inputs ...Tensor) ([]Tensor, error) {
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
	if err := m.session.Run(values[:len(inputs)], results); err != nil {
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
