"""The project's checks. `nox --list` names them, and arguments after `--` go to the tool.

PyTorch is slow to install, so sessions share two environments instead of having one each:
"light", which never holds PyTorch, and "full". Those that need other releases have their own.
"""

import fnmatch
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "none"

PYPROJECT = Path("pyproject.toml")
REPORTS = Path("reports")
CPP = sorted([*Path("cpp").rglob("*.*"), *Path("xops").rglob("*.h")])
TRACED = sorted([*Path("xops/_primitives").rglob("*.py"), *Path("xops/_tracing").glob("*.py")])
# There is a worker per core already, and the arrays are small.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
# So XLA compiles on one thread too, and the many processes share the checkout's bytecode.
TESTING = {
    **ONE_THREAD,
    "XLA_FLAGS": "--xla_cpu_parallel_codegen_split_count=1",
    "PYTHONDONTWRITEBYTECODE": "",
}
# XLA still rewrites each graph as it does for users, but takes a third less time over machine code.
QUICK_XLA = "--xla_backend_optimization_level=0 --xla_cpu_use_fusion_emitters=false"
TESTS_FAILED, NO_TESTS_SELECTED = 1, 5
BASELINES = nox.project.load_toml("conformance/standard/official/baselines.toml")
# array-api-tests reads arrays an element at a time, and JAX compiles for every new shape.
STANDARD_EXAMPLES = {"numpy": 100, "torch": 100, "jax": 10, "dask": 10}
# How pip says that a backend has no release, without and with a constraints file.
NO_RELEASE = r"(?:No matching distribution found for|for your environment:)\s+(torch|jax|mlx)"
NEWEST_PARTS = ["unit", "numpy", "torch-cpu", "jax", "dask"]
TEMPLATE_ASPECTS = {
    "numpy": {"values"},
    "torch-cpu": {"values", "gradient", "compile", "device"},
    "jax": {"values", "gradient", "compile"},
    "dask": {"values"},
}
SCIPY_PACKAGES = ("cluster", "fft", "integrate", "signal", "spatial", "special", "stats")
DOWNSTREAM = {"scipy": [f"scipy.{name}" for name in SCIPY_PACKAGES], "sklearn": ["sklearn"]}


