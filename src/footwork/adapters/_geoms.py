"""The default look of an entity or a level in Panda3D and Ursina."""

from collections.abc import Iterable
from functools import lru_cache

from panda3d import core

from footwork import Level, arguments
from footwork.adapters._entities import tint_of
from footwork.geometry.vector import Vec, cross, dot, sub, unit
from footwork.levels.looks import faces_of, surfaced
from footwork.view.entities import EntityPose, spec_of
from footwork.world.layout.part import Part

LIGHT = unit((0.35, 0.8, 0.2))
PLAIN = (0.8, 0.8, 0.8)


def entity_node(pose: EntityPose, mirrored: bool = False) -> core.NodePath:
    node = _node(pose.name, _entity_geom(spec_of(pose).part, mirrored))
    node.set_color_scale(tint := tint_of(pose))
    node.set_transparency(tint[3] < 1.0)
    return node


def level_node(level: Level, mirrored: bool = False) -> core.NodePath:
    solids = [piece for piece in arguments.instance(level, Level, "level").pieces if piece.kind in ("solid", "tiles")]
    colored = [(piece.triangles, surfaced(piece.color, piece.surface) or PLAIN) for piece in solids]
    return _node("level", _geom(colored, mirrored))


def _node(name: str, geom: core.Geom) -> core.NodePath:
    """It is shaded in its vertices, so it looks the same whatever lights the scene has."""
    node = core.NodePath(core.GeomNode(name))
    node.node().add_geom(geom)
    node.set_attrib(core.ColorAttrib.make_vertex(), 1)
    node.set_two_sided(True)
    node.set_light_off()
    node.set_shader_off(1)
    return node


@lru_cache(maxsize=256)
def _entity_geom(part: Part, mirrored: bool) -> core.Geom:
    return _geom([(faces_of(part), (1.0, 1.0, 1.0))], mirrored)


def _geom(shapes: Iterable[tuple[list[tuple[Vec, Vec, Vec]], Vec]], mirrored: bool) -> core.Geom:
    data = core.GeomVertexData("shapes", core.GeomVertexFormat.get_v3c4(), core.Geom.UH_static)
    vertices, colors = core.GeomVertexWriter(data, "vertex"), core.GeomVertexWriter(data, "color")
    for faces, (red, green, blue) in shapes:
        for a, b, c in faces:
            shade = 0.76 + 0.24 * dot(unit(cross(sub(b, a), sub(c, a))), LIGHT)
            for x, y, z in (a, b, c):
                vertices.add_data3(x, y, -z if mirrored else z)
                colors.add_data4(shade * red, shade * green, shade * blue, 1.0)
    triangles, geom = core.GeomTriangles(core.Geom.UH_static), core.Geom(data)
    triangles.add_next_vertices(data.get_num_rows())
    geom.add_primitive(triangles)
    return geom
