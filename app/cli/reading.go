package cli

import "github.com/spf13/cobra"

func (c *call) readingCommands() []*cobra.Command { return nil }
