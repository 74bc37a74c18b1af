package cli

import "github.com/spf13/cobra"

func (c *call) voiceCommands() []*cobra.Command { return nil }
