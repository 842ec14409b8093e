"""The steps of a formula for one element. A node stands in for an array while a formula runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._dtypes import PYTHON_TYPES, TRAITS, promote_traits, promote_weak

COMPARISONS = ("less", "less_equal", "equal", "not_equal")


class Loop(NamedTuple):
    """The `detail` of a loop node.

    The node's operands are the variables' initial values, their next values, and the condition to
    continue. `turn` is the iteration counter.
    """

    most_turns: int | None
    turn: Node
    variables: tuple[Node, ...]


def _operator(op: str, *, swapped: bool = False) -> Callable[[Node, Any], Node]:
    return lambda x, y: binary(op, y, x) if swapped else binary(op, x, y)


class Node:
    """One step of a formula. `op` is the name of the standard's function, if there is one."""

    def __init__(self, op: str, dtype: str, *operands: Node, detail: Any = None) -> None:
        self.op, self.dtype, self.operands, self.detail = op, dtype, operands, detail
        self.varies_with: frozenset[Node] = frozenset().union(*[x.varies_with for x in operands])
        """The counters and variables of enclosing loops on which this node depends."""
        if op in ("turn", "variable"):
            self.varies_with = frozenset([self])
        elif op == "loop":
            self.varies_with -= {detail.turn, *detail.variables}

    __add__, __radd__ = _operator("add"), _operator("add", swapped=True)
    __sub__, __rsub__ = _operator("subtract"), _operator("subtract", swapped=True)
    __mul__, __rmul__ = _operator("multiply"), _operator("multiply", swapped=True)
    __truediv__, __rtruediv__ = _operator("divide"), _operator("divide", swapped=True)
    __and__, __rand__ = _operator("and"), _operator("and", swapped=True)
    __or__, __ror__ = _operator("or"), _operator("or", swapped=True)
    __xor__, __lshift__, __rshift__ = map(_operator, ["xor", "left_shift", "right_shift"])
    __floordiv__, __mod__ = _operator("quotient"), _operator("rest")  # of positive integers only
    __lt__, __gt__ = _operator("less"), _operator("less", swapped=True)
    __le__, __ge__ = _operator("less_equal"), _operator("less_equal", swapped=True)
    __eq__, __ne__ = _operator("equal"), _operator("not_equal")  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __neg__(self) -> Node:
        return Node("negative", self.dtype, self)

    def __abs__(self) -> Node:
        return Node("abs", self.dtype, self)

    def __invert__(self) -> Node:
        return self.operands[0] if self.op == "not" else Node("not", "bool", self)

    def __pow__(self, power: Any) -> Node:
        if type(power) is int and power > 0:
            return self if power == 1 else self ** (power - 1) * self
        return binary("pow", self, power)

    def __bool__(self) -> bool:
        raise TypeError("a traced formula cannot branch on a value; use where instead")

    def __getitem__(self, key: tuple[Any, Any]) -> Node:
        """Pick one term of an array of terms (see `tracer`). Adding an axis changes nothing."""
        return self if key[1] is None else self.at_turn(constant(key[0], "int32"))

    def at_turn(self, position: Node) -> Node:
        (turn,) = [x for x in self.varies_with if x.op == "turn"]
        return rebuilt([self], {turn: position})[0]


def constant(value: Any, dtype: str) -> Node:
    convert = {"b": bool, "f": float}.get(TRAITS[dtype].kind, int)
    return Node("constant", dtype, detail=convert(value))


def cast(x: Any, dtype: str) -> Node:
    if not isinstance(x, Node):
        return constant(x, dtype)
    # Compilers vectorise a select, but not a cast from bool.
    if x.dtype == "bool" != dtype:
        return where(x, constant(1, dtype), constant(0, dtype))
    return x if x.dtype == dtype else Node("cast", dtype, x)


def promoted(*values: Any) -> list[Node]:
    traits = promote_traits(*[TRAITS[x.dtype] for x in values if isinstance(x, Node)])
    for x in values:
        if not isinstance(x, Node):
            traits = promote_weak(traits, TRAITS[PYTHON_TYPES[type(x)]])
    return [cast(x, traits.name) for x in values]


def binary(op: str, first: Any, second: Any) -> Node:
    x, y = promoted(first, second)
    if op == "multiply" and (x.op, x.detail) == ("constant", 1):
        return y
    if op == "add" and (x.op, y.op, x.dtype) == ("multiply", "constant", "float64"):
        # Recognise a step of Horner's rule: one polynomial node runs faster than separate steps.
        total, point = x.operands
        if total.op == "constant":
            return Node("polynomial", x.dtype, point, detail=(y.detail, total.detail))
        if total.op == "polynomial" and total.operands[0] is point:
            return Node("polynomial", x.dtype, point, detail=(y.detail, *total.detail))
    return Node(op, "bool" if op in COMPARISONS else x.dtype, x, y)


def where(condition: Node | bool, first: Any, second: Any) -> Node:
    x, y = promoted(first, second)
    if isinstance(condition, Node):
        return Node("where", x.dtype, condition, x, y)
    return x if condition else y


def loop(how: Loop, starts: Sequence[Node], nexts: Sequence[Node], goes_on: Any) -> list[Node]:
    """The final values of the variables. The loop ends once `goes_on` holds for no element."""
    whole = Node("loop", "bool", *starts, *nexts, cast(goes_on, "bool"), detail=how)
    return [Node("result", x.dtype, whole, detail=n) for n, x in enumerate(how.variables)]


def in_order(
    outputs: Iterable[Node], needs: Callable[[Node], Iterable[Node]] = lambda x: x.operands
) -> Iterator[Node]:
    """Each node once, after all that it needs. A graph can be too deep for recursion."""
    seen: set[Node] = set()
    path: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(outputs))]
    while path:
        node, pending = path[-1]
        following = next((x for x in pending if x not in seen), None)
        if following is not None:
            seen.add(following)
            path.append((following, iter(needs(following))))
        else:
            path.pop()
            if node is not None:
                yield node


def rebuilt(outputs: Sequence[Node], replacements: Mapping[Node, Node]) -> list[Node]:
    """The graph with some leaves replaced. All that does not depend on them is shared."""
    new = dict(replacements)
    for node in in_order(outputs):
        if any(x in new for x in node.operands):
            operands = [new.get(x, x) for x in node.operands]
            if node.op == "stacked" and operands[0].op == "constant":
                new[node] = operands[1 + operands[0].detail]
            else:
                new[node] = Node(node.op, node.dtype, *operands, detail=node.detail)
    return [new.get(x, x) for x in outputs]


def simplified(outputs: Sequence[Node]) -> list[Node]:
    """The graph with common subexpressions merged, and `detach` and `with_rule` nodes removed."""
    new: dict[Node, Node] = {}
    known: dict[Any, Node] = {}
    for node in in_order(outputs):
        operands = [new[x] for x in node.operands]
        if node.op in ("detach", "with_rule"):
            new[node] = operands[0]
        elif not operands and node.op != "constant":
            new[node] = node
        else:
            key = node.op, node.dtype, repr(node.detail), *map(id, operands)
            new[node] = known.setdefault(
                key, Node(node.op, node.dtype, *operands, detail=node.detail)
            )
    return [new[x] for x in outputs]
