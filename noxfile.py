"""The project's checks. `nox --list` names them, and arguments after `--` go to the tool.

PyTorch is slow to install, so sessions share two environments instead of having one each:
"light", which never holds PyTorch, and "full".
"""

import fnmatch
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "none"

PYPROJECT = Path("pyproject.toml")
REPORTS = Path("reports")
CPP = sorted(Path("cpp").iterdir())
# There is a worker per core already, and the arrays are small.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
# So XLA compiles on one thread too, and the many processes share the checkout's bytecode.
TESTING = {
    **ONE_THREAD,
    "XLA_FLAGS": "--xla_cpu_parallel_codegen_split_count=1",
    "PYTHONDONTWRITEBYTECODE": "",
}
TESTS_FAILED, NO_TESTS_SELECTED = 1, 5
BASELINES = nox.project.load_toml("conformance/standard/official/baselines.toml")
# array-api-tests reads arrays an element at a time, and JAX compiles for every new shape.
STANDARD_EXAMPLES = {"numpy": 100, "torch": 100, "jax": 10, "dask": 10}
SCIPY_PACKAGES = ("cluster", "fft", "integrate", "signal", "spatial", "special", "stats")
DOWNSTREAM = {"scipy": [f"scipy.{name}" for name in SCIPY_PACKAGES], "sklearn": ["sklearn"]}


def environment(session: nox.Session, name: str, *groups: str) -> str:
    """Give a shared environment xops and these dependency groups, and return its Python."""
    root = Path(".nox", name).absolute()
    python = root / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (root / "installed").exists():
        session.run(sys.executable, "-m", "venv", "--clear", str(root))
        (root / "installed").mkdir()

    pyproject = nox.project.load_toml(PYPROJECT)
    wanted = {group: nox.project.dependency_groups(pyproject, group) for group in groups}
    wanted["xops"] = pyproject["project"]["dependencies"]
    for group, requirements in wanted.items():
        receipt, text = root / "installed" / group, "\n".join(requirements)
        if not receipt.exists() or receipt.read_text() != text:
            session.run(str(python), "-m", "pip", "install", *requirements, silent=True)
            receipt.write_text(text)
    # An editable install would compile the core for each environment, and hide any copy of xops.
    packages = sysconfig.get_path("purelib", "venv", {"base": str(root)})
    Path(packages, "xops.pth").write_text(str(Path.cwd()))
    return str(python)


def build_core(session: nox.Session, package: Path, *options: str, required: bool = True) -> None:
    """Compile the core into a folder of the package."""
    with TemporaryDirectory() as directory:
        command = ["-m", "pip", "wheel", "--no-deps", f"--wheel-dir={directory}", ".", *options]
        variables = {"XOPS_REQUIRE_CORE": str(required)}
        session.run(environment(session, "light"), *command, env=variables, silent=True)
        for old in package.glob("_core.*"):
            old.unlink()
        with ZipFile(next(Path(directory).glob("*.whl"))) as wheel:
            for name in fnmatch.filter(wheel.namelist(), "xops/_core.*"):
                wheel.extract(name, package.parent)


def ensure_core(session: nox.Session, *options: str, required: bool = False) -> None:
    """Give the checkout a core that is as new as its C++, if there is a compiler."""
    sources = b"".join(path.read_bytes() for path in [Path("CMakeLists.txt"), *CPP])
    receipt, digest = Path(".nox", "core"), hashlib.sha256(sources).hexdigest()
    if required or not receipt.exists() or receipt.read_text() != digest:
        build_core(session, Path("xops"), *options, required=required)
        receipt.write_text(digest)


def run_tests(session: nox.Session, python: str, *arguments: str) -> None:
    ensure_core(session)
    session.run(
        *(python, "-m", "pytest", "-q", "-n=auto", "--maxprocesses=8", "--dist=worksteal"),
        *arguments,
        *session.posargs,
        env=TESTING,
        success_codes=[0, NO_TESTS_SELECTED] if session.posargs else [0],
    )


def run_backend(session: nox.Session, name: str, *groups: str) -> str:
    """Run the per-backend tests on the session's backend, and return the Python that did."""
    # If the session dies early, an older run's results must not stand in for it.
    (REPORTS / f"tests-{session.name}.json").unlink(missing_ok=True)
    python = environment(session, name, "test", *groups)
    options = [f"--xops-backend={session.name}", f"--xops-report={REPORTS}"]
    run_tests(session, python, "tests", "conformance", "-m", "xops", *options)
    return python


