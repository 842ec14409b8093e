"""Every threshold that chooses between algorithms, and the switch that turns faster ones off.

No result depends on either beyond rounding. Tests shrink the thresholds, so that ten elements take
the path meant for ten million.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal


@dataclass
class Limits:
    """Counts of elements, unless a name says otherwise. A `_row` is the length of one slice."""

    block: int = 1 << 15  # a piece small enough for its temporaries to stay in the CPU's cache
    temporary: int = 1 << 18  # the largest temporary that a portable form makes
    sample: int = 2048  # from which to guess how many values repeat
    solved_block: int = 256  # outputs of a recursive filter that are solved for at once
    formula: int = 4096  # on the CPU, given to a long formula at once
    probe: int = 256  # looked at first, to tell whether a row may be in order

    # From each of these sizes up, a faster algorithm repays its setup.
    crossing: int = 1024  # handing a tensor's memory to a NumPy kernel
    threaded_copy: int = 1 << 17  # copying the kernel's result with PyTorch's threads
    thread: int = 1 << 17  # for each thread of the core
    long_taps: int = 12  # taps from which the core convolves
    transformed_taps: int = 768
    vector_sort: int = 256
    counting_row: int = 1 << 18
    packing: int = 2048
    packing_row: int = 12
    grouping: int = 512
    search_table: int = 512
    selection: int = 1024
    selection_row: int = 4096  # on a GPU, or under tracing
    partitioned_row: int = 256
    lone_row: int = 8192  # a row long enough to be handled by itself, in a Python loop
    sampled_row: int = 100_000
    wide_row: int = 24  # a row that is scattered as one unit
    sparse_slots: int = 16  # slots per update, from which only touched slots are widened
    pairs: int = 2048  # of rows, whose distances are wanted
    series: int = 2048
    traced_sort: int = 2048  # on JAX, where a longer program takes time to compile

    # Up to each of these counts, it is quickest to handle the items one by one.
    few_needles: int = 12
    few_pairs: int = 2048  # pairs of an element and a needle
    few_columns: int = 8  # to sort by
    few_ranks: int = 4  # to partition at
    few_picks: int = 12  # ranks to pick from a row, such as the k of a top k
    few_taps: int = 16
    network_row: int = 8  # sorted by exchanging whole columns
    constant: int = 4096  # in ported code, kept on the host until it meets a backend's array

    # xops's own GPU kernels
    thread_run: int = 8  # the fewest neighbours that one thread takes, in a scan or a reduction
    busy_blocks: int = 1024  # blocks of threads that keep a card busy

    # Dask
    fan_in: int = 4  # chunks that one task merges
    counters: int = 1 << 21  # in one task of a selection


@dataclass
class Switch:
    kernels: bool = True
    crossing: bool = True
    core: bool = True


limits, enabled = Limits(), Switch()


@contextmanager
def disabled(*parts: Literal["kernels", "crossing", "core"]) -> Iterator[None]:
    """Turn parts off, for the whole process. Without kernels, derivative rules are off too.

    Without the crossing, PyTorch on the CPU takes the paths that it takes on CUDA.
    """
    before = {part: getattr(enabled, part) for part in parts}
    try:
        for part in parts:
            setattr(enabled, part, False)
        yield
    finally:
        for part, state in before.items():
            setattr(enabled, part, state)
