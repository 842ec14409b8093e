"""The base backend: each primitive in its portable form, which any Array API library can run."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar

from .._types import Array
from .library import Library
from .portable import (
    compact,
    convolution,
    diagonal_view,
    distances,
    grouping,
    map_elements,
    membership,
    order_statistics,
    ordering,
    reduce_pieces,
    running_extreme,
    scatter,
    sorting,
    squares,
    tally,
    top_indices,
    window_view,
)
from .switch import enabled


class Backend(Library):
    """Primitives are the few things that the standard cannot express, or not at speed.

    They trust their arguments: axes are non-negative, and arrays share a device.
    """

    shortcuts: ClassVar[Mapping[str, Callable[..., Any]]] = {}

    def shortcut(self, name: str, /, *args: Any) -> Any:
        """This backend's own answer to a whole op, or None, and then the op's body runs."""
        attempt = self.shortcuts.get(name)
        return attempt(*args) if attempt is not None and enabled.shortcuts else None

    def require(self, x: Array, condition: Array, error: Callable[[], Exception]) -> Array:
        """Return `x`, having raised `error()` unless all of `condition` is true.

        Under tracing nothing is checked, so the caller must stay safe on bad values. It must go
        on with the result, which is where a lazy backend can attach the check.
        """
        if not self.is_lazy(condition) and not self.xp.all(condition):
            raise error()
        return x

    def lined_up(
        self, operands: Sequence[tuple[Array, Sequence[int]]], error: Callable[[], Exception] | None
    ) -> list[Array]:
        """The arrays, each given with some axes, safe to pair along those, counting from the last.

        A backend with unknown sizes attaches a check: that the lengths are equal, or else
        `error()` is raised; or, with no `error`, that they broadcast.
        """
        return [x for x, _ in operands]

    def count_along(self, x: Array, axis: int) -> Array:
        """The length of an axis, which is unknown, as a 0-d array."""
        return self.xp.max(self.xp.count_nonzero(self.xp.ones_like(x), axis=axis))

    def concrete(self, x: Array, error: Callable[[], Exception]) -> Any:
        """The values as a Python scalar or nested lists; `error()` is raised if there are none."""
        if self.is_lazy(x):
            raise error()
        return self.to_numpy(x).tolist()

    def size_from(self, x: Array, error: Callable[[], Exception]) -> int | None:
        """A 0-d integer array as a size: None where sizes may be unknown and it has no value."""
        return None if self.allows_unknown_sizes and self.is_lazy(x) else self.concrete(x, error)

    def detach(self, x: Array) -> Array:
        """The same values, with no gradient."""
        return x

    argsort = sorting.argsort
    compact = compact.compact
    convolution = convolution.convolution
    diagonal_view = diagonal_view.diagonal_view
    distances = distances.distances
    grouping = grouping.grouping
    lexical_order = ordering.lexical_order
    map_elements = map_elements.map_elements
    membership = membership.membership
    order_statistics = order_statistics.order_statistics
    reduce_pieces = reduce_pieces.reduce_pieces
    running_extreme = running_extreme.running_extreme
    scatter = scatter.scatter
    searchsorted = sorting.searchsorted
    sort = sorting.sort
    sum_of_squares = squares.sum_of_squares
    sums_of_products = squares.sums_of_products
    tally = tally.tally
    top_indices = top_indices.top_indices
    window_view = window_view.window_view


def kernel(attempt: Callable[..., Any]) -> Callable[..., Any]:
    """Override the primitive of the same name, except where `attempt` declines with None."""
    portable = getattr(Backend, attempt.__name__)

    def primitive(*args: Any, **options: Any) -> Any:
        if enabled.kernels and (result := attempt(*args, **options)) is not None:
            return result
        return portable(*args, **options)

    return primitive


def shortcuts_in(*modules: ModuleType) -> dict[str, Callable[..., Any]]:
    """The functions that the modules export, by name."""
    return {name: getattr(module, name) for module in modules for name in module.__all__}
