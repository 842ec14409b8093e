"""Forward-mode differentiation of a graph. A node with no recorded change has a derivative of 0."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .._dtypes import TRAITS
from .._primitives.primitive import Primitive
from .graph import Loop, Node, binary, cast, constant, in_order, loop, rebuilt, where
from .tracer import TRACER, inputs

_xp = TRACER.xp


def _of_polynomial(y: Node, x: Node) -> Any:
    derived = tuple([power * c for power, c in enumerate(y.detail)][1:])
    return Node("polynomial", y.dtype, x, detail=derived) if len(derived) > 1 else derived[0]


def _sign(x: Node) -> Node:
    return binary("copysign", 1.0, x)


# For each operand: the change of the result `y`, given the change `d` of that operand.
_RULES: dict[str, Sequence[Callable[..., Node]]] = {
    "abs": [lambda d, y, x: where(x == 0, 0.0, d * _sign(x))],
    "add": [lambda d, y, a, b: d, lambda d, y, a, b: d],
    "cast": [lambda d, y, x: cast(d, y.dtype)],
    "copysign": [lambda d, y, a, b: d * _sign(a) * _sign(b), lambda d, y, a, b: 0 * _sign(b)],
    "cos": [lambda d, y, x: d * -_xp.sin(x)],
    "divide": [lambda d, y, a, b: d / b, lambda d, y, a, b: d / b * -y],
    "exp": [lambda d, y, x: d * y],
    "expm1": [lambda d, y, x: d * _xp.exp(x)],
    "hypot": [lambda d, y, a, b: d * (a / y), lambda d, y, a, b: d * (b / y)],
    "log": [lambda d, y, x: d / x],
    "log1p": [lambda d, y, x: d / (1 + x)],
    "log2": [lambda d, y, x: d / x / math.log(2)],
    "multiply": [lambda d, y, a, b: d * b, lambda d, y, a, b: d * a],
    "negative": [lambda d, *_: -d],
    "polynomial": [lambda d, y, x: d * _of_polynomial(y, x)],
    "pow": [
        lambda d, y, a, b: d * where(b == 0, 0.0, b * _xp.pow(a, b - 1)),
        lambda d, y, a, b: d * where(y == 0, 0.0, y * _xp.log(a)),
    ],
    "sin": [lambda d, y, x: d * _xp.cos(x)],
    "sqrt": [lambda d, y, x: d / (2 * y)],
    "subtract": [lambda d, *_: d, lambda d, *_: -d],
}
_FLAT = ("detach", "floor", "round", "trunc")


def slope(output: Node, x: Node) -> Node:
    changes = {x: constant(1, x.dtype)}
    _extend(changes, [output])
    return changes.get(output, constant(0, output.dtype))


def _extend(changes: dict[Node, Node], outputs: Sequence[Node]) -> None:
    finals: dict[Node, list[Node]] = {}
    for node in in_order(outputs):
        if node.op == "result" and node.operands[0] in finals:
            if _is_real(node):
                changes[node] = finals[node.operands[0]][node.detail]
        elif not any(x in changes for x in node.operands) or node.op in _FLAT:
            continue
        elif node.op == "loop":
            finals[node] = _through_loop(changes, node)
        elif node.op == "with_rule":
            changes[node] = _by_rule(changes, node)
        elif node.op == "where":
            condition, *sides = node.operands
            changes[node] = where(condition, *[changes.get(x, 0.0) for x in sides])
        elif _is_real(node):
            pairs = zip(_RULES[node.op], node.operands, strict=True)
            terms = [rule(changes[x], node, *node.operands) for rule, x in pairs if x in changes]
            changes[node] = sum(terms[1:], terms[0])


def _by_rule(changes: dict[Node, Node], y: Node) -> Node:
    """The change of `y`, by its primitive's derivative rule.

    The rule is traced on fresh inputs, since one real argument may depend on another.
    """
    given = y.operands
    fresh = inputs(*[x.dtype for x in given])
    wanted = [(n, changes[x]) for n, x in enumerate(given[1:]) if x in changes]
    terms = [gradient(y.detail, n, change, *fresh) for n, change in wanted]
    return rebuilt([sum(terms[1:], terms[0])], dict(zip(fresh, given, strict=True)))[0]


def _through_loop(changes: dict[Node, Node], whole: Node) -> list[Node]:
    """The same loop, which carries the change of each variable too."""
    most_turns, turn, variables = whole.detail
    starts, nexts = whole.operands[: len(variables)], whole.operands[len(variables) : -1]
    added = [Node("variable", x.dtype) for x in variables]
    inner = changes | {x: d for x, d in zip(variables, added, strict=True) if _is_real(x)}
    _extend(inner, nexts)
    starts, nexts = [
        (*[inner.get(x, constant(0, x.dtype)) for x in values], *values)
        for values in (starts, nexts)
    ]
    return loop(Loop(most_turns, turn, (*added, *variables)), starts, nexts, whole.operands[-1])


def _is_real(x: Node) -> bool:
    return TRAITS[x.dtype].is_inexact


def gradient(function: Primitive[..., Any], position: int, g: Node, y: Node, *args: Node) -> Node:
    """One argument's gradient for an elementwise primitive, by its rule or else its formula."""
    assert function.rule is not None
    given = [*function.rule(TRACER, g, y, *args), *[None] * len(args)][position]
    if given is None:
        return g * slope(function.run(TRACER, args, {}), args[position])
    return given() if callable(given) else given  # type: ignore[no-any-return]
