"""The order of a graph's steps, and which of them can be skipped.

In Python, a formula computes both sides of each `where`. In C++, each step has a guard: the
conditions that all its uses share. The step is skipped if no element in the current batch meets
them.
"""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby
from typing import NamedTuple

from .graph import Node, in_order

_ROUTINES = {"cos", "exp", "expm1", "high_product", "hypot", "log", "log1p", "log2", "pow", "sin"}
_LEAST_SAVING = 12  # in simple steps; a branch that skips less is not worth taking


class Condition(NamedTuple):
    mask: Node
    holds: bool


Guard = frozenset[Condition]


class Block(NamedTuple):
    """One call, or some simple steps."""

    guard: Guard
    steps: list[Node]


def is_call(x: Node) -> bool:
    return x.op in _ROUTINES or x.op == "loop" or (x.op == "polynomial" and len(x.detail) > 2)


def operands(x: Node) -> Sequence[Node]:
    """The operands of a step. For a loop, they are its starts and the invariants that it reads."""
    if x.op != "loop":
        return x.operands
    own, count = {x.detail.turn, *x.detail.variables}, len(x.detail.variables)
    reached = in_order(x.operands[count:], lambda y: operands(y) if own & y.varies_with else ())
    return [*x.operands[:count], *[y for y in reached if not own & y.varies_with]]


def blocks(outputs: Sequence[Node], given: Container[Node]) -> list[Block]:
    """The blocks of steps, in order, that compute `outputs` from the `given` nodes."""

    def is_step(x: Node) -> bool:
        return x not in given and x.op != "constant"

    steps = list(filter(is_step, in_order(outputs, lambda x: operands(x) if is_step(x) else ())))
    guards, rank = _guards(steps, outputs), {x: position for position, x in enumerate(steps)}

    def needs(x: Node) -> list[Node]:
        masks = sorted(filter(is_step, [mask for mask, _ in guards[x]]), key=rank.__getitem__)
        return [*masks, *filter(is_step, operands(x))]

    ordered = in_order(filter(is_step, outputs), needs)
    runs = groupby(ordered, lambda x: (guards[x], is_call(x) and id(x)))
    return _merged([Block(guard, list(run)) for (guard, _), run in runs])


def _guards(steps: Sequence[Node], outputs: Sequence[Node]) -> dict[Node, Guard]:
    found: dict[Node, Guard] = dict.fromkeys(outputs, frozenset())
    for step in reversed(steps):
        for position, x in enumerate(operands(step)):
            guard = found[step] | _for_operand(step, position)
            found[x] = found[x] & guard if x in found else guard
    savings: Counter[Condition] = Counter()
    for step in steps:
        savings.update(dict.fromkeys(found[step], _cost([step])))
    worthy = {
        condition
        for condition, saving in savings.items()
        if saving >= _LEAST_SAVING and condition.mask.op != "constant"
    }
    return {step: found[step] & worthy for step in steps}


def _for_operand(step: Node, position: int) -> Guard:
    if position and step.op == "where":
        return _conditions(step.operands[0], position == 1)
    if position and step.op in ("and", "or") and step.dtype == "bool":
        return _conditions(step.operands[0], step.op == "and")
    return frozenset()


def _conditions(mask: Node, holds: bool) -> Guard:
    """The conditions that are implied when `mask` has the value `holds`."""
    if mask.op == "not":
        return _conditions(mask.operands[0], not holds)
    if mask.op == ("and" if holds else "or"):
        return _conditions(mask.operands[0], holds) | _conditions(mask.operands[1], holds)
    return frozenset([Condition(mask, holds)])


def _merged(separate: Sequence[Block]) -> list[Block]:
    """Merge each cheap block into a neighbour that runs whenever it does, to save a branch."""

    def joins(cheap: Block, other: Block) -> bool:
        is_light = cheap.guard == other.guard or _cost(cheap.steps) < _LEAST_SAVING
        are_simple = not (is_call(cheap.steps[0]) or is_call(other.steps[0]))
        return are_simple and is_light and other.guard <= cheap.guard

    found: list[Block] = []
    for block in separate:
        while found and (joins(block, found[-1]) or joins(found[-1], block)):
            earlier = found.pop()
            block = Block(earlier.guard & block.guard, earlier.steps + block.steps)
        found.append(block)
    return found


def _cost(steps: Sequence[Node]) -> int:
    return sum([20 if is_call(x) else 4 if x.op in ("divide", "sqrt") else 1 for x in steps])
