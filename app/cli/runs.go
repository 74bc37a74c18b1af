package cli

import "github.com/spf13/cobra"

func (c *call) runCommands() []*cobra.Command { return nil }
