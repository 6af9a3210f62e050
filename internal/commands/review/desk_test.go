package review

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/hosts"
	"pcgen/internal/installed"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// offlineDesk runs the real core on one lesson, in a project where memory is off, so that no request is sent.
func offlineDesk(t *testing.T) (d coreDesk, seen Lesson, store string) {
	home, dir := t.TempDir(), must(filepath.EvalSymlinks(t.TempDir()))
	env := platform.Env{Getenv: func(name string) string { return map[string]string{"HOME": home}[name] }}
	d = coreDesk{t.Context(), must(installed.Locate(hosts.All()[0], env)).DefaultCore().In(dir)}
	var off struct{ Project string }
	if err := installed.Command[bool, struct{ Project string }]("setEnabled").Run(t.Context(), d.core, false, &off); err != nil {
		t.Fatal(err)
	}
	store = filepath.Join(home, ".local", "state", "pcgen", "store", "v1")
	record := `{"version":1,"list":[{"id":"a1","text":"Use uv","kind":"decision","about":"project","when":"pip","times":2,
		"said":[{"at":1796000000000,"quote":"half a pair \ud83d","host":"pi","conversation":"c","prompt":"p"}]}]}`
	must(0, os.MkdirAll(store, 0o700))
	must(0, os.WriteFile(filepath.Join(store, fmt.Sprintf("lessons-%.16x", sha256.Sum256([]byte(off.Project)))), []byte(record), 0o600))
	waiting := must(d.waiting())
	if len(waiting.Lessons) != 1 || !strings.Contains(waiting.Incomplete, "memory is off") {
		t.Fatalf("what waits is %+v", waiting)
	}
	return d, waiting.Lessons[0], store
}

func TestADecisionHoldsOnlyForTheTextThatWasShown(t *testing.T) {
	t.Parallel()
	d, seen, _ := offlineDesk(t)
	edited := must(d.edit(seen, " Use uv,\nnever pip ", ""))
	for _, wanted := range []action{share, prefer, drop} {
		if decision := must(d.decide(seen, wanted)); !decision.isStale() {
			t.Errorf("action %d on the earlier text gives %+v", wanted, decision)
		}
	}
	if again := must(d.edit(seen, "Use poetry", "")); again != nil {
		t.Errorf("an edit of the earlier text gives %+v", again)
	}
	must(d.decide(*edited, prefer))
	if list := must(memory.ReadPreferences(t.Context(), d.core)).Entries; len(list) != 1 || list[0].Text != "Use uv, never pip" {
		t.Errorf("the preferences are %+v", list)
	}
	if !must(d.decide(*edited, prefer)).isStale() || must(CountWaiting(t.Context(), d.core, true)).Lessons != 0 {
		t.Error("the lesson still waits")
	}
}

func TestAnEditIsCheckedAsAnEntryIs(t *testing.T) {
	t.Parallel()
	d, seen, _ := offlineDesk(t)
	for fault, typed := range map[string][2]string{
		"blank":     {" ", ""},
		"secret":    {"Log in with DB_PASSWORD=green_tea_kettle", ""},
		"bytes":     {strings.Repeat("語", 3000), ""},
		"triggers":  {"Use uv", strings.Repeat("pip ", 200)},
		"invisible": {"Use uv\U000e0041", ""},
	} {
		if _, err := d.edit(seen, typed[0], typed[1]); !problem.IsBadInput(err) || !strings.Contains(err.Error(), fault) {
			t.Errorf("an edit that is wrong for %q gives %v", fault, err)
		}
	}
	if now := must(d.waiting()).Lessons[0]; now.Text != seen.Text || now.When != seen.When {
		t.Errorf("the lesson has become %+v", now)
	}
}

func TestADropIsUndoneUnlessItWasErased(t *testing.T) {
	t.Parallel()
	d, seen, store := offlineDesk(t)
	dropped := must(d.decide(seen, drop))
	if count := must(CountWaiting(t.Context(), d.core, false)); count != (Count{}) {
		t.Errorf("after a drop the count is %+v", count)
	}
	if !must(d.undrop(dropped)) || string(cli.Marshal(must(d.waiting()).Lessons)) != string(cli.Marshal([]Lesson{seen})) {
		t.Errorf("after the undo, what waits is %+v", must(d.waiting()))
	}
	dropped = must(d.decide(seen, drop))
	must(0, os.Remove(must(filepath.Glob(filepath.Join(store, "dropped-*")))[0]))
	if must(d.undrop(dropped)) || len(must(d.waiting()).Lessons) > 0 {
		t.Error("an erased lesson has come back")
	}
}
