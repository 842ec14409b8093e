"""A primitive: its portable form, its rules, and the kernels that backends register on it."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable, Container, Sequence
from functools import partial, update_wrapper, wraps
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from .._types import Array, DType
from .backend import Backend, Watcher
from .gradients import fitted
from .precision import without_half
from .tuning import enabled

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
Function: TypeAlias = Callable[..., Any]

PRIMITIVES: WeakValueDictionary[str, Primitive[..., Any]] = WeakValueDictionary()
"""Each one that has been imported, by name."""

_log = logging.getLogger("xops")


class Outline(NamedTuple):
    """What a shape rule says of a result. A size may be unknown (None), or symbolic."""

    shape: tuple[Any, ...]
    dtype: DType


class Primitive(Generic[P, R]):
    """A decorator for a portable form. A call tries the backend's kernels first, in their order."""

    is_authors = False
    """Whether it came from `xops.primitive`."""

    def __init__(self, portable: Callable[Concatenate[Backend, P], R]) -> None:
        update_wrapper(self, portable)
        self.name, self.portable = portable.__name__, portable
        self.kernels: dict[str, list[tuple[Function, bool]]] = {}
        self.rule: Function | None = None
        self.shape_rule: Function | None = None
        self.needs_result = self.is_elementwise = False
        PRIMITIVES[self.name] = self

    def __call__(self, backend: Backend, /, *args: P.args, **options: P.kwargs) -> R:
        result: R = self.run(backend, args, options, backend.watcher(args))
        return result

    def __reduce__(self) -> str:
        return self.name

    def run(
        self, backend: Backend, args: Sequence[Any], options: Any, watcher: Watcher = None
    ) -> Any:
        """Try the kernels, then the rule, then the portable form.

        A backend's autograd adapter calls this again with no watcher, to compute the value.
        """
        is_logged = watcher != "compiler" and _log.isEnabledFor(logging.DEBUG)
        # Portable forms need known sizes, so kernels stay on for a backend that may lack them.
        if enabled.kernels or backend.allows_unknown_sizes:
            for kernel, is_differentiable in self.kernels.get(backend.name, ()):
                if is_differentiable or not watcher:
                    result = kernel(backend, *args, **options)
                    if result is not None:
                        if is_logged:
                            self._note(backend, f"a kernel in {_home(kernel)}")
                        return result
            if watcher and (self.rule or self.shape_rule):
                result = backend.adapt(self, args, options)
                if result is not None:
                    if is_logged:
                        self._note(backend, "its derivative rule")
                    return result
        if is_logged:
            self._note(backend, "its portable form")
        return self.portable(backend, *args, **options)

    def _note(self, backend: Backend, path: str) -> None:
        _log.debug("%s on %s: answered by %s", self.name, backend.name, path)

    def kernel(
        self, backend: str, *, device: str | None = None, differentiable: bool = False
    ) -> Callable[[F], F]:
        """Register a function with the same signature, which may return None to decline.

        `device` is a kind, such as "cpu" or "cuda". Only a `differentiable` kernel is given arrays
        that autograd or a compiler watches, and it must then give the right derivative itself.
        """

        def registered(kernel: F) -> F:
            @wraps(kernel)
            def on_device(backend: Backend, /, *args: Any, **options: Any) -> Any:
                return kernel(backend, *args, **options) if backend.is_on(device, args) else None

            entry = on_device if device else kernel, differentiable
            self.kernels.setdefault(backend, []).append(entry)
            return kernel

        return registered

    def vjp(self, rule: F) -> F:
        """Give the derivative as `rule(backend, g, y, *args)`, which is linear in `g`.

        `g` is the gradient of the result `y`: for a tuple of results, a tuple with None for those
        that are unused. The rule returns the gradients of the leading arguments, which may be
        broadcast. In place of one it may give a function that computes it on demand, or None to
        leave it to the portable form. If the rule names its `y` parameter `_`, the result is not
        saved.
        """
        self.rule, self.needs_result = rule, [*inspect.signature(rule).parameters][2] != "_"
        return rule

    def slopes(self, rule: F) -> F:
        """`vjp` for an elementwise function: `rule(backend, y, *args)` gives conjugate slopes."""

        def pulled(backend: Backend, g: Array, y: Array, *args: Array) -> list[Any]:
            y, *arrays = [x if x is None else without_half(backend, x) for x in (y, *args)]
            slopes = rule(backend, y, *arrays)
            return [None if slope is None else partial(_times, g, slope) for slope in slopes]

        self.rule, self.needs_result = pulled, [*inspect.signature(rule).parameters][1] != "_"
        self.is_elementwise = True
        return rule

    def recompute(self) -> None:
        """Save only the arguments, and run the portable form again for a gradient."""
        self.rule = recomputed

    def shape(self, rule: F) -> F:
        """Give the `Outline` of each result, for a portable form whose steps depend on sizes."""
        self.shape_rule = rule
        return rule

    def gradients(
        self,
        backend: Backend,
        g: Any,
        y: Any,
        args: Sequence[Any],
        options: Any,
        wanted: Container[int],
    ) -> dict[int, Array]:
        """The wanted gradients that the rule gives, keyed by the position of the argument."""
        assert self.rule is not None
        return {
            position: fitted(backend, _computed(gradient), args[position])
            for position, gradient in enumerate(self.rule(backend, g, y, *args, **options))
            if gradient is not None and position in wanted
        }


def _home(kernel: Function) -> str:
    return getattr(kernel, "func", kernel).__module__


def recomputed(*_: Any, **__: Any) -> tuple[()]:
    """The rule that leaves every argument to the portable form."""
    return ()


def _computed(x: Any) -> Array:
    return x() if callable(x) else x


def _times(g: Array, slope: Any) -> Array:
    return g * _computed(slope)


def like_first(backend: Backend, x: Array, *_: Any) -> Outline:
    """The shape rule for a result with the shape and dtype of the first argument."""
    return Outline(tuple(x.shape), x.dtype)


def register(backend: str, *kernels: Function, **how: Any) -> None:
    """Make each function a kernel of the primitive that has its name."""
    for kernel in kernels:
        PRIMITIVES[kernel.__name__].kernel(backend, **how)(kernel)


def without_backend(*kernels: Function) -> list[Function]:
    """Make kernels of functions that do not take `backend` as their first parameter."""

    def adapted(kernel: Function) -> Function:
        return wraps(kernel)(lambda _, *args, **options: kernel(*args, **options))

    return [adapted(kernel) for kernel in kernels]


primitive = Primitive
