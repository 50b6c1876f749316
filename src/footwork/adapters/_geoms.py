"""The default look of an entity in Panda3D and Ursina."""

from functools import lru_cache

from panda3d import core

from footwork.adapters._entities import tint_of
from footwork.geometry.vector import cross, dot, sub, unit
from footwork.levels.looks import faces_of
from footwork.view.entities import EntityPose, spec_of
from footwork.world.layout.part import Part

LIGHT = unit((0.35, 0.8, 0.5))


def entity_node(pose: EntityPose, mirrored: bool = False) -> core.NodePath:
    """It is shaded in its vertices, so it looks the same whatever lights the scene has."""
    node = core.NodePath(core.GeomNode(pose.name))
    node.node().add_geom(_geom(spec_of(pose).part, mirrored))
    node.set_color_scale(tint := tint_of(pose))
    node.set_attrib(core.ColorAttrib.make_vertex(), 1)
    node.set_transparency(tint[3] < 1.0)
    node.set_two_sided(True)
    node.set_light_off()
    node.set_shader_off(1)
    return node


@lru_cache(maxsize=256)
def _geom(part: Part, mirrored: bool) -> core.Geom:
    data = core.GeomVertexData("entity", core.GeomVertexFormat.get_v3c4(), core.Geom.UH_static)
    vertices, colors = core.GeomVertexWriter(data, "vertex"), core.GeomVertexWriter(data, "color")
    for a, b, c in faces_of(part):
        shade = 0.8 + 0.2 * dot(unit(cross(sub(b, a), sub(c, a))), LIGHT)
        for x, y, z in (a, b, c):
            vertices.add_data3(x, y, -z if mirrored else z)
            colors.add_data4(shade, shade, shade, 1.0)
    triangles, geom = core.GeomTriangles(core.Geom.UH_static), core.Geom(data)
    triangles.add_next_vertices(data.get_num_rows())
    geom.add_primitive(triangles)
    return geom
