"""What users get when they install, import or vendor xops."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import util
from pathlib import Path

import array_api_compat
import pytest

import xops

ROOT = Path(__file__).parents[1]
USE_THE_OPS = """
import numpy as np
assert xops.diff(np.asarray([1, 4, 9])).tolist() == [3, 5]
assert xops.isin([1, 2], [2]).tolist() == [False, True]
assert xops.nanmean(np.array([1, np.nan, 3])) == 2
assert xops.histogram(np.arange(4.0), 2)[0].tolist() == [2, 2]
assert xops.logspace(0, 2, 3).tolist() == [1, 10, 100]
"""


def python(*arguments, cwd=ROOT):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_without_a_compiler_the_wheel_holds_the_package_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("xops/**/*.*")}
    sources = {path for path in sources if path.endswith((".py", ".pyi", ".h"))}
    assert shipped == sources | {"xops/py.typed", "xops/testing/_page.html"}


def test_numpy_users_import_no_other_library():
    optional = {"torch", "jax", "dask", "cupy", "scipy", "pytest", "xops._primitives.special"}
    # array-api-compat loads numpy.testing, which since NumPy 2.6 loads pytest if it is there.
    start = "import sys, array_api_compat.numpy; given = set(sys.modules)"
    check = f"assert not (found := {optional} & (sys.modules.keys() - given)), found"
    python("-c", f"{start}\nimport xops\n{USE_THE_OPS}\n{check}")
    python("-c", f"{start}\nimport xops.testing\n{check.replace('xops._primitives.special', '')}")


def test_without_scipy_the_portable_forms_serve():
    check = "assert xops.special.gamma(np.array(4.0)) == 6 and xops.fft.dct([1.0]) == 2"
    python("-c", f"import sys; sys.modules['scipy'] = None; import numpy as np, xops; {check}")


@pytest.fixture
def vendored(tmp_path):
    """A project with xops as `host.arrays`, and no way to import it under its own name."""
    without_core = shutil.ignore_patterns("_core.*")
    shutil.copytree(ROOT / "xops", tmp_path / "host" / "arrays", ignore=without_core)
    (tmp_path / "host" / "__init__.py").write_text("import sys; sys.modules['xops'] = None")
    return tmp_path


def test_vendored_copy_works(vendored):
    python("-c", f"from host import arrays as xops\n{USE_THE_OPS}", cwd=vendored)


def test_vendored_copy_works_on_torch(vendored):
    pytest.importorskip("torch")
    check = "assert arrays.flip(torch.arange(2)).equal(torch.tensor([1, 0]))"
    python("-c", f"import torch\nfrom host import arrays\n{check}", cwd=vendored)


def test_vendored_copy_uses_the_array_api_compat_beside_it(vendored):
    shutil.copytree(array_api_compat.__path__[0], vendored / "host" / "array_api_compat")
    check = "assert xops.compat_namespace(np).__name__ == 'host.array_api_compat.numpy'"
    for library in filter(util.find_spec, ["torch", "dask"]):
        check += f"\nassert xops.median(xops.{library}.arange(3)) == 1"
    start = "import sys; sys.modules['array_api_compat'] = None; from host import arrays as xops"
    python("-c", f"{start}\n{USE_THE_OPS}\n{check}", cwd=vendored)


def test_vendored_copy_ports_its_host(vendored):
    pytest.importorskip("torch")
    (vendored / "host" / "old.py").write_text("import numpy\ndef f(x): return numpy.array(x).std()")
    check = "assert arrays.port(old).f(torch.tensor([1.0, 3])).equal(torch.tensor(1.0))"
    python("-c", f"import torch\nfrom host import arrays, old\n{check}", cwd=vendored)


def test_show_config_names_the_version_and_the_state_of_the_core(capsys):
    xops.show_config()
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    first, backends, core = capsys.readouterr().out.splitlines()
    assert first == f"xops {version}" == f"xops {xops.__version__}"
    assert backends.startswith("backends: numpy ")
    assert ("threads: " in core) == (util.find_spec("xops._core") is not None)


def test_vendored_plugin_writes_a_report(vendored):
    (vendored / "test_it.py").write_text("def test_flip(xp): assert xp.flip([0, 1])[0] == 1")
    plugin = ["-p", "host.arrays.testing.plugin", "--xops-backend=numpy", "--xops-report=out"]
    python("-m", "pytest", *plugin, "test_it.py", cwd=vendored)
    assert "test_flip" in (vendored / "out" / "report.html").read_text("utf-8")
