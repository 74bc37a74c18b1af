package audio

// #cgo pkg-config: speexdsp
// #include <speex/speex_resampler.h>
import "C"

import (
	"runtime"
	"slices"
)

// Resampler converts a stream from one rate to another, with about 2 ms of delay.
type Resampler struct {
	state    *C.SpeexResamplerState
	from, to int
}

// NewResampler takes positive rates.
func NewResampler(from, to int) *Resampler {
	r := &Resampler{from: from, to: to}
	r.state = C.speex_resampler_init(1, C.spx_uint32_t(from), C.spx_uint32_t(to), C.SPEEX_RESAMPLER_QUALITY_VOIP, nil)
	C.speex_resampler_skip_zeros(r.state)
	runtime.AddCleanup(r, func(state *C.SpeexResamplerState) { C.speex_resampler_destroy(state) }, r.state)
	return r
}

// Append converts the next samples of the stream and appends the result to out.
func (r *Resampler) Append(out, samples []float32) []float32 {
	if r.from == r.to || len(samples) == 0 {
		return append(out, samples...)
	}
	room := len(samples)*r.to/r.from + 2
	out = slices.Grow(out, room)
	read, written := C.spx_uint32_t(len(samples)), C.spx_uint32_t(room)
	spare := &out[:len(out)+1][len(out)]
	C.speex_resampler_process_float(r.state, 0, (*C.float)(&samples[0]), &read, (*C.float)(spare), &written)
	runtime.KeepAlive(r)
	return out[:len(out)+int(written)]
}

// At returns the sound at another rate, with the same pitch and length.
func (s Sound) At(rate int) Sound {
	if rate == s.Rate {
		return s
	}
	r := NewResampler(s.Rate, rate)
	tail := make([]float32, int(C.speex_resampler_get_input_latency(r.state)))
	return Sound{r.Append(r.Append(nil, s.Samples), tail), rate}
}
