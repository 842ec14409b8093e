"""NumPy's tools that visit one element at a time, such as `nditer` and `vectorize`.

NumPy's own are compiled, or convert their input to its arrays. These are Python loops over
wrappers, so each element keeps its gradient.
"""

import re
from collections.abc import Iterator
from functools import partial, update_wrapper
from typing import Any

import numpy as np

from .._storage.array import Value, Weak, over
from .._storage.hosting import Function, call_on_host, or_on_host
from .._storage.refusal import refusal
from .._storage.scope import callee
from .._storage.values import carries_gradient, is_readable
from . import creation, views

_ELEMENTWISE_FLAGS = frozenset({"c_index", "f_index", "multi_index", "refs_ok", "zerosize_ok"})


class broadcast:
    """NumPy's `broadcast`, which iterates over several arrays together."""

    _arrays: Any

    def __init__(self, *arrays: Any) -> None:
        arrays = tuple(y for x in arrays for y in (x._arrays if type(x) is broadcast else [x]))
        self._arrays = stretched = views.broadcast_arrays(*arrays)
        self.shape = np.broadcast_shapes(*[x.shape for x in stretched])
        self.ndim = self.nd = len(self.shape)
        self.size, self.numiter = int(np.prod(self.shape)), len(arrays)
        self.iters = tuple(x.flat for x in stretched)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return zip(*self.iters, strict=True)


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    x = creation.asarray(arr)
    return ((at, x[at]) for at in np.ndindex(x.shape))


class nditer:
    """NumPy's `nditer`, an element at a time in C order."""

    def __init__(self, op: Any, flags: Any = (), op_flags: Any = (), order: str = "K") -> None:
        self.operands = tuple(map(views.as_array, op if isinstance(op, (list, tuple)) else [op]))
        self._arrays = views.broadcast_arrays(*self.operands)
        is_ordered = order == "C" or all(views.is_contiguous(x, "C") for x in self.operands)
        if order == "F" or not is_ordered or not _ELEMENTWISE_FLAGS.issuperset(flags or ()):
            raise refusal(
                "xops supports nditer only for single elements in C order", "use ndindex instead"
            )
        self.shape, self.itersize = self._arrays[0].shape, self._arrays[0].size
        self.iterindex, self._is_started = 0, False
        self._order = "F" if "f_index" in (flags or ()) else "C"

    @property
    def finished(self) -> bool:
        return bool(self.iterindex >= self.itersize)

    @property
    def multi_index(self) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(self.iterindex, self.shape)))

    @property
    def index(self) -> int:
        order: Any = self._order
        return int(np.ravel_multi_index(self.multi_index, self.shape, order=order))

    def iternext(self) -> bool:
        self.iterindex += 1
        return not self.finished

    def __getitem__(self, at: int) -> Any:
        return self._arrays[at][(*self.multi_index, ...)]

    def __setitem__(self, at: int, value: Any) -> None:
        self[at][...] = value

    def __iter__(self) -> "nditer":
        return self

    def __next__(self) -> Any:
        self.iterindex += self._is_started
        self._is_started = True
        if self.finished:
            raise StopIteration
        return (
            self[0]
            if len(self._arrays) == 1
            else tuple(self[at] for at in range(len(self._arrays)))
        )

    def __enter__(self) -> "nditer":
        return self

    def __exit__(self, *_: object) -> None:
        """Writes are never buffered, so there is nothing to finish."""


