"""Small steps that derivative rules share."""

from .._types import Array
from .backend import Backend


def fitted(backend: Backend, gradient: Array, x: Array) -> Array:
    """A gradient in the shape and dtype of `x`: summed over the axes that `x` was broadcast to."""
    xp = backend.xp
    if gradient.shape != x.shape:
        added = gradient.ndim - x.ndim
        axes = [axis for axis in range(gradient.ndim) if axis < added or x.shape[axis - added] == 1]
        gradient = xp.reshape(xp.sum(gradient, axis=tuple(axes)), x.shape)
    return backend.cast(gradient, x.dtype)


def conjugate(backend: Backend, x: Array) -> Array:
    """A gradient is the direction of steepest ascent, so a rule conjugates each complex factor."""
    return backend.xp.conj(x) if backend.traits[x.dtype].kind == "c" else x


def adjoint(backend: Backend, x: Array) -> Array:
    return backend.xp.matrix_transpose(conjugate(backend, x))
