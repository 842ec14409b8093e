"""Elementwise formulas of hundreds of steps."""

from collections.abc import Callable, Sequence

from .._types import Array
from .backend import Backend, primitive
from .precision import widest
from .tuning import limits


@primitive
def long_formula(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    """`formula(backend, *vectors)`, for arrays of one real floating dtype that broadcast together.

    The vectors are equally long and in the widest float. The formula is a module's own function,
    so a kernel may compile or pickle it, and it may put a short axis of terms before theirs.
    """
    is_lazy = any(backend.is_lazy(x) for x in arrays)
    return in_pieces(backend, formula, arrays, None if is_lazy else limits.temporary)


def in_pieces(
    backend: Backend, formula: Callable[..., Array], arrays: Sequence[Array], length: int | None
) -> Array:
    xp, dtype = backend.xp, arrays[0].dtype
    arrays = xp.broadcast_arrays(*arrays)
    vectors = [xp.reshape(x, (-1,)) for x in arrays]

    def rounded(pieces: Sequence[Array]) -> Array:
        with backend.quiet():
            return backend.cast(formula(backend, *[widest(backend, x) for x in pieces]), dtype)

    size = vectors[0].shape[0]
    if length is None or size <= length:
        return xp.reshape(rounded(vectors), arrays[0].shape)
    blocks = [slice(start, min(start + length, size)) for start in range(0, size, length)]
    pieces = [rounded([x[block] for x in vectors]) for block in blocks]
    return xp.reshape(xp.concat(pieces), arrays[0].shape)
