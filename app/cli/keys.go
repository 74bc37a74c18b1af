package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"max/app/core"
	"max/audit"
	"max/internal/keystore"
	"max/spendgate/paid"
)

type shownKey struct {
	Provider string `json:"provider"`
	Stored   bool   `json:"stored"`
}

// keysCommand calls no action, because an action's arguments go into the audit log.
func (c *call) keysCommand() *cobra.Command {
	set := c.command("set PROVIDER", "Store a key, read from standard input", cobra.ExactArgs(1), c.setKey)
	set.PreRunE = func(*cobra.Command, []string) error { return c.hideTyping("Key") }
	remove := c.command("remove PROVIDER", "Delete a stored key", cobra.ExactArgs(1), c.removeKey)
	return group("keys", "Keep providers' API keys in the system's key store", set, remove)
}

// hideTyping reads a secret from the terminal, if the input is one, and makes that the input.
// Only the process at the terminal can do so, before the command is passed on.
func (c *call) hideTyping(prompt string) error {
	terminal, ok := c.In.(*os.File)
	if !ok || !term.IsTerminal(int(terminal.Fd())) {
		return nil
	}
	fmt.Fprint(c.Err, prompt+" (not shown): ")
	secret, err := term.ReadPassword(int(terminal.Fd()))
	fmt.Fprintln(c.Err)
	c.In = strings.NewReader(string(secret))
	return err
}

// readSecret takes the first line of the input.
func (c *call) readSecret() (string, error) {
	line, err := bufio.NewReader(io.LimitReader(c.In, 2*keystore.LongestKey)).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	return strings.TrimRight(strings.TrimPrefix(line, "\uFEFF"), "\r\n"), nil
}

func (c *call) setKey(ctx context.Context, m *core.Core, args []string) error {
	key, err := c.readSecret()
	if err != nil {
		return err
	}
	provider := strings.ToLower(args[0])
	if err := paid.SetKey(ctx, m.Log, audit.CommandLine, provider, key); err != nil {
		return err
	}
	return c.print(shownKey{provider, true}, "The key for %s is in the system's key store.", provider)
}

func (c *call) removeKey(ctx context.Context, m *core.Core, args []string) error {
	provider := strings.ToLower(args[0])
	if err := paid.RemoveKey(ctx, m.Log, audit.CommandLine, provider); err != nil {
		return err
	}
	return c.print(shownKey{provider, false}, "The key for %s is removed.", provider)
}
