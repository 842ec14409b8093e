"""NumPy's functions that need more than forwarding to an op.

Each adapts the arguments or the result around a forwarded call, where NumPy accepts more than the
op does, or differs from it in dtype, rounding or return type.
"""

from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from ..._dtypes import PYTHON_TYPES
from ..._trees import map_leaves
from .._storage.array import Value
from .._storage.hosting import Function
from .._storage.refusal import refusal
from .._storage.scope import NotNumeric, Unsupported, callee
from .._storage.values import PLAIN, SEQUENCES, arrays_in, as_value, is_readable, on_host
from . import creation, views
from .forwarding import FUNCTIONS as FORWARDED
from .forwarding import into
from .signatures import NO_VALUE
from .ufuncs import FUNCTIONS as UFUNCS

_BOOL = np.dtype(bool)
_EIG_MAY_BE_REAL = np.linalg.eigvals(np.eye(1)).dtype.kind == "f"


def _truth(function: Function) -> Function:
    """Make a function return a Python bool, as NumPy's does, unless the result is traced."""

    def test(*args: Any, **options: Any) -> Any:
        found = function(*args, **options)
        return found if isinstance(found, Value) and not is_readable(found) else bool(found)

    return test


def isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: Any = False) -> Any:
    """Below double precision, use NumPy's formula, which rounds where the op is exact."""
    a, b = [x if type(x) in PLAIN else as_value(x) for x in (a, b)]
    dtype = creation.result_type(_unless_text(a), _unless_text(b), 1.0)
    is_narrow = any(np.dtype(x.dtype).char in "efF" for x in arrays_in((a, b)))
    if not is_narrow or dtype.kind not in "fc":
        return FORWARDED["isclose"](a, b, rtol, atol, equal_nan)
    b = b if type(b) in PYTHON_TYPES else creation.asarray(b, creation.result_type(b, 1.0))[()]
    with np.errstate(invalid="ignore"):
        found = (abs(a - b) <= atol + rtol * abs(b)) & UFUNCS["isfinite"](b) | (a == b)
    return found | UFUNCS["isnan"](a) & UFUNCS["isnan"](b) if equal_nan else found


def where(condition: Any, *choices: Any) -> Any:
    if not choices:
        return FORWARDED["nonzero"](condition)
    condition = creation.asarray(condition, _BOOL)
    if PLAIN.isdisjoint(map(type, choices)):
        return FORWARDED["where"](condition, *choices)
    choices = tuple([x if type(x) in PLAIN else as_value(x) for x in choices])
    dtype = creation.numeric(creation.result_type(*[_unless_text(x) for x in choices]))
    # Convert Python's numbers here, or two floats would give the backend's default dtype.
    choices = tuple(
        [as_value(np.asarray(x).astype(dtype)) if type(x) in PLAIN else x for x in choices]
    )
    return FORWARDED["where"](condition, *choices)


def _unless_text(x: Any) -> Any:
    if x is None or isinstance(x, (str, bytes)):
        raise NotNumeric(f"the argument {x!r} is not a number")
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
    may_be_a_view = len(operands) == 2 and out is None and not options.get("dtype")
    if may_be_a_view and (found := views.as_view_by_einsum(*operands)) is not None:
        return found
    return FORWARDED["einsum"](operands[0], *map(as_value, operands[1:]), out=out, **options)


def _letters(axes: Any) -> str:
    """Convert a list of axis numbers, from the interleaved form of `einsum`, to subscripts."""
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
    # Let NumPy raise or warn, since only some of its versions accept vectors of length 2.
    np.cross(np.ones(lengths[0]), np.ones(lengths[1]))
    a, b = (FORWARDED["pad"](x, [*[(0, 0)] * (x.ndim - 1), (0, 3 - x.shape[-1])]) for x in (a, b))
    full = FORWARDED["cross"](a, b)
    return views.c_copy(full[..., 2]) if lengths == (2, 2) else views.moveaxis(full, -1, axisc)


def clip(a: Any, min: Any = NO_VALUE, max: Any = NO_VALUE, out: Any = None, **options: Any) -> Any:
    bounds = options.pop("a_min", min), options.pop("a_max", max)
    if any(as_value(x).dtype.kind == "c" for x in arrays_in((a, bounds))):
        raise Unsupported("xops does not support clipping complex numbers")
    return FORWARDED["clip"](a, *[None if x is NO_VALUE else x for x in bounds], out, **options)


