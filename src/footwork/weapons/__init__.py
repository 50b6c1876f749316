"""Guns and the bow, and all that a weapon of your own needs beside `footwork.moves`."""

from footwork.character.event import Impact
from footwork.character.move import Preview
from footwork.character.queries.shot import Shot
from footwork.combat.damage import Damage
from footwork.weapons.bow import Bow
from footwork.weapons.gun import Gun
from footwork.weapons.guns import Guns
from footwork.weapons.projectile import Projectile

__all__ = ["Bow", "Damage", "Gun", "Guns", "Impact", "Preview", "Projectile", "Shot"]
