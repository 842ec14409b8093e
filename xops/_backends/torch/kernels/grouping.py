from ...._types import Array
from ...base import Backend
from ...numpy import BACKEND as NUMPY
from ...portable.grouping import Groups, Request
from ..crossing import as_numpy, as_tensor
from ..ordering import SERIAL, is_worth_crossing

__all__ = ["grouping"]


def grouping(backend: Backend, x: Array, request: Request) -> Groups | None:
    if request.size is not None or not is_worth_crossing(x):
        return None
    views = as_numpy(x, speedup=SERIAL)
    if views is None:
        return None
    groups = NUMPY.grouping(views[0], request._replace(fill=None))
    return Groups(*(None if part is None else as_tensor(part) for part in groups))
