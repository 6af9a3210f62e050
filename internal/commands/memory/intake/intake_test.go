package intake

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"pcgen/internal/hosts"
	"pcgen/internal/installed"
	"pcgen/internal/system/platform"
)

func coresRule(t *testing.T) PrivateRule {
	t.Helper()
	home := t.TempDir()
	site, err := installed.Locate(hosts.All()[0], platform.Env{Getenv: func(name string) string { return map[string]string{"HOME": home}[name] }})
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) (open OpenText, err error) {
		err = installed.Command[string, OpenText]("withoutPrivate").Run(t.Context(), site.DefaultCore().In(home), text, &open)
		return open, err
	}
}

// read gives a line for each entry and each file that is left out, or the error.
func read(t *testing.T, files []txtar.File, save func(string) string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(file.Name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file.Name, []byte(save(string(file.Data))), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	var found Found
	if err := found.addFiles(names, "", coresRule(t)); err != nil {
		return err.Error() + "\n"
	}
	var lines strings.Builder
	for _, e := range found.Entries {
		fields := ""
		if e.When != "" || e.Paths != nil {
			fields = fmt.Sprintf(" %q %v", e.When, e.Paths)
		}
		fmt.Fprintf(&lines, "%s [%s%s] %s%s\n", e.Place, e.Kind, map[bool]string{true: ", pinned"}[e.Pinned], strings.ReplaceAll(e.Text, "\n", "⏎"), fields)
	}
	for _, e := range found.AboutUser {
		fmt.Fprintf(&lines, "%s is about the user: %s\n", e.Place, e.AsPreference())
	}
	for _, skip := range found.LeftOut {
		fmt.Fprintf(&lines, "%s is left out, as %s\n", skip.Place, skip.Reason)
	}
	return lines.String()
}

func asWritten(text string) string { return text }

// Each file in testdata has some files, after what they give.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	ways := map[string]func(string) string{
		"as written":        asWritten,
		"by Notepad":        func(text string) string { return "\ufeff" + crlf(text) },
		"with no last line": func(text string) string { return strings.TrimRight(text, "\n") },
		"with blank lines":  func(text string) string { return text + "\n  \n" },
		"by PowerShell": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
			return encoded
		},
	}
	cases, _ := filepath.Glob("testdata/*.txtar")
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range cases {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for way, save := range ways {
			t.Run(name+" "+way, func(t *testing.T) {
				if got := read(t, archive.Files, save); got != string(archive.Comment) {
					t.Errorf("got:\n%swant:\n%s", got, archive.Comment)
				}
			})
		}
	}
}

func TestNoBreakSpacesKeepAListAList(t *testing.T) {
	files := []txtar.File{{Name: "a.md", Data: []byte("## Decisions\n\n- Orders are kept in PostgreSQL.\n- Money is kept in whole cents.\n")}}
	got, want := read(t, files, strings.NewReplacer(" ", "\u00a0").Replace), read(t, files, asWritten)
	if got != want || strings.Count(got, "[decision]") != 2 {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestBadFilesNameTheirLine(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "- fine\n- caf\xe9\n", "a.md:2: this is not UTF-8 text"},
		{"a.jsonl", "{\"text\": \"fine\"}\n{\"text\": \"cut", "a.jsonl:2: "},
		{"a.jsonl", "{\"text\": \"fine\"}\n{\"kind\": \"decision\"}", `a.jsonl:2: an entry has no "text"`},
		{"a.jsonl", "{\"text\": 7}", "a.jsonl:1: an entry is an object like"},
		{"a.jsonl", `{"format": "pcgen-memory", "version": 3}`, "a.jsonl:1: this export has format 3"},
		{"a.md", strings.Repeat("- a\n", MaxEntries+1), "20000 entries"},
		{"a.md", strings.Repeat("a", MaxBytes+1), "a.md: an import may have 8 MiB"},
	} {
		if got := read(t, []txtar.File{{Name: c.name, Data: []byte(c.text)}}, asWritten); !strings.Contains(got, c.want) {
			t.Errorf("%.40q gives %.200q, want %q", c.text, got, c.want)
		}
	}
}
