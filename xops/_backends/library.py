"""The facts that xops needs about an array library: its dtypes, devices and conversions."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import array_api_compat
import numpy as np
from numpy.typing import NDArray

from .._dtypes import NARROWER, TRAITS, Traits
from .._types import Array, Device, DType, Namespace, Shape

NO_GRADIENT = "no gradient can flow through f, but an argument carries one; detach it first"


class Library:
    """Answers from the standard alone. A subclass overrides those that it knows better."""

    allows_unknown_sizes = False
    """Whether an array may have a size that is not known yet."""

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
        self.full_floats = {
            dtype
            for dtype, traits in self.traits.items()
            if traits.is_inexact and not traits.is_half
        }

    # Dtypes

    def has_dtype(self, name: str, device: Device) -> bool:
        if name not in NARROWER:
            return name in self.dtypes
        return name in self.xp.__array_namespace_info__().dtypes(device=device)

    def dtype(self, name: str, device: Device) -> DType:
        """The dtype of this name, capped at the widest that the device has."""
        return self.dtypes[name if self.has_dtype(name, device) else NARROWER[name]]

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

    def are_clean(self, x1: Any, x2: Any) -> bool:
        """True only for two clean arrays on one device."""
        return self.is_clean(x1) and self.is_clean(x2) and x1.device == x2.device

    def is_clean_float(self, x: Any) -> bool:
        """True only for a clean array of single or double precision, real or complex."""
        return self.is_clean(x) and x.dtype in self.full_floats

    def adopts(self, other: object) -> bool:
        """Whether another backend's arrays may be used beside this one's."""
        return False

    def defect(self, x: Array) -> str | None:
        """What kind of array this is, if ops would misread it."""
        return None

    def clean(self, x: Array) -> Array:
        """The same values in the form that ops expect."""
        return x

    def is_lazy(self, x: Array) -> bool:
        return bool(array_api_compat.is_lazy_array(x))

    def checks_indices(self, x: Array) -> bool:
        """Whether taking from `x` raises by itself for an index out of range."""
        return True

    def is_tracked(self, x: Array) -> bool:
        """Whether a derivative with respect to `x` is being recorded."""
        return False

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
    """Run a user's function, holding it to the shape that was promised for its result."""
    result = np.asarray(f(*arguments))
    if result.shape != shape:
        raise ValueError(f"apply_numpy: shape is {shape}, but f returned shape {result.shape}")
    return result
