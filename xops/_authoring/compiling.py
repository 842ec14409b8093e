"""`jit`: compiling a function with the compiler of its arguments' backend."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from .._args.scalars import describe
from .._args.trees import check_callable
from .._backends import Backend
from .._call import Call, op
from .._trees import fingerprint, leaves, map_leaves, with_leaves
from .._types import Array
from .calls import has_backend, in_place_of, place_of_call

_MOST_PROGRAMS = 256


@op
def jit(call: Call, f: Callable[..., Any], /) -> Callable[..., Any]:
    """Compile a function just in time, with `torch.compile`, `jax.jit` or `mlx.core.compile`.

    The arguments of each call choose the backend. On one with no compiler, `f` runs as it is.

    Arguments that are not arrays are static, so JAX and MLX compile again for each new value. Pass
    a number that changes as an array.

    Parameters
    ----------
    f : callable
        The function to compile. It must have no side effects, and must not read array values in
        Python, as ``if x > 0`` or ``float(x)`` does.

    Returns
    -------
    callable
        A function with the same arguments and results as `f`.

    Raises
    ------
    TypeError
        If `f` is not callable. On JAX and MLX, the new function raises it for an argument that is
        neither an array nor hashable.

    See Also
    --------
    xops.cond : A branch that can be compiled.
    xops.scan : A loop that can be compiled.

    Examples
    --------
    >>> xops.jit(lambda x, n: x**n)(np.arange(3), 2)
    array([0, 1, 4])
    """
    check_callable(call, f=f)
    whole: dict[Backend, Callable[..., Any] | None] = {}

    @lru_cache(_MOST_PROGRAMS)
    def program(backend: Backend, _: Hashable) -> _Program:
        return _Program(backend, f)

    def of_leaf(x: Any) -> Hashable:
        if has_backend(x):
            return tuple(x.shape), x.dtype
        if not isinstance(x, Hashable):
            raise call.type_error(f"an argument must be an array or hashable, got {describe(x)}")
        # Floats are keyed by their repr, so that NaN matches itself and -0.0 differs from 0.0.
        return type(x), repr(x) if isinstance(x, (float, complex)) else x

    @in_place_of(f)
    def compiled(*args: Any, **options: Any) -> Any:
        backend = place_of_call(call, args, options).backend
        if backend.watcher(()) == "compiler" or not backend.transforms.differentiates:
            return f(*args, **options)
        if backend not in whole:
            whole[backend] = backend.transforms.compiled(f)
        if function := whole[backend]:
            return function(*args, **options)
        return program(backend, fingerprint((args, options), of_leaf))((args, options))

    return compiled


class _Program:
    """`f` compiled for one signature: the nesting, shapes, dtypes and static argument values."""

    def __init__(self, backend: Backend, f: Callable[..., Any]) -> None:
        self._f, self._compiled = f, backend.transforms.compiled_flat(self._flat)
        self._arguments: Any = None
        self._results: Any = None

    def __call__(self, arguments: Any) -> Any:
        assert self._compiled is not None
        if self._arguments is None:
            self._arguments = _outline(arguments)
        arrays = self._compiled(leaves(arguments, has_backend))
        return with_leaves(self._results, arrays, _is_slot)

    def _flat(self, xs: Sequence[Array]) -> Sequence[Array]:
        args, options = with_leaves(self._arguments, xs, _is_slot)
        results = self._f(*args, **options)
        self._results = _outline(results)
        return leaves(results, has_backend)


_SLOT = object()


def _is_slot(x: object) -> bool:
    return x is _SLOT


def _outline(tree: Any) -> Any:
    return map_leaves(lambda _: _SLOT, tree, has_backend)
