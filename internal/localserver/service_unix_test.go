//go:build unix

package localserver

import (
	"slices"
	"testing"
)

func TestAPathStaysTextInAUnit(t *testing.T) {
	got := unitLines([]string{"/home/a b/100%/pcgen", "--env-file", "/home/$a \"b\"\n%h/server.env"}, "/opt/50%:/bin")
	want := []string{`ExecStart="/home/a b/100%%/pcgen" "--env-file" "/home/$$a \"b\"\n%%h/server.env"`, `Environment="PATH=/opt/50%%:/bin"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
