"""A server with bots, as `serve` and `play --online` run it."""

from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.game.bots.manager import BotManager
from footwork.net.server.server import Server


class Host:
    def __init__(self, server: Server, profile: Profile, bots: int) -> None:
        self.server = server
        self._bots = BotManager(server.simulation, profile, bots)

    def update(self, dt: float) -> list[Event]:
        return [event for step in self._bots.steps(dt) for event in self.server.update(step)]
