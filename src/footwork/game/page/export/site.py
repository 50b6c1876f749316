"""Makes the files of a site."""

import html
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from io import BytesIO
from string import Template

from footwork import COMPILED
from footwork.character.profile import Profile
from footwork.codec.level import encode_level
from footwork.codec.profile import encode_profile
from footwork.errors import FootworkError
from footwork.game.page.export import libraries
from footwork.game.page.export.assets import Warn, make_assets
from footwork.game.page.export.scripts import own_sources, spare_buttons, try_alone
from footwork.game.page.runtime import Setup
from footwork.navigation.navigator import Navigator, planner_of
from footwork.navigation.packing import pack
from footwork.world.level import Level, layout_of

MAX_TRIANGLES = 500_000
# Seconds that a page takes to build each triangle, and how long a wait is worth a warning.
TRIANGLE_TIME, LONG_WAIT = 70e-6, 10.0
BAKING = 500_000 if COMPILED else 150_000  # the scout's ticks for the bots' graph, of which walks come first
FOLDER = "footwork-web/"

Site = dict[str, bytes]  # by path


@dataclass(frozen=True)
class Game:
    title: str
    level: Level
    profile: Profile
    bots: int = 0
    modules: Sequence[str] = ()  # that have the user's moves
    sources: Mapping[str, bytes] = field(default_factory=dict)  # of those, by path


def make_site(game: Game, bundled: Site, warn: Warn) -> Site:
    """With nothing `bundled`, the page takes its libraries from their CDN."""
    _check_size(game.level, warn)
    chosen = Setup(encode_profile(game.profile), [*game.modules], spare_buttons(game.profile), game.bots, _graph(game))
    setup = json.dumps(vars(chosen), separators=(",", ":"))
    scripts = zipped({**game.sources, **own_sources()})
    if game.modules:
        try_alone(scripts, setup, encode_level(Level(planar=game.level.planar)))
    contents, assets = make_assets(game.level, warn)
    data = {
        "scripts": ("python.zip", scripts),
        "level": ("level.bin", encode_level(game.level)),
        "setup": ("setup.json", setup.encode()),
        "contents": ("assets.json", json.dumps(contents, separators=(",", ":")).encode()),
        "assets": ("assets.bin", assets),
    }
    downloads = libraries.downloads(bool(bundled))
    downloads |= {role: (f"./{FOLDER}{name}", len(content)) for role, (name, content) in data.items()}
    front = {file.name: file.read_bytes() for file in (files("footwork.game.page") / "front").iterdir()}
    index = Template(front.pop("index.html").decode()).substitute(
        title=html.escape(game.title), three=json.dumps(downloads["three"][0]), downloads=json.dumps(downloads)
    )
    own = {FOLDER + name: content for name, content in [*front.items(), *data.values()]}
    return {"index.html": index.encode(), **own, **bundled}


def _graph(game: Game) -> list[list[object]] | None:
    if not game.bots:
        return None
    baker = planner_of(Navigator(game.level, game.profile, bake=False)).baker
    baker.work(BAKING)
    return pack(baker.graph)


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name in sorted(contents):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _check_size(level: Level, warn: Warn) -> None:
    count = layout_of(level).triangle_count
    if count > MAX_TRIANGLES:
        raise FootworkError(f"the level has {count:,} triangles, and the limit for a page is {MAX_TRIANGLES:,}")
    if count * TRIANGLE_TIME > LONG_WAIT:
        warn(f"the level has {count:,} triangles, so its page will take about {count * TRIANGLE_TIME:.0f} s to start")
