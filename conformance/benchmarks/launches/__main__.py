"""Count what each op would ask of a GPU beside PyTorch, and model its time.

A launch costs the greater of 5 us and its bytes at 3 TB/s, and a wait or a copy from the host
10 us. A call that launches nothing is priced as one launch. A ratio above 1 is in xops's favour.
"""

import argparse
import re
import warnings
from operator import attrgetter
from statistics import geometric_mean

from . import cases
from .counter import COUNTS, LAUNCH, counted

parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
parser.add_argument("--table", choices=["ops", "rows"], default="ops")
parser.add_argument("-k", type=re.compile, default="", help="only the cases whose name matches")
parser.add_argument("--size", type=int, default=1_000_000)
parser.add_argument("--steps", action="store_true", help="list xops's steps; * is for float64")
parser.add_argument("--record", action="store_true", help="write the counts that a test holds to")
options = parser.parse_args()
warnings.filterwarnings("error", "xops does without")

if options.record:
    found = {name: counted(passes()[0]).counts() for name, passes in cases.ops(cases.RECORDED_SIZE)}
    lines = ",\n".join(f'  "{name}": {counts}' for name, counts in found.items())
    cases.RECORDS.write_text(f"{{\n{lines}\n}}\n", "utf-8")
    raise SystemExit

print(f"{'xops / PyTorch':24}", *[f"{x:>10}" for x in (*COUNTS, "MB", "us")], "modelled ratio")
ratios = []
for name, passes in getattr(cases, options.table)(options.size):
    if options.k.search(name):
        ours, *rivals = map(counted, passes())
        pair = ours, min(rivals, key=attrgetter("seconds"))
        times = [max(each.seconds, LAUNCH) for each in pair]
        cells = list(zip(*[each.counts() for each in pair], strict=True))
        cells += [[each.bytes / 1e6 for each in pair], [1e6 * time for time in times]]
        ratios.append(times[1] / times[0])
        row = [f"{own:.0f}/{other:.0f}".rjust(10) for own, other in cells]
        print(f"{name[:24]:24}", *row, f"{ratios[-1]:6.2f}", flush=True)
        if options.steps:
            print("   ", *ours.steps)
print(f"modelled geometric mean of {len(ratios)}: {geometric_mean(ratios):.2f}")
