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
	// The model is not run in a still room: below -66 dB, or under -50 dB and no louder than it has been.
	stillness, quiet = 0.0005, 0.003
)

// Speech is Silero VAD. One value follows one stream.
type Speech struct {
	model *onnx.Model
	input []float32
	state []float32
	last  float64
	room  float64 // the usual loudness while nobody speaks
}

// OpenSpeech loads the bundled model.
func OpenSpeech() (*Speech, error) {
	path := paths.Bundled("silero_vad.onnx")
	model, err := onnx.Open(path, 1, []string{"input", "state", "sr"}, []string{"output", "stateN"})
	if err != nil {
		return nil, err
	}
	return &Speech{
		model: model,
		input: make([]float32, overlap+audio.FrameSize),
		state: make([]float32, stateSize),
	}, nil
}

// Chance is the probability that the stream's next frame is speech.
func (s *Speech) Chance(frame []float32) (float64, error) {
	copy(s.input, s.input[audio.FrameSize:])
	copy(s.input[overlap:], frame)
	if s.last < 0.1 {
		loudness := audio.Loudness(frame)
		s.room += (min(loudness, quiet) - s.room) / 30
		if loudness < stillness || loudness < min(1.6*s.room, quiet) {
			clear(s.state)
			return 0, nil
		}
	}
	out, err := s.model.Run(
		onnx.Floats(s.input, 1, int64(len(s.input))),
		onnx.Floats(s.state, 2, 1, 128),
		onnx.Of([]int64{audio.Rate}),
	)
	if err != nil {
		return 0, err
	}
	s.state, s.last = out[1].Data, float64(out[0].Data[0])
	return s.last, nil
}

// Close frees the model.
func (s *Speech) Close() { s.model.Close() }
