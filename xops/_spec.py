"""An array described by its shape and dtype alone."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._dtypes import TRAITS
from ._types import DTypeLike


@dataclass(frozen=True, init=False, repr=False)
class Spec:
    """Describe an array by its shape and dtype alone, for `xops.infer`.

    A spec is immutable and hashable, and has the attributes `shape`, `dtype` and `ndim`.

    Parameters
    ----------
    shape : int, or sequence of int or None
        The length of each axis. None marks a length that is unknown.
    dtype : dtype
        A name, a Python scalar type, or any backend's dtype that NumPy also has. It is stored as a
        NumPy dtype.

    Raises
    ------
    TypeError
        If a length is neither an integer nor None, or `dtype` is not bool or a standard numeric
        dtype.
    ValueError
        If a length is negative.

    See Also
    --------
    xops.infer : Runs a function on specs in place of arrays.

    Examples
    --------
    >>> xops.Spec([None, 3], float)
    Spec((None, 3), 'float64')
    """

    shape: tuple[int | None, ...]
    dtype: np.dtype[Any]

    def __init__(self, shape: int | Iterable[int | None], dtype: DTypeLike) -> None:
        sizes = shape if isinstance(shape, Iterable) else [shape]
        object.__setattr__(self, "shape", tuple(_as_size(size, shape) for size in sizes))
        object.__setattr__(self, "dtype", _as_dtype(dtype))

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    def __repr__(self) -> str:
        return f"Spec({self.shape}, {self.dtype.name!r})"


def _as_size(size: Any, shape: object) -> int | None:
    if size is None and shape is not None:
        return None
    if isinstance(size, bool) or not hasattr(size, "__index__"):
        raise TypeError(f"Spec: shape must hold integers or None, got {shape!r}")
    if size < 0:
        raise ValueError(f"Spec: sizes must not be negative (None is unknown), got {shape!r}")
    return operator.index(size)


def _as_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    try:
        name = "" if dtype is None else np.dtype(dtype).name
    except (TypeError, ValueError, SyntaxError):
        name = str(dtype).rpartition(".")[2]  # such as torch.float32
    if name not in TRAITS or name == "bfloat16":
        raise TypeError(f"Spec: dtype must be bool or a standard numeric dtype, got {dtype!r}")
    return np.dtype(name)
