// Package connect has the actions that add, refresh and remove connections.
package connect

import (
	"context"
	"fmt"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/turn"
)

type connector struct{ service *connections.Service }

// New declares the actions. No words lead to them.
func New(service *connections.Service) skill.Skill {
	c := connector{service}
	spec := actions.ForPerson
	return skill.Skill{Actions: []*actions.Action{
		actions.Define(spec("connection.list", "List the connections, each with its state and age.", actions.Read),
			c.list),
		actions.Define(spec("connection.test", "Try a new connection, and save nothing.", actions.Guarded), c.test),
		actions.Define(spec("connection.add", "Connect a service, allow its host and make the first copy.",
			actions.Guarded), c.add),
		actions.Define(spec("connection.sync", "Refresh the connections now.", actions.Change), c.sync),
		actions.Define(spec("connection.remove", "Remove a connection, with its copy and its password.",
			actions.Final), c.remove),
	}}
}

// Listed is connections with their states.
type Listed struct {
	Connections []connections.Status `json:"connections"`
}

// Reply implements actions.Result.
func (l Listed) Reply(time.Time) actions.Reply {
	if len(l.Connections) == 0 {
		return actions.Reply{Text: "Nothing is connected."}
	}
	var sentences []string
	for _, s := range l.Connections {
		sentences = append(sentences, describe(s))
	}
	return actions.Reply{Text: strings.Join(sentences, " ")}
}

func describe(s connections.Status) string {
	if s.Error != nil {
		return fmt.Sprintf("%s is not up to date: %s.", s.Name, s.Error.Message)
	}
	return fmt.Sprintf("%s has %s.", s.Name, phrase.Count(s.Items, "item"))
}

func (c connector) listed(ctx context.Context, all []connections.Connection) (Listed, error) {
	listed := Listed{Connections: []connections.Status{}}
	for _, connection := range all {
		status, err := c.service.Status(ctx, connection, time.Now())
		if err != nil {
			return listed, err
		}
		listed.Connections = append(listed.Connections, status)
	}
	return listed, nil
}

func (c connector) list(call actions.Context, _ actions.None) (*actions.Outcome[Listed], error) {
	listed, err := c.listed(call, c.service.All())
	return actions.Answer(listed), err
}

// addArgs reach no audit row: the tasks that take them write their own.
type addArgs struct {
	Kind        string            `json:"kind" jsonschema:"such as calendar, contacts, mail, feed or weather"`
	Address     string            `json:"address" jsonschema:"a server, a link, a file's full path, or a place"`
	User        string            `json:"user,omitempty"`
	Password    string            `json:"password,omitempty" jsonschema:"it goes to the system's key store"`
	PasswordEnv string            `json:"password_env,omitempty" jsonschema:"the variable that holds it instead"`
	Options     map[string]string `json:"options,omitempty" jsonschema:"the kind's own, such as smtp and from"`
}

func (c connector) check(ctx context.Context, args addArgs) (connections.Link, error) {
	return c.service.Check(ctx, connections.Connection{
		Kind:        strings.ToLower(args.Kind),
		Address:     args.Address,
		User:        args.User,
		PasswordEnv: args.PasswordEnv,
		Options:     args.Options,
	}, args.Password)
}

// Tested is a connection that works, with the hosts that it would reach.
type Tested struct {
	Name  string   `json:"name"`
	Hosts []string `json:"hosts"`
}

// Reply implements actions.Result.
func (t Tested) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: "It works: " + t.Name + "."}
}

func (c connector) test(_ actions.Context, args addArgs) (*actions.Outcome[Tested], error) {
	return actions.Task(func(ctx context.Context) (Tested, error) {
		link, err := c.check(ctx, args)
		return Tested{Name: link.Name, Hosts: link.Hosts}, err
	}), nil
}

// Added is a connection that is saved. Its first copy may have failed all the same.
type Added struct {
	Connection connections.Status `json:"connection"`
}

// Reply implements actions.Result.
func (a Added) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: "Connected. " + describe(a.Connection)}
}

func (c connector) add(call actions.Context, args addArgs) (*actions.Outcome[Added], error) {
	return actions.Task(func(ctx context.Context) (Added, error) {
		link, err := c.check(ctx, args)
		if err != nil {
			return Added{}, err
		}
		connection, err := c.service.Save(ctx, call.Actor, link)
		if err != nil {
			return Added{}, err
		}
		_, _ = c.service.Refresh(ctx, connection.ID) // its status has the error
		status, err := c.service.Status(context.WithoutCancel(ctx), connection, time.Now())
		return Added{status}, err
	}), nil
}

type syncArgs struct {
	ID string `json:"id,omitempty" jsonschema:"one connection; without it, all"`
}

// Synced is the connections after a refresh.
type Synced struct{ Listed }

// Reply implements actions.Result.
func (s Synced) Reply(now time.Time) actions.Reply {
	reply := s.Listed.Reply(now)
	for _, status := range s.Connections {
		if status.Error != nil {
			reply.Status, reply.Problem = turn.Failed, status.Error
		}
	}
	return reply
}

func (c connector) sync(_ actions.Context, args syncArgs) (*actions.Outcome[Synced], error) {
	chosen := c.service.All()
	if args.ID != "" {
		one, err := c.service.Get(args.ID)
		if err != nil {
			return nil, err
		}
		chosen = []connections.Connection{one}
	}
	return actions.Task(func(ctx context.Context) (Synced, error) {
		for _, connection := range chosen {
			_, _ = c.service.Refresh(ctx, connection.ID) // its status has the error
		}
		listed, err := c.listed(ctx, chosen)
		return Synced{listed}, err
	}), nil
}

type removeArgs struct {
	ID string `json:"id"`
}

// Removed is a connection that is gone.
type Removed struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Reply implements actions.Result.
func (r Removed) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: "Disconnected " + r.Name + ", and removed my copy."}
}

func (c connector) remove(call actions.Context, args removeArgs) (*actions.Outcome[Removed], error) {
	connection, err := c.service.Get(args.ID)
	if err != nil {
		return nil, err
	}
	remove := func(ctx context.Context) (Removed, error) {
		_, err := c.service.Disconnect(ctx, call.Actor, args.ID)
		return Removed{ID: connection.ID, Name: connection.Name}, err
	}
	return actions.Task(remove).Warn("Disconnect " + connection.Name + "? My copy of it goes, with any change " +
		"that still waits to be sent. Nothing changes on the service itself."), nil
}
