"""Writes a site. It replaces and removes only what an earlier export wrote, and nobody has changed since."""

import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath

from footwork.errors import FootworkError
from footwork.game.page.export.site import Site, zipped

# It has the hashes that each written file may have: two while an export is under way, in case that is cut short.
MANIFEST = "footwork-files.json"
VERSION = 1

Hashes = dict[str, list[str]]  # by path


def archive_for(folder: Path) -> Path:
    whole = Path(os.path.abspath(folder)) if folder.name in ("", "..") else folder
    return whole.parent / f"{whole.name}.zip"


def write_site(site: Site, folder: Path, archive: Path | None) -> None:
    """If any file is in the way, nothing is written."""
    try:
        _write(site, folder, archive)
    except OSError as error:
        raise FootworkError(f"can't write the site: {error.strerror}: {error.filename or folder}") from None


def _write(site: Site, folder: Path, archive: Path | None) -> None:
    old, new = _read_manifest(folder), {name: [_hash(content)] for name, content in site.items()}
    either = {name: sorted({*old.get(name, ()), *new.get(name, ())}) for name in sorted(old | new)}
    obstacles = [folder / name for name in site if not _is_free(folder, name, either[name])]
    if archive and os.path.lexists(archive) and not _is_export(archive):
        obstacles.append(archive)
    _refuse(obstacles)
    _replace(folder / MANIFEST, _manifest(either))
    for name, content in site.items():
        _replace(folder / name, content)
    for name in old.keys() - new.keys():
        if _is_free(folder, name, old[name]):
            _remove(folder, name)
    _replace(folder / MANIFEST, _manifest(new))
    if archive:
        _replace(archive, zipped(site | {MANIFEST: _manifest(new)}))


def _refuse(obstacles: list[Path]) -> None:
    if obstacles:
        raise FootworkError(
            "these are in the way, and footwork didn't write them or they have changed since; "
            f"move them, or choose another --out: {', '.join(map(str, obstacles))}"
        )


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _manifest(hashes: Hashes) -> bytes:
    return json.dumps({"version": VERSION, "files": hashes}, indent=1, sort_keys=True).encode()


def _parse_manifest(content: bytes) -> Hashes | None:
    with suppress(ValueError, RecursionError):
        match json.loads(content):
            case {"version": 1, "files": dict(files)} if all(isinstance(each, list) for each in files.values()):
                return {name: [*map(str, hashes)] for name, hashes in files.items() if _stays_inside(name)}
    return None


def _stays_inside(name: str) -> bool:
    return all(part not in ("", ".", "..") for part in name.split("/")) and not set(name) & set("\\:\0")


def _read_manifest(folder: Path) -> Hashes:
    file = folder / MANIFEST
    if not os.path.lexists(file):
        return {}
    hashes = _parse_manifest(file.read_bytes()) if _is_plain(file) else None
    _refuse([file] * (hashes is None))
    return hashes or {}


def _is_plain(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def _is_free(folder: Path, name: str, hashes: list[str]) -> bool:
    """Whether it is absent or ours. A link could lead anywhere, so none is followed."""
    file, parents = folder / name, [folder / each for each in PurePosixPath(name).parents[:-1]]
    if any(each.is_symlink() or each.is_file() for each in parents):
        return False
    return not os.path.lexists(file) or (_is_plain(file) and _hash(file.read_bytes()) in hashes)


def _is_export(archive: Path) -> bool:
    """An archive answers for itself, so that it can be replaced after its folder has gone."""
    if _is_plain(archive):
        with suppress(zipfile.BadZipFile, KeyError, RuntimeError, zlib.error), zipfile.ZipFile(archive) as opened:
            hashes, names = _parse_manifest(opened.read(MANIFEST)) or {}, set(opened.namelist()) - {MANIFEST}
            return names == set(hashes) and all(_hash(opened.read(name)) in hashes[name] for name in names)
    return False


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as drafts:
        (draft := Path(drafts, file.name)).write_bytes(content)
        draft.replace(file)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # at the first that isn't empty
        for parent in PurePosixPath(name).parents[:-1]:
            (folder / parent).rmdir()
