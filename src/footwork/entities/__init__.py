"""The built-in behaviours, and all that one of your own needs beside the vector functions of `footwork.moves`."""

from footwork.character.body import Body
from footwork.entities.breakable import Breakable
from footwork.entities.crumble import Crumble
from footwork.entities.door import Door
from footwork.entities.hurt import Hurt
from footwork.entities.launch import Launch
from footwork.entities.match import Match
from footwork.entities.pickup import Pickup
from footwork.entities.push import Push
from footwork.entities.pushable import Pushable
from footwork.entities.switch import Switch
from footwork.entities.teleport import Teleport
from footwork.entities.water import Water
from footwork.entity.entity import Entity, EntityDamage
from footwork.state.fields import sequence, shown
from footwork.state.settings import choice, item_name, setting
from footwork.world.behavior import Behavior

__all__ = [
    "Behavior",
    "Body",
    "Breakable",
    "Crumble",
    "Door",
    "Entity",
    "EntityDamage",
    "Hurt",
    "Launch",
    "Match",
    "Pickup",
    "Push",
    "Pushable",
    "Switch",
    "Teleport",
    "Water",
    "choice",
    "item_name",
    "sequence",
    "setting",
    "shown",
]
