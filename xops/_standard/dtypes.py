"""Converting between dtypes, and asking about them and about the backend."""

import math
from typing import Any, NamedTuple

import numpy as np

from .._args import as_array
from .._backends import Backend, backend_of
from .._call import Call, op
from .._dtypes import PYTHON_TYPES, TRAITS, Traits
from .._types import Array, ArrayLike, Device, DType, DTypeLike
from ._operands import home, required_dtype

_KINDS = {
    "bool": "b",
    "signed integer": "i",
    "unsigned integer": "u",
    "integral": "iu",
    "real floating": "f",
    "complex floating": "c",
    "numeric": "iufc",
}


class FloatInfo(NamedTuple):
    """The limits of a floating dtype, as Python numbers. `tiny` is `smallest_normal`."""

    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    tiny: float
    smallest_subnormal: float
    precision: int
    resolution: float
    dtype: DType


class IntegerInfo(NamedTuple):
    """The limits of an integer dtype."""

    bits: int
    min: int
    max: int
    dtype: DType


def _float_limits(
    traits: Traits,
) -> tuple[int, float, float, float, float, float, float, int, float]:
    eps = traits.eps
    largest = (2 - eps) * 2.0 ** (traits.max_exponent - 1)
    tiny = 2.0 ** (2 - traits.max_exponent)
    precision = int(-math.log10(eps))
    return traits.bits, eps, largest, -largest, tiny, tiny, tiny * eps, precision, 10.0**-precision


_FLOAT_LIMITS = {
    name: (_float_limits(traits.component), traits.component.name)
    for name, traits in TRAITS.items()
    if traits.is_inexact
}
_INTEGER_LIMITS = {
    name: (traits.bits, *traits.bounds) for name, traits in TRAITS.items() if traits.is_integer
}


def _dtype_of(call: Call, backend: Backend, value: Any) -> DType:
    """The dtype of an array or a NumPy scalar. Any other value must be a dtype or name one."""
    if isinstance(value, np.generic):
        value = value.dtype
    elif backend_of(value) is not None:
        return as_array(call, "the array", value)[1].dtype
    return required_dtype(call, backend, value)


@op
def astype(
    call: Call,
    x: ArrayLike,
    /,
    dtype: DTypeLike,
    *,
    copy: bool = True,
    device: Device | None = None,
) -> Array:
    """Convert `x` to `dtype`.

    With ``copy=False``, `x` itself is returned if it has that dtype already.
    """
    backend, x = as_array(call, "x", x)
    return backend.xp.astype(
        x, required_dtype(call, backend, dtype, device), copy=copy, device=device
    )


@op
def can_cast(call: Call, from_: DTypeLike | Array, to: DTypeLike) -> bool:
    """Tell whether the dtype or array `from_` can be cast to `to` under the promotion rules.

    Notes
    -----
    On PyTorch, xops refuses narrowing casts, which `torch.can_cast` allows, and adds the unsigned
    dtypes wider than 8 bits.
    """
    backend = home(call)
    return bool(
        backend.xp.can_cast(_dtype_of(call, backend, from_), required_dtype(call, backend, to))
    )


@op
def result_type(call: Call, *arrays_and_dtypes: ArrayLike | DTypeLike) -> DType:
    """Get the dtype to which the given arrays, dtypes and Python scalars promote.

    A Python scalar can raise the kind of the result, but not its width. A Python float beside
    integers gives float64, where the device has it.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits. It also makes a 0-d tensor count as
    much as any other.
    """
    if not arrays_and_dtypes:
        raise call.value_error("at least one array or dtype is needed, got none")
    backend = home(call)
    if all(backend.is_clean(x) for x in arrays_and_dtypes):
        return backend.xp.result_type(*arrays_and_dtypes)
    dtypes = [_dtype_of(call, backend, x) for x in arrays_and_dtypes if type(x) not in PYTHON_TYPES]
    scalars = [x for x in arrays_and_dtypes if type(x) in PYTHON_TYPES]
    are_exact = dtypes and not any(backend.traits[dtype].is_inexact for dtype in dtypes)
    if are_exact and any(isinstance(x, (float, complex)) for x in scalars):
        arrays = [x for x in arrays_and_dtypes if backend_of(x) is backend]
        dtypes = [backend.dtype("float64", backend.device(arrays[0]) if arrays else None)]
    return backend.xp.result_type(*dtypes, *scalars)


@op
def finfo(call: Call, type: DTypeLike | Array, /) -> FloatInfo:
    """Get the limits of the floating dtype `type`, or of an array's dtype.

    For a complex dtype, they are the limits of its real and imaginary parts.

    Notes
    -----
    The limits are Python numbers on every backend. Beyond the standard's fields, the result has
    NumPy's `tiny`, `smallest_subnormal`, `precision` and `resolution`.
    """
    backend = home(call)
    name = backend.traits[_dtype_of(call, backend, type)].name
    if name not in _FLOAT_LIMITS:
        raise call.value_error(f"the dtype must be floating, got {name}")
    limits, component = _FLOAT_LIMITS[name]
    return FloatInfo(*limits, backend.dtypes[component])


@op
def iinfo(call: Call, type: DTypeLike | Array, /) -> IntegerInfo:
    """Get the limits of the integer dtype `type`, or of an array's dtype.

    Notes
    -----
    On every backend, `bits`, `min` and `max` are Python ints, and `dtype` is a dtype.
    """
    backend = home(call)
    name = backend.traits[_dtype_of(call, backend, type)].name
    if name not in _INTEGER_LIMITS:
        raise call.value_error(f"the dtype must be an integer one, got {name}")
    return IntegerInfo(*_INTEGER_LIMITS[name], backend.dtypes[name])


@op
def isdtype(call: Call, dtype: DTypeLike, kind: DTypeLike | tuple[DTypeLike, ...]) -> bool:
    """Tell whether `dtype` is of the given `kind`, or of any kind in a tuple.

    A kind is a dtype, "bool", "signed integer", "unsigned integer", "integral", "real floating",
    "complex floating" or "numeric".
    """
    if (
        isinstance(dtype, np.dtype)
        and dtype.type not in home(call).traits
        and dtype.name not in TRAITS
    ):
        return bool(np.isdtype(dtype, kind))  # strings, dates and the like
    backend = home(call)
    traits = backend.traits[required_dtype(call, backend, dtype)]
    for each in kind if isinstance(kind, tuple) else (kind,):
        if isinstance(each, str) and each not in TRAITS:
            if each not in _KINDS:
                raise call.value_error(
                    f"kind must be a dtype or one of {list(_KINDS)}, got {each!r}"
                )
            if traits.kind in _KINDS[each]:
                return True
        elif backend.traits[required_dtype(call, backend, each)] is traits:
            return True
    return False


@op
def __array_namespace_info__(call: Call) -> Any:
    """Get the object that reports the backend's capabilities, devices and dtypes.

    Notes
    -----
    On PyTorch, its `dtypes` include the unsigned ones wider than 8 bits, which xops adds.
    """
    return home(call).xp.__array_namespace_info__()
