import subprocess
import sys
from pathlib import Path

from engines import need


def test_the_cases_pass_in_a_process_of_their_own():
    """Ursina can start only once, and makes Panda3D left-handed for good."""
    need("ursina")
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", str(Path(__file__).with_name("ursina_cases.py"))]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
