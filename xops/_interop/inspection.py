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
    """Get the xops namespace for the backend of some arrays, or for a library.

    Parameters
    ----------
    *xs : array_like or namespace
        Arrays, or a library such as `torch`. Lists and tuples are searched for arrays, and None and
        scalars are skipped.

    Returns
    -------
    namespace
        A module such as `xops.numpy` or `xops.torch`, which has the Array API standard and every
        op. With no array or library among the arguments, it is `xops.numpy`.

    Raises
    ------
    TypeError
        If the arguments belong to different backends, or one is a string, a dict or a module that
        is not an array library.

    See Also
    --------
    xops.compat_namespace : Gives array-api-compat's namespace instead.
    xops.device : Gives the device on which to create new arrays.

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

    Parameters
    ----------
    x_or_xp : array_like or namespace
        An array, a library, or a namespace. Lists and scalars that hold no array count as NumPy.

    Returns
    -------
    namespace
        The backend's Array API namespace, without the repairs and ops of xops.

    Raises
    ------
    TypeError
        If `x_or_xp` is a string, a dict or a module that is not an array library, or holds arrays
        of different backends.

    See Also
    --------
    xops.namespace : Gives the xops namespace, which new code should use.
    xops.backend_name : Tells backends apart by a plain name.

    Examples
    --------
    >>> xops.compat_namespace(np.ones(3)).__name__
    'array_api_compat.numpy'
    """
    return _shared_backend(call, (x_or_xp,)).compat


@op
def backend_name(call: Call, x_or_xp: ArrayLike | Namespace, /) -> str:
    """Get the name of the backend that an array or a namespace belongs to.

    Parameters
    ----------
    x_or_xp : array_like or namespace
        An array, a library, or a namespace. Lists and scalars that hold no array count as NumPy.

    Returns
    -------
    str
        "numpy", "torch", "jax", "cupy", "dask", "mlx", or another library's own name.

    Raises
    ------
    TypeError
        If `x_or_xp` is a string, a dict or a module that is not an array library, or holds arrays
        of different backends.

    See Also
    --------
    xops.namespace : Gives the backend's functions.

    Examples
    --------
    >>> xops.backend_name(np.ones(3))
    'numpy'
    """
    return _shared_backend(call, (x_or_xp,)).name


@op
def device(call: Call, *xs: ArrayLike) -> Device:
    """Get the device that some arrays share, to pass as ``device=``.

    Parameters
    ----------
    *xs : array_like
        Arrays. Lists and tuples are searched for arrays, and None and scalars are skipped.

    Returns
    -------
    device
        The backend's own device object, or "cpu" for NumPy. It is None for an array that is not
        tied to a device, such as a JAX tracer.

    Raises
    ------
    TypeError
        If the arrays belong to different backends.
    ValueError
        If they are on different devices.

    See Also
    --------
    xops.move : Transfers an array to another device.

    Examples
    --------
    >>> xops.device(np.ones(3), 2.5)
    'cpu'
    """
    backend, found = locate(call, numbered(xs))
    return "cpu" if backend.name == "numpy" else found


def is_array(x: object, /) -> bool:
    """Test whether an object is an array of any backend, or a NumPy scalar.

    Parameters
    ----------
    x : object
        The object to test.

    Returns
    -------
    bool
        False for lists, Python numbers and everything else.

    See Also
    --------
    xops.backend_name : Tells which backend an array belongs to.

    Examples
    --------
    >>> xops.is_array(np.ones(3)), xops.is_array([1, 2])
    (True, False)
    """
    return isinstance(x, np.generic) or backend_of(x) is not None


@op
def is_lazy(call: Call, x: ArrayLike, /) -> bool:
    """Test whether an array is lazy or traced, so that its values cannot be read at once.

    That is so for Dask arrays and meta tensors, and inside `jax.jit`, `torch.compile` and `vmap`.

    Parameters
    ----------
    x : array_like
        The array to test. Lists and tuples are searched for arrays.

    Returns
    -------
    bool
        True if any array in `x` is lazy or traced.

    Raises
    ------
    TypeError
        If `x` is an array of an unsupported library, such as TensorFlow.

    See Also
    --------
    xops.cond : Branches on a value that may be traced.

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
    """Get a backend's default dtype of a kind, or the widest one that the device has.

    Parameters
    ----------
    kind : {"real floating", "complex floating", "integral", "indexing"}, optional
        The kind of dtype. By default, "real floating".
    widest : bool, default False
        Whether to get the widest dtype of that kind instead, such as float64 on PyTorch, or float32
        on JAX without x64.
    like : array, optional
        An array on the backend and device to ask about.
    xp : namespace, optional
        The library to ask about. By default, that of `like`, or else NumPy.
    device : device, optional
        The device to ask about. By default, that of `like`, or else the backend's default.

    Returns
    -------
    dtype
        The backend's own dtype object.

    Raises
    ------
    TypeError
        If `like` is not an array, `xp` is not an array library, or they name different backends.
    ValueError
        If `kind` is unknown, or the backend cannot use `device`.

    See Also
    --------
    xops.promote : Converts arguments to their common dtype.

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
