"""Weights, and the dtypes in which they are summed and returned."""

from ..._backends import Backend
from ..._call import Call
from ..._shapes import extent
from ..._types import Array
from .._precision import widest


def check_weights(call: Call, weights: Array | None, name: str, x: Array) -> None:
    if weights is None:
        return
    if weights.ndim == x.ndim:
        pairs = [(extent(weights, axis), extent(x, axis)) for axis in range(x.ndim)]
        if all(a is None or b is None or a == b for a, b in pairs):
            return
    raise call.value_error(
        f"weights must have the shape of {name}, {tuple(x.shape)}; got {tuple(weights.shape)}"
    )


def summable(backend: Backend, weights: Array) -> Array:
    """Flat weights in the widest dtype of their kind."""
    weights = backend.xp.reshape(weights, (-1,))
    traits = backend.traits[weights.dtype]
    if traits.is_inexact:
        return widest(backend, weights)
    name = "uint64" if traits.kind == "u" else "int64"
    return backend.cast(weights, backend.dtype(name, backend.device(weights)))
