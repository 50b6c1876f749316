import pytest
from level_files import HERE, check, gltf, obj_box, write
from PIL import Image

import footwork as fw

BY_NAME = [
    "'Ferry.001' at (10, 0.5, 0) moves to offset (0, 0, -4) at 0.12 m/s",
    "one-way      'Ledge'",
    "movable      'Door'",
    "'Lava.002' at (-10, 0.5, 0)",
    "'fw_checkpoint' at (0, 1, 15), 2 x 2 x 2 m",
    "decoration ('Bush",
    "'Vines' at (-15, 2, 15), 2 x 4 x 0.4 m",
    "'Moon' pulls toward (0, 12, 8) within 4.96 m, priority 0",
    "'Football' at (3, 2, -8), radius 0.4 m",
]
BY_PROPERTY = [
    "'Updraught' pulls along (0, 1, 0) in a box at (15, 3, 15), 4 x 6 x 4 m, priority 2, scale 0.5",
    "spawns       (1, 0, -2), yaw 90\n",
    "'Finish' at (0, 1, -15), 2 x 2 x 4 m",
    "'Disc' at (-10, 0.5, -10) spins at 45 degrees/s about (0, 1, 0)",
    "'Lift' at (10, 0.5, 10) moves to offset (0, 3, 0) at 1.5 m/s",
]


@pytest.mark.parametrize(("file", "lines"), [("marks.glb", BY_NAME + BY_PROPERTY), ("marks.obj", BY_NAME)])
def test_check_reports_and_draws_the_marks_that_blender_exported(tmp_path, file, lines):
    result = check(HERE / "blender" / file, "--picture", tmp_path / "level.png")
    assert [line for line in lines if line not in result.stdout] == []
    assert "warning" not in result.stdout
    with Image.open(tmp_path / "level.png") as picture:
        assert len(picture.getcolors(10**6)) > 500


@pytest.mark.parametrize("file", ["marks.glb", "marks.obj"])
def test_only_marked_objects_stop_being_solid(file):
    level = fw.load_level(HERE / "blender" / file)
    places = {"Platform": (15, -15), "GoalPost": (15, -12), "Bush": (5, 5), "Lava": (-10, 0)}
    tops = {name: round(level.raycast((x, 9, z), (0, -1, 0), 20).point[1], 3) for name, (x, z) in places.items()}
    assert tops == {"Platform": 1, "GoalPost": 1, "Bush": 0, "Lava": 0}


@pytest.mark.parametrize("file", ["marks.glb", "marks.obj"])
@pytest.mark.parametrize(("z", "burns"), [(-1.7, True), (1.7, False)])
def test_a_turned_hazard_stays_turned(file, z, burns):
    sim = fw.Simulation(fw.load_level(HERE / "blender" / file))
    sim.spawn(fw.load_profile("basic"), at=(-7, 0, z))
    assert ("hazard" in [event.kind for _ in range(3) for event in sim.step()]) == burns


@pytest.mark.parametrize("file", ["marks.glb", "marks.obj"])
@pytest.mark.parametrize(("at", "height"), [((0, 8, 8), 10), ((-10.5, 7.8, -13.5), 9), ((-13.5, 7.8, -10.5), 9)])
def test_one_stands_under_a_round_planet_and_all_along_a_long_one(file, at, height):
    sim = fw.Simulation(fw.load_level(HERE / "blender" / file))
    hero = sim.spawn(fw.load_profile("platformer"), at=at)
    for _ in range(90):
        sim.step()
    assert hero.grounded
    assert (*hero.position, hero.up[1]) == pytest.approx((at[0], height, at[2], -1), abs=0.1)


def test_a_climbable_child_rides_its_platform():
    sim = fw.Simulation(fw.load_level(HERE / "blender" / "marks.glb"))
    hero = sim.spawn(fw.load_profile("climber"), at=(11.4, 0.2, 10))
    hero.input = fw.Input(buttons=fw.Button.CLIMB)
    for _ in range(90):
        sim.step()
    assert (hero.mode, hero.position[1]) == ("climb", pytest.approx(2.45, abs=0.05))


def test_in_space_the_nearest_planet_pulls_from_any_distance(tmp_path):
    ball = obj_box("fw_planet fw_space", (-2, -2, -2), (2, 2, 2))
    level = fw.load_level(write(tmp_path, ball + obj_box("fw_solid", (8, 0, 0), (9, 1, 1))), solid="*planet*")
    assert (level.spawns, level.bounds[1][0]) == ([(0, 2, 0)], 9)
    assert fw.Simulation(level).spawn(fw.load_profile("platformer"), at=(0, -20, 0)).gravity == (0, 40, 0)


def test_a_child_moves_with_its_platform():
    sim = fw.Simulation(fw.load_level(HERE / "blender" / "marks.glb"))
    hero = sim.spawn(fw.load_profile("basic"), at=(10, 2.5, 10))
    for _ in range(60):
        sim.step()
    assert hero.position[1] == pytest.approx(4.0, abs=0.05)


@pytest.mark.parametrize(
    ("node", "warning"),
    [
        ({"name": "fw_hazzard"}, "did you mean 'fw_hazard'"),
        ({"extras": {"FW_Sped": 2}}, "did you mean 'fw_speed'"),
        ({"extras": {"fw_speed": 2}}, "does nothing without fw_move"),
        ({"name": "fw_spin(9) fw_decor"}, "nothing in them is solid"),
    ],
)
def test_a_mark_that_is_lost_warns(tmp_path, node, warning):
    with pytest.warns(UserWarning, match=warning):
        fw.load_level(write(tmp_path, gltf({"mesh": 0} | node)))


@pytest.mark.parametrize("extras", [{"fw_move": [1, 2]}, {"fw_spin": "fast"}, {"fw_spin": "1,5"}, {"fw_goal": "maybe"}])
def test_an_ill_typed_mark_is_refused(tmp_path, extras):
    with pytest.raises(fw.LevelError, match=f"object 'Lift': {next(iter(extras))} must be"):
        fw.load_level(write(tmp_path, gltf({"name": "Lift", "mesh": 0, "extras": extras})))


def test_check_keeps_names_as_text_and_hints_at_units(tmp_path):
    result = check(write(tmp_path, gltf({"name": "[red]\x1b[2J", "camera": 0})), "--scale", 500)
    assert "cameras ('[red]\\x1b[2J')" in result.stdout
    assert "use --scale 5." in result.stdout


@pytest.mark.parametrize(("picture", "cause"), [("level.txt", "must end in"), ("gone/level.png", "no folder")])
def test_check_refuses_a_picture_that_it_cannot_write(tmp_path, picture, cause):
    result = check("gym", "--picture", tmp_path / picture)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert cause in result.stderr