def record_not_run(suite: str, backend: str, reason: str) -> None:
    REPORTS.mkdir(exist_ok=True)
    run = {"version": 1, "suite": suite, "backend": backend, "not_run": reason}
    (REPORTS / f"{suite}-{backend}.json").write_text(json.dumps(run))


def has_nvidia_gpu() -> bool:
    """Ask the driver, since asking PyTorch would mean installing it."""
    program = shutil.which("nvidia-smi")
    return bool(program) and b"GPU " in subprocess.run([program, "-L"], capture_output=True).stdout


def run_on_gpu(session: nox.Session, group: str) -> None:
    if not has_nvidia_gpu():
        record_not_run("tests", session.name, "no NVIDIA GPU was found")
        session.skip("no NVIDIA GPU was found; recorded as not run")
    run_backend(session, "full", group)


def replay_libraries(
    session: nox.Session, backend: str, *groups: str, options: Sequence[str] = ()
) -> None:
    (REPORTS / f"port-{backend}.json").unlink(missing_ok=True)
    python = environment(session, "full", "test", backend.partition("-")[0], *groups)
    arguments = [f"--backend={backend}", f"--report={REPORTS}", *options, *session.posargs]
    session.run(python, "-m", "conformance.port", *arguments, env=ONE_THREAD)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, formatting and the layers of imports."""
    python = environment(session, "light", "lint")
    session.run(python, "-m", "ruff", "check")
    session.run(python, "-m", "ruff", "format", "--check")
    session.run(str(Path(python).with_name("lint-imports")), "--no-cache")
    session.run(
        str(Path(python).with_name("clang-format")), "--dry-run", "--Werror", *map(str, CPP)
    )


@nox.session
def core(session: nox.Session) -> None:
    """Compile the core afresh, with warnings as errors."""
    ensure_core(session, "--config-settings=cmake.define.XOPS_STRICT=ON", required=True)


@nox.session
def types(session: nox.Session) -> None:
    """Check the package's annotations."""
    session.run(environment(session, "full", "test", "torch", "types"), "-m", "mypy")


@nox.session
def unit(session: nox.Session) -> None:
    """Run the tests that take no backend, once, with every library installed."""
    libraries = ("torch", "strict", "jax", "dask", "extra", "port-quick")
    python = environment(
        session, "full", "test", *libraries, "bench", "package", "browser", "types"
    )
    run_tests(session, python, "tests", "conformance", "-m", "not xops", "--xops-backend=numpy")


@nox.session(tags=["conformance"])
def numpy(session: nox.Session) -> None:
    """Run the suite and the docstring examples on NumPy, without PyTorch installed."""
    python = run_backend(session, "light")
    # The modules of the backends that are not installed cannot be imported.
    doctests = ["--doctest-modules", "--doctest-ignore-import-errors"]
    session.run(python, "-m", "pytest", "-q", *doctests, "xops")


@nox.session(name="torch-cpu", tags=["conformance"])
def torch_cpu(session: nox.Session) -> None:
    """Run the suite on PyTorch's CPU device, with the simulated device checks."""
    run_backend(session, "full", "torch")


@nox.session(name="torch-cuda", tags=["conformance"])
def torch_cuda(session: nox.Session) -> None:
    """Run the suite on PyTorch's CUDA device, or record that there is no GPU."""
    run_on_gpu(session, "torch")


@nox.session
def cupy(session: nox.Session) -> None:
    """Run the suite on CuPy, or record that there is no GPU."""
    run_on_gpu(session, "cupy")


@nox.session
def strict(session: nox.Session) -> None:
    """Run the suite on array-api-strict."""
    run_backend(session, "light", "strict")


@nox.session
def jax(session: nox.Session) -> None:
    """Run a seeded sample of the suite on JAX; with --exhaustive, all of it."""
    run_backend(session, "full", "jax")


@nox.session
def dask(session: nox.Session) -> None:
    """Run the suite on chunked arrays."""
    run_backend(session, "full", "dask")


@nox.session
def mlx(session: nox.Session) -> None:
    """Run the suite on MLX."""
    run_backend(session, "full", "mlx")


