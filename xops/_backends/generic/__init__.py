"""Libraries that have no backend of their own."""

from ..._primitives.backend import Backend
from ..._types import Array, Namespace
from .onnx import OnnxBackend, OnnxStandard
from .sparse import SparseBackend, SparseStandard
from .standard import GenericStandard


class GenericBackend(Backend):
    def defect(self, x: Array) -> str | None:
        return (
            "a masked array (resolve its mask, and pass its data)" if hasattr(x, "mask") else None
        )


def generic_backend(library: str, xp: Namespace) -> Backend:
    if library == "ndonnx":
        return OnnxBackend(library, OnnxStandard(xp), xp)
    if library == "sparse":
        return SparseBackend(library, SparseStandard(xp), xp)
    return GenericBackend(library, GenericStandard(xp), xp)
