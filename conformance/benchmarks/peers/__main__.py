"""Time each job beside the fastest peer, at 1,000 elements, on two threads and on PyTorch.

Everything runs on one thread, but for the one column. A ratio above 1 is in xops's favour.
"""

import os

for _library in ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR"):
    os.environ[f"{_library}_NUM_THREADS"] = "1"  # each reads it as it is imported
os.environ["POLARS_MAX_THREADS"] = "1"

import argparse  # noqa: E402
import re  # noqa: E402
from pathlib import Path  # noqa: E402

from .run import report  # noqa: E402

parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
parser.add_argument("-k", type=re.compile, default="", help="only the jobs whose name matches")
parser.add_argument("--size", type=int, default=1_500_000, help="a multiple of 1,000")
parser.add_argument("--output", type=Path, default="reports/benchmarks", help="%(default)s")
options = parser.parse_args()
report(options.k, options.size, options.output)
