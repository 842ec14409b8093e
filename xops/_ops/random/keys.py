"""Keys, and the arguments that every draw takes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np

from ... import _primitives as prims
from ..._args import (
    Place,
    as_count,
    as_shape,
    broadcast_shape,
    check_allocatable,
    check_kind,
    check_known_sizes,
    locate,
)
from ..._args.arrays import convert
from ..._args.scalars import describe
from ..._backends import Backend, backend_of
from ..._call import Call, op
from ..._primitives.philox import Draw
from ..._types import Array, ArrayLike, Device, Namespace, Shape

P = ParamSpec("P")
R = TypeVar("R")

_KEYS_STREAM = -1


@op
def key(
    call: Call, seed: Any, /, *, like: Array = None, xp: Namespace = None, device: Device = None
) -> Array:
    """Make a random key from a seed.

    Every draw takes a key, and is made on that key's backend and device. The same key always gives
    the same numbers, so `split` it for each independent draw.

    Parameters
    ----------
    seed : int or 0-d array
        A non-negative integer. A Python int may have any size.
    like : array, optional
        An array whose backend and device the key takes.
    xp : namespace, optional
        The backend to make the key on, instead of `like`. By default it is that of `seed`, or
        NumPy.
    device : device, optional
        The device to make the key on.

    Returns
    -------
    array
        The key, of shape ``(2,)`` and dtype uint32.

    Raises
    ------
    TypeError
        If `seed` is not one integer.
    ValueError
        If `seed` is negative.

    See Also
    --------
    xops.random.split : Derives independent keys from one.
    xops.random.default_rng : Makes a generator that manages the keys for you.

    Examples
    --------
    >>> xops.random.key(7)
    array([7, 0], dtype=uint32)
    """
    place = locate(call, {"seed": seed}, like=like, xp=xp, device=device)
    backend, uint32 = place.backend, place.backend.xp.uint32
    if backend_of(seed) is None:
        seed = as_count(call, "seed", seed)
        words = [seed % 2**32, seed // 2**32]
        if seed >= 2**64:
            words = np.random.SeedSequence(seed).generate_state(2).tolist()
        return backend.from_python(words, uint32, place.device)
    seed = convert(call, "seed", seed, place)
    check_kind(call, "seed", backend, seed, "iu")
    if seed.ndim:
        raise call.type_error(f"seed must be one integer, got {describe(seed)}")
    is_valid, problem = backend.xp.greater_equal(seed, 0), "seed must not be negative"
    seed = backend.require(seed, is_valid, lambda: call.value_error(problem))
    seed = backend.cast(seed, backend.dtype("int64", place.device))
    high = seed >> 32 if backend.traits[seed.dtype].bits > 32 else 0 * seed
    return backend.cast(backend.xp.stack([seed, high]), uint32)


@op
def split(call: Call, key: ArrayLike, n: int = 2, /) -> Array:
    """Derive new keys that are independent of one another and of the key's own draws.

    Parameters
    ----------
    key : array_like
        The parent key, from `random.key` or an earlier split. It always gives the same new keys.
    n : int, default 2
        How many keys to derive.

    Returns
    -------
    array
        A key in each row, with shape ``(n, 2)`` and dtype uint32.

    Raises
    ------
    TypeError
        If `key` is not a key, or `n` is not an integer.
    ValueError
        If `n` is negative.

    See Also
    --------
    xops.random.key : Makes the first key, from a seed.

    Examples
    --------
    >>> first, second = xops.random.split(xops.random.key(7))
    >>> first.shape
    (2,)
    """
    place, words = as_key(call, key)
    check_allocatable(call, "n", [n := as_count(call, "n", n)])
    return derived(place.backend, words, 0, n)


def derived(backend: Backend, words: Array, start: int, count: int) -> Array:
    draw = Draw("words", _KEYS_STREAM, 2 * start)
    keys = prims.draws(backend, words, draw, (count, 2), backend.xp.int32)
    return backend.cast(keys, backend.xp.uint32)


def as_key(call: Call, key: ArrayLike, /, **parameters: ArrayLike) -> tuple[Place, Array]:
    """The backend and device of a draw, and the checked key as two int32."""
    place = locate(call, {"key": key, **parameters})
    backend, array = place.backend, convert(call, "key", key, place)
    check_known_sizes(call, *array.shape)
    if not backend.traits[array.dtype].is_integer or tuple(array.shape) != (2,):
        raise call.type_error(f"key must come from random.key or random.split, got {describe(key)}")
    return place, backend.cast(array, backend.xp.int32)


def shape_of_draw(call: Call, shape: Any, /, **parameters: Array) -> Shape:
    """`shape`, to which the parameters must broadcast, or their broadcast shape if it is None."""
    check_known_sizes(call, *[length for x in parameters.values() for length in x.shape])
    own = broadcast_shape(call, **parameters) if parameters else ()
    shape = own if shape is None else as_shape(call, "shape", shape)
    pairs = zip(reversed(own), reversed(shape), strict=False)
    if len(own) > len(shape) or any(length not in (1, None, wanted) for length, wanted in pairs):
        names = " and ".join(parameters)
        raise call.value_error(f"{names} must broadcast to shape {shape}, got shape {own}")
    check_allocatable(call, "shape", shape)
    return tuple(shape)


def tuple_is_shape(body: Callable[P, R]) -> Callable[P, R]:
    """Take a tuple in the last positional argument as `shape`, as in `uniform(key, (2, 3))`."""

    @wraps(body)
    def function(call: Any, key: Any, /, *args: Any, **options: Any) -> Any:
        if args and isinstance(args[-1], tuple) and "shape" not in options:
            args, options = args[:-1], {**options, "shape": args[-1]}
        if any(isinstance(x, tuple) for x in args):
            raise call.type_error(
                "a tuple is read as the shape; give parameters as lists or arrays"
            )
        return body(call, key, *args, **options)

    return function  # type: ignore[return-value]
