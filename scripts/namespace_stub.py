"""Print the stub that describes a namespace to editors and type checkers.

python scripts/namespace_stub.py > xops/_namespaces/protocol.pyi
"""

import ast
import builtins
import inspect
import sys
from functools import cache
from importlib import import_module, util

import xops.numpy
from xops._dtypes import TRAITS

EXTENSIONS = ("fft", "linalg", "random", "special")
HEADER = """# Written by scripts/namespace_stub.py. Change that, not this.
# ruff: noqa
# fmt: off
import builtins
"""


@cache
def top_level(module):
    return ast.parse(inspect.getsource(sys.modules[module])).body


def origin(name, module):
    """The module that defines a name which this one uses."""
    for node in top_level(module) if module.startswith("xops") else ():
        if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
            package = sys.modules[module].__package__
            return origin(name, util.resolve_name("." * node.level + (node.module or ""), package))
    return module


def declaration(name, function, imports):
    body = inspect.unwrap(function)
    (node,) = ast.parse(inspect.getsource(body)).body
    first = (node.args.posonlyargs or node.args.args)[0]
    first.arg, first.annotation = "self", None
    for defaults in (node.args.defaults, node.args.kw_defaults):
        is_literal = (ast.Constant, ast.UnaryOp, ast.Tuple, type(None))
        defaults[:] = [x if isinstance(x, is_literal) else ast.Constant(...) for x in defaults]
    for used in [x for part in (node.args, node.returns) for x in ast.walk(part)]:
        if isinstance(used, ast.Name) and used.id == "bool":  # which is also a member
            used.id = "builtins.bool"
        elif (
            isinstance(used, ast.Name) and used.id != "Namespace" and used.id not in vars(builtins)
        ):
            imports.add((origin(used.id, body.__module__), used.id))
    summary = " ".join(inspect.getdoc(function).partition("\n\n")[0].split())
    arguments = ast.unparse(node.args).replace("Namespace", "Any")
    return f'    def {name}({arguments}) -> {ast.unparse(node.returns)}:\n        """{summary}"""'


def protocol(title, module, imports):
    lines = [f"class {title}(Protocol):", "    __name__: str"]
    for name in sorted({*module.__all__, *(TRAITS if module is xops.numpy else ())}):
        member = getattr(module, name, None)
        if inspect.isroutine(member):
            lines.append(declaration(name, member, imports))
        else:
            kind = (
                "DType" if name in TRAITS else "None" if member is None else type(member).__name__
            )
            kind = name.capitalize() if name in EXTENSIONS else kind
            lines.append(f"    @property\n    def {name}(self) -> {kind}: ...")
    return "\n".join(lines)


def stub_text():
    imports = {("typing", "Any"), ("typing", "Protocol"), ("xops._types", "DType")}
    classes = [protocol(n.capitalize(), import_module(f"xops.{n}"), imports) for n in EXTENSIONS]
    classes.append(protocol("Namespace", xops.numpy, imports))
    lines = [
        f"from {module.replace('xops.', '..')} import {name}" for module, name in sorted(imports)
    ]
    return "\n\n".join([HEADER + "\n".join(lines), *classes])


if __name__ == "__main__":
    print(stub_text())
