"""The shaders' sources. They are valid both as GLSL 3.30 and as GLSL ES 3.00, so the front gives the version."""

from importlib.resources import files

# Each program's vertex shader and fragment shader.
PROGRAMS = {
    "surface": ("place", "surface"),
    "depth": ("place", "depth"),
    "sky": ("backdrop", "sky"),
    "sprite": ("sprite_place", "sprite"),
    "distance": ("backdrop", "distance"),
    "paint": ("flat", "paint"),
    "panel": ("flat", "panel"),
    "tile": ("flat", "tile"),
    "toon": ("inked", "toon"),
}


def sources(program: str) -> list[str]:
    folder = files(__name__)
    common, *stages = ((folder / f"{name}.glsl").read_text("utf-8") for name in ("common", *PROGRAMS[program]))
    return [common + stage for stage in stages]
