from ...._types import Array

__all__ = ["flip"]

_FORWARDS, _BACKWARDS = slice(None), slice(None, None, -1)


def flip(x: Array, axes: tuple[int, ...]) -> Array:
    """`numpy.flip`, less its checks."""
    key = [_FORWARDS] * x.ndim
    for axis in axes:
        key[axis] = _BACKWARDS
    return x[tuple(key)] if key else x
