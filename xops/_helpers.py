"""Helpers for library authors, who would otherwise each keep private versions of them."""

from typing import Any

from numpy.typing import NDArray

from ._args import as_array, as_choice, as_flag, locate
from ._args.arrays import promote_at
from ._args.placement import shared_backend
from ._backends import Backend, backend_of
from ._call import Call, op
from ._namespaces import namespace_of
from ._types import Array, ArrayLike, Device, DType, Namespace

_WIDEST = {
    "real floating": "float64",
    "complex floating": "complex128",
    "integral": "int64",
    "indexing": "int64",
}


@op
def namespace(call: Call, *xs: ArrayLike | Namespace) -> Namespace:
    """Get the xops namespace of some arrays, or of a library.

    It looks inside lists and tuples, and skips None and scalars. With nothing left, the answer is
    NumPy's. Arrays of two backends are refused.

    Examples
    --------
    >>> xp = xops.namespace(np.ones(3), 2.5, None)
    >>> xp.__name__
    'xops.numpy'
    """
    return namespace_of(_shared_backend(call, xs))


@op
def compat_namespace(call: Call, x_or_xp: ArrayLike | Namespace, /) -> Namespace:
    """Get array-api-compat's namespace, for code that tells backends apart by ``xp.__name__``.

    Examples
    --------
    >>> xops.compat_namespace(np.ones(3)).__name__
    'array_api_compat.numpy'
    """
    return _shared_backend(call, (x_or_xp,)).compat


@op
def backend_name(call: Call, x_or_xp: ArrayLike | Namespace, /) -> str:
    """Get "numpy", "torch", "jax", "cupy", "dask", or another library's own name.

    Examples
    --------
    >>> xops.backend_name(np.ones(3))
    'numpy'
    """
    return _shared_backend(call, (x_or_xp,)).name


@op
def device(call: Call, *xs: ArrayLike) -> Device:
    """Get the device that some arrays share, to pass as ``device=``.

    Arguments are read as in `namespace`. Arrays on two devices are refused. An array that is not
    tied to a device, such as a JAX tracer, gives None.

    Examples
    --------
    >>> xops.device(np.ones(3), 2.5)
    'cpu'
    """
    backend, found = locate(call, _numbered(xs))
    return "cpu" if backend.name == "numpy" else found


@op
def is_lazy(call: Call, x: ArrayLike, /) -> bool:
    """Tell whether values cannot be read now: on Dask or meta, or in jit, compile or vmap.

    Examples
    --------
    >>> xops.is_lazy(np.ones(3))
    False
    """
    if isinstance(x, (list, tuple)):
        return any(is_lazy(item) for item in x)
    backend = backend_of(x)
    return backend is not None and backend.is_lazy(x)


@op
def to_numpy(call: Call, x: ArrayLike, /) -> NDArray[Any]:
    """Convert to NumPy from any backend and device, sharing memory where that is possible.

    Gradients are left behind, and bfloat16 becomes float32.

    Examples
    --------
    >>> xops.to_numpy([1, 2])
    array([1, 2])
    """
    return _on_host(call, *as_array(call, "x", x))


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
    """Bring an array to another backend or device, sharing memory where that is possible.

    Gradients survive a move within one backend. The dtype is kept where the target has it.

    Parameters
    ----------
    x : array_like
    like : array, optional
        An array on the target backend and device.
    xp, device : optional
        The target library and device. The library defaults to that of `x`, and the device to
        that of `x` or, in another library, to that library's default.

    Examples
    --------
    >>> xops.move([1, 2], like=np.ones(3))
    array([1, 2])
    """
    source, x = as_array(call, "x", x)
    if like is None and xp is None:
        xp = source.compat
    target, device = locate(call, {}, like=like, xp=xp, device=device)
    if target is source:
        return x if device is None else source.to_device(x, device)
    name = source.traits[x.dtype].name
    host = _on_host(call, source, x)
    if host.dtype.name == "float16" and "float16" not in target.dtypes:
        host = host.astype("float32")
    moved = target.from_numpy(host, device)
    return target.cast(moved, target.dtypes[name]) if target.has_dtype(name, device) else moved


@op
def promote(call: Call, *xs: ArrayLike | None, floating: bool = False) -> tuple[Array, ...]:
    """Convert arguments to arrays on one backend and device, in one dtype.

    Arrays and lists promote as in NumPy, Python scalars are weak, and None passes through. With
    `floating`, bools and integers become the widest float.

    Examples
    --------
    >>> xops.promote(np.ones(2, dtype="float32"), 3, None)
    (array([1., 1.], dtype=float32), array(3., dtype=float32), None)
    """
    arguments = _numbered(xs)
    floating = as_flag(call, "floating", floating)
    return tuple(promote_at(call, locate(call, arguments), arguments, floating))


@op
def default_dtype(
    call: Call,
    kind: str = "real floating",
    /,
    *,
    widest: bool = False,
    like: Array | None = None,
    xp: Namespace | None = None,
    device: Device | None = None,
) -> DType:
    """Get a backend's default dtype of a kind, or the widest that the device has.

    `kind` is "real floating", "complex floating", "integral" or "indexing".

    Examples
    --------
    >>> xops.default_dtype("integral") == np.int64
    True
    """
    kind = as_choice(call, "kind", kind, _WIDEST)
    backend, device = locate(call, {}, like=like, xp=xp, device=device)
    if as_flag(call, "widest", widest):
        return backend.dtype(_WIDEST[kind], device)
    return backend.default_dtype(kind, device)


def _numbered(xs: tuple[Any, ...]) -> dict[str, Any]:
    return {f"argument {position + 1}": x for position, x in enumerate(xs)}


def _shared_backend(call: Call, xs: tuple[Any, ...]) -> Backend:
    if len(xs) == 1 and (backend := backend_of(xs[0])) is not None:
        return backend
    return shared_backend(call, _numbered(xs))


def _on_host(call: Call, backend: Backend, x: Array) -> NDArray[Any]:
    if backend.is_lazy(x) and not hasattr(x, "compute"):
        raise call.type_error("x has no values to convert: it is being traced, or is a meta tensor")
    return backend.to_numpy(x)
