"""Libraries that have no backend of their own."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._primitives.backend import Backend
from ..._types import Array, Namespace
from .onnx import OnnxBackend, OnnxStandard
from .standard import GenericStandard


class GenericBackend(Backend):
    def defect(self, x: Array) -> str | None:
        return (
            "a masked array (resolve its mask, and pass its data)" if hasattr(x, "mask") else None
        )

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x.todense()) if hasattr(x, "todense") else super().to_numpy(x)


def generic_backend(library: str, xp: Namespace) -> Backend:
    if library == "ndonnx":
        return OnnxBackend(library, OnnxStandard(xp), xp)
    return GenericBackend(library, GenericStandard(xp), xp)
