package provenance

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"pcgen/internal/commands/memory/intake"
	"pcgen/internal/system/process"
)

const (
	commitDigits = 12
	// maxVersions is how far back a file's history is read, and maxCommits that of all files together.
	maxVersions = 50
	maxCommits  = 2000
)

// repository is what Git knows of a checkout. Outside Git, and before the first commit, head is empty.
type repository struct {
	run func(input string, args ...string) (string, error)
	// main names the main branch, and tip is its newest commit here. base is the newest of its commits that head has.
	head, branch, main, tip, base string
	isShallow                     bool
	// failure is the first of a command that should have worked. No answer can be trusted after it.
	failure error

	ancestry map[[2]string]bool
	ranges   map[string][]string
}

func openRepository(ctx context.Context, top string) *repository {
	r := &repository{ancestry: map[[2]string]bool{}, ranges: map[string][]string{}}
	r.run = func(input string, args ...string) (string, error) {
		// A partial clone would otherwise fetch what it lacks.
		cmd := process.Git(ctx, top, append([]string{"--literal-pathspecs", "-c", "protocol.allow=never", "-c", "log.showSignature=false", "-c", "log.follow=false"}, args...)...)
		cmd.Stdin = strings.NewReader(input)
		output, err := cmd.Output()
		return string(output), err
	}
	facts, err := r.run("", "rev-parse", "--is-shallow-repository", "HEAD", "--symbolic-full-name", "HEAD")
	if lines := strings.Fields(facts); err == nil && len(lines) == 3 {
		r.isShallow, r.head, r.branch = lines[0] == "true", short(lines[1]), lines[2]
		r.findMain()
	}
	return r
}

func short(commit string) string { return commit[:min(len(commit), commitDigits)] }

func (r *repository) must(input string, args ...string) string {
	output, err := r.run(input, args...)
	if err != nil {
		r.failure = cmp.Or(r.failure, fmt.Errorf("git %s failed here", args[0]))
	}
	return output
}

// findMain takes the remote's word. Only a repository that has fetched nothing is its own authority.
func (r *repository) findMain() {
	commits, targets := map[string]string{}, map[string]string{}
	var remotes, branches []string
	for line := range strings.Lines(r.must("", "for-each-ref", "--format=%(objectname) %(refname) %(symref)", "refs/heads", "refs/remotes")) {
		fields := append(strings.Fields(line), "")
		commits[fields[1]], targets[fields[1]] = fields[0], fields[2]
		if rest, isRemote := strings.CutPrefix(fields[1], "refs/remotes/"); isRemote {
			remote, _, _ := strings.Cut(rest, "/")
			remotes = append(remotes, remote)
		} else {
			branches = append(branches, fields[1])
		}
	}
	prefix, last := "refs/heads/", ""
	switch {
	case slices.Contains(remotes, "origin"):
		prefix = "refs/remotes/origin/"
	case remotes != nil:
		prefix = "refs/remotes/" + remotes[0] + "/"
	case len(branches) == 1:
		last = branches[0]
	}
	for _, name := range []string{targets[prefix+"HEAD"], prefix + "main", prefix + "master", prefix + "trunk", prefix + "develop", last} {
		if commits[name] != "" {
			r.main, r.tip = strings.SplitN(name, "/", 3)[2], short(commits[name])
			base, _ := r.run("", "merge-base", r.head, r.tip) // they may have nothing in common
			r.base = short(strings.TrimSpace(base))
			return
		}
	}
}

// has tells whether one commit is another, or comes after it. It is false for one that this clone lacks.
func (r *repository) has(later, earlier string) bool {
	pair := [2]string{later, earlier}
	if later == "" || earlier == "" {
		return false
	} else if _, isKnown := r.ancestry[pair]; !isKnown && later != earlier {
		_, err := r.run("", "merge-base", "--is-ancestor", earlier, later)
		r.ancestry[pair] = err == nil
	}
	return later == earlier || r.ancestry[pair]
}

// follows tells whether a commit of the main branch came after another, which base has.
func (r *repository) follows(later, earlier string) bool {
	if !r.has(r.base, earlier) {
		return false
	} else if _, isKnown := r.ranges[earlier]; !isKnown {
		r.ranges[earlier] = strings.Fields(r.must("", "rev-list", "--first-parent", earlier+".."+r.base))
	}
	return slices.ContainsFunc(r.ranges[earlier], func(commit string) bool { return short(commit) == later })
}

// at is a file in a commit, or with no commit in the working tree.
type at struct{ commit, file string }

// texts gives each file's text, which is empty for one that is missing or is no text.
func (r *repository) texts(wanted []at) []string {
	var input strings.Builder
	for _, one := range wanted {
		input.WriteString(one.commit + ":./" + strings.ReplaceAll(one.file, "\n", " ") + "\n")
	}
	texts, output := make([]string, len(wanted)), bufio.NewReader(strings.NewReader(r.must(input.String(), "cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks")))
	for i := range texts {
		header, _ := output.ReadString('\n')
		kind, rest, _ := strings.Cut(strings.TrimSpace(header), " ")
		if size, err := strconv.Atoi(rest); err == nil {
			content := make([]byte, size+1)
			if _, err := io.ReadFull(output, content); err == nil && kind == "blob" {
				texts[i], _ = intake.Decode(wanted[i].file, bytes.NewReader(content[:size]))
			}
		}
	}
	return texts
}

// change is a commit that changed a file.
type change struct {
	commit string
	time   time.Time
}

// changes gives those of each file on the way to a commit, the newest first. A merge stands for all that it brought.
func (r *repository) changes(commit string, files []string) map[string][]change {
	found := map[string][]change{}
	log := r.must(commit+"\n--\n"+strings.Join(files, "\n")+"\n", "log", "--stdin", "--first-parent", "-m", "--root", "--no-renames", "--name-only", "--relative", "-z",
		"--max-count="+strconv.Itoa(maxCommits), "--format=%x01%H %ct")
	for record := range strings.SplitSeq(log, "\x01") {
		fields := strings.Split(record, "\x00")
		hash, seconds, _ := strings.Cut(fields[0], " ")
		unix, _ := strconv.ParseInt(seconds, 10, 64)
		for _, file := range fields[1:] {
			if file = strings.TrimPrefix(file, "\n"); len(found[file]) < maxVersions {
				found[file] = append(found[file], change{short(hash), time.Unix(unix, 0)})
			}
		}
	}
	return found
}

// renames gives the new names that head has given to some of these files, which are gone.
func (r *repository) renames(files []string) map[string]string {
	renamed, byCommit := map[string]string{}, map[string][]string{}
	if r.head == "" || len(files) == 0 {
		return renamed
	}
	changes := r.changes(r.head, files)
	for _, file := range files {
		if len(changes[file]) == 0 {
			continue
		}
		commit := changes[file][0].commit
		if _, isKnown := byCommit[commit]; !isKnown {
			output, _ := r.run("", "diff-tree", "-r", "-z", "--relative", "--name-status", "--find-renames=30%", "--diff-filter=R", commit+"^", commit) // it may have no parent
			byCommit[commit] = strings.Split(output, "\x00")
		}
		for fields := range slices.Chunk(byCommit[commit], 3) {
			if len(fields) == 3 && fields[1] == file {
				renamed[file] = fields[2]
			}
		}
	}
	return renamed
}
