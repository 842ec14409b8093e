"""Evenly spaced values, and grids of them."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from .._args import Place, as_axis, as_choice, as_count, as_flag, check_allocatable, locate
from .._args.arrays import check_untracked, common_traits, convert, from_host
from .._args.placement import as_device
from .._args.scalars import describe
from .._backends import NUMPY, Backend, backend_of
from .._call import Call, op
from .._dtypes import PYTHON_TYPES
from .._shapes import element_count
from .._types import Array, ArrayLike, Device, DType, DTypeLike
from ._operands import array_list, home, optional_dtype


@op
def arange(
    call: Call,
    start: float | None = None,
    stop: float | None = None,
    step: float | None = 1,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
) -> Array:
    """Make a vector of the values from `start` up to, but not including, `stop`, `step` apart.

    Given one number, it counts from 0 up to that. Python floats give the default floating dtype,
    and NumPy scalars and arrays give the dtype that they promote to.

    Notes
    -----
    For floats, element ``i`` is ``start + i * step`` in double precision, so the rounding of the
    step does not add up. On PyTorch, xops adds the missing dtypes, and counts integers exactly
    beyond ``2**53``.
    """
    backend = home(call)
    typed = [x for x in (start, stop, step) if hasattr(x, "dtype")]
    if start is None:
        start, stop = stop, None
    if typed:
        check_untracked(call, "start", None if stop is None else start)
        check_untracked(call, "step", step)
    if type(start) is not int:
        start = _number(call, "start", start)
    if stop is not None and type(stop) is not int:
        stop = _number(call, "stop", stop)
    if type(step) is not int:
        step = 1 if step is None else _number(call, "step", step)
    if step == 0:
        raise call.value_error("step must not be zero")
    dtype = optional_dtype(call, backend, dtype, device)
    start, stop = (0, start) if stop is None else (start, stop)
    is_whole = not isinstance(start + stop + step, float)
    if is_whole and (dtype is None or not backend.traits[dtype].is_inexact):
        return _whole_range(call, backend, start, stop, step, dtype, device)
    place = Place(backend, device and as_device(call, backend, device))
    if dtype is None:
        dtype = _range_dtype(place, typed)
    count = -((start - stop) // step) if is_whole else _count(call, start, stop, step)
    check_allocatable(call, "step", (max(count, 0),))
    if backend.has_dtype("float64", place.device):
        counted = backend.xp.arange(max(count, 0), dtype=backend.xp.float64, device=device)
        return backend.cast(counted * float(step) + float(start), dtype)
    on_host = np.arange(count, dtype=float) * float(step) + float(start)
    if backend.traits[dtype].is_integer:
        return backend.cast(from_host(call, "the range", on_host.astype(np.int64), place), dtype)
    return backend.cast(backend.from_numpy(on_host, place.device), dtype)


def _whole_range(
    call: Call, backend: Backend, start: int, stop: int, step: int, dtype: DType, device: Device
) -> Array:
    count = -((start - stop) // step)
    if type(count) is int and count > 0:
        check_allocatable(call, "step", (count,))
        wanted = backend.default_dtype("integral", None) if dtype is None else dtype
        traits = backend.traits[wanted]
        for value in (start, start + (count - 1) * step):
            if not traits.bounds[0] <= value <= traits.bounds[1]:
                raise call.value_error(f"the range holds {value}, which does not fit {traits.name}")
    return backend.xp.arange(start, stop, step, dtype=dtype, device=device)


def _count(call: Call, start: float, stop: float, step: float) -> int:
    steps = (stop - start) / step
    if math.isinf(stop - start):
        steps = stop / step - start / step
    if not math.isfinite(steps):
        raise call.value_error(f"the range from {start} to {stop} by {step} has no finite length")
    is_ahead = stop > start if step > 0 else stop < start
    return max(math.ceil(steps), 1) if is_ahead else 0


def _range_dtype(place: Place, typed: list[Any]) -> DType:
    """The dtype of a range of floats. As in NumPy, it is never narrower than the default."""
    backend, device = place
    default = backend.default_dtype("real floating", device)
    traits = [(backend_of(x) or NUMPY).traits[x.dtype] for x in typed]
    is_double = any(each.digits > 24 or not each.is_inexact for each in traits)
    return backend.dtype("float64", device) if is_double else default


def _number(call: Call, name: str, value: Any) -> Any:
    """A Python number, from any real scalar or an array of one element."""
    if isinstance(value, np.generic):
        value = value.item()
    elif (backend := backend_of(value)) is not None and element_count(value) == 1:
        problem = f"{name} must be known now, but it is a traced or lazy array; pass a number"
        value = backend.concrete(backend.xp.reshape(value, ()), lambda: call.type_error(problem))
    if isinstance(value, (int, float)) or type(value).__name__ in ("SymInt", "SymFloat"):
        return value
    raise call.type_error(f"{name} must be a real number, got {describe(value)}")


@op
def linspace(
    call: Call,
    start: ArrayLike,
    stop: ArrayLike,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: DTypeLike | None = None,
    axis: int = 0,
    *,
    device: Device | None = None,
) -> Any:
    """Make `num` evenly spaced values from `start` to `stop`.

    `stop` is the last of them, unless `endpoint` is false. `start` and `stop` may be arrays that
    broadcast, and the samples then run along `axis` of the result. An integer `dtype` rounds down.
    With `retstep`, the result is a tuple of the samples and their spacing.
    """
    backend = home(call)
    num, endpoint = as_count(call, "num", num), as_flag(call, "endpoint", endpoint)
    dtype = optional_dtype(call, backend, dtype, device)
    if (
        type(start) in PYTHON_TYPES
        and type(stop) in PYTHON_TYPES
        and retstep is False
        and axis == 0
        and (
            dtype is None or (backend.traits[dtype].is_inexact and backend.traits[dtype].bits > 16)
        )
    ):
        return backend.xp.linspace(start, stop, num, dtype=dtype, device=device, endpoint=endpoint)

    backend, start, stop, natural = _widest_ends(call, start, stop, device)
    samples, step = _samples(backend, start, stop, num, endpoint)
    samples = backend.xp.moveaxis(samples, 0, as_axis(call, axis, samples.ndim))
    if dtype is not None and backend.traits[dtype].is_integer:
        samples = backend.xp.floor(samples)
    samples = backend.cast(samples, natural if dtype is None else dtype)
    return (samples, backend.cast(step, natural)) if as_flag(call, "retstep", retstep) else samples


def _widest_ends(
    call: Call, start: Any, stop: Any, device: Device
) -> tuple[Backend, Array, Array, DType]:
    """Return the backend, both ends broadcast in the widest dtype, and the default result dtype."""
    given = {"start": start, "stop": stop}
    backend, device = place = locate(call, given, device=device)
    ends = {name: convert(call, name, end, place) for name, end in given.items()}
    weak = [end if type(end) in PYTHON_TYPES else ends[name] for name, end in given.items()]
    traits = common_traits(backend, weak)
    is_complex = traits.kind == "c"
    if any(type(end) not in PYTHON_TYPES for end in weak):
        natural = backend.dtype(traits.name if traits.is_inexact else "float64", device)
    else:
        natural = backend.default_dtype(
            "complex floating" if is_complex else "real floating", device
        )
    widest = backend.dtype("complex128" if is_complex else "float64", device)
    start, stop = backend.xp.broadcast_arrays(*[backend.cast(end, widest) for end in ends.values()])
    return backend, start, stop, natural


def _samples(
    backend: Backend, start: Array, stop: Array, num: int, endpoint: bool
) -> tuple[Array, Array]:
    xp = backend.xp
    intervals = num - 1 if endpoint else num
    counts = xp.reshape(xp.arange(num, device=backend.device(start)), (num, *(1,) * start.ndim))
    step = (stop - start) / max(intervals, 1)
    samples = backend.cast(counts, start.dtype) * step + start
    if intervals < 1:
        return samples, step * math.nan
    return (xp.where(counts == intervals, stop, samples) if endpoint else samples), step


@op
def meshgrid(
    call: Call,
    *arrays: ArrayLike,
    indexing: Literal["xy", "ij"] = "xy",
    sparse: bool = False,
    copy: bool | None = None,
) -> tuple[Array, ...]:
    """Make the coordinate arrays of the grid that the vectors in `arrays` span.

    With ``indexing="ij"``, vector ``i`` runs along axis ``i``; "xy" swaps the first two axes. With
    `sparse`, each result keeps a length of 1 on its other axes. The results may be views, unless
    `copy` is true.
    """
    if indexing != "xy":
        as_choice(call, "indexing", indexing, ("xy", "ij"))
    if not arrays:
        return ()
    backend, vectors = array_list(call, arrays)
    xp = backend.xp
    if not sparse and copy is None and _are_like_vectors(vectors):
        return tuple(xp.meshgrid(*vectors, indexing=indexing))
    axes = list(range(len(vectors)))
    if indexing == "xy":
        axes[:2] = axes[1::-1]
    grids = [
        xp.reshape(x, tuple([-1 if other == axis else 1 for other in range(len(axes))]))
        for x, axis in zip(vectors, axes, strict=True)
    ]
    if not sparse:
        grids = xp.broadcast_arrays(*grids)
    return tuple([xp.asarray(grid, copy=True) for grid in grids] if copy else grids)


def _are_like_vectors(arrays: Sequence[Array]) -> bool:
    dtype = arrays[0].dtype
    for x in arrays:  # noqa: SIM110 (a generator costs more than the checks)
        if x.ndim != 1 or x.dtype != dtype:
            return False
    return True
