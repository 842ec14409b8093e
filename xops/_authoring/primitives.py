"""`xops.primitive`: the internal `Primitive`, adapted to functions with no backend parameter."""

import itertools
from collections.abc import Callable, Sequence
from functools import update_wrapper
from typing import Any, TypeVar

import numpy as np

from .._args import as_choice, locate
from .._args.arrays import clean_backend, promote_at
from .._args.scalars import describe
from .._args.trees import check_callable
from .._backends import Backend, backend_of
from .._backends.registry import LIBRARIES
from .._call import Call, op, signature_of
from .._dtypes import PYTHON_TYPES
from .._primitives.primitive import Primitive
from .._trees import leaves
from .._types import Array
from .calls import has_backend

F = TypeVar("F", bound=Callable[..., Any])

_numbers = itertools.count()


@op
def primitive(call: Call, body: Callable[..., Any], /) -> "AuthorsPrimitive":
    """Turn a function into a custom op, which can have backend kernels and a derivative rule.

    Parameters
    ----------
    body : callable
        The portable implementation, written with `xops.namespace`. Its positional parameters are
        arrays or None, and its keyword-only ones are static options. It returns an array or a tuple
        of them.

    Returns
    -------
    callable
        A function ``f`` that is called as `body` is, and has two decorators.

        ``@f.kernel(backend, device=None)``
            Registers a faster implementation for one backend, with the signature of `body`. It gets
            detached arrays, and may return None to decline the call.
        ``@f.vjp``
            Registers a custom gradient, ``rule(g, result, *arrays, **options)``. Given the gradient
            `g` of the result, it returns a gradient for each array, and must be linear in `g`. It
            serves both forward and reverse mode, and is itself differentiated for higher orders.

    Raises
    ------
    TypeError
        If `body` is not callable, or takes ``*args``.

    See Also
    --------
    xops.testing.check : Compares the kernels with the body, and the rule with finite differences.

    Examples
    --------
    >>> @xops.primitive
    ... def cube(x):
    ...     return x * x * x
    >>> @cube.vjp
    ... def _(g, y, x):
    ...     return 3 * x * x * g
    >>> cube([1.0, 2.0])
    array([1., 8.])
    """
    check_callable(call, body=body)
    return AuthorsPrimitive(call, body)


