//go:build e2e

// Package e2e tests pcgen in the real hosts against the real Server. Only the models are scripted.
package e2e

import (
	"os"
	"testing"

	"pcgen/e2e/internal/world"
)

func TestMain(m *testing.M) {
	os.Exit(world.Main(m))
}
