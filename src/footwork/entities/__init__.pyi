# Written by tools/stubs.py.
from footwork.argument_types import VectorLike
from footwork.character.body import Body as Body
from footwork.entities.breakable import Breakable as _Breakable
from footwork.entities.crumble import Crumble as _Crumble
from footwork.entities.door import Door as _Door
from footwork.entities.hurt import Hurt as _Hurt
from footwork.entities.launch import Launch as _Launch
from footwork.entities.match import Match as _Match
from footwork.entities.pickup import Pickup as _Pickup
from footwork.entities.push import Push as _Push
from footwork.entities.pushable import Pushable as _Pushable
from footwork.entities.switch import Switch as _Switch
from footwork.entities.teleport import Teleport as _Teleport
from footwork.entities.water import Water as _Water
from footwork.entity.entity import Entity as Entity
from footwork.entity.entity import EntityDamage as EntityDamage
from footwork.state.fields import sequence as sequence
from footwork.state.fields import shown as shown
from footwork.state.settings import choice as choice
from footwork.state.settings import item_name as item_name
from footwork.state.settings import setting as setting
from footwork.world.behavior import Behavior as Behavior

class Breakable(_Breakable):
    """Goes once it has taken `health` in damage or, with `bump`, when a head hits it from below."""

    def __init__(
        self,
        *,
        health: float = 1.0,
        bump: bool = False,
        item: str = '',
    ) -> None: ...

class Crumble(_Crumble):
    """Gives way `delay` seconds after it is stood on, and comes back after `respawn` seconds."""

    def __init__(
        self,
        *,
        delay: float = 0.5,
        respawn: float = 3.0,
    ) -> None: ...

class Door(_Door):
    """Slides by `offset` while every switch named `opened_by` is on. Or else `USE` opens it, given its `key`."""

    def __init__(
        self,
        *,
        offset: VectorLike = (0.0, 3.0, 0.0),
        speed: float = 4.0,
        opened_by: str = '',
        key: str = '',
        close_after: float = 0.0,
    ) -> None: ...

class Hurt(_Hurt):
    """Deals `damage` to whoever touches it: at once, and again every `interval` seconds."""

    def __init__(
        self,
        *,
        damage: float = 25.0,
        interval: float = 0.5,
    ) -> None: ...

class Launch(_Launch):
    """Throws whoever touches it at `velocity`. With `keep_speed`, they keep what they have across that direction."""

    def __init__(
        self,
        *,
        velocity: VectorLike = (0.0, 15.0, 0.0),
        keep_speed: bool = False,
    ) -> None: ...

class Match(_Match):
    """Runs rounds among the characters whose profile has `[team]`. Give it to an entity with no shape."""

    def __init__(
        self,
        *,
        teams: int = 2,
        score_limit: int = 20,
        time_limit: float = 300.0,
        result_time: float = 8.0,
    ) -> None: ...

class Pickup(_Pickup):
    """Gives the first to touch it `count` of an `item`, and heals by `heal`. It comes back after `respawn` seconds."""

    def __init__(
        self,
        *,
        item: str = '',
        count: int = 1,
        heal: float = 0.0,
        respawn: float = 0.0,
    ) -> None: ...

class Push(_Push):
    """Carries whoever is in it along at `velocity`, on top of their own, and speeds them up by `acceleration`."""

    def __init__(
        self,
        *,
        velocity: VectorLike = (0.0, 0.0, 0.0),
        acceleration: VectorLike = (0.0, 0.0, 0.0),
    ) -> None: ...

class Pushable(_Pushable):
    """A box that characters push at up to `speed`. It falls, rides and stacks. Lost or crushed, it goes home."""

    def __init__(
        self,
        *,
        speed: float = 2.5,
        gravity: float = 20.0,
    ) -> None: ...

class Switch(_Switch):
    """Is `on` while a character or a crate presses it, and `hold` seconds more; or for good; or by turns on `USE`."""

    def __init__(
        self,
        *,
        mode: str = 'plate',
        hold: float = 0.0,
    ) -> None: ...

class Teleport(_Teleport):
    """Sends whoever walks into it to the point `to`, or to the foot of the entity named `target`."""

    def __init__(
        self,
        *,
        to: VectorLike = (0.0, 0.0, 0.0),
        target: str = '',
    ) -> None: ...

class Water(_Water):
    """Reports a `splash` as a character comes in or goes out. A move finds it by `body.touching("water")`."""

    def __init__(
        self,
    ) -> None: ...

__all__ = ['Behavior', 'Body', 'Breakable', 'Crumble', 'Door', 'Entity', 'EntityDamage', 'Hurt', 'Launch', 'Match', 'Pickup', 'Push', 'Pushable', 'Switch', 'Teleport', 'Water', 'choice', 'item_name', 'sequence', 'setting', 'shown']
