"""A backend whose arrays are symbols, with as much of the standard as formulas use.

Some formulas stack a few terms along a short first axis. Such an array of terms is a single node
that depends on a loop counter, the "turn". Reducing that axis creates the loop.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

from .._dtypes import TRAITS
from .._primitives.backend import Backend, Watcher
from .._primitives.formulas import Special
from .._primitives.loops import Condition, Step
from .._primitives.primitive import register, without_backend
from .._types import Array, Device, DType
from .graph import Loop, Node, binary, cast, constant, in_order, loop, where

DTYPES = [name for name, traits in TRAITS.items() if traits.kind != "c" and not traits.is_half]
_UNARY = [
    "abs",
    "cos",
    "exp",
    "expm1",
    "floor",
    "log",
    "log1p",
    "log2",
    "round",
    "sin",
    "sqrt",
    "trunc",
]


@cache
def _turn(count: int) -> Node:
    return Node("turn", "int32", detail=count)


def _reduced(op: str, start: float, terms: Node, axis: int) -> Node:
    free = [x for x in in_order([terms]) if x in terms.varies_with]
    (turn,) = [x for x in free if x.op == "turn"]
    total = Node("variable", terms.dtype)
    # A running product adds a loop variable, whose `detail` holds its initial and next values.
    carried = {x: x.detail for x in free if x.op == "variable" and x.detail}
    carried[total] = constant(start, terms.dtype), binary(op, total, terms)
    starts, nexts = zip(*carried.values(), strict=True)
    return loop(Loop(turn.detail, turn, tuple(carried)), starts, nexts, True)[-1]


def _cumulative_prod(factors: Node, axis: int) -> Node:
    before = Node("variable", factors.dtype)
    product = before * factors
    before.detail = constant(1, factors.dtype), product
    return product


def _maximum(x: Node, y: Any) -> Node:
    return where((x < y) | (y != y) if isinstance(y, Node) else x < y, y, x)


def _minimum(x: Node, y: Any) -> Node:
    return where((x > y) | (y != y) if isinstance(y, Node) else x > y, y, x)


def _clip(x: Node, min: Any = None, max: Any = None) -> Node:
    x = x if min is None else _maximum(x, min)
    return x if max is None else _minimum(x, max)


def _full_like(x: Node, value: Any, dtype: str | None = None) -> Node:
    return constant(value, dtype or x.dtype)


def _unary(op: str, x: Node) -> Node:
    return Node(op, x.dtype, x)


def _take(table: Node, rows: Node) -> Node:
    return table.at_turn(_clip(rows, 0, len(table.detail) - 1))


_XP = SimpleNamespace(
    **{name: name for name in DTYPES},
    **{name: partial(_unary, name) for name in _UNARY},
    **{
        name: partial(binary, name)
        for name in ("add", "copysign", "divide", "hypot", "less_equal", "multiply", "pow")
    },
    any=lambda x: x,  # a graph describes one element, so there is nothing to reduce
    astype=cast,
    clip=_clip,
    cumulative_prod=_cumulative_prod,
    full_like=_full_like,
    isfinite=lambda x: _unary("abs", x) < math.inf,
    isinf=lambda x: _unary("abs", x) == math.inf,
    isnan=lambda x: x != x,
    maximum=_maximum,
    minimum=_minimum,
    ones_like=partial(_full_like, value=1),
    prod=partial(_reduced, "multiply", 1),
    real=lambda x: x,
    stack=lambda rows: Node("stacked", rows[0].dtype, _turn(len(rows)), *rows),
    sum=partial(_reduced, "add", 0),
    take=_take,
    where=where,
    zeros_like=partial(_full_like, value=0),
)


class Tracer(Backend):
    def has_dtype(self, name: str, device: Device) -> bool:
        return name in self.dtypes

    def default_dtype(self, kind: str, device: Device) -> DType:
        return "int32"  # formulas ask only for a dtype to index constant tables with

    def device(self, x: Array) -> Device:
        return None

    def is_lazy(self, x: Array) -> bool:
        return True

    def detach(self, x: Array) -> Array:
        return _unary("detach", x)

    def watcher(self, args: Sequence[Any]) -> Watcher:
        return "autograd"

    def adapt(self, primitive: Any, args: Sequence[Any], options: Mapping[str, Any]) -> Any:
        """Mark the value, so that its derivative is taken from the rule."""
        if not primitive.is_elementwise:
            return None
        y = primitive.run(self, args, options)
        return Node("with_rule", y.dtype, y, *args, detail=primitive)

    def from_python(self, values: Sequence[complex], dtype: DType, device: Device) -> Array:
        return Node("entry", dtype, _turn(len(values)), detail=tuple(values))

    def scalar(self, value: complex, dtype: DType, device: Device) -> Array:
        return constant(value, dtype)


TRACER = Tracer("tracer", _XP, _XP)


def long_formula(backend: Backend, function: Special[...], *arrays: Node) -> Node:
    return cast(function.formula(backend, *[cast(x, "float64") for x in arrays]), arrays[0].dtype)


def traced_loop(
    cond: Condition, body: Step, state: Sequence[Node], max_steps: int | None
) -> list[Node]:
    variables = tuple([Node("variable", x.dtype) for x in state])
    goes_on = cond(variables)
    nexts = [where(goes_on, *pair) for pair in zip(body(variables), variables, strict=True)]
    return loop(Loop(max_steps, Node("turn", "int32"), variables), state, nexts, goes_on)


def high_product(x: Node, y: Node | int, bits: int) -> Node:
    return binary("high_product", x, y)


def trace(formula: Callable[..., Any], *arguments: Any) -> list[Node]:
    """The results of `formula(backend, *arguments)`."""
    results = formula(TRACER, *arguments)
    return [results] if isinstance(results, Node) else list(results)


def inputs(*dtypes: str) -> list[Node]:
    return [Node("input", dtype) for dtype in dtypes]


register("tracer", long_formula, *without_backend(high_product, traced_loop), differentiable=True)
