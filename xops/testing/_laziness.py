"""Noticing that a Dask array is computed before its result is asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class ComputedEarlyError(AssertionError):
    pass


@contextmanager
def never_computing() -> Iterator[None]:
    import dask

    def scheduler(*args: Any, **kwargs: Any) -> None:
        raise ComputedEarlyError("an array was computed while the graph was being built")

    with dask.config.set(scheduler=scheduler):
        yield
