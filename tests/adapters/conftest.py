"""Programs in processes of their own, whose output can be waited for."""

import json
import os
import re
import subprocess
import sys
import time

import pytest

PATIENCE = 60.0


class Program:
    def __init__(self, arguments, environment, log):
        self._log, self.meanwhile = log, lambda: None
        with log.open("w") as file:
            command = [sys.executable, "-W", "error:footwork", *map(str, arguments)]
            self.process = subprocess.Popen(command, env=environment, cwd=log.parent, stdout=file, stderr=file)

    @property
    def output(self):
        return self._log.read_text()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, f"it ended:\n{self.output[-3000:]}"
            assert time.monotonic() < deadline, f"it never happened:\n{self.output[-3000:]}"
            self.meanwhile()
            time.sleep(0.02)
        return result

    def frames(self):
        return [json.loads(line) for line in re.findall(r"^seen (.*)\n", self.output, re.M)]

    def see(self, condition):
        """The first frame from now on of which it is true."""
        past = len(self.frames())
        return self.wait_until(lambda: next(filter(condition, self.frames()[past:]), None))


@pytest.fixture
def run(tmp_path):
    programs = []
    kept = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    kept |= {"SDL_AUDIODRIVER": "dummy", "ALSOFT_DRIVERS": "null", "XDG_CACHE_HOME": str(tmp_path)}
    kept["PYTHONPATH"] = os.pathsep.join(sys.path)

    def start(*arguments, **environment):
        programs.append(Program(arguments, kept | environment, tmp_path / f"output{len(programs)}.txt"))
        return programs[-1]

    yield start
    for program in programs:
        program.process.kill()
        program.process.wait()
