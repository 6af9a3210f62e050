//go:build e2e

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

const (
	oldWatcher      = "We stay on watchfiles for the reloader."
	newWatcher      = "The reloader now uses watchdog, since polling missed changes."
	watcherQuestion = "Why is the reloader slow?"
	forgetRoute     = "/v1/atomic-memory/lifecycle"
)

func TestAPersonReplacesAnEntry(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	sandbox.Write(t, filepath.Join(p.dir, "web", "app.py"), "")
	p.add(portDecision)
	old := digits(p.add(oldWatcher, "--kind", "constraint", "--pin", "--path", "web", "--when", "hot reload, inotify"), 8)

	saved := p.memory("add", newWatcher)
	id := strings.Fields(saved)[1]
	mustHave(t, "a save", saved, old, oldWatcher, "pcgen memory edit "+id+" --replaces ID")
	mustLack(t, "a save", saved, portDecision)
	mustHave(t, "an entry in its own place", p.refused(2, "edit", id, "--replaces", id), "cannot replace itself")
	mustHave(t, "an unknown id", p.refused(2, "add", "Never saved", "--replaces", "zz"), "no entry's id starts with")
	mustHave(t, "an empty id", p.refused(2, "add", "Never saved", "--replaces", ""), "no entry's id starts with")

	mustHave(t, "a replacement", p.memory("edit", id, "--replaces", old), "Forgot "+old, oldWatcher, "(only in web)", "pinned", "restore "+old)
	mustEqual(t, "the entries", p.entries(), "constraint*: "+newWatcher+"\ndecision: "+portDecision)
	mustHave(t, "the successor", p.memory("show", id), "Paths  web", "inotify")
	mustHave(t, "a second time", p.refused(2, "add", "Never saved", "--replaces", old), "forgotten already")

	// Each step in turn fails, and the same command then finishes the work.
	for _, route := range []string{"/v1/memory/remember", "/tags", forgetRoute} {
		text := "The reloader is off since " + route
		p.proxy.Inject("", func(w http.ResponseWriter, r *http.Request, forward proxy.Forward) {
			if r.Method != http.MethodGet && strings.HasSuffix(r.URL.Path, route) {
				proxy.Status(503, "unavailable")(w, r, forward)
			} else {
				proxy.Pass(w, r, forward)
			}
		})
		said := p.refused(1, "add", text, "--replaces", id)
		mustEqual(t, "it says what is left to do: "+said, strings.Contains(said, "--replaces "+id+"' finishes"), route != "/v1/memory/remember")
		mustHave(t, "the old entry after a failure of "+route, p.memory("show", id), "Kind   constraint, pinned")
		p.proxy.Heal(t)
		result := p.json("add", text, "--replaces", id)
		mustEqual(t, "the old entry", sandbox.Text(result, "replaced", "state"), "forgotten")
		mustEqual(t, "the paths", sandbox.JSON(sandbox.Get(result, "paths")), `["web"]`)
		mustEqual(t, "the entries", p.entries(), "constraint*: "+text+"\ndecision: "+portDecision)
		id = digits(sandbox.Text(result, "id"), 8)
	}

	// The same words stay in force, whether their paths change or not.
	text := sandbox.Text(p.json("show", id), "text")
	mustLack(t, "a replacement by the same", p.memory("add", text, "--replaces", id), "Forgot")
	mustLack(t, "a lifted limit", strings.Split(p.memory("add", text, "--replaces", id, "--path", ""), "\n")[0], "only in")
	mustEqual(t, "the entries", p.entries(), "constraint*: "+text+"\ndecision: "+portDecision)
}

