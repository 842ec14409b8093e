"""Working through a large array in pieces whose temporaries stay in the processor's cache."""

from collections.abc import Iterator

BLOCK_LENGTH = 1 << 15


def blocks(length: int, block_length: int = BLOCK_LENGTH) -> Iterator[slice]:
    for start in range(0, length, block_length):
        yield slice(start, min(start + block_length, length))