class vectorize:
    """NumPy's `vectorize`. The function is given Python's numbers, with their gradients."""

    def __new__(cls, pyfunc: Function | None = None, *args: Any, **options: Any) -> Any:
        return partial(cls, **options) if pyfunc is None else super().__new__(cls)

    def __init__(
        self,
        pyfunc: Function,
        otypes: Any = None,
        doc: str | None = None,
        excluded: Any = None,
        cache: bool = False,
        signature: str | None = None,
    ) -> None:
        np.vectorize(pyfunc, otypes, signature=signature)  # for its checks
        update_wrapper(self, pyfunc, updated=())
        self.__doc__ = self.__doc__ if doc is None else doc
        self.pyfunc, self.otypes, self.signature = pyfunc, otypes, signature
        self.excluded = set(excluded or ())

    def __call__(self, *args: Any, **options: Any) -> Any:
        given: dict[Any, Any] = {**dict(enumerate(args)), **options}
        arrays = {key: _as_array(x) for key, x in given.items() if key not in self.excluded}
        inputs = re.findall(r"\(([^)]*)\)", (self.signature or "").partition("->")[0])
        cores = [len(re.findall(r"\w+", axes)) for axes in inputs] or [0] * len(arrays)
        splits = [x.ndim - core for x, core in zip(arrays.values(), cores, strict=True)]
        pairs = list(zip(arrays.items(), splits, strict=True))
        shape = np.broadcast_shapes(*[x.shape[:split] for (_, x), split in pairs])
        for (key, x), split in pairs:
            stretch = views.broadcast_to if isinstance(x, Value) else np.broadcast_to
            arrays[key] = stretch(x, (*shape, *x.shape[split:]))

        if 0 in shape:  # there are no values, so NumPy's answer for zeros is the answer
            blanks = {key: np.zeros(x.shape, x.dtype) for key, x in arrays.items()}
            keywords = {key: (given | blanks)[key] for key in options}
            numpys = np.vectorize(
                self.pyfunc, self.otypes, None, self.excluded, signature=self.signature
            )
            return call_on_host(
                numpys, [(given | blanks)[key] for key in range(len(args))], keywords
            )

        results, function = [], callee(self.pyfunc)
        first = given | {key: x[(0,) * len(shape)] for key, x in arrays.items()}
        dtypes = self.otypes
        if dtypes is None and self.signature is None:
            dtypes = self._dtypes_of(function, first, len(args))
        for at in np.ndindex(shape):
            for key, x in arrays.items():
                given[key] = x[at] if self.signature else as_python(x[at])
            keywords = {key: given[key] for key in options}
            results.append(function(*[given[key] for key in range(len(args))], **keywords))
        has_several = isinstance(results[0], tuple)
        columns = list(zip(*results, strict=True)) if has_several else [results]
        dtypes = dtypes or [_as_array(column[0]).dtype for column in columns]
        outputs = [
            _joined(column, np.dtype(dtype), shape)
            for column, dtype in zip(columns, dtypes, strict=True)
        ]
        return tuple(outputs) if has_several else outputs[0]

    def _dtypes_of(self, function: Function, given: dict[Any, Any], count: int) -> list[Any]:
        """Find the output dtypes as NumPy does, by an extra call on the first elements."""
        keywords = {key: x for key, x in given.items() if isinstance(key, str)}
        found = function(*[given[key] for key in range(count)], **keywords)
        return [_as_array(y).dtype for y in (found if isinstance(found, tuple) else [found])]


def _as_array(x: Any, dtype: Any = None) -> Any:
    return or_on_host(np.asarray, creation.asarray)(x, dtype)


def _joined(items: Any, dtype: np.dtype[Any], shape: tuple[int, ...]) -> Any:
    x = _as_array(list(items), dtype.char if dtype.kind in "SU" else dtype)
    return x.reshape((*shape, *x.shape[1:]))


def as_python(x: Any) -> Any:
    """Convert a scalar to a Python number. A tracked or traced float becomes a weak scalar."""
    if not isinstance(x, Value):
        return x.item() if isinstance(x, np.generic) else x
    if is_readable(x) and not carries_gradient(x):
        return x.item()  # type: ignore[attr-defined]
    return over(Weak, creation.astype(x, float)._buffer) if x.dtype.kind == "f" else x


FUNCTIONS = {"ndenumerate": ndenumerate}
CLASSES = {"broadcast": broadcast, "nditer": nditer, "vectorize": vectorize}
