"""Rewriting a function's syntax tree so that each operation goes through a hook.

For example, ``f(x.a)`` becomes ``callee(f)(attribute(x, "a"))``. In the tree, a hook is a string
constant that starts with `MARK`. After compiling, `sources` replaces those constants with the hooks
themselves. So the code needs no new variable, and can run on the original's globals and closure.
"""

import ast
from collections.abc import Collection
from typing import Any, TypeVar

MARK = "\0xops "

Node = TypeVar("Node", bound=ast.AST)

_DISPLAYS = (ast.Constant, ast.JoinedStr, ast.Lambda, ast.Slice, ast.Tuple, ast.List, ast.Dict)
_HOOKED = (ast.Attribute, ast.Subscript, ast.BinOp, ast.UnaryOp, ast.Compare)
_NOT_OPERATORS = (ast.Is, ast.IsNot, ast.In, ast.NotIn, ast.Not)
_NOT_CODE = ("annotation", "returns", "pattern", "type_params")


def rewrite(function: Any, owner: str, free: Collection[str]) -> None:
    """Rewrite a function's definition in place.

    `owner` is the name of the enclosing class, for mangling private names. `free` lists the
    function's free variables.
    """
    inner, declared = set(), set(free)
    for node in ast.walk(function):
        if isinstance(node, ast.Global):
            declared.update(node.names)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            inner.add(node.id)
        elif isinstance(node, ast.arg):
            inner.add(node.arg)
        elif node is not function and isinstance(name := getattr(node, "name", None), str):
            inner.add(getattr(node, "asname", None) or name)
    rewriter = _Rewriter(owner, inner - declared, declared)
    body = function.body
    function.body = [*map(rewriter.visit, body)] if type(body) is list else rewriter.visit(body)


def _hook(name: str, at: ast.AST, *args: ast.expr) -> ast.expr:
    """Build a call of the hook `name`, at the source position of `at`."""
    return ast.copy_location(ast.Call(ast.Constant(MARK + name), list(args), []), at)


def _is_of(types: str, name: ast.Name) -> ast.expr:
    """Build the test ``type(name) in types``."""
    return ast.Compare(_hook("type", name, name), [ast.In()], [ast.Constant(MARK + types)])


def _unless_of(types: str, hook: str, name: ast.Name) -> ast.expr:
    """Build ``name if type(name) in types else hook(name)``, which is faster than a call."""
    return ast.copy_location(ast.IfExp(_is_of(types, name), name, _hook(hook, name, name)), name)


def _operands(node: ast.AST) -> list[ast.Name] | None:
    """The names in an expression of nothing but operators, names and constants; else None."""
    if isinstance(node, (ast.Name, ast.Constant)):
        return [node] if isinstance(node, ast.Name) else []
    if isinstance(node, ast.BinOp):
        parts = [node.left, node.right]
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.op, _NOT_OPERATORS):
        parts = [node.operand]
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        if isinstance(node.ops[0], _NOT_OPERATORS):
            return None
        parts = [node.left, *node.comparators]
    else:
        return None
    names: list[ast.Name] = []
    for part in parts:
        if (found := _operands(part)) is None:
            return None
        names += found
    return names


def _all_simple(names: list[ast.Name]) -> ast.expr:
    tests = [_is_of("SIMPLE", name) for name in {name.id: name for name in names}.values()]
    return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests)


