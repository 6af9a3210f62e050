//go:build e2e && personal

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"pcgen/e2e/internal/sandbox"
)

// withManager gives the machine a stand-in for systemd.
func (o owner) withManager() {
	sandbox.Must(o.t, os.Remove(o.home.Program("systemctl")))
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' '%s' \"$@\"\n", o.python(), filepath.Join(sandbox.Root(), "e2e/testdata/systemctl.py"))
	sandbox.Must(o.t, os.WriteFile(o.home.Program("systemctl"), []byte(script), 0o755))
}

func (o owner) reboot() {
	o.t.Helper()
	o.home.Run(o.t, o.dir, "systemctl", "--user", "reboot").OK(o.t)
}

func (o owner) awaitServer() {
	o.t.Helper()
	sandbox.Until(o.t, "the Server's return", func() bool { return o.run("server", "status").Code == 0 })
}

func (o owner) crash() {
	o.t.Helper()
	pid, _ := sandbox.Get(o.decoded("server", "status"), "pid").(float64)
	if pid == 0 {
		o.t.Fatal("no Server runs")
	}
	sandbox.Must(o.t, syscall.Kill(int(pid), syscall.SIGKILL))
	sandbox.Until(o.t, "the Server's end", func() bool { return syscall.Kill(int(pid), 0) != nil })
}

func (o owner) awaitLog(text string) {
	o.t.Helper()
	sandbox.Until(o.t, text, func() bool { return strings.Contains(o.server(0, "logs"), text) })
}

func TestPersonalServerComesBackAfterACrash(t *testing.T) {
	t.Parallel()
	o, _ := ownerWithMemory(t)
	o.crash()
	o.awaitServer()
	o.mustBeWhole()

	o.crash()
	taken := o.takePort()
	o.awaitLog("The next start is in 4s")
	mustHave(t, "the status", o.server(1, "status"), "tried again by itself", "Another program has its port")
	sandbox.Must(t, taken.Close())
	o.awaitServer()

	supervisor, err := strconv.Atoi(strings.Fields(fileText(t, fmt.Sprintf("/proc/%.0f/stat", sandbox.Get(o.decoded("server", "status"), "pid"))))[3])
	sandbox.Must(t, cmp.Or(err, syscall.Kill(supervisor, syscall.SIGKILL)))
	sandbox.Until(t, "the notice of the supervisor's end", func() bool { return strings.Contains(o.server(0, "status"), "Nothing would start it again") })

	o.server(0, "stop")
	sandbox.Must(t, os.Remove(filepath.Join(o.data(), "powercontext.db")))
	mustHave(t, "a start with no database and no backup", o.server(1, "start"), "emptied or deleted", "To start with no Memory")
	mustLack(t, "the processes after a stop", o.home.Run(t, o.dir, "/bin/sh", "-c", "cat /proc/[0-9]*/cmdline").Stdout, o.home.Path(".local/state/pcgen/server"))
}

// The release registered the Server's own service, whose launcher refuses a settings file that is not the very same one.
func TestPersonalServerComesBackAtLogin(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	o.withManager()
	units := func() string { return sandbox.ReadAll(t, o.home.Path(".config/systemd/user/*.service")) }
	mustHave(t, "the release's start", o.released("server", "start"), "it starts by itself")
	o.released("setup", "claude-code")
	o.released("memory", "add", tabsDecision)
	mustHave(t, "the release's service", units(), "powercontext.service.launcher")

	mustHave(t, "the start", o.server(0, "start"), "it starts by itself", "Renewed the plugin")
	mustLack(t, "the services", units(), "powercontext.service.launcher", o.token())
	settings := o.home.Path(".local/state/pcgen/server/server.env")
	sandbox.Write(t, settings+".new", fileText(t, settings))
	sandbox.Must(t, os.Rename(settings+".new", settings))
	o.reboot()
	o.awaitServer()
	o.crash()
	o.awaitServer()
	mustEqual(t, "the entries", o.entries(), "decision: "+tabsDecision)
	mustHave(t, "a second start", o.server(0, "start"), "is running")

	o.server(0, "stop")
	mustEqual(t, "the services after a stop", units(), "")
	mustHave(t, "a start that fails", o.server(1, "start", "--set", "LOGGING_LEVEL=loud"), "did not start")
	mustHave(t, "a start that is not for login", o.server(0, "start", "--at-login=false"), "it runs detached")
	mustEqual(t, "the services", units(), "")
}

