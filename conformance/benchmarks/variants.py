"""The hard ops' cases again, with their doubles in other dtypes, orders and distributions.

Run it as `python -m conformance.benchmarks.variants`. It prints the cases that miss the default
floor or the memory limit, and says where the native function gave another answer.
"""

import copy
import re
import sys
import warnings

import numpy as np
from rich.progress import track

from .data import Data
from .growth import MEMORY_LIMIT, chosen_rows, make_parser, prepared
from .measure import Measurement, answers_agree, time_in_turns
from .row import DEFAULT_FLOOR, map_leaves
from .targets import TARGETS

SECONDS_PER_CASE = 0.02
#: Shorter arguments are levels, edges and the like.
SHORTEST_DATA = 20_000
#: Cases that have their own kind of data would only repeat their op's plain case.
ALREADY_VARIED = re.compile("float32|heavy|sorted|reversed|constant|distinct|duplicates|zeros")


def _chances(x):
    return np.random.default_rng(0).random(x.shape)


def _integers(dtype, scale, middle=0):
    limits = np.iinfo(dtype)
    return lambda x: (np.nan_to_num(x) * scale + middle).clip(limits.min, limits.max).astype(dtype)


VARIANTS = {
    "sorted": np.sort,
    "constant": lambda x: x * 0 + 1.5,  # NaN stays
    "heavy-tailed": lambda x: x / _chances(x),
    "duplicates": lambda x: np.round(x * 16) / 16,
    "reversed": lambda x: np.sort(x)[..., ::-1].copy(),
    "nearly-sorted": lambda x: np.where(_chances(x) < 0.01, x, np.sort(x)),
    "periodic": lambda x: np.resize(np.sort(x.flat[:1000]), x.shape),
    "mostly-zeros": lambda x: np.where(_chances(x) < 0.05, x, 0),
    "float32": lambda x: x.astype("float32"),
    "float16": lambda x: x.astype("float16"),
    "complex128": lambda x: x + 1j * x[::-1],
    "bool": lambda x: x > 0,
    "uint8": _integers("uint8", 30, 128),
    "int16": _integers("int16", 5000),
    "int32": _integers("int32", 5000),
    "int64": _integers("int64", 5000),
}


def varied(row, change):
    """A copy of a case, and a list to which binding it adds the data that it has changed."""
    changed = []

    def vary(x):
        if not (isinstance(x, np.ndarray) and x.dtype == np.float64 and x.size >= SHORTEST_DATA):
            return x
        changed.append(x.shape)
        return change(x)

    def vary_recipes(argument):
        return map_leaves(lambda x: x.map(vary) if isinstance(x, Data) else x, argument)

    row = copy.copy(row)
    row.args = vary_recipes(row.args)
    row.kwargs = {name: vary_recipes(value) for name, value in row.kwargs.items()}
    return row, changed


def misses(row, variant, target, size):
    """What the case falls short of, or None if it has no such variant."""
    row, changed = varied(row, VARIANTS[variant])
    try:
        _, memory = prepared(row, target, size)
    except (TypeError, ValueError):  # the op takes no such dtype or values
        return None
    if not changed:
        return None
    found = [f"memory x{memory:.1f}"] if memory > MEMORY_LIMIT else []
    ours, native, _ = row.bind(target, size)
    if native is None:
        return found
    try:
        expected = native()
    except (TypeError, ValueError, RuntimeError):  # nor may the native function
        return found
    timing = Measurement("", row.name, target.name, size, view=False, floor=DEFAULT_FLOOR)
    time_in_turns(timing, target, ours, native, SECONDS_PER_CASE)
    if timing.misses:
        remark = "" if answers_agree(row, ours(), expected) else ", answers differ"
        found.append(f"ratio {timing.ratio:.2f} at {timing.xops_time * 1e3:.1f} ms{remark}")
    return found


def main():
    parser = make_parser(__doc__, size=1_500_000)
    parser.add_argument("--variant", action="append", choices=VARIANTS, help="default: all")
    options = parser.parse_args()
    target = TARGETS[options.backend]()
    rows = [row for row in chosen_rows(options) if not ALREADY_VARIED.search(row.name)]
    cases = [(row, variant) for row in rows for variant in options.variant or VARIANTS]
    warnings.simplefilter("ignore")  # of overflow in the narrow dtypes
    found = {
        (row.name, variant): misses(row, variant, target, options.size)
        for row, variant in track(cases, "Timing", auto_refresh=False)
    }
    for (name, variant), missed in found.items():
        if missed:
            print(f"{name:48} {variant:14} {'; '.join(missed)}")
    ran = [missed for missed in found.values() if missed is not None]
    print(f"{sum(map(bool, ran))} of {len(ran)} cases miss a target")


if __name__ == "__main__":
    sys.exit(main())
