"""A host and a guest behind two NATs, in network namespaces that are made here and reach nothing else."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from browser import running

RELAY = "198.51.100.1"
NAT = """table ip nat { chain out { type nat hook postrouting priority 100; oifname "wan" masquerade random; }; }
table ip filter { chain in { type filter hook forward priority 0; iifname "wan" ct state new drop; }; }"""
GUEST = """
import sys, time, footwork as fw
with fw.connect(sys.argv[1], name="Ana", wait=True) as game:
    last, heard, said = time.monotonic(), (0, 0), ""
    for _ in range(60 * 60):
        time.sleep(1 / 60)
        before, last = last, time.monotonic()
        game.update(last - before, fw.Input())
        heard = heard if heard[0] == game.stats.bytes_in else (game.stats.bytes_in, last)
        news = game.state if game.state.startswith("closed") else "hearing" if last < heard[1] + 1 else "silence"
        if news != said:
            print(said := news, flush=True)
        if news.startswith("closed"):
            break
"""


@pytest.fixture
def inside():
    """Gives the prefix of a command that runs at a place: the relay's, the host's or the guest's."""
    if sys.platform != "linux" or os.geteuid() or not (shutil.which("ip") and shutil.which("nft")):
        (pytest.fail if os.environ.get("FOOTWORK_NEED_NAMESPACES") else pytest.skip)("needs root, ip and nft")
    names = {place: f"footwork-{os.getpid()}-{place}" for place in ("relay", "host", "guest", "hostnat", "guestnat")}

    def ip(place, *commands):
        subprocess.run(["ip", "-n", names[place], "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def prefix(place):
        return ["ip", "netns", "exec", names[place]]

    with ExitStack() as stack:
        for name in names.values():
            subprocess.run(["ip", "netns", "add", name], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", name])
        ip("relay", "link set lo up", f"address add {RELAY}/32 dev lo")
        for number, place in enumerate(("host", "guest")):
            nat, outer, inner = f"{place}nat", f"203.0.113.{4 * number + 1}", f"203.0.113.{4 * number + 2}"
            ip(
                nat,
                f"link add wan type veth peer {place} netns {names['relay']}",
                f"link add lan type veth peer eth netns {names[place]}",
            )
            ip("relay", f"address add {outer}/30 dev {place}", f"link set {place} up")
            ip(nat, f"address add {inner}/30 dev wan", "link set wan up", f"route add default via {outer}")
            ip(nat, "address add 192.168.0.1/24 dev lan", "link set lan up")
            ip(place, "address add 192.168.0.2/24 dev eth", "link set eth up", "route add default via 192.168.0.1")
            subprocess.run([*prefix(nat), "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"], check=True)
            subprocess.run([*prefix(nat), "nft", "-f", "-"], input=NAT, text=True, check=True)
        yield prefix


def test_they_play_through_the_relay_and_each_failure_is_told_or_mended(inside, tmp_path):
    def relay():
        return running(
            "relay", "--host", RELAY, "--identity", "relay.pem", "--max-rooms", 1, cwd=tmp_path, prefix=inside("relay")
        )

    def command(place, *arguments):
        line = [*inside(place), sys.executable, "-m", "footwork", *arguments]
        return subprocess.run(
            line, cwd=tmp_path, capture_output=True, text=True, timeout=60, env=os.environ | {"DISPLAY": ""}
        )

    with ExitStack() as stack:
        first = stack.enter_context(relay())
        serve = ["serve", "climb", "--via", first.ways[0], "--identity", "host.pem"]
        host = stack.enter_context(running(*serve, cwd=tmp_path, prefix=inside("host")))
        (code,) = host.ways
        played = command("guest", "join", code, "--name", "Bo", "--frames", "240")
        assert (played.returncode, "Played 4." in played.stdout, " 0.0 m" in played.stdout) == (0, True, False)
        assert "the relay is full" in command("guest", *serve).stderr
        assert "no room with this code" in command("guest", "join", f"{RELAY}:47900/{'0' * 20}/{code[-64:]}").stderr

        watch = [*inside("guest"), sys.executable, "-c", GUEST, code]
        guest = stack.enter_context(subprocess.Popen(watch, stdout=subprocess.PIPE, text=True))
        stack.callback(guest.kill)
        assert guest.stdout.readline() == "hearing\n"
        first.kill()
        assert guest.stdout.readline() == "silence\n"
        stack.enter_context(relay())
        assert guest.stdout.readline() == "hearing\n"
        time.sleep(0.2)
        host.kill()
        assert guest.stdout.read().endswith("so it is mistyped or its host has gone\n")
        log = host.stdout.read()
        assert ("The relay is back" in log, log.count("Ana joined"), "timed out" in log) == (True, 1, False)
