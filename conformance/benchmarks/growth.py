"""How the hard ops' time and memory grow from one size to ten times that.

Run it as `python -m conformance.benchmarks.growth`. By default both sizes are too large for the
processor's cache, and the allocator recycles neither: crossing either limit slows even a copy
several times over. Time is judged beside a sum, a copy and a random gather, which are linear.
"""

import argparse
import ctypes
import math
import platform
import re
import sys
import timeit

from rich.progress import track

from .data import ints_below, normal
from .row import Row, load_rows, map_leaves
from .targets import TARGETS

FAMILIES = """
    distinct histograms nan scans segment_quantiles segment_reduction selection sets sorting
    statistics updates
"""
MEMORY_LIMIT = 6
FEWEST_TURNS, MOST_TURNS = 3, 12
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


def growth(row, target, size, allowed=0):
    """The factor by which time grows, and the greater of the two multiples of memory.

    The sizes take turns. Noise only ever adds time, so a factor that is too high gets more turns.
    """
    (short, small), (long, large) = (prepared(row, target, n) for n in (size, 10 * size))
    before = after = math.inf
    for turn in range(1, MOST_TURNS + 1):
        before = min(before, timeit.timeit(short, number=1))
        after = min(after, timeit.timeit(long, number=1))
        if turn >= FEWEST_TURNS and after / before <= allowed:
            break
    return after / before, max(small, large)


def make_parser(description, size):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--backend", choices=["numpy", "torch-cpu"], default="numpy")
    parser.add_argument("--size", type=int, default=size, help="elements, before any growth")
    parser.add_argument("-k", default="", metavar="REGEX", help="only cases whose name matches")
    parser.add_argument("--quick", action="store_true", help="only the first case of each op")
    return parser


def chosen_rows(options):
    rows = [row for family in FAMILIES.split() for row in load_rows(family)]
    rows += [row for row in load_rows("calculus") if row.op == "interp"]
    rows = [row for row in rows if re.search(options.k, row.name)]
    return list({row.op: row for row in reversed(rows)}.values()) if options.quick else rows


def log_growth(size):
    return math.log(10 * size) / math.log(size)


def main():
    options = make_parser(__doc__, size=5_000_000).parse_args()
    target, size, rows = TARGETS[options.backend](), options.size, chosen_rows(options)
    stop_recycling()
    linear = max(10, *(growth(row, target, size)[0] for row in CONTROLS))
    allowed = linear * log_growth(size)
    found = {row.name: growth(row, target, size, allowed) for row in track(rows, "Timing")}
    for name, (factor, memory) in sorted(found.items(), key=lambda item: item[1]):
        miss = "MISS" if factor > allowed or memory > MEMORY_LIMIT else ""
        print(f"{name:60} time x{factor:5.1f}   memory x{memory:4.1f}   {miss}")
    print(f"Allowed: time x{allowed:.1f}, and memory x{MEMORY_LIMIT} of input plus output")


if __name__ == "__main__":
    sys.exit(main())
