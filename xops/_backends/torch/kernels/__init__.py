"""PyTorch's kernels: those of `_host` for plain CPU tensors, and its own functions.

The faults below were seen in PyTorch 2.13.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import torch

from .... import _host
from ...._host import formulas, mapping, squares, writing
from ...._primitives.backend import Backend
from ...._primitives.formulas import Special, in_pieces
from ...._primitives.gradients import fitted
from ...._primitives.mapping import Reduction
from ...._primitives.primitive import register, without_backend
from ...._primitives.tuning import limits
from ...._trees import leaves
from ...._types import Array, Device
from ..autograd import elementwise_gradients
from ..crossing import ANY_THREADS, on_host
from ..modes import are_plain, are_unwatched, is_lazy, is_readable, is_tracked
from ..unsigned import WIDE_UNSIGNED, as_signed, from_keys, from_signed, to_keys
from . import control as control
from . import fused as fused
from . import opaque as opaque
from . import ordering, scatter


def assign_masked(x: Array, mask: Array, value: Array, reuse: bool) -> Array:
    if not reuse:
        return None
    mask = mask.reshape((*mask.shape, *(1,) * (x.ndim - mask.ndim)))
    torch.where(mask, as_signed(value), as_signed(x), out=as_signed(x))
    return x


def assign_slices(x: Array, slices: tuple[slice, ...], values: Array, reuse: bool) -> Array:
    # Autograd can follow this write, but vmap cannot put a batch into an unbatched tensor.
    if not are_plain():
        return None
    result = x if reuse else x.clone()
    region = as_signed(result)[slices]
    # There is nothing to copy if `values` is this very region, updated in place.
    if not (reuse and region.data_ptr() == values.data_ptr()):
        region.copy_(as_signed(values))
    return result


def diagonal_view(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return torch.diagonal(x, offset, axis1, axis2)


def gcd(x1: Array, x2: Array) -> Array:
    if x1.dtype is torch.uint64:
        return None
    if x1.dtype in WIDE_UNSIGNED:
        return torch.gcd(x1.long(), x2.long()).to(x1.dtype)
    return torch.gcd(x1, x2).abs_()  # the least integer can make it negative


def least_squares(a: Array, b: Array, rcond: float) -> tuple[Array, Array] | None:
    # The driver that finds singular values runs on the CPU only.
    if not (are_plain(a, b) and a.numel() and b.numel() and b.isfinite().all()):
        return None
    if rcond < torch.finfo(a.dtype).eps:  # rounding decides the rank, and each driver's differs
        return None
    x, _, _, singular_values = torch.linalg.lstsq(a, b, rcond, driver="gelsd")
    return x, singular_values


def running_extreme(x: Array, axis: int, largest: bool) -> tuple[Array, Array]:
    keys, indices = (torch.cummax if largest else torch.cummin)(to_keys(x), axis)
    return from_keys(keys, x.dtype), indices


def triangle_indices(n: int, m: int, k: int, lower: bool, count: int, device: Device) -> Any:
    if not (count and are_plain()):
        return None
    return (torch.tril_indices if lower else torch.triu_indices)(n, m, k, device=device).unbind()


def window_view(x: Array, length: int, axis: int) -> Array:
    return x.unfold(axis, length, 1)


def compact(
    backend: Backend, x: Array, mask: Array, size: int | None = None, fill: Array | None = None
) -> Array:
    if size is not None and not are_plain(mask):
        return None  # counting what the mask selects would wait for a GPU, or fail under tracing
    selected = from_signed(as_signed(x).index_select(0, mask.nonzero()[:size, 0]), x.dtype)
    if size is None:
        return selected
    padding = x.new_zeros(()) if fill is None else fill
    return backend.xp.concat([selected, padding.expand(size - len(selected), *x.shape[1:])])


def map_elements(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    if not are_plain(*arrays) or not all(x.is_contiguous() for x in arrays):
        return None
    block_length = limits.block * torch.get_num_threads()
    return mapping.map_elements(backend, formula, *arrays, block_length=block_length)


def reduce_pieces(
    backend: Backend, reduce: Callable[..., Any], arrays: Sequence[Array], how: Reduction
) -> Any:
    if not are_plain(*[x for x in arrays if x is not None]):
        return None
    strides, threads = arrays[0].stride(), torch.get_num_threads()
    return mapping.reduce_pieces(backend, reduce, arrays, how, strides, threads)


def solve_triangular(a: Array, b: Array, lower: bool) -> Array:
    solution: Array = torch.linalg.solve_triangular(a, b, upper=not lower)
    return solution


def lu(a: Array) -> tuple[Array, Array, Array] | None:
    if is_tracked(a):  # PyTorch's derivative divides by the last pivot, which may be 0
        return None
    permutation, lower, upper = torch.lu_unpack(*torch.linalg.lu_factor_ex(a)[:2])
    return permutation.real.argmax(-1), lower, upper


_BANDED_ON_HOST = on_host(_host.banded_solution, ANY_THREADS)


def banded_solution(backend: Backend, bands: Array, b: Array, lower: int) -> Any:
    """Each row depends on the one before, so even GPU tensors are quicker to solve on the CPU."""
    if is_lazy(bands) or is_lazy(b):
        return None
    found = _BANDED_ON_HOST(backend, bands.cpu(), b.cpu(), lower)
    return found and tuple([x.to(b.device) for x in found])


def long_formula(backend: Backend, function: Special[...], *arrays: Array) -> Array:
    if not all(is_readable(x) for x in arrays):
        return None
    return in_pieces(backend, function, arrays, 4 * limits.formula * torch.get_num_threads())


def search_rows(backend: Backend, ordered: Array, values: Array, side: str = "left") -> Array:
    return backend.xp.searchsorted(ordered, values, side=side)


def distances(x: Array, y: Array, p: float) -> Array:
    """For other norms, `torch.cdist` cancels, overflows or loses a NaN."""
    return torch.cdist(x, y, p) if p == 1 and not is_lazy(x) else None


_FORMULA_GRADIENTS = on_host(formulas.formula_gradients, ANY_THREADS)


@elementwise_gradients.kernel("torch")
def _(backend: Backend, function: Any, wanted: tuple[int, ...], *tensors: Array) -> Any:
    if not isinstance(function, Special):
        return None
    if (found := _FORMULA_GRADIENTS(backend, function.name, wanted, *tensors)) is None:
        return None
    return tuple([fitted(backend, x, tensors[2 + n]) for n, x in zip(wanted, found, strict=True)])


def _if_each(suits: Callable[[Array], bool], *kernels: Callable[..., Any]) -> list[Any]:
    """The kernels, made to decline unless `suits` holds for every tensor argument."""

    def guarded(kernel: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(kernel)
        def function(*args: Any) -> Any:
            return kernel(*args) if all(map(suits, leaves(args, torch.is_tensor))) else None

        return function

    return [guarded(kernel) for kernel in kernels]


def _crossing(names: str, **how: Any) -> list[Any]:
    return [on_host(getattr(_host, name), **how) for name in names.split()]


# The core's kernels use as many threads as PyTorch does.
_THREADED = """
    correlation distances draws draws_between euclidean_length ewm_mean fill_forward interpolate
    isclose lagged_products lfilter linear_recurrence local_median log_softmax logsumexp
    mean_by_index nan_position nan_to_num nan_total rolling_quantile rolling_reduce rolling_source
    long_formula sigmoid sigmoid_slope softmax standard_gamma tally variance
