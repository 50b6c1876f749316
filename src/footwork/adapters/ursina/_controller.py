"""`FirstPersonController`."""

from dataclasses import replace
from typing import Any, Unpack

import ursina
from panda3d import core
from ursina import Entity, application, camera, held_keys, mouse, scene
from ursina.models.procedural.capsule import Capsule

import footwork as fw
from footwork import arguments
from footwork.adapters._driver import Driver, Game, ServerOptions, sync_objects
from footwork.adapters._entities import EntityObjects
from footwork.adapters._geoms import entity_node
from footwork.adapters._tuning import setting
from footwork.adapters.ursina._scenery import Colliders, flip
from footwork.geometry.vector import Vec, cross, dot, length, sub
from footwork.view.entities import EntityPose

# The fall of Ursina's own controller at gravity=1, in m/s².
GRAVITY = 25.0
# Its size, speed and jump, which is as high for a tap as for a long press.
LIKE_URSINA = {
    "body": {"height": 2.0, "step_height": 0.5, "gravity": GRAVITY},
    "walk": {"speed": 5.0, "air_control": 1.0},
    "jump": {"height": 2.0, "release_keep": 1.0},
}
# Its settings that have no counterpart, with their defaults.
UNUSED = {"jump_up_duration": 0.5, "fall_after": 0.35}
BUTTONS = {
    "left control": fw.Button.CROUCH,
    "c": fw.Button.CROUCH,
    "left shift": fw.Button.CLIMB | fw.Button.SPRINT,
    "x": fw.Button.DASH,
    "e": fw.Button.HOOK,
    "q": fw.Button.BLAST,
    "f": fw.Button.USE,
    "r": fw.Button.RELOAD,
    "left mouse": fw.Button.FIRE,
    "right mouse": fw.Button.AIM,
}


def _setting(name: str, label: str, doc: str, unit: float = 1.0) -> Any:
    def read(self: "FirstPersonController") -> float:
        return float(setting(self._driver.profile, label)) / unit

    def write(self: "FirstPersonController", value: float) -> None:
        self._driver.tune(name, {label: arguments.number(value, name, 0.0) * unit})

    return property(read, write, doc=doc)


