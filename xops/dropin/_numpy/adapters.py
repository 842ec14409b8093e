"""Functions that need more than matching their arguments to an op's."""

from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds, normalize_axis_index

from .._core.array import Value, layout, read
from .._core.hosting import Function
from .._core.layout import positions
from .._core.miniature import miniature
from .._core.refusal import Unsupported, refusal
from .._core.values import PLAIN, SEQUENCES, arrays_in, as_value, is_readable, on_host
from .._core.writing import assign
from . import creation, indexing, views
from .forwarding import FUNCTIONS as FORWARDED
from .forwarding import into
from .ufuncs import FUNCTIONS as UFUNCS

_EIG_MAY_BE_REAL = np.linalg.eigvals(np.eye(1)).dtype.kind == "f"


def _truth(name: str) -> Function:
    """A Python bool, as in NumPy, unless it is traced."""

    def test(*args: Any, **options: Any) -> Any:
        found = FORWARDED[name](*args, **options)
        return found if isinstance(found, Value) and not is_readable(found) else bool(found)

    return test


def where(condition: Any, *choices: Any) -> Any:
    if not choices:
        return FORWARDED["nonzero"](condition)
    choices = tuple([x if type(x) in PLAIN else as_value(x) for x in choices])
    dtype = creation.numeric(creation.result_type(*[_unless_text(x) for x in choices]))
    # Two Python floats would meet in the backend's default float.
    choices = tuple(
        [as_value(np.asarray(x).astype(dtype)) if type(x) in PLAIN else x for x in choices]
    )
    return FORWARDED["where"](creation.asarray(condition, bool), *choices)


def _unless_text(x: Any) -> Any:
    if x is None or isinstance(x, (str, bytes)):
        raise Unsupported(f"it is given {x!r}")
    return x


def choose(a: Any, choices: Any, out: Any = None, mode: str = "raise") -> Any:
    choices = [x if type(x) in PLAIN else as_value(x) for x in choices]
    dtype = creation.result_type(*map(_unless_text, choices))
    choices = [creation.asarray(x, dtype) for x in choices]
    return FORWARDED["choose"](a, choices, out=out, mode=mode)


def einsum(*operands: Any, out: Any = None, **options: Any) -> Any:
    if not isinstance(operands[0], str):
        *pairs, result = operands if len(operands) % 2 else (*operands, None)
        text = ",".join(map(_letters, pairs[1::2]))
        operands = (text if result is None else f"{text}->{_letters(result)}", *pairs[::2])
    if len(operands) == 2 and out is None and not options.get("dtype"):
        if (found := views.as_view_by_einsum(*operands)) is not None:
            return found
    return FORWARDED["einsum"](operands[0], *map(as_value, operands[1:]), out=out, **options)


def _letters(axes: Any) -> str:
    return "".join(
        "..." if at is ... else chr(at + (65 if at < 26 else 71)) for at in map(views.plain, axes)
    )


def cross(
    a: Any, b: Any, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: Any = None
) -> Any:
    axisa, axisb, axisc = (axisa, axisb, axisc) if axis is None else (axis,) * 3
    a, b = views.moveaxis(a, axisa, -1), views.moveaxis(b, axisb, -1)
    lengths = a.shape[-1], b.shape[-1]
    if lengths == (3, 3):
        return views.moveaxis(FORWARDED["cross"](a, b), -1, axisc)
    np.cross(*map(np.ones, lengths))  # whether 2-vectors are taken depends on the version
    a, b = (FORWARDED["pad"](x, [*[(0, 0)] * (x.ndim - 1), (0, 3 - x.shape[-1])]) for x in (a, b))
    full = FORWARDED["cross"](a, b)
    return views.c_copy(full[..., 2]) if lengths == (2, 2) else views.moveaxis(full, -1, axisc)


def clip(a: Any, *bounds: Any, **options: Any) -> Any:
    if not bounds or not any(x.dtype.kind == "c" for x in map(as_value, arrays_in((a, bounds)))):
        return FORWARDED["clip"](a, *bounds, **options)
    raise Unsupported("it orders complex numbers")


def histogram(
    a: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None
) -> Any:
    """A density is in double precision, whatever the edges are."""
    weights = None if weights is None else as_value(weights)
    bins = as_value(bins) if isinstance(bins, SEQUENCES) else bins
    counts, edges = FORWARDED["histogram"](a, bins, range, None, weights)
    if density:
        counts = counts / creation.astype(edges[1:] - edges[:-1], float) / counts.sum()
    return counts, edges


def nan_to_num(x: Any, copy: bool | None = True, *args: Any, **options: Any) -> Any:
    result = FORWARDED["nan_to_num"](x, True, *args, **options)
    return result if copy or not isinstance(x, np.ndarray) or not x.ndim else into(x, result)