"""

register(
    "torch",
    *_crossing(_THREADED, speedup=ANY_THREADS),
    *_crossing("polynomial", speedup=ANY_THREADS, large=True),
    # PyTorch's `conv1d` is no alternative for `convolution`: it unfolds its input to n x m elements
    # on the CPU, and may round to TF32 on a GPU.
    *_crossing(
        "bitwise_count convolution geometric_series packbits real_transform runs unpackbits"
    ),
    *_crossing("grouping nan_extreme order_positions order_statistics partition", large=True),
    *without_backend(distances),
    banded_solution,
)
register(
    "torch",
    *without_backend(assign_slices, diagonal_view, gcd, least_squares, running_extreme),
    *without_backend(assign_masked, triangle_indices, window_view),
    *without_backend(lu, solve_triangular),
    *(compact, long_formula, search_rows, map_elements, reduce_pieces),
    *(ordering.argsort, ordering.top_indices, scatter.scatter, scatter.scatter_over),
    *_if_each(is_readable, mapping.by_branch, squares.sum_of_squares, squares.sums_of_products),
    *_if_each(are_unwatched, writing.block_diagonal, writing.surround),
    *_crossing("membership", speedup=ANY_THREADS, compares=True),
    *_crossing("argpartition first_match lexical_order", compares=True, large=True),
    *_crossing("longest_run ranks searchsorted", compares=True, large=True),
    differentiable=True,
)
