"""What ops that sample a range share: evenly spaced positions, and floats turned to integers."""

from .._backends import Backend
from .._call import Call
from .._types import Array, DType


def steps(backend: Backend, num: int, like: Array, ndim: int) -> Array:
    """0 to `num` - 1 in the real dtype of `like`, followed by `ndim` axes of length 1."""
    dtype = backend.dtypes[backend.traits[like.dtype].component.name]
    counted = backend.xp.arange(num, dtype=dtype, device=backend.device(like))
    return backend.xp.reshape(counted, (num, *(1,) * ndim))


def corrected(backend: Backend, x: Array, where: Array, better: Array) -> Array:
    """`x` with the more accurate values of `better` in places, and still with its own gradient."""
    return backend.xp.where(where, backend.detach(better) + (x - backend.detach(x)), x)


def snapped_to_integers(
    call: Call, backend: Backend, x: Array, slack: Array, dtype: DType
) -> Array:
    """Truncate floats to an integer dtype, but round those within `slack` of an integer.

    A value outside the dtype raises, or is clamped under tracing.
    """
    xp = backend.xp
    nearest = xp.round(x)
    x = xp.where(xp.abs(x - nearest) <= slack, nearest, xp.trunc(x))
    traits = backend.traits[dtype]
    least, greatest = traits.bounds
    too_high = x >= float(greatest + 1)
    fits = (x >= float(least)) & ~too_high
    x = backend.require(
        x,
        fits,
        lambda: call.value_error(
            f"dtype {traits.name} cannot hold the samples, which run from "
            f"{float(xp.min(x)):g} to {float(xp.max(x)):g}"
        ),
    )
    integers = backend.cast(xp.where(fits, x, float(least)), dtype)
    return xp.where(too_high, backend.scalar(greatest, dtype, backend.device(x)), integers)
