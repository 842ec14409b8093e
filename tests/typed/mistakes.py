"""Each marked line must be flagged."""

import xops


def wrong(x: xops.Array) -> None:
    xp = xops.namespace(x)
    xp.quantil(x, 0.5)  # flagged
    xp.diff(x, dim=0)  # flagged
    xp.linalg.invert(x)  # flagged
    xops.rolling_reduce(x, 3, "average")  # flagged
