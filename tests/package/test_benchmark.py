import subprocess
import sys
from pathlib import Path

from pytest import mark

SPEED = Path(__file__).parents[2] / "benchmarks" / "speed.py"


def test_the_benchmark_runs_and_its_characters_cover_ground():
    printed = subprocess.check_output([sys.executable, SPEED, "--characters=8", "--ticks=60", "--runs=1"], text=True)
    (row,) = [line.split("|") for line in printed.splitlines() if line.startswith("| gym | Footwork")]
    assert 3 < float(row[4]) <= 6.01
    planar = [line.split("|") for line in printed.splitlines() if "tiles | Footwork" in line or "| Rope" in line]
    assert [float(row[4]) > 3 for row in planar] == [True] * 3


def test_the_crowd_benchmark_plays_and_its_bare_loop_keeps_up():
    command = [sys.executable, SPEED.with_name("crowd.py"), "--players=3", "--seconds=1"]
    row = subprocess.check_output(command, text=True).splitlines()[-1].split("|")
    assert int(row[1]) == 3
    assert int(row[-2].split(", ")[0].replace(",", "")) > 300  # bytes a second


@mark.skipif(sys.platform == "win32", reason="its clock of CPU time is too coarse for so short a run")
def test_the_benchmark_of_arrays_agrees_with_single_calls():
    command = [sys.executable, SPEED.with_name("arrays.py"), "--ticks=10", "--runs=1", "--beside", sys.executable]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert [line.split("|")[1].strip() for line in lines if "gym" in line] == ["gym"] * 4


def test_the_loading_benchmark_loads_its_files():
    command = [sys.executable, SPEED.with_name("loading.py"), "--size=0.003", "--runs=1", "--beside", sys.executable]
    rows = [line.split("|") for line in subprocess.check_output(command, text=True).splitlines()[1:]]
    assert [int(row[2].replace(",", "")) > 300 and float(row[5]) > 0 for row in rows] == [True] * 3


def test_the_navigation_benchmark_gives_routes_and_its_agents_arrive():
    level = Path(__file__).parents[1] / "stored" / "marks-v1.glb"
    command = [sys.executable, Path(__file__).parents[2] / "benchmarks" / "navigation.py", level, "--count", "5"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "arrived 5 of 5" in output
    assert "5 chasers" in output
