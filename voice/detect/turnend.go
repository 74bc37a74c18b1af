package detect

import (
	"context"
	"runtime"

	"max/internal/onnx"
	"max/internal/paths"
)

// TurnEnd is smart-turn, which judges from the sound alone whether a sentence is finished.
type TurnEnd struct{ model *onnx.Model }

// OpenTurnEnd loads the bundled model.
func OpenTurnEnd() (*TurnEnd, error) {
	path := paths.Bundled("smart-turn-v3.2-cpu.onnx")
	model, err := onnx.Open(path, min(runtime.NumCPU(), 2), []string{"input_features"}, []string{"logits"})
	if err != nil {
		return nil, err
	}
	return &TurnEnd{model}, nil
}

// Finished is the probability that the speaker has finished, from the last eight seconds.
func (t *TurnEnd) Finished(ctx context.Context, samples []float32) (float64, error) {
	out, err := t.model.RunContext(ctx, false, onnx.Floats(logMel(samples), 1, melBands, melFrames))
	if err != nil {
		return 0, err
	}
	return float64(out[0].Data[0]), nil
}

// Close frees the model.
func (t *TurnEnd) Close() { t.model.Close() }
