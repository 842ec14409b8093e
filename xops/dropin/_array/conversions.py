"""Conversion of wrappers to Python's numbers, to text and to NumPy's own arrays.

These read values, so most of them refuse a traced or lazy array. Those that would silently lose a
gradient, such as `float`, also refuse a tracked one.
"""

import math
import operator
import pkgutil
from functools import partial
from typing import Any

import numpy as np

from ..._call import OnLoad
from .._numpy import creation, views
from .._numpy.python_math import on_floats
from .._numpy.table import by_name
from .._storage.array import Scalar, Value, Weak, members_of, read
from .._storage.hosting import lent_view
from .._storage.refusal import ROOT, USE_HOST, is_asked_by, refusal
from .._storage.scope import HOST, current
from .._storage.values import as_numpys, carries_gradient, is_readable, on_host

# The opcodes of ``x[i]`` and ``x[i] = y``. Python 3.12 added the third, and 3.14 the fourth.
_INDEXING = ("BINARY_SUBSCR", "STORE_SUBSCR", "STORE_SLICE", "[]")


_numpys = partial(as_numpys, detach=True)


def _described(x: Value) -> str:
    return f"<traced or lazy array of shape {tuple(read(x).shape)} and dtype {x.dtype}>"


@members_of(Value)
class _OfBoth(Value):
    """The conversions of both arrays and scalars."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return bool(_numpys(self, "a truth test, such as an if statement,"))

    def __int__(self) -> int:
        return int(_numpys(self, "int()"))

    def __float__(self) -> float:
        # Check this before any refusal, since code may call `float` to test for a scalar.
        if self.size != 1:
            raise TypeError("only 0-dimensional arrays can be converted to Python scalars")
        is_for_text = carries_gradient(self) and is_asked_by("%")
        return float(_numpys(self, "float()", detach=is_for_text))

    def __complex__(self) -> complex:
        return complex(_numpys(self, "complex()", detach=False))

    def __index__(self) -> int:
        if self.ndim or self.dtype.kind not in "iu":
            raise TypeError("only integer scalar arrays can be converted to a scalar index")
        return operator.index(_numpys(self, "an index or a size"))

    def __bytes__(self) -> bytes:
        return bytes(_numpys(self, "bytes()", detach=False))

    def __repr__(self) -> str:
        return repr(_numpys(self, "repr")) if is_readable(self) else _described(self)

    def __str__(self) -> str:
        return str(_numpys(self, "str")) if is_readable(self) else _described(self)

    def __format__(self, spec: str) -> str:
        return format(_numpys(self, "format"), spec) if is_readable(self) else _described(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        buffer = self._buffer
        if buffer.place is HOST:
            values = on_host(self, "array") if isinstance(self, Scalar) else lent_view(self)
            return np.array(values, dtype, copy=True if isinstance(self, Scalar) else copy)
        # Indexing is allowed to convert: an array of text or of records stays NumPy's, and a
        # wrapper may be its index, or the value assigned into it.
        if not (current().allows_host or is_asked_by(*_INDEXING)):
            problem = (
                f"code that needs a NumPy array is given an array of {buffer.place.backend.name}"
            )
            raise refusal(
                problem, USE_HOST if current().is_ported else "convert it with xops.to_numpy"
            )
        values = np.array(on_host(self, "a copy to the host"), dtype)
        values.flags.writeable = bool(copy)  # or a write would be lost
        return values

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __dlpack__(
        self,
        *,
        stream: Any = None,
        max_version: Any = None,
        dl_device: Any = None,
        copy: Any = None,
    ) -> Any:
        given = {"stream": stream, "max_version": max_version, "dl_device": dl_device, "copy": copy}
        return read(self).__dlpack__(**{name: x for name, x in given.items() if x is not None})

    def __dlpack_device__(self) -> Any:
        return self._buffer.data.__dlpack_device__()

    def __copy__(self) -> Any:
        return self if isinstance(self, Scalar) else creation.array(self)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.__copy__()

    def __reduce_ex__(self, protocol: Any) -> Any:
        if current().run is not None and carries_gradient(self):
            on_host(self, "pickling")
        if isinstance(self, Scalar):
            return operator.getitem, (creation.array(self), ())
        array = OnLoad(pkgutil.resolve_name, f"{ROOT}.dropin:array")
        return operator.call, (array, read(views.c_copy(self)))


@members_of(Scalar)
class _OfScalars(Value):
    """The conversions that only scalars have."""

    __slots__ = ()

    def __hash__(self) -> int:
        # Refuse a tracked value: a cache keyed on it would return another value's gradient.
        return hash(_numpys(self, "hash()", detach=False))

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is None or self.dtype.kind in "bc":
            return round(_numpys(self, "round()"))
        rounded = by_name()["round"]
        if isinstance(self, Weak):
            return on_floats(round, rounded, [self, ndigits], "round()")
        return rounded(self, ndigits)

    def __trunc__(self) -> int:
        return int(_numpys(self, "math.trunc()"))

    def __floor__(self) -> int:
        return operator.index(math.floor(_numpys(self, "math.floor()")))

    def __ceil__(self) -> int:
        return operator.index(math.ceil(_numpys(self, "math.ceil()")))