def ask(python: str | Path, modules: str, expression: str) -> str:
    """Evaluate an expression in another Python. The answer is empty if that fails."""
    command = [python, "-c", f"import {modules}; print({expression})"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def python_in(root: Path) -> str:
    return str(root / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def named_python(session: nox.Session) -> str | None:
    """The Python that the variable XOPS_PYTHON names, if it is set."""
    if not (name := os.environ.get("XOPS_PYTHON")):
        return None
    return shutil.which(name) or session.error(f"XOPS_PYTHON names no program: {name}")


def newest_python() -> str:
    """Of this one and those on the PATH. A shim of pyenv may be there and not run."""
    found = [sys.executable, *filter(None, [shutil.which(f"python3.{n}") for n in range(11, 40)])]
    return max(found, key=lambda python: int(ask(python, "sys", "sys.hexversion") or 0))


def unpinned(requirement: str) -> str:
    """A requirement with no upper bound."""
    specifier, semicolon, marker = requirement.partition(";")
    return re.sub(r",<[\w.]+", "", specifier.replace("==", ">=")) + semicolon + marker


def install(session: nox.Session, python: str, *arguments: str) -> str | None:
    """Run pip. If a backend has no release for this Python and platform, return its name."""
    command = [python, "-m", "pip", "install", *arguments]
    session.log(shlex.join(command))
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == 0:
        return None
    output = done.stdout + done.stderr
    missing = re.search(NO_RELEASE, output)
    # A pin stands only where that release exists, so its failure is an error like any other.
    if missing is None or f"{missing[1]}==" in output:
        session.error(output)
    return missing[1]


def environment(
    session: nox.Session,
    name: str,
    *groups: str,
    optional: Sequence[str] = (),
    base: str | None = None,
    upgrade: bool = False,
) -> str:
    """Give a shared environment xops and these dependency groups, and return its Python.

    If a backend has no release for that Python, the session is skipped, unless the group is
    `optional`. `base` is another Python to build on. If it holds a PyTorch, such as a CPU build
    from conda, that serves in place of pip's. `upgrade` takes the newest release of everything.
    """
    suffix = f"-{hashlib.sha256(base.encode()).hexdigest()[:8]}" if base else ""
    root = Path(".nox", name + suffix).absolute()
    python = python_in(root)
    if not (root / "installed").exists():
        session.run(base or sys.executable, "-m", "venv", "--clear", str(root))
        (root / "installed").mkdir()

    # An editable install would compile the core for each environment, and hide any copy of xops.
    paths = [Path.cwd()]
    if torch := base and ask(base, "importlib.util as util", "util.find_spec('torch').origin"):
        paths.append(Path(torch).parents[1])
        session.log(f"PyTorch is taken from {paths[-1]}")
    packages = ask(python, "sysconfig", "sysconfig.get_path('purelib')")
    Path(packages, "xops.pth").write_text("\n".join(map(str, paths)))

    pyproject = nox.project.load_toml(PYPROJECT)
    wanted = {"xops": pyproject["project"]["dependencies"]}
    for group in [*groups, *optional]:
        if not (torch and group in ("torch", "oldest-torch")):
            wanted[group] = nox.project.dependency_groups(pyproject, group)
    for group, requirements in wanted.items():
        receipt, text = root / "installed" / group, "\n".join(requirements)
        if not upgrade and receipt.exists() and receipt.read_text() == text:
            continue
        arguments = ["--upgrade", *map(unpinned, requirements)] if upgrade else requirements
        if missing := install(session, python, *arguments):
            version = ask(python, "platform", "platform.python_version()")
            report = session.warn if group in optional else session.skip
            report(f"pip finds no supported release of {missing} for Python {version} here")
        else:
            receipt.write_text(text)
    return python


def core_name(python: str) -> str:
    """Each version of Python has a file of its own, so that several can share the checkout."""
    return "_core" + ask(python, "sysconfig", "sysconfig.get_config_var('EXT_SUFFIX')")


def build_core(
    session: nox.Session, python: str, package: Path, *options: str, required: bool = True
) -> None:
    """Compile the core for this Python into a folder of the package."""
    with TemporaryDirectory() as directory:
        command = ["-m", "pip", "wheel", "--no-deps", f"--wheel-dir={directory}", ".", *options]
        session.run(python, *command, env={"XOPS_REQUIRE_CORE": str(required)}, silent=True)
        (package / core_name(python)).unlink(missing_ok=True)
        with ZipFile(next(Path(directory).glob("*.whl"))) as wheel:
            for name in fnmatch.filter(wheel.namelist(), "xops/_core.*"):
                wheel.extract(name, package.parent)


def ensure_core(session: nox.Session, python: str, *options: str, required: bool = False) -> None:
    """Give the checkout a core that is as new as its sources, if there is a compiler."""
    sources = b"".join(path.read_bytes() for path in [Path("CMakeLists.txt"), *CPP, *TRACED])
    digest = hashlib.sha256(sources).hexdigest()
    receipt = Path(".nox", f"{core_name(python)}.sha256")
    if required or not receipt.exists() or receipt.read_text() != digest:
        build_core(session, python, Path("xops"), *options, required=required)
        receipt.write_text(digest)


def run_tests(session: nox.Session, python: str, *arguments: str) -> None:
    ensure_core(session, python)
    is_quick = session.name == "jax" and "--exhaustive" not in session.posargs
    # An unknown flag aborts the process, and jaxlib 0.12 has dropped one of these.
    is_quick = is_quick and ask(python, "jaxlib", "jaxlib.__version__").startswith("0.10.")
    quick = {"XLA_FLAGS": f"{TESTING['XLA_FLAGS']} {QUICK_XLA}"} if is_quick else {}
    session.run(
        *(python, "-m", "pytest", "-q", "-n=auto", "--maxprocesses=8", "--dist=worksteal"),
        *arguments,
        *session.posargs,
        env=TESTING | quick,
        success_codes=[0, NO_TESTS_SELECTED] if session.posargs else [0],
    )


def run_unit_tests(session: nox.Session, name: str, **options: Any) -> None:
    libraries = ("strict", "dask", "extra", "wrappers")
    groups = ("test", *libraries, "bench", "package", "browser", "types")
    python = environment(session, name, *groups, optional=("torch", "jax"), **options)
    run_tests(session, python, "tests", "conformance", "-m", "not xops", "--xops-backend=numpy")


def run_docstrings(session: nox.Session, python: str) -> None:
    # The modules of the backends that are not installed cannot be imported.
    doctests = ["--doctest-modules", "--doctest-ignore-import-errors", "--ignore=xops/_backends"]
    doctests += ["--ignore=xops/_authoring/derivatives.py"]  # a unit test has JAX for these
    session.run(python, "-m", "pytest", "-q", *doctests, "xops")


def run_suite(session: nox.Session, python: str, backend: str, reports: Path) -> None:
    options = [f"--xops-backend={backend}", f"--xops-report={reports}"]
    run_tests(session, python, "tests", "conformance", "-m", "xops", *options)


def run_backend(session: nox.Session, name: str, *groups: str) -> str:
    """Run the per-backend tests on the session's backend, and return the Python that did."""
    # If the session ends early, an older run's results must not stand in for it.
    record_not_run("tests", session.name, "its libraries could not be installed")
    python = environment(session, name, "test", *groups)
    (REPORTS / f"tests-{session.name}.json").unlink()
    run_suite(session, python, session.name, REPORTS)
    return python


def record_not_run(suite: str, backend: str, reason: str) -> None:
    REPORTS.mkdir(exist_ok=True)
    run = {"version": 1, "suite": suite, "backend": backend, "not_run": reason}
    (REPORTS / f"{suite}-{backend}.json").write_text(json.dumps(run))


def has_nvidia_gpu() -> bool:
    """Ask the driver, since asking PyTorch would mean installing it."""
    program = shutil.which("nvidia-smi")
    return bool(program) and b"GPU " in subprocess.run([program, "-L"], capture_output=True).stdout


def run_on_gpu(session: nox.Session, name: str, group: str) -> None:
    if not has_nvidia_gpu():
        record_not_run("tests", session.name, "no NVIDIA GPU was found")
        session.skip("no NVIDIA GPU was found; recorded as not run")
    run_backend(session, name, group)


def run_ported(session: nox.Session, python: str, module: str, *arguments: str) -> None:
    session.run(python, "-m", f"conformance.{module}", *arguments, env=ONE_THREAD)


def replay_libraries(session: nox.Session, python: str, backend: str, *options: str) -> None:
    (REPORTS / f"port-{backend}.json").unlink(missing_ok=True)
    arguments = [f"--backend={backend}", f"--report={REPORTS}", *options, *session.posargs]
    run_ported(session, python, "port", *arguments)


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
    python = environment(session, "light")
    ensure_core(session, python, "--config-settings=cmake.define.XOPS_STRICT=ON", required=True)


@nox.session
def types(session: nox.Session) -> None:
    """Check the package's annotations."""
    session.run(environment(session, "full", "test", "torch", "types"), "-m", "mypy")


@nox.session
def unit(session: nox.Session) -> None:
    """Run the tests that take no backend, once, with every library installed."""
    run_unit_tests(session, "full")


@nox.session(tags=["conformance"])
def numpy(session: nox.Session) -> None:
    """Run the suite and the docstring examples on NumPy, without PyTorch installed."""
    run_docstrings(session, run_backend(session, "light"))


@nox.session(name="torch-cpu", tags=["conformance"])
def torch_cpu(session: nox.Session) -> None:
    """Run the suite on PyTorch's CPU device, with the simulated device checks."""
    run_backend(session, "full", "torch", "nvrtc")


@nox.session(name="torch-cuda", tags=["conformance"])
def torch_cuda(session: nox.Session) -> None:
    """Run the suite on PyTorch's CUDA device, or record that there is no GPU."""
    run_on_gpu(session, "full", "torch")


@nox.session
def cupy(session: nox.Session) -> None:
    """Run the suite on CuPy, or record that there is no GPU."""
    run_on_gpu(session, "full", "cupy")


@nox.session(name="jax-cuda")
def jax_cuda(session: nox.Session) -> None:
    """Run the suite on JAX's CUDA device, or record that there is no GPU."""
    # With its CUDA plugin, JAX would make the GPU its default device in the other sessions too.
    run_on_gpu(session, "jax-cuda", "jax-cuda")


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
    """Run real libraries, whole jobs, and NumPy's and CPython's own tests through xops.port."""
    library = backend.partition("-")[0]
    groups = ("port-quick", "port", "jobs-quick", "jobs")
    python = environment(session, "full", "test", library, *groups, base=named_python(session))
    # JAX compiles for every new shape.
    replay_libraries(session, python, backend, *(["--limit=1"] if library == "jax" else []))
    if not session.posargs:
        run_ported(session, python, "port.jobs", f"--backend={library}")
        for suite in ("numpy", "cpython") if library == "torch" else ():
            run_ported(session, python, "port.suites", suite)


@nox.session(name="port-quick")
def port_quick(session: nox.Session) -> None:
    """Run a sample of each part of the session `port`, on PyTorch."""
    python = environment(session, "full", "test", "torch", "port-quick", "jobs-quick")
    replay_libraries(session, python, "torch-cpu", "--quick")
    pins = nox.project.dependency_groups(nox.project.load_toml(PYPROJECT), "jobs-quick")
    packages = ",".join(pin.partition("==")[0] for pin in pins)
    run_ported(session, python, "port.jobs", f"--packages={packages}")
    for suite in ("numpy", "cpython"):
        run_ported(session, python, "port.suites", suite, "--every=7")


@nox.session
def oldest(session: nox.Session) -> None:
    """Run the suite on the oldest supported NumPy, and without the compiled core."""
    if sys.version_info >= (3, 14):
        session.skip("the oldest supported NumPy has no release for this Python")
    python = environment(session, "oldest", "oldest", "test")
    paths = ("conformance/test_records.py", "conformance/regressions", "conformance/standard")
    paths += ("conformance/dropin",)
    run_tests(session, python, *paths, "--xops-backend=numpy", "--without-core")


@nox.session(name="oldest-torch", default=False)
def oldest_torch(session: nox.Session) -> None:
    """Run the suite on the oldest supported PyTorch, or on the one that XOPS_PYTHON holds."""
    python = environment(
        session, "oldest-torch", "test", "oldest-torch", base=named_python(session)
    )
    run_suite(session, python, "torch-cpu", REPORTS / "oldest-torch")


@nox.session(default=False)
@nox.parametrize("part", NEWEST_PARTS, ids=NEWEST_PARTS)
def newest(session: nox.Session, part: str) -> None:
    """Run the tests with nothing pinned, on the newest Python or the one that XOPS_PYTHON names."""
    base = named_python(session) or newest_python()
    session.log(f"Python {ask(base, 'platform', 'platform.python_version()')} at {base}")
    if part == "unit":
        run_unit_tests(session, "newest", base=base, upgrade=True)
        return
    groups = [] if part == "numpy" else [part.partition("-")[0]]
    python = environment(session, "newest", "test", *groups, base=base, upgrade=True)
    run_suite(session, python, part, REPORTS / "newest")
    if part == "numpy":
        run_docstrings(session, python)


@nox.session
def template(session: nox.Session) -> None:
    """Install the template package outside the checkout, run its sessions, and read its report."""
    builder = environment(session, "light", "package")
    with TemporaryDirectory() as directory:
        root, wheels = Path(directory, "orbits"), Path(directory, "wheels")
        shutil.copytree("docs/examples/orbits", root)
        # The template needs no core, and a compiler that fails spares building one.
        build = ["-m", "pip", "wheel", "--no-deps", f"--wheel-dir={wheels}", "."]
        session.run(builder, *build, env={"CXX": "none"}, silent=True)
        # Its sessions then take the PyTorch that the others here do.
        pins = Path(directory, "constraints.txt")
        pyproject = nox.project.load_toml(PYPROJECT)
        pins.write_text(nox.project.dependency_groups(pyproject, "torch")[0])
        links = f"{wheels} {os.environ.get('PIP_FIND_LINKS', '')}"
        constraints = f"{pins} {os.environ.get('PIP_CONSTRAINT', '')}"
        variables = {**ONE_THREAD, "PIP_FIND_LINKS": links, "PIP_CONSTRAINT": constraints}
        with session.chdir(root):
            session.run(sys.executable, "-m", "nox", "--default-venv-backend=venv", env=variables)
        runs = [json.loads(path.read_bytes()) for path in (root / "reports").glob("*.json")]
        held = {
            run["backend"]: {name for x in run["results"] for name in x.get("aspects", ())}
            for run in runs
            if run["package"] == "orbits" and all(x["outcome"] == "passed" for x in run["results"])
        }
        if held != TEMPLATE_ASPECTS:
            session.error(f"the template's report holds {held}")


@nox.session
def docs(session: nox.Session) -> None:
    """Validate the docstrings, and build the manual into build/manual."""
    python = environment(session, "light", "test", "docs")
    session.run(python, "docs/validate.py")
    session.run(python, "-m", "sphinx", "--fail-on-warning", "--quiet", "docs", "build/manual")


@nox.session(default=False)
def dist(session: nox.Session) -> None:
    """Build the sdist and the wheel into dist/."""
    session.run(environment(session, "light", "package"), "-m", "build")


@nox.session(default=False)
def installs(session: nox.Session) -> None:
    """Run the README after its own install, then from a wheel, an sdist, git and no compiler."""
    readme = Path("README.md").read_text("utf-8")
    examples = re.findall(r"```pycon\n(.*?)```", readme, re.S)
    as_written = shlex.split(re.findall(r"^pip install .*", readme, re.M)[0], comments=True)
    with TemporaryDirectory() as directory:
        root, checkout = Path(directory), Path.cwd()
        python = python_in(root / "environment")

        def run_examples(where: Path, core: str = "...,") -> None:
            check = f">>> xops.show_config()\nxops ...\ncompiled core: {core} ...\n"
            (root / "examples.txt").write_text("".join([*examples, check]))
            with session.chdir(where):
                session.run(python, "-m", "doctest", "-o", "ELLIPSIS", root / "examples.txt")

        # An empty environment gets only what a new user would, in whatever versions pip picks.
        session.run(sys.executable, "-m", "venv", root / "environment")
        session.run(python, "-m", *as_written, silent=True)
        run_examples(root)
        session.run(python, "-m", "pip", "uninstall", "--yes", "xops-array", silent=True)

        builder = environment(session, "light", "package")
        session.run(builder, "-m", "build", f"--outdir={root}", silent=True)
        sources = {
            "wheel": next(root.glob("*.whl")),
            "sdist": next(root.glob("*.tar.gz")),
            "git": f"git+{checkout.as_uri()}",
            "no-compiler": checkout,
        }
        for name, source in sources.items():
            compiler, state = ({"CXX": "none"}, "not") if name == "no-compiler" else ({}, "...,")
            options = ["--no-deps", "--no-cache-dir", f"--target={root / name}", source]
            session.run(python, "-m", "pip", "install", *options, env=compiler, silent=True)
            run_examples(root / name, state)


@nox.session(default=False)
def sanitize(session: nox.Session) -> None:
    """Run the kernels' tests and records under AddressSanitizer and UBSan, with GCC on Linux."""
    python, copy = environment(session, "light", "test"), Path(".nox", "sanitized")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(".", copy, ignore=shutil.ignore_patterns(".*", "build", "reports"))
    build_core(session, python, copy / "xops", "--config-settings=cmake.define.XOPS_SANITIZE=ON")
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
    ensure_core(session, python)
    session.run(python, "-m", "conformance.benchmarks", *session.posargs)


@nox.session(name="bench-gradients", default=False)
def bench_gradients(session: nox.Session) -> None:
    """Time xops with gradients beside PyTorch, and whole routines beside direct ones."""
    python = environment(session, "full", "test", "torch", "bench")
    ensure_core(session, python)
    session.run(python, "-m", "conformance.benchmarks.gradients", *session.posargs)


@nox.session(name="bench-launches", default=False)
def bench_launches(session: nox.Session) -> None:
    """Count what each op would ask of a GPU, beside PyTorch, and model its time."""
    python = environment(session, "full", "test", "torch", "bench")
    session.run(python, "-m", "conformance.benchmarks.launches", *session.posargs)


@nox.session(name="bench-transforms", default=False)
def bench_transforms(session: nox.Session) -> None:
    """Time grad, vmap and scan beside those of PyTorch and JAX."""
    python = environment(session, "full", "test", "torch", "jax", "bench")
    session.run(python, "-m", "conformance.benchmarks.transforms", env=ONE_THREAD)


@nox.session(name="bench-peers", default=False)
def bench_peers(session: nox.Session) -> None:
    """Time xops beside the fastest specialised library for each job."""
    python = environment(session, "full", "test", "torch", "bench", "peers")
    ensure_core(session, python)
    session.run(python, "-m", "conformance.benchmarks.peers", *session.posargs)


@nox.session(name="bench-port", default=False)
def bench_port(session: nox.Session) -> None:
    """Time ported code beside the same code on xops.namespace, and beside PyTorch by hand."""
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
