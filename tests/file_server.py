"""A bare file server on the loopback address, for the static build."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

SUB_PATH = "/games/sky%20cage/"


class Handler(SimpleHTTPRequestHandler):
    """It compresses nothing, forbids caching, and knows only the types that a page must have."""

    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=server.folder)

    def do_GET(self):
        self.server.requested.append(self.path)
        if self.server.is_down:
            return
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
            return
        self.path = self.path[len(SUB_PATH) - 1 :]
        super().do_GET()

    def guess_type(self, path):
        is_known = path.endswith((".html", ".js", ".css", ".svg"))
        return super().guess_type(path) if is_known else "text/plain"

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments):
        pass


class FileServer(ThreadingHTTPServer):
    """Serves `folder` at `url`, unless it `is_down`. `requested` lists the paths asked for."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.is_down = False
        self.requested = []

    def handle_error(self, request, address):
        """A browser that closes in the middle of a download is no error."""

    def files_requested(self):
        return [path.removeprefix(SUB_PATH) or "index.html" for path in self.requested]


@contextmanager
def file_server(folder):
    with FileServer(folder) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
