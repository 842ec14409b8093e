"""Time xops with gradients beside PyTorch, and whole routines beside the same written directly.

Everything runs on one thread. A ratio above 1 is in xops's favour.
"""

import os

for _library in ("OMP", "OPENBLAS", "MKL"):
    os.environ[f"{_library}_NUM_THREADS"] = "1"  # each reads it as it is imported

import argparse  # noqa: E402
import re  # noqa: E402

from .run import TABLES  # noqa: E402

parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
parser.add_argument("--table", action="append", choices=TABLES, help="repeatable; default: all")
parser.add_argument("-k", type=re.compile, default="", help="only the cases whose name matches")
parser.add_argument(
    "--dtype", action="append", choices=["float32", "float64"], help="default: both"
)
options = parser.parse_args()
for name in options.table or TABLES:
    TABLES[name](options.k, options.dtype or ["float32", "float64"])
