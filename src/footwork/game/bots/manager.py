"""The bots of one simulation, offline or on a server."""

from collections.abc import Iterator

from footwork.character.profile import Profile
from footwork.game.bots import bot_for
from footwork.simulation.simulation import Simulation
from footwork.view.pose import platform_poses, sample

# Seconds between one bot's start and the next's, so that those from one spawn don't run as one.
STAGGER = 2.0


class BotManager:
    def __init__(self, simulation: Simulation, profile: Profile, count: int) -> None:
        self._simulation, self._profile = simulation, profile
        self.characters = [simulation.spawn(profile, name=f"Bot {number + 1}") for number in range(count)]
        self.restart()

    def take_profile(self, profile: Profile) -> None:
        self._profile = profile
        for character in self.characters:
            character.profile = profile

    def restart(self) -> None:
        """The bots forget their plans and their enemies."""
        # Seed 0 is for a bot that plays in the player's place.
        self._bots = [bot_for(self._simulation.level, 1 + n, self._profile) for n in range(len(self.characters))]
        self._seconds = 0.0

    def steps(self, dt: float) -> Iterator[float]:
        """Cuts a frame into steps of about a tick, so that the bots steer as well under a slow window as without one.

        It gives them their inputs before each. The caller then runs the simulation for that long.
        """
        rate = self._simulation.tick_rate
        steps = min(max(round(dt * rate), 1), rate // 4) if self._bots else 1
        for _ in range(steps):
            if self._bots:
                self._steer(dt / steps)
            yield dt / steps

    def _steer(self, dt: float) -> None:
        simulation = self._simulation
        self._seconds += dt
        platforms = platform_poses(simulation, 1.0)
        present = simulation.characters if self._profile.weapons else self.characters
        poses = {character.id: sample(character).pose for character in present}
        spawns = max(len(simulation.level.spawns), 1)
        for number, (character, bot) in enumerate(zip(self.characters, self._bots, strict=True)):
            if character.id in poses and self._seconds > STAGGER * (number // spawns % 15):
                pose = poses[character.id]
                others = [other for other in poses.values() if other is not pose] if pose.weapon else []
                character.input = bot.choose(dt, pose, platforms, others)
