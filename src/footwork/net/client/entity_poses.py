"""Where a client draws each entity: as predicted while the player is its cause, or else between snapshots."""

from dataclasses import replace
from math import exp

from footwork.entity.entities import Entities
from footwork.entity.table import EMPTY, Table
from footwork.geometry.vector import Vec, add, length, scale, sub, zero
from footwork.net.client.remote_entities import RemoteEntities
from footwork.view.entities import EntityView, Span, place_in
from footwork.view.player import CORRECTION_RATE

# Per second: how fast an entity that passes from the one time to the other makes up the difference.
HANDOVER_RATE = 5.0
AT_REST = 1e-4  # metres


class EntityPoses:
    def __init__(self, entities: Entities, remote: RemoteEntities, player: int) -> None:
        self.view = EntityView(entities)
        self._entities, self._remote, self._player = entities, remote, player
        self._seen = table = remote.latest.table
        self._own: dict[int, int] = {}  # and the last tick in which the player changed each
        self._errors: dict[int, tuple[Vec, float]] = {}  # from where each is to where it is drawn, and how that fades
        self._teleports: dict[int, int] = {}  # as drawn in the last frame
        self.view.show({key: self._still(table, key) for key in EMPTY.differences(table)}, 1.0)

    def draw(self, before: Table, share: float, drawn_tick: float, settled: int, dt: float, replayed: bool) -> None:
        """`before` is the predicted table of a tick ago, and `replayed` says that the prediction may have jumped."""
        entities, now, remote = self._entities, self._entities.table(), self._remote.latest.table
        was_own = set(self._own)
        for identity in self._seen.differences(now):
            version = now.get(identity) or self._seen.get(identity)
            if version is not None and version.owner == self._player:
                self._own[identity] = entities.world.tick
        # Once the snapshots have caught up with the player's last change, they show the same.
        self._seen, self._own = now, {key: tick for key, tick in self._own.items() if tick > min(drawn_tick, settled)}
        spans = {key: self._still(remote, key) for key in was_own | self._errors.keys()} | self._remote.spans(
            drawn_tick
        )
        spans |= {key: (entities.version_in(before, key), entities.version_in(now, key), share) for key in self._own}
        rates = dict.fromkeys(self._own if replayed else (), CORRECTION_RATE)
        self._ease(spans, rates | dict.fromkeys(was_own ^ self._own.keys(), HANDOVER_RATE), dt)
        self.view.show(spans, share)
        for identity, (error, _) in self._errors.items():
            if pose := self.view.poses.get(identity):
                self.view.poses[identity] = replace(pose, position=add(pose.position, error))

    def _ease(self, spans: dict[int, Span], jumped: dict[int, float], dt: float) -> None:
        errors, teleports = {}, {}
        for identity, (before, after, share) in spans.items():
            if after is None:
                continue
            error, rate = self._errors.get(identity, (zero(), HANDOVER_RATE))
            drawn, teleports[identity] = self.view.poses.get(identity), after.teleports
            last = self._teleports.get(identity, (before or after).teleports)
            was_moving = identity in self._teleports
            if identity in jumped and drawn is not None and was_moving and after.spec.motion is None:
                # From where it would have been drawn a frame ago, had it been drawn this way all along.
                frame = dt * self._entities.world.tick_rate if identity in self._own else 0.0
                error = sub(drawn.position, place_in(before, after, share - frame)[0])
                rate = jumped[identity] if identity not in self._errors else min(rate, jumped[identity])
            error = scale(error, exp(-rate * dt))
            if length(error) > AT_REST and last == after.teleports:
                errors[identity] = error, rate
        self._errors, self._teleports = errors, teleports

    def _still(self, table: Table, identity: int) -> Span:
        version = self._entities.version_in(table, identity)
        return version, version, 1.0
