package intake

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Claude Code's notes of these two types may be about the person, and not the project.
const (
	aboutUser = "user"
	feedback  = "feedback"
)

var reason = pattern(`(?m)^\*\*Why:?\*\*:?.*$`)

// AsPreference gives a note on one line and without its reason, since the list of preferences is short.
func (e Entry) AsPreference() string {
	return strings.Join(strings.Fields(reason().ReplaceAllString(e.Text, "")), " ")
}

// CameWithProject tells that a note lies in the project, where anybody may have written it. A home is no such project.
func (e Entry) CameWithProject() bool {
	here := RealPath(".")
	project := cmp.Or(checkoutOf(here), here)
	home, _ := os.UserHomeDir()
	return isWithin(project, RealPath(filepath.Dir(e.Place))) && !isWithin(project, RealPath(home))
}

func (p *page) hasType(name string) bool { return strings.EqualFold(p.front.text("type"), name) }
