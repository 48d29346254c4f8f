"""`skycage serve`."""

import errno
import socket
import webbrowser
from ipaddress import ip_address
from threading import Thread

import uvicorn

from skycage.cli.console import Exit, note
from skycage.errors import SkycageError
from skycage.web.app import application


def serve(host: str, port: int, open_browser: bool) -> int:
    """Serve the page until Ctrl-C. Port 0 is any free port."""
    listener = _listen(host, port)
    address, port = listener.getsockname()[:2]
    bound = ip_address(address)
    if not bound.is_loopback:
        note("anyone who can reach this machine can use the page; there is no password")
    name = "localhost" if bound.is_unspecified else f"[{bound}]" if bound.version == 6 else bound
    url = f"http://{name}:{port}/"
    config = uvicorn.Config(
        application(local_only=bound.is_loopback), log_level="warning", lifespan="off", ws="none"
    )
    # Off the main thread uvicorn leaves signals alone, so Ctrl-C waits for no open request.
    server = Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True)
    try:
        server.start()
        print(url, flush=True)
        note("serving the page; Ctrl-C stops it")
        if open_browser:
            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while server.is_alive():
            server.join(0.2)  # on Windows, Ctrl-C cannot break an endless wait
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    raise SkycageError("the server stopped unexpectedly")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            advice = "choose another with --port, or any free one with --port 0"
            raise SkycageError(f"port {port} is already in use; {advice}") from None
        raise SkycageError(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
