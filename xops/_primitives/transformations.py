"""What `grad`, `vmap` and `jit` need of a backend. Each function maps lists of arrays to lists."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeAlias

from .._types import Array

Flat: TypeAlias = Callable[[Sequence[Array]], Sequence[Array]]

is_borrowing: ContextVar[Any] = ContextVar("is_borrowing", default=None)
"""The backend that is computing a derivative on NumPy's behalf, if any.

While it does, it accepts NumPy arrays as constants.
"""


class Transforms:
    """The defaults, for a backend with no transforms. None from a method asks for a fallback."""

    differentiates = False

    def gradient(self, f: Flat, xs: Sequence[Array]) -> tuple[Sequence[Array], Sequence[Array]]:
        """All the results of `f`, and the gradient of the first, which is a real scalar."""
        raise NotImplementedError

    def jacobian(self, f: Flat, xs: Sequence[Array]) -> Sequence[Sequence[Array]]:
        """The Jacobians, indexed by result and then by argument. All the arrays are real."""
        raise NotImplementedError

    def mapped(self, f: Flat, xs: Sequence[Array]) -> Sequence[Array] | None:
        """Map `f` over the first axis of `xs`, which is not empty."""
        return None

    def compiled(self, f: Callable[..., Any]) -> Callable[..., Any] | None:
        """Compile a user's function as it is, if the compiler can unpack the arguments itself."""
        return None

    def compiled_flat(self, f: Flat) -> Flat | None:
        """Compile a function of a list of arrays, for one set of shapes and dtypes."""
        return None

    def sparing(self, f: Callable[..., Array], xs: Sequence[Array]) -> Array:
        """`f(*xs)`, elementwise on one shape. A cotangent of 0 gives 0 even if a slope is NaN.

        Forward mode and finite slopes are unchanged.
        """
        return f(*xs)

    def lent(self) -> AbstractContextManager[Any]:
        """A context in which the backend computes for NumPy: on the CPU, and with 64-bit types."""
        return nullcontext()