func TestTheAgentReplacesAnEntryWithOneApproval(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		p, notices := person{t, w.Home, w.Proxy, w.Project(t)}, noticesSince(w.Host())
		p.add(oldWatcher, "--pin", "--path", "web")
		chat := w.Open(t, p.dir)
		mustHave(t, "recall", recalled(chat.Say(watcherQuestion)), oldWatcher)
		call := model.Call("pc_remember", object{"kind": "decision", "text": newWatcher, "replaces": oldWatcher})

		turn := chat.Say("We have switched.", call)
		mustHave(t, "the result", sandbox.JSON(succeeded(t, turn)), "is forgotten", "has its pin", "only in web")
		if len(turn.Asks) != 1 {
			t.Fatalf("the user was asked %d times, want once", len(turn.Asks))
		}
		mustHave(t, "the approval", turn.Asks[0].Raw+strings.Join(notices("would save"), ""), oldWatcher, newWatcher)
		mustEqual(t, "the entries", p.entries(), "decision*: "+newWatcher)
		mustEqual(t, "the conversation keeps the old entry", strings.Contains(recalled(turn), oldWatcher), w.StoresRecall)
		mustHave(t, "the next recall", recalled(chat.Say(watcherQuestion)), "[decision, only in web] "+newWatcher)
	})
}

func TestReplacingAsAModelWritesIt(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		id, chat := p.add(oldWatcher), w.Open(t, p.dir)
		p.add(tabsDecision, "--path", "web")
		p.add(tabsDecision, "--path", "api")
		replace := func(text, old string) world.Turn {
			return chat.Use("pc_remember", object{"kind": "decision", "text": text, "replaces": old})
		}

		turn := replace(newWatcher, id)
		mustHave(t, "an id", turn.Result(), "whole text")
		mustEqual(t, "the user was asked about it", len(turn.Asks) > 0, w.StartsPcgen)
		mustHave(t, "a part of the text", replace(newWatcher, "stay on watchfiles").Result(), "entry_not_found", oldWatcher)
		mustHave(t, "a text of two entries", replace("Spaces", tabsDecision).Result(), "entry_unclear", "web", "api")
		mustLack(t, "the entries", p.entries("--all"), newWatcher, "Spaces")

		w.Proxy.Forget()
		nearest := sandbox.Get(succeeded(t, replace(newWatcher, "none")), "data", "nearest", "entries")
		mustEqual(t, "the nearest entries", sandbox.JSON(nearest), `[{"kind":"decision","text":"`+oldWatcher+`"}]`)
		mustEqual(t, "searches for a save", len(w.Proxy.Seen("/search")), 1)

		w.Proxy.Inject(forgetRoute, proxy.Status(503, "unavailable"))
		mustHave(t, "a failure halfway", replace(newWatcher, oldWatcher).Result(), "not_replaced", "new entry is saved")
		mustHave(t, "the entries after it", p.entries(), oldWatcher, newWatcher)
		w.Proxy.Heal(t)

		succeeded(t, chat.Use("pc_remember", object{
			"kind": "decision", "text": newWatcher, "replaces": "- [decision, 3 weeks old] we stay on `watchfiles` for the reloader",
			"more": "Indent with spaces | paths: web | replaces: " + tabsDecision,
		}))
		mustEqual(t, "the entries", p.entries(), "decision: Indent with spaces\ndecision: "+newWatcher+"\ndecision: "+tabsDecision)
		mustHave(t, "the other folder's entry", p.memory("list"), "never spaces  (only in api)")
	})
}

func TestALongEntryIsReplacedOnlyWhenAllOfItIsShown(t *testing.T) {
	t.Parallel()
	p := newPerson(t, world.DefaultServer(t))
	long := "Deploy in this order: " + strings.Repeat("check the next worker, ", 70) + "and last take a backup"
	p.add(long)
	replace := func(old string) object {
		return mcpCall("pc_remember", object{"kind": "decision", "text": "Deploy with the script", "replaces": old})
	}
	_, line, _ := strings.Cut(p.run("recall", "in which order do we deploy a worker?").OK(t).Stdout, "- [decision] ")
	start, _, _ := strings.Cut(line, "\n")
	mustLack(t, "recall", start, "backup")
	mustHave(t, "the start", p.resultsOf(replace(start))[0], "entry_longer", long)
	mustEqual(t, "the entries after it", p.entries(), "decision: "+long)
	p.converses(replace(long))
	mustEqual(t, "the entries", p.entries(), "decision: Deploy with the script")
}

