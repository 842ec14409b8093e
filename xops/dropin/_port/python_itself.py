"""What ported code calls in place of Python's builtins and standard library.

Compiled functions such as `sum`, `map` and `getattr` would bypass the hooks, and run special
methods and callbacks unported. Others, such as `float`, would lose a gradient. `FORMS` maps each of
them to a replacement.
"""

import bisect
import concurrent.futures
import functools
import heapq
import itertools
import math
import multiprocessing.pool
import operator
import pickle
import statistics
import sys
import threading
from collections import deque
from contextvars import copy_context
from functools import partial
from types import BuiltinFunctionType
from typing import Any

import numpy as np

from .._numpy import creation, python_math
from .._storage.array import Value
from .._storage.hosting import Function, call_on_host, hosted
from .._storage.refusal import refusal
from .._storage.scope import Run, callee
from .._storage.values import arrays_in, as_value, carries_gradient, is_transformed, on_host
from . import hooks, members
from .members import MISSING
from .origins import opened, reached, stored
from .reach import backend_arrays
from .sources import twin
from .touching import SIMPLE, touch

_STORING = {"append", "appendleft", "extend", "extendleft", "insert", "setdefault", "update"}
_STORING |= {"__setitem__", "__iadd__", "__ior__"}
_READING = {"get", "setdefault", "__getitem__"}
_OPENING = {"copy", "items", "values", "__iter__"}
_OBJECTS_SEARCHED = 100_000


def method(f: Any, run: Run) -> Function:
    """Wrap a compiled method, such as `list.append`, to track the origins of what it handles."""
    owner, name = f.__self__, f.__name__
    if name == "sort" and isinstance(owner, list):
        return _with_key(f)
    is_search = name in ("count", "index", "remove") and type(owner) in (list, tuple)
    if is_search and (items := hooks.comparable(owner)) is not owner:
        if name == "remove":
            return lambda x, /: owner.__delitem__(items.index(x))
        return getattr(items, name)  # type: ignore[no-any-return]
    if id(owner) not in run.origins:
        return f  # type: ignore[no-any-return]

    def call(*args: Any, **options: Any) -> Any:
        if name in _STORING:
            args = (list(hooks.iterated(args[0])),) if name.startswith("extend") else args
            args, options = stored(owner, (args, options))
        elif name in _OPENING:
            opened(owner, run)
        result = f(*args, **options)
        return reached(result, owner) if name in _READING else result

    return call


def _callback(f: Any) -> Any:
    """Port a function that compiled code will call, perhaps later and in another thread."""
    if not callable(f):
        return f
    context = copy_context()

    def call(*args: Any, **options: Any) -> Any:
        return touch(callee(f)(*map(touch, args), **options))

    return lambda *args, **options: context.copy().run(call, *args, **options)


def _with_key(f: Function) -> Function:
    """Wrap a function such as `sorted`, to port its iterable and its `key`."""

    def call(*args: Any, **options: Any) -> Any:
        args = (_touched(args[0]),) if len(args) == 1 else args
        return f(
            *args, **options | ({"key": _callback(options["key"])} if "key" in options else {})
        )

    return call


def _touched(xs: Any) -> Any:
    return map(touch, hooks.iterated(xs))


def _iterating(f: Function) -> Function:
    """Wrap a function whose positional arguments are all iterables."""

    def call(*args: Any, **options: Any) -> Any:
        return f(*map(hooks.iterated, args), **options)

    return call


def _mapping(f: Function, iterables: int | None = None) -> Function:
    """Wrap a function such as `map`, which takes a function and then iterables.

    `iterables` says how many arguments after the first are iterables. By default they all are.
    """

    def call(function: Any, /, *args: Any, **options: Any) -> Any:
        own = [*map(hooks.iterated, args[:iterables])]
        return f(_callback(function), *own, *args[len(own) :], **options)

    return call


def _check_thread_may_have(*roots: Any) -> None:
    """Refuse to pass a transform's arrays to another thread.

    A transform's state belongs to one thread, so another would silently drop the gradient.
    """
    for x in backend_arrays(roots, _OBJECTS_SEARCHED):
        if x is not None and is_transformed(as_value(x)):
            raise refusal(
                "another thread would lose the gradient or the trace of a transformed array",
                "do the work in this thread",
            )


def _submitting(f: Function) -> Function:
    """Wrap a method of a thread pool, so that the submitted function runs ported."""

    def submit(pool: Any, function: Any, /, *args: Any, **options: Any) -> Any:
        _check_thread_may_have(function, args, options)
        return f(pool, _callback(function), *args, **options)

    return submit


def _start(thread: Any) -> None:
    """`Thread.start`, with the thread's `run` method ported."""
    _check_thread_may_have(thread)
    run = type(thread).run
    is_pythons = run is threading.Thread.run
    vars(thread)["run"] = partial(_callback(twin(run) if is_pythons else run), thread)
    threading.Thread.start(thread)


def _sum(xs: Any, /, start: Any = 0) -> Any:
    items = xs if type(xs) is range else list(hooks.iterated(xs))
    if type(start) in SIMPLE and (type(xs) is range or SIMPLE.issuperset(map(type, items))):
        return sum(items, start)
    return functools.reduce(hooks.OPERATORS["Add"][1], items, start)


def _getattr(x: Any, name: str, /, *default: Any) -> Any:
    if not isinstance(name, str) or len(default) > 1:
        return getattr(x, name, *default)
    try:
        return members.attribute(x, name)
    except AttributeError:
        if not default:
            raise
        return default[0]


