package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"pcgen/internal/cli"

	"pcgen/generator"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/process"
)

const (
	contractPath = "openapi/powercontext.yaml"
	gitTimeout   = 5 * time.Minute
)

var (
	gitHubName = regexp.MustCompile(`^[A-Za-z0-9][\w-]*/[\w.-]+$`)
	gitAddress = regexp.MustCompile(`^(?:(?:https?|ssh|git|file)://|(?:\w[\w.-]*@)?\w[\w.-]+:[^:])`)
	sshAddress = regexp.MustCompile(`^(?:ssh://|[\w.@-]+:[^/:])`)
	refName    = regexp.MustCompile(`^[\w@][^\s:]*$`)
)

// Repository reads the contract from a copy of PowerContext's source: a folder, a Git URL or GitHub's OWNER/REPO.
// Nothing is checked out, so no hook or filter runs.
func Repository(ctx context.Context, place, ref string) (generator.Input, error) {
	if ref != "" && !refName.MatchString(ref) {
		return generator.Input{}, problem.BadInput(fmt.Errorf("--ref %q is not a branch, tag or commit", ref))
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	info, err := os.Stat(place)
	switch isFolder := err == nil && info.IsDir(); {
	case isFolder && ref == "":
		return File(ctx, filepath.Join(place, contractPath))
	case isFolder:
		return blob(ctx, place, ref, place+"@"+ref)
	case gitHubName.MatchString(place):
		place = "https://github.com/" + strings.TrimSuffix(place, ".git") + ".git"
	case !gitAddress.MatchString(place):
		return generator.Input{}, problem.BadInput(fmt.Errorf("--source %q is not a folder, a Git URL or OWNER/REPO", withoutSecrets(place)))
	}
	return fetch(ctx, place, cmp.Or(ref, "HEAD"))
}

func fetch(ctx context.Context, address, ref string) (generator.Input, error) {
	dir, err := os.MkdirTemp("", "pcgen-source-")
	if err != nil {
		return generator.Input{}, err
	}
	defer os.RemoveAll(dir)
	if _, err = git(ctx, dir, "init", "--quiet", "--bare", "--template="); err == nil {
		_, err = git(ctx, dir, "--git-dir=.", "fetch", "--quiet", "--depth=1", "--no-tags", "--no-auto-gc", "--", address, ref)
	}
	if err != nil {
		return generator.Input{}, problem.Errorf("cannot fetch %s from %s: %w", ref, withoutSecrets(address), err).
			WithRemedy("Check the address, and give --ref a branch, a tag or a commit's whole id")
	}
	return blob(ctx, dir, "FETCH_HEAD", withoutSecrets(address)+"@"+ref, "--git-dir=.")
}

func blob(ctx context.Context, dir, ref, name string, options ...string) (generator.Input, error) {
	data, err := git(ctx, dir, append(options, "cat-file", "blob", ref+":"+contractPath)...)
	if err != nil {
		err = problem.BadInput(problem.Errorf("cannot read %s in %s: %w", contractPath, name, err)).WithRemedy("Check that --source and --ref name PowerContext's source")
	}
	return generator.Input{Name: name + ":" + contractPath, Data: data}, err
}

func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := process.Git(ctx, dir, args...)
	if slices.ContainsFunc(args, sshAddress.MatchString) && cli.IsTerminal(os.Stdin) {
		// SSH may ask for a passphrase, which only the terminal's own process group can. Signals from there reach it too.
		command.SysProcAttr, command.Cancel = nil, func() error { return command.Process.Kill() }
	}
	command.Env = append(command.Env, "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, err
	}
	data, readErr := readAll(stdout)
	_ = stdout.Close() // ends a Git that has more to say than the limit
	if err := errors.Join(readErr, command.Wait()); err != nil && len(data) <= generator.MaxInputBytes {
		line, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return nil, errors.New(cmp.Or(withoutSecrets(strings.TrimPrefix(line, "fatal: ")), err.Error()))
	}
	return data, nil
}
