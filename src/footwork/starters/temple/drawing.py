"""All that is seen. It reads poses and events, and never changes the game."""

import math
import random
from collections.abc import Callable

from ursina import Entity, Text, Vec3, camera, color, curve, destroy, time, window

import footwork as fw
from footwork.adapters.ursina import FirstPersonController, entity_from_level, flip

SHIRTS = ["#ff7a38", "#3f8cff", "#e858b8", "#48b868"]
INK, GOLD = "#2b2438", "#ffd23e"
SPARKS = {"pickup": "#58e8c8", "stomp": "#8e4ad0", "splash": "#d8f0ff", "found": GOLD, "damage": "#ff4838"}
HINT = "W A S D and the mouse move, Space jumps, Shift sprints, Escape quits"


def part(parent: Entity, model: str, tint: str, **place: object) -> Entity:
    return Entity(parent=parent, model=model, color=color.hex(tint), **place)


class Hero(Entity):  # type: ignore[misc]
    """A figure with its feet at its origin. Its animation comes from a pose alone, so it suits a friend too."""

    def __init__(self, pose: fw.Pose) -> None:
        super().__init__()
        shirt = SHIRTS[pose.id % len(SHIRTS)]
        self.trunk = Entity(parent=self, y=0.9)
        part(self.trunk, "sphere", shirt, y=0.2, scale=(0.62, 0.8, 0.45))
        part(self.trunk, "sphere", "#8a6040", position=(0, 0.25, -0.22), scale=(0.4, 0.45, 0.3))
        part(self.trunk, "sphere", "#f0c8a0", y=0.72, scale=0.42)
        part(self.trunk, "sphere", INK, position=(0, 0.78, -0.05), scale=(0.45, 0.38, 0.42))
        self.legs = [self.limb(INK, (x, -0.1, 0), 0.8) for x in (-0.14, 0.14)]
        self.arms = [self.limb(shirt, (x, 0.48, 0), 0.62) for x in (-0.36, 0.36)]
        self.wing = part(self.trunk, "sphere", "#f8f0e0", y=1.2, scale=(2.4, 0.12, 0.9))
        self.shadow = Entity(parent=self, model="circle", color=color.black33, rotation_x=90, scale=0.8)
        self.stride = 0.0

    def limb(self, tint: str, joint: tuple[float, float, float], length: float) -> Entity:
        return part(self.trunk, "cube", tint, position=joint, origin_y=0.5, scale=(0.17, length, 0.17))

    def show_pose(self, pose: fw.Pose, ground: fw.Hit | None) -> None:
        speed = math.hypot(pose.velocity[0], pose.velocity[2])
        self.stride += 1.8 * speed * time.dt
        swing = min(8 * speed, 50) * math.sin(self.stride) if pose.grounded or pose.mode == "swim" else 25
        reaches = pose.mode in ("ledge", "glide", "swim", "vault")
        for side, leg, arm in zip((-1, 1), self.legs, self.arms, strict=True):
            leg.rotation_x, arm.rotation_x = side * swing, -165 if reaches else -side * swing
        lean = 90 if not pose.alive else min(20 * speed, 70) if pose.mode == "swim" else 0
        self.trunk.rotation_x += (lean - self.trunk.rotation_x) * min(10 * time.dt, 1)
        self.trunk.y = pose.height / 2 if pose.alive else 0.25
        self.wing.enabled, self.shadow.enabled = pose.mode == "glide", ground is not None
        self.shadow.y = 0.02 + (ground.point[1] - pose.position[1] if ground else 0)


def spinning(tint: str, size: tuple[float, float, float]) -> Entity:
    thing = Entity()
    jewel = part(thing, "diamond", tint, scale=size)
    part(jewel, "diamond", "#ffffff", scale=(1.04, 0.3, 1.04))
    jewel.update = lambda: setattr(jewel, "rotation_y", jewel.rotation_y + 120 * time.dt)
    return thing


def sentry() -> Entity:
    thing = Entity()
    thing.head = part(thing, "sphere", "#8e4ad0", scale=1.15)
    part(thing.head, "cube", INK, y=-0.35, scale=(0.8, 0.2, 0.8))
    for x in (-0.17, 0.17):
        part(thing.head, "sphere", "#ffffff", position=(x, 0.12, 0.4), scale=0.26)
        part(thing.head, "sphere", INK, position=(x, 0.12, 0.51), scale=0.11)
    return thing