@nox.session(default=False)
def others(session: nox.Session) -> None:
    """Check that no record is answered wrongly on MLX, ndonnx, sparse or marray."""
    python = environment(session, "full", "test", "mlx", "others")
    session.run(python, "-m", "conformance.others", *session.posargs, env=ONE_THREAD)


@nox.session(default=False)
@nox.parametrize("library", list(DOWNSTREAM), ids=list(DOWNSTREAM))
def downstream(session: nox.Session, library: str) -> None:
    """Run a library's own Array API tests on PyTorch, with xops's functions."""
    python = environment(session, "full", "test", "torch", "downstream")
    plugins = ["-p", "xops.testing.plugin", "-p", "conformance.downstream.plugin"]
    report = [f"--xops-report={REPORTS.absolute()}", f"--xops-suite={library}"]
    command = [python, "-m", "pytest", "-q", "--disable-warnings", *plugins]
    options = [f"--library={library}", "--xops-backend=torch-cpu", *report, *session.posargs]
    variables = {**ONE_THREAD, "SCIPY_ARRAY_API": '["torch"]' if library == "scipy" else "1"}
    with TemporaryDirectory() as directory, session.chdir(directory):  # away from our settings
        session.run(*command, *options, "--pyargs", *DOWNSTREAM[library], env=variables)


@nox.session
@nox.parametrize("library", list(BASELINES), ids=list(BASELINES))
def standard(session: nox.Session, library: str) -> None:
    """Run array-api-tests, from the checkout that the variable ARRAY_API_TESTS names."""
    backend = "torch-cpu" if library == "torch" else library
    if not os.environ.get("ARRAY_API_TESTS"):
        record_not_run("standard", backend, "ARRAY_API_TESTS names no checkout of array-api-tests")
        session.skip(
            "array-api-tests is on no package index. Clone github.com/data-apis/array-api-tests "
            "with its submodule and set ARRAY_API_TESTS to its path; recorded as not run"
        )
    (REPORTS / f"standard-{backend}.json").unlink(missing_ok=True)
    checkout = Path(os.environ["ARRAY_API_TESTS"]).expanduser().absolute()
    if not (checkout / "array_api_tests").is_dir() or not (checkout / "array-api/src").is_dir():
        session.error(f"{checkout} is not array-api-tests with its array-api submodule")
    name, *groups = ("light",) if library == "numpy" else ("full", library)
    python = environment(session, name, "test", *groups)
    session.run(python, "-m", "pip", "install", "-r", checkout / "requirements.txt", silent=True)
    command = [
        *(python, "-m", "pytest", "-q", "--disable-warnings", "--disable-deadline"),
        *("-p", "conformance.standard.official.plugin", "-p", "no:cacheprovider"),
        f"--standard-report={REPORTS.absolute()}",
        f"--max-examples={STANDARD_EXAMPLES[library]}",
        str(checkout / "array_api_tests"),
        *session.posargs,
    ]

    def testing(module: str) -> dict[str, str]:
        return {**ONE_THREAD, "JAX_ENABLE_X64": "1", "ARRAY_API_TESTS_MODULE": module}

    baseline = testing(BASELINES[library])
    session.run(*command, "--tb=no", "-rN", env=baseline, success_codes=[0, TESTS_FAILED])
    session.run(*command, "--tb=short", env=testing(f"xops.{library}"))
    if library in ("numpy", "torch"):
        session.run(*command, "--tb=short", f"--dropin-over={library}", env=testing("xops.dropin"))


@nox.session(default=False)
@nox.parametrize("backend", ["torch-cpu", "jax"], ids=["torch-cpu", "jax"])
def port(session: nox.Session, backend: str) -> None:
    """Replay real NumPy libraries through xops.port."""
    replay_libraries(session, backend, "port-quick", "port")


@nox.session(name="port-quick")
def port_quick(session: nox.Session) -> None:
    """Replay one call of each function of the small libraries, on PyTorch."""
    replay_libraries(session, "torch-cpu", "port-quick", options=["--quick"])


