"""Running a ported call as one node of the graph of `torch.compile`.

Dynamo cannot trace the porter's own Python, so the call is marked as opaque to it. The next stage,
AOTAutograd, simply runs the call and records its tensor operations. A node can return only tensors,
so the rest of the result, its *outline*, is passed separately as a constant.
"""

from types import SimpleNamespace
from typing import Any

import torch

from ..._trees import leaves, map_leaves, with_leaves
from .._storage.refusal import refusal
from .._storage.values import PLAIN
from .border import ENTRANCES

_TENSOR = "\0tensor"
_outlines = SimpleNamespace()
"""Every outline, each under its own name, so that Dynamo's guards can look it up again."""
_latest: dict[str, str] = {}


def call_in_graph(name: str, args: Any, options: Any) -> Any:
    """Call the ported function `name` while Dynamo is tracing."""
    tensors = _node(name, *args, **options)
    return with_leaves(getattr(_outlines, _latest_outline(name)), tensors, _is_place_of_tensor)


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _node(name: str, /, *args: Any, **options: Any) -> tuple[torch.Tensor, ...]:
    args, options = map_leaves(_fixed, (args, options), _is_symbolic)
    result = ENTRANCES[name](*args, **options)
    outline = map_leaves(lambda _: _TENSOR, result, torch.is_tensor)
    for other in leaves(outline, _is_an_object):
        problem = f"a compiled call cannot return a {type(other).__name__}, which may hold tensors"
        raise refusal(problem, "return the tensors in tuples, lists or dicts instead")
    _latest[name] = key = f"outline_{repr((name, outline)).encode().hex()}"
    vars(_outlines).setdefault(key, outline)
    return tuple(leaves(result, torch.is_tensor))


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _latest_outline(name: str) -> str:
    return _latest[name]


def _is_place_of_tensor(x: Any) -> bool:
    return isinstance(x, str) and x == _TENSOR


def _is_an_object(x: Any) -> bool:
    return type(x) not in PLAIN and not isinstance(x, (tuple, list, dict))


def _is_symbolic(x: Any) -> bool:
    return isinstance(x, (torch.SymInt, torch.SymFloat))


def _fixed(x: Any) -> Any:
    """Make a symbolic number concrete, as NumPy code needs. Another value then recompiles."""
    return int(x) if isinstance(x, torch.SymInt) else float(x)
