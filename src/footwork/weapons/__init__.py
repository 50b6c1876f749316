"""Guns and the bow, and what they do to characters."""

from footwork.character.event import Impact
from footwork.character.move import Preview
from footwork.weapons.bow import Bow
from footwork.weapons.damage import Damage
from footwork.weapons.gun import Gun
from footwork.weapons.trigger import Guns

__all__ = ["Bow", "Damage", "Gun", "Guns", "Impact", "Preview"]
