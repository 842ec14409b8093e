import numpy as np

from .ops import kepler


@kepler.kernel("numpy")
def _(m, e, *, steps=12):
    """Here a look at the values is free, so it stops as soon as all have settled."""
    z = m + 0.85 * e * np.sign(np.sin(m))
    for _ in range(steps):
        step = (z - e * np.sin(z) - m) / (1 - e * np.cos(z))
        z = z - step
        if np.all(abs(step) < np.finfo(z.dtype).eps ** 0.75):
            break
    return z
