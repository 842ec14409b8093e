"""What xops needs to know of an array library."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._compat import library as array_api_compat
from .._dtypes import NARROWER, TRAITS, Traits
from .._types import Array, Device, DType, Namespace, Shape
from .transformations import Transforms, is_borrowing

NO_GRADIENT = "no gradient can flow through f, but an argument carries one; detach it first"


Watcher: TypeAlias = Literal["autograd", "compiler", None]


class Backend:
    """A library as the Array API standard describes it. A subclass overrides what it needs to."""

    allows_unknown_sizes = False
    """Whether an array may have a size that is not known yet."""

    is_mutable = False
    """Whether a write into an array reaches everyone who holds it or a view of it."""

    hides_tracking = False
    """Whether arrays give no sign of being differentiated, so that rules must always be applied."""

    transforms: Transforms = Transforms()

    LinAlgError: type[Exception] = np.linalg.LinAlgError
    """What a singular matrix raises."""

    def __init__(self, name: str, xp: Namespace, compat: Namespace) -> None:
        self.name = name
        self.xp = xp
        """The standard's functions, repaired."""
        self.compat = compat
        self.dtypes = {name: getattr(xp, name) for name in TRAITS if hasattr(xp, name)}
        self.traits: dict[DType, Traits] = {}
        for dtype_name, dtype in self.dtypes.items():
            self.traits[dtype] = TRAITS[dtype_name]
            # NumPy's family has scalar types in its namespace, and dtype objects on its arrays.
            if isinstance(dtype, type):
                self.traits[np.dtype(dtype)] = TRAITS[dtype_name]

    # Dtypes

    def has_dtype(self, name: str, device: Device) -> bool:
        if name not in NARROWER:
            return name in self.dtypes
        return name in self.xp.__array_namespace_info__().dtypes(device=device, kind=None)

    def dtype(self, name: str, device: Device) -> DType:
        """The dtype of this name, capped at the widest that the device has."""
        name = name if self.has_dtype(name, device) else NARROWER.get(name, name)
        if name not in self.dtypes:
            raise TypeError(f"{self.name} has no {name}, which this call needs")
        return self.dtypes[name]

    def default_dtype(self, kind: str, device: Device) -> DType:
        """The default for "real floating", "complex floating", "integral" or "indexing"."""
        return self.xp.__array_namespace_info__().default_dtypes(device=device)[kind]

    def cast(self, x: Array, dtype: DType) -> Array:
        """`x` in a dtype, without a copy if it has that dtype already."""
        return x if x.dtype == dtype else self.xp.astype(x, dtype)

    def quiet(self) -> AbstractContextManager[Any]:
        """A context without floating-point warnings, for steps that overflow by design."""
        return np.errstate(all="ignore")

    # Arrays as users hold them

    def is_clean(self, x: Any) -> bool:
        """True only for an array that ops can use as it is. This is the hot path of every op."""
        return False

    def is_clean_beside(self, x: Any, clean: Array) -> bool:
        """`is_clean`, and on the device of another array that is."""
        return self.is_clean(x) and self.device(x) == self.device(clean)

    def adopts(self, other: object) -> bool:
        """Whether another backend's arrays may be used beside this one's."""
        return getattr(other, "name", None) == "numpy" and is_borrowing.get() is self

    def defect(self, x: Array) -> str | None:
        """Name the kind of array for an error message, if ops would misread it; otherwise None."""
        return None

    def clean(self, x: Array) -> Array:
        """The same values in the form that ops expect."""
        return x

    def is_lazy(self, x: Array) -> bool:
        return bool(array_api_compat.is_lazy_array(x))

    def is_readable(self, x: Array) -> bool:
        """Whether reading the values is free: there is no device to wait for, and no trace."""
        return False

    def can_look_at(self, x: Array) -> bool:
        """Like `is_readable`, but also true where the values are free to read through `known`."""
        return self.is_readable(x)

    def checks_indices(self, x: Array) -> bool:
        """Whether taking from `x` raises by itself for an index out of range."""
        return True

    def is_tracked(self, x: Array) -> bool:
        """Whether a derivative with respect to `x` is being recorded."""
        return False

    def detach(self, x: Array) -> Array:
        """The same values, with no gradient."""
        return x

    def reread(self, x: Array, *results: Array) -> Array:
        """The values of `x`, for a second pass that also uses `results`, which came from `x`.

        Dask reads the chunks again, since sharing them would keep them all in memory until
        `results` are ready.
        """
        return x

    # Primitives

    def watcher(self, args: Sequence[Any]) -> Watcher:
        """What may be recording a call with these arguments, if anything."""
        return None

    def adapt(self, primitive: Any, args: Sequence[Any], options: Mapping[str, Any]) -> Any:
        """Run a watched call as one autograd step that uses the primitive's rule; None declines."""
        return None

    def admits_kernels(self, x: Array) -> bool:
        """Whether an author's kernel for this backend can be given `x`."""
        return True

    def is_on(self, kind: str | None, args: Sequence[Any]) -> bool:
        """Whether a call with these arguments runs on a device of this kind, such as "cuda"."""
        return kind == "cpu"

    # Memory

    def strides(self, x: Array) -> Shape | None:
        """The step along each axis, in elements; None for C order."""
        return None

    def copy(self, x: Array) -> Array:
        return self.xp.asarray(x, copy=True)

    def chunk_shape(self, x: Array) -> Shape:
        """The shape of the largest part of `x` that must be in memory at once."""
        return tuple(x.shape)

    def may_share_memory(self, x: Array, *others: Array) -> bool:
        """A quick test, which errs towards True."""
        return True

    def overlap(self, x: Array, y: Array) -> bool:
        """Whether two arrays are known to have an element in common."""
        return False

    def why_read_only(self, x: Array) -> str | None:
        """Name the kind of array for an error message, if it is read-only; otherwise None."""
        return None

    def can_overwrite(self, x: Array, *operands: Array) -> bool:
        """Whether writing into `x` would succeed, and disturb neither itself nor the operands."""
        return False

    def overwrite(self, x: Array, values: Array) -> None:
        """Broadcast values of the same dtype into `x`, with their gradient."""
        x[...] = values

    # Values and sizes, which may not be known yet

    def known(self, x: Array) -> Array:
        """The values with no gradient, or None if they cannot be read now."""
        return None if self.is_lazy(x) else self.detach(x)

    def untraced(self, x: Array) -> Array:
        """Unwrap an integer or bool array that only autograd traces, since it has no gradient."""
        return x

    def require(self, x: Array, condition: Array, error: Callable[[], Exception]) -> Array:
        """Return `x`, having raised `error()` unless all of `condition` is true.

        Under tracing nothing is checked, so the caller must stay safe on bad values. It must go
        on with the result, which is where a lazy backend can attach the check.
        """
        if not self.is_lazy(condition) and not self.xp.all(condition):
            raise error()
        return x

    def lined_up(
        self, operands: Sequence[tuple[Array, Sequence[int]]], error: Callable[[], Exception] | None
    ) -> list[Array]:
        """Return the arrays, made safe to pair along the given axes, matched from the last.

        Each operand is an array and some of its axes. A backend with unknown sizes attaches a
        check, which raises `error()` unless the lengths are equal. If `error` is None, they need
        only broadcast.
        """
        return [x for x, _ in operands]

    def count_along(self, x: Array, axis: int) -> Array:
        """The length of an axis as a 0-d array, for use where the shape does not give it."""
        return self.xp.max(self.xp.count_nonzero(self.xp.ones_like(x), axis=axis))

    def concrete(self, x: Array, error: Callable[[], Exception]) -> Any:
        """The values as a Python scalar or nested lists; `error()` is raised if there are none."""
        if self.is_lazy(x):
            raise error()
        return self.to_numpy(x).tolist()

    def size_from(self, x: Array, error: Callable[[], Exception]) -> int | None:
        """A 0-d integer array as a size: None where sizes may be unknown and it has no value."""
        return None if self.allows_unknown_sizes and self.is_lazy(x) else self.concrete(x, error)

    # Devices and conversions

    def device(self, x: Array) -> Device:
        """The device of an array; None if it is being traced and has none yet."""
        return array_api_compat.device(x)

    def to_device(self, x: Array, device: Device) -> Array:
        return array_api_compat.to_device(x, device)

    def resolve_device(self, device: Device) -> Device:
        """The device as arrays report it, given any of its spellings."""
        return self.device(self.xp.empty((0,), device=device))

    def from_python(self, values: Sequence[complex], dtype: DType, device: Device) -> Array:
        """A 1-d array of Python scalars, each of which lies in the range of the dtype."""
        return self.xp.asarray(values, dtype=dtype, device=device)

    def scalar(self, value: complex, dtype: DType, device: Device) -> Array:
        """A 0-d array of a Python scalar that lies in the range of the dtype."""
        return self.xp.asarray(value, dtype=dtype, device=device)

    def holds(self, array: NDArray[Any], device: Device) -> bool:
        """Whether `from_numpy` would keep every integer's value."""
        if array.dtype.kind not in "iu" or self.has_dtype(array.dtype.name, device):
            return True
        least, greatest = TRAITS[NARROWER[array.dtype.name]].bounds
        return bool(least <= array.min(initial=0) and array.max(initial=0) <= greatest)

    def from_numpy(self, array: NDArray[Any], device: Device) -> Array:
        dtype = self.dtype(array.dtype.name, device)
        return self.xp.asarray(array, dtype=dtype, device=device)

    def to_numpy(self, x: Array) -> NDArray[Any]:
        if not hasattr(x, "__dlpack__"):
            return np.asarray(x)
        return np.from_dlpack(x, device="cpu")

    def call_on_host(
        self, f: Callable[..., Any], arguments: Sequence[Any], shape: Shape, dtype: DType
    ) -> Array:
        """Defer a NumPy function of scalars and arrays, some of them lazy; None if unable to."""
        return None


def call_with_numpy(f: Callable[..., Any], arguments: Sequence[Any], shape: Shape) -> NDArray[Any]:
    """Run a user's function, and check that its result has the shape that the user promised."""
    result = np.asarray(f(*arguments))
    if result.shape != shape:
        raise ValueError(f"apply_numpy: shape is {shape}, but f returned shape {result.shape}")
    return result
