"""Pages as clients, in headless Chromium."""

import shutil
import threading
import time
from contextlib import contextmanager
from functools import cache
from math import ceil
from urllib.parse import urlsplit

import browser
import pytest
from browser import HAND_CLOCK, PLAYER, ROOT, begin, running, until, vector, wait_until_loaded

import footwork as fw
from footwork.cli import pages
from footwork.entities import Pickup
from footwork.game.page.export import libraries
from footwork.game.page.export.site import Game, make_site

SHOOTER = fw.load_profile("shooter")
TRANSPORTS = {"WebTransport": "", "WebSocket": "?transport=websocket"}


@pytest.fixture
def open_tab(chromium):
    with browser.tabs(chromium) as opener:
        yield opener


def join(tab, name, password=None):
    assert wait_until_loaded(tab) == "joining", tab.inner_text("#failure")
    tab.fill("[name=name]", name)
    assert tab.is_visible("[name=password]") == (password is not None)
    if password is not None:
        tab.fill("[name=password]", password)
    tab.click("[name=go]")
    tab.wait_for_function("document.body.dataset.state !== 'joining' || !document.forms.join.go.disabled")
    return tab


@cache
def firing_range():
    """The first two face each other, and the third has them in a row, with a coin ahead of the first."""
    level = fw.Level()
    level.add_box((-20, -1, -20), (20, 0, 20))
    for z, yaw in [(0, 0), (-8, 180), (5, 0)]:
        level.add_spawn((0, 0, z), yaw=yaw)
    level.add_entity(Pickup(item="coin"), ball=((0, 0.5, -2), 0.3), name="coin")
    return level, make_site(Game("Range", level, SHOOTER, served=[level]), libraries.bundle(ROOT), print)


