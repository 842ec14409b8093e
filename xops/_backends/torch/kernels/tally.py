from collections.abc import Sequence

from ...._types import Array
from ...base import Backend
from ...numpy.kernels import tally as numpy_kernel
from ...portable.tally import Dimension
from ..crossing import as_numpy, as_tensor

__all__ = ["tally"]


def tally(backend: Backend, dimensions: Sequence[Dimension], weights: Array | None) -> Array:
    tensors = [x for dimension in dimensions for x in dimension]
    views = as_numpy(*tensors, *([] if weights is None else [weights]), speedup=8)
    if views is None:
        return None
    crossed = [Dimension(*views[start : start + 3]) for start in range(0, len(tensors), 3)]
    totals = numpy_kernel.tally(backend, crossed, None if weights is None else views[-1])
    return None if totals is None else as_tensor(totals)
