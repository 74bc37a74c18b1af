package core

import (
	"slices"
	"strings"
	"sync"

	"max/audit"
	"max/internal/problem"
)

// Fault is a lasting problem with one part of MAX.
type Fault struct {
	Part string `json:"part"`
	// Text gives the cause, then the next step at a terminal. The window goes by Problem.
	Text    string         `json:"text"`
	Problem problem.Report `json:"problem"`
}

// The parts that can have a fault.
const (
	PartAudit      = "audit"
	PartMicrophone = "microphone"
	PartSpeaker    = "speaker"
	PartSpeech     = "speech"
	PartModel      = "model"
	PartReading    = "reading"
	PartQdrant     = "qdrant"
	PartStorage    = "storage"
	PartBackup     = "backup"
	PartLogin      = "login"
)

// Health is what is wrong now, as the parts have declared it.
type Health struct {
	log    *audit.Log
	events *Bus

	mu     sync.Mutex
	faults map[string]error
}

func newHealth(log *audit.Log, events *Bus) *Health {
	return &Health{log: log, events: events, faults: map[string]error{}}
}

// Faults lists the faults by part.
func (h *Health) Faults() []Fault {
	faults := []Fault{}
	add := func(part string, err error) { faults = append(faults, Fault{part, err.Error(), problem.Of(err)}) }
	h.mu.Lock()
	defer h.mu.Unlock()
	for part, err := range h.faults {
		add(part, err)
	}
	if broken := h.log.Broken(); broken != nil {
		add(PartAudit, broken)
	}
	slices.SortFunc(faults, func(a, b Fault) int { return strings.Compare(a.Part, b.Part) })
	return faults
}

// set declares a part's fault, or with nil that it works.
func (h *Health) set(part string, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	before := textOf(h.faults[part])
	delete(h.faults, part)
	if err != nil {
		h.faults[part] = err
	}
	if textOf(err) != before {
		h.events.Publish(Event{Kind: EventHealth, Title: part, Text: textOf(err)})
	}
}

func (h *Health) fault(part string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.faults[part]
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
