"""The formulas that the core holds. The build runs this module, and compiles what it writes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from inspect import signature
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from .._primitives import gamma_draws, philox, special
from .._primitives.formulas import Special
from .._primitives.primitive import PRIMITIVES
from .graph import Node, in_order, simplified
from .printer import listing
from .tangents import gradient
from .tracer import inputs, trace

# A longer gradient would slow the build more than it is worth, and is left to autograd.
_MOST_GRADIENT_STEPS = 700
_LETTERS = {"float64": "d", "float32": "f", "int32": "i", "int64": "q"}
_KEY = ("int32", "int32")

Entry = tuple[str, Sequence[Node], Sequence[Node]]


def entries() -> Iterator[Entry]:
    """Yield each formula's name, inputs and outputs. The first input is the element's position."""
    for module in iter_modules(special.__path__):
        import_module(f"{special.__name__}.{module.name}")
    for function in [x for x in PRIMITIVES.values() if isinstance(x, Special)]:
        yield from _of_special(function)
    for kind in ("uniform", "exponential", "normal"):
        yield _of_draw(kind, philox.block_of, (*_KEY, "int64", "int32"), kind, "float64")
    yield _of_draw("coarse", philox.block_of, (*_KEY, "int64", "int32"), "uniform", "float32")
    yield _of_draw("words", philox.block_of, (*_KEY, "int64", "int32"), "words", "int32")
    yield _of_draw("draws_between", philox.one_between, (*_KEY, "int64", "int64"))
    yield _of_draw("standard_gamma", gamma_draws.one_gamma, (*_KEY, "float64"))


def _of_special(function: Special[...]) -> Iterator[Entry]:
    arity = len(signature(function.formula).parameters) - 1
    position, g, y, *args = inputs("int64", *["float64"] * (2 + arity))
    yield function.name, [position, *args], trace(function, *args)
    for n in range(arity):
        outputs = simplified([gradient(function, n, g, y, *args)])
        if len(list(in_order(outputs))) <= _MOST_GRADIENT_STEPS:
            yield f"{function.name}_gradient_{n}", [position, g, y, *args], outputs


def _of_draw(name: str, formula: Callable[..., Any], dtypes: Sequence[str], *options: str) -> Entry:
    given = inputs("int64", *dtypes)
    return name, given, trace(formula, *given, *options)


def _function(name: str, given: Sequence[Node], outputs: Sequence[Node]) -> str:
    code, used = listing(given, outputs), set(in_order(outputs))
    loads = [f"load(run, {n}, {x});" for n, x in enumerate(code.inputs[1:]) if given[n + 1] in used]
    loads += [f"load_positions(run, {code.inputs[0]});"] if given[0] in used else []
    stores = [f"store(run, {n}, {x});" for n, x in enumerate(code.outputs)]
    body = "\n".join([*loads, code.statements, *stores])
    heading = f"XOPS_WIDE void {name}(Run& run)"
    return f"{heading} {{\n{code.declarations}\nwhile (run.next()) {{\n{body}\n}}\n}}\n"


def _letters(nodes: Sequence[Node]) -> str:
    return "".join([_LETTERS[x.dtype] for x in nodes])


def write(paths: Sequence[str]) -> None:
    """Write the formulas' C++, spread over `paths` so that the files can compile in parallel."""
    found = list(entries())
    for number, path in enumerate(paths):
        share = found[number :: len(paths)]
        rows = [
            f'{{"{name}", {name}, "{_letters(given[1:])}", "{_letters(outputs)}"}},'
            for name, given, outputs in share
        ]
        parts = ['#include "vectors.h"', "namespace xops::formulas::XOPS_VARIANT {", "namespace {"]
        parts += [_function(*entry) for entry in share]
        parts += ["const Listed listed(kNeedsAvx512, {", *rows, "});", "}", "}", ""]
        Path(path).write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    write(sys.argv[1:])