@contextmanager
def in_real_time(*updates):
    done = threading.Event()

    def run():
        last = time.monotonic()
        while not done.wait(0.004):
            before, last = last, time.monotonic()
            for update in updates:
                update(last - before)

    (thread := threading.Thread(target=run)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_two_pages_and_a_desktop_see_and_shoot_each_other_and_share_a_coin(open_tab, tmp_path, transport):
    """They are stepped together, since a frame that software rendering makes late would be no clean link."""
    level, site = firing_range()
    with fw.Server(level, SHOOTER, timeout=20) as server:
        link = pages.open_port(server, site, "127.0.0.1", 0, None, None) + TRANSPORTS[transport]
        address, tabs, hits = server.listen(port=0, identity=tmp_path / "id.pem"), [], set()
        with in_real_time(server.update):
            for name in ("Ana", "Bo"):
                tabs.append(open_tab(link, lambda tab: tab.add_init_script(HAND_CLOCK)))
                tabs[-1].evaluate("clock.paints = false")
                begin(join(tabs[-1], name))
            desktop = fw.connect(address, name="Cy", wait=True)
            for tab in tabs:
                tab.evaluate("clock.stop()")

        def run(frames, wish=fw.Input()):  # noqa: B008
            for _ in range(frames):
                for tab in tabs:
                    tab.evaluate("clock.advance(1)")
                desktop.update(1 / 60, wish)
                time.sleep(0.002)
                hits.update((event.other, event.character) for event in server.update(1 / 60) if event.kind == "damage")

        def corrections():
            return [tab.evaluate("footwork.page.game.stats.corrections") for tab in tabs]

        run(120)
        (ana, bo), before = tabs, corrections()
        assert [tab.evaluate("footwork.channel.transport") for tab in tabs] == [transport] * 2
        assert (ana.inner_text("#names"), "Ana" in bo.inner_text("#names")) == ("Bo", True)
        assert sorted(pose.name for pose in desktop.others) == ["Ana", "Bo"]
        ana.keyboard.down("w")
        run(20)
        ana.keyboard.up("w")
        run(40)
        assert [tab.inner_text("#items") for tab in tabs] == ["coin \N{MULTIPLICATION SIGN} 1", ""]
        assert [tab.evaluate("footwork.page.game.entities.length") for tab in tabs] == [0, 0]
        assert (desktop.entities, {pose.name: dict(pose.items) for pose in desktop.others}["Ana"]) == ([], {"coin": 1})
        for tab in tabs:
            tab.dispatch_event("#view", "mousedown", {"button": 0})
        run(3, fw.Input(buttons=fw.Button.FIRE))
        for tab in tabs:
            tab.dispatch_event("#view", "mouseup", {"button": 0})
        run(40)
        assert hits == {(0, 1), (1, 0), (2, 0)}
        assert [int(tab.inner_text("#points")) for tab in tabs] == [ceil(each.health) for each in server.players[:2]]
        assert (corrections(), ana.complaints + bo.complaints) == (before, [])
        desktop.close()


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_through_a_relay_a_page_keeps_its_own_move_and_its_character(open_tab, tmp_path, transport):
    shutil.copy(ROOT / "examples" / "dash.py", tmp_path)
    options = ["--moves", "dash", "--password", "sésame", "--bundle", ROOT, "--identity", "host.pem"]
    with (
        running("relay", "--port", 0, "--web", 0, "--identity", "relay.pem", cwd=tmp_path) as relay,
        running("serve", "planets", "--via", relay.ways[0], *options, cwd=tmp_path) as host,
    ):
        tab = join(open_tab(host.ways[1] + TRANSPORTS[transport]), "<b>Ana", "guess")
        assert "the password is wrong" in tab.inner_text("#refusal")
        tab.complaints.clear()  # of the wait for the page to reach the relay
        begin(join(tab, "<b>Ana", "sésame"))
        assert tab.evaluate("footwork.channel.transport") == transport
        start = vector(tab, "position")
        tab.keyboard.press("t")
        until(tab, f"Math.abs(footwork.page.game.stats.server_position.toJs()[0] - {start[0]}) > 1")
        identity = tab.evaluate(f"{PLAYER}.id")
        tab.reload()
        assert (wait_until_loaded(tab), tab.evaluate(f"{PLAYER}.id")) == ("paused", identity)
        assert abs(vector(tab, "position")[0] - start[0]) > 1
        host.terminate()
        tab.wait_for_selector("text=The game ended: the server stopped")
        assert "<b>Ana joined" in host.stdout.read()


def test_a_hidden_tab_stays_in_the_match_and_follows_it_to_the_next_level(open_tab, tmp_path):
    options = ["--port", 0, "--web", 0, "--bundle", ROOT, "--identity", "id.pem", "--minutes", 0.25]
    with running("serve", "climb", "gym", *options, cwd=tmp_path) as host:
        tab = begin(join(open_tab(host.ways[1]), "Ana"))
        tab.evaluate("""
            [window.realFrame, window.requestAnimationFrame] = [requestAnimationFrame, (it) => (window.frame = it)];
            Object.defineProperty(document, "hidden", {value: true, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        """)
        tab.wait_for_function("!footwork.page.game.level.planar", polling=200)
        tab.evaluate("delete document.hidden; window.requestAnimationFrame = realFrame; realFrame(frame)")
        tab.click("text=Resume")
        until(tab, "document.getElementById('hints').textContent.includes('look')")
        host.terminate()
        assert "timed out" not in host.stdout.read()


def test_a_page_of_another_origin_gets_neither_transport(open_tab, tmp_path):
    try_both = """async ([place, hash]) => {
        const value = Uint8Array.from(hash.match(/../g), (digits) => parseInt(digits, 16));
        const options = {serverCertificateHashes: [{algorithm: "sha-256", value}]};
        const session = new WebTransport(`https://${place}/play`, options);
        const socket = new WebSocket(`ws://${place}/play`);
        const opened = new Promise((onopen, onerror) => Object.assign(socket, {onopen, onerror}));
        return (await Promise.allSettled([session.ready, opened])).map(({status}) => status);
    }"""
    with fw.Server(fw.Level(), SHOOTER) as server, browser.hosting(tmp_path) as elsewhere:
        link = pages.open_port(server, {"index.html": b"<p>"}, "127.0.0.1", 0, None, None)
        with in_real_time(server.update):
            own = open_tab(link)
            target = [
                urlsplit(link).netloc,
                own.evaluate("fetch('server.json').then((it) => it.json())")["certificate"],
            ]
            answers = [tab.evaluate(try_both, target) for tab in (own, open_tab(elsewhere))]
    assert answers == [["fulfilled"] * 2, ["rejected"] * 2]
