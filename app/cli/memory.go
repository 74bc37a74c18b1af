package cli

import "github.com/spf13/cobra"

func (c *call) memoryCommands() []*cobra.Command { return nil }
