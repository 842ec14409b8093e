"""The special functions that SciPy, where it is installed, computes as accurately."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._host.by_scipy import scipy_module
from ..._primitives.backend import Backend

_TRUSTED = """
    betainc betaincc chdtr chdtrc digamma entr erf erfc erfcinv erfcx erfinv gamma gammainc
    gammaincc gammaln gammasgn i0e i1e inv_boxcox k0 k1 log_expit log_ndtr ndtr ndtri ndtri_exp
    rel_entr stdtr xlog1py
"""
# Far out in their ranges, these lose digits, or give up and return 0, NaN or some large number.
_DOUBTED = """
    betaincinv boxcox boxcox1p chdtri exprel fdtr fdtrc gammainccinv gammaincinv i1 stdtrit
"""
_MODERATE = 1e100
_FLOATS = (np.dtype("float32"), np.dtype("float64"))


def _is_moderate(x: Any) -> bool:
    sizes = np.abs(x, dtype=np.float64)
    return bool(np.all((sizes > 1 / _MODERATE) & (sizes < _MODERATE)))


def _entry(name: str, is_trusted: bool) -> Callable[..., Any]:
    def entry(backend: Backend, /, *args: Any, **options: Any) -> Any:
        arrays = [x for x in args if type(x) is not float and type(x) is not int]
        if options or not arrays or not all(backend.is_clean(x) for x in arrays):
            return None
        special, dtype = scipy_module("special"), arrays[0].dtype
        if not special or dtype not in _FLOATS or any(x.dtype != dtype for x in arrays):
            return None
        function = getattr(special, name)
        if len(args) != function.nin or len({x.shape for x in arrays if x.ndim}) > 1:
            return None
        with np.errstate(all="ignore"):
            result = function(*[np.asarray(x, dtype) for x in args], dtype=np.float64)
            if is_trusted or all(map(_is_moderate, (result, args[-1]))):
                return result.astype(dtype, copy=False)
        return None

    return entry


SPECIAL = {
    f"special.{name}": _entry(name, names is _TRUSTED)
    for names in (_TRUSTED, _DOUBTED)
    for name in names.split()
}
