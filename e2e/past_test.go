//go:build e2e

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

type pastReport struct {
	Conversations, Prompts, Requests int
	Skipped                          []struct {
		Reason  string
		Prompts int
	}
}

// pastPlan is what --history would read, and the number of prompts that it leaves out for each reason.
func pastPlan(t *testing.T, w *world.World, dir string) (plan pastReport, skipped string) {
	t.Helper()
	sandbox.Must(t, json.Unmarshal([]byte(w.Pcgen(t, dir, "learn", "--history", "--dry-run", "--json").OK(t).Stdout), &plan))
	counts := map[string]int{}
	for _, one := range plan.Skipped {
		counts[one.Reason] += one.Prompts
	}
	return plan, strings.TrimPrefix(fmt.Sprint(counts), "map")
}

func readByModel(w *world.World) (all string) {
	for _, request := range w.Model.Readings() {
		all += request.Text() + "\n"
	}
	return all
}

func TestPastConversationsAreReadFromTheHostsOwnFiles(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		const before, since = "no, we install with uv here and never with pip", "and releases are cut on Tuesdays"
		w := world.New(t, kind, world.Options{NoSetup: true})
		dir := w.Project(t)
		sandbox.Write(t, filepath.Join(dir, "notes.txt"), "Text of a file.")
		sandbox.Write(t, w.Home.Path(".config", "opencode", "commands", "check.md"), host.CommandText+" $ARGUMENTS")
		sandbox.Write(t, w.Home.Path(".claude", "commands", "check.md"), host.CommandText+" $ARGUMENTS")
		old := w.Open(t, dir)
		old.Say("add httpx to the project", w.Read(dir, "notes.txt"))
		if !w.NoCommands {
			old.Say("/check it")
		}
		if w.NoSubagents {
			old.Say(before)
		} else {
			old.Say(before, w.Delegate("Task of a subagent."))
		}
		w.Restart()

		w.Pcgen(t, dir, append([]string{"setup", w.Target, "--learn", "--server-url", w.Proxy.URL}, w.Setup...)...).OK(t)
		if asker, asks := w.Driver.(host.Asker); asks {
			asker.Accept(t, w.Home)
		}
		w.Open(t, dir).Say(since)
		w.Proxy.Await(t, proxy.Capture, since)
		w.Restart()

		w.Home.Env[w.Prefix+"LEARN"] = ""
		w.Model.Learner(model.Finds(model.Lesson{Text: "Releases are cut on Tuesdays.", Quote: "releases are cut on Tuesdays"}))
		// A conversation that the journal and the host's files named differently would count twice, or be left out once.
		plan, skipped := pastPlan(t, w, dir)
		if mustLack(t, "what is left out", skipped, "not stored", "provider", "damaged"); w.DriverPassesForScript {
			mustEqual(t, "what is left out", skipped, "[author:2]")
			mustEqual(t, "the conversations", plan.Conversations, 1)
		} else {
			mustEqual(t, "the conversations", plan.Conversations, 2)
		}
		mustEqual(t, "the requests of a dry run", len(w.Model.Readings()), 0)

		mustHave(t, "the output", w.Pcgen(t, dir, "learn", "--history", "--yes").OK(t).Stdout, "1 lesson waits. 'pcgen review'")
		mustEqual(t, "the requests", len(w.Model.Readings()), plan.Requests)
		mustHave(t, "what was read", readByModel(w), since)
		mustEqual(t, "reading what was typed before setup", strings.Contains(readByModel(w), before), !w.DriverPassesForScript)
		mustLack(t, "what was read", readByModel(w), "Text of a file", "Task of a subagent", host.CommandText)
	})
}

