"""A client of another platform plays on a server of this one. The arguments are the command for its Python.

The two take turns by a pipe, over real QUIC on loopback, so that an emulator's slowness is no bad link.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from match import Masher

import footwork as fw

FRAMES, SETTLING = 1800, 180


def play(address):
    keys = Masher(1, (0, 1, 1, 2, 8, 9, 32))
    with fw.connect(address) as game:
        for frame in range(FRAMES):
            game.update(1 / 60, keys(1 / 60) if frame > SETTLING else fw.Input())
            print(sys.platform, fw.COMPILED, game.state, game.stats.corrections, flush=True)
            input()


def host(python):
    level, jumps = fw.load_level("gym"), 0
    with tempfile.TemporaryDirectory() as folder, fw.Server(level, fw.load_profile("shooter")) as server:
        command = [*python, __file__, "--join", server.listen(port=0, identity=Path(folder, "identity.pem"))]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, **pipes, text=True) as client:
            for _ in range(FRAMES):
                said = client.stdout.readline()
                if len(said.split()) != 4 or said.startswith("Traceback"):
                    sys.exit(said + client.stdout.read())
                time.sleep(0.0005)
                jumps += sum(event.kind == "jump" for event in server.update(1 / 60))
                print(file=client.stdin, flush=True)
    platform, compiled, state, corrections = said.split()
    print(f"A client on {platform} made {jumps} jumps on a server on {sys.platform}, with {corrections} corrections")
    sys.exit((compiled, state, corrections) != ("True", "playing", "0") or jumps < 3)


if __name__ == "__main__":
    play(sys.argv[2]) if sys.argv[1] == "--join" else host(sys.argv[1:])
