package provenance

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"pcgen/internal/commands/memory/intake"
)

const savedAt = "2026-01-02T00:00:00Z"

// The steps of a story are shell lines. Their commits are older than an import, unless they follow the word "later".
const prelude = `set -e
export GIT_COMMITTER_DATE=2026-01-01T00:00:00Z
later() { export GIT_COMMITTER_DATE=2026-01-03T00:00:00Z; }
say() { printf -- '- %s\n' 'Keep this first rule' 'Keep this second rule' "$@" > "${file:-AGENTS.md}"; }
commit() { git add -A; git commit -q --allow-empty -m "$(git rev-list --all --count)"; }
push() { commit; git push -q origin HEAD:main; }
`

type story struct {
	*testing.T
	home    string
	entries []*Entry
}

func newStory(t *testing.T) *story {
	s := &story{T: t, home: intake.RealPath(t.TempDir())}
	for name, value := range map[string]string{"HOME": s.home, "XDG_CONFIG_HOME": s.home, "GIT_CONFIG_NOSYSTEM": "1", "EMAIL": "test@git.test", "GIT_AUTHOR_NAME": "Test", "GIT_COMMITTER_NAME": "Test"} {
		t.Setenv(name, value)
	}
	s.do("", "git init -q --bare -b main origin; git init -q -b main a; cd a; git remote add origin ../origin; say; push; git clone -q ../origin ../b")
	return s
}

func (s *story) do(clone, script string) {
	s.Helper()
	cmd := exec.CommandContext(s.Context(), "sh", "-c", prelude+script)
	cmd.Dir = s.home + "/" + clone
	if output, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("%s: %v\n%s", script, err, output)
	}
}

func asItIs(text string) (intake.OpenText, error) { return intake.OpenText{Open: text}, nil }

func (s *story) follow(clone string, paths ...string) (*Follower, intake.Found) {
	s.Helper()
	s.Chdir(s.home + "/" + clone)
	found, err := intake.Read(s.Context(), paths, "", asItIs)
	if err != nil {
		s.Fatal(err)
	}
	return Follow(s.Context(), Options{Root: ".", Name: "machine", Private: asItIs}, s.entries, found.Files, found.Folders), found
}

// imports saves what is new, and gives what would become of each entry that was dropped.
func (s *story) imports(clone string, paths ...string) (fates string) {
	s.Helper()
	f, found := s.follow(clone, paths...)
	for _, dropped := range f.Dropped(nil) {
		fates += dropped.Text + ": " + dropped.Doubt + "\n"
	}
	for _, entry := range found.Entries {
		if now := f.Of(entry); f.byID[now.Digest] == nil {
			s.entries = append(s.entries, &Entry{ID: now.Digest, Kind: entry.Kind, Text: entry.Text, Paths: entry.Paths, SavedAt: savedAt, Provenance: now})
		} else if f.HasMoved(now.Digest, now) {
			f.byID[now.Digest].Provenance = now
		}
	}
	return fates
}

