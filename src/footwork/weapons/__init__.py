"""Guns, and what they do to characters."""

from footwork.character.event import Impact
from footwork.weapons.damage import Damage
from footwork.weapons.gun import Gun
from footwork.weapons.trigger import Guns

__all__ = ["Damage", "Gun", "Guns", "Impact"]
