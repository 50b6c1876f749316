"""Serves a site to this machine alone. It is served from memory, so no other file can be asked for."""

from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from footwork.errors import FootworkError
from footwork.game.page.export.site import Site

# Python's own table is read from the system, and on Windows is often wrong for scripts.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm"}


def preview_server(site: Site, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if name not in site:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"))
            self.send_header("Content-Length", str(len(site[name])))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(site[name])

        def handle(self) -> None:
            with suppress(ConnectionError):  # a tab was closed while it loaded
                super().handle()

        def log_message(self, format: str, *arguments: object) -> None:
            """Requests aren't news."""

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise FootworkError(f"can't serve on port {port}: {error.strerror}; choose another with --port") from None
