package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/system/bom"
)

// ErrNewer marks a manifest whose format this pcgen does not know yet.
var ErrNewer = errors.New("it was written by a newer pcgen")

// Parse reads a manifest. One that gives an error proves nothing about any file.
func Parse(data []byte) (Manifest, error) {
	var m Manifest
	_, text := bom.Cut(data)
	err := json.Unmarshal(text, &m)
	switch {
	case m.Owner == Owner && m.Version > Version: // before err, as a newer format may give a field another type
		return Manifest{}, fmt.Errorf("%w (format %d)", ErrNewer, m.Version)
	case err != nil:
		return Manifest{}, fmt.Errorf("it is damaged (%w)", err)
	case m.Owner != Owner || m.Version != Version:
		return Manifest{}, errors.New("it is not a pcgen manifest")
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if !ValidName(name) {
			return Manifest{}, fmt.Errorf("it names %q, which is not a file inside its folder", name)
		}
	}
	return m, nil
}

// Windows reads these as separators, drives, streams or devices, and drops a final dot or space.
var unportable = regexp.MustCompile(`(?i)[\\:\x00-\x1f]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)`)

// ValidName reports whether name is a file below a manifest's folder on every system, as manifests travel with dotfiles.
func ValidName(name string) bool {
	return fs.ValidPath(name) && !unportable.MatchString(name) && !strings.EqualFold(name, Name)
}

// Matches reports whether data has the digest, allowing for the CRLF line ends that a Git checkout may add.
func Matches(data []byte, digest string) bool {
	return Hash(data) == digest || Hash(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == digest
}
