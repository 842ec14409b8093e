"""Derivatives of NumPy arrays, which borrow JAX or PyTorch (the engine) and run it on the CPU."""

from collections.abc import Callable
from importlib import util
from typing import Any

import numpy as np

from .._args import Place
from .._args.arrays import convert
from .._backends import NUMPY, Backend, backend_of
from .._backends.registry import load
from .._call import Call
from .._primitives.transformations import is_borrowing
from .._trees import map_leaves
from .calls import has_backend, place_of_call

ENGINES = ("jax", "torch")
"""The backends to borrow, in order of preference."""


def differentiating(call: Call, job: Callable[[Place, Any], Any], arguments: Any) -> Any:
    """Run `job(place, arguments)` on a backend that can differentiate.

    NumPy arrays are converted to the engine's for the call, and the results are converted back.
    """
    place = place_of_call(call, arguments)
    if place.backend.transforms.differentiates:
        return job(place, arguments)
    if place.backend is not NUMPY:
        raise call.type_error(
            f"{place.backend.name} has no derivatives; convert the arrays with xops.move"
        )
    engine = _engine(call)
    token = is_borrowing.set(engine)
    try:
        with engine.transforms.lent():
            results = _on(call, engine, job, arguments)
    finally:
        is_borrowing.reset(token)
    return map_leaves(lambda x: np.array(engine.to_numpy(x)), results, has_backend)


def _on(call: Call, engine: Backend, job: Callable[[Place, Any], Any], arguments: Any) -> Any:
    place = Place(engine, engine.resolve_device("cpu"))
    moved = map_leaves(
        lambda x: convert(call, "an argument", x, place),
        arguments,
        lambda x: backend_of(x) is NUMPY,
    )
    return job(place, moved)


def _engine(call: Call) -> Backend:
    for name in ENGINES:
        if util.find_spec(name):
            return load(name)
    raise ImportError(
        f"{call.name}: a derivative of NumPy arrays needs JAX or PyTorch; install one"
    )
