"""Giving a quick function that JAX cannot differentiate the derivatives of a slower one."""

from collections.abc import Callable
from functools import partial
from typing import cast

import jax

from ..._types import Array


def differentiated_as(
    slow: Callable[..., Array], quick: Callable[..., Array]
) -> Callable[..., Array]:
    """`quick`, but under differentiation `slow` runs in its place. Both take only arrays."""
    function = jax.custom_jvp(quick)
    function.defjvp(partial(jax.jvp, slow))
    return cast(Callable[..., Array], function)
