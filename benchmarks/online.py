"""Corrections and bytes for random play on simulated links. The clock is pretend, so any machine gives the same."""

import argparse
import sys
from pathlib import Path

import footwork as fw

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from duel import cost_of_watching, share_that_hit
from match import BAD_LINK, Masher, Match

LINKS = {
    "Clean, 0 ms": {},
    "Clean, 100 ms": {"latency": 0.05},
    "Clean, 250 ms": {"latency": 0.125},
    "Bad": BAD_LINK,
}


def measure_guns() -> None:
    modes, shots = ("walk", "slide", "wall_run"), 300
    print("| Link | Running | Sliding | Wall running | With rewinding off |\n|---|---|---|---|---|")
    for name, link in {"Clean, 0 ms": {}, "Clean, 150 ms": {"latency": 0.075}, "Bad": BAD_LINK}.items():
        shares = [f"{share_that_hit(mode, shots, **link):.1%}" for mode in modes]
        off = sum(share_that_hit(mode, shots, rewind=0, **link) for mode in modes) / len(modes)
        print(f"| {name} | {' | '.join(shares)} | {off:.1%} |", flush=True)
    clean, bad = cost_of_watching(latency=0.05), cost_of_watching(**BAD_LINK)
    print(f"\nWatching a machine gun adds {clean:.0f} B/s on a clean link, and {bad:.0f} on the bad one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="basic")
    parser.add_argument("--level", default="gym")
    parser.add_argument("--guns", action="store_true", help="measure shooting instead")
    options = parser.parse_args()
    if options.guns:
        measure_guns()
        return
    level, profile = fw.load_level(options.level), fw.load_profile(options.profile)

    print("| Link | Corrections in 10 minutes | Margin |\n|---|---|---|")
    for name, link in LINKS.items():
        match = Match(level, profile)
        player = match.add(**link)
        player.keys = Masher(1)
        match.run(600)
        print(f"| {name} | {player.game.stats.corrections} | {1000 * player.game.stats.margin:.0f} ms |", flush=True)

    match = Match(level, profile)
    for seed in range(16):
        match.add(latency=0.05).keys = Masher(seed)
    match.run(5)
    before = [player.game.stats for player in match.players]
    match.run(30)
    pairs = [(player.game.stats, earlier) for player, earlier in zip(match.players, before, strict=True)]
    received = max(now.bytes_in - earlier.bytes_in for now, earlier in pairs) / 30
    sent = max(now.bytes_out - earlier.bytes_out for now, earlier in pairs) / 30
    print(f"\n16 players at 100 ms: a client receives at most {received:,.0f} B/s and sends at most {sent:,.0f} B/s")


if __name__ == "__main__":
    main()
