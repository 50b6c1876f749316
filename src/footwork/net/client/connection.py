"""What a client makes of the server's messages. It outlasts a connection, so that rejoining can keep the level."""

import hashlib
from functools import partial
from itertools import count
from typing import Any

from footwork.character.event import Event, notice
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.codec.allowance import DEFAULT_MEGABYTES, Allowance
from footwork.codec.bits import EPOCH_BITS
from footwork.codec.container import Unpacker
from footwork.codec.entities import BehaviorClasses, decode_changes, decode_specs
from footwork.codec.events import MAX_WORDS, StringTable, decode_events
from footwork.codec.json_fields import MAX_INFLATED, get, get_whole, inflate, read_json
from footwork.codec.level import decode_level, take_edits
from footwork.codec.profile import decode_profile
from footwork.combat.rewind import MAX_REWIND
from footwork.entity.table import EMPTY
from footwork.errors import Malformed, NetworkError
from footwork.net.client.clock import Clock
from footwork.net.client.replica import Replica
from footwork.net.protocol.dequantize import Member
from footwork.net.protocol.messages import Kind, MatchSettings, json_message, read_text
from footwork.net.protocol.roster import read_items, read_start, roster_events
from footwork.net.protocol.snapshots import MAX_INTERVAL, MAX_KEY
from footwork.world.level import Level, layout_of

MAX_MEMBERS = 4096
MAX_FIRST_RTT = 1.0
MAX_TICK = 1 << 40
JSON_KINDS = (Kind.BYE, Kind.WELCOME, Kind.ROSTER, Kind.MEMBER, Kind.GONE, Kind.ITEMS)
ROSTER_EVENTS = ("", "join", "rejoin", "leave", "timeout")


