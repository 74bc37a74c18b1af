package voice

import (
	"context"
	"math"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"max/internal/modelfiles"
	"max/voice/audio"
	"max/voice/recognize"
)

// Role is the part that the accurate recogniser plays.
type Role int

// The roles. In each, the fast recogniser hears first, and decides what is meant for MAX.
const (
	Unused        Role = iota
	SecondOpinion      // on doubtful requests; it also takes dictation
	Preferred          // on a quick PC: on all but those that the fast one is sure of
	EveryRequest
)

// StaysLoaded reports whether the model is needed too often to be freed.
func (r Role) StaysLoaded() bool { return r >= Preferred }

const (
	// As a second opinion the model is freed after this long without use, for it doubles MAX's memory.
	accurateIdle = 3 * time.Minute
	// A PC that recognises a request of this length in this time can afford to do so for most requests.
	timedRequest, quickEnough = 3 * time.Second, 120 * time.Millisecond
	speedFile                 = "speed.txt"
)

// Accurate is the accurate recogniser, which is optional. It loads when it is needed.
type Accurate struct {
	// Choice gives the setting: automatic, fast or accurate.
	Choice func() string
	// Open, if set, replaces Parakeet.
	Open func() (Recognizer, error)

	mu    sync.Mutex
	model Recognizer
	users int
	idle  *time.Timer

	speed atomic.Pointer[time.Duration] // nil until it is known
}

// Role follows from the setting, the PC's speed and whether the model is there. a may be nil.
func (a *Accurate) Role() Role {
	if a == nil || a.Choice() == "fast" || a.Open == nil && !modelfiles.Accurate.Present() {
		return Unused
	}
	if a.Choice() == "accurate" {
		return EveryRequest
	}
	if took := a.Speed(); took > 0 && took <= quickEnough {
		return Preferred
	}
	return SecondOpinion
}

// Speed is how long a short request took at Measure, or 0.
func (a *Accurate) Speed() time.Duration {
	if known := a.speed.Load(); known != nil {
		return *known
	}
	stored, _ := os.ReadFile(modelfiles.Accurate.Path(speedFile))
	took, err := time.ParseDuration(strings.TrimSpace(string(stored)))
	if err == nil { // or else `max setup` may be about to measure it
		a.speed.Store(&took)
	}
	return took
}

// Measure times a short request, and keeps the result beside the model.
func (a *Accurate) Measure(ctx context.Context) error {
	hum := make([]float32, audio.Samples(timedRequest)) // any sound takes as long
	for i := range hum {
		hum[i] = float32(math.Cos(float64(i)/10) / 10)
	}
	best := time.Hour
	for range 4 { // the first loads the model
		start := time.Now()
		if _, err := a.Transcribe(ctx, hum); err != nil {
			return err
		}
		best = min(best, time.Since(start).Round(time.Millisecond))
	}
	a.speed.Store(&best)
	_ = os.WriteFile(modelfiles.Accurate.Path(speedFile), []byte(best.String()+"\n"), 0o644) // or the PC counts as slow
	return nil
}

// Load gets the model ready ahead of its use.
func (a *Accurate) Load(ctx context.Context) error {
	hum := make([]float32, audio.Rate/4)
	hum[0], hum[len(hum)-1] = 0.1, 0.1 // plain silence would not be run
	_, err := a.Transcribe(ctx, hum)
	return err
}

// Transcribe implements Recognizer. Once the model is freed, a transcript doubts every other wording.
func (a *Accurate) Transcribe(ctx context.Context, samples []float32) (recognize.Transcript, error) {
	model, err := a.acquire()
	if err != nil {
		return recognize.Transcript{}, err
	}
	defer a.release()
	heard, err := model.Transcribe(ctx, samples)
	if doubt := heard.Doubt; doubt != nil {
		heard.Doubt = func(wording string) float64 {
			if !a.retain(model) {
				return math.Inf(1)
			}
			defer a.release()
			return doubt(wording)
		}
	}
	return heard, err
}

func (a *Accurate) acquire() (Recognizer, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.model == nil {
		model, err := a.open()
		if err != nil {
			return nil, err
		}
		a.model, a.idle = model, time.AfterFunc(accurateIdle, a.rest)
	}
	a.users++
	return a.model, nil
}

func (a *Accurate) open() (Recognizer, error) {
	if a.Open != nil {
		return a.Open()
	}
	if err := present(modelfiles.Accurate); err != nil {
		return nil, err
	}
	return recognize.OpenAccurate()
}

// retain is acquire for a model that may have been freed.
func (a *Accurate) retain(model Recognizer) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.model == model {
		a.users++
	}
	return a.model == model
}

func (a *Accurate) release() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.users--
	a.idle.Reset(accurateIdle)
}

// rest frees the model, unless its role keeps it loaded.
func (a *Accurate) rest() {
	if !a.Role().StaysLoaded() {
		a.Close()
		debug.FreeOSMemory()
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.model != nil {
		a.idle.Reset(accurateIdle) // the setting may change
	}
}

// Close frees the model, unless it is in use.
func (a *Accurate) Close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.model != nil && a.users == 0 {
		a.idle.Stop()
		a.model.Close()
		a.model = nil
	}
}
