"""An exported page in headless Chromium: its size, its start-up, and what its ticks and frames cost."""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from footwork.game.page.export.core import web_core
from footwork.levels import BUILT_IN

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import browser

TICKS = Path(__file__).with_name("web_ticks.py")
IN_PAGE = f"""import js, json
exec({TICKS.read_text(encoding="utf-8")!r}, timers := {{"__name__": "timers"}})
page = js.footwork.page
json.dumps([timers["tick_times"](page.game.level, page.game.profile), timers["frame_times"](page)])
"""


def megabytes(folder: Path) -> str:
    files = [each.read_bytes() for each in folder.rglob("*.*")]
    return f"{sum(map(len, files)) / 1e6:.1f} ({sum(len(gzip.compress(each)) for each in files) / 1e6:.1f})"


def measure(chromium, address: str, times_ticks: bool = True) -> tuple[float, np.ndarray, np.ndarray]:
    """The seconds to start, with an empty cache; and the milliseconds of each tick and frame."""
    with chromium.new_page(viewport={"width": 320, "height": 200}) as tab:
        tab.goto(address)
        assert browser.wait_until_loaded(tab) == "paused", tab.inner_text("#failure")
        start_up = tab.evaluate("performance.now()") / 1e3
        tab.wait_for_timeout(2000 * times_ticks)  # until its first picture has been drawn, on the same cores
        ticks, frames = json.loads(browser.run_python(tab, IN_PAGE)) if times_ticks else ([], [])
    return start_up, 1e3 * np.array(ticks), 1e3 * np.array(frames)


def export(python: str, level: str, site: Path, *options: str) -> None:
    command = [python, "-m", "footwork", "web", level, "--out", site, "--bundle", browser.ROOT, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(BUILT_IN), metavar="LEVEL", help="built-in ones")
    parser.add_argument("--beside", metavar="PYTHON", help="time the start of another release's page too")
    options = parser.parse_args()
    if missing := browser.what_is_missing() or ("" if web_core().files else "needs `python run.py build-web`"):
        sys.exit(f"This {missing}.")
    print("Each pair is compiled, then interpreted.")
    print(f"| Level | MB (gzipped) | Start-up, s | Tick, ms | Ratio | Frame, ms | Other start-up, s |\n{'|---' * 7}|")
    with tempfile.TemporaryDirectory() as folder, browser.hosting(folder) as host, browser.chromium() as chromium:
        with chromium.new_page() as tab:  # a player's browser is running already
            tab.evaluate("document.createElement('canvas').getContext('webgl2').getParameter(0x1F02)")
        for level in options.levels:
            sites, figures, beside = [Path(folder, level + each) for each in ("", "-interpreted", "-other")], [], ""
            for site, more in zip(sites, ([], ["--interpreted"]), strict=False):
                export(sys.executable, level, site, *more)
                figures.append(measure(chromium, f"{host}/{site.name}/"))
            if options.beside:
                export(options.beside, level, sites[2])
                other = measure(chromium, f"{host}/{sites[2].name}/", False)[0]
                beside = f"{other:.1f} ({figures[0][0] / other:.0%})"
            starts, ticks, frames = ([np.mean(each[column]) for each in figures] for column in range(3))
            cells = [level, ", ".join(megabytes(each) for each in sites[:2]), "{:.1f}, {:.1f}".format(*starts)]
            cells += ["{:.3f}, {:.3f}".format(*ticks), f"{ticks[1] / ticks[0]:.1f}", "{:.1f}, {:.1f}".format(*frames)]
            print(f"| {' | '.join([*cells, beside])} |", flush=True)


if __name__ == "__main__":
    main()
