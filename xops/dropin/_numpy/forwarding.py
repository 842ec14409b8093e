"""NumPy's functions that an op computes.

The dtype, the memory order and whether a result is a scalar come from NumPy's own answer for
miniatures of the arguments.
"""

import operator
from functools import cached_property
from typing import Any

import numpy as np

from ..._backends import backend_of
from ..._types import Array
from .._core.array import Value, Weak, fresh, fresh_or_scalar
from .._core.hosting import Function, call_on_host
from .._core.miniature import miniature, rehearsed, strides_like
from .._core.scope import HOST, NUMERIC, Place, Unsupported
from .._core.values import (
    PLAIN,
    SEQUENCES,
    arrays_in,
    as_value,
    is_readable,
    mapped,
    natives,
    on_host,
    place_for,
    unshared,
    weak,
)
from .._core.writing import assign
from .creation import numeric, placed
from .errors import as_numpy_would, check_floating_point
from .signatures import Signatures

# The operands of these are first widened to the precision of NumPy's result.
_ARITHMETIC = """
    amax amin angle around average bincount clip concatenate convolve corrcoef correlate cov cross
    cumprod cumsum cumulative_prod cumulative_sum dot einsum geomspace gradient i0 inner interp kron
    linspace logspace max mean median min nancumprod nancumsum nanmax nanmean nanmedian nanmin
    nanpercentile nanprod nanquantile nanstd nansum nanvar outer percentile polyfit prod ptp
    quantile round select sinc stack std sum tensordot trace union1d vander var vdot where
    fft.fft fft.fftn fft.hfft fft.ifft fft.ifftn fft.ihfft fft.irfft fft.irfftn fft.rfft fft.rfftn
    linalg.cholesky linalg.cond linalg.cross linalg.det linalg.eig linalg.eigh linalg.eigvals
    linalg.eigvalsh linalg.inv linalg.lstsq linalg.matrix_norm linalg.matrix_power linalg.norm
    linalg.outer linalg.pinv linalg.qr linalg.slogdet linalg.solve linalg.svd linalg.svdvals
    linalg.tensordot linalg.trace linalg.vector_norm
"""
_OTHERS = """
    all allclose any argmax argmin argpartition argsort argwhere array_equal choose compress
    count_nonzero delete diagflat digitize ediff1d extract flatnonzero histogram histogram_bin_edges
    insert intersect1d isclose isin isneginf isposinf lexsort nan_to_num nanargmax nanargmin nonzero
    packbits pad partition ravel_multi_index repeat resize roll searchsorted sort take
    take_along_axis tile tril triu unique unique_all unique_counts unique_inverse unique_values
    unpackbits unravel_index fft.fftshift fft.ifftshift linalg.matrix_rank
"""

# NumPy's names for the parameters that hold arrays. Only data, and a first parameter, are widened.
_DATA = frozenset(
    {"a", "a2", "ar2", "arr", "b", "choicelist", "choices", "test_elements", "v", "values", "x2"}
    | {"a_max", "a_min", "default", "max", "min", "start", "stop"}
    | {"aweights", "fp", "w", "weights", "x", "xp", "y"}
)
_SELECTORS = frozenset({"condition", "condlist", "fweights", "indices", "q", "sorter", "where"})
_ARRAYS = _DATA | _SELECTORS
_LISTS = frozenset({"arrays", "choicelist", "choices", "condlist", "keys", "multi_index"})


def into(out: Any, result: Any) -> Any:
    """The result, by way of an `out` argument."""
    if out is None:
        return result
    out = out[0] if isinstance(out, tuple) else out
    if out.shape != result.shape:
        raise ValueError(f"out has shape {out.shape}, but the result has shape {result.shape}")
    assign(as_value(out), result)
    return out


