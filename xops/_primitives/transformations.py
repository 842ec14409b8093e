"""What `grad`, `vmap` and `jit` need of a backend. Each function maps lists of arrays to lists."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeAlias

from .._types import Array

Flat: TypeAlias = Callable[[Sequence[Array]], Sequence[Array]]

is_borrowing: ContextVar[Any] = ContextVar("is_borrowing", default=None)
"""The backend that is differentiating for NumPy now, and so takes NumPy's arrays as constants."""


class Transforms:
    """Those of a backend that has none. A method that returns None leaves the job to the caller."""

    differentiates = False

    def gradient(self, f: Flat, xs: Sequence[Array]) -> tuple[Sequence[Array], Sequence[Array]]:
        """All the results, and the direction in which the first, a real scalar, rises fastest."""
        raise NotImplementedError

    def jacobian(self, f: Flat, xs: Sequence[Array]) -> Sequence[Sequence[Array]]:
        """For each result, and in that for each argument. All are real."""
        raise NotImplementedError

    def mapped(self, f: Flat, xs: Sequence[Array]) -> Sequence[Array] | None:
        """Over the first axis, which is not empty."""
        return None

    def compiled(self, f: Callable[..., Any]) -> Callable[..., Any] | None:
        """For a caller's function as it is, where the compiler looks into its arguments."""
        return None

    def compiled_flat(self, f: Flat) -> Flat | None:
        """For arguments of one set of shapes and dtypes."""
        return None

    def sparing(self, f: Callable[..., Array], xs: Sequence[Array]) -> Array:
        """`f(*xs)`, elementwise on one shape. A cotangent of 0 gives 0 even if a slope is NaN.

        Forward mode and finite slopes are as they would be.
        """
        return f(*xs)

    def lent(self) -> AbstractContextManager[Any]:
        """A context in which it computes for NumPy: on the CPU, and with 64-bit types."""
        return nullcontext()
