"""One frame's HUD, as plain data. Each front draws it in its own way."""

from collections.abc import Mapping
from dataclasses import dataclass

from footwork.game.controls.hints import Hints, use_of
from footwork.game.hud.combat import CombatFeedback, shown_name, spoken_name, standings
from footwork.game.hud.run_stats import RunStats
from footwork.game.playable import Playable
from footwork.game.scene.scene import Crosshair, Scene
from footwork.geometry.vector import flatten, length

MAX_ITEMS = 8
METERS = {"sprint.stamina": "Stamina", "wall_slide.stamina": "Grip", "swim.breath": "Breath"}

Score = tuple[str, int, int, bool]  # a name, kills, deaths, and whether it is the player


@dataclass
class Fight:
    health: tuple[float, float]  # and the most
    slots: list[tuple[str, bool]]  # each weapon, and whether it is in hand
    hit: float
    kill: float
    wound: float
    threats: list[tuple[float, float]]
    feed: list[tuple[str, bool, float]]  # each kill, whether the player had a part in it, and its seconds left
    fate: str


@dataclass
class Hud:
    speed: float
    mode: str
    clock: float | None
    best: float | None
    crosshair: Crosshair | None
    charge: float | None  # of a bow that is being drawn
    names: list[tuple[str, tuple[float, float]]]
    device: str
    prompts: list[str]
    scores: list[Score]  # while they are shown
    fight: Fight | None
    items: list[str]
    prompts_near: bool  # by the crosshair
    meters: list[tuple[str, float]]  # those that aren't full


def hud_of(game: Playable, scene: Scene, stats: RunStats, combat: CombatFeedback, hints: Hints, scores: bool) -> Hud:
    player = game.player
    ranked = standings([player, *game.others]) if scores or not player.alive else []
    usable = scene.usable()
    return Hud(
        speed=length(flatten(player.velocity, player.up)),
        mode="walk" if player.mode == "fly" and game.level.planar else player.mode.replace("_", " "),
        clock=stats.clock if scene.has_goal else None,
        best=stats.best,
        crosshair=scene.crosshair() if player.alive else None,
        charge=player.shown["bow.charge"] if player.shown.get("bow.drawing") else None,
        names=scene.name_tags(),
        device=hints.device,
        prompts=hints.prompts(player, scene.queries.is_at_climbable(player), usable),
        scores=[(shown_name(each.name, each.id), each.score, each.deaths, each is player) for each in ranked],
        fight=_fight(game, scene, combat) if player.weapon or player.health < game.profile.health.max else None,
        items=_items(player.items),
        # A vault is over at once, and what can be used is ahead. The other prompts last, and keep out of the way.
        prompts_near=bool(player.shown.get("vault.possible") or (usable and use_of(usable))) and not game.level.planar,
        meters=[(name, share) for label, name in METERS.items() if (share := player.shown.get(label, 1.0)) < 1.0],
    )


def _items(items: Mapping[str, int]) -> list[str]:
    lines = [f"{spoken_name(name)} \N{MULTIPLICATION SIGN} {count:,}" for name, count in sorted(items.items()) if count]
    return lines if len(lines) <= MAX_ITEMS else [*lines[: MAX_ITEMS - 1], f"and {len(lines) - MAX_ITEMS + 1} more"]


def _fight(game: Playable, scene: Scene, combat: CombatFeedback) -> Fight:
    player = game.player
    return Fight(
        health=(player.health, game.profile.health.max),
        slots=[(spoken_name(name), name == player.weapon) for name in game.profile.weapons],
        hit=combat.hit,
        kill=combat.kill,
        wound=combat.wound if player.alive else 1.0,
        threats=combat.threats(player, scene.screen_up),
        feed=[(str(notice.kill), notice.is_own, notice.until - combat.seconds) for notice in combat.feed],
        fate=combat.own_death.fate if combat.own_death and not player.alive else "",
    )
