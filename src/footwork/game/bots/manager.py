"""The bots of one game, offline or on a server."""

from functools import partial

from footwork.character.profile import Profile
from footwork.game.bots.bot import Bot
from footwork.game.bots.crew import Crew
from footwork.simulation.simulation import Simulation
from footwork.view.pose import Pose, sample

# Seconds between one bot's start and the next's, so that those from one spawn don't run as one.
STAGGER = 2.0


class BotManager:
    """Its `steer` is to be the game's `on_tick`."""

    def __init__(self, simulation: Simulation, profile: Profile, count: int, crew: Crew) -> None:
        self._simulation, self._start = simulation, simulation.tick
        self.characters = [simulation.spawn(profile, name=f"Bot {number + 1}") for number in range(count)]
        self._poses: list[Pose] = []
        # Seed 0 is for a bot that plays in the player's place.
        self._bots = [
            Bot(each, crew, 1 + number, partial(self._others, each.id)) for number, each in enumerate(self.characters)
        ]

    def take_profile(self, profile: Profile) -> None:
        for character in self.characters:
            character.profile = profile

    def restart(self) -> None:
        self._start = self._simulation.tick
        for bot in self._bots:
            bot.restart()

    def steer(self) -> None:
        simulation, self._poses = self._simulation, []
        seconds, spawns = (simulation.tick - self._start) / simulation.tick_rate, max(len(simulation.level.spawns), 1)
        for number, bot in enumerate(self._bots):
            if simulation.character(bot.character.id) and seconds >= STAGGER * (number // spawns % 15):
                bot.character.input = bot.input()

    def _others(self, identity: int) -> list[Pose]:
        self._poses = self._poses or [sample(each).pose for each in self._simulation.characters]
        return [pose for pose in self._poses if pose.id != identity]
