"""The dtypes that xops supports and how they promote, apart from any backend."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np


class Traits(NamedTuple):
    name: str
    kind: str
    """NumPy's letter: b, i, u, f or c."""
    bits: int
    digits: int
    """Binary digits that it holds exactly, in each component, leaving out the sign."""
    is_inexact: bool
    is_integer: bool
    is_half: bool
    drifts: bool
    """Whether a long sum in this dtype builds up enough rounding error to need care."""
    unsigned: str
    """For an integer, the name of the unsigned dtype that is as wide."""

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and greatest value of a bool or integer dtype."""
        return _BOUNDS[self.name]

    @property
    def component(self) -> Traits:
        """The dtype of the real part."""
        return TRAITS[f"float{self.bits // 2}"] if self.kind == "c" else self

    @property
    def eps(self) -> float:
        return 2.0 ** (1 - self.digits)

    @property
    def max_exponent(self) -> int:
        """Finite values of a floating dtype lie below 2 to this power."""
        return 16 if self.name == "float16" else 1024 if self.digits == 53 else 128


def _traits(name: str, kind: str, bits: int, digits: int) -> Traits:
    """Compute the derived fields once, since every call reads them."""
    is_inexact, is_half = kind in "fc", kind == "f" and bits == 16
    drifts = is_inexact and digits < 53
    is_integer, unsigned = kind in "iu", f"uint{bits}"
    return Traits(name, kind, bits, digits, is_inexact, is_integer, is_half, drifts, unsigned)


TRAITS = {
    traits.name: traits
    for traits in (
        _traits("bool", "b", 8, 1),
        *(_traits(f"int{bits}", "i", bits, bits - 1) for bits in (8, 16, 32, 64)),
        *(_traits(f"uint{bits}", "u", bits, bits) for bits in (8, 16, 32, 64)),
        _traits("bfloat16", "f", 16, 8),
        _traits("float16", "f", 16, 11),
        _traits("float32", "f", 32, 24),
        _traits("float64", "f", 64, 53),
        _traits("complex64", "c", 64, 24),
        _traits("complex128", "c", 128, 53),
    )
}

# A table, since `torch.compile` may make `digits` symbolic, and PyTorch 2.12 cannot shift by that.
_BOUNDS = {
    name: (-(1 << x.digits) if x.kind == "i" else 0, (1 << x.digits) - 1)
    for name, x in TRAITS.items()
}

# What stands in for a dtype on a device that has nothing so wide.
NARROWER = {"int64": "int32", "uint64": "uint32", "float64": "float32", "complex128": "complex64"}

SHORT_SUM = 128
"""This many terms can be added in order in float32, within 1e-5 of the sum of their magnitudes."""

# What NumPy makes of each Python scalar type.
PYTHON_TYPES = {bool: "bool", int: "int64", float: "float64", complex: "complex128"}

KIND_RANK = {"b": 0, "i": 1, "u": 1, "f": 2, "c": 3}


_NUMPY_DTYPES = {name: np.dtype(name.replace("bfloat", "float")) for name in TRAITS}
_BY_NUMPY_DTYPE = {
    dtype: TRAITS[name] for name, dtype in _NUMPY_DTYPES.items() if name != "bfloat16"
}


def _promote_pair(first: str, second: str) -> Traits:
    pair = {first, second}
    if pair == {"bfloat16", "float16"}:
        return TRAITS["float32"]
    traits = _BY_NUMPY_DTYPE[np.promote_types(_NUMPY_DTYPES[first], _NUMPY_DTYPES[second])]
    return TRAITS["bfloat16"] if traits.is_half and "bfloat16" in pair else traits


_PROMOTIONS = {a: {b: _promote_pair(a, b) for b in TRAITS} for a in TRAITS}


def promote_traits(first: Traits, *others: Traits) -> Traits:
    """The dtype that NumPy gives a mix of arrays."""
    # Floats go first: int8 and uint8 each fit float16, although together they make int16.
    for traits in others:
        if traits.is_inexact and not first.is_inexact:
            first, others = traits, (first, *others)
            break
    for traits in others:
        first = _PROMOTIONS[first.name][traits.name]
    return first


def promote_weak(array: Traits, scalar: Traits) -> Traits:
    """The dtype of an array beside a Python scalar, which can raise its kind but not its width."""
    if KIND_RANK[scalar.kind] <= KIND_RANK[array.kind]:
        return array
    return promote_traits(array, TRAITS["complex64"]) if array.kind == "f" else scalar


def holds_exactly(target: Traits, source: Traits) -> bool:
    """Whether every value of `source` is also a value of `target`."""
    if KIND_RANK[source.kind] > KIND_RANK[target.kind] or (source.kind, target.kind) == (
        "i",
        "u",
    ):
        return False
    in_range = not source.is_inexact or source.max_exponent <= target.max_exponent
    return in_range and source.digits <= target.digits
