"""Porting functions that have no source, as from `exec` or the REPL before Python 3.13.

Such a function cannot be rewritten, so its own bytecode runs, with no hooks. Instead, its
arguments, globals and closure are lent to it. The generated `__init__` of a dataclass has no source
either, and is imitated here.
"""

import builtins
import dataclasses
import sys
from functools import partial
from types import CellType, FunctionType
from typing import Any

from ..._call import signature_of
from .._storage.hosting import Function
from .._storage.scope import Run, callee
from .members import default_set, set_attribute
from .origins import Origin, as_shared, exported, origin_of, shared
from .reach import swept
from .touching import touch

_IDENTITY = ("__name__", "__package__", "__spec__", "__file__", "__loader__")


def without_source(f: FunctionType, run: Run) -> Function:
    """What to call in place of `f`, which has no twin."""
    code = f.__code__
    if not code.co_qualname.startswith("__create_fn__") and "__dataclass_" not in repr(
        code.co_freevars
    ):
        return partial(_call, f, run)
    return partial(_initialise, f) if code.co_name == "__init__" else f


def _initialise(generated: FunctionType, x: Any, /, *args: Any, **options: Any) -> None:
    """What the `__init__` of a dataclass does, with its factories and `__post_init__` ported."""
    owner: Any = next(k for k in type(x).__mro__ if vars(k).get("__init__") is generated)
    signature = signature_of(generated)
    try:
        given, extras = signature.bind(x, *args, **options).arguments, []
    except TypeError:
        generated(x, *args, **options)  # for its own error
        raise
    store = default_set if owner.__dataclass_params__.frozen else set_attribute
    real = {field.name for field in dataclasses.fields(owner)}
    for name, field in owner.__dataclass_fields__.items():
        value = given.get(name, field.default)
        if name not in given and field.default_factory is not dataclasses.MISSING:
            value = callee(field.default_factory)()
        if name not in real:
            extras += [value] * (name in signature.parameters)
        elif (
            value is not dataclasses.MISSING
            and name in generated.__code__.co_names + generated.__code__.co_consts
        ):
            store(x, name, value)
    if hasattr(owner, "__post_init__"):
        callee(x.__post_init__)(*extras)


class _Variables(dict[str, Any]):
    """A module's globals, each lent when it is read.

    Python looks a name up in a function's globals and then in its builtins, and only the builtins
    may compute their answers. So this object serves as the builtins. The globals are the almost
    empty dict `stores`, which catches assignments.
    """

    def __init__(self, original: dict[str, Any], lend: Function) -> None:
        super().__init__(vars(builtins), __import__=self._import, globals=lambda: original)
        self._original, self._lend = original, lend
        self.stores = {name: original[name] for name in _IDENTITY if name in original}
        self.stores["__builtins__"] = self
        self.containers: dict[int, Any] = {}

    def __getitem__(self, name: str) -> Any:
        self.flush()
        if name not in self._original:
            return self._super if name == "super" else self._builtin(super().__getitem__(name))
        x = self._original[name]
        if isinstance(x, (list, dict)):
            self.containers[id(x)] = x
        return self._lend(shared(x))

    def flush(self) -> None:
        """Move the function's assignments from `stores` to the real module."""
        for name in [name for name in self.stores if not name.startswith("__")]:
            self._original[name] = exported(touch(self.stores.pop(name)))

    def _builtin(self, x: Any) -> Any:
        return self._lend(x) if x in (type, id) else x

    def _import(self, name: str, _: Any = None, *args: Any, **options: Any) -> Any:
        return self._lend(builtins.__import__(name, self._original, *args, **options))

    def _super(self, *args: Any) -> Any:
        frame = sys._getframe(1)
        args = args or [frame.f_locals[name] for name in ("__class__", frame.f_code.co_varnames[0])]  # type: ignore[assignment]
        return self._lend(super(*map(touch, args)))


def _call(f: FunctionType, run: Run, /, *args: Any, **options: Any) -> Any:
    """Run the bytecode of `f` with lent variables, and then write its assignments back."""
    lend = run.port.lent
    variables = _Variables(f.__globals__, lend)
    cells = [(cell, *_lent_cell(cell, lend)) for cell in f.__closure__ or ()]
    defaults = f.__defaults__ and tuple(map(lend, f.__defaults__))
    own = FunctionType(
        f.__code__, variables.stores, None, defaults, tuple([c for _, c, _ in cells])
    )
    own.__kwdefaults__ = f.__kwdefaults__

    def enters(x: Any) -> bool:
        """The code reads a container's items with no hook, so they are lent in place."""
        if origin_of(x, run) is Origin.SHARED:
            return False
        run.written[id(x)] = x
        return True

    args, options = swept((args, options), lend, enters)
    try:
        return own(*args, **options)
    finally:
        variables.flush()
        for x in variables.containers.values():
            swept(x, as_shared, lambda y: isinstance(y, (list, dict)))
        for cell, lent, before in cells:
            if lent is not cell and lent.cell_contents is not before:
                cell.cell_contents = exported(touch(lent.cell_contents))


def _lent_cell(cell: CellType, lend: Function) -> tuple[CellType, Any]:
    """A cell that holds the lent contents of `cell`, and those contents."""
    try:
        x = cell.cell_contents
    except ValueError:
        return cell, None
    y = lend(shared(x))
    return cell if y is x else CellType(y), y
