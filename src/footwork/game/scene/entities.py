"""Chooses which entities to draw, and in how much detail, so that a frame's cost has a limit however many there are."""

from collections.abc import Callable, Container, Sequence
from math import dist, hypot
from typing import NamedTuple

from footwork.game.models.entities import EntityModel
from footwork.game.models.pieces import Model
from footwork.game.models.place import Place
from footwork.game.models.sprites import Shape, Sprite
from footwork.game.scene.effects import Weapons, style_of
from footwork.geometry.vector import Vec, add_scaled, scale
from footwork.levels.looks import color_of, kind_of
from footwork.view.camera import Camera
from footwork.view.entities import EntityPose, spec_of
from footwork.world.level import Level, layout_of

# All of these go to the entities that look largest.
SHORTLIST = 1500
MAX_DRAWN = 600
DETAIL_PIECES = 300
CLEAR_OF_EYE = 2.0  # metres, within which a projectile would fill the view
RANK_AGAIN = 4.0  # metres that the eye goes before the shortlist is made afresh

InView = Callable[[Vec, float], bool]  # whether a ball may show


class Seen(NamedTuple):
    pose: EntityPose
    radius: float
    dot: Vec | None  # the colour of a pick-up, which from afar is only a dot


class Drawn(NamedTuple):
    models: list[Model]
    sprites: list[Sprite]
    pictures: list[tuple[int, Place]]


class SceneEntities:
    def __init__(self, level: Level, weapons: Weapons) -> None:
        self._gear = {
            getattr(gun, key): (style_of(weapons, name), key == "item")
            for name, gun in weapons.items()
            for key in ("ammo", "item")
            if getattr(gun, key, "")
        }
        self.match: EntityPose | None = None
        self._planar, self._gravity = level.planar, layout_of(level).gravity
        self._modelled = _modelled_in(level)
        self._poses: dict[int, EntityPose] = {}
        self._visible: dict[int, Seen] = {}
        self._shortlist: set[int] = set()
        self._ranked_at: Vec | None = None
        self._seconds = 0.0
        self.tangible: dict[int, EntityPose] = {}  # those that a ray or the use key can meet

    def follow(self, poses: Sequence[EntityPose], dt: float) -> None:
        self._seconds += dt
        known = self._poses
        changed = [pose for pose in poses if known.get(pose.id) is not pose]  # one at rest keeps its pose
        known |= {pose.id: pose for pose in changed}
        for identity in known.keys() - {pose.id for pose in poses} if len(known) > len(poses) else ():
            del known[identity]
            self._forget(identity)
        for pose in changed:
            self._forget(pose.id)
            spec = spec_of(pose)
            if "match.round" in pose.shown:
                self.match = pose
            if pose.shape and (pose.solid or "use" in spec.hooks or "hurt" in spec.hooks):
                self.tangible[pose.id] = pose
            if pose.shape and pose.visible:
                dot = color_of(spec) if kind_of(spec) == "pickup" and not pose.solid else None
                self._visible[pose.id] = Seen(pose, 0.5 * hypot(*pose.size[: 2 if self._planar else 3]), dot)
                self._shortlist.add(pose.id)

    def drawn(self, camera: Camera, in_view: InView, pictured: Container[int] = ()) -> Drawn:
        """Those that are `pictured` have art, so they are only placed."""
        eye = camera.eye

        def smallness(seen: Seen) -> float:
            return dist(seen.pose.position, eye) / (seen.radius + 1e-9)

        if self._ranked_at is None or dist(eye, self._ranked_at) > RANK_AGAIN or len(self._shortlist) > 2 * SHORTLIST:
            ranked = sorted(self._visible.values(), key=smallness)
            self._shortlist, self._ranked_at = {seen.pose.id for seen in ranked[:SHORTLIST]}, eye
        listed = [self._visible[identity] for identity in self._shortlist]
        shown = sorted([seen for seen in listed if in_view(seen.pose.position, seen.radius + 1.0)], key=smallness)
        models, sprites, pictures, spare = [], [], [], DETAIL_PIECES
        for pose, radius, dot in shown[:MAX_DRAWN]:
            at = pose.position
            if "projectile" in pose.behaviors and dist(at, eye) < CLEAR_OF_EYE:
                continue
            if pose.id in pictured:
                pictures.append((pose.id, self._model(pose).place()))
            elif dot and spare <= 0:
                start, end = (add_scaled(at, camera.right, way * 0.7 * radius) for way in (-1.0, 1.0))
                side = scale(camera.up, 0.7 * radius)
                sprites.append(Sprite(Shape.SPOT, start, end, side, side, dot, (1.0, 1.0)))
            else:
                built = self._model(pose).build(detailed=spare > 0)
                spare -= 2 + len(built[-1].pieces)
                models += built
        return Drawn(models, sprites, sorted(pictures))

    def _model(self, pose: EntityPose) -> EntityModel:
        up = self._gravity.up(self._gravity.enter(pose.position, ()), pose.position)
        return EntityModel(pose, up, self._planar, self._seconds, pose.id in self._modelled, self._gear)

    def _forget(self, identity: int) -> None:
        self.match = None if self.match and self.match.id == identity else self.match
        self.tangible.pop(identity, None)
        self._visible.pop(identity, None)
        self._shortlist.discard(identity)


def _modelled_in(level: Level) -> set[int]:
    """The entities that a 3D file gives a look. An Empty has none, and nor has a box with no material."""
    specs = [] if level.planar else [layout_of(level).specs.get(each.entity or -1) for each in level.objects]
    return {spec.id for spec in specs if spec and (spec.shape == "mesh" or (spec.shape == "box" and spec.color))}
