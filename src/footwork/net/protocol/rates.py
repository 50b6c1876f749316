"""How often packets go. A packet costs a server far more than what is in it, so the rates fall as it fills."""

from typing import NamedTuple


class Rates(NamedTuple):
    snapshot_ticks: int
    groups: int  # of players, which get their snapshots on different ticks
    sparing: bool  # inputs go at their slowest, and acknowledgements wait for a packet that is going anyway


# The fewest players of each stage, and its most snapshots a second.
STAGES = [(0, 120.0), (33, 120.0), (97, 20.0), (161, 15.0), (209, 10.0)]
SPREAD_FROM, SPARING_FROM = 1, 2
MAX_GROUPS = 2  # every character is described afresh for each group


def stage_for(players: int, stage: int) -> int:
    """It steps down late, so that one who comes and goes doesn't change the rates each time."""
    return max(each for each, (fewest, _) in enumerate(STAGES) if players >= (fewest if each > stage else fewest * 0.9))


def rates_at(stage: int, tick_rate: int, snapshot_ticks: int) -> Rates:
    ticks = max(snapshot_ticks, round(tick_rate / STAGES[stage][1]))
    return Rates(ticks, min(ticks, MAX_GROUPS) if stage >= SPREAD_FROM else 1, stage >= SPARING_FROM)