class Forwarded:
    def __init__(self, path: str, widens: bool) -> None:
        self.path, self.find, self.widens = path, operator.attrgetter(path), widens

    @cached_property
    def signatures(self) -> Signatures:
        return Signatures(self.path)

    def __call__(self, *args: Any, **options: Any) -> Any:
        if (device := options.pop("device", None)) is not None:
            with placed(device):
                return self(*args, **options)
        given, rest = self.signatures.bind(args, options)
        out = given.pop("out", None)
        first = self.signatures.first
        given = {
            name: x if name == first or name in _ARRAYS else _option(name, x)
            for name, x in given.items()
        }
        if _is_written_out((given, rest)) and self.signatures.suits_numpy(given):
            return into(out, call_on_host(self.find(np), *self.signatures.for_numpy(given, rest)))
        given = {
            name: _array(name, x, name == first) if name == first or name in _ARRAYS else x
            for name, x in given.items()
        }
        rest = tuple([x if type(x) in PLAIN else as_value(x) for x in rest])
        return into(out, self._computed(given, rest))

    def _computed(self, given: dict[str, Any], rest: tuple[Any, ...]) -> Any:
        signatures, original = self.signatures, self.find(np)
        args, options = signatures.for_numpy(*mapped(_miniature, (given, rest)))
        model = rehearsed(original, *args, **options)

        operands = arrays_in((given, rest))
        place = place_for(operands)
        widths = self._widths(given, rest, model)
        arrays = natives(operands, place, [widths.get(id(x)) for x in operands])
        left = iter(arrays)
        converted = mapped(
            lambda x: _for_op(place, next(left) if isinstance(x, Value) else x), (given, rest)
        )
        args, options = signatures.for_op(*converted)
        try:
            result = self.find(place.xp)(*args, **options)
        except ValueError:
            raise
        except (RuntimeError, TypeError) as error:
            raise as_numpy_would(error, self.find(HOST.xp), *args, **options) from None
        check_floating_point(original, *signatures.for_numpy(given, rest))
        return _finished(place, result, model, arrays)

    def _widths(self, given: dict[str, Any], rest: Any, model: Any) -> dict[int, Any]:
        """The dtype in which to compute, by the id of each operand."""
        result = getattr(model[0] if isinstance(model, (tuple, list)) else model, "dtype", None)
        if result is None or not self.widens:
            return {}
        names = [name for name in given if name in _DATA or name == self.signatures.first]
        selectors = {"x"} if self.path == "bincount" else _SELECTORS
        data = arrays_in([*[given[name] for name in names if name not in selectors], *rest])
        return {id(x): _widened(x, result, is_alone=len(data) == 1) for x in data}


def _is_written_out(tree: Any) -> bool:
    """Whether there are only Python's objects here, so that NumPy's own answer can be had."""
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
    if name == "indices" and isinstance(value, SEQUENCES):
        return as_value(value, np.dtype(np.intp))
    return _operand(value)


def _operand(x: Any) -> Any:
    return x if type(x) in PLAIN else as_value(x)


def _option(name: str, value: Any) -> Any:
    if type(value) in PLAIN and name != "dtype":
        return value
    if name == "dtype":
        return None if value is None else numeric(value)
    if callable(value):
        raise Unsupported(f"its {name} is a function")
    return mapped(_number, value)


def _number(x: Any) -> Any:
    """Sizes, axes and the like as Python's numbers, if they can be read."""
    if type(x) in PLAIN or not (isinstance(x, Value) or backend_of(x)):
        return x
    x = as_value(x)
    is_on_host, is_whole = x._buffer.place is HOST, x.dtype.kind in "biu"
    if (is_on_host and not x.ndim) or (is_whole and (is_on_host or not x.ndim) and is_readable(x)):
        return on_host(x, "an option").tolist()
    return x


def _miniature(x: Any) -> Any:
    return miniature(x) if isinstance(x, Value) else x


def _for_op(place: Place, x: Any) -> Any:
    if isinstance(x, np.dtype):
        return place.dtype(x)
    if isinstance(x, np.generic):
        return x.item()
    if place.backend.is_clean(x) and place.numpy_dtypes[x.dtype].kind in "biu":
        known = place.backend.known(x)  # as under `jax.grad`
        return x if known is None else known
    return x


def _widened(x: Value, result: np.dtype[Any], is_alone: bool) -> np.dtype[Any] | None:
    if result not in NUMERIC or (result.kind in "iu" and is_alone and x.dtype.kind != "b"):
        return None
    if result.kind == "c" and x.dtype.kind != "c":
        result = np.finfo(result).dtype
    is_weak = type(x) is Weak and result.kind == "f"
    return result if is_weak or np.can_cast(x.dtype, result) else None


def _finished(place: Place, result: Any, model: Any, others: list[Array]) -> Any:
    if isinstance(result, (tuple, list)):
        fits = isinstance(model, (tuple, list)) and len(model) == len(result)
        models = model if fits else [None] * len(result)
        parts = [_finished(place, *pair, others) for pair in zip(result, models, strict=True)]
        kind = type(model if fits else result)
        return getattr(kind, "_make", kind)(parts)
    if backend_of(result) is None and not isinstance(result, np.generic):
        return result
    own, dtype = place.numpy_dtypes[result.dtype], getattr(model, "dtype", None)
    if dtype in NUMERIC and dtype != own and (own.kind != "c" or dtype.kind == "c"):
        result = place.backend.cast(result, place.dtype(dtype))
    result = unshared(place, result, others)
    others.append(result)
    if isinstance(model, np.ndarray) and model.ndim == result.ndim:
        return fresh(place, result, strides_like(model, result.shape))
    return fresh_or_scalar(place, result)


FUNCTIONS: dict[str, Function] = {
    **{path: Forwarded(path, widens=True) for path in _ARITHMETIC.split()},
    **{path: Forwarded(path, widens=False) for path in _OTHERS.split()},
}