def _spread(name: str) -> Function:
    """Make `std` or `var`, with NumPy's `mean` argument, which the op lacks."""

    def spread(a: Any, *args: Any, mean: Any = NO_VALUE, **options: Any) -> Any:
        if mean is NO_VALUE or mean is None:
            return FORWARDED[name](a, *args, **options)
        # The deviations from the given mean, stacked with their negatives, have a mean of 0. So
        # the op's result for that stack is the spread about the given mean.
        given = (
            dict(zip(("axis", "dtype", "out", "ddof", "keepdims"), args, strict=False)) | options
        )
        deviations = as_value(a) - mean
        axis = given.pop("axis", None)
        axes = normalize_axis_tuple(
            range(deviations.ndim) if axis is None else axis, deviations.ndim
        )
        out, ddof = given.pop("out", None), given.pop("correction", given.pop("ddof", 0))
        both = FORWARDED["stack"]([deviations, -deviations])
        found = FORWARDED[name](both, (0, *[at + 1 for at in axes]), ddof=2 * ddof, **given)
        return into(out, found[0] if given.get("keepdims") else found)

    return spread


def _frequencies(original: Function) -> Function:
    """Make `fftfreq` or `rfftfreq`, with a gradient for the spacing `d`."""

    def frequencies(n: Any, d: Any = 1.0, device: Any = None, *, dtype: Any = None) -> Any:
        with creation.placed(device):
            cycles = np.rint(original(count := views.plain(n)) * count)
            found = creation.array(cycles) * (1.0 / (count * d))
        return found if dtype is None else creation.astype(found, dtype)

    return frequencies


def histogram(
    a: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None
) -> Any:
    """NumPy computes a density in double precision, whatever the dtype of the edges."""
    weights = None if weights is None else as_value(weights)
    bins = as_value(bins) if isinstance(bins, SEQUENCES) else bins
    counts, edges = FORWARDED["histogram"](a, bins, range, None, weights)
    if density:
        counts = counts / creation.astype(edges[1:] - edges[:-1], float) / counts.sum()
    return counts, edges


def histogramdd(
    sample: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None
) -> Any:
    """NumPy computes totals, and edges that come from `range`, in double precision."""
    points = as_value(sample)
    if points.ndim < 2 or isinstance(sample, SEQUENCES):
        points = views.moveaxis(creation.array(points, copy=None, ndmin=2), 0, -1)
    if range is not None:
        range = [None if ends is None else _in_double(ends) for ends in range]
    if isinstance(bins, SEQUENCES):
        bins = [as_value(edges) if isinstance(edges, SEQUENCES) else edges for edges in bins]
    weights = None if weights is None else _in_double(weights)
    return FORWARDED["histogramdd"](points, bins, range, density, weights)


def _in_double(x: Any) -> Any:
    x = as_value(x)
    return creation.asarray(x, np.promote_types(x.dtype, float))


def histogram2d(
    x: Any, y: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None
) -> Any:
    is_count = type(bins) in PLAIN or not getattr(bins, "ndim", 1)
    bins = bins if is_count or len(bins) in (1, 2) else [bins, bins]
    counts, edges = histogramdd([x, y], bins, range, density, weights)
    return counts, *edges


def _stacking(name: str) -> Function:
    """Make `hstack` or `vstack`. An unsafe cast is done first, since the op refuses one."""

    def stacked(tup: Any, *, dtype: Any = None, casting: Any = "same_kind") -> Any:
        if dtype is not None and casting == "unsafe":
            tup = [creation.asarray(as_value(x), dtype) for x in tup]
        return FORWARDED[name](tup, dtype=dtype, casting=casting)

    return stacked


def block(arrays: Any) -> Any:
    """Promote the blocks first, since miniatures of uneven blocks do not fit together."""
    blocks: list[Value] = []
    map_leaves(lambda x: blocks.append(as_value(x)), arrays, _is_block)
    dtype = creation.result_type(*blocks)
    return FORWARDED["block"](map_leaves(lambda x: creation.asarray(x, dtype), arrays, _is_block))


def _is_block(x: Any) -> bool:
    return not isinstance(x, (list, tuple))


def diff(a: Any, n: Any = 1, *args: Any, **options: Any) -> Any:
    return a if n == 0 else FORWARDED["diff"](a, n, *args, **options)


def setdiff1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    """Call `unique` first, which merges NaNs as NumPy does. The op would keep each one."""
    return FORWARDED["setdiff1d"](ar1 if assume_unique else FORWARDED["unique"](ar1), ar2, True)


def setxor1d(ar1: Any, ar2: Any, assume_unique: bool = False) -> Any:
    sets = [as_value(x) if assume_unique else FORWARDED["unique"](x) for x in (ar1, ar2)]
    return FORWARDED["setxor1d"](*sets)


