package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
)

const (
	publicFile  fs.FileMode = 0o644
	privateFile fs.FileMode = 0o600

	linkDigest = "link:"
)

// content is a file, or a link whose data is its target. A nil content is no file.
type content struct {
	data []byte
	mode fs.FileMode
}

func (c *content) isLink() bool { return c != nil && c.mode&fs.ModeSymlink != 0 }

func (c *content) bytes() []byte {
	if c == nil {
		return nil
	}
	return c.data
}

func (c *content) digest() string {
	switch {
	case c == nil:
		return ""
	case c.isLink():
		return linkDigest + string(c.data)
	}
	return manifest.Hash(c.data)
}

// withData is new data with the mode of the file that it replaces, or with mode for a new file.
func (c *content) withData(data []byte, mode fs.FileMode) *content {
	if c != nil && !c.isLink() {
		mode = c.mode
	}
	return &content{data, mode}
}

var (
	errNotFile  = errors.New("is not a regular file")
	errDangling = errors.New("is a link to nothing")
	errLinkLoop = errors.New("is a link that leads round in a loop")
)

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// read returns what lies at path, without following a link there.
func read(path string) (*content, error) {
	info, err := os.Lstat(path)
	switch {
	case isMissing(err):
		return nil, nil
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return &content{[]byte(target), fs.ModeSymlink}, err
	case !info.Mode().IsRegular():
		return nil, problem.Errorf("%s %w", path, errNotFile).WithRemedy(moveAway)
	}
	data, err := os.ReadFile(path)
	return &content{data, info.Mode().Perm()}, err
}

// readThroughLinks reads the file that path leads to, and says where it is or would be made.
func readThroughLinks(path string) (at string, c *content, err error) {
	if at, err = resolve(path); err == nil {
		c, err = read(at)
	}
	return at, c, err
}

// resolve follows the links in a path whose end need not exist yet.
func resolve(path string) (string, error) {
	// EvalSymlinks has an error of its own for a loop, which names no path.
	if _, err := os.Stat(path); errors.Is(err, syscall.ELOOP) {
		if _, err := resolve(filepath.Dir(path)); err != nil {
			return "", err
		}
		return "", brokenLink(path, errLinkLoop)
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !isMissing(err) || filepath.Dir(path) == path {
		return resolved, err
	}
	if _, err := os.Readlink(path); err == nil {
		return "", brokenLink(path, errDangling)
	}
	parent, err := resolve(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

func brokenLink(path string, cause error) error {
	target, _ := os.Readlink(path)
	return problem.Errorf("%s %w (%s)", path, cause, target).WithRemedy("Mend or remove the link")
}