// pastOfPi writes a session, which is quicker than having one.
func pastOfPi(t *testing.T, w *world.World, dir, provider string, at time.Time, prompts ...string) {
	t.Helper()
	id := rand.Text()
	rows := sandbox.JSON(object{"type": "session", "id": id, "cwd": dir, "timestamp": at}) + "\n"
	for i, prompt := range prompts {
		rows += sandbox.JSON(object{"type": "message", "timestamp": at.Add(time.Duration(i) * time.Second), "message": object{"role": "user", "content": prompt}}) + "\n"
		rows += sandbox.JSON(object{"type": "message", "message": object{"role": "assistant", "provider": provider, "model": "small"}}) + "\n"
	}
	sandbox.Write(t, w.Home.Path(".pi", "agent", "sessions", "past", id+".jsonl"), rows)
}

func daysAgo(days int) time.Time { return time.Now().AddDate(0, 0, -days) }

func TestOnlyThisProjectsStorableWordsAreLearnedFromThePast(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Pi, world.Options{})
	dir := w.Project(t)
	sub, nested, offClone := filepath.Join(dir, "sub"), filepath.Join(dir, "nested"), w.Home.Worktree(t, dir)
	sandbox.Must(t, os.Mkdir(sub, 0o755))
	sandbox.Must(t, os.Rename(w.Project(t), nested))
	sandbox.Write(t, filepath.Join(offClone, "off", ".pcgen-off"), "")
	forked := daysAgo(9)
	for range 2 {
		pastOfPi(t, w, sub, "mock", forked, "go on", "typed in a subfolder <private>Salary</private>", "password: swimming-otter-42")
	}
	pastOfPi(t, w, offClone, "mock", daysAgo(8), "go on", "typed in a worktree")
	pastOfPi(t, w, dir, "mock", daysAgo(7), "go on", "the customer is Acme Anvils")
	pastOfPi(t, w, nested, "mock", daysAgo(6), "go on", "typed in a nested repository")
	pastOfPi(t, w, filepath.Join(dir, "gone"), "mock", daysAgo(5), "go on", "typed in a lost folder")
	pastOfPi(t, w, filepath.Join(offClone, "off"), "mock", daysAgo(4), "go on", "typed where memory is off")
	pastOfPi(t, w, dir, "another", daysAgo(3), "go on", "typed to another provider")
	pastOfPi(t, w, dir, "mock", daysAgo(2), "the only prompt of a script")

	w.Pcgen(t, dir, "disable").OK(t)
	chat := w.Open(t, dir)
	chat.Say("typed while memory was off")
	w.Home.Env[w.Prefix+"LEARN"] = ""
	mustHave(t, "the error", w.Pcgen(t, dir, "learn").Stderr, "memory is off", "pcgen enable")
	w.Pcgen(t, dir, "enable").OK(t)
	chat.Say("held by the Server alone")
	w.Open(t, dir).Say("we invoice Acme Anvils monthly")
	w.Proxy.Await(t, proxy.Capture, "Acme")
	w.Restart()
	journals, _ := filepath.Glob(w.Home.Path(".local", "state", "pcgen", "store", "v1", "folders", "journal-*", "*"))
	sandbox.Must(t, os.Remove(journals[0]))

	// This Server is not the user's own, so it keeps the text.
	mustHave(t, "the erase", w.Pcgen(t, dir, "memory", "erase", "--matching", "acme anvils", "--yes").Stdout, "2 past conversations")
	plan, skipped := pastPlan(t, w, dir)
	mustEqual(t, "what is left out", skipped, "[author:1 erased:5 no reader:2 not stored:1 off:2 secret:1]")
	mustEqual(t, "the conversations", plan.Conversations, 3)

	w.Model.Learner(model.Finds())
	mustHave(t, "the error", w.Pcgen(t, dir, "learn", "--history").Stderr, "Add --yes")
	w.Proxy.Down()
	mustHave(t, "the error", w.Pcgen(t, dir, "learn", "--history", "--yes").Stderr, "no answer from the Server")
	w.Proxy.Heal(t)
	mustEqual(t, "the requests so far", len(w.Model.Readings()), 0)
	w.Pcgen(t, dir, "learn", "--history", "--yes").OK(t)
	mustHave(t, "what was read", readByModel(w), "in a subfolder", "in a worktree", "held by the Server alone")
	mustLack(t, "what was read", readByModel(w), "Salary", "otter", "Acme", "nested", "lost folder", "memory is off", "memory was off", "another provider", "of a script")
	mustLack(t, "the store", strings.ToLower(sandbox.ReadAll(t, w.Home.Path(".local", "state", "pcgen", "store"))), "anvils")

	other := w.Project(t)
	pastOfPi(t, w, other, "mock", daysAgo(1), "go on", "typed in another project")
	w.Pcgen(t, dir, "memory", "erase", "--project", "--yes")
	plan, skipped = pastPlan(t, w, dir)
	mustEqual(t, "what is left after erasing the project", fmt.Sprint(plan.Prompts, skipped), "0[erased:17]")
	plan, _ = pastPlan(t, w, other)
	mustEqual(t, "what is left of another project", plan.Prompts, 2)

	w.Pcgen(t, dir, "setup", "--learn=false").OK(t)
	mustHave(t, "the error", w.Pcgen(t, dir, "learn").Stderr, "learning is off", "pcgen setup --learn")
}

