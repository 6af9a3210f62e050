// Package state locates pcgen's own folder and holds the choices that setup remembers there.
package state

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"pcgen/internal/platform"
)

// Dir is pcgen's state folder. The rule is the same on every system, because the plugins apply it too.
func Dir(env platform.Env) (string, error) {
	return env.XDG("XDG_STATE_HOME", ".local/state", "pcgen")
}

// Installation is the part of the state folder that belongs to one config folder of one host.
// Links are not resolved, so it stays the same when the config folder moves into a dotfile repository.
func Installation(stateDir, host, configDir string) string {
	digest := sha256.Sum256([]byte(configDir))
	return filepath.Join(stateDir, fmt.Sprintf("%s-%x", host, digest[:4]))
}
