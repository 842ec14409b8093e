"""Cosine and sine transforms."""

import math
from typing import Any, NamedTuple

from .._types import Array
from .backend import Backend
from .formulas import fused
from .precision import widest
from .primitive import like_first, primitive

# Each is a sum over n of x[n] * wave(pi * (n + shift) * (k + other shift) / (length + excess)).
_SHIFTS_AND_EXCESS = {
    "dct": [(0.0, 0.0, -1), (0.5, 0.0, 0), (0.0, 0.5, 0), (0.5, 0.5, 0)],
    "dst": [(1.0, 1.0, 1), (0.5, 1.0, 0), (1.0, 0.5, 0), (0.5, 0.5, 0)],
}


class Transform(NamedTuple):
    """Which transform to take, with the options of `scipy.fft`."""

    name: str
    type: int
    norm: str
    orthogonalize: bool


@primitive
def real_transform(backend: Backend, x: Array, how: Transform) -> Array:
    """Along the last axis of a float32 or float64 array that is not empty."""
    xp, length = backend.xp, x.shape[-1]
    input_shift, output_shift, excess = _SHIFTS_AND_EXCESS[how.name][how.type - 1]
    span, k = length + excess, widest(backend, xp.arange(length, device=backend.device(x)))
    spectral, root = xp.result_type(x.dtype, xp.complex64), math.sqrt(0.5)

    def phases(shift: float, rate: float, start: float, at_ends: float) -> Array:
        weights, angles = fused(backend, _polar, k, span, shift, rate, start, at_ends)
        return backend.cast(weights * xp.exp(1j * backend.cast(angles, wide)), spectral)

    wide = xp.result_type(k.dtype, spectral)
    inputs = x * phases(input_shift, output_shift, 0.0, root if how.orthogonalize else 0.5)
    sums = xp.fft.fft(inputs, n=2 * span, axis=-1)[..., :length]
    sums = sums * phases(
        output_shift, input_shift, output_shift, root if how.orthogonalize else 1.0
    )
    scale = {"backward": 2.0, "ortho": math.sqrt(2 / span), "forward": 1 / span}[how.norm]
    return scale * xp.real(sums) if how.name == "dct" else -scale * xp.imag(sums)


def _polar(
    backend: Backend, k: Array, span: int, shift: float, rate: float, start: float, at_ends: float
) -> tuple[Array, Array]:
    """The weight and the phase angle of each point.

    A point on an axis of symmetry has no mirror image, so it gets the weight `at_ends`.
    """
    xp = backend.xp
    weights = xp.where((k + shift == 0) | (k + shift == span), at_ends, xp.ones_like(k))
    return weights, rate * (k + start) * (-math.pi / span)


@real_transform.vjp
def _(backend: Backend, g: Array, _: None, x: Array, how: Transform) -> Any:
    """The transpose is a transform too, with the end weights swapped between input and output."""
    transposed = how._replace(type={2: 3, 3: 2}.get(how.type, how.type))
    if how.orthogonalize:
        return (real_transform(backend, g, transposed),)
    xp, length = backend.xp, x.shape[-1]
    input_shift, output_shift, excess = _SHIFTS_AND_EXCESS[how.name][how.type - 1]
    k = xp.arange(length, device=backend.device(x))

    def scaled_at_ends(x: Array, shift: float, factor: float) -> Array:
        if shift == 0.5:
            return x
        is_end = (k == -int(shift)) | (k == length + excess - int(shift))
        return x * xp.where(is_end, factor, xp.ones_like(k, dtype=x.dtype))

    sums = real_transform(backend, scaled_at_ends(g, output_shift, 2.0), transposed)
    return (scaled_at_ends(sums, input_shift, 0.5),)


real_transform.shape(like_first)
