package main

import "github.com/spf13/cobra"

func generateCommands() []*cobra.Command { return nil }
