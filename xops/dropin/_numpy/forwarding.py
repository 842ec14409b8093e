"""NumPy's functions that are forwarded to the op of the same name.

`Forwarded` sorts a call's arguments into arrays and options, makes a plan for the call, and caches
the plan by the call's form. To forward another function, add its name to `_ARITHMETIC` or to
`_OTHERS`.
"""

import operator
from functools import cached_property
from typing import Any

import numpy as np

from ..._backends import backend_of
from .._storage.array import Value
from .._storage.hosting import Function, call_on_host
from .._storage.scope import HOST, Unsupported
from .._storage.values import (
    PLAIN,
    SEQUENCES,
    arrays_in,
    as_value,
    is_readable,
    mapped,
    on_host,
    weak,
)
from .._storage.writing import assign
from .creation import numeric, placed
from .plans import Plan, form_of
from .signatures import Signatures

# The operands of these are first widened to the precision of NumPy's result.
_ARITHMETIC = """
    amax amin angle append around average bincount clip column_stack concatenate convolve corrcoef
    correlate cov cross cumprod cumsum cumulative_prod cumulative_sum diff dot dstack einsum
    geomspace gradient hstack i0 inner interp kron linspace logspace max mean median min nancumprod
    nancumsum nanmax nanmean nanmedian nanmin nanpercentile nanprod nanquantile nanstd nansum nanvar
    outer percentile polyadd polyder polyfit polyint polymul polysub polyval prod ptp quantile round
    select setxor1d sinc stack std sum tensordot trace union1d unwrap vander var vdot vstack where
    fft.fft fft.fftn fft.hfft fft.ifft fft.ifftn fft.ihfft fft.irfft fft.irfftn fft.rfft fft.rfftn
    linalg.cholesky linalg.cond linalg.cross linalg.det linalg.eig linalg.eigh linalg.eigvals
    linalg.eigvalsh linalg.inv linalg.lstsq linalg.matrix_norm linalg.matrix_power linalg.multi_dot
    linalg.norm linalg.outer linalg.pinv linalg.qr linalg.slogdet linalg.solve linalg.svd
    linalg.svdvals linalg.tensordot linalg.trace linalg.vector_norm
"""
_OTHERS = """
    all any argmax argmin argpartition argsort argwhere array_equal block choose compress
    count_nonzero delete diagflat digitize ediff1d extract flatnonzero histogram histogram_bin_edges
    histogramdd insert intersect1d isclose isin isneginf isposinf lexsort nan_to_num nanargmax
    nanargmin nonzero packbits pad partition ravel_multi_index repeat resize roll searchsorted
    setdiff1d sort take take_along_axis tile tril trim_zeros triu unique unique_all unique_counts
    unique_inverse unique_values unpackbits unravel_index fft.fftshift fft.ifftshift
    linalg.matrix_rank
"""

# NumPy's names for the parameters that hold arrays. Those in `_DATA` are widened, as is a
# function's first parameter. Those in `_SELECTORS` keep their dtype.
_DATA = frozenset(
    {"a", "a2", "ar2", "arr", "b", "choicelist", "choices", "test_elements", "v", "values", "x2"}
    | {"a_max", "a_min", "append", "default", "max", "min", "prepend", "start", "stop"}
    | {"aweights", "fp", "w", "weights", "x", "xp", "y"}
)
_SELECTORS = frozenset({"condition", "condlist", "fweights", "indices", "q", "sorter", "where"})
_NO_GRADIENT = frozenset({"correction", "ddof", "ord"})
_PLANS_KEPT = 256
_ARRAYS = _DATA | _SELECTORS
_LISTS = frozenset({"arrays", "choicelist", "choices", "condlist", "keys", "multi_index", "tup"})
# In these, NumPy takes a Python number for an int64 or a float64, where the op takes it as weak.
_WITHOUT_WEAK_SCALARS = frozenset(
    {"append", "diff", "polyadd", "polymul", "polysub", "polyval", "setdiff1d"}
)


def into(out: Any, result: Any) -> Any:
    """Return `result`, or copy it into `out` and return that, if `out` is given."""
    if out is None:
        return result
    out = out[0] if isinstance(out, tuple) else out
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be an array, got {type(out).__name__}")
    if out.shape != result.shape and not (out.size == 1 and result.ndim == 0):
        raise ValueError(f"out has shape {out.shape}, but the result has shape {result.shape}")
    assign(as_value(out), result)
    return out


