"""PyTorch's own functions, wherever they give the portable form's answer in one call.

The faults below were seen in PyTorch 2.13.
"""

import cmath
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .... import _primitives as prims
from ...._dtypes import SHORT_SUM
from ...._primitives import arithmetic, exponentials, slopes
from ...._primitives.backend import Backend
from ...._primitives.primitive import Primitive
from ...._primitives.special import bessel, errors, gammas
from ..modes import is_compiled, is_lazy, is_readable
from ..standard._special_values import FORMULAS, in_single_precision

_FLOATS = (torch.float32, torch.float64)
_LONGEST_ROW = 16 * SHORT_SUM  # along the last axis, PyTorch keeps eight or more running sums


def _by(
    primitive: Primitive[..., Any],
    function: Callable[..., Any],
    dtypes: tuple[torch.dtype, ...] = _FLOATS,
    device: str | None = None,
) -> None:
    @primitive.kernel("torch", device=device)
    def _(backend: Backend, x: Tensor, *others: Any) -> Any:
        # A compiler would put its own formula in the function's place.
        return function(x, *others) if x.dtype in dtypes and not is_lazy(x) else None


def _if_finite(function: Callable[..., Tensor]) -> Callable[..., Tensor | None]:
    """Wrap a function whose faults all show as NaN or infinity, to decline on such a result.

    It also declines wherever reading the result would wait for a GPU or break a trace.
    """

    def checked(x: Tensor, *others: Any) -> Tensor | None:
        if not is_readable(x):
            return None
        result = function(x, *others)
        return result if cmath.isfinite(result.sum().item()) else None

    return checked


def _round(x: Tensor, decimals: int) -> Tensor | None:
    """PyTorch scales by a power of ten, which is exact only up to 10**22."""
    return _if_finite(lambda x: x.round(decimals=decimals))(x) if abs(decimals) <= 22 else None


_by(prims.exp2, torch.exp2)
_by(prims.fmod, _if_finite(torch.fmod))  # NaN once the quotient overflows
_by(prims.frexp, lambda x: tuple(torch.frexp(x)), device="cpu")
_by(prims.i0, _if_finite(torch.i0))  # it overflows before the result does
_by(arithmetic.i0_slope, _if_finite(torch.special.i1))
_by(prims.lerp, _if_finite(torch.lerp))  # the difference of the ends can overflow
_by(prims.logaddexp2, torch.logaddexp2)
_by(prims.round_decimals, _round)
if torch.__version__ >= "2.13":  # earlier ones form 2**n first, which can overflow
    _by(prims.ldexp, lambda x, n: torch.ldexp(x, n) if x.shape == n.shape else None, device="cpu")

_by(errors.erf, torch.erf)
_by(errors.erfc, torch.erfc)
_by(errors.ndtri, torch.special.ndtri)
_by(gammas.gammaln, _if_finite(torch.lgamma))  # it takes -inf for a pole
# In float32, these lose digits beside their roots or in their tails.
_by(errors.log_ndtr, torch.special.log_ndtr, (torch.float64,))
_by(bessel.i0e, torch.special.i0e, (torch.float64,))
_by(bessel.i1e, torch.special.i1e, (torch.float64,))


@gammas.digamma.kernel("torch", device="cpu")
def _(backend: Backend, x: Tensor) -> Tensor | None:
    """PyTorch's `digamma` cancels near its root, so float32 is computed in float64."""
    if x.dtype is not torch.float32 or is_lazy(x) or not (x.numel() and x.min().item() > 0):
        return None
    return x.double().digamma_().float()


def _is_one_short_axis(x: Tensor, axes: tuple[int, ...]) -> bool:
    longest = _LONGEST_ROW if axes == (x.ndim - 1,) else SHORT_SUM
    return len(axes) == 1 and x.shape[axes[0]] <= longest


@prims.softmax.kernel("torch", differentiable=True)
def _(backend: Backend, x: Tensor, axes: tuple[int, ...]) -> Tensor | None:
    return x.softmax(axes[0]) if _is_one_short_axis(x, axes) else None


@exponentials.log_softmax_gradient.kernel("torch")
def _(backend: Backend, g: Tensor, y: Tensor, axes: tuple[int, ...]) -> Any:
    if not _is_one_short_axis(y, axes) or is_lazy(g):
        return None
    return torch.ops.aten._log_softmax_backward_data.default(g, y, axes[0], y.dtype)


def _compiled_by_formula(name: str) -> None:
    @getattr(slopes, name).kernel("torch")  # type: ignore[untyped-decorator]
    def _(backend: Backend, *xs: Tensor) -> Tensor | None:
        """Inductor's own formulas cancel or overflow far from zero."""
        return in_single_precision(getattr(FORMULAS, name), *xs) if is_compiled() else None


for _name in ("acosh", "asinh", "atanh", "expm1", "hypot", "logaddexp", "tanh"):
    _compiled_by_formula(_name)
