"""Asking where arrays live."""

from typing import Any

import numpy as np

from .._args import as_choice, as_flag, locate
from .._args.placement import arrays_in, numbered, shared_backend
from .._backends import Backend, backend_of
from .._call import Call, op
from .._namespaces import protocol
from .._types import Array, ArrayLike, Device, DType, Namespace
from .namespaces import namespace_of

_WIDEST = {
    "real floating": "float64",
    "complex floating": "complex128",
    "integral": "int64",
    "indexing": "int64",
}


@op
def namespace(call: Call, *xs: ArrayLike | Namespace) -> protocol.Namespace:
    """Get the xops namespace of some arrays, or of a library.

    It looks inside lists and tuples, and skips None and scalars. With nothing left, the answer is
    NumPy's. Arrays of two backends are refused.

    Examples
    --------
    >>> xp = xops.namespace(np.ones(3), 2.5, None)
    >>> xp.__name__
    'xops.numpy'
    """
    xp: protocol.Namespace = namespace_of(_shared_backend(call, xs))
    return xp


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
    """Get "numpy", "torch", "jax", "cupy", "dask", "mlx", or another library's own name.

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
    backend, found = locate(call, numbered(xs))
    return "cpu" if backend.name == "numpy" else found


def is_array(x: object, /) -> bool:
    """Tell an array of any backend, or a NumPy scalar, from lists, numbers and everything else.

    Examples
    --------
    >>> xops.is_array(np.ones(3)), xops.is_array([1, 2])
    (True, False)
    """
    return isinstance(x, np.generic) or backend_of(x) is not None


@op
def is_lazy(call: Call, x: ArrayLike, /) -> bool:
    """Tell whether values cannot be read now: on Dask or meta, or in jit, compile or vmap.

    Examples
    --------
    >>> xops.is_lazy(np.ones(3))
    False
    """
    return any(backend.is_lazy(array) for backend, array in arrays_in(call, "x", x))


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


def _shared_backend(call: Call, xs: tuple[Any, ...]) -> Backend:
    if len(xs) == 1 and (backend := backend_of(xs[0])) is not None:
        return backend
    return shared_backend(call, numbered(xs))
