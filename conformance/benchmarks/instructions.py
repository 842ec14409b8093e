"""How the instructions that the hard ops execute grow from one size to ten times that.

Run it as `python -m conformance.benchmarks.instructions`, with Valgrind installed. Unlike time, the
count does not depend on the processor's cache or the machine's other load.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from .growth import chosen_rows, log_growth, make_parser
from .targets import TARGETS

_FOLDER = "XOPS_CALLGRIND_FOLDER"
# Threads that spin while they wait would be counted.
_NO_SPINNING = {"OMP_WAIT_POLICY": "passive", "OPENBLAS_NUM_THREADS": "1"}


def rerun_under_callgrind():
    """Run this program again under Callgrind, and return its exit status."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--dump-before=getppid", f"--callgrind-out-file={folder}/dump"]
        command = ["valgrind", "--tool=callgrind", *options, sys.executable, *sys.orig_argv[1:]]
        return subprocess.call(command, env=os.environ | _NO_SPINNING | {_FOLDER: folder})


def count(call):
    # Each `getppid` makes Callgrind write out what it has counted since the one before.
    os.getppid()
    call()
    os.getppid()
    dumps = Path(os.environ[_FOLDER]).glob("dump.*")
    latest = max(dumps, key=lambda dump: int(dump.suffix[1:]))
    return int(re.search(r"^totals: (\d+)", latest.read_text(), re.MULTILINE)[1])


def growth(row, target, size):
    short, long = (row.bind(target, n)[0] for n in (size, 10 * size))
    short()  # The first call also imports and fills caches.
    return count(long) / count(short)


def main():
    options = make_parser(__doc__, size=1_500_000).parse_args()
    if _FOLDER not in os.environ:
        return rerun_under_callgrind()
    target, allowed = TARGETS[options.backend](), 10 * log_growth(options.size)
    for row in chosen_rows(options):
        factor = growth(row, target, options.size)
        print(f"{row.name:60} x{factor:6.2f}   {'MISS' if factor > allowed else ''}", flush=True)
    print(f"Allowed: x{allowed:.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
