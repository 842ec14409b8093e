"""The standard on any library, with the repairs that any may need.

These answer to no one library or version: they cover what the standard leaves open, such as the
order of a sum, and the square root that libraries commonly take for `x ** 0.5`.
"""

from typing import Any

from ..._types import Array, Namespace
from ..formulas.elementwise import Formulas
from ..formulas.totals import AccurateTotals

_TAKE_COMPLEX = ("fft", "fftn", "hfft", "ifft", "ifftn", "irfft", "irfftn")


class _Transforms:
    """A library's `fft`, given complex input wherever the standard lets it refuse real input."""

    def __init__(self, xp: Namespace) -> None:
        self._xp = xp

    def __getattr__(self, name: str) -> Any:
        xp, native = self._xp, getattr(self._xp.fft, name)

        def transform(x: Array, /, **options: Any) -> Array:
            dtype = xp.result_type(x.dtype, xp.complex64)
            return native(xp.astype(x, dtype, copy=False), **options)

        return transform if name in _TAKE_COMPLEX else native


class GenericStandard(AccurateTotals):
    def __init__(self, xp: Namespace) -> None:
        super().__init__(xp)
        if hasattr(xp, "fft"):  # the extension is optional
            self.fft = _Transforms(xp)

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self._xp, name)
        except AttributeError:
            problem = f"{self._xp.__name__} lacks the standard's {name}, which this call needs"
            raise AttributeError(f"{problem}; convert the arrays with xops.move") from None

    def pow(self, x1: Any, x2: Any, /) -> Array:
        xp = self._xp
        if type(x2) is float and abs(x2) == 0.5 and xp.isdtype(x1.dtype, "real floating"):
            x1 = Formulas(xp, detach=xp.asarray).root_base(x1)
        return xp.pow(x1, x2)