class FirstPersonController(Entity):  # type: ignore[misc]
    """Takes the place of Ursina's. Any attribute can be given as a keyword.

    `profile` gives it other moves. `game` is what `fw.connect` returns, or a `fw.Local` with a level of your own.
    A `camera_distance` makes it third person, with any `camera_shoulder` to the right.
    """

    speed: float = _setting("speed", "walk.speed", "How fast it walks, in metres a second.")
    jump_height: float = _setting("jump_height", "jump.height", "How high it jumps, in metres.")
    gravity: float = _setting("gravity", "body.gravity", "How hard it falls, where 1 is 25 m/s².", GRAVITY)

    def __init__(
        self, height: float | None = None, *, profile: fw.Profile | None = None, game: "Game | None" = None, **more: Any
    ) -> None:
        if profile is not None and game is not None:
            raise fw.FootworkError("give a profile or a game, not both: a game has its own profile")
        profile = fw.load_profile(LIKE_URSINA) if profile is None else profile
        arguments.instance(profile, fw.Profile, "profile")
        self._colliders = Colliders(lambda: self.traverse_target, self._ignored)
        self._driver = Driver(game, profile, self._colliders, self._feet)
        self.cursor = Entity(parent=camera.ui, model="circle", color=ursina.color.white, scale=0.008)
        super().__init__()
        self.mouse_sensitivity = ursina.Vec2(40, 40)
        self.traverse_target, self.ignore_list = scene, [self]
        self.jump_up_duration, self.fall_after = UNUSED.values()
        self.buttons, self.slot = dict(BUTTONS), 0
        self.direction = ursina.Vec3(0, 0, 0)
        self.grounded, self.jumping, self.air_time = False, False, 0.0
        self.events: list[fw.Event] = []
        self.others: dict[int, Entity] = {}
        self.crushable = False
        self.camera_distance = self.camera_shoulder = 0.0
        self.figure: Entity | None = None  # the player's own, in third person
        self._entity_root = Entity()
        self._shown_entities = EntityObjects(self._add_entity, _place_entity, _destroy_with_children)
        self.entities: dict[int, Entity] = self._shown_entities.objects
        self._tapped: set[str] = set()
        self._jump_asked = self._jump_held = False
        self._yaw = self._shown_heading = self._shown_roll = 0.0
        self._shown_feet: Vec | None = None
        self._camera_transform: object = None
        if height is not None:
            self.height = height
        self._shown_eye = self.height
        self.camera_pivot = Entity(parent=self, y=self._shown_eye)
        camera.parent, camera.position, camera.rotation, camera.fov = self.camera_pivot, (0, 0, 0), (0, 0, 0), 90
        self._standby = Entity(ignore_paused=True, update=self._stay_online)
        for name, value in more.items():
            setattr(self, name, value)

    @property
    def game(self) -> Game:
        """The `fw.Local` or the client that it plays in."""
        return self._driver.game

    @property
    def height(self) -> float:
        """How tall its body is, in metres."""
        return self._driver.profile.body.height

    @height.setter
    def height(self, value: float) -> None:
        height, body = arguments.number(value, "height", 0.02, 1000.0), self._driver.profile.body
        fitted = {"body.radius": min(body.radius, height / 2), "body.step_height": min(body.step_height, height / 2)}
        self._driver.tune("height", {"body.height": height, **fitted})

    def make_server(self, **options: Unpack[ServerOptions]) -> "fw.Server":
        """A server of this scene and these settings, on which players start here. `options` are `fw.Server`'s."""
        return self._driver.make_server(self._colliders.fixed_level(), options)

    def make_other(self, pose: fw.Pose) -> Entity:
        """The entity that shows another player, with its feet at its origin. Replace this to use your own."""
        figure, width = Entity(), 2 * pose.radius
        tint = ursina.color.hsv(25 + 137 * pose.id % 360, 0.65, 0.95)
        Entity(parent=figure, model=Capsule(pose.height / width), scale=width, y=pose.height / 2, color=tint)
        visor = (0, pose.height - pose.radius, 0.6 * pose.radius)
        size = (0.75 * width, 0.3 * width, width / 2)
        Entity(parent=figure, model="sphere", position=visor, scale=size, color="#222233")
        return figure

    def make_entity(self, pose: EntityPose) -> "Entity | None":
        """What shows one of the game's entities, round its origin, or None for none. Replace this to use your own."""
        figure = Entity()
        entity_node(pose, mirrored=True).reparent_to(figure)
        return figure

    def jump(self) -> None:
        """Jump now, or on landing if that is soon."""
        self._jump_asked = True

    def land(self) -> None:
        """Called on landing, for a subclass to extend."""
        self.jumping, self.air_time = False, 0.0

    def input(self, key: str) -> None:
        """Ursina calls this with each key that goes down or up."""
        self._tapped.add(key.removesuffix(" down"))
        if key == "space":
            self.jump()

    def update(self) -> None:
        """Ursina calls this once a frame. It reads the keys and the mouse, and moves."""
        self._heed_changes()
        self._yaw -= mouse.velocity[0] * self.mouse_sensitivity[1]
        tilt = self.camera_pivot.rotation_x - mouse.velocity[1] * self.mouse_sensitivity[0]
        self.camera_pivot.rotation_x = min(max(tilt, -90.0), 90.0)
        right, forward = held_keys["d"] - held_keys["a"], held_keys["w"] - held_keys["s"]
        self._advance((right, forward), self._held_buttons())
        self.direction = ursina.Vec3(self.right * right + self.forward * forward).normalized()

    def on_enable(self) -> None:
        """Takes the mouse and the camera."""
        self._grab_mouse(True)
        if self._camera_transform is not None:
            camera.parent, camera.transform = self.camera_pivot, self._camera_transform

    def on_disable(self) -> None:
        """Lets the mouse and the camera go."""
        self._grab_mouse(False)
        if self.is_ancestor_of(camera):
            self._camera_transform = camera.transform
            camera.world_parent = scene

    def on_destroy(self) -> None:
        """Closes its game, and destroys the entities that it made."""
        self.on_disable()
        self._driver.close()
        self._colliders.close()
        for entity in (self.cursor, self._standby, self.camera_pivot, self._entity_root, *self.others.values()):
            _destroy_with_children(entity)

    def _grab_mouse(self, grabbed: bool) -> None:
        if not self.cursor.is_empty():  # clearing the scene destroys it first
            self.cursor.enabled = grabbed
        if application.window_type == "onscreen":
            mouse.locked = grabbed
            if grabbed:
                mouse.position = (0, 0)  # or its distance from the middle would turn the view

    def _ignored(self) -> list[Entity]:
        return [self, camera, self._entity_root, *self.others.values(), *self.ignore_list]

    def _add_entity(self, pose: EntityPose) -> "Entity | None":
        if (figure := self.make_entity(pose)) is not None:
            figure.parent = self._entity_root
        return figure

    def _feet(self) -> Vec:
        x, y, z = self.get_pos(scene)
        return (x, y, -z)

    def _heed_changes(self) -> None:
        """What the game's code has done to this entity and to the scene since the last frame."""
        for name, default in UNUSED.items():
            if getattr(self, name) != default:
                self._driver.say(name, f"{name} does nothing: a jump is an arc, set by jump_height and gravity")
        if not self.get_scale(scene).almost_equal((1, 1, 1), 1e-3):
            self._driver.say("scale", "scale doesn't resize the controller's body: set height, or scale a child")
        restart = self._driver.restart()
        if restart == "load" and isinstance(self.game, fw.Local):
            self._yaw, self.camera_pivot.rotation_x = self.game.character.input.yaw, -self.game.character.input.pitch
        self._yaw -= self.world_rotation_y - self._shown_heading
        self._shown_heading = self.world_rotation_y
        self._driver.follow_scenery(self.crushable)
        afresh = restart == ""
        if self._shown_feet is not None and self._feet() != self._shown_feet:
            afresh |= self._driver.teleport(self._feet())
        if afresh:  # the turns that platforms gave are forgotten, and a held key would count as pressed again
            self._yaw, self._jump_held = -self.world_rotation_y, False

    def _held_buttons(self) -> int:
        self._jump_held = self._jump_asked or (self._jump_held and bool(held_keys["space"]))
        held = int(fw.Button.JUMP) if self._jump_held else 0
        for key, button in self.buttons.items():
            held |= button if held_keys[key] or key in self._tapped else 0
        self._jump_asked, self._tapped = False, set()
        return held

    def _stay_online(self) -> None:
        """A server can't be paused, and drops a player that it doesn't hear from."""
        paused = application.paused and not self.ignore_paused
        if self._driver.online and (paused or self.ignore or not self.enabled or self.has_disabled_ancestor()):
            self._advance((0, 0), 0)

    def _advance(self, move: tuple[float, float], buttons: int) -> None:
        dt = ursina.time.dt_unscaled if self._driver.online else ursina.time.dt
        wish = fw.Input(move, yaw=self._yaw, pitch=-self.camera_pivot.rotation_x, buttons=buttons, slot=self.slot)
        self.events = self._driver.update(dt, wish)
        for entity, pose in sync_objects(self.others, self.game.others, self.make_other, _destroy_with_children):
            _place(entity, pose)
        self._shown_entities.update(self.game.entities)
        if self.game.state == "playing":
            self._show(self.game.player, self.game.camera)
            self.air_time += 0.0 if self.grounded else dt
            for kind in [event.kind for event in self.events if event.character == self.game.player.id]:
                self.jumping |= kind == "jump"
                if kind == "land":
                    self.land()

    def _show(self, pose: fw.Pose, view: fw.Camera) -> None:
        self._show_from_behind(pose, view)
        # The camera hangs from this entity, so it turns with the look even where the figure doesn't.
        _place(self, replace(pose, forward=cross(pose.up, view.without(roll=True).right)))
        self.grounded, self._shown_feet, self._shown_heading = pose.grounded, self._feet(), self.world_rotation_y
        # By differences, which keeps any offset that the game has given the pivot.
        eye = dot(sub(view.eye, pose.position), pose.up)
        self.camera_pivot.y += eye - self._shown_eye
        self.camera_pivot.rotation_z -= view.roll - self._shown_roll
        self._shown_eye, self._shown_roll = eye, view.roll

    def _show_from_behind(self, pose: fw.Pose, view: fw.Camera) -> None:
        if not (self.camera_distance or self.figure):
            return
        if self.figure is None:
            self.figure = self.make_other(pose)
            self.figure.parent = self._entity_root
        _place(self.figure, pose)
        near = getattr(camera, "clip_plane_near", 0.1)  # with no window it has none
        behind = view.follow(self.camera_distance, self.camera_shoulder, near=near)
        offset = sub(behind.eye, view.eye)
        camera.position = (dot(offset, view.right), dot(offset, view.up), dot(offset, view.forward))
        self.figure.visible = length(offset) > 2 * pose.radius


def _place(entity: Entity, pose: fw.Pose) -> None:
    turn = core.LQuaternion()
    core.look_at(turn, flip(pose.forward), flip(pose.up))
    entity.set_pos_quat(scene, flip(pose.position), turn)


def _place_entity(figure: Entity, pose: EntityPose) -> None:
    x, y, z, w = pose.rotation
    figure.set_pos_quat(scene, flip(pose.position), core.LQuaternion(w, -x, -y, z))
    figure.visible = pose.visible


def _destroy_with_children(entity: Entity) -> None:
    if not entity.is_empty():
        for child in list(entity.children):
            _destroy_with_children(child)
        ursina.destroy(entity)
