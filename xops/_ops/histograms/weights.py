"""Weights, and the dtypes in which they are summed and returned."""

from ..._args import equally_long
from ..._backends import Backend
from ..._call import Call
from ..._primitives.precision import widest
from ..._types import Array


def with_weights(
    call: Call, backend: Backend, name: str, x: Array, weights: Array | None
) -> list[Array]:
    """`x` and `weights`, checked to have the same shape. `weights` may be None."""
    if weights is None:
        return [x, None]
    problem = "weights must have the shape of {}, {}; got {}"
    error = call.size_error(problem, name, tuple(x.shape), tuple(weights.shape))
    operands = [(each, range(each.ndim)) for each in (x, weights)]
    return equally_long(backend, error, *operands)


def summable(backend: Backend, weights: Array) -> Array:
    """Flat weights in the widest dtype of their kind."""
    weights = backend.xp.reshape(weights, (-1,))
    traits = backend.traits[weights.dtype]
    if traits.is_inexact:
        return widest(backend, weights)
    name = "uint64" if traits.kind == "u" else "int64"
    return backend.cast(weights, backend.dtype(name, backend.device(weights)))
