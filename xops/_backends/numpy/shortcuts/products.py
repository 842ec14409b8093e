import math
from collections.abc import Hashable, Sequence

import numpy as np

from ...._types import Array

__all__ = ["einsum", "vdot"]

Term = Sequence[Hashable]

_MOST_LABELS = 32
_MOST_OPERANDS = 8
_SHORT_LOOP = 1 << 14

vdot = np.vdot


def einsum(arrays: Sequence[Array], terms: Sequence[Term], kept: Term) -> Array:
    """NumPy's one loop over every label wins unless matrix products would save it much work."""
    lengths: dict[Hashable, int] = {}
    for x, term in zip(arrays, terms, strict=True):
        for label, length in zip(term, x.shape, strict=True):
            lengths[label] = max(lengths.get(label, 1), length)
    if arrays[0].dtype.char in "?e" or len(lengths) > _MOST_LABELS or len(arrays) > _MOST_OPERANDS:
        return None
    if math.prod(lengths.values()) > max(_SHORT_LOOP, *[x.size for x in arrays]):
        return None
    return np.einsum(*sublist_form(arrays, terms, kept))


def sublist_form(arrays: Sequence[Array], terms: Sequence[Term], kept: Term) -> list[Array]:
    """The arguments of a native einsum, with the labels numbered from 0."""
    labels = list(dict.fromkeys([label for term in terms for label in term]))
    arguments = []
    for x, term in zip(arrays, terms, strict=True):
        arguments += [x, [labels.index(label) for label in term]]
    return [*arguments, [labels.index(label) for label in kept]]
