"""The measurements of each job, as a table and a chart."""

import os
import sys
import tracemalloc
from functools import partial
from importlib import import_module, util
from statistics import geometric_mean

import numpy as np

import xops

from ..bars import write_bars
from ..measure import agree, best_times
from ..targets import Target
from .blocks import BLOCKS
from .jobs import JOBS, ONE_PASS, THREADED, Data, installed

SECONDS = 0.4
SMALL = 1000
COLUMNS = ("ms", "peer", "float32", "reads", "1,000", "2 threads", "memory", "PyTorch")


def against_peers(job):
    """Our time, the fastest peer's name, and its time over ours."""
    peers = {"usual": partial(job.usual, *job.arrays), **job.peers}
    ours = partial(job.ours, *job.arrays)
    is_comparable = job.arrays[0].dtype != np.float32 and not job.is_random
    if is_comparable and not agree(ours(), peers["usual"]()):
        sys.exit("xops and the usual function disagree")
    for call in peers.values():
        call()  # Numba compiles
    own, *times = best_times([ours, *peers.values()], Target(), SECONDS)
    time, name = min(zip(times, peers, strict=True))
    return own, name, time / own


def ratio(first, second):
    times = best_times([first, second], Target(), SECONDS / 2)
    return times[0] / times[1]


def on_two_threads(call):
    os.environ["OMP_NUM_THREADS"] = "2"
    call()
    os.environ["OMP_NUM_THREADS"] = "1"


def peak_memory(job):
    tracemalloc.start()
    job.ours(*job.arrays)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measured(name, make, size):
    row = {}
    job, small = make(Data(size, "float64")), make(Data(SMALL, "float64"))
    ours = partial(job.ours, *job.arrays)
    own, fastest, row["peer"] = against_peers(job)
    row["ms"] = 1e3 * own
    row["1,000"] = ratio(*[partial(f, *small.arrays) for f in (small.usual, small.ours)])
    if job.arrays[0].dtype == np.float64:
        row["float32"] = against_peers(make(Data(size, "float32")))[2]
    if name.startswith(ONE_PASS):
        row["reads"] = ratio(ours, lambda: [x.view(np.int64).max() for x in job.arrays])
    if name.startswith(THREADED):
        row["2 threads"] = ratio(ours, partial(on_two_threads, ours))
    row["memory"] = peak_memory(make(Data(10 * size, "float64"))) / peak_memory(job)
    if job.torch and util.find_spec("torch"):
        tensors = [import_module("torch").tensor(x) for x in job.arrays]
        row["PyTorch"] = ratio(partial(job.torch, *tensors), partial(job.ours, *tensors))
    return fastest, row


def print_row(name, row, fastest=""):
    cells = [f"{row[column]:10.2f}" if column in row else " " * 10 for column in COLUMNS]
    print(f"{name:24}{''.join(cells)}  {fastest}", flush=True)


def report(pattern, size, directory):
    xops.show_config()
    print(f"{Target().describe()['hardware']}; {size:,} elements; peers: {', '.join(installed)}")
    print(
        "reads: our time over that of reading the input. memory: its growth at ten times the size."
    )
    print(" " * 24 + "".join(f"{column:>10}" for column in COLUMNS))
    ratios = {}
    for jobs in (JOBS, BLOCKS):
        rows = []
        for name in filter(pattern.search, jobs):
            fastest, row = measured(name, jobs[name], size)
            rows.append(row)
            ratios[f"{name} ({fastest})"] = row["peer"]
            print_row(name, row, fastest)
        columns = {name: [row[name] for row in rows if name in row] for name in COLUMNS[1:]}
        print_row("geometric mean", {name: geometric_mean(x) for name, x in columns.items() if x})
    write_bars(directory / "peers.svg", ratios, "the fastest peer's time / that of xops")
