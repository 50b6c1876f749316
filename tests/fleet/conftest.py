import os
import subprocess
import sys
from pathlib import Path

import pytest
from stand_in import StandIn

import footwork as fw


@pytest.fixture(autouse=True)
def sidecar(monkeypatch):
    """Used by every test, so that none can reach a sidecar that isn't its own."""
    with StandIn() as stand_in:
        monkeypatch.setenv("AGONES_SDK_HTTP_PORT", str(stand_in.server_port))
        yield stand_in


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*arguments):
        command = [sys.executable, "-m", "footwork", "serve", "gym", "--port", "0", "--identity", "id.pem", *arguments]
        environment = os.environ | {"PYTHONPATH": str(Path(fw.__file__).parents[1])}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        servers.append(subprocess.Popen(command, env=environment, text=True, cwd=tmp_path, **pipes))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        server.communicate()
