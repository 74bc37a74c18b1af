// Package device is the microphone and the speaker, through PortAudio, at their own rates.
// It notices when one goes away, and opens it again when it is back.
package device

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gordonklaus/portaudio"

	"max/voice/audio"
)

const (
	checkEvery = 250 * time.Millisecond
	// A stream whose callbacks stop for this long is dead, though it reports no error.
	stall = 2 * time.Second
	// PortAudio sees a new device only when it starts again, which interrupts the other stream.
	firstRetry, slowestRetry = time.Second, 15 * time.Second
	// An unused speaker's stream is stopped after this long, which lets the processor and the sound card sleep.
	restAfter = 8 * time.Second
	// Enough buffer to ride out a busy CPU. The output's adds to every answer; the input is read
	// as each frame fills, so its size costs nothing.
	inputLatency, outputLatency = 3 * audio.FrameTime, 48 * time.Millisecond
)

// Choice is which devices to use. An empty name means the system's default.
type Choice struct {
	Microphone, Speaker string
	Muted               bool // the microphone is closed
}

// Status is what is wrong with each device, or nil.
type Status struct{ Microphone, Speaker error }

// Info describes a device.
type Info struct {
	Name       string `json:"name"`
	Microphone bool   `json:"microphone"`
	Speaker    bool   `json:"speaker"`
}

// Device is the pair of streams.
type Device struct {
	playback
	frames  chan audio.Frame
	speaker *portaudio.Stream // Run's own
	// Callbacks count up, so that a stalled stream shows.
	captured atomic.Int64
}

type stream interface {
	Start() error
	Close() error
}

// PortAudio's start, stop and device list are not safe for concurrent use.
var library sync.Mutex

// New returns a device that is silent until Run.
func New() *Device {
	return &Device{playback: playback{wanted: make(chan struct{}, 1)}, frames: make(chan audio.Frame, 256)}
}

// Frames is what the microphone hears. Frames are dropped if the reader is eight seconds behind.
func (d *Device) Frames() <-chan audio.Frame { return d.frames }

// Run keeps the chosen devices open until ctx ends, and reports whenever it has tried to open them.
func (d *Device) Run(ctx context.Context, choose func() Choice, report func(Status)) {
	defer d.attach(0)
	system := followDefaults(ctx)
	runtime.LockOSThread() // WASAPI's objects belong to the thread that started PortAudio
	defer runtime.UnlockOSThread()
	for retry := firstRetry; ctx.Err() == nil; {
		choice, usual := choose(), system()
		changed := func() bool { return choose() != choice || system().movedFrom(usual, choice) }
		status, closeAll := d.open(choice)
		report(status)
		var giveUp time.Duration
		if status == (Status{}) {
			retry = firstRetry
		} else {
			giveUp, retry = retry, min(2*retry, slowestRetry)
		}
		if lost := d.watch(ctx, changed, choice, status, giveUp); lost != status {
			report(lost)
		}
		closeAll()
	}
}

// watch returns when the streams should be opened again: one has stalled, the choice or the
// default has changed, or it is time to look for a missing device and nothing is playing.
func (d *Device) watch(
	ctx context.Context, changed func() bool, choice Choice, status Status, retry time.Duration,
) Status {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	in, out := pulse{count: &d.captured}, pulse{count: &d.rendered}
	var waited, unused time.Duration
	for resting := false; ; {
		select {
		case <-ctx.Done():
			return status
		case <-d.wanted:
			if resting && d.run(true) != nil {
				return status
			}
			resting, unused = false, 0
			continue
		case <-ticker.C:
			waited += checkEvery
			unused += checkEvery
			if d.playing() {
				unused = 0
			}
		}
		if status.Speaker == nil && !resting && unused > restAfter {
			resting = d.run(false) == nil
		}
		switch {
		case status.Microphone == nil && !choice.Muted && in.stalled():
			status.Microphone = errors.New("the microphone has stopped; MAX is opening it again")
		case status.Speaker == nil && !resting && out.stalled():
			status.Speaker = errors.New("the speaker has stopped; MAX is opening it again")
		case !changed() && (retry == 0 || waited < retry || d.playing()):
			continue
		}
		return status
	}
}

// run starts or stops the speaker's stream.
func (d *Device) run(on bool) error {
	library.Lock()
	defer library.Unlock()
	if on {
		return d.speaker.Start()
	}
	return d.speaker.Abort()
}

type pulse struct {
	count *atomic.Int64
	last  int64
	still time.Duration
}

func (p *pulse) stalled() bool {
	if now := p.count.Load(); now != p.last {
		p.last, p.still = now, 0
	}
	p.still += checkEvery
	return p.still > stall
}

func (d *Device) open(choice Choice) (status Status, closeAll func()) {
	library.Lock()
	defer library.Unlock()
	if err := start(); err != nil {
		d.attach(0)
		return Status{err, err}, func() {}
	}
	var streams []stream
	begin := func(opened stream, err error) error {
		if err != nil {
			return err
		}
		streams = append(streams, opened)
		return opened.Start()
	}
	var err error
	d.speaker, err = openFirst(choice.Speaker, output, d.openSpeaker)
	if err = begin(d.speaker, err); err != nil {
		d.attach(0)
		status.Speaker = fmt.Errorf("no speaker (%w); plug one in, or choose another. Replies are still shown", err)
	}
	if !choice.Muted {
		if err := begin(openFirst(choice.Microphone, input, d.openMicrophone)); err != nil {
			status.Microphone = fmt.Errorf("no microphone (%w); "+
				"plug one in, or choose another. Typing still works", err)
		}
	}
	return status, func() {
		library.Lock()
		defer library.Unlock()
		for _, stream := range streams {
			_ = stream.Close()
		}
		_ = portaudio.Terminate()
	}
}

func start() error {
	silenceDrivers()
	if err := portaudio.Initialize(); err != nil {
		return fmt.Errorf("the sound system does not start: %w", err)
	}
	return nil
}

func (d *Device) openSpeaker(info *portaudio.DeviceInfo) (*portaudio.Stream, error) {
	d.attach(int(info.DefaultSampleRate))
	return portaudio.OpenStream(portaudio.StreamParameters{
		Output:          portaudio.StreamDeviceParameters{Device: info, Channels: 1, Latency: outputLatency},
		SampleRate:      info.DefaultSampleRate,
		FramesPerBuffer: int(info.DefaultSampleRate * outputLatency.Seconds() / 2),
	}, d.render)
}

func (d *Device) openMicrophone(info *portaudio.DeviceInfo) (stream, error) {
	resampler := audio.NewResampler(int(info.DefaultSampleRate), audio.Rate)
	var heard []float32
	return capture(portaudio.StreamParameters{
		Input:           portaudio.StreamDeviceParameters{Device: info, Channels: 1, Latency: inputLatency},
		SampleRate:      info.DefaultSampleRate,
		FramesPerBuffer: int(info.DefaultSampleRate * audio.FrameTime.Seconds()),
	}, func(in []float32) {
		d.captured.Add(1)
		for heard = resampler.Append(heard, in); len(heard) >= audio.FrameSize; heard = heard[audio.FrameSize:] {
			select {
			case d.frames <- audio.Frame{Heard: heard[:audio.FrameSize:audio.FrameSize], Played: d.takePlayed()}:
			default:
			}
		}
	})
}
