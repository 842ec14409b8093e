"""One case of the benchmark, and how it becomes a pair of calls on a backend."""

from __future__ import annotations

import functools
import importlib
import inspect
import operator
import pkgutil
from collections.abc import Callable
from typing import Any

import numpy as np

import xops

from . import rows
from .data import Data, Source
from .targets import Target

Call = Callable[[], Any]
Function = str | Callable[..., Any]


class Row:
    """A call to time, such as ``Row("diff", "n=4", normal(), n=4)``.

    `args` and any keywords not listed here go to the op. `Data` recipes among them, also inside
    lists and tuples, are made at the size in hand. A call with no array is given the backend's
    device, and a `dtype` name becomes the backend's dtype.

    Parameters
    ----------
    op : str
        The function's name, dotted if need be: a top-level xops function, or else the namespace's.
    label : str
        What sets this row apart from the op's others.
    call : callable, optional
        xops's side, if it is not simply `op`: ``lambda xp, x, i: xp.at(x, i).get()``.
    native, numpy, torch : str, callable or None
        The backend's side, for both libraries or for one; by default, its function named `op`.
        A callable gets the library, `args`, and those keywords that it names (or `device`):
        ``lambda torch, x, n: torch.diff(x, n)``. With None, xops is timed alone.
    jax : str, callable or None
        The same for ``jax.numpy``; by default, NumPy's side if that is a name it has. A row with
        none is left out. If the op takes `size`, both sides get the length of NumPy's result.
    view : bool or str
        The result is a view, on both libraries or on the one named.
    tiny : bool
        The inputs are small and fixed: time it at no other size.
    agree : callable, optional
        ``agree(ours, native)`` replaces the default comparison. Arrays arrive as NumPy's.
    differs : str or dict, optional
        Why native's answer is not comparable; a dict gives the reason for one library alone.
    """

    def __init__(
        self,
        op: str,
        label: str,
        /,
        *args: Any,
        call: Callable[..., Any] | None = None,
        native: Function | None = "",
        numpy: Function | None = "",
        torch: Function | None = "",
        jax: Function | None = "",
        view: bool | str = False,
        tiny: bool = False,
        agree: Callable[[Any, Any], bool] | None = None,
        differs: str | dict[str, str] = "",
        **kwargs: Any,
    ) -> None:
        self.op, self.name = op, f"{op}, {label}" if label else op
        self.args, self.kwargs, self.call = args, kwargs, call
        self.tiny, self.agree = tiny, agree

        shared = op if native == "" else native
        own = {"numpy": numpy, "torch": torch}
        self.natives = {name: shared if f == "" else f for name, f in own.items()}
        by_name = self.natives["numpy"] if isinstance(self.natives["numpy"], str) else None
        self.natives["jax"] = by_name if jax == "" else jax
        self.views = {name for name in own if view in (True, name)}
        self.differs = (
            differs if isinstance(differs, dict) else dict.fromkeys(self.natives, differs)
        )

    def suits(self, target: Target) -> bool:
        """Under a compiler, a row needs a native function, and overhead is not at issue."""
        if not target.compiles:
            return True
        native = self.natives[target.library_name]
        if isinstance(native, str):
            native = functools.reduce(
                lambda module, name: getattr(module, name, None), native.split("."), target.library
            )
        return native is not None and not self.tiny

    def bind(self, target: Target, n: int) -> tuple[Call, Call | None, int]:
        """Make the inputs, and return xops's call, the native call and the inputs' bytes."""
        inputs = _Inputs(self.args, target, n)
        args = [inputs.place(inputs.argument(i)) for i in range(len(self.args))]
        kwargs = {
            name: inputs.place(inputs.make(value, position))
            for position, (name, value) in enumerate(self.kwargs.items(), len(args))
        }
        if isinstance(kwargs.get("dtype"), str):
            kwargs["dtype"] = getattr(target.library, kwargs["dtype"])
        if target.compiles and _takes_size(self.op):
            result = self.bind(Target(), n)[0]()
            first = result[0] if isinstance(result, tuple) else result
            kwargs["size"] = max(first.shape[kwargs.get("axis", 0)], 1)

        xp = xops.namespace(target.library)
        device = {} if inputs.sizes else {"device": target.device}
        if self.call:
            ours = _bind(self.call, xp, args, kwargs, target)
        elif inspect.isroutine(getattr(xops, self.op, None)):
            placement = device and {"xp": xp, **device}
            ours = _bind(self.op, xops, args, kwargs | placement, target)
        else:
            ours = _bind(self.op, xp, args, kwargs | device, target)

        native = self.natives[target.library_name]
        native_kwargs = kwargs | device if target.library_name == "torch" else kwargs
        if target.compiles:  # jax.numpy takes no list of numbers
            args = [np.array(x) if _is_list_of_numbers(x) else x for x in args]
        theirs = native and _bind(native, target.library, args, native_kwargs, target)
        return target.prepared(ours), theirs and target.prepared(theirs), sum(inputs.sizes)


def _is_list_of_numbers(value: Any) -> bool:
    return isinstance(value, list) and isinstance(value[0], int | float)


def _takes_size(op: str) -> bool:
    function = getattr(xops, op, None)
    return inspect.isroutine(function) and "size" in inspect.signature(function).parameters


def _bind(f: Function, module: Any, args: list, kwargs: dict[str, Any], target: Target) -> Call:
    if isinstance(f, str):
        return functools.partial(operator.attrgetter(f)(module), *args, **kwargs)
    offered = {"device": target.device, **kwargs}
    named = list(inspect.signature(f).parameters)[1 + len(args) :]
    return functools.partial(f, module, *args, **{k: offered[k] for k in named if k in offered})


class _Inputs:
    """Makes a row's arguments, the same on every backend and in every run."""

    def __init__(self, recipes: tuple[Any, ...], target: Target, n: int) -> None:
        self._recipes, self._target, self._n = recipes, target, n
        self._made: dict[int, Any] = {}
        self.sizes: list[int] = []

    def argument(self, position: int) -> Any:
        if position not in self._made:
            self._made[position] = self.make(self._recipes[position], position)
        return self._made[position]

    def make(self, recipe: Any, position: int) -> Any:
        source = Source(self._n, np.random.default_rng(position), self.argument)
        return map_leaves(lambda x: x.make(source) if isinstance(x, Data) else x, recipe)

    def place(self, value: Any) -> Any:
        return map_leaves(self._place, value)

    def _place(self, x: Any) -> Any:
        if not isinstance(x, np.ndarray):
            return x
        self.sizes.append(x.nbytes)
        return self._target.array(x)


def map_leaves(f: Callable[[Any], Any], value: Any) -> Any:
    """Apply `f` inside nested lists and tuples. Named tuples become plain ones."""
    if not isinstance(value, list | tuple):
        return f(value)
    mapped = [map_leaves(f, item) for item in value]
    return mapped if isinstance(value, list) else tuple(mapped)


def families() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(rows.__path__) if module.name[0] != "_"]


def load_rows(family: str) -> list[Row]:
    return importlib.import_module(f"{rows.__name__}.{family}").ROWS
