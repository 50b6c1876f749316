"""The manual's examples run, and print what their comments say."""

import re
from pathlib import Path

import pytest

import footwork as fw
import footwork.moves
import footwork.weapons

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "docs/simulation.md", "docs/building-levels.md", "docs/writing-a-move.md", "docs/online.md"]
PAGES += ["docs/weapons.md", "docs/rope.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(page, "python"))
    exec(compile(source, page, "exec"), {"__name__": "__main__"})
    expected = re.findall(r"^\s*print\(.*\)  # (.*)$", source, re.M)
    assert expected
    assert capsys.readouterr().out.splitlines() == expected


PRESETS = ["basic", "parkour", "climber", "platformer", "astronaut", "archer"]


@pytest.mark.parametrize(("block", "name"), list(enumerate(PRESETS)))
def test_the_profiles_in_the_manual_are_the_presets(tmp_path, block, name):
    tables = blocks("docs/moves.md", "toml") + blocks("docs/rope.md", "toml")
    (tmp_path / "hero.toml").write_text(tables[block], encoding="utf-8")
    written, preset = fw.load_profile(tmp_path / "hero.toml"), fw.load_profile(name)
    assert written.body == preset.body
    assert [move.settings for move in written.moves.values()] == [move.settings for move in preset.moves.values()]


def test_the_weapons_page_shows_the_defaults(tmp_path):
    (tmp_path / "hero.toml").write_text("\n".join(blocks("docs/weapons.md", "toml")[:2]), encoding="utf-8")
    written = fw.load_profile(tmp_path / "hero.toml")
    assert (written.weapons, written.health) == ({"pistol": footwork.weapons.Gun()}, fw.load_profile("basic").health)


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    classes = [getattr(fw, name) for name in fw.__all__] + [footwork.moves.Body, footwork.moves.Move]
    members = [name for each in classes if isinstance(each, type) for name in vars(each) if not name.startswith("_")]
    missing = [
        name
        for name in [*fw.__all__, *footwork.moves.__all__, *footwork.weapons.__all__, *members]
        if not re.search(rf"\b{name}\b", manual)
    ]
    assert missing == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
