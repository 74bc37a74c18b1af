package reader

import (
	"bytes"
	"context"
	"hash/crc32"
	"os"
	"runtime/debug"
	"sync"

	"github.com/natefinch/atomic"

	"max/internal/modelfiles"
	"max/internal/onnx"
	"max/internal/onnx/graph"
)

const weightsFile = "model.safetensors"

// design is what sets one encoder apart from another.
type design struct {
	files         modelfiles.Set
	prefix        string // of the encoder's tensors
	width         int
	firstPosition int
	epsilon       float32
	threads       int
	head          func(c *converter, tokens string) string
	// checksum is the converted graph's CRC-32. A kept graph with another is damaged or out of
	// date, and is made again.
	checksum uint32
}

// encoder is a model that loads at first use, and tries again at each use until that works.
// The embeddings, half of its weights, stay on the disk: a run reads the rows of its own tokens.
type encoder struct {
	design

	mu      sync.Mutex
	weights *graph.Weights
	model   *onnx.Model
}

func (e *encoder) load() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.model != nil {
		return nil
	}
	if err := e.files.Check(); err != nil {
		return err
	}
	w, err := graph.OpenWeights(e.files.Path(weightsFile))
	if err != nil {
		return err
	}
	defer debug.FreeOSMemory() // the runtime has its own copy of the graph
	converted, err := e.converted(w)
	if err == nil {
		e.model, err = onnx.OpenBytes(e.keptAt(), converted, e.threads, []string{inputName}, []string{outputName})
	}
	if err != nil {
		_ = w.Close()
		return err
	}
	e.weights = w
	return nil
}

func (d design) keptAt() string { return d.files.Path("converted.onnx") }

// converted gives the kept graph, or else makes it and keeps it where the folder can be written to.
func (d design) converted(w *graph.Weights) ([]byte, error) {
	if kept, err := os.ReadFile(d.keptAt()); err == nil && crc32.ChecksumIEEE(kept) == d.checksum {
		return kept, nil
	}
	converted, err := convert(d, w)
	if err == nil {
		_ = atomic.WriteFile(d.keptAt(), bytes.NewReader(converted))
	}
	return converted, err
}

// run gives the outputs for each token. Tokens from the index second on are of the second type.
func (e *encoder) run(ctx context.Context, ids []int64, second int) ([]float32, error) {
	if err := e.load(); err != nil {
		return nil, err
	}
	table := func(name string) string { return e.prefix + "embeddings." + name + "_embeddings.weight" }
	sums := make([]float32, len(ids)*e.width)
	if err := e.weights.AddTo(sums, table("position"), e.firstPosition); err != nil {
		return nil, err
	}
	for i, id := range ids {
		sum, tokenType := sums[i*e.width:(i+1)*e.width], 0
		if i >= second {
			tokenType = 1
		}
		if err := e.weights.AddTo(sum, table("word"), int(id)); err != nil {
			return nil, err
		}
		if err := e.weights.AddTo(sum, table("token_type"), tokenType); err != nil {
			return nil, err
		}
	}
	outputs, err := e.model.RunContext(ctx, false, onnx.Floats(sums, 1, int64(len(ids)), int64(e.width)))
	if err != nil {
		return nil, err
	}
	return outputs[0].Data, nil
}
