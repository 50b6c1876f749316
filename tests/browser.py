"""Headless Chromium, which can reach nothing but loopback, and a plain host for exported sites."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server"]
FLAGS += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE = 180_000  # milliseconds
SMALL = {"width": 400, "height": 300}  # software rendering is slow
PLAYER = "footwork.page.game.player"
TICK = "footwork.page.game.simulation.tick"
FAKE_PAD = """
window.pad = {mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
navigator.getGamepads = () => [null, pad];
"""
# Once `clock.stop()` has been called, a frame comes only from `clock.advance`, and is painted only if asked.
HAND_CLOCK = """
const [realNow, realFrame] = [performance.now.bind(performance), requestAnimationFrame];
window.clock = {now: null, waiting: [], paints: true};
clock.settle = () => new Promise((done) => realFrame(() => realFrame(done)));
clock.stop = () => ((clock.now = realNow()), clock.settle());
clock.advance = (frames, paints = false) => {
  clock.paints = paints;
  for (let frame = 0; frame < frames; frame++) {
    clock.now += 1000 / 60 + 1e-5;
    for (const callback of clock.waiting.splice(0)) callback(clock.now);
  }
};
performance.now = () => clock.now ?? realNow();
window.requestAnimationFrame = (callback) =>
  clock.now === null ? realFrame(() => callback(performance.now())) : clock.waiting.push(callback);
for (const name of ["drawArrays", "drawElements", "clear"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...all) { if (clock.paints) draw.apply(this, all); };
}
"""


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def what_is_missing():
    if chromium_path() is None:
        return "needs Chromium"
    return "" if (ROOT / "node_modules" / "pyodide").is_dir() else "needs `npm install` in the clone"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS) as browser,
    ):
        yield browser


@contextmanager
def tabs(browser):
    """Gives a function that opens an address, in a browser of its own. `prepare` gets the tab first."""
    with ExitStack() as stack:

        def open_tab(address, prepare=lambda tab: None, **options):
            context = stack.enter_context(browser.new_context(**{"viewport": SMALL} | options))
            context.set_default_timeout(PATIENCE)
            tab = context.new_page()
            tab.complaints = []
            tab.on("console", lambda line: line.type == "error" and tab.complaints.append(line.text))
            tab.on("console", lambda line: "GL_INVALID" in line.text and tab.complaints.append(line.text))
            tab.on("pageerror", lambda error: tab.complaints.append(error))
            prepare(tab)
            tab.goto(address)
            return tab

        yield open_tab


class Host(SimpleHTTPRequestHandler):
    """Like the worst of real hosts, it knows nothing of WebAssembly or .mjs."""

    def guess_type(self, path):
        types = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
        return types.get(os.path.splitext(path)[1], "application/octet-stream")

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def export(*arguments, cwd=None):
    command = [sys.executable, "-m", "footwork", "web", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)


@contextmanager
def running(*arguments, cwd, prefix=()):
    """`serve` or `relay`, until it is no longer needed. Its `ways` are the addresses and links that it prints."""
    command = [*prefix, sys.executable, "-m", "footwork", *map(str, arguments)]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            head = [process.stdout.readline(), process.stdout.readline()]
            assert head[1] == "\n", head
            process.ways = [line.split()[-1] for line in iter(process.stdout.readline, "\n")]
            yield process
        finally:
            process.terminate()


def wait_until_loaded(page):
    """Returns the state that it came to: joining, paused, or failed."""
    page.wait_for_selector("body[data-state]:not([data-state=loading])", state="attached", timeout=PATIENCE)
    return page.get_attribute("body", "data-state")


def run_python(page, source):
    """The value of its last expression."""
    return page.evaluate("(source) => footwork.python.runPython(source)", source)


def begin(tab):
    assert wait_until_loaded(tab) == "paused", tab.inner_text("#failure")
    tab.click("#play")
    return tab


def until(tab, condition):
    tab.wait_for_function(f"document.body.dataset.state === 'failed' || ({condition})")
    assert tab.complaints == []


def vector(tab, name):
    return np.array(tab.evaluate(f"{PLAYER}.{name}.toJs()"))


def resting_place(tab):
    """The drawn position trails the simulation, so it is still in the air on the tick that lands."""
    until(tab, f"{PLAYER}.grounded")
    until(tab, f"{TICK} > {tab.evaluate(TICK) + 2}")
    return vector(tab, "position")


def until_moved(tab, start, metres):
    until(tab, f"Math.hypot(...{PLAYER}.position.toJs().map((at, axis) => at - {start.tolist()}[axis])) > {metres}")
