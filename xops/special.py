"""Special functions of real arrays, with SciPy's names and arguments."""

from ._ops import i0, logit, logsumexp, xlogy
from ._ops.special.elementwise import (beta, betainc, betaincc, betaincinv, betaln, binom, boxcox, boxcox1p, chdtr, chdtrc, chdtri, digamma, entr, erf, erfc, erfcinv, erfcx, erfinv, exprel, fdtr, fdtrc, gamma, gammainc, gammaincc, gammainccinv, gammaincinv, gammaln, gammasgn, i0e, i1, i1e, inv_boxcox, j0, j1, k0, k1, kl_div, log_expit, log_ndtr, ndtr, ndtri, ndtri_exp, poch, rel_entr, stdtr, stdtrit, xlog1py)
from ._ops.special.others import (expit, factorial, log_softmax, multigammaln, polygamma, softmax, zeta)

# fmt: off
__all__ = [
    "beta", "betainc", "betaincc", "betaincinv", "betaln", "binom", "boxcox", "boxcox1p", "chdtr",
    "chdtrc", "chdtri", "digamma", "entr", "erf", "erfc", "erfcinv", "erfcx", "erfinv", "expit",
    "exprel", "factorial", "fdtr", "fdtrc", "gamma", "gammainc", "gammaincc", "gammainccinv",
    "gammaincinv", "gammaln", "gammasgn", "i0", "i0e", "i1", "i1e", "inv_boxcox", "j0", "j1", "k0",
    "k1", "kl_div", "log_expit", "log_ndtr", "log_softmax", "logit", "logsumexp", "multigammaln",
    "ndtr", "ndtri", "ndtri_exp", "poch", "polygamma", "rel_entr", "softmax", "stdtr", "stdtrit",
    "xlog1py", "xlogy", "zeta",
]
# fmt: on
