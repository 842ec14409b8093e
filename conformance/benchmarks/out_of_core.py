"""Exact answers about an array that is twice the memory of the cluster that computes them.

Run it as `python -m conformance.benchmarks.out_of_core`. It starts two workers on 127.0.0.1, and
in a second round kills one of them during each computation. It fails if an answer is wrong, or if
anything is spilled to disk.
"""

import argparse
import os
import signal
import sys
import time

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster, wait

import xops

CHUNK_BYTES = 125_000_000
STRIDE = 1_000_000_007  # a prime, so that its multiples visit every remainder
PIECE = 8000
BINS = 100
NEEDLES = 100_000


def shuffled_range(length):
    """The floats from 0 to `length` - 1, scattered. Every answer about them is known."""

    def make(block_info):
        ((start, stop),) = block_info[None]["array-location"]
        chunk = np.empty(stop - start)
        for first in range(0, len(chunk), PIECE):
            piece = chunk[first : first + PIECE]
            products = np.arange(start + first, start + first + len(piece)) * STRIDE
            piece[:] = products - products // length * length  # much faster than %
        return chunk

    chunks = da.core.normalize_chunks(CHUNK_BYTES // 8, (length,))
    return da.map_blocks(make, chunks=chunks, meta=np.empty(0))


def questions(length):
    """By name, a function that builds the lazy answer, and the true one."""
    x = shuffled_range(length)
    layered = (da.arange(length, chunks=8_000_000) * 7919 % length).astype(float)
    # Every other needle lies between two elements.
    needles = np.arange(NEEDLES) * (length // NEEDLES) + np.arange(NEEDLES) % 2 / 2
    edges = np.ceil(np.linspace(0, length - 1, BINS + 1))
    edges[-1] += 1
    return {
        "median": (lambda: xops.median(x), (length - 1) / 2),
        "median-of-layers": (lambda: xops.median(layered), (length - 1) / 2),
        "histogram": (lambda: xops.histogram(x, BINS)[0], np.diff(edges)),
        "isin": (lambda: xops.isin(x, da.from_array(needles)).sum(), NEEDLES // 2),
    }


def kill_a_busy_worker(client, future):
    """Wait until a worker holds some results and has more to do, and end its process."""
    while not future.done():
        for address, (pid, finished) in client.run(_progress).items():
            if finished >= 10 and client.processing()[address]:
                os.kill(pid, signal.SIGKILL)
                return True
        time.sleep(0.05)
    return False


def _progress(dask_worker):
    return os.getpid(), dask_worker.state.executed_count - dask_worker.executed_before


def _start_counting(dask_worker):
    dask_worker.executed_before = dask_worker.state.executed_count


def _usage(dask_worker):
    import resource

    written = dask_worker.data.cumulative_metrics.get(("disk-write", "bytes"), 0)
    return written, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def measure(client, build, expected, *, kill):
    """The cells of one row, and whether all is well."""
    client.wait_for_workers(2)
    client.run(_start_counting)
    start = time.perf_counter()
    future = client.compute(build())
    killed = kill and kill_a_busy_worker(client, future)
    wait(future)
    seconds = time.perf_counter() - start
    is_exact = np.array_equal(future.result(), expected)
    spills, peaks = zip(*client.run(_usage).values(), strict=True)
    cells = [killed, f"{seconds:.1f}", is_exact, int(sum(spills)), f"{max(peaks) / 1e6:.0f}"]
    return cells, is_exact and not any(spills) and killed == kill


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=4, help="the size of the array")
    parser.add_argument("--op", action="append", choices=list(questions(NEEDLES)))
    parser.add_argument("--round", action="append", choices=["plain", "kill"])
    options = parser.parse_args()
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit="1GB",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        silence_logs="CRITICAL",
    )
    print("| op | worker killed | seconds | exact | bytes spilled | worker's peak MB so far |")
    print("|---|---|---|---|---|---|")
    is_well = True
    with cluster, Client(cluster) as client:
        for kill in [name == "kill" for name in options.round or ("plain", "kill")]:
            for name, (build, expected) in questions(int(options.gigabytes * 1e9) // 8).items():
                if name in (options.op or [name]):
                    cells, passed = measure(client, build, expected, kill=kill)
                    print("|", " | ".join(map(str, [name, *cells])), "|", flush=True)
                    is_well &= passed
    return 0 if is_well else 1


if __name__ == "__main__":
    sys.exit(main())
