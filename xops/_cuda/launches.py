"""The three ways to run a formula on a GPU: for each element, as a reduction, and as a scan.

A lane is one sequence that is reduced or scanned. A word is one 64-bit parameter of a kernel.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from .. import _tracing
from .._primitives.tuning import limits
from .._tracing.graph import Node
from .._tracing.printer import c_type, listing
from .._tracing.tracer import TRACER, inputs, trace
from .._types import Array, Shape
from .card import THREADS, Card
from .symbols import Arguments, coordinates, symbols

State = Sequence[Node]
Formula = Callable[..., Any]

_FOLD_WORDS = 7  # the first parameters of `fold.h`


class Fold(NamedTuple):
    enter: Callable[[Node, Node], State]
    """Gives the state of one element, from its lane and its position in that lane."""
    combine: Callable[[State, State], State]
    """Merges an earlier state with a later one. It must be associative."""
    leave: Callable[[State, Node, Node], Sequence[Node]]
    """Gives the results, from the combined state up to a position, the lane and that position."""


class _Kernel(NamedTuple):
    source: str
    dtypes: list[str]
    state_words: int = 0


def each(card: Card, formula: Formula, shape: Shape, *args: Any) -> list[Array]:
    """Make arrays of `shape` whose elements are `formula(backend, coordinates, *args)`."""
    arguments, size = Arguments(card, (tuple(shape), *args)), math.prod(shape)
    kernel = _each_kernel(formula, arguments.outline)
    results = [card.empty(shape, dtype) for dtype in kernel.dtypes]
    if size:
        words = [size, *arguments.words, *[card.layout(x)[0] for x in results]]
        card.launch(kernel.source, -(-size // THREADS), words, [*arguments.arrays, *results])
    return results


def reduced(card: Card, fold: Formula, lanes: int, length: int, *args: Any) -> list[Array]:
    """Reduce each lane to one element of each result. `fold(backend, *args)` gives a `Fold`."""
    return _folded(card, fold, (lanes,), lanes, length, args)


def scanned(card: Card, fold: Formula, lanes: int, length: int, *args: Any) -> list[Array]:
    """Scan each lane into one row of each result. `fold` is as in `reduced`."""
    return _folded(card, fold, (lanes, length), lanes, length, args)


def _folded(
    card: Card, fold: Formula, shape: Shape, lanes: int, length: int, args: tuple[Any, ...]
) -> list[Array]:
    arguments = Arguments(card, args)
    kernel = _fold_kernel(fold, arguments.outline, len(shape) == 2)
    results = [card.empty(shape, dtype) for dtype in kernel.dtypes]
    runs = -(-length // limits.thread_run)
    width = min(1 << (runs - 1).bit_length(), THREADS)
    # A lane is split into spans only as far as the GPU needs more blocks to stay busy, and into no
    # more than one block can merge.
    spans = max(min(-(-runs // THREADS), limits.busy_blocks // lanes, THREADS), 1)
    run = -(-length // (width * spans))
    spans = -(-length // (width * run))
    totals = card.empty((lanes * spans * kernel.state_words * (spans > 1),), "int64")

    def launch(blocks: int, is_first_of_two: bool, touched: Sequence[Array]) -> None:
        words = [lanes, length, run, spans, width, int(is_first_of_two), card.layout(totals)[0]]
        words += [*arguments.words, *[card.layout(x)[0] for x in results]]
        card.launch(kernel.source, blocks, words, [totals, *touched])

    blocks = -(-lanes * spans // (THREADS // width))
    if spans > 1:
        launch(blocks, True, arguments.arrays)
    if spans > 1 and len(shape) == 1:
        launch(lanes, False, results)
    else:
        launch(blocks, False, [*arguments.arrays, *results])
    return results


@cache
def _each_kernel(formula: Formula, outline: Any) -> _Kernel:
    position, *words = inputs("int64", "int64")  # the first word is the size
    shape, *args = symbols(outline, words)
    outputs = trace(formula, coordinates(position, shape), *args)
    stores = _stores(outputs, len(words))
    element = _function("void element", "Int64 at", words, {position: "at"}, outputs, stores)
    body = (
        "XOPS_STEP void body(const Int64* p) { each_below(p[0], [&](Int64 n) { element(p, n); }); }"
    )
    return _Kernel(program([element, body], len(words) + len(outputs)), [x.dtype for x in outputs])


@cache
def _fold_kernel(formula: Formula, outline: Any, is_scan: bool) -> _Kernel:
    words, (lane, k) = inputs(*["int64"] * _FOLD_WORDS), inputs("int64", "int64")
    fold = formula(TRACER, *symbols(outline, words))
    entered, place = fold.enter(lane, k), {lane: "lane", k: "k"}
    first, second = [inputs(*[x.dtype for x in entered]) for _ in range(2)]
    outputs = fold.leave(first, lane, k)
    a, b = [
        {x: f"{name}.s{n}" for n, x in enumerate(s)} for name, s in (("a", first), ("b", second))
    ]
    fields = " ".join([f"{c_type(x.dtype)} s{n};" for n, x in enumerate(entered)])
    parts = [
        f"struct State {{ {fields} }};\nconstexpr bool kIsScan = {str(is_scan).lower()};",
        _function("State enter", "Int64 lane, Int64 k", words, place, entered),
        _function("State combine", "State a, State b", words, a | b, fold.combine(first, second)),
        _function(
            "void leave",
            "State a, Int64 lane, Int64 k, Int64 at",
            *(words, a | place, outputs, _stores(outputs, len(words))),
        ),
        header("fold.h"),
    ]
    source = program(parts, len(words) + len(outputs))
    return _Kernel(source, [x.dtype for x in outputs], len(entered))


def _stores(outputs: Sequence[Node], first_word: int) -> list[str]:
    return [
        f"reinterpret_cast<{c_type(x.dtype)}*>(p[{n}])[at]"
        for n, x in enumerate(outputs, first_word)
    ]


def _function(
    name: str,
    parameters: str,
    words: Sequence[Node],
    given: dict[Node, str],
    outputs: Sequence[Node],
    stores: Sequence[str] = (),
) -> str:
    """The C++ of a device function, which writes its outputs to `stores` or else returns them."""
    given = {word: f"p[{n}]" for n, word in enumerate(words)} | given
    code = listing(list(given), outputs)
    lines = [f"XOPS_STEP {name}(const Int64* p, {parameters}) {{", code.declarations]
    lines += [f"{x}[0] = {text};" for x, text in zip(code.inputs, given.values(), strict=True)]
    results = [f"{x}[0]" for x in code.outputs]
    ending = [f"{place} = {x};" for place, x in zip(stores, results, strict=False)]
    return "\n".join(
        [*lines, code.statements, *(ending or [f"return {{{', '.join(results)}}};"]), "}"]
    )


def program(parts: Sequence[str], word_count: int) -> str:
    """The complete source of a kernel. `parts` must define `body`, which takes the words."""
    names = [f"p{n}" for n in range(word_count)]
    return "\n".join(
        [
            "#define XOPS_STEP __device__ __forceinline__",
            resources.files(_tracing).joinpath("steps.h").read_text("utf-8"),
            header("prelude.h"),
            *parts,
            'extern "C" __global__ void __launch_bounds__(kThreads)',
            f"run(Int64 {', Int64 '.join(names)}) {{",
            f"  const Int64 p[] = {{{', '.join(names)}}};\n  body(p);\n}}\n",
        ]
    )


def header(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")