class Forwarded:
    """One of NumPy's functions, computed by the op at the same path.

    `widens` says whether its operands are first cast to the precision of NumPy's result.
    """

    def __init__(self, path: str, widens: bool) -> None:
        self.path, self.widens = path, widens
        self._plans: dict[Any, Plan] = {}

    @cached_property
    def signatures(self) -> Signatures:
        return Signatures(self.path)

    def __call__(self, *args: Any, **options: Any) -> Any:
        operands: list[Value] = []
        form = form_of((*args, *options.values()), operands)
        key = form and (form, *options)
        if (plan := self._plans.get(key)) is not None:
            return plan.run(operands)

        if (device := options.pop("device", None)) is not None:
            with placed(device):
                return self(*args, **options)
        signatures = self.signatures
        given, rest = signatures.bind(args, options)
        out = given.pop("out", None)
        arrays = [name for name in given if name == signatures.first or name in _ARRAYS]
        given = {name: x if name in arrays else _option(name, x) for name, x in given.items()}
        if _is_written_out((given, rest)) and signatures.suits_numpy(given):
            return into(out, call_on_host(signatures.original, *signatures.for_numpy(given, rest)))
        given.update({name: self._array(name, given[name]) for name in arrays})
        rest = tuple(map(_operand, rest))

        selectors = {"x"} if self.path == "bincount" else _SELECTORS
        data = [name for name in arrays if name not in selectors] if self.widens else None
        plan, found = Plan(signatures, given, rest, data), arrays_in((given, rest))
        if key and len(found) == len(operands) and all(map(operator.is_, found, operands)):
            if len(self._plans) >= _PLANS_KEPT:
                self._plans.clear()
            self._plans[key] = plan
        return into(out, plan.run(found))

    def _array(self, name: str, value: Any) -> Any:
        if self.path in _WITHOUT_WEAK_SCALARS:
            return as_value(value)
        if self.path == "block":  # its nested lists arrange the blocks, and are not an array
            return value
        return _array(name, value, name == self.signatures.first)


def _is_written_out(tree: Any) -> bool:
    """Whether the arguments hold no arrays, so that NumPy itself can make the call."""
    if isinstance(tree, Value):
        return False
    if isinstance(tree, (dict, *SEQUENCES)):
        items = tree.values() if isinstance(tree, dict) else tree
        return PLAIN.issuperset(map(type, items)) or all(map(_is_written_out, items))
    return type(tree) in PLAIN or isinstance(tree, type) or not hasattr(tree, "__array__")


def _array(name: str, value: Any, is_first: bool) -> Any:
    if name in _LISTS and isinstance(value, SEQUENCES):
        return [_operand(x) if name.startswith("choice") else as_value(x) for x in value]
    if is_first:
        return (
            weak(value)
            if type(value) is float
            else value
            if type(value) is int
            else as_value(value)
        )
    if name == "indices" and isinstance(value, SEQUENCES) and not arrays_in(value):
        return as_value(value, np.dtype(np.intp))
    return _operand(value)


def _operand(x: Any) -> Any:
    return x if type(x) in PLAIN else as_value(x)


def _option(name: str, value: Any) -> Any:
    """Convert an argument that is not an operand, such as an axis or a dtype, for the op."""
    if type(value) in PLAIN and name != "dtype":
        return value
    if name in _NO_GRADIENT and arrays_in(value):
        return on_host(as_value(value), f"the argument {name!r}").tolist()
    if name == "dtype":
        return None if value is None else numeric(value)
    if callable(value):
        raise Unsupported(f"xops does not support a function as its argument {name!r}")
    return mapped(_number, value)


def _number(x: Any) -> Any:
    """Sizes, axes and the like as Python's numbers, if they can be read."""
    if type(x) in PLAIN or not (isinstance(x, Value) or backend_of(x)):
        return x
    x = as_value(x)
    is_on_host, is_whole = x._place is HOST, x.dtype.kind in "biu"
    if (is_on_host and not x.ndim) or (is_whole and (is_on_host or not x.ndim) and is_readable(x)):
        return on_host(x, "an option").tolist()
    return x


FUNCTIONS: dict[str, Function] = {
    **{path: Forwarded(path, widens=True) for path in _ARITHMETIC.split()},
    **{path: Forwarded(path, widens=False) for path in _OTHERS.split()},
}
