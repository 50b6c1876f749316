"""The page's devices and its card, in headless Chromium."""

import json
from itertools import groupby
from pathlib import Path

import pytest
from browser import FAKE_PAD, HAND_CLOCK, PLAYER, TICK, begin, until, until_moved, vector, wait_until_loaded

import footwork as fw

PHONE = {"viewport": {"width": 740, "height": 360}, "has_touch": True, "is_mobile": True}
KEPT_CONTROLS = Path(__file__).parents[1] / "stored" / "page-controls-v1.json"


def stepped(tab):
    """In play, with frames that come by hand."""
    assert wait_until_loaded(tab) == "paused"
    tab.evaluate("clock.stop()")
    (tab.tap if tab.evaluate("navigator.maxTouchPoints") else tab.click)("#play")
    return tab


def by_hand(tab):
    tab.add_init_script(HAND_CLOCK)


class Fingers:
    def __init__(self, tab):
        self.tab, self.session, self.down = tab, tab.context.new_cdp_session(tab), {}

    def button(self, label):
        box = self.tab.locator(f"#thumbs b:text-is('{label}')").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def put(self, finger, at):
        """With no place, it is lifted."""
        before = self.down.pop(finger, None)
        self.down |= {finger: at} if at else {}
        if at != before:
            kind = "touchEnd" if not at else "touchMove" if before else "touchStart"
            points = [{"id": key, "x": x, "y": y} for key, (x, y) in (self.down if at else {finger: before}).items()]
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_phone_finishes_the_summit_by_touch(visit):
    run = fw.solve(fw.load_level("summit"), fw.load_profile("precision"), seconds=600)
    tab = stepped(visit("summit", prepare=by_hand, **PHONE))
    assert tab.inner_text("#actions").split() == ["Jump", "Dash", "Cling"]
    fingers, buttons = Fingers(tab), {"Jump": fw.Button.JUMP, "Dash": fw.Button.DASH, "Cling": fw.Button.CLIMB}
    places = {label: fingers.button(label) for label in buttons}
    fingers.put(0, (150, 250))
    for (axes, held), ticks in groupby(run.inputs, lambda wish: (wish.axes, wish.buttons)):
        fingers.put(0, (150 + 60 * axes[0], 250 - 60 * axes[1]))
        for finger, (label, button) in enumerate(buttons.items(), 1):
            fingers.put(finger, places[label] if button in held else None)
        tab.evaluate(f"clock.settle().then(() => clock.advance({len(list(ticks))}))")
    assert ("Goal in" in tab.inner_text("#messages"), tab.complaints) == (True, [])


def test_on_a_phone_a_drag_looks_round_and_the_buttons_follow_the_profile(visit):
    tab = stepped(visit("arena", "--bots", 0, prepare=by_hand, **PHONE))
    assert tab.inner_text("#actions").split() == ["Jump", "Fire", "Hook", "Slide", "Aim", "Reload"]
    fingers, ahead = Fingers(tab), vector(tab, "forward")
    for x in (420, 470, 520):
        fingers.put(0, (x, 120))
    fingers.put(1, fingers.button("Weapon"))
    tab.evaluate("clock.settle().then(() => clock.advance(30))")
    assert (ahead @ vector(tab, "forward") < 0.95, tab.evaluate(f"{PLAYER}.weapon")) == (True, "shotgun")
    for finger in (0, 1):
        fingers.put(finger, None)
    tab.tap("#pause")
    tab.wait_for_selector("text=Resume")


def test_a_key_can_be_changed_and_is_kept(visit):
    tab = visit("planets")
    assert wait_until_loaded(tab) == "paused"
    tab.click("text=Change keys")
    tab.click("[data-binds='keys right']")
    tab.keyboard.press("l")
    assert tab.evaluate("JSON.parse(localStorage['footwork-controls']).keys") == {"right": ["l"]}
    tab.reload()
    start = vector(begin(tab), "position")
    tab.keyboard.down("l")
    until_moved(tab, start, 1.0)
    tab.evaluate("(kept) => (localStorage['footwork-controls'] = kept)", KEPT_CONTROLS.read_text(encoding="utf-8"))
    tab.reload()
    assert "J: jump" in begin(tab).inner_text("#hints")
    assert json.loads(tab.evaluate("footwork.page.choices.stored()")) == json.loads(KEPT_CONTROLS.read_bytes())


