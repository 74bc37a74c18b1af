package device

/*
#cgo pkg-config: portaudio-2.0
#include <portaudio.h>
#include <stdint.h>
#include <unistd.h>

// What a full pipe has no room for is dropped.
static int pass_on(const void *in, void *out, unsigned long count,
	const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *pipe) {
	ssize_t written __attribute__((unused)) = write((intptr_t)pipe, in, count * sizeof(float));
	return paContinue;
}

typedef struct { PaStream *stream; PaError code; } opening;

static opening open_piped(PaDeviceIndex device, PaTime latency, double rate, unsigned long count, intptr_t pipe) {
	PaStreamParameters input = {device, 1, paFloat32, latency, NULL};
	opening result = {0};
	result.code = Pa_OpenStream(&result.stream, &input, NULL, rate, count, paNoFlag, pass_on, (void *)pipe);
	return result;
}
*/
import "C"

import (
	"errors"
	"io"
	"os"
	"unsafe"

	"github.com/gordonklaus/portaudio"
	"golang.org/x/sys/unix"
)

const pipeBytes = 1 << 20 // five seconds at 48 kHz

// piped is a microphone whose callback stays in C. After each callback into Go, the scheduler
// polls for 10 ms, which would be a third of all that MAX does in a quiet room.
type piped struct {
	stream unsafe.Pointer
	pipe   int // its writing end
	read   chan struct{}
}

// capture opens a mono stream that gives each buffer to take, which must not keep it.
func capture(p portaudio.StreamParameters, take func([]float32)) (stream, error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_NONBLOCK|unix.O_CLOEXEC); err != nil {
		return nil, err
	}
	_, _ = unix.FcntlInt(uintptr(ends[1]), unix.F_SETPIPE_SZ, pipeBytes) // the default will do, if that is refused
	from := os.NewFile(uintptr(ends[0]), "microphone")
	opened := C.open_piped(C.PaDeviceIndex(p.Input.Device.Index), C.PaTime(p.Input.Latency.Seconds()),
		C.double(p.SampleRate), C.ulong(p.FramesPerBuffer), C.intptr_t(ends[1]))
	if err := failure(opened.code); err != nil {
		return nil, errors.Join(err, from.Close(), unix.Close(ends[1]))
	}
	s := &piped{stream: opened.stream, pipe: ends[1], read: make(chan struct{})}
	go func() {
		defer close(s.read)
		defer from.Close()
		samples := make([]float32, p.FramesPerBuffer)
		for raw := unsafe.Slice((*byte)(unsafe.Pointer(&samples[0])), len(samples)*C.sizeof_float); ; take(samples) {
			if _, err := io.ReadFull(from, raw); err != nil {
				return
			}
		}
	}()
	return s, nil
}

func (s *piped) Start() error { return failure(C.Pa_StartStream(s.stream)) }

func (s *piped) Close() error {
	err := errors.Join(failure(C.Pa_CloseStream(s.stream)), unix.Close(s.pipe))
	<-s.read
	return err
}

func failure(code C.PaError) error {
	switch code {
	case C.paNoError:
		return nil
	case C.paUnanticipatedHostError:
		return errors.New(C.GoString(C.Pa_GetLastHostErrorInfo().errorText))
	}
	return portaudio.Error(code)
}
