"""The command for a GPU machine, on a small checkout whose tests take NumPy for the GPU."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import xops
from conformance import gpu

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs process groups")

PASSING = """
import os
def test_passes(xp):
    assert os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] == "false"
"""
HANGING = """
import pathlib, time
def test_hangs(xp):
    pathlib.Path("started").touch()
    time.sleep(600)
"""


@pytest.fixture
def rehearse(tmp_path, monkeypatch):
    (tmp_path / "conformance").mkdir()
    (tmp_path / "tests").mkdir()
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = -p xops.testing.plugin")
    monkeypatch.setattr(gpu, "CHECKOUT", tmp_path)
    monkeypatch.setattr(gpu, "NEEDED", ("numpy",))
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("PYTHONPATH", str(Path(xops.__file__).parents[1]))
    monkeypatch.setenv("PYTEST_XDIST_AUTO_NUM_WORKERS", "1")
    monkeypatch.chdir(tmp_path)

    def rehearse(source, *options):
        (tmp_path / "tests" / "test_it.py").write_text(source)
        return gpu.main(["--rehearse", "--part=cupy", *options])

    return rehearse


def outcomes():
    run = json.loads(Path("reports/tests-numpy.json").read_text())
    return {result["op"]: result["outcome"] for result in run["results"]}, run.get("note")


def test_a_part_uses_the_wheels_and_leaves_the_report(rehearse, capsys):
    with zipfile.ZipFile("brought-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("brought.py", "")
        wheel.writestr("brought-1.dist-info/RECORD", "")
        wheel.writestr("brought-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("brought-1.dist-info/METADATA", "Name: brought\nVersion: 1")
    assert rehearse(f"import brought{PASSING}", "--wheels=.") == 0
    assert outcomes() == ({"test_passes": "passed"}, None)
    assert "test_passes" in Path("reports/report.md").read_text("utf-8")
    assert "cupy: passed" in capsys.readouterr().out


def test_a_failure_is_the_commands_too(rehearse, capsys):
    assert rehearse("def test_fails(xp): assert False") == 1
    assert "cupy: failed" in capsys.readouterr().out


def test_a_backend_that_is_missing_does_not_pass(rehearse, monkeypatch, capsys):
    Path("conftest.py").write_text(
        "from xops.testing._discovery import BACKENDS\nvars(BACKENDS['numpy'])['hardware'] = None"
    )
    assert rehearse(PASSING) == 1
    assert "cupy: not run: numpy finds no GPU" in capsys.readouterr().out


def test_a_part_that_runs_out_of_time_keeps_what_finished(rehearse, monkeypatch, capsys):
    class OutOfTimeOnceItHangs(subprocess.Popen):
        def wait(self, timeout=None):
            if timeout is None or timeout <= gpu.SECONDS_TO_WIND_UP:
                return super().wait(timeout)
            while True:
                try:
                    return super().wait(0.1)
                except subprocess.TimeoutExpired:
                    if Path("started").exists():
                        raise

    monkeypatch.setattr(subprocess, "Popen", OutOfTimeOnceItHangs)
    monkeypatch.setenv("PYTEST_XDIST_AUTO_NUM_WORKERS", "0")  # xdist gives a hung worker 10 s
    assert rehearse(PASSING + HANGING) == 1
    assert outcomes() == ({"test_passes": "passed"}, "stopped early")
    assert "cupy: ran out of time" in capsys.readouterr().out


def test_the_parts_share_the_time(monkeypatch):
    clock, limits = [0], []

    def runner(backend, options, seconds):
        limits.append((backend, seconds / 60))
        clock[0] += 0 if backend == "torch-cuda" else seconds

    monkeypatch.setattr(gpu, "monotonic", lambda: clock[0])
    monkeypatch.setattr(gpu, "run_suite", runner)
    monkeypatch.setattr(gpu, "run_benchmark", runner)
    gpu.run_parts(gpu.make_parser().parse_args([]))
    gpu.run_parts(gpu.make_parser().parse_args(["--part=cupy"]))
    assert limits[:4] == [("torch-cuda", 6), ("cupy", 8), ("jax-cuda", 8), ("torch-cuda", 8)]
    assert limits[4:] == [("cupy", 9)]


def test_missing_packages_are_named_at_once(monkeypatch, capsys):
    monkeypatch.setattr(gpu, "NEEDED", ("numpy", "no_such_package"))
    with pytest.raises(SystemExit):
        gpu.main([])
    assert "not installed: no_such_package;" in capsys.readouterr().err