def _sorting(name: str) -> Function:
    """Complex numbers sort by their real parts, then by their imaginary parts."""

    def ordered(a: Any, axis: Any = -1, *args: Any, stable: Any = None, **options: Any) -> Any:
        x = as_value(a)
        x, axis = (views.ravel(x), 0) if axis is None else (x, axis)
        if x.dtype.kind != "c":
            return FORWARDED[name](x, axis, *args, **options)
        parts = views.imag(x), views.real(x)
        order = FORWARDED["lexsort"]([*parts, *map(UFUNCS["isnan"], parts)], axis)
        if name == "argsort":
            return order
        return into(creation.array(x), FORWARDED["take_along_axis"](x, order, axis))

    return ordered


def _eigen(name: str) -> Function:
    def decompose(a: Any) -> Any:
        found = FORWARDED[name](a)
        values = found[0] if name == "linalg.eig" else found
        if not _EIG_MAY_BE_REAL or as_value(a).dtype.kind == "c":
            return found
        if not isinstance(values, Value):
            return found
        if not is_readable(values):
            problem = f"the dtype of {name} depends on the values, which are traced or lazy"
            raise refusal(problem, "use eigh for a symmetric matrix, or make the input complex")
        if on_host(values, name, detach=True).imag.any():
            return found
        if values is found:
            return views.c_copy(views.real(found))
        return found._make(views.c_copy(views.real(part)) for part in found)

    return decompose


def apply_along_axis(func1d: Function, axis: int, arr: Any, *args: Any, **kwargs: Any) -> Any:
    x = views.as_array(arr)
    axis = normalize_axis_index(axis, x.ndim)
    lines = views.moveaxis(x, axis, -1)
    outer = lines.shape[:-1]
    if 0 in outer:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    results = [creation.array(func1d(lines[at], *args, **kwargs)) for at in np.ndindex(outer)]
    inner = results[0].shape
    stacked = creation.array([views.broadcast_to(y, inner) for y in results], results[0].dtype)
    added = range(len(outer), len(outer) + len(inner))
    stacked = views.reshape(stacked, (*outer, *inner))
    return views.moveaxis(stacked, added, range(axis, axis + len(inner)))


def copyto(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    target = as_value(dst)
    source = src if type(src) in PLAIN else as_value(src)
    model = miniature(source) if isinstance(source, Value) else source
    np.copyto(np.empty(np.shape(model), target.dtype), model, casting)
    source = creation.asarray(source, target.dtype)
    assign(target, source if where is True else FUNCTIONS["where"](where, source, target))


def put(a: Any, ind: Any, v: Any, mode: str = "raise") -> None:
    x, index = as_value(a), views.ravel(creation.asarray(ind, np.intp))
    if mode != "raise":
        index = index % x.size if mode == "wrap" else FORWARDED["clip"](index, 0, x.size - 1)
    indexing.flatiter(x)[index] = views.ravel(v)


def putmask(a: Any, /, mask: Any, values: Any) -> None:
    x, mask = as_value(a), creation.asarray(mask, bool)
    if mask.size != x.size:
        raise ValueError("putmask: mask and data must be the same size")
    source = indexing.cycled(creation.asarray(values, x.dtype), x.shape)
    assign(x, where(views.reshape(mask, x.shape), source, x))


def place(arr: Any, mask: Any, vals: Any) -> None:
    x = as_value(arr)
    indexing.flatiter(x)[views.reshape(creation.asarray(mask, bool), x.size)] = views.ravel(vals)


def shares_memory(a: Any, b: Any, /, max_work: Any = None) -> bool:
    x, y = as_value(a), as_value(b)
    if x._buffer is not y._buffer:
        own = x._buffer.place
        return own is y._buffer.place and own.backend.overlap(read(x), read(y))
    if {x._lens, y._lens} == {"real", "imag"} or not (x.size and y.size):
        return False
    first, second = (positions(x._buffer.shape, x._buffer.strides, layout(z)) for z in (x, y))
    return bool(np.isin(first, second).any())


def may_share_memory(a: Any, b: Any, /, max_work: Any = None) -> bool:
    x, y = as_value(a), as_value(b)
    if x._buffer is not y._buffer or not (x.size and y.size):
        return shares_memory(x, y)
    (low, high), (other_low, other_high) = (byte_bounds(layout(z)) for z in (x, y))
    return low <= other_high and other_low <= high


FUNCTIONS: dict[str, Function] = {
    **{name: _truth(name) for name in ("allclose", "array_equal")},
    **{name: _sorting(name) for name in ("argsort", "sort")},
    **{name: _eigen(name) for name in ("linalg.eig", "linalg.eigvals")},
    **{f.__name__: f for f in (apply_along_axis, choose, clip, cross, einsum, histogram)},
    **{f.__name__: f for f in (nan_to_num, where)},
    **{f.__name__: f for f in (copyto, place, put, putmask)},
    **{f.__name__: f for f in (may_share_memory, shares_memory)},
}
