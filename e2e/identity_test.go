//go:build e2e

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestOffHoldsWhateverGitSays(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		clients, damaged := w.Home.Folder(t, "clients"), w.Project(t)
		w.Pcgen(t, clients, "disable").OK(t)
		w.Home.Git(t, clients, "clone", w.Project(t), "shop")
		sandbox.Write(t, filepath.Join(damaged, ".git", "config"), "[core\n")
		shown := noticesSince(w.Host())
		for _, dir := range []string{filepath.Join(clients, "shop"), damaged} {
			w.Open(t, dir).Say(tabsQuestion)
		}
		sandbox.Until(t, "the notice of Git's complaint", func() bool { return len(shown("bad config line")) > 0 })
		mustEqual(t, "requests", len(w.Proxy.Seen("/")), 0)
	})
}

func TestOffMovesWithItsFolder(t *testing.T) {
	t.Parallel()
	world.Each(t, func(t *testing.T, w *world.World) {
		clients := w.Home.Folder(t, "clients")
		w.Home.Git(t, clients, "clone", w.Project(t), "shop")
		w.Pcgen(t, clients, "disable").OK(t)
		customers := filepath.Join(w.Home.Folder(t, "archive"), "customers")
		sandbox.Must(t, os.Rename(clients, customers))
		w.Open(t, customers).Say("Private words")
		chat := w.Open(t, filepath.Join(customers, "shop"))
		chat.Say("Private words")
		mustEqual(t, "requests", len(w.Proxy.Seen("/")), 0)
		w.Pcgen(t, customers, "enable").OK(t)
		drain(t, w, chat)
		mustLack(t, "what the Server was sent", sent(w), "Private words")
	})
}

func TestANewRepositoryInAnOldOnesPlaceStartsEmpty(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		dir := w.Home.Folder(t, "scratch")
		w.Home.Git(t, dir, "init")
		remember(t, w, dir, tabsDecision)
		mustHave(t, "recall in the old one", recalled(w.Open(t, dir).Say(tabsQuestion)), tabsDecision)
		sandbox.Must(t, os.RemoveAll(filepath.Join(dir, ".git")))
		w.Home.Git(t, dir, "init")
		chat, shown := w.Open(t, dir), noticesSince(w.Host())
		mustEqual(t, "recall in the new one", recalled(chat.Say(tabsQuestion)), "")
		sandbox.Until(t, "the notice", func() bool { return len(shown("--bind")) > 0 })
		w.Pcgen(t, dir, strings.Fields(strings.Split(shown("--bind")[0], "`")[1])[1:]...).OK(t)
		mustHave(t, "recall after the notice's command", recalled(chat.Say(tabsQuestion)), tabsDecision)
	})
}

func TestEachFormOfARemoteHasTheSameMemory(t *testing.T) {
	t.Parallel()
	world.EachKind(t, func(t *testing.T, kind host.Kind) {
		w := world.New(t, kind, world.Options{})
		// SSH finds its config by the user's account, and not by HOME.
		sandbox.Write(t, w.Home.Path("ssh_config"), "Host work\nHostName git.test\nUser git\n")
		sandbox.Write(t, w.Home.Path("ssh"), "#!/bin/sh\nexec /usr/bin/ssh -F \"$HOME/ssh_config\" \"$@\"\n")
		w.Home.Run(t, w.Home.Dir, "/bin/chmod", "+x", "ssh").OK(t)
		w.Home.Link(t, "ssh", w.Home.Path("ssh"))
		remote := world.Remote()
		first, alias := w.Home.Clone(t, remote), w.Home.Clone(t, "work:"+strings.ToUpper(strings.TrimPrefix(remote, "https://git.test/")))
		fork := w.Project(t)
		w.Home.Git(t, fork, "remote", "add", "upstream", remote)
		remember(t, w, first, tabsDecision)
		w.Pcgen(t, fork, "scope", "--bind", "upstream").OK(t)
		mustHave(t, "recall in a fork", recalled(w.Open(t, fork).Say(tabsQuestion)), tabsDecision)

		w.Restart()
		w.Home.Env["GIT_DIR"] = filepath.Join(w.Project(t), ".git")
		mustHave(t, "recall through an alias, with GIT_DIR set", recalled(w.Open(t, alias).Say(tabsQuestion)), tabsDecision)
	})
}

func TestANewRemoteIsToldAndTheEarlierMemoryCanBeKept(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		dir := w.Home.Folder(t, "shop")
		w.Home.Git(t, dir, "init")
		chat, shown := w.Open(t, dir), noticesSince(w.Host())
		succeeded(t, chat.Use("pc_remember", tabsMemory))
		w.Home.Git(t, dir, "remote", "add", "origin", world.Remote())
		mustEqual(t, "recall under the new name", recalled(chat.Say(tabsQuestion)), "")
		sandbox.Until(t, "the notice", func() bool { return len(shown("--bind")) > 0 })
		command := strings.Fields(strings.Split(shown("--bind")[0], "`")[1])
		w.Pcgen(t, dir, command[1:]...).OK(t)
		mustHave(t, "recall after the notice's command", recalled(chat.Say(tabsQuestion)), tabsDecision)
	})
}

func TestTwoScopesOfOneRepositoryAreBothKept(t *testing.T) {
	t.Parallel()
	world.One(t, func(t *testing.T, w *world.World) {
		remote := world.Remote()
		path := strings.TrimSuffix(strings.TrimPrefix(remote, "https://git.test/"), ".git")
		// As the first release bound a clone over SSH.
		key := object{"integration": "pcgen", "kind": "project", "external_id": "git:git.test:22/" + path}
		sandbox.API{URL: w.Proxy.URL, Authorization: w.Server.Authorization}.
			Call(t, http.MethodPut, "/v1/scope-bindings", object{"key": key, "scope_id": scopeHolding(t, w, portDecision)})
		overHTTPS, overSSH := w.Home.Clone(t, remote), w.Home.Clone(t, "ssh://git@git.test:22/"+path)
		remember(t, w, overHTTPS, tabsDecision)
		shown := noticesSince(w.Host())
		chat := w.Open(t, overSSH)
		mustHave(t, "recall over SSH", recalled(chat.Say(portQuestion)), portDecision)
		mustHave(t, "recall over HTTPS", recalled(w.Open(t, overHTTPS).Say(tabsQuestion)), tabsDecision)
		mustEqual(t, "notices", len(shown("Two Scopes")), 1)
		mustHave(t, "pcgen scope", w.Pcgen(t, overSSH, "scope").OK(t).Stderr, "Two Scopes")
		w.Proxy.Await(t, proxy.Capture, portQuestion)

		w.Pcgen(t, overSSH, strings.Fields(strings.Split(shown("Two Scopes")[0], "`")[1])[1:]...).OK(t)
		mustHave(t, "recall over SSH after the notice's command", recalled(chat.Say(tabsQuestion)), tabsDecision)
		mustHave(t, "recall over HTTPS after it", w.Pcgen(t, overHTTPS, "recall", portQuestion).OK(t).Stdout, portDecision)
		mustLack(t, "pcgen scope after it", w.Pcgen(t, overSSH, "scope").OK(t).Stderr, "Two Scopes")
	})
}
