"""A library that uses xops, and in which strict type checkers must find nothing."""

import xops
import xops.numpy

VERSION: str = xops.__version__


def spread(x: xops.Array) -> xops.Array:
    xp = xops.namespace(x)
    low, high = xp.unstack(xp.quantile(xp.diff(x, axis=0), [0.25, 0.75]))
    return xp.special.erf(xp.linalg.norm(high - low)) + xops.median(x) * xp.pi


def noise(xp: xops.Namespace, count: int) -> xops.Array:
    draws = xp.random.normal(xp.random.key(0), (count,), dtype=xp.float32)
    return xp.topk(draws, 2).values


print(spread(noise(xops.numpy, 9)), xops.special.gamma(noise(xops.namespace(), 3)))
