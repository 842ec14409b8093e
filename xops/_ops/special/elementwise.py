"""The special functions whose ops only check their real arrays and apply one formula."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, cast

from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.special import (
    bessel,
    distributions,
    elementary,
    errors,
    gammas,
    incomplete,
    ratios,
)
from ..._types import Array, ArrayLike
from .._ufuncs import REAL, operands

P = ParamSpec("P")


def evaluate(call: Call, formula: Callable[..., Array], /, **arguments: ArrayLike) -> Array:
    backend, arrays = operands(call, REAL, floating=True, **arguments)
    return formula(backend, *arrays)


def _op(formula: Callable[Concatenate[Backend, P], Array]) -> Callable[P, Array]:
    """Make an op that has the formula's name, parameters and docstring."""
    _, *names = inspect.signature(formula).parameters

    @wraps(formula, updated=())
    def body(call: Call, /, *args: ArrayLike, **options: ArrayLike) -> Array:
        if options or len(args) != len(names):
            raise call.type_error(f"the arguments must be ({', '.join(names)}), passed by position")
        return evaluate(call, formula, **dict(zip(names, args, strict=True)))

    body.__module__ = __name__
    return cast("Callable[P, Array]", op(body))


digamma = _op(gammas.digamma)
gamma = _op(gammas.gamma)
gammaln = _op(gammas.gammaln)
gammasgn = _op(gammas.gammasgn)

beta = _op(ratios.beta)
betaln = _op(ratios.betaln)
binom = _op(ratios.binom)
poch = _op(ratios.poch)

betainc = _op(incomplete.betainc)
betaincc = _op(incomplete.betaincc)
betaincinv = _op(incomplete.betaincinv)
gammainc = _op(incomplete.gammainc)
gammaincc = _op(incomplete.gammaincc)
gammainccinv = _op(incomplete.gammainccinv)
gammaincinv = _op(incomplete.gammaincinv)

erf = _op(errors.erf)
erfc = _op(errors.erfc)
erfcinv = _op(errors.erfcinv)
erfcx = _op(errors.erfcx)
erfinv = _op(errors.erfinv)
log_ndtr = _op(errors.log_ndtr)
ndtr = _op(errors.ndtr)
ndtri = _op(errors.ndtri)
ndtri_exp = _op(errors.ndtri_exp)

chdtr = _op(distributions.chdtr)
chdtrc = _op(distributions.chdtrc)
chdtri = _op(distributions.chdtri)
fdtr = _op(distributions.fdtr)
fdtrc = _op(distributions.fdtrc)
stdtr = _op(distributions.stdtr)
stdtrit = _op(distributions.stdtrit)

i0e = _op(bessel.i0e)
i1 = _op(bessel.i1)
i1e = _op(bessel.i1e)
j0 = _op(bessel.j0)
j1 = _op(bessel.j1)
k0 = _op(bessel.k0)
k1 = _op(bessel.k1)

boxcox = _op(elementary.boxcox)
boxcox1p = _op(elementary.boxcox1p)
entr = _op(elementary.entr)
exprel = _op(elementary.exprel)
inv_boxcox = _op(elementary.inv_boxcox)
kl_div = _op(elementary.kl_div)
log_expit = _op(elementary.log_expit)
rel_entr = _op(elementary.rel_entr)
xlog1py = _op(elementary.xlog1py)