func TestLearningFromThePastStopsAndGoesOn(t *testing.T) {
	t.Parallel()
	w := world.New(t, host.Pi, world.Options{Settings: world.Learns})
	dir := w.Project(t)
	for day := 1; day <= 3; day++ {
		pastOfPi(t, w, dir, "mock", daysAgo(day), "go on", fmt.Sprintf("we always deploy service %d by hand", day))
	}
	history := []string{"learn", "--history", "--yes"}
	finds := model.Finds(model.Lesson{Text: "Service 1 is deployed by hand.", Quote: "deploy service 1 by hand"})
	at := func(text string, step model.Step) {
		w.Model.Learner(func(request model.Request) model.Reply {
			if strings.Contains(request.Last("user"), text) {
				return step(request)
			}
			return finds(request)
		})
	}
	// stopAt signals pcgen once the model has that request, and waits until the request is given up.
	stopAt := func(text string, signal os.Signal) string {
		asked, closed := make(chan struct{}), make(chan struct{})
		at(text, func(request model.Request) model.Reply {
			close(asked)
			defer close(closed)
			return model.Hang(request)
		})
		var output strings.Builder
		cmd := w.Home.Command(t.Context(), dir, "pcgen", history...)
		cmd.Stdout = &output
		sandbox.Must(t, cmd.Start())
		await := func(what string, done chan struct{}) {
			select {
			case <-done:
			case <-time.After(sandbox.Patience):
				t.Fatal("gave up waiting for " + what)
			}
		}
		await("the request", asked)
		sandbox.Must(t, cmd.Process.Signal(signal))
		_ = cmd.Wait() // It ends by the signal.
		await("the end of the host's process", closed)
		return output.String()
	}

	w.Model.Learner(model.Say("I would rather chat."))
	mustHave(t, "the output", w.Pcgen(t, dir, history...).Stdout, "answered rubbish in its trial", "pcgen learn --retry")
	mustHave(t, "the output", w.Pcgen(t, dir, history...).OK(t).Stdout, "has failed its trial")
	mustEqual(t, "the requests so far", len(w.Model.Readings()), 1)
	w.Pcgen(t, dir, "learn", "--retry").OK(t)

	mustHave(t, "the output", stopAt("service 2", os.Interrupt), "Read 2 prompts: 1 new lesson.", "With 4 prompts left", "1 lesson waits")
	at("service 2", func(model.Request) model.Reply { return model.Reply{Status: 429} })
	failed := w.Pcgen(t, dir, history...)
	mustHave(t, "the output", failed.Stdout, "mock failed, and was sent no more", "With 4 prompts left")
	mustEqual(t, "the exit code", failed.Code, 1)
	// The conversation that has failed now comes last.
	stopAt("service 2", syscall.SIGKILL)
	leases, _ := filepath.Glob(w.Home.Path(".local", "state", "pcgen", "store", "v1", "lease-*"))
	mustEqual(t, "the leases", len(leases), 1)
	sandbox.Must(t, os.Remove(leases[0])) // or the next run would wait for it to end
	w.Model.Learner(finds)
	mustHave(t, "the output", w.Pcgen(t, dir, history...).OK(t).Stdout, "Read 2 prompts")
	mustHave(t, "the output", w.Pcgen(t, dir, history...).OK(t).Stdout, "No past conversation")
	for text, times := range map[string]int{"service 1": 1, "service 2": 4, "service 3": 1} {
		mustEqual(t, "the requests with "+text, strings.Count(readByModel(w), text), times)
	}

	// Only once it is said again is the lesson given.
	mustLack(t, "a conversation", w.Open(t, dir).Say("deploy service 1 by hand").Last().Text(), "is deployed by hand")
	w.Proxy.Await(t, proxy.Capture, "by hand")
	w.Restart()
	mustHave(t, "the output", w.Pcgen(t, dir, "learn").OK(t).Stdout, "Read 1 prompt: 0 new lessons, and 1 said again.")
	mustHave(t, "a conversation", w.Open(t, dir).Say("what next?").Last().Text(), "is deployed by hand")
	w.Restart()

	pastOfPi(t, w, dir, "mock", daysAgo(4), "go on", "we always deploy service 4 by hand")
	for i := range 30 {
		sandbox.Write(t, w.Home.Path(".local", "state", "pcgen", "store", "v1", "folders", "learning-requests", fmt.Sprint(time.Now().UnixMilli(), "-", i)), "")
	}
	mustHave(t, "the output", w.Pcgen(t, dir, history...).OK(t).Stdout, "has room for 0", "The day's cap is reached")
	mustLack(t, "what was read", readByModel(w), "service 4")
}