class _Rewriter(ast.NodeTransformer):
    """Rewrites the body of one function.

    An expression from `visit` may evaluate to an unwrapped array, which suits the operand of a
    hook. One from `touched` never does.
    """

    def __init__(self, owner: str, local: set[str], declared: set[str]) -> None:
        self._owner, self._local, self._declared = owner, local, declared

    def generic_visit(self, node: Node) -> Node:
        kept = {name: getattr(node, name) for name in _NOT_CODE if getattr(node, name, None)}
        vars(node).update(dict.fromkeys(kept))
        super().generic_visit(node)
        vars(node).update(kept)
        return node

    def touched(self, node: Any) -> Any:
        if isinstance(node, ast.Name) and node.id in self._local:
            return _unless_of("UNWRAPPED", "touch", node)
        if node is None or isinstance(node, (ast.Name, ast.Starred, *_DISPLAYS, *_HOOKED)):
            return node and self.visit(node)
        return _hook("touch", node, self.visit(node))

    def _through(self, hook: str, node: Any) -> Any:
        """Rewrite an expression, and pass its value through `hook` unless it is a literal."""
        if isinstance(node, ast.Name) and node.id in self._local:
            return _unless_of("SIMPLE", hook, node)
        is_plain = isinstance(node, _DISPLAYS)
        return self.visit(node) if is_plain else _hook(hook, node, self.visit(node))

    def _test(self, node: Any) -> Any:
        """Rewrite an expression that is used as a condition."""
        if isinstance(node, ast.BoolOp):
            node.values = [*map(self._test, node.values)]
            return node
        is_bool = isinstance(node, (ast.Compare, ast.UnaryOp))
        return self.visit(node) if is_bool else self._through("truth", node)

    def _with(self, node: Node, **changes: Any) -> Node:
        """Visit a node, but rewrite the named fields with the given functions instead."""
        changed = {name: change(getattr(node, name)) for name, change in changes.items()}
        vars(node).update(dict.fromkeys(changed))
        vars(self.generic_visit(node)).update(changed)
        return node

    # Names, attributes and items

    def visit_Name(self, node: ast.Name) -> Any:
        if isinstance(node.ctx, ast.Load):
            return node if node.id in self._local else _unless_of("STATELESS", "shared", node)
        if isinstance(node.ctx, ast.Del) or node.id not in self._declared:
            return node
        read = ast.Lambda(
            ast.arguments([], [], None, [], [], None, []), ast.Name(node.id, ast.Load())
        )
        return ast.copy_location(
            ast.Attribute(_hook("Variable", node, read), "value", node.ctx), node
        )

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if isinstance(node.ctx, ast.Del):
            return self._with(node, value=self.touched)
        if isinstance(node.ctx, ast.Store):
            return self._with(node, value=lambda x: _hook("Target", x, self.visit(x)))
        name, owner = node.attr, self._owner.lstrip("_")
        is_private = owner and name.startswith("__") and not name.endswith("__")
        mangled = ast.Constant(f"_{owner}{name}" if is_private else name)
        return _hook("attribute", node, self.visit(node.value), mangled)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        if isinstance(node.ctx, ast.Load):
            return _hook("item", node, self.visit(node.value), self.touched(node.slice))
        if isinstance(node.ctx, ast.Del):
            return self._with(node, value=self.touched, slice=self.touched)
        return self._with(
            node, value=lambda x: _hook("Target", x, self.visit(x)), slice=self.touched
        )

    def visit_Slice(self, node: ast.Slice) -> Any:
        return self._with(node, lower=self.touched, upper=self.touched, step=self.touched)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> Any:
        return self._with(node, value=self.touched)

    # Calls and operators

    def visit_Call(self, node: ast.Call) -> Any:
        node.func = _hook("callee", node, self.visit(node.func))
        node.args = [*map(self.touched, node.args)]
        for keyword in node.keywords:
            keyword.value = self.touched(keyword.value)
        return node

    def visit_BinOp(self, node: Any) -> Any:
        """Where every name holds a number or a wrapper, the expression runs as it was written."""
        names = _operands(node)
        if names is None:
            return self._operation(node, self.visit)
        if not names:
            return node
        return ast.copy_location(ast.IfExp(_all_simple(names), node, self._hooked(node)), node)

    def _hooked(self, node: Any) -> Any:
        """Rewrite an expression of operators to use hooks throughout, with no fast path."""
        is_leaf = isinstance(node, (ast.Name, ast.Constant))
        return self.visit(node) if is_leaf else self._operation(node, self._hooked)

    def _operation(self, node: Any, visit: Any) -> ast.expr:
        if isinstance(node, ast.Compare):
            return _hook(
                type(node.ops[0]).__name__, node, *map(visit, [node.left, *node.comparators])
            )
        parts = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.operand]
        return _hook(type(node.op).__name__, node, *map(visit, parts))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if isinstance(node.op, ast.Not):
            return self._with(node, operand=self._test)
        return self.visit_BinOp(node)

    def visit_Compare(self, node: ast.Compare) -> Any:
        if len(node.ops) == 1 and not isinstance(node.ops[0], _NOT_OPERATORS):
            return self.visit_BinOp(node)
        *others, last = node.comparators
        is_search = isinstance(node.ops[-1], (ast.In, ast.NotIn))
        if len(node.ops) == 1 and not is_search and isinstance(last, ast.Constant):
            return self.generic_visit(node)  # as in `x is None`
        node.left = self.touched(node.left)
        last = self._through("container", last) if is_search else self.touched(last)
        node.comparators = [*map(self.touched, others), last]
        return node

    # Assignments

    def visit_Assign(self, node: ast.Assign) -> Any:
        if all(isinstance(x, (ast.Tuple, ast.List)) for x in node.targets):
            return self._with(node, value=lambda x: self._through("iterated", x))
        return self._with(node, value=self.touched)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return node if node.value is None else self._with(node, value=self.touched)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Any:
        return self._with(node, target=lambda x: x, value=self.touched)

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        target = node.target
        if not isinstance(target, ast.Name) or target.id in self._declared:
            return self.generic_visit(node)
        old, names = (
            ast.copy_location(ast.Name(target.id, ast.Load()), target),
            _operands(node.value),
        )
        value = self.visit(node.value) if names is None else self._hooked(node.value)
        hooked = ast.Assign([target], _hook(f"i{type(node.op).__name__}", node, old, value))
        ast.copy_location(hooked, node)
        if names is None:
            return hooked
        return ast.copy_location(ast.If(_all_simple([old, *names]), [node], [hooked]), node)

    # Other statements

    def visit_If(self, node: Any) -> Any:
        return self._with(node, test=self._test)

    visit_While = visit_IfExp = visit_Assert = visit_If

    def visit_For(self, node: Any) -> Any:
        return self._with(node, iter=lambda x: self._through("iterated", x))

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        return self.generic_visit(node) if node.is_async else self.visit_For(node)

    def visit_YieldFrom(self, node: ast.YieldFrom) -> Any:
        return self._with(node, value=lambda x: self._through("delegate", x))

    def visit_Starred(self, node: ast.Starred) -> Any:
        if not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        return self._with(node, value=lambda x: self._through("iterated", x))

    def visit_With(self, node: ast.With) -> Any:
        for item in self.generic_visit(node).items:
            item.context_expr = _hook("manager", item.context_expr, item.context_expr)
        return node

    def visit_Match(self, node: ast.Match) -> Any:
        return self._with(node, subject=self.touched)

    def visit_TypeAlias(self, node: Any) -> Any:
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        decorators = self.generic_visit(node).decorator_list
        node.decorator_list = [_hook("callee", x, x) for x in decorators]
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        outer, self._owner = self._owner, node.name
        self.generic_visit(node)
        self._owner = outer
        return node
