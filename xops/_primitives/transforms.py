"""Cosine and sine transforms."""

import math
from typing import NamedTuple

from .._types import Array
from .backend import Backend, primitive
from .precision import widest

# Each is a sum over n of x[n] * wave(pi * (n + shift) * (k + other shift) / (length + excess)).
_SHIFTS_AND_EXCESS = {
    "dct": [(0.0, 0.0, -1), (0.5, 0.0, 0), (0.0, 0.5, 0), (0.5, 0.5, 0)],
    "dst": [(1.0, 1.0, 1), (0.5, 1.0, 0), (1.0, 0.5, 0), (0.5, 0.5, 0)],
}


class Transform(NamedTuple):
    """In the terms of `scipy.fft`."""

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
    spectral = xp.result_type(x.dtype, xp.complex64)

    def phases(shift: float, turns: Array, at_ends: float) -> Array:
        """A point on an axis of symmetry has no mirror image, and so a weight of its own."""
        weights = xp.where((k + shift == 0) | (k + shift == span), at_ends, xp.ones_like(k))
        angles = backend.cast(turns * (-math.pi / span), xp.result_type(k.dtype, spectral))
        return backend.cast(weights * xp.exp(1j * angles), spectral)

    root = math.sqrt(0.5)
    inputs = x * phases(input_shift, k * output_shift, root if how.orthogonalize else 0.5)
    sums = xp.fft.fft(inputs, n=2 * span, axis=-1)[..., :length]
    turns = input_shift * (k + output_shift)
    sums = sums * phases(output_shift, turns, root if how.orthogonalize else 1.0)
    scale = {"backward": 2.0, "ortho": math.sqrt(2 / span), "forward": 1 / span}[how.norm]
    return scale * xp.real(sums) if how.name == "dct" else -scale * xp.imag(sums)
