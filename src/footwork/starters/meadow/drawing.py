"""All that is seen and heard. It reads poses and events, and never changes the game."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pygame
import rules

import footwork as fw
from footwork.adapters.pygame import View

ZOOM = 3
TILES = {"coin": 9, "key": 10, "beetle": 17}  # by their place in tiles.png
SHIRTS = ["#ff7a38", "#3f8cff", "#e858b8", "#48b868"]
INK = "#2b2438"
# By the kind of event: the colour of its sparks, and a beep that glides between two pitches.
SPARKS = {"pickup": "#ffd23e", "break": "#d8734c", "stomp": "#8e4ad0", "checkpoint": "#4a90e8", "death": "white"}
BEEPS = {"jump": (300, 560), "pickup": (990, 1500), "spring": (180, 900), "stomp": (320, 90), "break": (160, 60)}
BEEPS |= {"damage": (400, 120), "door_open": (120, 240), "locked": (200, 150), "checkpoint": (660, 990)}


@dataclass
class Spark:
    x: float
    y: float
    across: float
    up: float
    color: str
    life: float = 0.5


def beep(start: float, end: float) -> pygame.mixer.Sound:
    rate, _, channels = pygame.mixer.get_init()
    pitches = np.geomspace(start, end, rate // 7)
    wave = np.sign(np.sin(np.cumsum(pitches) * math.tau / rate)) * np.linspace(1500, 0, len(pitches))
    return pygame.mixer.Sound(buffer=wave.astype(np.int16).repeat(channels).tobytes())


class Picture:
    """Draws one game on the screen."""

    def __init__(self, game: fw.Local | fw.Client, screen: pygame.Surface, hint: str) -> None:
        self.game, self.screen, self.hint = game, screen, hint
        # A server sends no art, so a client finds it in its own copy of the maps.
        self.view = View(game, zoom=ZOOM, maps=[rules.load(number) for number in range(len(rules.MAPS))])
        sheet = pygame.transform.scale_by(pygame.image.load(rules.MAPS[0].with_name("tiles.png")), ZOOM)
        side = 16 * ZOOM
        self.tiles = {name: sheet.subsurface(at % 8 * side, at // 8 * side, side, side) for name, at in TILES.items()}
        self.font, self.large = pygame.font.Font(None, 32), pygame.font.Font(None, 96)
        self.sounds = {kind: beep(*pitches) for kind, pitches in BEEPS.items() if pygame.mixer.get_init()}
        self.sparks: list[Spark] = []
        self.seconds = 0.0

    def notice(self, events: Iterable[fw.Event]) -> None:
        for event in events:
            if event.kind in self.sounds and math.dist(event.point, self.game.player.position) < 14:
                self.sounds[event.kind].play()
            for _ in range(10 * (event.kind in SPARKS)):
                self.sparks.append(
                    Spark(*event.point[:2], random.uniform(-4, 4), random.uniform(1, 8), SPARKS[event.kind])
                )

    def draw(self, dt: float, watched: Sequence[fw.Pose]) -> None:
        """The view keeps the `watched` heroes in sight."""
        game, screen = self.game, self.screen
        self.seconds += dt
        if game.state != "playing":
            screen.fill(INK)
            self.label(game.state.capitalize(), screen.get_rect().center)
            return
        self.view.follow(screen, dt, *watched)
        self.view.draw(screen, entities=False)
        self.view.draw_entities(screen, self.image_of)
        heroes = [*game.others, game.player]
        for hero in heroes:
            self.draw_hero(hero)
        self.draw_sparks(dt)
        self.draw_words(heroes, watched)

    def image_of(self, thing: fw.EntityPose) -> pygame.Surface | None:
        """None leaves a thing with the tile that it has in its map."""
        if thing.name == "coin":
            width = max(abs(math.cos(3 * self.seconds + thing.position[0])), 0.2)
            return pygame.transform.scale_by(self.tiles["coin"], (width, 1))
        if thing.name == "beetle":
            image = self.tiles["beetle"].subsurface(0, 3 * ZOOM, 16 * ZOOM, 13 * ZOOM)
            waddling = pygame.transform.rotate(image, 4 * math.sin(14 * self.seconds))
            return pygame.transform.flip(waddling, thing.shown["beetle.way"] < 0, False)
        return None

    def draw_hero(self, hero: fw.Pose) -> None:
        """Animation comes from the pose alone, so it is as right for a friend far away."""
        if not hero.alive:
            return
        body, way = self.view.rect(hero), 1 if hero.forward[0] >= 0 else -1
        stretch = 0 if hero.grounded else round(min(abs(hero.velocity[1]), 16) / 2)
        stride = 7 * math.sin(4 * hero.position[0]) if hero.grounded and abs(hero.velocity[0]) > 0.5 else 0
        for side in (-1, 1):
            pygame.draw.rect(self.screen, INK, (body.centerx - 6 + side * (8 - stride), body.bottom - 8, 12, 8), 0, 3)
        shirt = body.inflate(4 - stretch, stretch - 4).move(0, -3)
        pygame.draw.rect(self.screen, INK, shirt.inflate(4, 4), 0, 13)
        pygame.draw.rect(self.screen, SHIRTS[hero.id % len(SHIRTS)], shirt, 0, 11)
        for x in (shirt.centerx + 5 * way - 6, shirt.centerx + 5 * way + 6):
            pygame.draw.ellipse(self.screen, "white", (x - 5, shirt.top + 8, 10, 13))
            pygame.draw.circle(self.screen, INK, (x + 2 * way, shirt.top + 15), 3)
        if "key" in hero.items:
            self.screen.blit(self.tiles["key"], self.tiles["key"].get_rect(midbottom=shirt.midtop))
        if not self.screen.get_rect().colliderect(body):  # a dot at the edge shows the way to a friend
            edge = body.clamp(self.screen.get_rect()).center
            pygame.draw.circle(self.screen, SHIRTS[hero.id % len(SHIRTS)], edge, 10)

    def draw_sparks(self, dt: float) -> None:
        self.sparks = [spark for spark in self.sparks if spark.life > 0]
        for spark in self.sparks:
            spark.x, spark.y = spark.x + spark.across * dt, spark.y + spark.up * dt
            spark.up, spark.life = spark.up - 25 * dt, spark.life - dt
            pygame.draw.circle(self.screen, spark.color, self.view.to_screen((spark.x, spark.y)), 2 + 8 * spark.life)

    def draw_words(self, heroes: Sequence[fw.Pose], watched: Sequence[fw.Pose]) -> None:
        level, screen, middle = self.game.level, self.screen, self.screen.get_width() // 2
        for sign in [each for each in level.objects if each.kind == "sign"]:
            if any(math.dist(sign.position, hero.center) < 2.5 for hero in watched):
                self.label(str(sign.properties["text"]), self.view.to_screen(sign.position) + (0, 66))
        coins = sum(hero.items.get("coin", 0) for hero in heroes)
        self.label(f"      {coins}", (100, 36))
        screen.blit(self.tiles["coin"], (56, 12))
        for row, hero in enumerate(watched):
            for heart in range(round(self.game.profile.health.max)):
                color = SHIRTS[hero.id % len(SHIRTS)] if heart < hero.health else "white"
                pygame.draw.circle(screen, INK, (180 + 30 * heart, 36 + 30 * row), 12)
                pygame.draw.circle(screen, color, (180 + 30 * heart, 36 + 30 * row), 9)
        if rules.is_ending(level):
            self.label("The end", (middle, 150), self.large)
            self.label(f"You brought home {coins} coins", (middle, 230))
        if self.seconds < 10 or rules.is_ending(level):
            self.label(self.hint, (middle, screen.get_height() - 40))

    def label(self, text: str, center: Sequence[float], font: pygame.font.Font | None = None) -> None:
        image = (font or self.font).render(text, True, "white")
        place = image.get_rect(center=center).clamp(self.screen.get_rect().inflate(-40, -20))
        pygame.draw.rect(self.screen, INK, place.inflate(24, 14), 0, 10)
        self.screen.blit(image, place)
