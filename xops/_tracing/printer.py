"""A graph as C++ statements, over a few elements at a time.

A `Lanes<T>` holds one value for each element of a batch: 32 in the core, and one on a GPU. Simple
steps share a loop over the lanes, which a compiler vectorises. The others call routines, which
`cpp/formulas/` defines for the core and `_cuda/prelude.h` for a GPU.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from .._dtypes import TRAITS
from .branches import blocks, is_call, operands
from .graph import Node, simplified

_FUNCTIONS = {"abs", "copysign", "floor", "from_bits", "round", "sqrt", "trunc"}
_SYMBOLS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "quotient": "/",
    "rest": "%",
    "less": "<",
    "less_equal": "<=",
    "equal": "==",
    "not_equal": "!=",
    "and": "&",
    "or": "|",
    "xor": "^",
    "left_shift": "<<",
    "right_shift": ">>",
}
_WRAPS = ("add", "subtract", "multiply", "left_shift")


class Listing(NamedTuple):
    declarations: str
    """The declarations of all the variables, including the inputs and outputs."""
    inputs: list[str]
    statements: str
    outputs: list[str]


def listing(inputs: Sequence[Node], outputs: Sequence[Node]) -> Listing:
    printer = _Printer()
    names = [printer.place(x) for x in inputs]
    copies = [Node("cast", x.dtype, x) for x in simplified(outputs)]
    statements = "\n".join(printer.scope(copies))
    return Listing(
        "\n".join(printer.declarations), names, statements, [printer.names[x] for x in copies]
    )


def c_type(dtype: str) -> str:
    """The headers define these names, such as `Float32`."""
    return dtype.capitalize()


class _Printer:
    def __init__(self) -> None:
        self.declarations: list[str] = []
        self.names: dict[Node, str] = {}
        """The variable that holds each live node. It is reused once its last reader has run."""
        self._spare: dict[str, list[str]] = defaultdict(list)
        self._finals: dict[Node, list[str]] = {}
        self._bits: dict[Node, str] = {}
        self._numbers = count()

    def place(self, node: Node) -> str:
        self.names[node] = self._variable(node.dtype)
        return self.names[node]

    def _variable(self, dtype: str) -> str:
        if self._spare[dtype]:
            return self._spare[dtype].pop()
        return self._declared(f"Lanes<{c_type(dtype)}>", "{}")

    def _declared(self, kind: str, rest: str) -> str:
        name = f"v{next(self._numbers)}"
        self.declarations.append(f"[[maybe_unused]] {kind} {name}{rest};")
        return name

    def _release(self, node: Node) -> None:
        if node.op == "loop":
            for x, name in zip(node.detail.variables, self._finals.pop(node), strict=True):
                self._spare[x.dtype].append(name)
        elif node in self.names:
            self._spare[node.dtype].append(self.names.pop(node))

    def scope(self, outputs: Sequence[Node]) -> Iterator[str]:
        """Compute the outputs, given the nodes that have names already."""
        given = list(self.names)
        parts = blocks(outputs, set(given))
        tested = {mask for part in parts for mask, _ in part.guard}
        last_reader = {
            x: n for n, part in enumerate(parts) for step in part.steps for x in operands(step)
        }
        last_reader |= dict.fromkeys([*given, *outputs], len(parts))

        outer_bits = self._bits.copy()
        yield from [self._note_bits(x) for x in given if x in tested]
        for n, (guard, steps) in enumerate(parts):
            kept = [x for x in steps if last_reader[x] > n or x in tested]
            lines = list(self._call(steps[0]) if is_call(steps[0]) else self._simple(steps, kept))
            lines += [self._note_bits(x) for x in steps if x in tested]
            tests = sorted([("" if holds else "~") + self._bits[mask] for mask, holds in guard])
            yield from [f"if ({' & '.join(tests)}) {{", *lines, "}"] if guard else lines
            for x in dict.fromkeys([x for step in steps for x in operands(step)]):
                if last_reader[x] == n:
                    self._release(x)
        self._bits = outer_bits

    def _note_bits(self, mask: Node) -> str:
        self._bits[mask] = self._declared("unsigned", " = 0")
        return f"{self._bits[mask]} = bits({self.names[mask]});"

    def _value(self, x: Node) -> str:
        if x.op == "constant":
            return _literal(x.detail, x.dtype)
        if x.op == "turn":
            return self.names[x]
        return _lane(self.names[x], x.dtype)

    def _simple(self, group: Sequence[Node], kept: Sequence[Node]) -> Iterator[str]:
        local = {x: f"t{n}" for n, x in enumerate(group)}
        yield "EACH_LANE {"
        for x in group:
            if x.op == "result":
                text = _lane(self._finals[x.operands[0]][x.detail], x.dtype)
            else:
                text = self._expression(x, [local.get(y) or self._value(y) for y in x.operands])
            yield f"  const {c_type(x.dtype)} {local[x]} = {text};"
        for x in kept:
            yield f"  {self.place(x)}[i] = {local[x]};"
        yield "}"

    def _expression(self, x: Node, values: Sequence[str]) -> str:
        kind, is_integer = c_type(x.dtype), TRAITS[x.dtype].is_integer
        match x.op, values:
            case "where", [condition, first, second]:
                return f"{condition} ? {first} : {second}"
            case "not", [value]:
                return f"!{value}"
            case "negative", [value]:
                return f"-{value}"
            case "cast", [value]:
                is_cut = is_integer and TRAITS[x.operands[0].dtype].is_inexact
                return f"{kind}(whole({value}))" if is_cut else f"{kind}({value})"
            case "entry", [row]:
                return f"{self._table(x)}[{row}]"
            case "load", [address]:
                return f"*reinterpret_cast<const {kind}*>({address})"
            case "polynomial", [point]:
                return (
                    f"{point} * {_literal(x.detail[1], x.dtype)} + {_literal(x.detail[0], x.dtype)}"
                )
            # In C++, only unsigned integers may wrap on overflow.
            case op, [first, second] if op in _WRAPS and is_integer:
                unsigned = "Uint64" if TRAITS[x.dtype].bits == 64 else "Uint32"
                return f"{kind}({unsigned}({first}) {_SYMBOLS[op]} {unsigned}({second}))"
            case op, _ if op in _FUNCTIONS:
                return f"{op}_of({', '.join(values)})"
        return f" {_SYMBOLS[x.op]} ".join(values)

    def _table(self, x: Node) -> str:
        values = ", ".join([_literal(value, x.dtype) for value in x.detail])
        return self._declared(f"static const {c_type(x.dtype)}", f"[] = {{{values}}}")

    def _call(self, x: Node) -> Iterator[str]:
        if x.op == "loop":
            yield from self._loop(x)
            return
        filled = list(dict.fromkeys([y for y in x.operands if y.op == "constant"]))
        for y in filled:
            yield f"EACH_LANE {self.place(y)}[i] = {self._value(y)};"
        arguments = [self.names[y] for y in x.operands]
        arguments += [self._table(x), str(len(x.detail))] if x.op == "polynomial" else []
        yield f"{x.op}_into({self.place(x)}, {', '.join(arguments)});"
        for y in filled:
            self._release(y)

    def _loop(self, whole: Node) -> Iterator[str]:
        most_turns, turn, variables = whole.detail
        starts, nexts = whole.operands[: len(variables)], whole.operands[len(variables) : -1]
        goes_on, outer = whole.operands[-1], set(self.names)
        names = self._finals[whole] = [self.place(x) for x in variables]
        yield self._assignment(names, starts)
        counter = self.names[turn] = f"turn{next(self._numbers)}"
        limited = f"for (int {counter} = 0; {counter} < {most_turns}; ++{counter}) {{"
        yield "for (;;) {" if most_turns is None else limited
        yield from self.scope([goes_on, *nexts])
        if goes_on.op != "constant":
            yield f"if (!bits({self.names[goes_on]})) break;"
        yield self._assignment(names, nexts)
        yield "}"
        for x in (turn, *variables):
            del self.names[x]
        for x in [x for x in self.names if x not in outer]:
            self._release(x)

    def _assignment(self, names: Sequence[str], values: Sequence[Node]) -> str:
        """Assign all the variables at once, since a new value may be read from another of them."""
        reads = [f"const auto t{n} = {self._value(x)};" for n, x in enumerate(values)]
        writes = [f"{name}[i] = t{n};" for n, name in enumerate(names)]
        return f"EACH_LANE {{ {' '.join(reads + writes)} }}"


def _lane(name: str, dtype: str) -> str:
    return f"({name}[i] != 0)" if dtype == "bool" else f"{name}[i]"


def _literal(value: Any, dtype: str) -> str:
    if dtype == "bool":
        return str(value).lower()
    if TRAITS[dtype].is_integer:
        return f"{c_type(dtype)}({value % 2**64}ULL)"
    if not math.isfinite(value):
        text = "kNan" if math.isnan(value) else "kInfinity" if value > 0 else "-kInfinity"
    else:
        text = repr(float(value))
    return f"{c_type(dtype)}({text})"
