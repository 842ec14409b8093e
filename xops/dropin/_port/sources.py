"""Making the twin of a function from its source.

The source comes from `linecache`, and is accepted only if it still compiles to the function's code.
It is then rewritten, compiled and linked to the hooks. Only the code object is cached, so a twin
always sees the original's current globals, closure and defaults.
"""

import __future__

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from .hooks import HOOKS
from .origins import shared
from .rewriting import MARK, rewrite

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_FILES_KEPT, _TWINS_KEPT = 32, 20_000
_REWRITTEN = object()
"""Appended to the constants of rewritten code, so that nested functions are not rewritten twice."""

_twins: dict[int, tuple[CodeType, CodeType | None]] = {}


def twin(f: FunctionType) -> FunctionType | None:
    """The twin of `f`, or None if it has no source. A new one is made for each call."""
    code = f.__code__
    if (known := _twins.get(id(code))) is None:
        if len(_twins) > _TWINS_KEPT:
            _twins.clear()
        is_twin = bool(code.co_consts) and code.co_consts[-1] is _REWRITTEN
        known = _twins[id(code)] = code, code if is_twin else _rewritten(code, f.__globals__)
    if known[1] is None or known[1] is code:
        return known[1] and f
    made = FunctionType(known[1], f.__globals__, None, f.__defaults__, f.__closure__)
    made.__kwdefaults__ = f.__kwdefaults__
    for default in f.__defaults__ or ():
        if type(default) in (list, dict):
            shared(default)
    return made


def _rewritten(code: CodeType, variables: dict[str, Any]) -> CodeType | None:
    """The rewritten code, or None if the source is missing or has been edited since import."""
    name, flags = code.co_filename, code.co_flags & __future__.annotations.compiler_flag
    path = variables.get("__file__", name) if name.startswith("<frozen") else name
    lines = linecache.getlines(path, variables)
    try:
        spans, whole = _read("".join(lines), name, flags)
        around = [span for span in spans if span[0] <= code.co_firstlineno <= span[1]]
        first, last = min(around)[0], max(end for _, end in around)
        tree = _parsed("\n" * (first - 1) + "".join(lines[first - 1 : last]))
    except (SyntaxError, ValueError):
        return None
    namesakes = _namesakes(whole, code)
    if code not in namesakes:  # a notebook compiles each statement by itself
        namesakes = _namesakes(_compiled(tree, name, flags), code)
    # pytest rewrites assertions as it imports, and so no text compiles to its code.
    is_pytests = len(namesakes) == 1 and "@pytest_ar" in code.co_names
    if code not in namesakes and not is_pytests:
        return None
    ast.fix_missing_locations(_Finder(code).visit(tree))
    twins = _namesakes(_compiled(tree, name, flags), code)
    if len(twins) != len(namesakes):
        return None
    made = twins[0 if is_pytests else namesakes.index(code)]
    return _linked(made) if made.co_freevars == code.co_freevars else None


class _Finder(ast.NodeTransformer):
    """Finds and rewrites the definitions with the name and first line of a code object."""

    def __init__(self, code: CodeType) -> None:
        self._code, self._owner = code, ""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._owner = self._owner, node.name
        # Compiling the other methods would only take time.
        node.body = [x for x in node.body if not self._is_elsewhere(x)] or [ast.Pass()]
        self.generic_visit(node)
        self._owner = outer
        return node

    def _is_elsewhere(self, node: Any) -> bool:
        line = self._code.co_firstlineno
        return isinstance(node, _FUNCTIONS) and not _first_line(node) <= line <= (
            node.end_lineno or 0
        )

    def visit_FunctionDef(self, node: Any) -> ast.AST:
        code = self._code
        if (getattr(node, "name", "<lambda>"), _first_line(node)) != (
            code.co_name,
            code.co_firstlineno,
        ):
            return self.generic_visit(node)
        rewrite(node, self._owner, code.co_freevars)
        return node  # type: ignore[no-any-return]

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef


def _first_line(node: Any) -> int:
    return int(min(x.lineno for x in (node, *getattr(node, "decorator_list", ()))))


@lru_cache(_FILES_KEPT)
def _read(text: str, filename: str, flags: int) -> tuple[list[tuple[int, int]], CodeType]:
    """The lines of each top-level statement, and the code of the whole."""
    tree = _parsed(text)
    spans = [(_first_line(x), x.end_lineno or 0) for x in tree.body]
    return spans, _compiled(tree, filename, flags)


def _parsed(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # they were shown when it was imported
        return ast.parse(text)


def _compiled(tree: ast.Module, filename: str, flags: int) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        return compile(tree, filename, "exec", flags, dont_inherit=True)  # type: ignore[no-any-return]


def _namesakes(whole: CodeType, code: CodeType) -> list[CodeType]:
    """The code objects in `whole` with the name and first line of `code`.

    There can be several, as with two lambdas on one line.
    """
    key = code.co_name, code.co_firstlineno
    return [x for x in codes_in(whole) if (x.co_name, x.co_firstlineno) == key]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object and all those nested in it."""
    yield code
    for x in code.co_consts:
        if type(x) is CodeType:
            yield from codes_in(x)


def _linked(code: CodeType) -> CodeType:
    """Replace the marked strings among the constants with the hooks that they name."""

    def linked(x: Any) -> Any:
        if type(x) is str and x.startswith(MARK):
            return HOOKS[x.removeprefix(MARK)]
        return _linked(x) if type(x) is CodeType else x

    return code.replace(co_consts=(*map(linked, code.co_consts), _REWRITTEN))
