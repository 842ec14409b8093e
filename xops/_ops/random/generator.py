"""A stream of draws with NumPy's method names."""

import secrets
from typing import Any

from ..._args import as_count, check_countable, locate
from ..._backends import backend_of
from ..._call import Call, body_of, op
from ..._types import Array, ArrayLike, Device, DTypeLike, Namespace
from . import choices, keys, reals, wholes


class Generator:
    """A stateful source of random numbers, which `default_rng` makes.

    Call number `n`, counting from 0, draws with row `n` of `random.split` of the generator's key.
    In every method, `size` is the shape of the result. By default it is the broadcast shape of the
    distribution's parameters.
    """

    def __init__(self, key: Array) -> None:
        self._key, self._calls = key, 0

    def _next_key(self) -> Array:
        call = keys.split.__self__  # type: ignore[attr-defined]
        place, words = keys.as_key(call, self._key)
        if place.backend.is_lazy(words) and not place.backend.allows_unknown_sizes:
            raise TypeError(
                "default_rng: a traced function would repeat the same draws at every run; "
                "pass it a key as an argument instead"
            )
        self._calls += 1
        return keys.derived(place.backend, words, self._calls - 1, 1)[0, :]

    def spawn(self, n_children: int) -> list["Generator"]:
        """Make `n_children` generators that are independent of this one and of one another."""
        call = keys.split.__self__  # type: ignore[attr-defined]
        check_countable(call, "n_children", as_count(call, "n_children", n_children))
        children = keys.split(self._next_key(), n_children)
        return [Generator(children[n, :]) for n in range(n_children)]

    def random(self, size: Any = None, dtype: DTypeLike = None) -> Array:
        """Draw floats uniformly from 0 up to but not including 1."""
        return reals.uniform(self._next_key(), shape=size, dtype=dtype)

    def uniform(self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: Any = None) -> Array:
        """Draw floats uniformly from `low` up to but not including `high`."""
        return reals.uniform(self._next_key(), low=low, high=high, shape=size)

    def standard_normal(self, size: Any = None, dtype: DTypeLike = None) -> Array:
        """Draw from the normal distribution with mean 0 and standard deviation 1."""
        return reals.normal(self._next_key(), size, dtype=dtype)

    def normal(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Any = None) -> Array:
        """Draw from the normal distribution with mean `loc` and standard deviation `scale`."""
        key, call = self._next_key(), reals.normal.__self__  # type: ignore[attr-defined]
        place, _ = keys.as_key(call, key, loc=loc, scale=scale)
        loc = reals.as_parameter(call, "loc", loc, place)
        scale = reals.not_negative(call, "scale", scale, place)
        return loc + scale * reals.normal(key, keys.shape_of_draw(call, size, loc=loc, scale=scale))

    def standard_exponential(self, size: Any = None, dtype: DTypeLike = None) -> Array:
        """Draw from the exponential distribution with mean 1."""
        return reals.exponential(self._next_key(), shape=size, dtype=dtype)

    def exponential(self, scale: ArrayLike = 1.0, size: Any = None) -> Array:
        """Draw from the exponential distribution with mean `scale`."""
        return reals.exponential(self._next_key(), scale=scale, shape=size)

    def standard_gamma(self, shape: ArrayLike, size: Any = None, dtype: DTypeLike = None) -> Array:
        """Draw from the gamma distribution with shape parameter `shape` and scale 1."""
        return reals.gamma(self._next_key(), a=shape, shape=size, dtype=dtype)

    def gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Any = None) -> Array:
        """Draw from the gamma distribution with shape parameter `shape` and the given `scale`."""
        return reals.gamma(self._next_key(), a=shape, scale=scale, shape=size)

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Any = None,
        dtype: DTypeLike = None,
        endpoint: bool = False,
    ) -> Array:
        """Draw integers from `low` up to `high`, or from 0 up to `low`, as in `random.integers`."""
        return wholes.integers(
            self._next_key(), low=low, high=high, shape=size, dtype=dtype, endpoint=endpoint
        )

    def permutation(self, x: ArrayLike, axis: int = 0) -> Array:
        """Return a copy of `x` shuffled along `axis`, or a shuffled ``arange(x)``."""
        return choices.permutation(self._next_key(), x, axis)

    def choice(
        self,
        a: ArrayLike,
        size: Any = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
    ) -> Array:
        """Draw a sample of the slices of `a`, or of ``arange(a)``, as in `random.choice`."""
        return choices.choice(self._next_key(), a, size, replace, p, axis)


@op
def default_rng(
    call: Call, seed: Any = None, *, like: Array = None, xp: Namespace = None, device: Device = None
) -> Generator:
    """Make a random number generator with the methods of NumPy's `Generator`.

    The generator derives a new key for each call, so it has state and cannot be traced. Its numbers
    differ from NumPy's for the same seed.

    Parameters
    ----------
    seed : int, array or Generator, optional
        A non-negative integer, a key, or a generator, which is returned as it is. By default, the
        operating system supplies a seed.
    like : array, optional
        An array whose backend and device the draws take.
    xp : namespace, optional
        The backend to draw on, instead of `like`. By default it is that of `seed`, or NumPy.
    device : device, optional
        The device to draw on.

    Returns
    -------
    Generator
        Its methods are `random`, `uniform`, `integers`, `permutation`, `choice` and `spawn`, and
        `normal`, `exponential` and `gamma` with their ``standard_`` forms.

    Raises
    ------
    TypeError
        If `seed` is not an integer, a key, a generator or None.
    ValueError
        If `seed` is negative.

    See Also
    --------
    xops.random.key : Makes a key for the stateless functions, which can be traced.

    Examples
    --------
    >>> rng = xops.random.default_rng(0)
    >>> rng.normal(size=(2, 3)).shape
    (2, 3)
    """
    if isinstance(seed, Generator):
        return seed
    if backend_of(seed) is not None and seed.ndim:
        locate(call, {"seed": seed}, like=like, xp=xp, device=device)
        return Generator(keys.as_key(call, seed)[1])
    seed = secrets.randbits(64) if seed is None else seed
    return Generator(body_of(keys.key)(call, seed, like=like, xp=xp, device=device))
