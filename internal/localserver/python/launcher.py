"""Runs the Server's own command line, with the guard before its app and the issuers that pcgen trusts."""

import importlib.metadata
import json
import os
import pathlib
import ssl
import sys

FOLDER = pathlib.Path(__file__).resolve().parent.parent
# The releases whose private function narrow_start_check was tested on.
NARROWED = ("1.4.1",)


def trust_issuers():
    """Python knows only its own list. pcgen, which tried the models, also trusts the system's and the hosts' extra one."""
    import certifi

    files = [certifi.where(), ssl.get_default_verify_paths().cafile, os.environ.get("NODE_EXTRA_CA_CERTS")]
    for folder in filter(None, os.environ.get("SSL_CERT_DIR", "").split(os.pathsep)):
        files += sorted(pathlib.Path(folder).glob("*"))
    texts = [pathlib.Path(file).read_bytes() for file in files if file and os.path.isfile(file) and os.access(file, os.R_OK)]
    issuers = b"\n".join(text for text in texts if b"-BEGIN CERTIFICATE-" in text)
    bundle = FOLDER / "issuers.pem"
    if not bundle.exists() or bundle.read_bytes() != issuers:
        bundle.write_bytes(issuers)
    os.environ["SSL_CERT_FILE"] = str(bundle)


def narrow_start_check():
    """At a start the Server checks each entry twice, which takes 8 ms for one. After an erase it checks only those that
    changed, and the next start checks all again. This gives the function that takes that back."""
    try:
        journal = json.loads((FOLDER / "journal.json").read_text())
    except FileNotFoundError:
        journal = {}
    if not (journal.get("is_erasure") and journal.get("is_in_place") and importlib.metadata.version("powercontext") in NARROWED):
        return lambda: None
    from powercontext.builtin.runtime import atomic_memory_rebuild as check

    async def changed_only(_connection, after, size):
        return tuple(one for one in map(tuple, journal.get("changed", ())) if after is None or one > after)[:size]

    every, check._identity_batch = check._identity_batch, changed_only
    return lambda: setattr(check, "_identity_batch", every)


def guard_uvicorn():
    """The guard stands outside the app, since the dashboard and /mcp call the app from within, with no token."""
    import uvicorn
    from guard import Guard

    serve, widen_check = uvicorn.run, narrow_start_check()

    def on_ready():
        widen_check()
        (FOLDER / "starting").unlink(missing_ok=True)

    def serve_guarded(app, **options):
        access = json.loads((FOLDER / "access.json").read_text())
        guard = Guard(app, access["url"], access["token"], on_ready)
        # A forwarded address would let a client pose as another account's connection.
        serve(guard, **{**options, "host": "127.0.0.1", "port": guard.port, "proxy_headers": False})

    uvicorn.run = serve_guarded


# The Server's workers import this file again.
if __name__ == "__main__":
    os.umask(0o077)
    trust_issuers()
    if sys.argv[1:3] == ["server", "run"]:
        guard_uvicorn()
    sys.argv[0] = "powercontext"
    sys.exit(importlib.metadata.distribution("powercontext").entry_points["powercontext"].load()())
