"""Stands in for "systemctl --user", as far as the Server's service needs it. "reboot" is its own addition."""

import os
import pathlib
import re
import shlex
import signal
import subprocess
import sys
import time

home = pathlib.Path.home()
unit = home / ".config/systemd/user/powercontext.service"
enabled, pid_file = home / "service.enabled", home / "service.pid"


def values(key):
    return re.findall(rf"^{key}=(.*)$", unit.read_text(), re.M)


def is_active():
    try:
        return b"powercontext" in pathlib.Path(f"/proc/{pid_file.read_text()}/cmdline").read_bytes()
    except OSError:
        return False


def start():
    if not is_active():
        env = {"HOME": str(home), **dict(pair.split("=", 1) for pair in values("Environment"))}
        with open(home / "service.log", "a") as log:
            service = subprocess.Popen(shlex.split(values("ExecStart")[0]), env=env, cwd=home, stdout=log, stderr=log, start_new_session=True)
        pid_file.write_text(str(service.pid))


def stop():
    if is_active():
        os.kill(int(pid_file.read_text()), signal.SIGTERM)
    while is_active():
        time.sleep(0.05)


command = sys.argv[2]
if command == "show" and "--value" in sys.argv:
    print("active" if is_active() else "inactive")
elif command == "show" and not unit.exists():
    print("LoadState=not-found")
elif command == "show":
    argv = shlex.split(values("ExecStart")[0])
    print(f"LoadState=loaded\nFragmentPath={unit}\nEnvironment={' '.join(values('Environment'))}")
    print(f"ExecStart={{ path={argv[0]} ; argv[]={' '.join(argv)} ; ignore_errors=no }}")
elif command == "enable":
    enabled.touch()
elif command == "disable":
    enabled.unlink(missing_ok=True)
if command in ("stop", "restart", "reboot"):
    stop()
if command in ("start", "restart") or command == "reboot" and enabled.exists():
    start()