func TestTenProcessesKeepToOneCap(t *testing.T) {
	t.Parallel()
	const left = 12
	w := world.New(t, host.Pi, world.Options{Settings: world.Learns})
	w.Model.Learner(model.Finds())
	first := w.Project(t)
	pastOfPi(t, w, first, "mock", daysAgo(1), "go on", "this one brings the trial")
	w.Pcgen(t, first, "learn", "--history", "--yes").OK(t)
	before := len(w.Model.Readings())
	for i := range 30 - before - left {
		sandbox.Write(t, w.Home.Path(".local", "state", "pcgen", "store", "v1", "folders", "learning-requests", fmt.Sprint(time.Now().UnixMilli(), "-", i)), "")
	}

	var learners []*exec.Cmd
	for project := range 10 {
		dir := w.Project(t)
		for day := 1; day <= 2; day++ {
			pastOfPi(t, w, dir, "mock", daysAgo(day).Add(time.Duration(project)*time.Minute), "go on", fmt.Sprintf("deploy service %d.%d by hand", project, day))
		}
		learners = append(learners, w.Home.Command(t.Context(), dir, "pcgen", "learn", "--history", "--yes"))
	}
	for _, learner := range learners {
		sandbox.Must(t, learner.Start())
	}
	for _, learner := range learners {
		_ = learner.Wait() // On a loaded machine a request may run out of time, and it still counts.
	}
	spent, _ := filepath.Glob(w.Home.Path(".local", "state", "pcgen", "store", "v1", "folders", "learning-requests", "[0-9]*"))
	sent := len(w.Model.Readings()) - before
	t.Logf("%d requests were sent, and %d are counted", sent, len(spent))
	mustEqual(t, "some requests, and no more than were left", 0 < sent && sent <= left && len(spent) <= 30, true)
}
