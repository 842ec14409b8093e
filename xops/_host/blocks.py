"""Working through a large array in pieces whose temporaries stay in the processor's cache."""

from collections.abc import Iterator

from .._primitives.tuning import limits


def blocks(length: int, block_length: int | None = None) -> Iterator[slice]:
    step = limits.block if block_length is None else max(block_length, 1)
    for start in range(0, length, step):
        yield slice(start, min(start + step, length))