# By behaviour. Anything else is drawn as the shape that it has in the level.
MODELS: dict[str, Callable[[], Entity]] = {
    "pickup": lambda: spinning("#28c8a8", (0.55, 0.5, 0.55)),
    "idol": lambda: spinning(GOLD, (1.2, 1.2, 1.2)),
    "sentry": sentry,
}


class Player(FirstPersonController):
    """It reads the keys, runs the game and moves the camera. We give it our own models."""

    def make_other(self, pose: fw.Pose) -> Entity:
        return Hero(pose)

    def make_entity(self, pose: fw.EntityPose) -> Entity:
        kind = pose.behaviors[0]
        return MODELS[kind]() if kind in MODELS else super().make_entity(pose)


class Picture(Entity):  # type: ignore[misc]
    """Ursina calls its `update` once a frame, after the player's."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player, self.seconds = player, 0.0
        self.level: fw.Level | None = None
        self.scenery = Entity()
        player.cursor.visible = False
        window.color = color.hex("#a8dcf8")
        Entity(model="plane", color=color.hex("#2c78c0"), scale=900, y=-5)
        self.water = Entity(parent=camera.ui, model="quad", color=color.rgba(0.1, 0.5, 0.9, 0.35), scale=4, z=1)
        self.score, self.words = (Text(origin=(0, 0), y=y, scale=1.4) for y in (0.45, -0.42))
        self.banner = Text(origin=(0, 0), y=0.25, scale=3, color=color.hex(GOLD))

    def update(self) -> None:
        player, game = self.player, self.player.game
        self.seconds += time.dt
        if game.level is not self.level:  # a client's comes when it has joined
            destroy(self.scenery)
            self.level, self.scenery = game.level, entity_from_level(game.level)
        heroes = [game.player, *game.others]
        for hero in heroes:
            if figure := player.others.get(hero.id, player.figure):
                figure.show_pose(hero, game.raycast(hero.center, (0, -1, 0), 30))
        for thing in game.entities:
            self.show_thing(thing)
        for event in player.events:
            if event.kind in SPARKS:
                throw_sparks(flip(event.point), SPARKS[event.kind])
        self.water.enabled = any(
            "water" in each.behaviors and holds(each, flip(camera.world_position)) for each in game.entities
        )
        self.show_words(heroes)

    def show_thing(self, thing: fw.EntityPose) -> None:
        model = self.player.entities[thing.id]
        if "sentry" in thing.behaviors:
            x, _, z = flip(thing.shown["sentry.heading"])
            model.head.rotation_y, model.head.y = math.degrees(math.atan2(x, z)), 0.05 * math.sin(9 * self.seconds)
        elif "switch" in thing.behaviors:
            model.get_child(0).set_color_scale(color.hex("#58d868" if thing.shown["switch.on"] else "#e84a4a"))

    def show_words(self, heroes: list[fw.Pose]) -> None:
        game = self.player.game
        gems, own = sum(hero.items.get("gem", 0) for hero in heroes), game.player
        signs = [
            each for each in game.level.objects if each.kind == "Sign" and math.dist(each.position, own.center) < 5
        ]
        sign = min(signs, key=lambda each: math.dist(each.position, own.center), default=None)
        words = str(sign.properties["text"]) if sign else HINT * (self.seconds < 10)
        write(self.words, words if game.state == "playing" else game.state.capitalize())
        write(self.score, f"Health {own.health:.0f}     Gems {gems}")
        write(self.banner, "The idol is yours!" * any(each.shown.get("idol.found") for each in game.entities))


def throw_sparks(at: tuple[float, float, float], tint: str) -> None:
    for _ in range(12):
        spark = Entity(model="cube", color=color.hex(tint), position=at, scale=0.08)
        way = Vec3(*[random.uniform(-1.3, 1.3) for _ in "xyz"])
        spark.animate_position(spark.position + way, 0.4, curve=curve.out_quad)
        destroy(spark, 0.4)


def holds(thing: fw.EntityPose, point: tuple[float, float, float]) -> bool:
    return all(abs(at - middle) < side / 2 for at, middle, side in zip(point, thing.position, thing.size, strict=True))


def write(label: Text, words: str) -> None:
    """Ursina makes a text afresh whenever it is set, so it is set only when it changes."""
    label.enabled = bool(words)
    if words and words != label.text:
        label.text = words
        label.create_background(padding=0.04, color=color.hex(INK))