def _next(steps: Any, /, *default: Any) -> Any:
    try:
        return hooks.next_of(steps)
    except StopIteration:
        if not default:
            raise
        return default[0]


def _vars(*args: Any) -> Any:
    """`vars`, whose result has the object's origin, since a write to it changes the object."""
    if not args:
        return sys._getframe(1).f_locals
    return reached(vars(*args), args[0])


def _type(*args: Any, **options: Any) -> Any:
    """`type`, which for a wrapper gives the class that it imitates."""
    is_array = len(args) == 1 and issubclass(type(args[0]), Value)
    return args[0].__class__ if is_array else type(*args, **options)


def _float(*args: Any) -> Any:
    """A tracked value stays an array, so that it keeps its gradient."""
    if len(args) != 1 or type(x := args[0]) in (float, int, str):
        return float(*args)
    return python_math.as_float(x) if issubclass(type(x), Value) else _FLOAT(x)


_FLOAT = hooks.by_special(float, "__float__")


def _complex(*args: Any, **options: Any) -> Any:
    """Tracked scalars in double precision give a complex128, which keeps their gradients."""
    scalars = [x for x in args if isinstance(x, Value) and not x.ndim and x.dtype.char in "dD"]
    if options or not any(map(carries_gradient, scalars)):
        return complex(*args, **options)
    real, imag = args if len(args) > 1 else (*args, 0)
    return creation.asarray(real, complex)[()] + imag * 1j


def _storing(f: Function) -> Function:
    """Wrap a function such as `heappush`, which stores its second argument in its first."""
    return lambda holder, x, /, *args, **options: f(holder, stored(holder, x), *args, **options)


def _pickling(f: Function) -> Function:
    """Wrap `pickle.dump` or `pickle.dumps`, to refuse arrays that would lose a gradient."""

    def call(obj: Any, *args: Any, **options: Any) -> Any:
        for x in backend_arrays([obj], _OBJECTS_SEARCHED):
            if x is not None and carries_gradient(x := as_value(x)):
                on_host(x, "pickling")
        return f(obj, *args, **options)

    return call


def _statistic(f: Function, formula: Function) -> Function:
    """Wrap a function of `statistics`, to use NumPy's `formula` on tracked data.

    The module itself computes in exact fractions, which have no gradient.
    """

    def call(data: Any, /, *args: Any, **options: Any) -> Any:
        data = list(_touched(data))
        if args or options or not any(carries_gradient(as_value(x)) for x in arrays_in(data)):
            return call_on_host(f, (data, *args), options, "if untracked")
        return callee(formula)(data)

    return call


_STATISTICS: dict[Function, Function] = {
    statistics.mean: np.mean,
    statistics.fmean: np.mean,
    statistics.pstdev: np.std,
    statistics.pvariance: np.var,
    statistics.stdev: partial(np.std, ddof=1),
    statistics.variance: partial(np.var, ddof=1),
}
_POOL, _EXECUTOR = multiprocessing.pool.ThreadPool, concurrent.futures.ThreadPoolExecutor

FORMS: dict[Any, Function] = {
    # The first two rows stay as they are. Some must run in the caller's own frame, and the rest
    # are listed so that `follow` returns quickly for them.
    **{f: f for f in (super, locals, globals, dir, eval, exec, isinstance, range, print)},
    **{f: f for f in (str, dict, slice, issubclass, callable, repr, id, ValueError, TypeError)},
    **dict(hooks.OPERATORS.values()),
    **{
        f: python_math.counterpart(f) for f in vars(math).values() if type(f) is BuiltinFunctionType
    },
    **{f: hooks.by_special(f, f"__{f.__name__}__") for f in (len, abs, iter, operator.abs)},
    **{f: _iterating(f) for f in (list, tuple, zip, any, all, itertools.chain, itertools.product)},
    **{f: _with_key(f) for f in (sorted, min, max)},
    **{f: _mapping(f) for f in (map, filter, itertools.starmap)},
    **{f: _storing(f) for f in (heapq.heappush, bisect.insort, list.append, deque.append)},
    **{f: _pickling(f) for f in (pickle.dump, pickle.dumps)},
    **{f: hosted(f, "if untracked") for f in (bytearray, memoryview)},
    **{f: _submitting(f) for f in (_EXECUTOR.submit, _EXECUTOR.map)},
    **{f: _statistic(f, formula) for f, formula in _STATISTICS.items()},
    enumerate: lambda iterable, start=0: enumerate(hooks.iterated(iterable), start),
    functools.reduce: _mapping(functools.reduce, 1),
    threading.Thread.start: _start,
    complex: _complex,
    float: _float,
    getattr: _getattr,
    hasattr: lambda x, name, /: _getattr(x, name, MISSING) is not MISSING,
    next: _next,
    setattr: members.set_attribute,
    sum: _sum,
    type: _type,
    vars: _vars,
    object.__getattribute__: lambda x, name, /: touch(members.default_attribute(x, name)),
    object.__setattr__: members.default_set,
    operator.getitem: hooks.item,
    operator.setitem: hooks.set_item,
    property.__get__: lambda own, x, _=None, /: own if x is None else callee(own.fget)(x),
}
for _name in ("apply", "apply_async", "imap", "imap_unordered", "map", "map_async", "starmap"):
    # A process pool has these same methods, but pickles its functions, so it is left alone.
    _shared = getattr(_POOL, _name)
    FORMS[_shared] = lambda pool, *args, f=_shared, **options: (
        _submitting(f) if isinstance(pool, _POOL) else f
    )(pool, *args, **options)
