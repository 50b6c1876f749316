import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest
from match import Match
from prometheus_client.parser import text_string_to_metric_families
from pytest import approx, mark
from stand_in import line_with, until

import footwork as fw
from footwork.fleet.metrics import Metrics


def scrape(url):
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        text = response.read().decode()
    return {each.name: each.value for family in text_string_to_metric_families(text) for each in family.samples}, text


def test_serve_counts_players_on_loopback_and_names_none(serve):
    server = serve("--metrics", "0", "--bots", "1")
    address = line_with("footwork join", server.stdout).split()[-1]
    url = line_with("Metrics", server.stdout).split()[-1]
    assert url.startswith("http://127.0.0.1:")
    with fw.connect(address, name="Anastasia", wait=True):
        until(lambda: scrape(url)[0]["footwork_players"] == 1)
        values, text = scrape(url)
    assert (values["footwork_ticks_total"] > 0, values["footwork_update_seconds_sum"] > 0) == (True, True)
    assert "Anastasia" not in text


def test_ticks_work_and_timeouts_are_counted():
    match = Match(timeout=1)
    match.join().frozen = True
    with closing(Metrics("127.0.0.1:0")) as metrics:
        for _ in range(20):
            metrics.update(match.server, match.server.update(0.1), 0.003)
        values, _ = scrape(metrics.url)
    assert (values["footwork_players"], values["footwork_timeouts_total"]) == (0, 1)
    assert values["footwork_ticks_total"] == match.server.simulation.tick
    assert (values["footwork_update_seconds_count"], values["footwork_update_seconds_sum"]) == (20, approx(0.06))


@mark.parametrize("place", ["", "65536", "-1", "127.0.0.1", ":80", "http://127.0.0.1:80"])
def test_a_bad_place_is_refused(place):
    with pytest.raises(fw.FootworkError, match="must be PORT or HOST:PORT"):
        Metrics(place)


def test_a_port_that_is_taken_is_refused(sidecar):
    with pytest.raises(fw.FootworkError, match="can't serve metrics"):
        Metrics(str(sidecar.server_port))


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "prometheus_client", None)
    with pytest.raises(fw.FootworkError, match=r"footwork\[metrics\]"):
        Metrics("0")
