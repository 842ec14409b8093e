"""A ported call as one node of `torch.compile`'s graph.

Dynamo cannot read the porter's own Python. The next stage can, since it only runs the call and
records the tensor operations.
"""

from typing import Any

import torch

from .calls import ENTRANCES


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def call_in_graph(name: str, /, *args: Any, **options: Any) -> Any:
    return ENTRANCES[name](*args, **options)
