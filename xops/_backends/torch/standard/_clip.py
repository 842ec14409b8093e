"""`clip` for every real dtype, with bounds of any size.

`torch.clamp` refuses a bound that does not fit the dtype, a tensor beside a number as bounds, and
uint16, uint32 and uint64. Where the two bounds are equal, it can drop their gradient. These faults
were seen in PyTorch 2.13.
"""

from typing import Any

import torch
from torch import Tensor

from ..modes import may_be_differentiated
from ..unsigned import WIDE_UNSIGNED, from_keys, to_keys
from ._promotion import INTEGER_RANGE, cast, scalar_tensor, storable
from ._special_values import FORMULAS

# Since PyTorch 2.14, `clamp` gives `x` no gradient, or half of it, where it lies on a bound.
_CLAMP_DROPS_TIES = torch.__version__ >= "2.14"


def clip(x: Tensor, /, min: Any = None, max: Any = None) -> Tensor:
    dtype = x.dtype
    if min is None and max is None:
        return x.clone()
    if _CLAMP_DROPS_TIES and dtype.is_floating_point and may_be_differentiated(x):
        return FORMULAS.clip(x, _bound(min, dtype), _bound(max, dtype))  # type: ignore[no-any-return]
    if type(min) is type(max) is float and dtype.is_floating_point:
        return x.clamp(storable(min, dtype), storable(max, dtype))
    if dtype is torch.bool:
        return clip(x.to(torch.uint8), min, max).to(dtype)
    min, max = _bound(min, dtype), _bound(max, dtype)
    one_of_each = (
        min is not None and max is not None and isinstance(min, Tensor) != isinstance(max, Tensor)
    )
    bounds = [bound for bound in (min, max) if isinstance(bound, Tensor)]
    if dtype.is_floating_point and bounds and may_be_differentiated(*bounds):
        return FORMULAS.clip(x, min, max)  # type: ignore[no-any-return]
    if dtype in WIDE_UNSIGNED or one_of_each:
        min, max = _bound_keys(min, x), _bound_keys(max, x)
        return from_keys(torch.clamp(to_keys(x), min, max), dtype)
    return x.clamp(min, max)


def _bound(bound: Any, dtype: torch.dtype) -> Any:
    """Bring a bound to the nearest value of `dtype`."""
    if bound is None:
        return None
    if dtype not in INTEGER_RANGE:
        return cast(bound, dtype) if isinstance(bound, Tensor) else storable(bound, dtype)
    low, high = INTEGER_RANGE[dtype]
    if isinstance(bound, Tensor):
        return bound if bound.dtype is dtype else clip(bound, low, high).to(dtype)
    return low if bound < low else high if bound > high else bound


def _bound_keys(bound: Any, x: Tensor) -> Tensor | None:
    if bound is None:
        return None
    return to_keys(bound if isinstance(bound, Tensor) else scalar_tensor(bound, x.dtype, x.device))