def trim_zeros(filt: Any, trim: str = "fb", axis: Any = None) -> Any:
    """Return a slice of the argument, so that a list gives a list and an array gives a view."""
    x = as_value(filt)
    kept = FORWARDED["trim_zeros"](x, trim, axis).shape
    rest = FORWARDED["trim_zeros"](x, "f", axis).shape if "f" in trim.lower() else x.shape
    sizes = zip(x.shape, rest, kept, strict=True)
    slices = tuple([slice(whole - left, whole - left + count) for whole, left, count in sizes])
    return filt[slices[0] if x.ndim == 1 else slices] if slices else filt


def minmax(
    a: Any,
    axis: Any = None,
    out: Any = None,
    keepdims: Any = NO_VALUE,
    initial: Any = NO_VALUE,
    where: Any = NO_VALUE,
) -> Any:
    starts = initial if isinstance(initial, tuple) else (initial, initial)
    ends = [
        FORWARDED[name](a, axis, keepdims=keepdims, initial=start, where=where)
        for name, start in zip(("min", "max"), starts, strict=True)
    ]
    return tuple(map(into, out or (None, None), ends))


def nan_to_num(x: Any, copy: bool | None = True, *args: Any, **options: Any) -> Any:
    result = FORWARDED["nan_to_num"](x, True, *args, **options)
    return result if copy or not isinstance(x, np.ndarray) or not x.ndim else into(x, result)


def _sorting(name: str) -> Function:
    """Make `sort` or `argsort`. Complex numbers sort by real part, then by imaginary part."""

    def ordered(
        a: Any,
        axis: Any = -1,
        kind: Any = None,
        order: Any = None,
        *,
        stable: Any = None,
        descending: bool = False,
    ) -> Any:
        x = as_value(a)
        x, axis = (views.ravel(x), 0) if axis is None else (x, axis)
        if descending:
            found = ordered(_reversed(x), axis, kind, order)
            return found if name == "argsort" else _reversed(found)
        if x.dtype.kind != "c":
            return FORWARDED[name](x, axis, kind, order)
        parts = views.imag(x), views.real(x)
        order = FORWARDED["lexsort"]([*parts, *map(UFUNCS["isnan"], parts)], axis)
        if name == "argsort":
            return order
        return into(creation.array(x), FORWARDED["take_along_axis"](x, order, axis))

    return ordered


def _partitioning(name: str) -> Function:
    """Make `partition` or `argpartition`, with the option `descending`."""

    def partitioned(a: Any, *args: Any, descending: Any = False, **options: Any) -> Any:
        if not descending:
            return FORWARDED[name](a, *args, **options)
        found = FORWARDED[name](_reversed(as_value(a)), *args, **options)
        return found if name == "argpartition" else _reversed(found)

    return partitioned


def _reversed(x: Value) -> Any:
    """Map values so that they sort in reverse. NaN still sorts last, as NumPy requires."""
    return UFUNCS["negative" if x.dtype.kind in "fc" else "invert"](x)


def _eigen(name: str) -> Function:
    """Make `eig` or `eigvals`. Before NumPy 2.5, a result with no imaginary part is real."""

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
    results = [
        creation.array(callee(func1d)(lines[at], *args, **kwargs)) for at in np.ndindex(outer)
    ]
    inner = results[0].shape
    stacked = creation.array([views.broadcast_to(y, inner) for y in results], results[0].dtype)
    added = range(len(outer), len(outer) + len(inner))
    stacked = views.reshape(stacked, (*outer, *inner))
    return views.moveaxis(stacked, added, range(axis, axis + len(inner)))


FUNCTIONS: dict[str, Function] = {
    "allclose": _truth(lambda *args, **options: isclose(*args, **options).all()),
    "array_equal": _truth(FORWARDED["array_equal"]),
    **{name: _sorting(name) for name in ("argsort", "sort")},
    **{name: _partitioning(name) for name in ("argpartition", "partition")},
    **{f"fft.{f.__name__}": _frequencies(f) for f in (np.fft.fftfreq, np.fft.rfftfreq)},
    **{name: _stacking(name) for name in ("hstack", "vstack")},
    **{name: _spread(name) for name in ("std", "var")},
    **{name: _eigen(name) for name in ("linalg.eig", "linalg.eigvals")},
    **{f.__name__: f for f in (apply_along_axis, choose, clip, cross, einsum, histogram)},
    **{f.__name__: f for f in (block, diff, histogram2d, histogramdd, nan_to_num, setdiff1d)},
    **{f.__name__: f for f in (isclose, setxor1d, trim_zeros, where)},
    **({"minmax": minmax} if hasattr(np, "minmax") else {}),  # since NumPy 2.6
}
