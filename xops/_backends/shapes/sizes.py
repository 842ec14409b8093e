"""Arithmetic on sizes, in which None is unknown. What may turn out to be valid is accepted."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

Size: TypeAlias = int | None
Sizes: TypeAlias = tuple[Size, ...]


def total(sizes: Sequence[Size]) -> Size:
    return None if None in sizes else sum(_known(sizes))


def product(sizes: Sequence[Size]) -> Size:
    return None if None in sizes and 0 not in sizes else math.prod(_known(sizes))


def least(*sizes: Size) -> Size:
    return None if None in sizes and 0 not in sizes else min(_known(sizes))


def plus(size: Size, change: int) -> Size:
    """A size made longer or shorter, but not negative."""
    return None if size is None else max(size + change, 0)


def agreed(*sizes: Size, error: type[Exception] = ValueError) -> Size:
    """The one size that these must all be."""
    known = sorted(set(_known(sizes)))
    if len(known) > 1:
        raise error(f"sizes must match, got {' and '.join(map(str, known))}")
    return known[0] if known else None


def agreed_shape(*shapes: Sizes) -> Sizes:
    try:
        return tuple(agreed(*sizes) for sizes in zip(*shapes, strict=True))
    except ValueError:
        raise ValueError(f"shapes must match, got {_listed(shapes)}") from None


def broadcast(*shapes: Sizes, error: type[Exception] = ValueError) -> Sizes:
    result = []
    for axis in range(-max(map(len, shapes), default=0), 0):
        sizes = {shape[axis] for shape in shapes if len(shape) >= -axis} - {1}
        if len(sizes - {None}) > 1:
            raise error(f"these shapes do not broadcast together: {_listed(shapes)}")
        result.append(agreed(*sizes) if sizes else 1)
    return tuple(result)


def stretched(shape: Sizes, target: Sizes) -> Sizes:
    """Check that `shape` broadcasts to `target`, and return that with any sizes this settles."""
    pairs = zip(reversed(shape), reversed(target), strict=False)
    if len(shape) > len(target) or any(a not in (1, None, b) and b is not None for a, b in pairs):
        raise ValueError(f"shape {shape} does not broadcast to {target}")
    return broadcast(shape, target) if None in target else target


def replaced(shape: Sizes, axis: int, *sizes: Size) -> Sizes:
    """A shape with any number of sizes in place of one."""
    axis %= len(shape)
    return (*shape[:axis], *sizes, *shape[axis + 1 :])


def without(shape: Sizes, axes: Sequence[int]) -> Sizes:
    return tuple(size for axis, size in enumerate(shape) if axis not in axes)


def _known(sizes: Iterable[Size]) -> list[int]:
    return [size for size in sizes if size is not None]


def _listed(shapes: Iterable[Sizes]) -> str:
    return " and ".join(map(str, shapes))