func TestPersonalServerIsRestoredOverDamage(t *testing.T) {
	t.Parallel()
	o, _ := ownerWithMemory(t)
	database, backup := filepath.Join(o.data(), "powercontext.db"), sandbox.Text(o.decoded("server", "backup"), "backup")

	o.server(0, "stop")
	const zeroAnIndex = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
(page,), (size,) = db.execute("SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = 'pc_sources'").fetchone(), db.execute("PRAGMA page_size").fetchone()
db.close()
with open(sys.argv[1], "r+b") as file: file.seek((page - 1) * size); file.write(bytes(size))`
	o.home.Run(t, o.dir, o.python(), "-c", zeroAnIndex, database).OK(t)
	sandbox.Write(t, backup+".pcgen.json", `{"release": "1.`)
	mustHave(t, "the restore", o.server(0, "restore", backup), "is damaged, so it is kept", ".damaged")
	o.mustBeWhole()

	for _, ending := range []string{"", "-wal"} {
		sandbox.Must(t, os.Truncate(database+ending, 0))
	}
	o.crash()
	o.awaitLog("has been emptied")
	mustHave(t, "a start on an emptied database", o.server(1, "start"), "has been emptied", filepath.Base(backup))

	killed := o.home.Start(t, o.dir, "pcgen", "server", "restore", backup)
	killed.Until(t, "the start", func() bool {
		return strings.Contains(killed.Output(), "Starting the Server") && sandbox.Get(o.decoded("server", "status"), "pid") != nil
	})
	killed.Stop()
	o.awaitServer()
	o.add(portDecision)
	o.crash()
	taken := o.takePort()
	output := o.server(1, "start")
	mustHave(t, "a start with the port busy", output, "taken by another program")
	mustLack(t, "that start", output, "Undoing")
	sandbox.Must(t, taken.Close())
	o.server(0, "start")
	mustHave(t, "what was saved after the kill", o.entries(), portDecision)
}

func TestPersonalServerOnASmallDisk(t *testing.T) {
	t.Parallel()
	o := newOwner(t, "server")
	sandbox.MustBeRoot(t)
	sandbox.Must(t, os.MkdirAll(o.data(), 0o700))
	o.home.Run(t, o.dir, "/bin/mount", "-t", "tmpfs", "-o", "size=40m", "small", o.data()).OK(t)
	t.Cleanup(func() { _ = syscall.Unmount(o.data(), detach) }) // the folder's removal would fail
	o.server(0, "start")
	id := o.add(tabsDecision)
	backup := filepath.Join(o.dir, "memory.db")

	// A lock holds the backup up in the middle of its copy.
	o.server(0, "stop")
	const hold = "import sqlite3, sys, time\ndb = sqlite3.connect(sys.argv[1])\ndb.executescript('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE')\nprint('held', flush=True)\ntime.sleep(600)"
	holder := o.home.Start(t, o.dir, o.python(), "-c", hold, filepath.Join(o.data(), "powercontext.db"))
	holder.Until(t, "the lock", func() bool { return holder.Output() != "" })
	killed := o.home.Start(t, o.dir, "pcgen", "server", "backup", backup)
	copies := func(dir string) []string {
		found, _ := filepath.Glob(filepath.Join(dir, ".pcgen-staging-*"))
		return found
	}
	killed.Until(t, "the copy", func() bool { return len(copies(o.data())) > 0 })
	killed.Stop()
	holder.Stop()
	mustEqual(t, "copies left in the project", len(copies(o.dir)), 0)
	o.server(0, "start")
	o.server(0, "backup", backup)
	mustEqual(t, "copies left beside the data", len(copies(o.data())), 0)

	o.home.Run(t, o.dir, "/bin/sh", "-c", `cat /dev/zero > "$0"`, filepath.Join(o.data(), "filler"))
	mustHave(t, "a restore on a full disk", o.server(1, "restore", backup), "MB free", "Nothing was changed")
	mustHave(t, "an erase on a full disk", o.refused(1, "erase", id, "--yes"), "MB free")
	mustHave(t, "the Server", o.server(0, "status"), "is running")
	sandbox.Must(t, os.Remove(filepath.Join(o.data(), "filler")))
	o.server(0, "restore", backup)
	mustEqual(t, "the entries", o.entries(), "decision: "+tabsDecision)
}

// detach is Linux's MNT_DETACH, as the Server is stopped only later.
const detach = 2