class AuthorsPrimitive:
    """A user's primitive, as `xops.primitive` returns it."""

    def __init__(self, maker: Call, body: Callable[..., Any]) -> None:
        update_wrapper(self, body, updated=())
        self._call = Call(body, None, body.__module__)
        parameters = signature_of(body).parameters.values()
        if any(p.kind is p.VAR_POSITIONAL for p in parameters):
            raise maker.type_error(
                f"{body.__name__} must name each of its arrays, and not take *args"
            )
        self._names = [p.name for p in parameters if p.kind < p.VAR_POSITIONAL]
        self._defaults = {p.name: p.default for p in parameters if p.default is not p.empty}

        def portable(backend: Backend, /, *arrays: Array, **options: Any) -> Any:
            return self._as_results("its body", backend, body(*arrays, **options))

        portable.__name__ = f"{body.__name__} #{next(_numbers)}"  # numbered to be unique
        self.mechanism: Primitive[..., Any] = Primitive(portable)
        self.mechanism.is_authors = True

    def __call__(self, /, *args: Any, **options: Any) -> Any:
        call, names = self._call, self._names
        given = dict(zip(names, args, strict=False))
        if len(args) > len(names) or any(name in options for name in given):
            raise call.type_error(f"it takes the arrays {', '.join(names)}, and options by keyword")
        options = self._defaults | given | options
        if missing := [name for name in names if name not in options]:
            raise call.type_error(f"{missing[0]} must be given")
        backend, arrays = _as_arrays(call, {name: options.pop(name) for name in names})
        for name, value in options.items():
            if leaves(value, has_backend):
                raise call.type_error(f"{name} is a static option, so it must not hold an array")
        is_hidden = backend.hides_tracking and self.mechanism.rule is not None
        watcher = "autograd" if is_hidden else backend.watcher(arrays)
        return self.mechanism.run(backend, arrays, options, watcher)

    def __reduce__(self) -> str:
        return self.__qualname__  # type: ignore[attr-defined,no-any-return]

    def kernel(self, backend: str, *, device: str | None = None) -> Callable[[F], F]:
        """Register a kernel for a backend, optionally for one device: "cpu", "cuda" or "mps"."""
        as_choice(self._call, "the backend of a kernel", backend, LIBRARIES)
        if device is not None:
            as_choice(self._call, "the device of a kernel", device, ("cpu", "cuda", "mps"))

        def registered(function: F) -> F:
            def kernel(backend: Backend, /, *arrays: Array, **options: Any) -> Any:
                if not all(x is None or backend.admits_kernels(x) for x in arrays):
                    return None
                plain = [x if x is None else backend.detach(x) for x in arrays]
                result = function(*plain, **options)
                return None if result is None else self._as_results("a kernel", backend, result)

            kernel.__module__ = function.__module__
            self.mechanism.kernel(backend, device=device)(kernel)
            return function

        return registered

    def vjp(self, rule: F) -> F:
        """Register the derivative rule. Where it returns None, the body is differentiated."""
        check_callable(self._call, rule=rule)

        @self.mechanism.vjp
        def _(backend: Backend, g: Any, y: Any, /, *arrays: Array, **options: Any) -> Any:
            if isinstance(y, tuple):
                pairs = zip(g, y, strict=True)
                g = tuple([backend.xp.zeros_like(z) if own is None else own for own, z in pairs])
            return self._as_gradients(backend, rule(g, y, *arrays, **options), arrays)

        return rule

    def _as_results(self, source: str, backend: Backend, result: Any) -> Any:
        parts = [
            np.asarray(y) if isinstance(y, np.generic) else y
            for y in (result if isinstance(result, tuple) else [result])
        ]
        if not all(backend_of(y) is backend for y in parts):
            raise self._call.type_error(
                f"{source} must return an array of {backend.name} or a tuple of them, got "
                f"{describe(result)}"
            )
        return tuple(parts) if isinstance(result, tuple) else parts[0]

    def _as_gradients(self, backend: Backend, found: Any, arrays: Sequence[Array]) -> list[Any]:
        call, found = self._call, found if isinstance(found, (tuple, list)) else [found]
        if len(found) != len(arrays):
            raise call.value_error(
                f"its rule must return a gradient for each of {', '.join(self._names)}, "
                f"got {len(found)}"
            )
        gradients = []
        for name, x, gradient in zip(self._names, arrays, found, strict=True):
            if x is not None and gradient is not None:
                if backend_of(gradient) is not backend or not _spans(gradient.shape, x.shape):
                    raise call.value_error(
                        f"its rule must give {name} a gradient of shape {tuple(x.shape)}, or of a "
                        f"shape that {name} broadcasts to; got {describe(gradient)}"
                    )
                kinds = [backend.traits[each.dtype].kind for each in (x, gradient)]
                gradient = backend.xp.real(gradient) if kinds == ["f", "c"] else gradient
            gradients.append(gradient)
        return gradients


def _spans(shape: Sequence[int], own: Sequence[int]) -> bool:
    """Whether the shape `own` broadcasts to `shape`."""
    pairs = zip(reversed(shape), reversed(own), strict=False)
    return len(own) <= len(shape) and all(length in (1, whole) for whole, length in pairs)


def _as_arrays(call: Call, arguments: dict[str, Any]) -> tuple[Backend, list[Array]]:
    """Convert the arguments. Arrays keep their dtypes, and Python scalars promote with them."""
    values = list(arguments.values())
    if not values:
        raise call.type_error("a primitive must take at least one array")
    if (backend := clean_backend(call, values)) is not None:
        return backend, values
    place = locate(call, arguments)
    others = {name: x for name, x in arguments.items() if type(x) not in PYTHON_TYPES}
    arrays = {name: promote_at(call, place, {name: x}, False)[0] for name, x in others.items()}
    return place.backend, [
        arrays[name] if name in arrays else promote_at(call, place, arrays | {name: x}, False)[-1]
        for name, x in arguments.items()
    ]
