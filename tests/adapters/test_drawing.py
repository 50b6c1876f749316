from pathlib import Path

import pytest
from engines import need


@pytest.mark.parametrize("engine", ["arcade", "pygame"])
def test_the_cases_pass_in_a_process_with_a_display(run, display, engine):
    """Arcade reads DISPLAY once, as it is imported."""
    need(engine)
    cases = Path(__file__).with_name("drawing_cases.py")
    program = run("-m", "pytest", "-q", "--tb=short", "-k", f"{engine}_view", cases, DISPLAY=display)
    assert program.process.wait(300) == 0, program.output
