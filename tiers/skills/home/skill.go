// Package home is the skill of working a home through Home Assistant.
//
// Words become a Target (read.go), which a search turns into devices (find.go). An order gives each
// a goal (order.go), the goal gives the service calls (calls.go), and the reply tells the state that
// the device then reports (effect.go). An undo is the same, with the state before as the goal.
package home

import (
	"context"
	"embed"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// Ref is the kind of reference to a device. Its id is the entity's.
const Ref = "device"

const (
	family       = "home"
	statusAction = "home.status"
	otherAction  = "home.other"
)

func actionOf(v verb) string { return family + "." + string(v) }

// Home is the person's home, if one is connected.
type Home struct {
	*line
	log  *audit.Log
	copy *connections.View[*house]
	// private has the action that carries out an undo, which the guard of the undo has let through.
	private *actions.Registry
}

// New declares the home's kind of connection, and how its changes are undone.
func New(log *audit.Log, services *connections.Service) *Home {
	h := &Home{
		line:    &line{services: services, dialled: make(chan struct{}, 1)},
		log:     log,
		copy:    connections.NewView(services, Kind, build),
		private: actions.NewRegistry(log),
	}
	services.Register(h.kind())
	restore := actions.ForPerson(restorer, "Put devices back as they were.", actions.Change)
	h.private.Add([]*actions.Action{actions.Define(restore, h.planRestore)}, nil)
	log.HandleRestore(restorer, h.restore)
	return h
}

// Names lists the names and aliases of the exposed devices, the areas and the floors.
func (h *Home) Names(ctx context.Context) []string { return h.house(ctx).names() }

// house is empty while nothing is connected, or if the copy cannot be read.
func (h *Home) house(ctx context.Context) *house {
	if found, _ := h.copy.Get(ctx); found != nil {
		return found
	}
	return &house{}
}

func (h *Home) search(ctx context.Context, actor string) (search, error) {
	c, err := h.connection(actor)
	if err != nil {
		return search{}, err
	}
	found, err := h.copy.Get(ctx)
	if err != nil {
		return search{}, err
	}
	return search{house: found, room: found.placeCalled(c.Options[roomOption])}, nil
}

// Skill declares the actions, and how people ask for them.
func (h *Home) Skill() skill.Skill {
	readers := h.readers()
	return skill.Skill{
		Actions:  h.actions(),
		Effects:  []actions.Recoverable{h.effect()},
		Resident: h.follow,
		Grammar: understanding.Grammar{
			Data:        data,
			Readers:     readers,
			Recognizers: []understanding.Recognizer{h.recognize(readers)},
			Kinds:       h.kinds(),
			Names:       func() []string { return h.Names(context.Background()) },
			Help: []understanding.Help{{
				Family: family,
				Topic:  "your home",
				Words:  []string{"home", "light", "thermostat", "device"},
				Try:    []string{"turn off the kitchen lights", "set the thermostat to 20 degrees"},
			}},
		},
	}
}

func (h *Home) actions() []*actions.Action {
	change := func(v verb, description string) actions.Spec {
		return actions.Spec{Name: actionOf(v), Description: description, Risk: actions.Change}
	}
	read := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Read}
	}
	lock := change(verbLock, "Lock a door or arm an alarm.")
	unlock := actions.ForPerson(actionOf(verbUnlock), "Unlock a door or disarm an alarm.", actions.Guarded)
	lock.Secret, unlock.Secret = "code", "code"
	return []*actions.Action{
		actions.Define(change(verbOn, "Turn a device on, or activate a scene."), h.turnOn),
		actions.Define(change(verbOff, "Turn a device off."), h.plainly(verbOff)),
		actions.Define(change(verbToggle, "Switch a device over, from on to off or back."), h.plainly(verbToggle)),
		actions.Define(change(verbSet, "Set a device: its brightness, colour, temperature, position or speed."), h.set),
		actions.Define(change(verbAdjust, "Turn a device up or down: brighter, warmer, faster or wider."), h.adjust),
		actions.Define(change(verbOpen, "Open a blind or other cover. A garage or a gate is guarded."),
			h.plainly(verbOpen)),
		actions.Define(change(verbClose, "Close a blind or other cover."), h.plainly(verbClose)),
		actions.Define(lock, h.secured(verbLock)),
		actions.Define(unlock, h.secured(verbUnlock)),
		actions.Define(change(verbClean, "Start the vacuum, in one area if that is given."), h.clean),
		actions.Define(change(verbStop, "Stop a device, such as a vacuum or a moving blind."), h.plainly(verbStop)),
		actions.Define(change(verbDock, "Send the vacuum back to its base."), h.plainly(verbDock)),
		actions.Define(read(statusAction, "Say what a device in the home is doing, or what a sensor reads."), h.status),
		actions.Define(read("home.list", "List the home's devices, each with its state."), h.list),
		actions.Define(actions.ForPerson(otherAction, "Say what MAX cannot do in the home.", actions.Read), h.decline),
	}
}

type otherArgs struct {
	Later bool `json:"later,omitempty" jsonschema:"the request was for another time"`
}

func (h *Home) decline(c actions.Context, args otherArgs) (*actions.Outcome[actions.Message], error) {
	if _, err := h.connection(c.Actor); err != nil {
		return nil, err
	}
	text := "I can't do that one. I can switch, dim, open, close and lock devices, set the temperature, " +
		"and start scenes and vacuums. The rest is in Home Assistant."
	if args.Later {
		text = "I can only work a device now, not at another time or for a set time, so I changed nothing. " +
			"An automation in Home Assistant can do that."
	}
	return actions.Answer(actions.Message{Text: text}), nil
}
