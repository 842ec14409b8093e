import os
import subprocess
import sys
from pathlib import Path

import pytest

from xops.testing import _check
from xops.testing._discovery import BACKENDS


@pytest.fixture(autouse=True)
def _check_takes_every_backend(monkeypatch):
    """These tests run once, so `check` is not held to the backends of the command line."""
    monkeypatch.setattr(_check, "requests", [set(BACKENDS)])


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """As it is built where there is no compiler."""
    pytest.importorskip("build")
    directory = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-x", "-o", directory]
    subprocess.run(
        command, cwd=Path(__file__).parents[1], env=os.environ | {"CXX": "none"}, check=True
    )
    (built,) = directory.glob("xops_array-*-py3-none-any.whl")
    return built
