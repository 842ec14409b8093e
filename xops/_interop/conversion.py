"""Taking arrays to another dtype, device or backend."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._args import Place, as_array, as_dtype, as_flag, as_shape, locate
from .._args.arrays import convert, from_host, promote_at
from .._args.foreign import is_stranger
from .._args.placement import numbered
from .._args.scalars import describe
from .._backends import Backend, backend_of
from .._call import Call, body_of, op
from .._dtypes import PYTHON_TYPES
from .._primitives.backend import NO_GRADIENT, call_with_numpy
from .._types import Array, ArrayLike, Device, DType, DTypeLike, Namespace, Shape


@op
def to_numpy(call: Call, x: ArrayLike, /) -> NDArray[Any]:
    """Convert an array of any backend and device to NumPy, sharing memory where possible.

    The result is detached from any gradient. A Dask array is computed.

    Parameters
    ----------
    x : array_like
        The array to convert.

    Returns
    -------
    numpy.ndarray
        In the shape and dtype of `x`, except that bfloat16 becomes float32.

    Raises
    ------
    TypeError
        If `x` is not numeric, or has no values because it is being traced or is a meta tensor.

    See Also
    --------
    xops.move : Converts to any other backend or device.
    xops.apply_numpy : Runs a NumPy function, and converts its result back.

    Examples
    --------
    >>> xops.to_numpy([1, 2])
    array([1, 2])
    """
    return _on_host(call, *_as_source(call, x))


@op
def move(
    call: Call,
    x: ArrayLike,
    /,
    *,
    like: Array | None = None,
    xp: Namespace | None = None,
    device: Device | None = None,
) -> Array:
    """Convert an array to another backend or device, sharing memory where possible.

    Gradients survive a move within one backend, but not between two. An array of a library that
    xops has no backend for, such as TensorFlow, is read through NumPy.

    Parameters
    ----------
    x : array_like
        The array to move.
    like : array, optional
        An array on the target backend and device.
    xp : namespace, optional
        The target library. By default, that of `like`, or else that of `x`.
    device : device, optional
        The target device. By default it is that of `like`. Without `like`, it is that of `x` within
        one library, and otherwise the target library's default.

    Returns
    -------
    array
        In the shape of `x`, and in its dtype if the target has that.

    Raises
    ------
    TypeError
        If `x` is not numeric, if a traced array or a meta tensor would leave its backend, or if
        `like` and `xp` name different backends.
    ValueError
        If the target cannot use `device`, or has only a narrower integer dtype that the values do
        not fit.

    See Also
    --------
    xops.to_numpy : Converts to NumPy.
    xops.device : Gets the device of an array.

    Examples
    --------
    >>> xops.move([1, 2], like=np.ones(3))
    array([1, 2])
    """
    source, x = _as_source(call, x)
    if like is None and xp is None:
        xp = source.compat
    target, device = locate(call, {}, like=like, xp=xp, device=device)
    if target is source:
        return x if device is None else source.to_device(x, device)
    name = source.traits[x.dtype].name
    moved = _from_host(call, "x", Place(target, device), _on_host(call, source, x))
    return target.cast(moved, target.dtypes[name]) if target.has_dtype(name, device) else moved


@op
def promote(call: Call, *xs: ArrayLike | None, floating: bool = False) -> tuple[Array, ...]:
    """Convert the arguments to arrays of one dtype, on one backend and device.

    Arrays and lists promote as in NumPy. Python scalars are weak: they can raise the kind of the
    dtype, but not its width.

    Parameters
    ----------
    *xs : array_like or None
        The values to convert. None is passed through, which suits optional arguments.
    floating : bool, default False
        Whether to use the widest float if the common dtype would be bool or integer.

    Returns
    -------
    tuple of array
        One item for each argument, in its own shape.

    Raises
    ------
    TypeError
        If an argument is not numeric, or arrays belong to different backends.
    ValueError
        If arrays are on different devices, or a Python int does not fit the common dtype.

    See Also
    --------
    xops.numpy.result_type : Gives a promoted dtype without converting anything.
    xops.move : Converts between backends or devices.

    Examples
    --------
    >>> xops.promote(np.ones(2, dtype="float32"), 3, None)
    (array([1., 1.], dtype=float32), array(3., dtype=float32), None)
    """
    arguments = numbered(xs)
    floating = as_flag(call, "floating", floating)
    return tuple(promote_at(call, locate(call, arguments), arguments, floating))


@op
def apply_numpy(
    call: Call,
    f: Callable[..., Any],
    /,
    *xs: ArrayLike | None,
    shape: Shape | int | list[Shape] | None = None,
    dtype: DTypeLike | None = None,
) -> Any:
    """Run NumPy-only code on the arrays of any backend, and convert the result back.

    No gradient can flow through `f`. So if an input carries one and the result is floating, the
    call is refused: detach the input first.

    On Dask, each argument is brought into one chunk.

    Parameters
    ----------
    f : callable
        It takes `xs` as NumPy arrays, and returns an array or a tuple of them. It must not change
        its arguments, which may share memory with the originals.
    *xs : array_like or None
        The arguments of `f`. None and Python scalars are passed as they are.
    shape : int, tuple of int, or list of tuples, optional
        The shape of the result. Lazy and traced arrays need it, since `f` then runs later. If `f`
        returns a tuple, give a list of shapes; `f` then runs once for each.
    dtype : dtype or list of dtypes, optional
        The dtype that the result is cast to, or one for each shape in a list. Lazy and traced
        arrays need it too.

    Returns
    -------
    array or tuple of array
        The result of `f`, on the backend and device of the arguments.

    Raises
    ------
    TypeError
        If `f` is not callable, or a gradient would be lost.
    ValueError
        If an array is lazy or traced and `shape` or `dtype` is missing, or if the result does not
        have the given shape.

    See Also
    --------
    xops.port : Runs NumPy code on the backend itself, with gradients.
    xops.primitive : Gives a NumPy kernel a derivative rule.

    Examples
    --------
    >>> xops.apply_numpy(np.add.accumulate, [1, 2, 3])
    array([1, 3, 6])
    """
    if not callable(f):
        raise call.type_error(f"f must be callable, got {describe(f)}")
    if isinstance(shape, list) and shape and all(isinstance(own, tuple) for own in shape):
        dtypes = dtype if isinstance(dtype, (list, tuple)) else [dtype] * len(shape)
        if len(dtypes) != len(shape):
            raise call.value_error(f"dtype must list {len(shape)} dtypes, got {len(dtypes)}")
        return tuple(
            body_of(apply_numpy)(call, partial(_part, f, n), *xs, shape=own, dtype=dtypes[n])
            for n, own in enumerate(shape)
        )
    named = numbered(xs)
    place = locate(call, named)
    backend, device = place
    shape = None if shape is None else as_shape(call, "shape", shape)
    dtype = None if dtype is None else as_dtype(call, backend, device, dtype)
    arguments = [x if _is_plain(x) else convert(call, name, x, place) for name, x in named.items()]
    is_tracked = any(not _is_plain(x) and backend.is_tracked(x) for x in arguments)

    def check_untracked(dtype: DType) -> None:
        if is_tracked and backend.traits[dtype].is_inexact:
            raise call.type_error(NO_GRADIENT)

    if dtype is not None:
        check_untracked(dtype)
    if any(not _is_plain(x) and backend.is_lazy(x) for x in arguments):
        if shape is None or dtype is None:
            raise call.value_error(
                "shape and dtype must be given, since an array is lazy or traced"
            )
        if (deferred := backend.call_on_host(f, arguments, shape, dtype)) is not None:
            return deferred

    def bring_back(result: Any) -> Array:
        name = "the result of f"
        host = as_array(call, name, result)[1]
        if dtype is not None and backend.traits[dtype].is_inexact and host.dtype.kind in "iu":
            host = host.astype(float)
        array = _from_host(call, name, place, host)
        array = array if dtype is None else backend.cast(array, dtype)
        check_untracked(array.dtype)
        return array

    hosted = [x if _is_plain(x) else backend.to_numpy(x) for x in arguments]
    result = f(*hosted) if shape is None else call_with_numpy(f, hosted, shape)
    return tuple(map(bring_back, result)) if isinstance(result, tuple) else bring_back(result)


def _part(f: Callable[..., Any], position: int, /, *xs: Any) -> Any:
    return f(*xs)[position]


def _is_plain(x: Any) -> bool:
    return x is None or type(x) in PYTHON_TYPES


def _as_source(call: Call, x: ArrayLike) -> tuple[Backend, Array]:
    return as_array(call, "x", np.asarray(x) if backend_of(x) is None and is_stranger(x) else x)


def _from_host(call: Call, name: str, place: Place, array: NDArray[Any]) -> Array:
    if array.dtype == np.float16 and not place.backend.has_dtype("float16", place.device):
        array = array.astype(np.float32)
    return from_host(call, name, array, place)


def _on_host(call: Call, backend: Backend, x: Array) -> NDArray[Any]:
    if backend.is_lazy(x) and not hasattr(x, "compute"):
        raise call.type_error("x has no values to convert: it is being traced, or is a meta tensor")
    return backend.to_numpy(x)
