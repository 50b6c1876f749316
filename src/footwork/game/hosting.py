"""A server with bots, as `serve` and `play --online` run it."""

from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.game.bots import bot_for
from footwork.net.server import Server
from footwork.view.pose import platform_pose, sample

# Seconds between one bot's start and the next's, so that those on one route don't run as one.
STAGGER = 2.0


class Host:
    def __init__(self, server: Server, profile: Profile, bots: int) -> None:
        self.server = server
        simulation = server.simulation
        self._bots = [
            (simulation.spawn(profile, name=f"Bot {number + 1}"), bot_for(simulation.level, number))
            for number in range(bots)
        ]
        self._seconds = 0.0

    def update(self, dt: float) -> list[Event]:
        """In steps of at most a tick, so that the bots steer as well under a slow window as without one."""
        simulation, events = self.server.simulation, []
        steps = min(max(round(dt * simulation.tick_rate), 1), simulation.tick_rate // 4)
        for _ in range(steps):
            self._seconds += dt / steps
            platforms = [platform_pose(mover, 1.0) for mover in simulation._world.movers]
            for number, (character, bot) in enumerate(self._bots):
                if self._seconds > STAGGER * (number % 15):
                    character.input = bot.choose(dt / steps, sample(character).pose, platforms)
            events += self.server.update(dt / steps)
        return events
