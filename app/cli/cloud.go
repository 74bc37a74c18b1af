package cli

import "github.com/spf13/cobra"

func (c *call) cloudCommands() []*cobra.Command { return nil }
