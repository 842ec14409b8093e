"""What type checkers make of an installed xops."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CHECKERS = {"mypy": ["--strict"], "pyright": ["--pythonpath", sys.executable]}


def test_the_stub_is_the_scripts():
    text = runpy.run_path(str(ROOT / "scripts/namespace_stub.py"))["stub_text"]()
    assert (ROOT / "xops/_namespaces/protocol.pyi").read_text("utf-8") == text + "\n"


@pytest.mark.parametrize("checker", CHECKERS)
def test_a_typed_library_passes_and_its_mistakes_are_flagged(checker, wheel, tmp_path):
    pytest.importorskip(checker)
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    project = shutil.copytree(ROOT / "tests/typed", tmp_path / "project")
    done = subprocess.run(
        [sys.executable, "-m", checker, *CHECKERS[checker], "library.py", "mistakes.py"],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    lines = (project / "mistakes.py").read_text().splitlines()
    marked = {("mistakes", str(n)) for n, line in enumerate(lines, 1) if "# flagged" in line}
    assert set(re.findall(r"(\w+)\.pyi?:(\d+)\b.* error", done.stdout)) == marked, done.stdout
