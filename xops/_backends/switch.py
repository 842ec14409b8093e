"""The kernel switch, with which tests run every way of computing an op."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal


class _Enabled:
    crossing = True
    shortcuts = True
    kernels = True


enabled = _Enabled()


@contextmanager
def disabled(*parts: Literal["crossing", "shortcuts", "kernels"]) -> Iterator[None]:
    """Turn parts off, for the whole process. PyTorch without the crossing is what CUDA runs."""
    before = {part: getattr(enabled, part) for part in parts}
    try:
        for part in parts:
            setattr(enabled, part, False)
        yield
    finally:
        for part, state in before.items():
            setattr(enabled, part, state)
