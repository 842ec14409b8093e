"""How the hard ops' time and memory grow from one size to ten times that.

Run it as `python -m conformance.benchmarks.growth`. By default both sizes are too large for the
processor's cache, and the allocator recycles neither: crossing either limit slows even a copy
several times over. A sum, a copy and a random gather, which are linear, are timed for comparison.
"""

import argparse
import ctypes
import platform
import re
import sys
import timeit

from .data import ints_below, normal
from .row import Row, load_rows, map_leaves
from .targets import TARGETS

FAMILIES = (
    *("distinct", "histograms", "nan", "scans", "segment_quantiles", "segment_reduction"),
    *("selection", "sets", "sorting", "statistics", "updates"),
)
TURNS = 3
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
CONTROLS = [
    Row("sum", "", normal()),
    Row("asarray", "", normal(), copy=True),
    Row("take", "", normal(), ints_below()),
]


def stop_recycling():
    """Make glibc map each array of over 4 MiB afresh.

    Left alone, it keeps some freed memory, which spares only the smaller size its page faults.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 4 << 20)
        libc.mallopt(M_TRIM_THRESHOLD, 16 << 20)


def prepared(row, target, size):
    """The call, and its peak memory as a multiple of input plus output."""
    call, _, input_bytes = row.bind(target, size)
    result, peak = target.run_with_peak(call)
    sizes = [input_bytes]
    map_leaves(lambda x: sizes.append(x.nbytes), result)
    return call, peak / sum(sizes)


def growth(row, target, size):
    """The factor by which the best time grows, and the greater of the two multiples of memory."""
    calls, memories = zip(*(prepared(row, target, n) for n in (size, 10 * size)), strict=True)
    before, after = (min(timeit.repeat(call, number=1, repeat=TURNS)) for call in calls)
    return after / before, max(memories)


def chosen_rows(options):
    rows = [row for family in FAMILIES for row in load_rows(family)]
    rows += [row for row in load_rows("calculus") if row.op == "interp"]
    rows = [row for row in rows if re.search(options.k, row.name)]
    return list({row.op: row for row in reversed(rows)}.values()) if options.quick else rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=["numpy", "torch-cpu"], default="numpy")
    parser.add_argument("--size", type=int, default=5_000_000, help="elements, before any growth")
    parser.add_argument("-k", default="", metavar="REGEX", help="only cases whose name matches")
    parser.add_argument("--quick", action="store_true", help="only the first case of each op")
    options = parser.parse_args()

    target, rows = TARGETS[options.backend](), [*CONTROLS, *chosen_rows(options)]
    stop_recycling()
    for row in rows:
        factor, memory = growth(row, target, options.size)
        print(f"{row.name:60} time x{factor:5.1f}   memory x{memory:4.1f}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
