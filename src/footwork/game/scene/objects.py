"""A scene's objects: the characters, with all that they hold and shoot, and the props. 3D and 2D draw the same."""

from collections.abc import Sequence
from dataclasses import replace

from footwork.character.event import Event
from footwork.character.move import Preview
from footwork.game.models.archery import StuckArrows, add_arrow, add_rope, arrows_of, preview_sprites
from footwork.game.models.figure import RADIUS, Figure, ghost_model, suit_of
from footwork.game.models.gunfire import effect_sprites, flash_sprites
from footwork.game.models.hands import Hands
from footwork.game.models.hook import hook_models
from footwork.game.models.pieces import Model, Pieces
from footwork.game.models.rope import rope_curve
from footwork.game.models.sprites import Sprite
from footwork.game.playable import Playable
from footwork.game.scene.effects import Effects, style_of
from footwork.game.scene.entities import InView
from footwork.game.scene.queries import WorldQueries
from footwork.geometry.vector import Vec, sub
from footwork.view.camera import Camera
from footwork.view.pose import Pose, PropPose, is_planar
from footwork.weapons.bow import PLAIN, ROPE

PROPS = [(1.0, 0.45, 0.5), (1.0, 0.82, 0.3), (0.45, 0.85, 1.0), (0.75, 0.6, 1.0)]
NEAR_ROPE = 0.5  # of its thickness, when it passes just before the eye


class SceneObjects:
    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        self._figures: dict[int, Figure] = {}
        self._hands = Hands()
        self._stuck = StuckArrows(queries)
        self._held: dict[int, str] = {}  # the style of each one's gun
        self._props: Sequence[PropPose] = ()
        self._preview: Preview | None = None
        self.poses: Sequence[Pose] = ()
        self.carries: dict[int, Vec] = {}  # the velocity of the ground under each

    def follow(self, game: Playable, poses: Sequence[Pose], events: Sequence[Event], dt: float) -> None:
        """The player comes first."""
        self.poses, self._props, self._preview = poses, game.props, game.preview
        gunners = [pose for pose in poses if pose.weapon not in ("", PLAIN, ROPE)]
        self._held = {pose.id: style_of(game.profile.weapons, pose.weapon) for pose in gunners}
        self.carries = {pose.id: self._queries.carry(pose, dt) for pose in poses}
        self._hands.follow(replace(poses[0], velocity=sub(poses[0].velocity, self.carries[poses[0].id])), dt)
        self._stuck.update(dt, events, poses)
        self._figures = {pose.id: self._figures.get(pose.id) or Figure(pose) for pose in poses}
        for pose in poses:
            self._figures[pose.id].follow(pose, self.carries[pose.id], dt)

    def restart(self) -> None:
        self._stuck = StuckArrows(self._queries)

    def figure(self, pose: Pose) -> tuple[list[Model], Vec]:
        """What to draw, and where its cable or its rope is held."""
        return self._figures[pose.id].build(self._held.get(pose.id))

    def hands(self, camera: Camera) -> tuple[list[Model], Vec]:
        """The same, of the player in first person."""
        return self._hands.build(camera, self.poses[0], self._held.get(self.poses[0].id))

    def equipment(self, pose: Pose, hand: Vec, boldness: float = 1.0, thin_rope: bool = False) -> list[Model]:
        """A character's hook, rope and arrows. `boldness` thickens them, for a view from afar."""
        pieces, size = Pieces(), pose.radius / RADIUS
        for arrow in arrows_of(pose):
            add_arrow(pieces, arrow, size, boldness)
        curve = rope_curve(pose, hand, self._queries.ray_distance)
        add_rope(pieces, pose, curve, size, NEAR_ROPE if thin_rope else boldness)
        return [pieces.model(), *hook_models(pose, hand, boldness)]

    def world_models(self, ghost: Pose | None, in_view: InView | None = None, boldness: float = 1.0) -> list[Model]:
        """Props, stuck arrows and the ghost."""
        pieces = Pieces()
        for index, prop in enumerate(self._props):
            if in_view is None or in_view(prop.position, prop.radius):
                pieces.ball(prop.position, (prop.radius,) * 3, PROPS[index % len(PROPS)])
        for arrow in self._stuck.arrows:
            add_arrow(pieces, arrow, self.poses[0].radius / RADIUS, boldness)
        return [pieces.model(), ghost_model(ghost)] if ghost else [pieces.model()]

    def sprites(self, effects: Effects, camera: Camera, own_flash: bool) -> list[Sprite]:
        player = self.poses[0]
        sprites = effect_sprites(effects, camera, is_planar(player), {pose.id: suit_of(pose) for pose in self.poses})
        for pose in self.poses[not own_flash :]:
            if pose.alive and (flash := effects.flashes.get(pose.id)):
                sprites += flash_sprites(flash, pose.muzzle, pose.look, camera)
        return sprites + (preview_sprites(self._preview, player, camera) if self._preview else [])
