"""What users get when they install, import or vendor xops."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
USE_THE_OPS = """
import numpy as np
assert xops.diff(np.asarray([1, 4, 9])).tolist() == [3, 5]
assert xops.isin([1, 2], [2]).tolist() == [False, True]
assert xops.logspace(0, 2, 3).tolist() == [1, 10, 100]
"""


def python(*arguments, cwd=ROOT):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_wheel_holds_the_package_and_nothing_else(tmp_path):
    pytest.importorskip("hatchling")
    python("-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}")
    (wheel,) = tmp_path.glob("xops_array-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("xops/**/*.py")}
    assert shipped == sources | {"xops/py.typed", "xops/testing/_page.html"}


def test_numpy_users_import_no_other_library():
    optional = {"torch", "jax", "dask", "cupy", "scipy", "pytest"}
    check = f"assert not (found := {optional} & sys.modules.keys()), found"
    python("-c", f"import sys, xops, xops.testing\n{USE_THE_OPS}\n{check}")


@pytest.fixture
def vendored(tmp_path):
    """A project with xops as `host.arrays`, and no way to import it under its own name."""
    shutil.copytree(ROOT / "xops", tmp_path / "host" / "arrays")
    (tmp_path / "host" / "__init__.py").write_text("import sys; sys.modules['xops'] = None")
    return tmp_path


def test_vendored_copy_works(vendored):
    python("-c", f"from host import arrays as xops\n{USE_THE_OPS}", cwd=vendored)


def test_vendored_copy_works_on_torch(vendored):
    pytest.importorskip("torch")
    check = "assert arrays.flip(torch.arange(2)).equal(torch.tensor([1, 0]))"
    python("-c", f"import torch\nfrom host import arrays\n{check}", cwd=vendored)


def test_vendored_plugin_writes_a_report(vendored):
    (vendored / "test_it.py").write_text("def test_flip(xp): assert xp.flip([0, 1])[0] == 1")
    plugin = ["-p", "host.arrays.testing.plugin", "--xops-backend=numpy", "--xops-report=out"]
    python("-m", "pytest", *plugin, "test_it.py", cwd=vendored)
    assert "test_flip" in (vendored / "out" / "report.html").read_text("utf-8")