class Connection:
    def __init__(self, own_profile: Profile | None, behaviors: BehaviorClasses) -> None:
        self.outbox: list[bytes] = []
        self.events: list[Event] = []  # for the game; kept here so that a goodbye after them doesn't lose them
        self.digest = ""  # of the level that it holds
        self.shown_digest = ""
        self.replica: Replica | None = None  # on this connection
        self.shown: Replica | None = None  # the last that got as far as playing
        self.earlier_corrections = 0
        self._own_moves = [*map(type, own_profile.moves.values() if own_profile else ())]
        self._behaviors = behaviors
        self.allowance = Allowance(DEFAULT_MEGABYTES)
        self._baseline = b""  # which comes just before a roster
        self._news: str | None = None  # the name of a `level` event that is due
        self._last_profile: tuple[object, Profile] | None = None
        self._sequences = count()
        self._settings: MatchSettings | None = None
        self._level: Level | None = None
        self._replica_digest = ""
        self._awaited = ""  # the digest of a level that is on its way
        self._ready_at: float | None = None
        self._words = StringTable([])
        self._names: dict[int, str] = {}  # of those whom the game has been told of

    @property
    def is_playing(self) -> bool:
        return self.replica is not None and self.replica is self.shown

    @property
    def timeout(self) -> float:
        return self._settings.timeout if self._settings else 0.0

    def suspend(self) -> None:
        self.replica, self._ready_at, self._awaited = None, None, ""

    def update(self, now: float, dt: float, input: Input, messages: list[bytes], datagrams: list[bytes]) -> None:
        if self.replica is not None:
            self.replica.clock.pass_time(dt)
        events = self.events
        for data in messages:
            events += self._take(data, now)
        replica = self.replica
        if replica is None:
            return
        events += replica.take_datagrams(datagrams)
        events += replica.advance(dt, input)
        if replica.prediction.started and replica is not self.shown:
            if self.shown is not None:
                self.earlier_corrections += self.shown.prediction.corrections
                if self.shown.prediction.simulation.level is not replica.prediction.simulation.level:
                    self._news = "load" if self._news == "load" else ""
            self.shown, self.shown_digest = replica, self._replica_digest
        if self._news is not None and replica is self.shown:
            events.append(notice(replica.prediction.tick, replica.id, "level", self._news))
            self._news = None

    def _take(self, data: bytes, now: float) -> list[Event]:
        kind, replica = data[0] if data else None, self.replica
        content = b"" if kind == Kind.LEVEL else data[1:]
        self.allowance.settle()
        if kind in JSON_KINDS:
            self.allowance.spend_on_json(content)
        if kind == Kind.BYE:
            raise NetworkError(get(read_json(content), "why", str))
        if kind == Kind.WELCOME:
            self._take_welcome(read_json(content), now)
        elif kind == Kind.LEVEL:
            self._take_level(data, now)
        elif kind == Kind.EDITS and replica is not None:
            self._take_edits(Unpacker(content, self.allowance), replica.prediction.simulation.level)
            replica.prediction.game.entities.refresh()
        elif kind == Kind.ROSTER:
            return self._take_roster(read_json(content), now)
        elif kind == Kind.TEXT:
            return [notice(replica.prediction.tick if replica else 0, -1, "message", text=read_text(content))]
        elif kind in (Kind.MEMBER, Kind.GONE) and replica is not None:
            return self._take_member(replica, read_json(content), kind == Kind.GONE)
        elif kind == Kind.EVENTS and replica is not None:
            return replica.take_events(*decode_events(content, self._words))
        elif kind == Kind.ENTITIES and replica is not None:
            layout = replica.prediction.game.world.layout
            self.allowance.spend_on_json(text := inflate(content))
            replica.entities.expect(
                decode_specs(read_json(text, MAX_INFLATED), layout, self._behaviors, self.allowance)
            )
        elif kind == Kind.ITEMS and replica is not None:
            for fields in get(read_json(content), "members", list):
                if member := replica.others.members.get(get(fields, "id", int)):
                    member.items = read_items(fields)
        elif kind == Kind.BASELINE:
            self._baseline = content
        elif kind == Kind.STATE and replica is not None:
            return replica.take_state(int.from_bytes(content[:8], "little"), content[8:])
        else:
            raise Malformed("a message came out of turn")
        return []

    def _take_welcome(self, fields: Any, now: float) -> None:
        self.suspend()
        timeout, rewind = get(fields, "timeout", float), get(fields, "rewind", float)
        if not (1.0 <= timeout <= 60.0 and 0.0 <= rewind <= MAX_REWIND):
            raise Malformed("its settings are out of range")
        rate, interval = get_whole(fields, "tick_rate", 10, 1000), get_whole(fields, "snapshot_ticks", 1, MAX_INTERVAL)
        self._settings = MatchSettings(rate, interval, timeout, get(fields, "collide", bool), rewind)
        decode_profile(fields.get("profile"), self._own_moves)  # a missing move is found before the level is fetched
        if get(fields, "level_follows", bool):
            self._awaited = get(fields, "level", str)
        else:
            self._say_ready(now)

    def _take_level(self, data: bytes, now: float) -> None:
        """In play it comes unasked, and the old one is played until the roster follows."""
        digest = hashlib.sha256(data).hexdigest()
        if self.replica is None and digest != self._awaited:
            raise Malformed("a message came out of turn")
        self.allowance = Allowance(self.allowance.megabytes)
        self._level = decode_level(memoryview(data)[1:], self._behaviors, self.allowance)
        self.digest, self._awaited = digest, ""
        layout_of(self._level).seal()
        layout_of(self._level).is_replica = True
        if self.replica is None:
            self._say_ready(now)

    def _say_ready(self, now: float) -> None:
        self.outbox.append(json_message(Kind.READY, level=self.digest))
        self._ready_at = now

    def _take_roster(self, fields: Any, now: float) -> list[Event]:
        entries, words = get(fields, "members", list), get(fields, "words", list)
        if self._level is None or self._settings is None or (self._ready_at is None and self.replica is None):
            raise Malformed("a message came out of turn")
        if len(entries) > MAX_MEMBERS or len(words) > MAX_WORDS or not all(type(word) is str for word in words):
            raise Malformed("its roster is out of range")
        members = {member.id: member for member in map(self._member, entries)}
        tick, me = get_whole(fields, "tick", 0, MAX_TICK), members.get(get(fields, "you", int))
        if me is None:
            raise Malformed("its roster lacks this player")
        old, start = self.replica, read_start(fields.get("restart")) if self.replica else None
        if old is None or start is None or start.why == "load":  # only a load moves the server's clock
            rtt = now - (self._ready_at or 0.0) if old is None else old.clock.rtt.middle / self._settings.tick_rate
            clock = Clock(self._settings.tick_rate, self._settings.snapshot_ticks, tick, min(rtt, MAX_FIRST_RTT))
        else:
            clock = old.clock
        source, self._baseline, self._ready_at = Unpacker(self._baseline, self.allowance), b"", None
        self._take_edits(source, self._level)
        entities = partial(decode_changes, source.fields.get("entities"), before=EMPTY, classes=self._behaviors)
        epoch = get_whole(fields, "epoch", 0, (1 << EPOCH_BITS) - 1)
        self.replica = Replica(self._level, self._settings, me, entities, tick, epoch, clock, self._sequences)
        self._replica_digest = self.digest
        self.replica.others.members, self._words, events = members, StringTable(words), []
        if old is not None and start is not None:
            events, self._news = self.replica.take_over(old, start), start.why
        before, self._names = self._names, {member.id: member.name for member in members.values()}
        events += roster_events(tick, before, self._names)
        if fields.get("rejoined") is True and before.get(me.id) == me.name:
            events.append(notice(tick, me.id, "rejoin", me.name))
        return events

    def _take_edits(self, source: Unpacker, level: Level) -> None:
        revision = level.revision
        take_edits(source, layout_of(level), self._behaviors)
        if self._news is None and self.shown is not None and level.revision != revision:
            self._news = "edit"

    def _take_member(self, replica: Replica, fields: Any, gone: bool) -> list[Event]:
        identity, event = get(fields, "id", int), get(fields, "event", str)
        if event not in ROSTER_EVENTS or (gone and identity == replica.id) or len(self._names) > MAX_MEMBERS:
            raise Malformed("its roster makes no sense")
        if gone:
            replica.others.remove(identity)
            name = self._names.pop(identity, "")
        else:
            member = replica.others.members[identity] = self._member(fields)
            name = self._names[identity] = member.name
        return [notice(replica.prediction.tick, identity, event, name)] if event else []

    def _member(self, fields: Any) -> Member:
        identity, version = get_whole(fields, "id", 0, MAX_KEY), get_whole(fields, "version", 0, 0xFFFFFFFF)
        # Most members have the profile of the one before, and building it is most of the cost of joining.
        if self._last_profile is None or self._last_profile[0] != fields.get("profile", self._last_profile[0]):
            self._last_profile = fields.get("profile"), decode_profile(fields.get("profile"), self._own_moves)
        return Member(identity, get(fields, "name", str), self._last_profile[1], version, read_items(fields))
