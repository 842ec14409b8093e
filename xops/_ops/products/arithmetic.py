"""Products and their sums in every dtype, bools and half precision included."""

from ... import _primitives as prims
from ..._backends import Backend
from ..._call import Call
from ..._primitives.precision import without_half
from ..._shapes import extent
from ..._types import Array


def summable(backend: Backend, x: Array) -> Array:
    """`x` in a dtype that suits sums of products. The caller casts the result back.

    Bools become float32, since a count in an integer dtype could wrap round to 0.
    """
    is_bool = backend.traits[x.dtype].kind == "b"
    return backend.cast(x, backend.xp.float32) if is_bool else without_half(backend, x)


def product(backend: Backend, a: Array, b: Array) -> Array:
    return a & b if backend.traits[a.dtype].kind == "b" else backend.xp.multiply(a, b)


def matrix_product(backend: Backend, a: Array, b: Array) -> Array:
    sums = prims.matrix_product(backend, summable(backend, a), summable(backend, b))
    return backend.cast(sums, a.dtype)


def check_aligned(call: Call, **operands: tuple[Array, int]) -> None:
    """Check that two operands, each given as (array, axis), are equally long on those axes."""
    (name1, (x1, axis1)), (name2, (x2, axis2)) = operands.items()
    length1, length2 = extent(x1, axis1), extent(x2, axis2)
    if length1 is not None and length2 is not None and length1 != length2:
        raise call.value_error(
            f"axis {axis1} of {name1} and axis {axis2} of {name2} must have the same length, "
            f"got shapes {tuple(x1.shape)} and {tuple(x2.shape)}"
        )


def check_stacks(call: Call, **operands: tuple[Array, int]) -> None:
    """Check that two operands, each given as (array, n), broadcast without their last n axes."""
    (name1, (x1, core1)), (name2, (x2, core2)) = operands.items()
    for back in range(1, min(x1.ndim - core1, x2.ndim - core2) + 1):
        length1, length2 = extent(x1, -core1 - back), extent(x2, -core2 - back)
        if length1 not in (1, None) and length2 not in (1, None) and length1 != length2:
            raise call.value_error(
                f"the leading axes of {name1} and {name2} do not broadcast together, "
                f"got shapes {tuple(x1.shape)} and {tuple(x2.shape)}"
            )
