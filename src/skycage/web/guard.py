"""Who may talk to the server, and what a browser may do with its answers."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skycage.web.content_policy import CONTENT_POLICY

HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # After an upgrade, a browser must not mix cached scripts with new ones.
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _is_local(headers: Headers) -> bool:
    """Whether a request is addressed to this machine, and not sent by another site's page.

    The Host check stops DNS rebinding, and the Origin check stops cross-site request forgery. Any
    port is accepted, so that port forwarding works.
    """
    host = headers.get("host", "")
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    return (
        is_loopback(name) and "@" not in host and headers.get("origin") in (None, f"http://{host}")
    )


class Guard:
    """ASGI middleware that adds `HEADERS` and, if `local_only`, refuses foreign requests."""

    def __init__(self, app: ASGIApp, local_only: bool) -> None:
        self.app = app
        self.local_only = local_only

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and self.local_only and not _is_local(Headers(scope=scope)):
            app = JSONResponse({"error": "this server answers only its own page"}, 403)
        await app(scope, receive, send_with_headers)
