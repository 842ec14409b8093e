"""Special functions, against mpmath inside their domains and SciPy's conventions outside."""

import math
from functools import cache, partial

import mpmath as mp
import numpy as np
import scipy.special

from ..special.accuracy import exactly, name_of
from ..special.functions import FUNCTIONS
from ..special.functions import ORDER as ORDERS
from ..special.points import BRANCHES
from ..suite import FLOATS, INTEGERS, ORDERED, Bad, Record, Sample, like_numpy, typed
from ._ufuncs import PAIR, TRIPLE, floated

POSITIVE, ANY, CHANCE, ORDER = (0.6, 9), (-4, 4), (0.05, 0.95), None
_EDGES = [math.nan, -math.inf, -2, 0, 1, math.inf]

RANGES = {
    "gamma gammaln digamma factorial k0 k1 entr": [POSITIVE],
    "erf erfc erfcx ndtr log_ndtr i0e i1 i1e j0 j1 expit log_expit exprel": [ANY],
    "erfinv erfcinv ndtri": [CHANCE],
    "ndtri_exp": [(-9, -0.1)],
    "zeta": [(1.5, 9)],
    "polygamma": [ORDER, POSITIVE],
    "beta betaln poch gammainc gammaincc chdtr chdtrc rel_entr kl_div xlog1py": [POSITIVE] * 2,
    "binom": [(5, 12), (0, 4)],
    "inv_boxcox": [POSITIVE] * 2,
    "boxcox boxcox1p stdtr": [POSITIVE, ANY],
    "gammaincinv gammainccinv chdtri stdtrit": [POSITIVE, CHANCE],
    "betainc betaincc betaincinv": [POSITIVE, POSITIVE, CHANCE],
    "fdtr fdtrc": [POSITIVE] * 3,
}
# Where SciPy is wrong: these are the limits.
_CORRECTED = {
    "i1": lambda x: np.where(np.isinf(x), x, scipy.special.i1(x)),
    "stdtrit": lambda df, p: np.where(p == 0, -np.inf, scipy.special.stdtrit(df, p)),
    "boxcox": lambda x, p: np.where(p == np.inf, p, scipy.special.boxcox(x, p)),
    "boxcox1p": lambda x, p: np.where(p == np.inf, p, scipy.special.boxcox1p(x, p)),
}


def _argument(data, bounds, *shape):
    if bounds is ORDER:
        return data.indices(4, *shape).astype("uint8")
    if data.kind == "f":
        return data.plain(*shape, low=bounds[0], high=bounds[1])
    if bounds is CHANCE:
        return data.rng.uniform(*CHANCE, shape)
    return data.plain(*shape, low=bounds[0], high=max(bounds[1], 0))


def _in_every_branch(case, data):
    columns = zip(FUNCTIONS[case].ranges, zip(*BRANCHES[case], strict=True), strict=True)
    return Sample(*[np.array(x, "uint8") if own is ORDERS else data.of(x) for own, x in columns])


def _samples(name, ranges, data):
    if data.smooth and data.kind == "f":
        yield from (_in_every_branch(case, data) for case in BRANCHES if name_of(case) == name)
    shapes = [(2, 1), (2,), ()][-len(ranges) :] if len(ranges) > 1 else [(2, 3)]
    yield Sample(*[_argument(data, own, 2) for own in ranges])
    yield Sample(*[_argument(data, own, *shape) for own, shape in zip(ranges, shapes, strict=True)])
    yield Sample(*[_argument(data, own, 0, 2) for own in ranges])
    if len(ranges) > 1:
        yield Sample(*[2] * (len(ranges) - 1), _argument(data, ranges[-1], 2))
    if name == "zeta":
        yield Sample(_argument(data, ranges[0], 3), _argument(data, POSITIVE, 3))
    if data.kind == "f" and not data.smooth and name not in ("binom", "poch", "beta", "betaln"):
        yield Sample(*[2] * (len(ranges) - 1), data.of(_EDGES))


@cache
def _value(case, estimate, *point):
    with mp.workdps(60):
        return float(exactly(FUNCTIONS[case], [*map(mp.mpf, point)], mp.mpf(estimate))[0])


