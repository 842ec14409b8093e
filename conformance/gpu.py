"""Run the suite on each GPU backend and then the benchmark, with no need for nox or a network.

A part that runs out of time is interrupted, and its finished tests stay in the report. The exit
status is 0 only if every part ran to its end and passed.
"""

import argparse
import json
import os
import signal
import site
import subprocess
import sys
from contextlib import suppress
from importlib import util
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

CHECKOUT = Path(__file__).parents[1]
#: The parts in their order, each with its backend, and that which stands in for it in a rehearsal.
PARTS = {
    "torch-cuda": ("torch-cuda", "torch-cpu"),
    "cupy": ("cupy", "numpy"),
    "jax-cuda": ("jax-cuda", "jax"),
    "benchmark": ("torch-cuda", "torch-cpu"),
}
NEEDED = ("array_api_compat", "hypothesis", "mpmath", "numpy", "pytest", "rich", "scipy")
MINUTES_IN_ALL, MINUTES_FOR_A_PART = 24, 9
SECONDS_TO_WIND_UP = 40
OUT_OF_TIME = "ran out of time"
SUITE_VARIABLES = {
    # There is a worker for each core already.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # Or the first worker to start JAX takes three quarters of the card's memory.
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
}


def make_parser():
    parser = argparse.ArgumentParser(prog="python -m conformance.gpu", description=__doc__)
    add = parser.add_argument
    add("--part", action="append", choices=PARTS, help="repeatable; default: all")
    add("--output", type=Path, default="reports", metavar="DIR", help="default: %(default)s")
    add("--wheels", type=Path, metavar="DIR", help="use the wheels in DIR, for this run alone")
    add("--minutes", type=float, default=MINUTES_IN_ALL, help="in all; default: %(default)s")
    add("--rehearse", action="store_true", help="let backends on the CPU stand in")
    add("-k", default="", metavar="WORD", help="only tests and cases whose name has this in it")
    return parser


def run(arguments, seconds, variables=None):
    """Run a Python module, and say how it ended. It is asked to stop in time to save its work."""
    winding_up = min(SECONDS_TO_WIND_UP, seconds / 2)
    process = subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=CHECKOUT,
        env=os.environ | (variables or {}),
        start_new_session=True,
    )
    try:
        return "failed" if process.wait(seconds - winding_up) else "passed"
    except subprocess.TimeoutExpired:
        return OUT_OF_TIME
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(winding_up)
        # A worker that is stuck on the card would keep it from the next part.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def run_suite(backend, options, seconds):
    results = options.output / f"tests-{backend}.json"
    results.unlink(missing_ok=True)
    workers = (
        ["-n=auto", "--maxprocesses=16", "--dist=worksteal"] if util.find_spec("xdist") else []
    )
    command = ["pytest", "-q", "--tb=no", "--disable-warnings", "-rN", *workers]
    selection = ["conformance", "tests", "-m", "xops", "-k", options.k, f"--xops-backend={backend}"]
    report = f"--xops-report={options.output}"
    ending = run([*command, *selection, report], seconds, SUITE_VARIABLES)
    if not results.exists():
        return f"{ending}, and left no results"
    reason = json.loads(results.read_bytes()).get("not_run")
    return f"not run: {reason}" if reason and ending == "passed" else ending


def run_benchmark(backend, options, seconds):
    results = options.output / "benchmarks" / "results.json"
    results.unlink(missing_ok=True)
    selection = ["--quick", f"--backend={backend}", "-k", options.k, f"--output={results.parent}"]
    ending = run(["conformance.benchmarks", *selection], seconds)
    if not results.exists():
        return f"{ending}, and left no results"
    reason = json.loads(results.read_bytes())["backends"][backend].get("not run")
    return f"not run: {reason}" if reason else ending


def run_parts(options):
    """Each part gets an equal share of the time that the earlier ones have left."""
    deadline, endings = monotonic() + 60 * options.minutes, {}
    parts = [part for part in PARTS if part in (options.part or PARTS)]
    for position, part in enumerate(parts):
        seconds = min(60 * MINUTES_FOR_A_PART, (deadline - monotonic()) / (len(parts) - position))
        backend = PARTS[part][options.rehearse]
        print(f"{part}: on {backend}, for at most {seconds:.0f} s", flush=True)
        runner = run_benchmark if part == "benchmark" else run_suite
        endings[part] = runner(backend, options, seconds)
    return endings


def use_wheels(wheels, directory):
    """Install wheels into a directory, and put that on the path here and in every part."""
    install = ["install", "--quiet", "--no-index", "--no-deps", f"--target={directory}", *wheels]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    site.addsitedir(directory)
    paths = filter(None, [directory, os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)


def main(argv=None):
    parser = make_parser()
    options = parser.parse_args(argv)
    options.output = options.output.absolute()
    if not options.minutes > 0:
        parser.error(f"--minutes must be positive, got {options.minutes}")
    # A job in the background starts with Ctrl-C ignored, and the parts would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with TemporaryDirectory() as directory:
        if options.wheels:
            if not (wheels := sorted(options.wheels.glob("*.whl"))):
                parser.error(f"{options.wheels} holds no wheels")
            use_wheels(wheels, directory)
        if missing := [name for name in NEEDED if not util.find_spec(name)]:
            parser.error(f"not installed: {', '.join(missing)}; bring them with --wheels")
        endings = run_parts(options)
    for part, ending in endings.items():
        print(f"{part}: {ending}")
    print(f"The results are in {options.output}")
    return int(any(ending != "passed" for ending in endings.values()))


if __name__ == "__main__":
    sys.exit(main())
