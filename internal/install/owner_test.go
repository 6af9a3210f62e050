//go:build unix

package install

import (
	"os"
	"syscall"
	"testing"
)

func TestAReplacedFileKeepsAnOwnerThatIsNotItsFolders(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can write as another user")
	}
	h := newHome(t)
	h.write(settings, userConfig)
	h.check(os.Chown(h.path(settings), 2000, 2001))
	for _, c := range []command{setup(2), rollback} {
		before := h.read(settings)
		h.must(c)
		if h.read(settings) == before {
			t.Fatal("the file was not replaced")
		}
		var stat syscall.Stat_t
		h.check(syscall.Stat(h.path(settings), &stat))
		if stat.Uid != 2000 || stat.Gid != 2001 {
			t.Errorf("the file belongs to %d:%d", stat.Uid, stat.Gid)
		}
	}
}
