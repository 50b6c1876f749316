"""The deployment files agree with the command and with each other. Nothing here builds or applies them."""

import json
import re
from pathlib import Path

import yaml
from typer.main import get_command

from footwork.cli import app
from footwork.net.transport.address import DEFAULT_PORT

DEPLOY = Path(__file__).parents[2] / "deploy"


def test_the_fleet_runs_serve_on_the_ports_and_the_volume_that_it_declares():
    fleet, image = yaml.safe_load((DEPLOY / "fleet.yaml").read_text()), (DEPLOY / "Dockerfile").read_text()
    game = fleet["spec"]["template"]["spec"]
    (container,) = game["template"]["spec"]["containers"]
    _, command, *words = json.loads(re.search(r"^ENTRYPOINT (.*)", image, re.M)[1]) + container["args"]
    options = get_command(app).commands[command].make_context(command, words).params
    assert (options["agones"], options["host"], options["port"] or DEFAULT_PORT) == (
        True,
        "0.0.0.0",
        game["ports"][0]["containerPort"],
    )
    assert (options["web"], "TCPUDP") == (game["ports"][1]["containerPort"], game["ports"][1]["protocol"])
    assert options["metrics"] == f"0.0.0.0:{container['ports'][0]['containerPort']}"
    assert Path(options["identity"]).parent == Path(container["volumeMounts"][0]["mountPath"])
    assert int(re.search(r"^USER (.*)", image, re.M)[1]) != 0
    (selector,) = yaml.safe_load((DEPLOY / "allocation.yaml").read_text())["spec"]["selectors"]
    assert selector["matchLabels"] == {"agones.dev/fleet": fleet["metadata"]["name"]}


def test_the_relay_is_reached_on_the_ports_that_it_opens_and_keeps_its_identity():
    service = yaml.safe_load((DEPLOY / "relay.compose.yaml").read_text())["services"]["relay"]
    (_, command), words = service["entrypoint"], service["command"]
    options = get_command(app).commands[command].make_context(command, words).params
    opened = [(options["port"], "udp"), (options["web"], "tcp"), (options["web"], "udp")]
    assert service["ports"] == [f"{port}:{port}/{kind}" for port, kind in opened]
    assert Path(options["identity"]).parent.as_posix() == service["volumes"][0].split(":")[1]