func TestOnlyTheNewerWordForgets(t *testing.T) {
	const forgotten, shared, onBranch = "\n", "say X; push", "git switch -qc work; say X; commit"
	for _, c := range []struct{ name, before, clone, after, want string }{
		{"pushed", shared, "a", "say; push", forgotten},
		{"pulled by a teammate", shared, "b", "git pull -q; say; push", forgotten},
		{"a branch that has the change", shared, "a", "say; push; git switch -qc work; say Y; commit", forgotten},
		{"uncommitted", shared, "a", "say", "not committed"},
		{"not pushed", shared, "a", "say; commit", "not in origin/main yet"},
		{"an unmerged branch", shared, "a", "git switch -qc work; say; commit; git push -q origin work", "not in origin/main yet"},
		{"an older checkout", shared, "a", "git checkout -q HEAD^", "behind origin/main"},
		{"a clone that has not fetched", shared, "b", "true", "newer commit"},
		{"a clone that saw it go, and not return", "say X; push; say; push; git -C ../b pull -q; say X; push", "b", "true", "newer commit"},
		{"dropped here, and said again upstream", shared, "a", "say; push; say X; push; git reset -q --hard HEAD^", "behind origin/main"},
		{"a teammate's unmerged rule", onBranch, "b", "later; say Y; push", "not merged here"},
		{"the same person's unmerged rule", onBranch, "a", "git switch -q main", "not merged here"},
		{"uncommitted, then put on a branch", "git switch -qc work; say X", "a", "commit; git switch -q main", "not merged here"},
		{"a draft, changed where it was imported", "say X", "a", "say", forgotten},
		{"a draft, in an older commit of its branch", onBranch, "a", "git reset -q --hard HEAD^", "not merged here"},
		{"a draft on a detached head", "git switch -q --detach; say X; commit", "a", "say; commit", forgotten},
		{"another branch on a detached head", "git switch -q --detach; say X; commit", "a", "git switch -q --detach main; say Y; commit", "not merged here"},
		{"a draft that was pushed since", "say X", "a", "push; say", "not committed"},
		{"a draft that was pushed and dropped", "say X", "b", "say X; push; say; push", forgotten},
		{"squashed, then dropped", onBranch, "b", "later; say X; push; say; push", forgotten},
		{"dropped before a branch said it again", "say X; push; say; push; " + onBranch, "b", "git pull -q", "not merged here"},
		{"history rewritten", shared, "b", "later; say X Y; commit; say Y; commit; git push -qf origin main", forgotten},
		{"a shallow clone", shared, "b", `cd ../a; say; push; rm -rf ../b; git clone -q --depth 1 "file://$HOME/origin" ../b`, "too shallow"},
		{"a clone of one other branch", shared, "b", "cd ../a; say; commit; git push -q origin HEAD:work; rm -rf ../b; git init -q -b work ../b; cd ../b; " +
			"git remote add -t work origin ../origin; git pull -q origin work", "main branch"},
		{"no remote", "git remote remove origin; say X; commit", "a", "say; commit", forgotten},
		{"no remote, on a branch", "git remote remove origin; say X; commit", "a", "git switch -qc work; say; commit", "not in main yet"},
		{"no Git", "rm -rf .git; say X", "a", "say", forgotten},
		{"a copy without Git", shared, "a", "rm -rf .git; say", "newer commit"},
		{"renamed twice", shared, "a", "git mv AGENTS.md GEMINI.md; push; git mv GEMINI.md CLAUDE.md; file=CLAUDE.md say; push", forgotten},
		{"renamed, and dropped on a branch", shared, "a", "git mv AGENTS.md CLAUDE.md; push; file=CLAUDE.md say; commit", "not in origin/main yet"},
		{"its file deleted", "echo '- X' > CLAUDE.md; push", "a", "git rm -q CLAUDE.md; push", forgotten},
		{"its file deleted on disk alone", "echo '- X' > CLAUDE.md; push", "a", "rm CLAUDE.md", "not committed"},
		{"moved to another file", shared, "a", "say; echo '- X' > CLAUDE.md; push", ""},
		{"saved by Notepad", shared, "a", `printf '\357\273\277' > new; sed 's/$/\r/' AGENTS.md >> new; mv new AGENTS.md; push`, ""},
		{"behind a link", "mv AGENTS.md rules.md; ln -s rules.md AGENTS.md; say X; push", "a", "say", "not committed"},
		{"given other paths", `printf -- '---\nglobs: a/**\n---\n- X\n' > r.mdc; push`, "a", `printf -- '---\nglobs: b/**\n---\n- X\n' > r.mdc; push`, forgotten},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStory(t)
			s.do("a", c.before)
			s.imports("a", ".")
			s.do(c.clone, c.after)
			got := s.imports(c.clone, ".")
			if doubt := strings.TrimPrefix(got, "X: "); !strings.Contains(doubt, c.want) || len(c.want) < 2 && doubt != c.want || strings.Count(got, "\n") > 1 {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestARuleThatWasSaidAgainOutlivesACloneThatSawItGo(t *testing.T) {
	s := newStory(t)
	s.do("a", "say X; push")
	s.imports("a", ".")
	s.do("a", "say; push; git -C ../b pull -q; say X; push")
	s.imports("a", ".")
	if got := s.imports("b", "."); !strings.Contains(got, "newer commit") {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatGitLacksSpeaksOnlyForItself(t *testing.T) {
	s := newStory(t)
	s.do("", "mkdir notes; echo '- X' > notes/x.md; echo '- Y' > a/CLAUDE.local.md; echo '- Z' > b/CLAUDE.local.md")
	s.imports("a", "../notes", "CLAUDE.local.md")
	if got := s.imports("b", "CLAUDE.local.md"); !strings.HasPrefix(got, "Y: it was imported from another checkout") {
		t.Errorf("a teammate's file of that name gives %q", got)
	}
	s.do("", "rm notes/x.md a/CLAUDE.local.md")
	if got := s.imports("a", "../notes", "."); got != "Y: \nX: \n" {
		t.Errorf("their removal gives %q", got)
	}
}

func TestAnEarlierReleasesEntriesAreFoundByTheirLines(t *testing.T) {
	s := newStory(t)
	s.do("a", `say 'Use npm'; push; later; printf "## Rules\n\n**Don't**\n\n- Push to main\n" > AGENTS.md; push`)
	for text, kind := range map[string]string{"Use npm": "agent-note", "Push to main": "constraint", "Don't push to main": "constraint", "Keep this first rule": "decision"} {
		s.entries = append(s.entries, &Entry{ID: text, Kind: kind, Text: text, SavedAt: savedAt})
	}
	if got := s.imports("a", "AGENTS.md"); got != "Push to main: \nUse npm: \n" {
		t.Errorf("got %q", got)
	}
	if err := os.WriteFile("AGENTS.md", []byte("## Rules\n\n**Don't**\n\n- Push to main\n- Skip tests\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := s.imports("a", "AGENTS.md"); !strings.Contains(got, "\nPush to main: the file has changes that are not committed") {
		t.Errorf("after an edit, got %q", got)
	}
}
