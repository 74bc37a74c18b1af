package core

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Fault is a lasting problem with one part of MAX. Text gives the cause, then the next step.
type Fault struct {
	Part string `json:"part"`
	Text string `json:"text"`
}

// The parts that can have a fault.
const (
	PartAudit      = "audit"
	PartMicrophone = "microphone"
	PartSpeaker    = "speaker"
	PartSpeech     = "speech"
	PartModel      = "model"
)

type health struct {
	mu     sync.Mutex
	faults map[string]Fault
}

// Faults lists what is wrong now.
func (c *Core) Faults() []Fault {
	c.health.mu.Lock()
	defer c.health.mu.Unlock()
	faults := slices.AppendSeq([]Fault{}, maps.Values(c.health.faults))
	if broken := c.Log.Broken(); broken != nil {
		faults = append(faults, Fault{PartAudit, broken.Error()})
	}
	slices.SortFunc(faults, func(a, b Fault) int { return strings.Compare(a.Part, b.Part) })
	return faults
}

// setFault declares a part's fault, or with nil that it works.
func (c *Core) setFault(part string, err error) {
	c.health.mu.Lock()
	defer c.health.mu.Unlock()
	before := c.health.faults[part]
	if c.health.faults == nil {
		c.health.faults = map[string]Fault{}
	}
	if delete(c.health.faults, part); err != nil {
		c.health.faults[part] = Fault{part, err.Error()}
	}
	if now := c.health.faults[part]; now != before {
		c.Events.Publish(Event{Kind: EventHealth, Title: part, Text: now.Text})
	}
}

func (c *Core) fault(part string) error {
	c.health.mu.Lock()
	defer c.health.mu.Unlock()
	if fault, ok := c.health.faults[part]; ok {
		return errors.New(fault.Text)
	}
	return nil
}
