"""Products in the precision of their dtype.

Unless it is told otherwise, JAX rounds the factors of a float32 product to TF32 on a GPU, and to
bfloat16 on a TPU. That is the default in JAX 0.10.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import jax

P = ParamSpec("P")
R = TypeVar("R")


def precisely(function: Callable[P, R]) -> Callable[P, R]:
    """`function` with its products in full precision, or in that which the caller has set."""

    @wraps(function)
    def precise(*args: P.args, **options: P.kwargs) -> R:
        with jax.default_matmul_precision(jax.config.jax_default_matmul_precision or "highest"):
            return function(*args, **options)

    return precise
