"""Checking each GPU kernel against its portable form, the first time that it runs on a device."""

import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from .._primitives.backend import Backend
from .._primitives.primitive import Primitive
from .._tracing.tracer import DTYPES
from .._trees import leaves, map_leaves
from .._types import Array
from .card import BuildError, Card

_FEW = 40  # the greatest length or count in a trial


def checked(primitive: Primitive[..., Any], kernel: Callable[..., Any], kind: type[Card]) -> Any:
    """Wrap `kernel(card, *args)` as a backend's kernel, which is verified on first use.

    `kernel` is given only real, non-empty arrays.
    """
    verdicts: dict[Any, bool] = {}

    def trait(x: Any) -> Any:
        """The part of an argument that decides whether a call needs a check of its own."""
        if kind.is_array(x):
            return x.dtype
        return getattr(x, "kind", x if isinstance(x, (bool, str)) or callable(x) else None)

    @wraps(kernel)
    def on_card(backend: Backend, /, *args: Any) -> Any:
        arrays = [x for x in args if kind.is_array(x)]
        if not all(kind.takes(x) and _is_usable(backend, x) for x in arrays):
            return None
        card = kind(backend, arrays[0])
        use = str(card.device), *map(trait, args)
        try:
            if use not in verdicts:
                few = [_cut(card, x) for x in args]
                if (found := kernel(card, *few)) is None:
                    return None
                verdicts[use] = _agree(card, found, primitive.portable(backend, *few), few)
                if not verdicts[use]:
                    _warn(f"the one for {primitive.name} disagrees with its portable form")
            return kernel(card, *args) if verdicts[use] else None
        except BuildError as error:
            verdicts[use] = False
            _warn(f"it cannot be built: {error}")
        return None

    return on_card


def _is_usable(backend: Backend, x: Array) -> bool:
    return backend.traits[x.dtype].name in DTYPES and 0 not in x.shape


def _warn(problem: str) -> None:
    warnings.warn(f"xops does without a GPU kernel, as {problem}", RuntimeWarning, stacklevel=1)


def _cut(card: Card, x: Any) -> Any:
    """Shrink an argument for the trial. All lengths and counts get one cap, so they still match."""
    if type(x) is int:
        return min(x, _FEW)
    if type(x) is tuple:
        return tuple([_cut(card, item) for item in x])
    if not card.is_array(x):
        return x
    return card.xp.asarray(card.backend.detach(x)[(*[slice(_FEW)] * x.ndim, ...)], copy=True)


@np.errstate(all="ignore")
def _agree(card: Card, found: Any, expected: Any, args: Any) -> bool:
    """Compare to half the precision, relative to the largest value, since a sum may cancel."""
    found, expected, args = [
        leaves(map_leaves(card.backend.to_numpy, x, card.is_array), _is_numpy)
        for x in (found, expected, args)
    ]
    floats = [x for x in (*expected, *args) if x.dtype.kind == "f"]
    scale = max([float(abs(x[np.isfinite(x)]).max(initial=0)) for x in floats], default=0)
    margin = scale * max([float(np.finfo(x.dtype).eps) ** 0.5 for x in floats], default=0)
    return all(
        x.shape == y.shape
        and x.dtype == y.dtype
        and np.all((x == y) | ~np.isfinite(y) | (y.dtype.kind == "f" and abs(x - y) <= margin))
        for x, y in zip(found, expected, strict=True)
    )


def _is_numpy(x: Any) -> bool:
    return isinstance(x, np.ndarray)
