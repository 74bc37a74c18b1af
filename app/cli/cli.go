// Package cli is the command line. A command is written once, against an open core: it runs
// in this process, or in the MAX that already has the data folder.
package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"max/app/core"
	"max/app/socket"
	"max/audit"
	"max/internal/paths"
)

const version = "0.1.0"

// How long a command waits for a process that has the data folder but does not answer yet.
const patience = time.Minute

// Window shows the window until it is closed or ctx ends.
type Window func(ctx context.Context, c *core.Core) error

// call is one invocation of the command line.
type call struct {
	socket.Command
	socket.Streams
	window Window
	json   bool
	// host is set when the command came through the socket of a process that has the core.
	host *host
}

type host struct {
	core     *core.Core
	resident bool
}

// action is the work of a command.
type action func(ctx context.Context, c *core.Core, args []string) error

// exitCode ends a command whose outcome is already printed.
type exitCode int //nolint:errname // it stands for an outcome, not only a fault

func (e exitCode) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// usageError is a command given wrongly.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs a command line and returns its exit code: 0 success, 1 failure, 2 wrong usage.
func Run(ctx context.Context, command socket.Command, streams socket.Streams, window Window) int {
	return (&call{Command: command, Streams: streams, window: window}).run(ctx)
}

func (c *call) run(ctx context.Context) int {
	root := c.commands()
	root.SetArgs(append([]string{}, c.Args...))
	root.SetOut(c.Out)
	root.SetErr(c.Err)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print one JSON object a line")
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }

	command, err := root.ExecuteContextC(ctx)
	var code exitCode
	switch {
	case err == nil:
		return 0
	case errors.As(err, &code):
		return int(code)
	case !understood || errors.As(err, new(usageError)):
		fmt.Fprintf(c.Err, "max: %v\nRun `%s --help` for usage.\n", err, command.CommandPath())
		return 2
	}
	fmt.Fprintf(c.Err, "max: %v\n", err)
	return 1
}

func (c *call) commands() *cobra.Command {
	root := c.windowCommand()
	root.AddCommand(c.askCommand(), c.auditCommand(), c.undoCommand(), c.configCommand())
	root.AddCommand(c.actionsCommand(), c.doCommand(), c.mcpCommand(), c.setupCommand(), c.doctorCommand())
	root.AddCommand(c.voiceCommands()...)
	root.AddCommand(c.readingCommands()...)
	root.AddCommand(c.memoryCommands()...)
	root.AddCommand(c.cloudCommands()...)
	root.AddCommand(c.runCommands()...)
	root.AddCommand(c.connectionCommands()...)
	root.AddCommand(c.backupCommands()...)
	root.Version = version
	return root
}

// group is a command that only holds others.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usage("%s needs a subcommand", use) }}
	parent.AddCommand(commands...)
	return parent
}

// command makes a command whose action needs the core.
func (c *call) command(use, short string, args cobra.PositionalArgs, act action) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(cmd *cobra.Command, args []string) error {
		return c.withCore(cmd.Context(), false, c.once(cmd.Name(), act), args)
	}}
}

// withCore runs act on the host's core, or opens one, or sends the whole command line to the
// process that has it open.
func (c *call) withCore(ctx context.Context, resident bool, act action, args []string) error {
	act = c.afterRestart(act)
	if c.host != nil {
		return act(ctx, c.host.core, args)
	}
	for deadline := time.Now().Add(patience); ctx.Err() == nil; time.Sleep(25 * time.Millisecond) {
		opened, err := core.Open()
		if err == nil {
			return errors.Join(c.hosting(ctx, &host{opened, resident}, act, args), opened.Close())
		}
		if !errors.Is(err, audit.ErrBusy) || time.Now().After(deadline) {
			return err
		}
		code, err := socket.Call(ctx, paths.Home(), c.Command, c.Streams)
		switch {
		case errors.Is(err, socket.ErrNobodyHome), err == nil && code == int(errTryAgain):
		case err != nil:
			return err
		default:
			return exitCode(code)
		}
	}
	return ctx.Err()
}

// errTryAgain tells a process that wants to become the resident that the host is only a passing command.
const errTryAgain exitCode = -1

// hosting runs act while serving other commands. A resident cancels them as it quits; a passing
// command lets them finish.
func (c *call) hosting(ctx context.Context, h *host, act action, args []string) error {
	guests, dismiss := context.WithCancel(ctx)
	defer dismiss()
	serve := func(ctx context.Context, command socket.Command, streams socket.Streams) int {
		return (&call{Command: command, Streams: streams, host: h}).run(ctx)
	}
	stop, err := socket.Serve(guests, paths.Home(), serve)
	if err != nil { // Wine and some file systems have no sockets
		if stop = func() {}; h.resident {
			c.warn(err.Error() + "; other commands cannot run until MAX quits")
		}
	}
	err = act(ctx, h.core, args)
	if h.resident {
		dismiss()
	} else {
		_ = h.core.Runs.Wait(ctx, "") // a run that is cut short resumes later
	}
	stop()
	return err
}

// residentCommand makes a command that keeps MAX running. If MAX is running already, again is
// called in that process instead.
func (c *call) residentCommand(use, short string, act, again action) *cobra.Command {
	run := func(cmd *cobra.Command, args []string) error {
		switch {
		case c.host == nil:
			return c.withCore(cmd.Context(), true, act, args)
		case c.host.resident:
			return c.withCore(cmd.Context(), true, again, args)
		}
		return errTryAgain
	}
	return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: run}
}

func (c *call) windowCommand() *cobra.Command {
	return c.residentCommand("max",
		"MAX is a voice-first assistant that lives on your PC. With no command, it opens its window.",
		func(ctx context.Context, m *core.Core, _ []string) error { return c.window(ctx, m) },
		func(_ context.Context, m *core.Core, _ []string) error {
			m.Events.Publish(core.Event{Kind: core.EventRaise})
			fmt.Fprintln(c.Err, "MAX is already running.")
			return nil
		})
}
