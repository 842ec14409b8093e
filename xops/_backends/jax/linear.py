"""A linear map whose transpose is given, so that JAX never has to look inside it.

JAX's own `linear_call` cannot be batched (seen in 0.10).
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import jax
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from ..._types import Array

Map: TypeAlias = Callable[[Sequence[Array], Sequence[Array]], Sequence[Array]]
"""A function of some fixed arrays, and of the arrays in which it is linear."""

_linear = Primitive("xops_linear")
_linear.multiple_results = True


def linear(
    apply: Map, transposed: Map, fixed: Sequence[Array], xs: Sequence[Array], like: Sequence[Array]
) -> Sequence[Array]:
    """`apply(fixed, xs)`, whose results have the shapes and dtypes of `like`."""
    types = tuple([jax.typeof(y).update(weak_type=False) for y in like])
    maps = {"apply": apply, "transposed": transposed}
    return _linear.bind(*fixed, *xs, count=len(fixed), types=types, **maps)  # type: ignore[no-any-return]


def _evaluate(*arrays: Array, apply: Map, count: int, **_: Any) -> list[Array]:
    return list(apply(arrays[:count], arrays[count:]))


def _differentiate(arrays: Any, tangents: Any, **params: Any) -> Any:
    steps = [ad.instantiate_zeros(tangent) for tangent in tangents]
    _, changes = jax.jvp(lambda *xs: _evaluate(*xs, **params), list(arrays), steps)
    return _linear.bind(*arrays, **params), changes


def _transpose(gs: Any, *arrays: Array, transposed: Map, count: int, **_: Any) -> list[Any]:
    found = transposed(arrays[:count], [ad.instantiate_zeros(g) for g in gs])
    pairs = zip(arrays[count:], found, strict=True)
    return [None] * count + [g if ad.is_undefined_primal(x) else None for x, g in pairs]


def _batch(arrays: Any, axes: Any, *, apply: Map, transposed: Map, count: int, types: Any) -> Any:
    size = next(x.shape[axis] for x, axis in zip(arrays, axes, strict=True) if axis is not None)
    pairs = zip(arrays[count:], axes[count:], strict=True)
    xs = [batching.bdim_at_front(x, axis, size) for x, axis in pairs]

    def mapped(f: Map) -> Map:
        return lambda fixed, xs: jax.vmap(f, (list(axes[:count]), 0))(list(fixed), xs)

    like = [jax.ShapeDtypeStruct((size, *y.shape), y.dtype) for y in types]
    return linear(mapped(apply), mapped(transposed), arrays[:count], xs, like), [0] * len(types)


_linear.def_impl(_evaluate)
_linear.def_abstract_eval(lambda *_, types, **__: types)
mlir.register_lowering(_linear, mlir.lower_fun(_evaluate))
ad.primitive_jvps[_linear] = _differentiate
ad.primitive_transposes[_linear] = _transpose
batching.primitive_batchers[_linear] = _batch
