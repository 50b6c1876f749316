"""Makes marks.glb and marks.obj with Blender's own exporters: blender -b --python export_marks.py"""

from math import radians
from pathlib import Path

import bpy


def add(name, at, size=(1, 1, 1), turn=0, empty=False, **properties):
    if empty:
        bpy.ops.object.empty_add(type="CUBE")
    else:
        bpy.ops.mesh.primitive_cube_add(size=2)
    made = bpy.context.object
    made.name, made.location, made.scale = name, at, [side / 2 for side in size]
    made.rotation_euler = (0, 0, radians(turn))
    for key, value in properties.items():
        made[key] = value
    return made


bpy.ops.wm.read_factory_settings(use_empty=True)
add("Floor", (0, 0, -0.5), (40, 40, 1))
add("Platform", (15, 15, 0.5))
add("GoalPost", (15, 12, 0.5))
add("FW_Spawn.001", (1, 2, 0), turn=90, empty=True)
add("Lava fw_hazard.002", (-10, 0, 0.5), (8, 2, 1), turn=30)
add("Finish", (0, 15, 1), (2, 4, 2), empty=True, fw_goal=1)
add("fw_checkpoint", (0, -15, 1), (2, 2, 2))
add("Ledge fw_oneway", (5, 5, 1), (2, 2, 0.2))
add("Bush fw_decor", (5, -5, 0.5))
add("Door fw_movable", (-5, -5, 1), (1, 0.2, 2))
add("Ferry fw_move(0, 4, 0) fw_speed(0.125).001", (10, 0, 0.5))
add("Disc", (-10, 10, 0.5), fw_spin=45)
lift = add("Lift", (10, -10, 0.5), (2, 2, 2), fw_move=[0.0, 0.0, 3.0], fw_speed="1.5")
add("Rail", (0, 0, 1.5)).parent = lift
add("Rungs fw_climbable", (1.1, 0, 0), (0.2, 1, 2)).parent = lift
add("Vines fw_climbable", (-15, -15, 2), (2, 0.4, 4))
add("Updraught", (15, -15, 3), (4, 4, 6), empty=True, fw_gravity=[0.0, 0.0, 1.0], fw_priority=2, fw_scale=0.5)
add("Football fw_prop fw_bounce(0.8)", (3, 8, 2), (0.8, 0.8, 0.8))
bpy.ops.mesh.primitive_uv_sphere_add(segments=16, ring_count=8, radius=2, location=(0, -8, 12))
bpy.context.object.name = "Moon fw_planet fw_reach(3)"
add("Log fw_planet", (-12, 12, 10), (8, 2, 2), turn=45)

here = Path(__file__).parent
bpy.ops.export_scene.gltf(filepath=str(here / "marks.glb"), export_extras=True, export_normals=False)
bpy.ops.wm.obj_export(filepath=str(here / "marks.obj"), export_materials=False, export_uv=False, export_normals=False)
