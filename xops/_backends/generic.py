"""The standard on a library that has no backend of its own, with the repairs that any may need."""

from typing import Any

from .._types import Array
from .formulas.elementwise import Formulas
from .formulas.totals import AccurateTotals


class GenericStandard(AccurateTotals):
    def pow(self, x1: Any, x2: Any, /) -> Array:
        xp = self._xp
        if type(x2) is float and abs(x2) == 0.5 and xp.isdtype(x1.dtype, "real floating"):
            x1 = Formulas(xp, detach=xp.asarray).root_base(x1)
        return xp.pow(x1, x2)
