"""Which manoeuvres are worth trying with a profile. It finds out by pressing each button on an empty floor."""

from typing import Final, final

from footwork.character.input import CLIMB, CROUCH, DASH, JUMP, SPRINT, Button
from footwork.character.profile import Profile
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, length, sub, zero
from footwork.navigation.manoeuvre import AT_EDGE, AT_ONCE, FAR, LET_GO, NEVER, Manoeuvre
from footwork.navigation.scout import Scout
from footwork.world.level import Level

# These need no aim.
BUTTONS: Final = (SPRINT, DASH, int(Button.USER1), int(Button.USER2), int(Button.USER3), int(Button.USER4))
LEAST_COYOTE: Final = 0.08  # seconds


@final
class Repertoire:
    """Each list has the surest first."""

    def __init__(self, profile: Profile, planar: bool) -> None:
        floor = Level(planar=planar)
        floor.add_box((-900.0, -9.0, -900.0), (900.0, 0.0, 900.0))
        self._scout = Scout(floor, profile)
        self._scout.stand(zero(), 0)
        self.rise = self.reach = 0.0  # metres, of its best jump
        self.hop = Manoeuvre(AT_ONCE, FAR)
        plain = self._landing(self.hop)
        jumps = [AT_ONCE] if self.reach > 0.0 else []
        near, middle = 4.0 * profile.body.radius, max(0.55 * self.reach, 6.0 * profile.body.radius)
        seconds = [each for each in (JUMP, *BUTTONS) if self._differs(Manoeuvre(AT_ONCE, FAR, 0, each), plain)]
        holds = [each for each in BUTTONS if self._differs(Manoeuvre(AT_ONCE, FAR, each), plain)]
        if "wall_slide" in profile.moves and JUMP not in seconds:
            seconds.append(JUMP)
        jump = profile.moves.get("jump")
        late_jumps = [AT_EDGE] if jump and getattr(jump.settings, "coyote_time", 0.0) >= LEAST_COYOTE else []

        self.at_wall = [Manoeuvre(when, reach) for when in jumps for reach in (near, FAR)]
        self.at_wall += [Manoeuvre(when, FAR, 0, each) for when in jumps for each in seconds]
        self.crawling = [Manoeuvre(NEVER, FAR, CROUCH)] if "crouch" in profile.moves else []
        self.at_danger = [Manoeuvre(when, reach) for when in jumps for reach in (near, middle, FAR)]
        longer = (0.5 * (middle + self.reach), FAR)
        self.at_danger += [Manoeuvre(when, reach, 0, each) for when in jumps for each in seconds for reach in longer]
        self.at_danger += [Manoeuvre(when, FAR, each) for when in [*jumps, NEVER] for each in holds]
        self.at_edge = [Manoeuvre(NEVER, LET_GO), Manoeuvre(NEVER, FAR), *self.at_danger]
        self.at_edge += [Manoeuvre(when, FAR, hold) for when in late_jumps for hold in [0, *holds]]
        self.at_edge += [Manoeuvre(when, FAR, 0, each) for when in late_jumps for each in seconds]
        self.overhead = [Manoeuvre(when, near, 0, each, True) for when in jumps for each in [0, *seconds]]
        self.overhead += [Manoeuvre(when, middle, 0, each) for when in jumps for each in seconds]
        self.in_place = [Manoeuvre(when, 0.0, 0, each) for when in jumps for each in [0, *seconds]]
        self.in_place.append(Manoeuvre(NEVER, 0.0, lift=-1.0))
        self.boarding = [Manoeuvre(when, FAR) for when in [NEVER, *jumps]]
        self.grasp = profile.body.height if {"ledge", "vault"} & profile.moves.keys() else profile.body.step_height
        self.by_ladder: list[Manoeuvre] = []
        if "climb" in profile.moves:
            self.by_ladder = [Manoeuvre(when, FAR, CLIMB) for when in [NEVER, *jumps]]
            self.by_ladder += [Manoeuvre(when, near, CLIMB, each) for when in jumps for each in [0, *seconds]]

    def _landing(self, manoeuvre: Manoeuvre) -> Vec:
        scout = self._scout
        if scout.attempt(manoeuvre, (1.0, 0.0, 0.0), STATIC, zero()) > 0.0:
            self.rise, self.reach = max(self.rise, scout.path.high[1]), max(self.reach, scout.path.high[0])
        return scout.actor.moving.position

    def _differs(self, manoeuvre: Manoeuvre, plain: Vec) -> bool:
        return length(sub(self._landing(manoeuvre), plain)) > 0.3 * self._scout.actor.profile.body.radius
