"""Conversions between user data, wrappers, and a backend's own arrays.

`as_value` turns any array-like into a wrapper. `place_for` chooses where an operation runs, and
`natives` gives its operands as that backend's arrays. `on_host` reads a wrapper's values into
NumPy, and refuses if they are traced or would lose a gradient.
"""

from collections import deque
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import _interop as interop
from ..._backends import backend_of
from ..._dtypes import PYTHON_TYPES
from ..._types import Array
from .array import Scalar, Value, Weak, fresh, ndarray, over, read
from .buffer import Buffer
from .layout import is_nested
from .refusal import refusal
from .scope import (
    HOST,
    NUMERIC,
    NotNumeric,
    Place,
    Unsupported,
    callee,
    current,
    place_of_native,
    shared_place,
)

SEQUENCES = (list, tuple, deque)
PYTHONS = frozenset([*PYTHON_TYPES, str, bytes, type(None)])
PLAIN = PYTHONS | {dtype.type for dtype in NUMERIC} | {np.longlong, np.ulonglong}
"""Types that hold no array."""


def mapped(change: Callable[[Any], Any], tree: Any) -> Any:
    """Apply `change` to each leaf of nested containers. Unchanged containers are not rebuilt."""
    if isinstance(tree, SEQUENCES):
        if PYTHONS.issuperset(map(type, tree)):
            return tree
        items = [mapped(change, item) for item in tree]
        if all(new is old for new, old in zip(items, tree, strict=True)):
            return tree
        return getattr(tree, "_make", tree.__class__)(items)
    if isinstance(tree, dict):
        entries = {key: mapped(change, item) for key, item in tree.items()}
        if all(entries[key] is item for key, item in tree.items()):
            return tree
        tree = copy(tree)
        tree.update(entries)
        return tree
    return change(tree)


def arrays_in(tree: Any) -> list[Any]:
    """The arrays of any kind in nested containers."""
    if isinstance(tree, Value):
        return [tree]
    if isinstance(tree, dict):
        tree = list(tree.values())
    if not isinstance(tree, SEQUENCES):
        return [tree] if backend_of(tree) is not None else []
    if PLAIN.issuperset(map(type, tree)):
        return []
    return [x for item in tree for x in arrays_in(item)]


def is_array(x: Any) -> bool:
    return isinstance(x, Value) or backend_of(x) is not None


def borrowed(x: Array) -> ndarray:
    """Wrap an array that someone else holds. Writes reach it if the backend is mutable."""
    place = place_of_native(x)
    assert place is not None
    backend, source = place.backend, x
    if not backend.is_clean(x):
        if defect := backend.defect(x):
            raise Unsupported(f"an argument is {defect}")
        x = backend.clean(x)
    if x.dtype not in place.numpy_dtypes:
        if place is HOST:
            raise NotNumeric(f"xops does not support arrays of dtype {x.dtype}")
        raise refusal(
            f"NumPy has no equivalent of the dtype {x.dtype}", "convert the array to float32 first"
        )
    strides = backend.strides(x)
    if strides is not None:
        strides = tuple(map(abs, strides))
        strides = strides if is_nested(tuple(x.shape), strides) else None
    array = fresh(place, x, strides)
    array._buffer.borrow(source)
    array._is_writeable = place is not HOST or x.flags.writeable
    return array


def from_host(array: NDArray[Any], place: Place | None = None) -> ndarray:
    """Wrap a newly made NumPy array, and move it to `place` or to where new arrays go."""
    x, place = borrowed(array), place or current().home(array.size)
    if place is HOST and not x._is_writeable:
        return x
    data = x._buffer.data if place is HOST else _sent(x._buffer.data, place)
    return fresh(place, data, x._buffer.strides)


def weak(value: float) -> Weak:
    return over(Weak, Buffer(HOST, np.asarray(value)))


def as_value(x: Any, dtype: np.dtype[Any] | None = None) -> Value:
    """Convert any array-like to a wrapper.

    `dtype` applies only to Python's numbers and sequences. An array keeps its own dtype.
    """
    if isinstance(x, Value):
        return x
    if type(x) in PLAIN:
        host = _numeric(np.asarray(x, dtype))
        return over(Scalar, Buffer(HOST, host))
    if backend_of(x) is not None:
        if isinstance(x, np.ndarray) and type(x) not in (np.ndarray, np.memmap):
            raise Unsupported(f"an argument is a {type(x).__name__}, a subclass of ndarray")
        run = current().run
        known = None if run is None else run.wrapper_of(x)
        return borrowed(x) if known is None else known
    if isinstance(x, (*SEQUENCES, range)):
        if found := arrays_in(x):
            return _stacked(x, place_for([as_value(array) for array in found]), dtype)
        return from_host(_numeric(np.array(x, dtype)))
    if hasattr(x, "__array_ufunc__") or hasattr(x, "__array_function__"):
        raise Unsupported(f"xops does not support arguments of type {type(x).__name__}")
    if hasattr(x, "__array__") and is_array(own := callee(x.__array__)()):
        return as_value(own, dtype)
    return borrowed(_numeric(np.asarray(x, dtype)))


