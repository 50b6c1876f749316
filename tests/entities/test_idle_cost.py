"""What is at rest costs nothing. Python's count of calls stands for the time, which a busy machine would blur."""

import json
import os
import subprocess
import sys

from stage import profile

import footwork as fw
from footwork.entities import Crumble, Door, Pickup, Pushable, Switch


def calls(act):
    count = [0]
    sys.setprofile(lambda frame, event, argument: count.append(count.pop() + (event == "call")))
    act()
    sys.setprofile(None)
    return count[0]


def costs(idle, crowd):
    level = fw.Level()
    level.add_box((-9, -1, -9), (900, 0, 9))
    for index in range(idle):
        x = 50 + 4 * index
        level.add_box((x, 0, -8), (x + 1, 1, -7), name=str(index), movable=True)
        level.add_prop((x, 0.3, -4))
        behavior = [Crumble, Door, Pickup, Pushable, Switch][index % 5]()
        level.add_entity(behavior, box=((x, 0, 0), (x + 1, 1, 1)), solid=index % 2 == 1)
    sim, basic = fw.Simulation(level), profile()
    hero = sim.spawn(basic)
    hero.input = fw.Input((0.1, 0))
    for _ in range(10):
        sim.step()
    saved, _ = sim.save(), sim.checksum()
    found = [calls(act) for act in (sim.step, sim.save, sim.checksum, lambda: sim.restore(saved))]
    other = [sim.spawn(basic) for _ in range(crowd)][crowd // 2]
    acts = [lambda: sim.character(other.id), lambda: other.teleport((1, 0, 0)), lambda: sim.remove(other)]
    return found + [calls(act) for act in acts]


def test_nothing_grows_with_what_is_at_rest_or_with_the_characters_that_are_not_asked_about():
    script = "from test_idle_cost import costs; print([costs(5, 1), costs(200, 200)])"
    environment = os.environ | {"FOOTWORK_INTERPRETED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    few, many = json.loads(subprocess.check_output([sys.executable, "-c", script], env=environment))
    assert all(0 < large <= 1.05 * small for small, large in zip(few, many, strict=True)), (few, many)
