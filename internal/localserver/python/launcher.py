"""Runs the Server's own command line, with the guard before its app and the issuers that pcgen trusts."""

import importlib.metadata
import json
import os
import pathlib
import ssl
import sys

FOLDER = pathlib.Path(__file__).resolve().parent.parent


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


def guard_uvicorn():
    """The guard stands outside the app, since the dashboard and /mcp call the app from within, with no token."""
    import uvicorn
    from guard import Guard

    serve = uvicorn.run

    def serve_guarded(app, **options):
        access = json.loads((FOLDER / "access.json").read_text())
        guard = Guard(app, access["url"], access["token"], lambda: (FOLDER / "starting").unlink(missing_ok=True))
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
