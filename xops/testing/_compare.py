"""Finding and describing the differences between two results."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._interop import backend_name, device, is_array, to_numpy
from .._trees import children, leaves
from .._types import Array, Device

#: The relative and the absolute tolerance of each dtype. The others are compared exactly.
_TOLERANCES = {
    "bfloat16": (2e-2, 1e-2),
    "float16": (2e-3, 1e-3),
    "float32": (1e-5, 1e-5),
    "complex64": (1e-5, 1e-5),
    "float64": (1e-9, 1e-12),
    "complex128": (1e-9, 1e-12),
}


class Difference(NamedTuple):
    aspect: str
    detail: str


def assert_close(
    actual: Any, expected: Any, *, rtol: float | None = None, atol: float | None = None
) -> None:
    """Assert that two arrays agree in backend, device, dtype, shape and values.

    Values agree where ``abs(actual - expected) <= atol + rtol * abs(expected)``, and NaN agrees
    with NaN. Tuples, lists, dicts and dataclasses are compared item by item.

    Parameters
    ----------
    actual : array or container of arrays
        The result under test, on any backend.
    expected : array_like or container of arrays
        What it should be. A NumPy array matches any backend and device. A Python number, or a list
        of them, also matches any dtype.
    rtol, atol : float, optional
        The relative and absolute tolerances. By default they are 1e-9 and 1e-12 in double
        precision, both 1e-5 in single, 2e-3 and 1e-3 for float16, 2e-2 and 1e-2 for bfloat16, and
        zero for integers and bools.

    Raises
    ------
    AssertionError
        If they differ. The message lists each difference.
    ValueError
        If a tolerance is negative or NaN.

    See Also
    --------
    xops.testing.check : Runs a function on every backend, and compares the results.
    xops.allclose : Returns a bool array instead of raising, and ignores dtypes.

    Examples
    --------
    >>> from xops.testing import assert_close
    >>> assert_close(np.asarray([0.1 + 0.2]), np.asarray([0.3]))
    >>> assert_close(np.asarray([1, 2, 3]), np.asarray([1, 2, 4]))
    Traceback (most recent call last):
    AssertionError: values: 1 of 3 differ, most at [2]: got 3, expected 4
    """
    __tracebackhide__ = True
    found = list(Comparison(rtol, atol).differences(actual, expected))
    if found:
        raise AssertionError("\n".join(f"{aspect}: {detail}" for aspect, detail in found))


def dtype_name(x: Array) -> str:
    return str(getattr(x.dtype, "name", x.dtype)).rpartition(".")[2]


@dataclass(frozen=True)
class Comparison:
    rtol: float | None = None
    atol: float | None = None
    #: The library and device that arrays must be on. By default, those of the expected arrays.
    place: tuple[str, Device] | None = None

    def __post_init__(self) -> None:
        for name, tolerance in (("rtol", self.rtol), ("atol", self.atol)):
            if tolerance is not None and not tolerance >= 0:
                raise ValueError(f"{name} must be zero or more, got {tolerance}")

    def differences(self, actual: Any, expected: Any, path: str = "") -> Iterator[Difference]:
        if is_dataclass(actual) and type(actual) is type(expected) and not is_array(actual):
            actual, expected = children(actual), children(expected)
        if isinstance(actual, dict) and isinstance(expected, dict):
            if actual.keys() == expected.keys():
                for key in expected:
                    yield from self.differences(actual[key], expected[key], f"{path}[{key!r}]")
                return
            found = [_unequal("keys", list(actual), list(expected))]
        elif isinstance(actual, (list, tuple)) and isinstance(expected, (list, tuple)):
            if len(actual) == len(expected):
                for position, pair in enumerate(zip(actual, expected, strict=True)):
                    yield from self.differences(*pair, f"{path}[{position}]")
                return
            found = [_unequal("length", len(actual), len(expected))]
        elif is_array(actual) and (is_array(expected) or self._stands_for_an_array(expected)):
            found = list(self._of_arrays(actual, expected))
        else:
            found = list(self._of_others(actual, expected))
        for aspect, detail in found:
            yield Difference(aspect, f"in item {path}, {detail}" if path else detail)

    def _stands_for_an_array(self, expected: Any) -> bool:
        is_literal = isinstance(expected, (int, float, complex, list))
        return self.place is None and is_literal and not leaves(expected, is_array)

    def _of_others(self, actual: Any, expected: Any) -> Iterator[Difference]:
        if type(actual) is not type(expected):
            yield _unequal("type", _type_name(actual), _type_name(expected))
        elif isinstance(expected, (int, float, complex)):
            wanted = np.asarray(expected)
            yield from self._of_values(np.asarray(actual), wanted, wanted.dtype.name)
        elif actual != expected:
            yield _unequal("values", reprlib.repr(actual), reprlib.repr(expected))

    def _of_arrays(self, actual: Array, expected: Array) -> Iterator[Difference]:
        is_literal = not is_array(expected)
        model = actual if backend_name(expected) == "numpy" else expected
        library, wanted_device = self.place or (backend_name(model), device(model))
        found_device = device(actual)
        if backend_name(actual) != library:
            yield _unequal("backend", backend_name(actual), library)
        elif not (found_device is None or wanted_device is None or found_device == wanted_device):
            yield _unequal("device", found_device, wanted_device)
            return  # one of them may be a meta tensor, which has no values to compare
        names = dtype_name(actual), dtype_name(actual if is_literal else expected)
        if names[0] != names[1]:
            yield _unequal("dtype", *names)
        got, wanted = to_numpy(actual), to_numpy(expected)
        if got.shape != wanted.shape:
            yield _unequal("shape", got.shape, wanted.shape)
        else:
            coarser = max(names, key=lambda name: _TOLERANCES.get(name, (0, 0)))
            yield from self._of_values(got, wanted, coarser)

    def _of_values(
        self, got: NDArray[Any], wanted: NDArray[Any], dtype: str
    ) -> Iterator[Difference]:
        rtol, atol = _TOLERANCES.get(dtype, (0, 0))
        rtol = rtol if self.rtol is None else self.rtol
        atol = atol if self.atol is None else self.atol
        suspects = np.flatnonzero(~_identical(got, wanted))
        # Integers are subtracted as Python ints (dtype object), which neither wrap nor round.
        wide = np.result_type(got, wanted, np.float64) if dtype in _TOLERANCES else object
        ours, theirs = got.flat[suspects].astype(wide), wanted.flat[suspects].astype(wide)
        with np.errstate(all="ignore"):
            errors = np.abs(ours - theirs).astype(float)
            close = np.isfinite(errors) & (errors <= atol + rtol * np.abs(theirs).astype(float))
        if close.all():
            return
        worst = np.unravel_index(suspects[np.where(close, -1, errors).argmax()], got.shape)
        detail = f"got {got[worst]!s}, expected {wanted[worst]!s}"
        if got.ndim:
            count = np.count_nonzero(~close)
            detail = f"{count} of {got.size} differ, most at {list(map(int, worst))}: {detail}"
        if rtol or atol:
            detail += f" (rtol={rtol:g}, atol={atol:g})"
        yield Difference("values", detail)


def _identical(a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.bool]:
    return np.asarray((a == b) | ((a != a) & (b != b)))


def _type_name(x: object) -> str:
    return "an array" if is_array(x) else type(x).__name__


def _unequal(aspect: str, got: object, expected: object) -> Difference:
    return Difference(aspect, f"got {got}, expected {expected}")
