"""The manual's examples run, and print what their comments say."""

import re
import shutil
from pathlib import Path

import pytest

import footwork as fw
import footwork.moves
import footwork.weapons

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "docs/simulation.md", "docs/building-levels.md", "docs/writing-a-move.md", "docs/online.md"]
PAGES += [
    "docs/weapons.md",
    "docs/rope.md",
    "docs/recordings.md",
    "docs/entities.md",
    "docs/moves.md",
    "docs/cameras.md",
    "docs/how-to.md",
    "docs/navigation.md",
    "docs/arrays.md",
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    source = "\n".join(blocks(page, "python"))
    if "import gymnasium" in source:
        pytest.importorskip("gymnasium")
    exec(compile(source, page, "exec"), {"__name__": "__main__"})
    expected = re.findall(r"^\s*print\(.*\)  # (.*)$", source, re.M)
    assert expected
    assert capsys.readouterr().out.splitlines() == expected


PRESETS = ["basic", "platformer", "precision", "topdown", "parkour", "adventure", "climber", "astronaut", "archer"]
PRESET_PAGES = ["moves", "moves-2d", "moves-first-person", "moves-third-person", "rope"]


@pytest.mark.parametrize(("block", "name"), list(enumerate(PRESETS)))
def test_the_profiles_in_the_manual_are_the_presets(tmp_path, block, name):
    tables = [each for page in PRESET_PAGES for each in blocks(f"docs/{page}.md", "toml")]
    (tmp_path / "hero.toml").write_text(tables[block], encoding="utf-8")
    written, preset = fw.load_profile(tmp_path / "hero.toml"), fw.load_profile(name)
    assert written.body == preset.body
    assert [move.settings for move in written.moves.values()] == [move.settings for move in preset.moves.values()]


def test_the_weapons_page_shows_the_defaults(tmp_path):
    (tmp_path / "hero.toml").write_text("\n".join(blocks("docs/weapons.md", "toml")[:2]), encoding="utf-8")
    written = fw.load_profile(tmp_path / "hero.toml")
    assert (written.weapons, written.health) == ({"pistol": footwork.weapons.Gun()}, fw.load_profile("basic").health)


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
            file = page.parent / target if target else page
            assert file.exists(), f"{page.name} links to {target}"
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M) if anchor else [""]
            slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            assert anchor in slugs, f"{page.name} links to {target}#{anchor}"


@pytest.mark.filterwarnings("ignore:.*ignored")
@pytest.mark.parametrize(("page", "triangles"), [("docs/levels.md", 2), ("docs/maps.md", 16)])
def test_the_examples_that_read_files(page, triangles, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, sample in {"castle.glb": "marks-v1.glb", "cave.tmx": "marks-v1.tmx"}.items():
        shutil.copy(ROOT / "tests" / "stored" / sample, name)
    project = (ROOT / "tests" / "stored" / "marks-v1.ldtk").read_text(encoding="utf-8")
    Path("world.ldtk").write_text(project.replace('"wall"', '"rock"').replace('"C"', '"Crate"'), encoding="utf-8")
    Path("bought.obj").write_text("v 0 0 0\nv 900 0 0\nv 0 0 -900\nv 0 900 0\no floor1\nf 1 2 3\no walls\nf 1 2 4\n")
    names = {}
    exec(compile("\n".join(blocks(page, "python")), page, "exec"), names)
    assert len(names["level"].triangles) >= triangles
