"""Corrections and bytes for random play on simulated links. The clock is pretend, so any machine gives the same."""

import argparse
import sys
from pathlib import Path

import footwork as fw

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from crowd import SHOOTING, battlefield, timed
from duel import cost_of_watching, share_that_hit
from match import BAD_LINK, Masher, Match, room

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


def measure_frames() -> None:
    """The one figure here that depends on the machine."""
    print("| Others | Received, B/s | `update`, ms | Reading `others`, ms |\n|---|---|---|---|")
    for count in (15, 100, 255):
        match, profile = Match(battlefield(400), fw.load_profile("shooter")), fw.load_profile("shooter")
        bots = [(match.server.simulation.spawn(profile), Masher(seed, SHOOTING)) for seed in range(count)]
        game, keys, seconds, heard = match.join().game, Masher(count, SHOOTING), [0.0, 0.0], 0
        for frame in range(-120, 600):
            for bot, masher in bots:
                bot.input = masher(match.dt)
            match.server.update(match.dt)
            if frame == 0:
                seconds, heard = [0.0, 0.0], game.stats.bytes_in
            seconds[0] += timed(game.update, match.dt, keys(match.dt))
            seconds[1] += timed(getattr, game, "others")
        print(
            f"| {count} | {(game.stats.bytes_in - heard) / 10:,.0f} | {seconds[0] / 0.6:.2f} | {seconds[1] / 0.6:.2f} |"
        )


def measure_collisions() -> None:
    """Those who stand still are as in a lobby."""
    print("| In a room 6 m wide | Corrections for each who moves, in 30 s |\n|---|---|")
    for moving, still in (8, 0), (16, 0), (1, 15):
        match = Match(room(6), collide=True)
        players = [match.add(latency=0.05) for _ in range(moving + still)][:moving]
        match.run(2)
        before = sum(each.game.stats.corrections for each in players)
        for seed, player in enumerate(players):
            player.keys = Masher(seed)
        match.run(30)
        count = sum(each.game.stats.corrections for each in players) - before
        print(f"| {moving} moving, {still} still | {count / moving:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="basic")
    parser.add_argument("--level", default="gym")
    parser.add_argument("--guns", action="store_true", help="measure shooting instead")
    parser.add_argument("--frames", action="store_true", help="or a client's frame among many")
    parser.add_argument("--collide", action="store_true", help="or corrections in a crowd that collides")
    options = parser.parse_args()
    if options.guns or options.frames or options.collide:
        (measure_guns if options.guns else measure_frames if options.frames else measure_collisions)()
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
