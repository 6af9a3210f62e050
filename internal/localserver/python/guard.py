"""Lets only the owner through to the Server. templates/runtime/core/server/proof.ts is the other side."""

import hashlib
import hmac
import os
import secrets
import time
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse

# A web page that rebinds its own name to this machine sends that name.
HOSTS = ("127.0.0.1", "localhost", "[::1]")
HEALTH = ("/health/live", "/health/ready")
CODE_SECONDS = 300
SESSION_SECONDS = 8 * 3600


class Tickets:
    """Random texts that count for a while. None outlives the process."""

    def __init__(self, seconds):
        self.seconds, self.ends = seconds, {}

    def issue(self):
        now, ticket = time.time(), secrets.token_urlsafe(24)
        self.ends = {known: end for known, end in self.ends.items() if end > now} | {ticket: now + self.seconds}
        return ticket

    def holds(self, ticket):
        return self.ends.get(ticket, 0) > time.time()

    def use_up(self, ticket):
        return self.ends.pop(ticket, 0) > time.time()


def is_other_account(client_port, port):
    """Others can read a code in the browser's arguments, and a cookie goes to every port. Only Linux tells who calls."""
    if not os.path.exists("/proc/net/tcp"):
        return False
    ends = (f":{client_port:04X}", f":{port:04X}")
    for table in filter(os.path.exists, ("/proc/net/tcp", "/proc/net/tcp6")):
        with open(table) as lines:
            for _, near, far, state, _, _, _, uid, *_ in map(str.split, lines):
                # Root can read the token anyway, and relays a Windows browser under WSL.
                if (near[-5:], far[-5:]) == ends and state == "01" and int(uid) not in (0, os.getuid()):
                    return True
    return False


def refusal(status, code, message):
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error": {"code": code, "message": message, "details": None}}, status, headers)


class Guard:
    def __init__(self, app, url, token, on_ready):
        self.app, self.url, self.token, self.on_ready = app, url, token, on_ready
        self.port = urlsplit(url).port
        self.cookie = f"pcgen_session_{self.port}"
        self.codes, self.sessions = Tickets(CODE_SECONDS), Tickets(SESSION_SECONDS)

    async def __call__(self, scope, receive, send):
        answer = self.lifespan if scope["type"] == "lifespan" else self.route(HTTPConnection(scope))
        await answer(scope, receive, send)

    def route(self, request):
        path = request.scope["path"]
        if request.headers.get("host", "").lower().rsplit(":", 1)[0] not in HOSTS:
            return refusal(403, "foreign_host", "This Server answers only as 127.0.0.1 or localhost.")
        if path == "/pcgen/proof":
            challenge = f"{request.query_params.get('nonce', '')} {self.url} {self.token}"
            return JSONResponse({"proof": hashlib.sha256(challenge.encode()).hexdigest()})
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and hmac.compare_digest(token.strip().encode(), self.token.encode()):
            return JSONResponse({"code": self.codes.issue()}) if path == "/pcgen/code" else self.app
        if path in HEALTH:
            return self.health
        if path in ("/", "/dashboard") or path.startswith("/dashboard/"):
            return self.dashboard(request)
        return refusal(401, "unauthorized", "This is a personal Server. 'pcgen server token' gives its owner the token.")

    def dashboard(self, request):
        if not is_other_account(request.client.port, self.port):
            if self.codes.use_up(request.query_params.get("code")):
                response = RedirectResponse(request.url.remove_query_params("code"), 303)
                response.set_cookie(self.cookie, self.sessions.issue(), SESSION_SECONDS, httponly=True, samesite="strict")
                return response
            if self.sessions.holds(request.cookies.get(self.cookie)):
                return self.app
        return PlainTextResponse("Run 'pcgen memory open' to sign in.\n", 401)

    async def health(self, scope, receive, send):
        """Tells another account's plugin to send nothing here."""

        async def send_marked(message):
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-pcgen-personal", b"1")]
            await send(message)

        await self.app(scope, receive, send_marked)

    async def lifespan(self, scope, receive, send):
        async def send_watched(message):
            if message["type"] == "lifespan.startup.complete":
                self.on_ready()
            await send(message)

        await self.app(scope, receive, send_watched)
