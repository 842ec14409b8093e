"""The Fourier transform extension on shapes."""

from collections.abc import Sequence
from typing import Any

from numpy.lib.array_utils import normalize_axis_index

from ...registry import NUMPY
from ..array import ShapeArray
from ..rules import Function, family, trial, unchanged
from ..sizes import Size, replaced

native = NUMPY.xp.fft

_TO_HALF = ("ihfft", "rfft", "rfftn")
_FROM_HALF = ("hfft", "irfft", "irfftn")


def _halved(size: Size) -> Size:
    return None if size is None else size // 2 + 1


def _transformed(name: str, x: ShapeArray, sizes: Any, axes: Sequence[int]) -> ShapeArray:
    axes = [normalize_axis_index(axis, x.ndim) for axis in axes]
    if sizes is None:
        sizes = [x.shape[axis] for axis in axes]
        if name in _FROM_HALF and sizes[-1] is not None:
            sizes[-1] = 2 * (sizes[-1] - 1)
    elif name.endswith("n"):
        sizes = [x.shape[axis] if n == -1 else n for axis, n in zip(axes, sizes, strict=True)]
    if any(size is not None and size < 1 for size in sizes):
        raise ValueError(f"a transform needs at least one point, got sizes {sizes}")
    shape = x.shape
    for axis, size in zip(axes, sizes, strict=True):
        is_halved = name in _TO_HALF and axis == axes[-1]
        shape = replaced(shape, axis, _halved(size) if is_halved else size)
    options = {"s": [2] * len(axes), "axes": axes} if name.endswith("n") else {"n": 2}
    return ShapeArray(shape, trial(getattr(native, name), x, **options).dtype)


def _on_one_axis(name: str) -> Function:
    def function(x: ShapeArray, /, *, n: Size = None, axis: int = -1, **_: Any) -> ShapeArray:
        return _transformed(name, x, None if n is None else [n], [axis])

    return function


def _on_many_axes(name: str) -> Function:
    def function(x: ShapeArray, /, *, s: Any = None, axes: Any = None, **_: Any) -> ShapeArray:
        return _transformed(name, x, s, range(x.ndim) if axes is None else axes)

    return function


def fftfreq(n: Size, /, **options: Any) -> ShapeArray:
    return ShapeArray((n,), native.fftfreq(0 if n == 0 else 1, **options).dtype)


def rfftfreq(n: Size, /, **options: Any) -> ShapeArray:
    return ShapeArray((_halved(n),), fftfreq(n, **options).dtype)


globals().update(
    **{name: _on_one_axis(name) for name in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft")},
    **{name: _on_many_axes(name) for name in ("fftn", "ifftn", "rfftn", "irfftn")},
    **family(native, "fftshift ifftshift", unchanged),
)
