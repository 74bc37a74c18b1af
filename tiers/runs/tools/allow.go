package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"max/audit"
	"max/internal/problem"
)

// Allow contacts a server and allows the tools that it has now, or with SERVER/TOOL only that one.
// It returns them. Each starts at the stage New.
func (c *Client) Allow(ctx context.Context, actor, name string) (allowed []Tool, err error) {
	if actor != audit.Window && actor != audit.CommandLine {
		return nil, errors.New("only a person can allow a tool, in the window or on the command line")
	}
	s, tool, err := find(c.log, name)
	if err != nil {
		return nil, err
	}
	_, listed, err := c.list(ctx, s)
	if err != nil {
		return nil, err
	}
	entry := audit.Entry{Actor: actor, Action: "tools.allow", What: "Allowed " + name, Why: "The person asked to"}
	_, err = c.log.Commit(entry, func(tx *audit.Tx) error {
		allowed, err = allow(tx, s, tool, listed)
		return err
	})
	return allowed, err
}

// allow stores what a server lists, and allows the one tool or, with none named, all of them.
func allow(tx *audit.Tx, s Server, tool string, listed []Tool) (allowed []Tool, err error) {
	if now, _ := servers.Get(tx, s.Name); now.Address() != s.Address() {
		return nil, fmt.Errorf("%s was imported anew meanwhile; allow it again", s.Name)
	}
	if err := reconcile(tx, s.Name, listed); err != nil {
		return nil, err
	}
	for _, t := range listed {
		if tool != "" && t.Name != s.Name+"/"+tool {
			continue
		}
		t.Allowed = true
		if err := known.Put(tx, t.Name, t); err != nil {
			return nil, err
		}
		allowed = append(allowed, t)
	}
	if tool != "" && len(allowed) == 0 {
		return nil, problem.New(UnknownTool, "%s has no tool %q; it has %s", s.Name, tool, names(listed)).
			With("tool", tool)
	}
	s.Allowed = true
	return allowed, servers.Put(tx, s.Name, s)
}

func names(tools []Tool) string {
	var all []string
	for _, t := range tools {
		all = append(all, t.Name)
	}
	return strings.Join(all, ", ")
}

// Deny stops MAX from using a tool, or a server and all its tools.
func (c *Client) Deny(actor, name string) error {
	s, tool, err := find(c.log, name)
	if err != nil {
		return err
	}
	row := audit.Entry{Actor: actor, Action: "tools.deny", What: "Stopped allowing " + name, Why: "The person asked to"}
	_, err = c.log.Commit(row, func(tx *audit.Tx) error {
		if tool == "" {
			s.Allowed = false
			return errors.Join(dropTools(tx, s.Name), servers.Put(tx, s.Name, s))
		}
		t, ok := known.Get(tx, s.Name+"/"+tool)
		if !ok {
			return problem.New(UnknownTool, "%s has no tool %q", s.Name, tool).
				Advise("`max tools list` shows them").
				With("tool", name)
		}
		t.Allowed = false
		return known.Put(tx, t.Name, t)
	})
	if err == nil && tool == "" {
		c.hangUp(s.Name)
	}
	return err
}
