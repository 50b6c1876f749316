"""The two tables of a profile that aren't moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, final

from footwork.errors import ProfileError
from footwork.state.settings import choice, make_settings, setting


@final
@dataclass(frozen=True)
class BodySettings:
    """A profile's `[body]` table: its size and shape, what it can walk on, its gravity, and which way it faces."""

    radius: float = setting(0.35, 0.01, 100.0)
    height: float = setting(1.8, 0.02, 1000.0)
    step_height: float = setting(0.35, 0.0, 1000.0)
    max_slope: float = setting(45.0, 1.0, 85.0)
    gravity: float = setting(20.0, 0.0, 10_000.0)
    shape: str = choice("capsule", "flat")
    facing: str = choice("look", "move")


@final
@dataclass(frozen=True)
class HealthSettings:
    """A profile's `[health]` table."""

    max: float = setting(100.0, 0.01, 1e6)
    respawn_time: float = setting(1.5, 0.0, 3600.0)
    respawn: str = choice("home", "away")


def make_body(values: Mapping[Any, Any]) -> BodySettings:
    body = make_settings(BodySettings, "body", values)
    if body.height < 2.0 * body.radius:
        raise ProfileError(
            f"[body] height must be at least twice the radius ({2.0 * body.radius:g}), not {body.height:g}"
        )
    if body.step_height > body.height:
        raise ProfileError(f"[body] step_height must be at most the height ({body.height:g}), not {body.step_height:g}")
    return body
