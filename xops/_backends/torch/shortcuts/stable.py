import math

import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain
from ..standard._promotion import REAL_FLOATING
from ..standard._reductions import sum
from ._native import SINGLE_AND_DOUBLE, is_finite, trusted_if_finite, trusted_untracked

__all__ = ["lerp", "logsumexp", "sigmoid", "xlogy"]

lerp = trusted_if_finite(torch.lerp)  # the difference of the ends can overflow
xlogy = trusted_untracked(torch.xlogy, REAL_FLOATING)


def logsumexp(x: Tensor, axes: tuple[int, ...]) -> Array:
    """PyTorch's own steps, with one more for the small terms that they round away."""
    if x.is_complex() or not (axes and are_plain(x) and x.numel()):
        return None
    peak = x.amax(axes, keepdim=True)
    if not is_finite(peak):
        return None
    terms = (x - peak).exp_()
    total = sum(terms, axis=axes, keepdims=True)
    if total.min() >= 2:
        return peak + total.log()
    # A total below 2 has just one term of 1, and that alone has no fraction.
    rest = sum(terms.frac_(), axis=axes, keepdims=True)
    return peak + torch.where(total < 2, rest.log1p(), total.log())


def sigmoid(x: Tensor) -> Array:
    if x.dtype not in SINGLE_AND_DOUBLE or not (are_plain(x) and x.numel()):
        return None
    # Further down, PyTorch gives 0 for what should be subnormal.
    return torch.sigmoid(x) if x.min() > math.log(torch.finfo(x.dtype).tiny) else None
