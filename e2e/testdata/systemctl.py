"""Stands in for "systemctl --user", as far as pcgen's service and the Server's own need it. "reboot" is its own addition."""

import os
import pathlib
import re
import shlex
import signal
import subprocess
import sys
import time

home = pathlib.Path.home()


class Unit:
    def __init__(self, name):
        self.file = home / ".config/systemd/user" / name
        self.enabled, self.pid_file = home / f"{name}.enabled", home / f"{name}.pid"

    def values(self, key):
        return re.findall(rf"^{key}=(.*)$", self.file.read_text(), re.M)

    def words(self, key):
        return [word.replace("%%", "%") for line in self.values(key) for word in shlex.split(line)]

    def is_active(self):
        try:
            return b"--env-file" in pathlib.Path(f"/proc/{self.pid_file.read_text()}/cmdline").read_bytes()
        except OSError:
            return False

    def start(self):
        if not self.is_active():
            env = {"HOME": str(home), **dict(pair.split("=", 1) for pair in self.words("Environment"))}
            with open(home / "service.log", "a") as log:
                service = subprocess.Popen(self.words("ExecStart"), env=env, cwd=home, stdout=log, stderr=log, start_new_session=True)
            self.pid_file.write_text(str(service.pid))

    def stop(self):
        if self.is_active():
            os.kill(int(self.pid_file.read_text()), signal.SIGTERM)
        while self.is_active():
            time.sleep(0.05)

    def show(self):
        if "--value" in sys.argv:
            print("active" if self.is_active() else "inactive")
        elif not self.file.exists():
            print("LoadState=not-found")
        else:
            argv = self.words("ExecStart")
            print(f"LoadState=loaded\nFragmentPath={self.file}\nEnvironment={' '.join(self.values('Environment'))}")
            print(f"ExecStart={{ path={argv[0]} ; argv[]={' '.join(argv)} ; ignore_errors=no }}")


command = next(word for word in sys.argv[1:] if not word.startswith("-"))
names = [word for word in sys.argv if word.endswith(".service")]
for unit in map(Unit, [path.stem for path in home.glob("*.service.pid")] if command == "reboot" else names):
    if command == "show":
        unit.show()
    elif command == "enable":
        unit.enabled.touch()
    elif command == "disable":
        unit.enabled.unlink(missing_ok=True)
    if command in ("stop", "restart", "reboot"):
        unit.stop()
    # A user's manager reaches only this target.
    if command in ("start", "restart") or command == "reboot" and unit.enabled.exists() and unit.values("WantedBy") == ["default.target"]:
        unit.start()
