import os

import browser
import pytest


@pytest.fixture(scope="module")
def chromium():
    if missing := browser.what_is_missing():
        (pytest.fail if os.environ.get("FOOTWORK_NEED_BROWSER") == "1" else pytest.skip)(missing)
    with browser.chromium() as opened:
        yield opened


@pytest.fixture
def visit(chromium, tmp_path):
    """Exports into a folder of a host, and opens that. `prepare` gets the tab first."""
    with browser.hosting(tmp_path) as host, browser.tabs(chromium) as open_tab:

        def start(*arguments, bundled=True, path=f"{host}/site/", **options):
            done = browser.export(*arguments, "--out", "site", *["--bundle", browser.ROOT] * bundled, cwd=tmp_path)
            assert done.returncode == 0, done.stderr
            return open_tab(path.format(host=host), **options)

        yield start
