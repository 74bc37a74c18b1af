// Package detect tells speech from other sound, and a finished sentence from a pause in one.
package detect

import (
	"max/internal/onnx"
	"max/internal/paths"
	"max/voice/audio"
)

const (
	overlap   = 64 // samples of the previous frame that the model sees again
	stateSize = 2 * 128
	// Below this loudness (-66 dB) nobody is speaking, and the model is not run.
	stillness = 0.0005
)

// Speech is Silero VAD. One value follows one stream.
type Speech struct {
	model *onnx.Model
	input []float32
	state []float32
	last  float64
}

// OpenSpeech loads the bundled model.
func OpenSpeech() (*Speech, error) {
	model, err := onnx.Open(paths.Bundled("silero_vad.onnx"), 1, []string{"input", "state", "sr"}, []string{"output", "stateN"})
	if err != nil {
		return nil, err
	}
	return &Speech{model: model, input: make([]float32, overlap+audio.FrameSize), state: make([]float32, stateSize)}, nil
}

// Chance is the probability that the stream's next frame is speech.
func (s *Speech) Chance(frame []float32) (float64, error) {
	copy(s.input, s.input[audio.FrameSize:])
	copy(s.input[overlap:], frame)
	if s.last < 0.1 && audio.Loudness(frame) < stillness {
		clear(s.state)
		return 0, nil
	}
	out, err := s.model.Run(onnx.Floats(s.input, 1, int64(len(s.input))), onnx.Floats(s.state, 2, 1, 128), onnx.Of([]int64{audio.Rate}))
	if err != nil {
		return 0, err
	}
	s.state, s.last = out[1].Data, float64(out[0].Data[0])
	return s.last, nil
}

// Close frees the model.
func (s *Speech) Close() { s.model.Close() }
