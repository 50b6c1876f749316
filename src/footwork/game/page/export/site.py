"""Makes the files of a site."""

import html
import json
import unicodedata
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain
from pathlib import Path
from string import Template

from footwork import COMPILED
from footwork.character.profile import Profile
from footwork.codec.level import encode_level
from footwork.codec.profile import encode_profile
from footwork.errors import FootworkError, printable
from footwork.game.page.export import libraries
from footwork.game.page.export.assets import Warn, make_assets
from footwork.game.page.export.core import STDLIB, WebCore, web_core
from footwork.game.page.export.scripts import own_sources, spare_buttons, try_alone
from footwork.game.page.runtime import Setup
from footwork.navigation.navigator import Navigator, planner_of
from footwork.navigation.packing import pack
from footwork.net.server.level_feed import LevelFeed
from footwork.world.level import Level, layout_of

MAX_TRIANGLES = 500_000
# Seconds that a page takes to build each triangle, and how long a wait is worth a warning.
TRIANGLE_TIME, LONG_WAIT = 70e-6, 10.0
BAKING = 500_000 if COMPILED else 150_000  # the scout's ticks for the bots' graph, of which walks come first
FRONT = Path(__file__).parents[1] / "front"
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
    served: Sequence[Level] | None = None  # the levels of a server that the page is a client of


def make_site(game: Game, bundled: Site, warn: Warn, core: WebCore | None = None) -> Site:
    """With nothing `bundled`, the page takes its libraries from their CDN."""
    is_online = game.served is not None
    # Before the bots' graph, since a simulation seals a level.
    buttons, level_data = spare_buttons(game.profile), b"" if is_online else encode_level(game.level)
    chosen = Setup(encode_profile(game.profile), [*game.modules], buttons, game.bots, _graph(game), is_online)
    setup = json.dumps(vars(chosen), separators=(",", ":"))
    core, sources = core or web_core(), {**game.sources, **own_sources(is_online)}
    if game.modules:
        try_alone(
            zipped(sources),
            json.dumps(vars(chosen) | {"graph": None, "bots": 0}),
            encode_level(Level(planar=game.level.planar)),
        )
    scenery = [_scenery(level, is_online, warn) for level in game.served or [game.level]]
    data = {
        "scripts": ("python.zip", zipped(core.applied(sources))),
        "level": ("level.bin", level_data),
        "setup": ("setup.json", setup.encode()),
        **dict(zip(("contents", "assets"), scenery[0], strict=True)),
    }
    if core.files:
        data["stdlib"] = (STDLIB, core.files[STDLIB])
        bundled = {name: content for name, content in bundled.items() if not name.endswith(STDLIB)}
        data["notice"] = ("NOTICE.txt", libraries.STDLIB_NOTICE.encode())
    downloads = libraries.downloads(bool(bundled))
    downloads |= {
        role: (f"./{FOLDER}{name}", len(content)) for role, (name, content) in data.items() if role != "notice"
    }
    front = {file.relative_to(FRONT).as_posix(): file.read_bytes() for file in FRONT.rglob("*.*")}
    # Otherwise a browser finds each script only once it has the one that imports it.
    scripts = [name for name in sorted(front) if name.endswith(".js") and not name.startswith("drawing/")]
    preloads = "\n".join(f'<link rel="modulepreload" href="{FOLDER}{name}">' for name in scripts)
    index = Template(front.pop("index.html").decode()).substitute(
        title=html.escape(game.title),
        three=json.dumps(downloads["three"][0]),
        downloads=json.dumps(downloads),
        preloads=preloads,
    )
    own = {FOLDER + name: content for name, content in [*front.items(), *data.values(), *chain(*scenery)]}
    return {"index.html": index.encode(), **own, **bundled}


def checked_title(title: str | None, level: str) -> str:
    """Spaces and joiners of any script stay. Only what is no text is spelt out."""
    if title is not None and not any(unicodedata.category(letter)[0] not in "CZ" for letter in title):
        raise FootworkError("--title is blank")
    letters = Path(level).stem if title is None else title
    return "".join(printable(each) if unicodedata.category(each) in ("Cc", "Cs") else each for each in letters)


def _scenery(level: Level, is_online: bool, warn: Warn) -> list[tuple[str, bytes]]:
    """Its table of contents and its assets, each with its path. Online, a level is known by its digest."""
    _check_size(level, warn)
    contents, assets = make_assets(level, warn)
    contents["level"] = LevelFeed(level).digest if is_online else ""
    name = f"levels/{contents['level']}" if is_online else "assets"
    return [(f"{name}.json", json.dumps(contents, separators=(",", ":")).encode()), (f"{name}.bin", assets)]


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