def _numeric(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype not in NUMERIC:
        raise NotNumeric(f"xops does not support data of dtype {array.dtype}")
    return array


def _stacked(items: Sequence[Any], place: Place, dtype: np.dtype[Any] | None) -> ndarray:
    rows = [as_value(item, dtype) for item in items]
    if len({row.shape for row in rows}) > 1:
        shapes = " and ".join(dict.fromkeys(str(row.shape) for row in rows))
        raise ValueError(f"setting an array element with a sequence: items have shapes {shapes}")
    dtype = np.result_type(*{row.dtype for row in rows}) if dtype is None else dtype
    return fresh(place, place.xp.stack([native(row, place, dtype) for row in rows]))


def place_for(operands: Sequence[Value]) -> Place:
    """The place at which an operation on these operands runs."""
    place = operands[0]._buffer.place if operands else HOST
    for x in operands:
        if x._buffer.place is not place:
            place = shared_place([x._place for x in operands])
            break
    if place is HOST and (scope := current()).place is not HOST:
        return scope.home(max([x.size for x in operands], default=0))
    return place


def native(x: Value, place: Place, dtype: np.dtype[Any] | None = None) -> Array:
    """The values of `x` as a backend's array at `place`, cast to `dtype` as NumPy would.

    `place` must come from `place_for`, since only data on the host is moved.
    """
    buffer = x._buffer
    values = buffer.data if x._layout is None and x._lens is None else read(x)
    source = buffer.place
    if dtype is not None and dtype != (own := x.dtype):
        values = _cast(source, values, own, dtype)
    return _sent(values, place) if source is HOST and place is not HOST else values


def natives(
    operands: Sequence[Value], place: Place, dtypes: Sequence[np.dtype[Any] | None]
) -> list[Array]:
    """`native` for each operand of an operation, protected in case autograd saves it."""
    arrays = [native(x, place, dtype) for x, dtype in zip(operands, dtypes, strict=True)]
    if place.backend.watcher(arrays):
        return [
            x._buffer.for_backward(array) if x._place is place else array
            for x, array in zip(operands, arrays, strict=True)
        ]
    return arrays


def unshared(place: Place, result: Array, others: Sequence[Array]) -> Array:
    """`result`, copied if it may share memory with `others`, since an op may return a view."""
    return place.xp.copy(result) if place.backend.may_share_memory(result, *others) else result


def copied(x: Value, place: Place, dtype: np.dtype[Any] | None = None) -> Array:
    """Like `native`, but the result never shares memory with `x`."""
    values = native(x, place, dtype)
    return unshared(place, values, [x._buffer.data]) if x._place is place else values


def _cast(place: Place, values: Array, source: np.dtype[Any], target: np.dtype[Any]) -> Array:
    backend = place.backend
    if source.kind == "c" and target.kind != "c":
        if target.kind == "b":
            return place.xp.not_equal(values, 0)
        values = place.xp.real(values)
    if source.kind in "fc" and target.kind in "iu" and target.itemsize < 4:
        values = backend.cast(values, backend.dtypes["int32"])  # to wrap, where JAX would clamp
    return backend.cast(values, place.dtype(target))


def _sent(values: NDArray[Any], place: Place) -> Array:
    """Copy a NumPy array to a place."""
    backend, device = place.backend, place.device
    values = values.view(values.dtype.str)  # PyTorch takes uint64, but not its alias ulonglong
    if not backend.holds(values, device) or values.dtype == np.float16:
        return interop.move(np.array(values), xp=place.xp, device=device)
    # A backend may keep the memory, or read it later, and the host may write to it before then.
    return backend.from_numpy(np.array(values, order="C"), device)


def is_readable(x: Value) -> bool:
    """Whether the values of `x` can be read now. Those of a traced or lazy array cannot."""
    return x._place.backend.known(x._buffer.data) is not None


def carries_gradient(x: Value) -> bool:
    """Whether `x` may have a gradient: it is floating or complex, and tracked or lazy."""
    backend, data = x._place.backend, x._buffer.data
    return x.dtype.kind in "fc" and (backend.is_tracked(data) or backend.is_lazy(data))


def is_transformed(x: Value) -> bool:
    """Whether `x` belongs to a running transform, such as `jit` or `torch.func.grad`."""
    backend, data = x._place.backend, x._buffer.data
    is_traced = backend.is_lazy(data) and not backend.allows_unknown_sizes
    return is_traced or not backend.admits_kernels(data)


def on_host(x: Value, purpose: str, *, detach: bool = False) -> NDArray[Any]:
    """The values of `x` as a NumPy array, which the caller must not write to.

    It refuses a traced or lazy array, and a tracked one unless `detach` is true. `purpose` is the
    subject of the error message, such as "float()" or "an index".
    """
    backend = x._place.backend
    if x._place is HOST:
        x._buffer.lay_out()
        return np.asarray(read(x))
    known = backend.known(read(x))
    if known is None:
        problem = f"{purpose} needs the values of an array that is traced or lazy"
        raise refusal(problem, "use array functions such as where instead, or pass eager arrays")
    if not detach and carries_gradient(x):
        way_out = "keep the value as an array, or detach the arguments"
        raise refusal(
            f"{purpose} needs a tracked value on the host, which would cut its gradient", way_out
        )
    return backend.to_numpy(known)


def as_numpys(x: Value, purpose: str, *, detach: bool = False) -> Any:
    """Like `on_host`, but a `Scalar` gives a NumPy scalar, and a `Weak` a Python float."""
    values = on_host(x, purpose, detach=detach)
    return values.item() if type(x) is Weak else values[()] if isinstance(x, Scalar) else values


def move(x: Value, place: Place) -> None:
    """Take the whole buffer of `x`, which nobody else holds, to or from the host."""
    buffer = x._buffer
    if place is HOST:
        buffer.move(HOST, np.array(buffer.place.backend.to_numpy(buffer.data)))
    else:
        buffer.move(place, _sent(buffer.data, place))


def detached(x: Value) -> Value:
    """A copy of `x` on the host, of the same wrapper class and with no gradient."""
    values = np.array(on_host(x, "a copy", detach=True))
    return over(type(x), Buffer(HOST, values))