func TestARuleThatAllowsSavingDoesNotAllowReplacing(t *testing.T) {
	t.Parallel()
	kinds := host.Unless(func(has host.Traits) bool { return has.NoRules || has.StartsPcgen })
	world.EachOf(t, kinds, func(t *testing.T, kind host.Kind) {
		w := ruledWorld(t, kind)
		p := person{t, w.Home, w.Proxy, w.Project(t)}
		chat := w.Open(t, p.dir)
		chat.Decision = host.Reject
		succeeded(t, chat.Use("pc_remember", tabsMemory))
		w.Model.Script(model.Call("pc_remember", object{"kind": "decision", "text": "Spaces", "replaces": tabsDecision}))
		chat.Prompt(t, "Go on.", func(host.Ask) host.Decision { return host.Reject })
		mustEqual(t, "calls that were not made", w.Model.Unplayed(), 0)
		mustEqual(t, "the entries", p.entries(), "decision: "+tabsDecision)
	})
}

func TestRecallShowsAgesAndTheNewerEntryFirst(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	stamp := time.Now().UTC().AddDate(0, 0, -100).Format("20060102T150405Z")
	s.Remember(t, scope, "constraint", oldWatcher+"\n\nOnly in: web\npcgen1_"+stamp+"_person")
	p.add(newWatcher, "--kind", "constraint", "--path", "web")
	p.dir = filepath.Join(p.dir, "web")
	sandbox.Write(t, filepath.Join(p.dir, "app.py"), "")
	for _, args := range [][]string{{"recall", watcherQuestion}, {"recall", "--brief"}, {"recall", "--file", "app.py"}} {
		mustHave(t, strings.Join(args, " "), p.run(args...).OK(t).Stdout,
			"- [constraint, only in web] "+newWatcher+"\n- [constraint, 3 months old, only in web] "+oldWatcher)
	}
}

func TestAnApprovedExperienceIsListed(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, scope := newPerson(t, s), s.NewScope(t)
	p.run("scope", "--bind", scope).OK(t)
	const lesson = "Clear the stale cache first"
	source := s.Call(t, http.MethodPost, "/v1/sources/content", object{"scope_id": scope, "source_id": "log", "content": "The cache was stale."})
	candidate := s.Call(t, http.MethodPost, "/v1/experience/propose", object{
		"scope_id": scope, "source_refs": []any{sandbox.Get(source, "source")}, "artifact_refs": []any{},
		"proposal": object{"situation": "Stale cache", "action": "Cleared it", "outcome": "Build passed", "lesson": lesson},
	})
	mustEqual(t, "the list before the approval", p.memory("list"), "")
	s.Call(t, http.MethodPost, "/v1/candidates/approve", object{"scope_id": scope, "candidate_id": sandbox.Text(candidate, "candidate_id"), "expected_version": 1})

	listed := p.run("memory", "list").OK(t)
	mustHave(t, "the list", listed.Stdout+listed.Stderr, "experience  "+lesson, "pcgen memory erase ID")
	mustLack(t, "the list", listed.Stderr, "empty")
	mustEqual(t, "its JSON", sandbox.Text(p.json("list", "--kind", "experience"), "experiences", 0, "text"), lesson)
	mustEqual(t, "another kind", p.memory("list", "--kind", "decision"), "")
	id := strings.Fields(listed.Stdout)[0]
	for _, args := range [][]string{{"forget", id}, {"show", id}, {"edit", id, "--text", "Other"}} {
		mustHave(t, args[0], p.refused(2, args...), lesson, "cannot forget", "pcgen memory erase "+id)
	}
	mustHave(t, "an export", p.run("memory", "export").OK(t).Stderr, "leaves out 1 approved Experience")
}
