"""Sends the players their snapshots and events. A crowd is split into groups, which take turns from tick to tick."""

from collections.abc import Sequence

from footwork.character.character import Character
from footwork.character.event import Event
from footwork.codec.events import StringTable
from footwork.net.protocol.messages import Kind, MatchSettings, json_message
from footwork.net.protocol.rates import rates_at, stage_for
from footwork.net.server.event_feed import Backlog, encoded
from footwork.net.server.player import Player, Turn
from footwork.net.server.roster import Roster
from footwork.net.server.sight import Sight
from footwork.net.server.slot import PlayerSlot
from footwork.net.transport.link import Link


class Broadcast:
    def __init__(self, settings: MatchSettings, sight: Sight | None, slots: Sequence[PlayerSlot]) -> None:
        """`slots` is the server's own list, as it changes."""
        self._settings, self._sight, self._slots = settings, sight, slots
        self.words = StringTable([])
        self._backlogs = [Backlog()]  # one for each group
        self._stage = 0
        self.rates = rates_at(0, settings.tick_rate, settings.snapshot_ticks)
        self.tick = 0  # of the last call to `send_due`

    def players(self) -> list[Player]:
        return [slot.player for slot in self._slots if slot.player is not None]

    def new_player(self, link: Link, character: Character, tick: int, sequence: int, epoch: int) -> Player:
        """After `send_events`, or it would be told of what came before it."""
        player = Player(link, character, tick, self._settings.tick_rate, sequence, epoch, self.words, self._sight)
        groups = [each.group for each in self.players()]
        player.group = min(range(self.rates.groups), key=groups.count)
        return player

    def tell_all(self, data: bytes) -> None:
        for slot in self._slots:
            if slot.player is not None:
                slot.link.send_message(data)

    def add_events(self, events: list[Event]) -> None:
        news = encoded(events, self.words)
        for backlog in self._backlogs:
            backlog.add(news)

    def send_events(self, tick: int) -> None:
        """Now, so that they come before the next message."""
        for player in self.players():
            player.send_events(self._backlogs[player.group], tick, self.rates.snapshot_ticks)
        self._backlogs = [Backlog() for _ in range(self.rates.groups)]

    def send_entities(self, roster: Roster) -> None:
        if added := roster.entities.catch_up():
            self.tell_all(added)

    def send_due(self, roster: Roster, turn: Turn) -> list[Player]:
        """Returns those who were sent a snapshot."""
        players, last, self.tick = self.players(), self.tick, turn.tick
        self._follow(players, roster)
        ticks, groups, turn.sparing = self.rates
        turn.snapshot_ticks, sent = ticks, []
        for group in range(groups):
            phase = group * ticks // groups
            if (turn.tick - phase) // ticks != (last - phase) // ticks:
                members = [each for each in players if each.group == group]
                if members:
                    self._send_to(group, members, roster, turn)
                self._backlogs[group] = Backlog()
                sent += members
        return sent

    def _send_to(self, group: int, members: list[Player], roster: Roster, turn: Turn) -> None:
        self.send_entities(roster)
        if changed := roster.new_items():
            self.tell_all(json_message(Kind.ITEMS, members=changed))
        replication = roster.look(group, [each.snapshots for each in members])
        for player in members:
            player.send_events(self._backlogs[group], turn.tick, turn.snapshot_ticks)
            player.send_snapshot(turn, replication, roster.members[player.id].version)

    def _follow(self, players: list[Player], roster: Roster) -> None:
        self._stage = stage_for(len(players), self._stage)
        self.rates = rates_at(self._stage, self._settings.tick_rate, self._settings.snapshot_ticks)
        if not roster.groups == len(self._backlogs) == self.rates.groups:
            self.send_events(self.tick)
            roster.regroup(self.rates.groups)
            for index, player in enumerate(players):
                player.group = index % self.rates.groups