def _reference(name, *operands):
    operands = np.broadcast_arrays(*floated(*operands))
    wide = [x.astype(float) for x in operands]
    values = np.array(_CORRECTED.get(name, getattr(scipy.special, name))(*wide), float)
    case = "zeta, with q" if name == "zeta" and len(wide) == 2 else name
    for at in np.ndindex(values.shape):
        point = [float(x[at]) for x in wide]
        if (
            np.isfinite([values[at], *point]).all()
            and 0 not in (values[at], *point)
            and point[-1] not in _EDGES
        ):
            values[at] = _value(case, float(values[at]), *point)
    return typed(values, operands[0].dtype)


def _elementwise(name, ranges):
    bad = [Bad(TypeError, "complex128", Sample(*[PAIR] * (len(ranges) - 1), PAIR * 1j))]
    if len(ranges) > 1:
        bad.append(Bad(ValueError, "broadcast", Sample(*[PAIR] * (len(ranges) - 1), TRIPLE)))
    samples, reference = partial(_samples, name, ranges), partial(_reference, name)
    return _record(name, samples, reference, bad)


def _record(name, samples, reference, bad, dtypes=ORDERED, **options):
    # Near a zero, the error is relative to the function's size around it.
    options = {"ulps": 64, "cancels": True, "relative_to_inputs": False, "slow": True} | options
    return Record(f"special.{name}", samples, reference, bad, dtypes, **options)


def _gammasgn_samples(data):
    yield Sample(data.plain(3, 4))
    yield Sample(data.extreme(12)).kinked()


def _multigammaln_samples(data):
    yield Sample(data.plain(2, 3, low=2, high=9), 3)
    yield Sample(data.plain(low=2, high=9), d=1)


def _multigammaln(a, d):
    (a,) = floated(a)
    terms = np.vectorize(math.lgamma)(a.astype(float)[..., None] - np.arange(d) / 2)
    return typed(np.asarray(terms.sum(-1) + d * (d - 1) / 4 * math.log(math.pi)), a.dtype)


def _softmax_samples(data):
    yield Sample(data.plain(3, 4))
    yield Sample(data.plain(3, 4), axis=1)


def _in_floats(function):
    return lambda x, **options: like_numpy(function, lambda x, **_: x.dtype)(*floated(x), **options)


def _factorial_samples(data):
    yield from _samples("factorial", [POSITIVE], data)
    if data.name in INTEGERS:
        yield Sample(data.plain(2, 3, low=-2, high=12), exact=True)


def _factorial(n, exact=False):
    if not exact:
        return _reference("factorial", n)
    return typed(np.vectorize(lambda k: math.factorial(k) if k >= 0 else 0)(n), "int64")


COMPLEX_REFUSED = Bad(TypeError, "complex", Sample(PAIR * 1j))

RECORDS = [
    *[
        _elementwise(name, ranges)
        for names, ranges in RANGES.items()
        for name in names.split()
        if name != "factorial"
    ],
    _record(
        "factorial",
        _factorial_samples,
        _factorial,
        [COMPLEX_REFUSED, Bad(ValueError, "at most", Sample(PAIR * 20, exact=True))],
    ),
    _record(
        "gammasgn",
        _gammasgn_samples,
        _in_floats(scipy.special.gammasgn),
        [COMPLEX_REFUSED],
        ulps=0,
        differentiable=False,
    ),
    _record(
        "multigammaln",
        _multigammaln_samples,
        _multigammaln,
        [
            Bad(ValueError, "greater", Sample(PAIR - 1, 2)),
            Bad(TypeError, "d", Sample(PAIR, 1.5)),
            Bad(MemoryError, "d", Sample(PAIR * 1e12, 10**12)),
        ],
        (*INTEGERS, *FLOATS),
        checks_values=True,
    ),
    *[
        _record(name, _softmax_samples, _in_floats(getattr(scipy.special, name)), [COMPLEX_REFUSED])
        for name in ("softmax", "log_softmax")
    ],
]
