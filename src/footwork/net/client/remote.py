"""Everything but the player on a client: rebuilt from snapshots, and drawn a little in the past, between two."""

from collections import deque
from math import dist

from footwork.character.event import Event
from footwork.character.queries.hitbox import Hitbox
from footwork.character.queries.other import Other
from footwork.entity.entities import Entities
from footwork.errors import Malformed
from footwork.net.client.remote_character import Moment, RemoteCharacter, Seen, hitboxes
from footwork.net.client.remote_entities import RemoteEntities
from footwork.net.client.shots import Due, gained_between, hitbox_of, shown
from footwork.net.protocol.dequantize import Member, read_character
from footwork.net.protocol.snapshots import MAX_AGE, Snapshot, hidden_changes
from footwork.view.pose import Pose

MAX_WAITING_SHOTS = 1024
# Others' shots are shown hitting only so many, the nearest, or a frame would grow with the square of a crowd.
MAX_TARGETS = 48


class Remote:
    """A snapshot or a frame does nothing for a character that has no record in it, and that nobody asks about."""

    def __init__(self, own: Entities, entities: RemoteEntities) -> None:
        self.members: dict[int, Member] = {}
        self.characters: dict[int, RemoteCharacter] = {}  # of those that it is shown
        self.entities = entities
        self._world, self._entities = own.world, own
        self._values: dict[int, dict[int, list[int]]] = {}  # by snapshot, then key: what later ones are changes from
        self._shots: dict[int, deque[Due]] = {}
        self._moment = Moment(own.world)
        self.still_until = -1  # the tick of the last snapshot that left nobody out
        self._thinned_tick = -1  # and of the last that did
        self._poses: list[Pose] | None = []
        self._hitboxes: list[Hitbox] | None = []

    def remove(self, identity: int) -> Member | None:
        self._hide(identity)
        return self.members.pop(identity, None)

    def take(self, snapshot: Snapshot, sequence: int, tick: int) -> bool:
        """Returns whether all of it made sense.

        One that tells of a character or an entity that the stream has yet to announce mustn't be acknowledged.
        """
        values, whole = {}, True
        for record in snapshot.records:
            key = record.key
            try:
                base = self._values[sequence - record.age][key] if record.age else []
                values[key] = record.applied_to(base)
                if key < 0:
                    self.entities.take(~key, values[key])
                elif values[key] == hidden_changes():
                    self._hide(key)
                else:
                    self._take_character(self.members[key], values[key], tick, snapshot.interval)
            except (Malformed, LookupError, OverflowError):
                whole = False
                if key < 0:
                    self.entities.unreadable.add(~key)
        self.entities.end_snapshot(tick, snapshot.complete and whole, snapshot.interval)
        if snapshot.thinned or not snapshot.complete:
            self._thinned_tick = tick
        else:
            self.still_until = tick
        self._values[sequence] = values
        while (oldest := next(iter(self._values))) < sequence - MAX_AGE:
            del self._values[oldest]
        return whole

    def _hide(self, identity: int) -> None:
        self.characters.pop(identity, None)
        self._shots.pop(identity, None)

    def _take_character(self, member: Member, values: list[int], tick: int, interval: int) -> None:
        seen, character = Seen(*read_character(values, member, self._world)), self.characters.get(member.id)
        if character is None:  # just come into view, so its earlier shots are no news
            self.characters[member.id] = RemoteCharacter(member.id, tick, seen, self._moment)
        else:
            before, since = character.newest.sample, max(character.tick, self.still_until)
            if seen.sample.shots > before.shots:
                due = gained_between(before, seen.sample, since, tick, member.profile, self._world.tick_rate)
                self._shots.setdefault(member.id, deque(maxlen=MAX_WAITING_SHOTS)).extend(due)
            was_passed_over = self._thinned_tick > since
            character.add(tick, seen, self.still_until, max(tick - since - interval, 0) * was_passed_over)

    def draw(self, tick: float, platform_tick: float, dt: float) -> None:
        moment, self._poses, self._hitboxes = self._moment, None, None
        moment.frame, moment.seconds = moment.frame + 1, moment.seconds + dt
        moment.tick, moment.platform_tick = tick, platform_tick

    @property
    def poses(self) -> list[Pose]:
        if self._poses is None:
            shown = self.characters
            self._poses = [shown[key].pose(member) for key, member in self.members.items() if key in shown]
        return self._poses

    @property
    def hitboxes(self) -> list[Hitbox]:
        if self._hitboxes is None:
            self._hitboxes = hitboxes(list(self.characters.values()))
        return self._hitboxes

    def shots(self, tick: float, player: Pose) -> list[Event]:
        """Those that have come due, from where their shooters are drawn."""
        events: list[Event] = []
        shooters = sorted(key for key, waiting in self._shots.items() if waiting[0][0] <= tick)
        targets = self._targets(player) if shooters else []
        for identity in shooters:
            waiting, member, due = self._shots[identity], self.members[identity], []
            while waiting and waiting[0][0] <= tick:
                due.append(waiting.popleft())
            if not waiting:
                del self._shots[identity]
            events += shown(due, self.characters[identity].pose(member), member.profile, self._entities, targets)
        return events

    def _targets(self, player: Pose) -> list[Hitbox]:
        near, place = list(self.characters.values()), player.position
        if len(near) > MAX_TARGETS:
            near = sorted(near, key=lambda each: dist(each.newest.position, place))[:MAX_TARGETS]
        return [hitbox_of(player)] * player.alive + hitboxes(near)

    def as_last_seen(self) -> list[Other]:
        poses = [each.newest.pose for each in self.characters.values() if each.newest.alive]
        return [Other(p.id, p.name, p.position, p.up, p.radius, p.height, dict(p.shown)) for p in poses]
