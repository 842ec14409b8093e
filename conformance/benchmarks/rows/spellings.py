"""The older spellings that are more than aliases."""

from ..data import normal, uniform
from ..row import Row

ROWS = [
    Row("array", "", normal(), torch="clone"),
    Row("cumsum", "", normal(), torch=lambda torch, x: torch.cumsum(x, 0)),
    Row("cumprod", "", uniform(low=0.999, high=1.001), torch=lambda torch, x: torch.cumprod(x, 0)),
    Row("fabs", "", normal(), torch="abs"),
]