@nox.session
def oldest(session: nox.Session) -> None:
    """Run the suite on the oldest supported NumPy, and without the compiled core."""
    python = environment(session, "oldest", "oldest", "test")
    paths = ("conformance/test_records.py", "conformance/regressions", "conformance/standard")
    paths += ("conformance/dropin",)
    run_tests(session, python, *paths, "--xops-backend=numpy", "--without-core")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into build/manual."""
    python = environment(session, "light", "test", "docs")
    session.run(python, "-m", "sphinx", "--fail-on-warning", "--quiet", "docs", "build/manual")


@nox.session(default=False)
def dist(session: nox.Session) -> None:
    """Build the sdist and the wheel into dist/."""
    session.run(environment(session, "light", "package"), "-m", "build")


@nox.session(default=False)
def installs(session: nox.Session) -> None:
    """Install from a wheel, an sdist and a git URL, and with no compiler, and run the README."""
    python = environment(session, "full", "torch", "package", "port-quick")
    with TemporaryDirectory() as directory:
        root, checkout = Path(directory), Path.cwd()
        session.run(python, "-m", "build", f"--outdir={root}", silent=True)
        sources = {
            "wheel": next(root.glob("*.whl")),
            "sdist": next(root.glob("*.tar.gz")),
            "git": f"git+{checkout.as_uri()}",
            "no-compiler": checkout,
        }
        examples = re.findall(r"```pycon\n(.*?)```", Path("README.md").read_text("utf-8"), re.S)
        for name, source in sources.items():
            compiler, state = ({"CXX": "none"}, "not") if name == "no-compiler" else ({}, "...,")
            install = ["install", "--no-deps", "--no-cache-dir", f"--target={root / name}", source]
            session.run(python, "-m", "pip", *install, env=compiler, silent=True)
            check = f">>> xops.show_config()\nxops ...\ncompiled core: {state} ...\n"
            (root / "examples.txt").write_text("".join([*examples, check]))
            with session.chdir(root / name):
                session.run(python, "-m", "doctest", "-o", "ELLIPSIS", root / "examples.txt")


@nox.session(default=False)
def sanitize(session: nox.Session) -> None:
    """Run the kernels' tests and records under AddressSanitizer and UBSan, with GCC on Linux."""
    python, copy = environment(session, "light", "test"), Path(".nox", "sanitized")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(".", copy, ignore=shutil.ignore_patterns(".*", "build", "reports"))
    build_core(session, copy / "xops", "--config-settings=cmake.define.XOPS_SANITIZE=ON")
    runtimes = [
        subprocess.check_output(["g++", f"-print-file-name={name}"], text=True).strip()
        for name in ("libasan.so", "libstdc++.so")
    ]
    # Python keeps memory until it exits, and tests ask for more than there is.
    options = "detect_leaks=0:allocator_may_return_null=1"
    variables = {"LD_PRELOAD": " ".join(runtimes), "ASAN_OPTIONS": options}
    paths = ("tests/kernels", "conformance/test_records.py", "conformance/properties")
    with session.chdir(copy):
        session.run(
            python, "-c", "import xops._core as c; assert 'sanitized' in c.__file__", env=variables
        )
        command = ["-m", "pytest", "-q", "-n=auto", "--xops-backend=numpy", *paths]
        session.run(python, *command, *session.posargs, env=variables)


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Time xops beside each backend's own functions."""
    python = environment(session, "full", "test", "torch", "jax", "bench")
    ensure_core(session)
    session.run(python, "-m", "conformance.benchmarks", *session.posargs)


@nox.session(name="bench-peers", default=False)
def bench_peers(session: nox.Session) -> None:
    """Time xops beside the fastest specialised library for each job."""
    python = environment(session, "full", "test", "torch", "bench", "peers")
    ensure_core(session)
    session.run(python, "-m", "conformance.benchmarks.peers", *session.posargs)


@nox.session(name="bench-port", default=False)
def bench_port(session: nox.Session) -> None:
    """Time ported code beside the same code on xops.namespace, and beside torch._numpy."""
    python = environment(session, "full", "test", "torch", "port-quick")
    session.run(python, "-m", "conformance.port.benchmark")


@nox.session(default=False)
def mutants(session: nox.Session) -> None:
    """Plant a seeded sample of faults in the source, and list those that no test notices."""
    python = environment(session, "full", "test", "torch", "mutants")
    session.run(python, "-m", "conformance.mutants", *session.posargs, env=ONE_THREAD)


@nox.session(tags=["conformance"])
def report(session: nox.Session) -> None:
    """Merge the results so far into reports/report.html and reports/report.md."""
    session.run(environment(session, "light"), "-m", "xops.testing", str(REPORTS))
