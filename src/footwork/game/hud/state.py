"""One frame's HUD, as plain data. Each front draws it in its own way."""

from collections.abc import Mapping
from dataclasses import dataclass

from footwork.game.controls.hints import Hints, use_of
from footwork.game.hud.combat import CombatFeedback, shown_name, spoken_name, standings
from footwork.game.hud.match import Round, round_of, team_name
from footwork.game.hud.run_stats import RunStats
from footwork.game.playable import Playable, lacking_slots
from footwork.game.scene.scene import Crosshair, Scene
from footwork.geometry.vector import flatten, length
from footwork.view.pose import Pose
from footwork.weapons import Gun

MAX_ITEMS = 8
METERS = {"sprint.stamina": "Stamina", "wall_slide.stamina": "Grip", "swim.breath": "Breath"}

Score = tuple[str, int, int, bool]  # a name, kills, deaths, and whether it is the player


@dataclass
class Fight:
    health: tuple[float, float]  # and the most
    slots: list[tuple[str, bool]]  # each weapon, or "" until it is picked up, and whether it is in hand
    ammo: str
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
    round: Round | None


def hud_of(game: Playable, scene: Scene, stats: RunStats, combat: CombatFeedback, hints: Hints, scores: bool) -> Hud:
    player = game.player
    poses = [player, *game.others]
    this_round = round_of(scene.match, poses) if scene.match else None
    is_over = bool(this_round and this_round.result)
    ranked = standings(poses) if scores or is_over or not player.alive else []
    gear = {getattr(gun, key, "") for gun in game.profile.weapons.values() for key in ("item", "ammo")}
    usable = scene.usable()
    return Hud(
        speed=length(flatten(player.velocity, player.up)),
        mode="walk" if player.mode == "fly" and game.level.planar else player.mode.replace("_", " "),
        clock=stats.clock if scene.has_goal else None,
        best=stats.best,
        crosshair=scene.crosshair() if player.alive and not is_over else None,
        charge=player.shown["bow.charge"] if player.shown.get("bow.drawing") else None,
        names=scene.name_tags(),
        device=hints.device,
        prompts=hints.prompts(player, scene.queries.is_at_climbable(player), usable),
        scores=[(_listed_name(each), each.score, each.deaths, each is player) for each in ranked],
        fight=_fight(game, scene, combat, is_over)
        if player.weapon or player.health < game.profile.health.max
        else None,
        items=_items({name: count for name, count in player.items.items() if name not in gear}),
        # A vault is over at once, and what can be used is ahead. The other prompts last, and keep out of the way.
        prompts_near=bool(player.shown.get("vault.possible") or (usable and use_of(usable))) and not game.level.planar,
        meters=[(name, share) for label, name in METERS.items() if (share := player.shown.get(label, 1.0)) < 1.0],
        round=this_round,
    )


def _listed_name(pose: Pose) -> str:
    team, name = pose.shown.get("team.number"), shown_name(pose.name, pose.id)
    return f"{team_name(team)}: {name}" if team else name


def _ammo(player: Pose, gun: object) -> str:
    """In the magazine, and to spare."""
    if not isinstance(gun, Gun):
        return ""
    counts = [player.shown["guns.rounds"]] * (gun.magazine > 0) + [player.items.get(gun.ammo, 0)] * bool(gun.ammo)
    return "Reloading" if player.shown["guns.reloading"] else " / ".join(map(str, counts))


def _items(items: Mapping[str, int]) -> list[str]:
    lines = [f"{spoken_name(name)} \N{MULTIPLICATION SIGN} {count:,}" for name, count in sorted(items.items()) if count]
    return lines if len(lines) <= MAX_ITEMS else [*lines[: MAX_ITEMS - 1], f"and {len(lines) - MAX_ITEMS + 1} more"]


def _fight(game: Playable, scene: Scene, combat: CombatFeedback, is_over: bool) -> Fight:
    player, weapons = game.player, game.profile.weapons
    lacking = lacking_slots(game.profile, player)
    return Fight(
        health=(player.health, game.profile.health.max),
        slots=[
            ("" if slot in lacking else spoken_name(name), name == player.weapon) for slot, name in enumerate(weapons)
        ],
        ammo=_ammo(player, weapons.get(player.weapon)),
        hit=combat.hit,
        kill=combat.kill,
        wound=combat.wound if player.alive else 1.0,
        threats=combat.threats(player, scene.screen_up),
        feed=[(str(notice.kill), notice.is_own, notice.until - combat.seconds) for notice in combat.feed],
        fate=combat.own_death.fate if combat.own_death and not (player.alive or is_over) else "",
    )
