"""A ported call as one node of `torch.compile`'s graph.

Dynamo cannot read the porter's own Python. The next stage can, since it only runs the call and
records the tensor operations. A node gives only tensors, so the rest of a result goes round it.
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
"""Results without their tensors, each under a name of its own, where guards find it again."""
_latest: dict[str, str] = {}


def call_in_graph(name: str, args: Any, options: Any) -> Any:
    tensors = _node(name, *args, **options)
    return with_leaves(getattr(_outlines, _latest_outline(name)), tensors, _is_place_of_tensor)


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _node(name: str, /, *args: Any, **options: Any) -> tuple[torch.Tensor, ...]:
    args, options = map_leaves(_fixed, (args, options), _is_symbolic)
    result = ENTRANCES[name](*args, **options)
    outline = map_leaves(lambda _: _TENSOR, result, torch.is_tensor)
    for other in leaves(outline, _is_an_object):
        problem = f"a compiled call cannot return a {type(other).__name__}, which may hold tensors"
        raise refusal(problem, "return them in tuples, lists and dicts")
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
    """NumPy code needs a number, so another value means another graph."""
    return int(x) if isinstance(x, torch.SymInt) else float(x)
