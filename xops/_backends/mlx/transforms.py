"""MLX's own transforms, and the adapter that differentiates a user's primitive by its rule."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import Any

import mlx.core as mx

from ..._primitives.backend import Backend
from ..._primitives.primitive import Primitive
from ..._primitives.transformations import Flat, Transforms
from ..._types import Array

is_tracing = ContextVar("is_tracing", default=False)
"""MLX does not say whether an array can be read, so xops knows only of its own traces."""


def _traced(f: Flat) -> Any:
    def function(*xs: Array) -> Any:
        token = is_tracing.set(True)
        try:
            return list(f(list(xs)))
        finally:
            is_tracing.reset(token)

    return function


class MlxTransforms(Transforms):
    differentiates = True

    def gradient(self, f: Flat, xs: Sequence[Array]) -> Any:
        return mx.value_and_grad(lambda xs: tuple(f(xs)))(list(xs))

    def jacobian(self, f: Flat, xs: Sequence[Array]) -> Any:
        def row(n: int, k: int) -> Sequence[Array]:
            return self.gradient(lambda xs: [f(xs)[n].reshape(-1)[k]], xs)[1]  # type: ignore[no-any-return]

        found = []
        for n, y in enumerate(f(xs)):
            rows = [row(n, k) for k in range(y.size)]
            blocks = [mx.array([each[position] for each in rows]) for position in range(len(xs))]
            found.append([z.reshape((*y.shape, *x.shape)) for z, x in zip(blocks, xs, strict=True)])
        return found

    def mapped(self, f: Flat, xs: Sequence[Array]) -> Any:
        return mx.vmap(_traced(f))(*xs)

    def compiled_flat(self, f: Flat) -> Any:
        compiled = mx.compile(_traced(f))
        return lambda xs: compiled(*xs)


def adapt(
    backend: Backend,
    primitive: Primitive[..., Any],
    args: Sequence[Any],
    options: Mapping[str, Any],
) -> Any:
    given = [position for position, x in enumerate(args) if x is not None]

    def filled(arrays: Sequence[Array]) -> list[Any]:
        return list(map(dict(zip(given, arrays, strict=True)).get, range(len(args))))

    @mx.custom_function
    def function(*arrays: Array) -> Any:
        return primitive.run(backend, filled(arrays), options)

    @function.vjp
    def _(arrays: Any, g: Any, y: Any) -> Any:
        arrays = arrays if len(given) > 1 else (arrays,)
        wanted = [n for n in given if backend.traits[args[n].dtype].is_inexact]
        found = primitive.gradients(backend, g, y, filled(arrays), options, wanted)
        if any(n not in found for n in wanted):
            gs = list(g) if isinstance(g, tuple) else [g]
            body = mx.vjp(
                lambda *xs: primitive.portable(backend, *filled(xs), **options), arrays, gs
            )
            found = dict(zip(given, body[1], strict=True)) | found
        return tuple([found.get(n, mx.zeros_like(args[n])) for n in given])

    return function(*[args[position] for position in given])