def test_a_swipe_switches_once_and_a_double_click_on_resume_fires_nothing(visit):
    tab = stepped(visit("arena", "--bots", 0, "--profile", "shooter", prepare=by_hand))
    swipe = """(sizes) => sizes.forEach((deltaY) => {
        view.dispatchEvent(new WheelEvent("wheel", {deltaY}));
        clock.advance(1);
    })"""
    tab.evaluate(swipe, [4, 18, 45, 70, 64, 52, 40, 30, 21, 14, 9, 5, 2])
    assert tab.evaluate(f"{PLAYER}.weapon") == "shotgun"
    tab.wait_for_timeout(300)
    tab.evaluate(swipe, [100, 100])
    assert tab.evaluate(f"{PLAYER}.weapon") == "machine_gun"
    tab.keyboard.press("Escape")
    tab.dblclick("#play")
    tab.evaluate("clock.advance(60)")
    assert tab.evaluate("[document.body.dataset.state, footwork.page.loop.scene.effects.marks.length]") == [
        "playing",
        0,
    ]


def test_a_pause_keeps_a_held_key_and_a_drawn_bow(visit):
    tab = stepped(visit("caves", prepare=by_hand))
    tab.wait_for_timeout(600)
    tab.mouse.move(300, 100)
    tab.mouse.down()
    tab.evaluate("clock.advance(30)")
    tab.keyboard.press("Escape")
    tab.mouse.up()
    tab.keyboard.down("d")
    start = vector(tab, "position")
    tab.keyboard.press("Escape")
    tab.evaluate("clock.advance(30)")
    assert (vector(tab, "position")[0] > start[0] + 0.3, tab.evaluate(f"{PLAYER}.shown.get('bow.drawing')")) == (
        True,
        True,
    )
    tab.mouse.click(300, 100)
    tab.evaluate("clock.advance(5)")
    assert not tab.evaluate(f"{PLAYER}.shown.get('bow.drawing')")


def test_a_gamepad_works_the_card(visit):
    tab = visit("planets", prepare=lambda tab: (by_hand(tab), tab.add_init_script(FAKE_PAD)))
    assert wait_until_loaded(tab) == "paused"
    tab.evaluate("clock.stop()")
    press = """(all) => {
        for (const at of all) for (pad.buttons[at].pressed of [true, false]) clock.advance(1);
    }"""
    a, up, down, left = 0, 12, 13, 14
    tab.evaluate(press, [down, left, down, a])
    assert tab.evaluate("[settings.volume.value, footwork.page.settings.camera_turn]") == ["0.55", False]
    tab.evaluate(press, [up, up, a])
    assert tab.get_attribute("body", "data-state") == "playing"


def test_in_a_frame_it_neither_takes_the_keyboard_nor_scrolls_its_host(visit, tmp_path):
    frame = '<input autofocus><iframe src="site/" width=380 height=280></iframe><div style="height: 3000px"></div>'
    (tmp_path / "host.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    tab = visit("planets", path="{host}/host.html")
    game = tab.frames[1]
    game.complaints = tab.complaints
    assert (wait_until_loaded(game), tab.evaluate("document.activeElement.tagName")) == ("paused", "INPUT")
    until(begin(game), f"{TICK} > 2")
    tab.evaluate("scrollTo(0, 2000)")
    tab.keyboard.press("Escape")
    game.wait_for_selector("text=Resume", state="attached")
    assert tab.evaluate("scrollY") == 2000


@pytest.mark.parametrize("script", ["hud.js", "painter.js"])
def test_a_script_that_never_comes_is_said_to_have_stalled(visit, script):
    def hang(tab):
        tab.add_init_script("const wait = setTimeout; setTimeout = (it, time, ...rest) => wait(it, time / 20, ...rest)")
        tab.route(f"**/{script}", lambda route: None)

    assert visit("planets", prepare=hang).wait_for_selector("#status >> text=has stalled").is_visible()
