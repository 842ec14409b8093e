"""Run each job through `xops.port`, and compare its value and gradient with plain NumPy's."""

import argparse
import re
import statistics
import sys
import timeit
from collections import Counter

import numpy as np

import xops
import xops.dropin

from . import JOBS, audio, estimation, geometry, physics  # noqa: F401  (they register the jobs)

# The jobs that `xops.port` is expected to refuse, each with the reason.
KNOWN_REFUSALS = {
    "anastruct_portal_frame": "the package passes the parameter through its Cython",
    "findiff_cooling_fin": "the package puts the parameter into a matrix of scipy.sparse",
}


def torch_backend():
    """Return a function that makes an array, and one that gives a job's value and gradient."""
    import torch

    def value_and_grad(function, start):
        theta = torch.tensor(start, requires_grad=True)
        value = torch.as_tensor(function(theta), dtype=torch.float64)
        if not value.requires_grad:
            return value, np.zeros_like(start)
        return value.detach(), torch.autograd.grad(value, theta)[0].numpy()

    return torch.tensor, value_and_grad


def jax_backend():
    """Return the same pair as `torch_backend`, for JAX with x64."""
    import jax

    jax.config.update("jax_enable_x64", True)
    return jax.numpy.array, lambda f, start: jax.value_and_grad(f)(jax.numpy.array(start))


BACKENDS = {"torch": torch_backend, "jax": jax_backend}


def central_differences(function, start):
    steps = np.diag(1e-5 * np.maximum(np.abs(start), 1))
    return np.array([(function(start + h) - function(start - h)) / (2 * h.sum()) for h in steps])


def check(function, start, value_and_grad, reraise):
    """Return the verdict on one job, and what went wrong."""
    expected = float(function(start.copy()))
    slope = central_differences(function, start)
    verdict, detail = "works", ""
    try:
        value, gradient = value_and_grad(xops.port(function), start)
    except Exception as error:
        if reraise:
            raise
        verdict = "refused" if isinstance(error, xops.dropin.PortError) else "raises"
        detail = f"{type(error).__name__}: {' '.join(str(error).split())}"
    else:
        if not np.isclose(float(value), expected, rtol=1e-8, atol=0):
            verdict, detail = "WRONG", f"value {float(value)!r}, not {expected!r}"
        elif not np.allclose(gradient, slope, rtol=1e-5, atol=1e-7 * np.abs(slope).max()):
            verdict, detail = "WRONG", f"gradient {gradient.tolist()}, not {slope.tolist()}"
    try:
        again = float(function(start.copy()))
    except Exception as error:
        if reraise:
            raise
        again = error
    if again != expected:
        return "WRONG", f"the unported job then gave {again!r}, not {expected!r}. {detail}"
    return verdict, detail


def best_time(function, theta):
    return min(timeit.repeat(lambda: float(function(theta)), number=1, repeat=3))


def main():
    parser = argparse.ArgumentParser(prog="python -m conformance.port.jobs", description=__doc__)
    parser.add_argument("-k", default="", metavar="PATTERN", help="a regex to find in job names")
    parser.add_argument("--packages", help="import names, separated by commas")
    parser.add_argument("--backend", choices=BACKENDS, default="torch")
    parser.add_argument("--time", action="store_true", help="time the jobs that work")
    parser.add_argument("--raise", action="store_true", dest="reraise", help="stop at an error")
    args = parser.parse_args()

    names = [name for name in sorted(JOBS) if re.search(args.k, name)]
    if args.packages:
        prefixes = tuple(f"{package}_" for package in args.packages.replace("-", "_").split(","))
        names = [name for name in names if name.startswith(prefixes)]
    if not names:
        parser.error("no job matches")

    asarray, value_and_grad = BACKENDS[args.backend]()
    counts, ratios, failed = Counter(), [], False
    for name in names:
        function, start = JOBS[name]
        start = np.array(start, dtype=np.float64)
        verdict, detail = check(function, start, value_and_grad, args.reraise)
        counts[verdict] += 1
        if verdict == "refused" and name in KNOWN_REFUSALS:
            detail = f"known: {KNOWN_REFUSALS[name]}"
        elif verdict != "works":
            failed = True
        elif args.time:
            ported = best_time(xops.port(function), asarray(start))
            plain = best_time(function, start)
            ratios.append(ported / plain)
            detail = f"{ported * 1e3:8.1f} ms ported {plain * 1e3:6.2f} ms NumPy {ratios[-1]:5.0f}x"
        print(f"{name:30} {verdict:8} {detail}".rstrip(), flush=True)

    print(f"Of {len(names)} jobs:", ", ".join(f"{n} {word}" for word, n in counts.most_common()))
    if ratios:
        print(f"Median ratio of ported time to NumPy's: {statistics.median(ratios):.1f}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
