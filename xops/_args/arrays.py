"""Array arguments: whatever users hold becomes a clean array on the call's backend and device."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._backends import NUMPY, Backend, backend_of, is_wrapper
from .._call import Call
from .._dtypes import PYTHON_TYPES, TRAITS, Traits, promote_traits, promote_weak
from .._types import Array, ArrayLike
from .foreign import refuse_foreign
from .literals import SEQUENCES, Literal, from_literal, natural_traits, read_literal
from .placement import Place, arrays_in, locate
from .scalars import describe
from .shapes import check_ndim, equally_long


def as_array(call: Call, name: str, x: ArrayLike, min_ndim: int = 0) -> tuple[Backend, Array]:
    """The backend and the array, for an op with one array argument."""
    backend = call.backend or backend_of(x)
    if backend is None or not backend.is_clean(x):
        place = locate(call, {name: x})
        backend, x = place.backend, convert(call, name, x, place)
    if min_ndim:
        check_ndim(call, name, x, min_ndim)
    return backend, x


def as_arrays(call: Call, /, **arguments: ArrayLike) -> tuple[Backend, list[Array]]:
    """The backend and the arrays, each in its own dtype. None passes through, except first."""
    arrays = list(arguments.values())
    backend = clean_backend(call, arrays)
    if backend is not None:
        return backend, arrays
    place = _locate_required(call, arguments)
    return place.backend, [
        None if x is None else convert(call, name, x, place) for name, x in arguments.items()
    ]


def promoted(
    call: Call, /, *, floating: bool = False, **arguments: ArrayLike
) -> tuple[Backend, list[Array]]:
    """Like `as_arrays`, but in one dtype: NumPy's, with Python scalars weak.

    With `floating`, a bool or integer dtype is replaced by the widest float.
    """
    arrays = list(arguments.values())
    backend = clean_backend(call, arrays)
    if backend is not None:
        dtype = arrays[0].dtype
        if all(x is None or x.dtype == dtype for x in arrays) and (
            not floating or backend.traits[dtype].is_inexact
        ):
            return backend, arrays
    place = _locate_required(call, arguments)
    return place.backend, promote_at(call, place, arguments, floating)


def promote_at(call: Call, place: Place, arguments: dict[str, Any], floating: bool) -> list[Array]:
    backend, device = place
    operands = {
        name: x if x is None or type(x) in PYTHON_TYPES else convert(call, name, x, place)
        for name, x in arguments.items()
    }
    traits = common_traits(backend, [x for x in operands.values() if x is not None])
    dtype = backend.dtype("float64" if floating and not traits.is_inexact else traits.name, device)
    arrays = []
    for name, x in operands.items():
        if type(x) in PYTHON_TYPES:
            x = from_literal(call, name, Literal((), [x], type(x)), place, dtype)
        arrays.append(None if x is None else backend.cast(x, dtype))
    return arrays


def common_traits(backend: Backend, operands: Sequence[Any]) -> Traits:
    """What arrays and weak Python scalars promote to."""
    scalars = [Literal((), [x], type(x)) for x in operands if type(x) in PYTHON_TYPES]
    strong = [backend.traits[x.dtype] for x in operands if type(x) not in PYTHON_TYPES]
    traits = promote_traits(*strong) if strong else TRAITS["bool"]
    for scalar in scalars:
        traits = promote_weak(traits, natural_traits(scalar))
    return traits


def required(call: Call, /, **arguments: ArrayLike) -> dict[str, ArrayLike]:
    """The same array arguments, none of which may be None."""
    for name, value in arguments.items():
        if value is None:
            raise call.type_error(f"{name} must be numeric array data, got None")
    return arguments


def as_real(call: Call, name: str, value: Any) -> float:
    """A Python float, from a real scalar or a 0-d array of one."""
    if backend_of(value) is not None and value.ndim == 0:
        backend, array = as_array(call, name, value)
        problem = f"{name} must be known now, but it is a traced or lazy array; pass a number"
        value = backend.concrete(array, lambda: call.type_error(problem))
    if not isinstance(value, numbers.Real):
        raise call.type_error(f"{name} must be a real number, got {describe(value)}")
    return float(value)


def as_constant(call: Call, name: str, value: Any) -> float:
    """Like `as_real`, but refuse a tracked array, whose gradient would be lost."""
    check_untracked(call, name, value)
    return as_real(call, name, value)


def check_untracked(call: Call, name: str, value: Any) -> None:
    if (backend := backend_of(value)) is not None and backend.is_tracked(value):
        raise call.type_error(f"no gradient can flow to {name}, but it requires one; detach it")


def each_named(call: Call, name: str, arrays: Any) -> dict[str, ArrayLike]:
    """A non-empty sequence of arrays as keyword arguments for `as_arrays` or `promoted`."""
    if backend_of(arrays) is not None and arrays.ndim:
        backend, stacked = as_array(call, name, arrays)
        arrays = backend.xp.unstack(stacked)
    if not isinstance(arrays, SEQUENCES):
        raise call.type_error(f"{name} must be a sequence of arrays, got {describe(arrays)}")
    if not arrays:
        raise call.value_error(f"{name} must hold at least one array, got none")
    if any(x is None for x in arrays):
        raise call.type_error(f"{name} must hold only arrays, got None")
    return {f"{name}[{position}]": x for position, x in enumerate(arrays)}


def clean_backend(call: Call, arrays: Sequence[Any]) -> Backend | None:
    """The backend, if the arguments are None or clean arrays on one device: the usual case."""
    first = arrays[0]
    backend = call.backend or backend_of(first)
    if backend is None or not backend.is_clean(first):
        return None
    for x in arrays[1:]:
        if x is not None and not backend.is_clean_beside(x, first):
            return None
    return backend


def convert(call: Call, name: str, value: ArrayLike, place: Place) -> Array:
    """One argument as an array at a place from `locate`, in the dtype that NumPy would give it."""
    backend, device = place
    if backend.is_clean(value):
        return value
    if (
        (owner := backend_of(value)) is NUMPY
        and backend is not NUMPY
        and backend.transforms.differentiates
    ):
        # This backend is differentiating on NumPy's behalf, so it accepts NumPy arrays.
        return from_host(call, name, _admit(call, name, NUMPY, value), place)
    if owner is not None:
        return _admit(call, name, backend, value.native if is_wrapper(value) else value)
    if isinstance(value, np.ndarray):  # a NumPy scalar, as torch.compile sees it
        return backend.to_device(backend.xp.asarray(value), device or "cpu")
    literal = read_literal(call, name, value)
    if literal is not None:
        dtype = backend.dtype(natural_traits(literal).name, device)
        return from_literal(call, name, literal, place, dtype)
    if isinstance(value, SEQUENCES) and not _are_numpy_scalars(value):
        return _stack(call, name, [convert(call, name, item, place) for item in value], place)
    if isinstance(value, numbers.Number) and not isinstance(value, np.generic):
        plain: Any = (
            int if isinstance(value, int) else complex if isinstance(value, complex) else float
        )
        return convert(call, name, plain(value), place)
    # What is left is read on the host: NumPy scalars, buffers, pandas columns and the like.
    refuse_foreign(call, name, value)
    host = np.asarray(value)
    if host.dtype.kind not in "biufc":
        raise call.type_error(f"{name} must be numeric array data, got {describe(value)}")
    return from_host(call, name, _admit(call, name, NUMPY, host), place)


def from_host(call: Call, name: str, host: Array, place: Place) -> Array:
    """A NumPy array brought to a place. Integers that it cannot hold are refused."""
    backend, device = place
    if not backend.holds(host, device):
        narrow = backend.traits[backend.dtype(host.dtype.name, device)]
        value = host.max() if host.max() > narrow.bounds[1] else host.min()
        raise call.value_error(
            f"{name} holds {value}, which does not fit {narrow.name}, and {backend.name} has no "
            f"{host.dtype.name} on this device"
        )
    return backend.from_numpy(host, device)


def on_host(call: Call, name: str, value: ArrayLike) -> Array | None:
    """An argument as a NumPy array, unless it is or holds an array."""
    if any(arrays_in(call, name, value)):
        return None
    return convert(call, name, value, Place(NUMPY, None))


def _are_numpy_scalars(items: Sequence[Any]) -> bool:
    return all(issubclass(kind, np.generic) for kind in set(map(type, items)))


def _locate_required(call: Call, arguments: dict[str, Any]) -> Place:
    name = next(iter(arguments))
    if arguments[name] is None:
        raise call.type_error(f"{name} must be numeric array data, got None")
    return locate(call, arguments)


def _admit(call: Call, name: str, backend: Backend, x: Array) -> Array:
    defect = backend.defect(x)
    if defect is not None:
        raise call.type_error(f"{name} must be a dense array, got {defect}")
    x = backend.clean(x)
    if x.dtype not in backend.traits:
        raise call.type_error(f"{name} must have a bool or standard numeric dtype, got {x.dtype}")
    return x


def _stack(call: Call, name: str, rows: list[Array], place: Place) -> Array:
    backend, device = place

    def error() -> Exception:
        shapes = " and ".join(map(str, dict.fromkeys(tuple(row.shape) for row in rows)))
        return call.value_error(f"{name} is ragged: its items have shapes {shapes}")

    rows = equally_long(backend, error, *[(row, range(row.ndim)) for row in rows])
    dtype = backend.dtype(common_traits(backend, rows).name, device)
    return backend.xp.stack([backend.cast(row, dtype) for row in rows])
