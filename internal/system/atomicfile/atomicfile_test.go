//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, text string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if string(data) != text || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, data, info.Mode(), text, mode)
	}
}

func TestModesAndLinksStay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("dots/deep", 0o755))
	must(t, os.Symlink("dots/deep", "folder"))
	must(t, os.Symlink("../file", "folder/link"))
	must(t, os.Symlink("folder/link", "link"))

	must(t, Write("link", []byte("new"), 0o600))
	wantFile(t, "dots/file", "new", 0o600)

	must(t, os.Chmod("dots/file", 0o666))
	must(t, Write("link", []byte("newer"), 0o600))
	wantFile(t, "dots/file", "newer", 0o666)
}

func TestAFullDiskKeepsTheEarlierFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("earlier"), 0o600))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write("file", make([]byte, 2<<20), 0o644)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if !errors.Is(err, syscall.EFBIG) || !strings.HasPrefix(err.Error(), "write file: ") {
		t.Errorf("got %v", err)
	}
	wantFile(t, "file", "earlier", 0o600)
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestALinkLoopIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"))
	if err := Write("loop", nil, 0o644); !errors.Is(err, syscall.ELOOP) || !strings.Contains(err.Error(), "loop:") {
		t.Errorf("got %v", err)
	}
}

func TestAnOpenStreamIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	stream, err := os.Create("redirected")
	must(t, err)
	defer stream.Close()
	must(t, Write(fmt.Sprintf("/dev/fd/%d", stream.Fd()), []byte("text"), 0o644))
	if info, err := stream.Stat(); err != nil || info.Size() != 4 {
		t.Errorf("the stream got %v (%v)", info, err)
	}
}

func TestRootKeepsTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can write as another user")
	}
	t.Chdir(t.TempDir())
	must(t, os.Chown(".", 1000, 1001))
	must(t, os.WriteFile("old", nil, 0o644))
	must(t, os.Chown("old", 2000, 2001))
	for name, want := range map[string]uint32{"new": 1000, "old": 2000} {
		must(t, Write(name, []byte("text"), 0o644))
		var stat syscall.Stat_t
		must(t, syscall.Stat(name, &stat))
		if stat.Uid != want || stat.Gid != want+1 {
			t.Errorf("%s belongs to %d:%d, want %d:%d", name, stat.Uid, stat.Gid, want, want+1)
		}
	}
}
