import subprocess
import sys
from pathlib import Path

SPEED = Path(__file__).parents[2] / "benchmarks" / "speed.py"


def test_the_benchmark_runs_and_its_characters_cover_ground():
    printed = subprocess.check_output([sys.executable, SPEED, "--characters=8", "--ticks=60", "--runs=1"], text=True)
    (row,) = [line.split("|") for line in printed.splitlines() if line.startswith("| gym | Footwork")]
    assert 3 < float(row[4]) <= 6.01
    planar = [line.split("|") for line in printed.splitlines() if "tiles | Footwork" in line or "| Rope" in line]
    assert [float(row[4]) > 3 for row in planar] == [True] * 3
