"""Ufunc objects, and their methods `reduce`, `accumulate`, `reduceat`, `outer` and `at`.

A method uses the matching op where there is one, such as `sum` for `add.reduce`, and otherwise
calls the ufunc in a Python loop. A call of the ufunc itself is handled in `elementwise`.
"""

import pkgutil
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .._storage.array import fresh
from .._storage.hosting import StandIn, instead
from .._storage.miniature import miniature
from .._storage.refusal import ROOT
from .._storage.scope import HOST, Unsupported
from .._storage.values import as_value, natives, on_host, place_for
from .._storage.writing import assign
from . import creation, indexing, views
from .elementwise import apply, apply_plainly
from .forwarding import FUNCTIONS as FORWARDED
from .forwarding import into
from .signatures import NO_VALUE

_REDUCTIONS = {
    "add": "sum",
    "multiply": "prod",
    "maximum": "max",
    "minimum": "min",
    "fmax": "nanmax",
    "fmin": "nanmin",
    "logical_and": "all",
    "logical_or": "any",
}
_SCANS = {"add": "cumsum", "multiply": "cumprod"}
_RUNNING = {"maximum": "cummax", "minimum": "cummin", "logaddexp": "logcumsumexp"}
_UPDATES = {
    **{name: name for name in ("add", "subtract", "multiply", "divide")},
    "maximum": "max",
    "minimum": "min",
}


class ufunc(StandIn):
    """One of NumPy's ufuncs, on any backend."""

    def __init__(self, original: np.ufunc) -> None:
        self.original = original
        self.__name__, self.__doc__ = original.__name__, original.__doc__
        for method in (_reduce, _accumulate, _reduceat, _outer, _at):
            setattr(self, method.__name__[1:], partial(self._method, method))

    def __call__(self, *args: Any, **options: Any) -> Any:
        if not options and (result := apply_plainly(self.original, args)) is not None:
            return result
        try:
            return apply(self.original, *args, **options)
        except Unsupported as error:
            caught = error
        return instead(caught, self.original, args, options)

    def _method(self, method: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
        try:
            return method(self, *args, **options)
        except Unsupported as error:
            caught = error
        original = getattr(self.original, method.__name__[1:])
        return instead(caught, original, args, options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.original

    def __hash__(self) -> int:
        return hash(self.original)

    def __repr__(self) -> str:
        return repr(self.original)

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (f"{ROOT}.dropin:{self.__name__}",)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return np.ufunc


def _reduce(
    f: ufunc,
    array: Any,
    axis: Any = 0,
    dtype: Any = None,
    out: Any = None,
    keepdims: bool = False,
    initial: Any = NO_VALUE,
    where: Any = True,
) -> Any:
    x = as_value(array)
    axis = axis if x.ndim else None
    start = {} if initial is NO_VALUE or initial is None else {"initial": initial}
    dtype = f.original.reduce(miniature(x), axis, dtype, **start).dtype
    name = _REDUCTIONS.get(f.__name__)
    if (
        name is not None
        and not (start and name in ("all", "any"))
        and not (dtype.kind == "c" and name in ("max", "min"))
    ):
        x = creation.astype(x, dtype, copy=False)
        result = FORWARDED[name](x, axis=axis, keepdims=keepdims, where=where, **start)
        return into(out, creation.astype(result, dtype, copy=False))

    axes = np.lib.array_utils.normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    kept = [length for at, length in enumerate(x.shape) if at not in axes]

    def lined_up(y: Any) -> Any:
        y = views.moveaxis(views.broadcast_to(y, x.shape), axes, range(len(axes)))
        return views.reshape(y, (np.prod([x.shape[at] for at in axes], dtype=int), *kept))

    rows: Any = lined_up(creation.astype(x, dtype))
    if start or where is not True or not len(rows):
        total = creation.full(kept, start.get("initial", f.identity), dtype)
        masks = lined_up(where) if where is not True else [True] * len(rows)
    else:
        total, rows, masks = creation.array(rows[0]), rows[1:], [True] * (len(rows) - 1)
    for row, mask in zip(rows, masks, strict=True):
        f(total, row, out=total, where=mask, casting="unsafe")
    shape = [1 if at in axes else length for at, length in enumerate(x.shape)] if keepdims else kept
    return into(out, indexing.getitem(views.reshape(total, shape), ()))


def _accumulate(f: ufunc, array: Any, axis: int = 0, dtype: Any = None, out: Any = None) -> Any:
    x, name = as_value(array), f.__name__
    dtype = f.original.accumulate(miniature(x), axis, dtype).dtype
    result = creation.astype(x, dtype)
    if name in _SCANS and dtype.kind != "b":
        result = FORWARDED[_SCANS[name]](result, axis, dtype)
    elif name in _RUNNING and dtype.kind != "c":
        place = place_for([x])
        running = getattr(place.xp, _RUNNING[name])(*natives([result], place, [None]), axis)
        assign(result, fresh(place, running[0] if isinstance(running, tuple) else running))
    else:
        rows = views.moveaxis(result, axis, 0)
        for at in range(1, len(rows)):
            rows[at] = f(rows[at - 1], rows[at])
    return into(out, result)


def _reduceat(
    f: ufunc, array: Any, indices: Any, axis: int = 0, dtype: Any = None, out: Any = None
) -> Any:
    rows = views.moveaxis(array, axis, 0)
    starts = on_host(as_value(indices), "reduceat").tolist()
    if not starts or not all(0 <= start < len(rows) for start in starts):
        raise Unsupported("the indices are empty or out of range")
    spans = zip(starts, [*starts[1:], len(rows)], strict=True)
    totals = [_reduce(f, rows[start : max(stop, start + 1)], 0, dtype) for start, stop in spans]
    return into(out, FORWARDED["stack"](totals, axis))


def _outer(f: ufunc, A: Any, B: Any, /, **options: Any) -> Any:
    a, b = creation.asarray(A), creation.asarray(B)
    return f(views.reshape(a, (*a.shape, *(1,) * b.ndim)), b, **options)


def _at(f: ufunc, a: Any, indices: Any, b: Any = None, /) -> None:
    x = as_value(a)
    how = _UPDATES.get(f.__name__)
    if how is not None and x.dtype.kind != "b" and (x.dtype.kind != "c" or how == f.__name__):
        values = as_value(b)
        if f.original.resolve_dtypes((x.dtype, values.dtype, None))[-1] == x.dtype:
            return indexing.update(x, indices, values, how)

    # An index may repeat, so work in rounds. Each applies every element's next pending update.
    numbered = fresh(HOST, np.arange(x.size).reshape(x.shape))
    chosen = on_host(as_value(indexing.getitem(numbered, indices)), f"{f.__name__}.at")
    others = [] if b is None else [views.ravel(views.broadcast_to(b, chosen.shape))]
    flat, left = indexing.flatiter(x), np.arange(chosen.size)
    while left.size:
        elements, first = np.unique(chosen.ravel()[left], return_index=True)
        flat[elements] = f(flat[elements], *[other[left[first]] for other in others])
        left = np.delete(left, first)
    return None


FUNCTIONS = {
    f.__name__: ufunc(f)
    for f in vars(np).values()
    if isinstance(f, np.ufunc) and hasattr(HOST.xp, f.__name__)
}
