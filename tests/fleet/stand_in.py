"""A stand-in for Agones's sidecar, with the methods, paths and bodies of its REST guide."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.005)


def line_with(text, stream):
    return next(line for line in stream if text in line)


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.state, self.annotations, self.calls = "Scheduled", {}, []
        self.on_call = lambda path: None  # may return bytes to send in place of the answer
        self.awake = threading.Event()
        self.awake.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.awake.set()
        self.shutdown()
        self.server_close()

    def answer(self, method, path, body):
        match method, path, body:
            case "POST", "/ready" | "/shutdown", {}:
                self.state = path[1:].title()
            case "PUT", "/metadata/annotation", {"key": str(key), "value": str(value)}:
                self.annotations[f"agones.dev/sdk-{key}"] = value
            case "GET", "/gameserver", None:
                ports = [{"name": "default", "port": 7777}]
                return {"status": {"state": self.state, "address": "127.0.0.1", "ports": ports}}
            case "POST", "/health", {}:
                pass
            case _:
                return None
        return {}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(self.command, self.path, json.loads(body) if body else None)
        instead = self.server.on_call(self.path)
        self.server.calls.append(self.path)
        self.server.awake.wait()
        status = 404 if answer is None else 200
        self.wfile.write(f"HTTP/1.0 {status} \r\n\r\n{json.dumps(answer)}".encode() if instead is None else instead)

    do_GET = do_POST = do_PUT = respond
