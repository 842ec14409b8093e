"""Running the NumPy backend's functions in tasks."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

import dask.array as da

from ... import _primitives as prims
from ..._primitives.backend import Backend
from ..._shapes import extent
from ..._spec import Spec
from ..._types import Array, DType
from ..registry import NUMPY, load
from .graphs import UNKNOWN, chunkwise, each_chunk


class OnNumPy:
    """A picklable call of the NumPy backend: a primitive ("sort") or a function ("xp.sum").

    `last` and `options` follow the arguments of each call.
    """

    def __init__(self, path: str, /, *last: Any, **options: Any) -> None:
        self.path, self.last, self.options = path, last, options
        self.__name__ = path.rpartition(".")[2]

    def __call__(self, *args: Any, **options: Any) -> Any:
        return _function(NUMPY, self.path)(*args, *self.last, **self.options, **options)


def _function(backend: Backend, path: str) -> Any:
    if path in prims.__all__:
        return partial(getattr(prims, path), backend)
    return attrgetter(path)(backend)


def taking_chunks(
    f: Callable[..., Any], args: Sequence[Any], options: dict[str, Any] | None = None
) -> tuple[Callable[..., Any], list[Array]]:
    """`f` as a function of the Dask arrays among its arguments alone, and those arrays."""
    given = dict(enumerate(args)) | (options or {})
    arrays = {name: x for name, x in given.items() if isinstance(x, da.Array)}
    rest = {name: x for name, x in given.items() if name not in arrays}
    filling: Any = partial(_call, f, len(args), rest, list(arrays))
    return filling, list(arrays.values())


def _call(
    f: Callable[..., Any], count: int, rest: dict[Any, Any], names: list[Any], *chunks: Any
) -> Any:
    given = rest | dict(zip(names, chunks, strict=True))
    return f(*[given.pop(position) for position in range(count)], **given)


def gathered(path: str, *args: Any, stacked: int = 0, **options: Any) -> Any:
    """Run the NumPy backend's `path` on whole arrays, keeping `stacked` leading axes in chunks.

    The shape-only backend gives the shapes and dtypes of the results.
    """
    shapes = load("shapes")
    f, arrays = taking_chunks(OnNumPy(path), args, options)
    rule, _ = taking_chunks(_function(shapes, path), args, options)
    expected = rule(*[shapes.clean(Spec(known_shape(x), x.dtype)) for x in arrays])
    results = in_one_task(f, arrays, stacked)
    if not isinstance(expected, (tuple, list)):
        return unpacked(results, itself, expected.shape[stacked:], expected.dtype)
    return tuple(
        unpacked(results, itemgetter(n), part.shape[stacked:], part.dtype)
        for n, part in enumerate(expected)
    )


def in_one_task(f: Callable[..., Any], arrays: Sequence[Array], stacked: int = 0) -> Array:
    """The object that `f` returns, for each chunk of the `stacked` leading axes."""
    operands = [
        (x, [axis if axis < stacked else (n, axis) for axis in range(x.ndim)])
        for n, x in enumerate(arrays)
    ]
    return chunkwise(f, range(stacked), *operands, dtype=None)


def unpacked(
    results: Array, pick: Callable[[Any], Any], shape: Sequence[int | None], dtype: DType
) -> Array:
    """The array that `pick` takes from each chunk's object. `shape` gives its unchunked axes."""
    added = [(UNKNOWN if length is None else length,) for length in shape]
    return each_chunk(pick, results, [*results.chunks, *added], dtype)


def known_shape(x: Array) -> tuple[int | None, ...]:
    return tuple(extent(x, axis) for axis in range(x.ndim))


def itself(x: Any) -> Any:
    return x
