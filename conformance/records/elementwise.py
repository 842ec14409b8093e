"""Elementwise ops, against NumPy, or mpmath where NumPy is not accurate."""

import mpmath
import numpy as np
import scipy.special

from ..suite import (
    FLOATS,
    NUMERIC,
    ORDERED,
    Bad,
    Record,
    Sample,
    floating_dtype,
    like_numpy,
    promoted_dtype,
    typed,
)
from ._ufuncs import (
    COMPLEX_REFUSED,
    PAIR,
    PAIR_REFUSED,
    REAL_PAIR_REFUSED,
    TRIPLE,
    binary,
    floated,
    precisely,
    tiny,
    ufunc,
    unary,
)

REAL_UNARY = {"dtypes": ORDERED, "bad": [COMPLEX_REFUSED]}
REAL_BINARY = {"dtypes": ORDERED, "bad": REAL_PAIR_REFUSED}


def nan_to_num_samples(data):
    yield from unary(data)
    yield Sample(data.extreme(20), True, 3, posinf=7.5, neginf=-1)
    yield Sample(data.extreme(40), nan=np.inf, posinf=1.0, neginf=np.nan)
    yield Sample(data.extreme(40), nan=-2.0, neginf=-1e300)
    yield Sample(data.extreme(4, 3), nan=np.array([1.0, 2.0, 3.0]), posinf=np.array(5))
    if data.kind == "c":
        yield Sample(data.of([complex(1, np.inf), complex(-np.inf, np.nan), 2j])).kinked()


def nan_to_num_reference(x, copy=True, nan=0.0, posinf=None, neginf=None):
    return np.asarray(np.nan_to_num(x, copy, nan, posinf, neginf))


def sinc_samples(data):
    yield from unary(data)
    yield Sample(data.of([0, 1, 2, 0]))
    if data.kind in "fc":
        yield Sample(data.of([1e-9, -0.0078, 0.0079, 0.5, -1.5, 1000.25]))


def i0_samples(data):
    yield from unary(data)
    yield Sample(data.of([0, 9, 20]))
    yield Sample(data.plain(20, low=-25, high=25)).kinked()
    yield Sample(data.of(np.array([12, 89, 91, 712, 713.5, 715]))).kinked()


def angle_samples(data):
    yield from unary(data)
    yield Sample(data.extreme(20), deg=True)


def angle_reference(z, deg=False):
    return like_numpy(np.angle)(*floated(z), deg)


def exp2_samples(data):
    yield from unary(data)
    yield Sample(data.of(data.plain(12, low=-1100, high=1100).real)).kinked().eager()
    if data.kind == "c":
        yield Sample(data.of([np.inf, -np.inf, 5000])).kinked()


def float_power_samples(data):
    yield Sample(data.positive(3, 1), data.plain(4, low=-3, high=3))
    yield Sample(data.plain(0), data.plain())
    yield Sample(data.positive(5), 0.1)
    yield Sample(data.of([0, 0, 3]), data.of([0, 2, 0])).kinked()
    yield Sample(data.positive(3), -2)
    yield Sample(1 + 1j, data.plain(3, low=-2, high=2))
    if data.kind != "c":
        yield Sample(data.extreme(8, 1), data.extreme(8)).kinked().eager()


def extreme_samples(data):
    yield from binary(data)
    yield Sample(data.with_nans(5, 1, share=0.4), data.with_nans(6, share=0.4)).kinked()
    if data.kind == "c":
        yield Sample(data.of([1 + 2j, 1 - 1j, complex(5, np.nan)]), data.of(1)).kinked()


def heaviside_samples(data):
    yield from binary(data)
    yield Sample(data.of([[0], [1], [0]]), data.extreme(4)).kinked()


def ldexp_samples(data):
    yield Sample(data.plain(3, 1), data.indices(9, 4, low=-9))
    yield Sample(data.plain(), 3)
    yield Sample(data.plain(0), np.array([1], "uint8"))
    yield Sample(data.plain(2), np.array([True, False]))
    far = np.array([[2**63 - 1], [-(2**63)], [2**32], [-2090], [2090], [270], [-270], [0]])
    for x in (data.extreme(8), data.wide(12), tiny(data, 4)):
        yield Sample(x, far).kinked().eager()
        yield Sample(*map(np.copy, np.broadcast_arrays(x, far))).kinked().eager()
    yield Sample(data.plain(3), np.array([2**64 - 1, 2, 0], "uint64")).kinked()
    if data.name != "bfloat16":  # the suite does not round to its subnormals
        yield Sample(data.plain(30, 1), np.array([-22, -147, -1072], "int16")).kinked().eager()


def ldexp_reference(x, exponent):
    return like_numpy(np.ldexp)(*floated(x), np.clip(np.float64(exponent), -9e3, 9e3).astype(int))


def spacing_reference(x):
    (x,) = floated(x)
    return np.asarray(np.nextafter(x, np.where(x < 0, -np.inf, np.inf).astype(x.dtype)) - x)


def around_samples(data):
    yield from unary(data)
    yield Sample(data.plain(9, low=-120, high=120), -1).kinked()
    yield Sample(data.plain(3, 3), decimals=2).kinked()
    yield Sample(data.of([5, 15, 25]), decimals=-1).kinked()
    if data.name in ("float32", "float64"):
        yield Sample(data.of([np.finfo(data.dtype).max, 0.25]), 5).kinked()


def around_reference(a, decimals=0):
    rounded = np.around(a.astype("float32") if a.dtype == np.float16 else a, decimals)
    return typed(np.where(np.isinf(rounded), a, rounded), a.dtype)


def in_common_dtype(function):
    """The operands are promoted first, as NumPy's fast paths for scalars round differently."""

    def reference(*operands):
        dtype = promoted_dtype(*operands)
        return like_numpy(function)(*[np.asarray(x).astype(dtype) for x in operands])

    return reference


def _exp2(x):
    return 2**x if abs(x) < 1e4 else mpmath.nan


def _i0(x):
    return mpmath.besseli(0, x) if abs(x) < 1000 else mpmath.mpf(10) ** 400


def _logaddexp2(a, b):
    return max(a, b) + mpmath.log1p(2 ** max(-abs(a - b), -5000)) / mpmath.ln2


INF, NAN = np.inf, np.nan


def sigmoid_samples(data):
    yield from unary(data)
    yield Sample(data.of([0, 1]))
    if data.kind == "f":
        yield Sample(data.of([-12, -95, -720, 720])).eager()


def logit_samples(data):
    yield from (sample.kinked() for sample in unary(data))
    if data.kind == "f":
        yield Sample(data.plain(20, low=0.02, high=0.98))
        yield Sample(data.of(0.5 + np.array([0, 1e-3, -1e-6, 1e-12, -1e-15])))


def xlogy_samples(data):
    for sample in binary(data):
        yield sample if np.all(np.real(sample.args[1]) > 0) else sample.kinked()
    yield Sample(data.of([[0], [1]]), data.positive(3))
    yield Sample(data.of([[0], [1]]), data.of([0, 1])).kinked()


def lerp_samples(data):
    yield Sample(data.plain(3, 1), data.plain(4), data.plain(4, low=-1, high=2))
    yield Sample(data.plain(3), data.plain(3), 0.25)
    yield Sample(0, 10, data.plain())
    yield Sample(data.plain(0), data.plain(1), 1)
    yield Sample(data.plain(3), data.plain(3), data.of([[0], [1]]))
    if data.kind == "f" and data.name != "bfloat16":
        largest = np.finfo(data.dtype).max
        yield Sample(data.of([-largest, INF, NAN]), data.of([largest, 1, 1]), 0.75).kinked()


def from_scipy(function):
    """SciPy has no half precision, so the dtype is not taken from its answer."""
    return lambda *operands: like_numpy(function, floating_dtype)(*floated(*operands))


def _lerp(start, end, weight):
    return start * (1 - weight) + end * weight


def _sigmoid(x):
    return 1 / (1 + mpmath.exp(-x)) if abs(x) < 1e4 else mpmath.nan


REAL_ONLY = {"dtypes": ORDERED, "bad": [COMPLEX_REFUSED]}


RECORDS = [
    Record(
        "nan_to_num",
        nan_to_num_samples,
        nan_to_num_reference,
        # The stand-in for bfloat16 has other limits; a property test covers it.
        dtypes=[name for name in ("bool", *NUMERIC) if name != "bfloat16"],
        bad=[
            Bad(ValueError, "in place", Sample(PAIR, copy=False)),
            Bad(ValueError, "nan", Sample(PAIR, nan=np.ones((2, 2)))),
            Bad(TypeError, "posinf", Sample(PAIR, posinf=1j)),
        ],
    ),
    ufunc("sinc", sinc_samples, precisely(mpmath.sincpi, np.sinc), ulps=40),
    ufunc("i0", i0_samples, precisely(_i0, np.abs), ulps=12, **REAL_UNARY),
    ufunc("angle", angle_samples, angle_reference, ulps=2),
    ufunc("deg2rad", unary, ulps=1, **REAL_UNARY),
    ufunc("rad2deg", unary, ulps=1, **REAL_UNARY),
    ufunc("cbrt", unary, ulps=2, **REAL_UNARY),
    ufunc("exp2", exp2_samples, precisely(_exp2, np.exp2), ulps=6),
    ufunc("logaddexp2", binary, precisely(_logaddexp2, np.logaddexp2), ulps=8, **REAL_BINARY),
    Record("float_power", float_power_samples, np.float_power, ulps=32, bad=PAIR_REFUSED),
    Record("fmax", extreme_samples, like_numpy(np.fmax), bad=PAIR_REFUSED),
    Record("fmin", extreme_samples, like_numpy(np.fmin), bad=PAIR_REFUSED),
    Record("fmod", binary, in_common_dtype(np.fmod), **REAL_BINARY),
    Record("divmod", binary, in_common_dtype(np.divmod), ulps=1, **REAL_BINARY),
    ufunc("modf", unary, **REAL_UNARY),
    ufunc("frexp", unary, **REAL_UNARY),
    Record(
        "ldexp",
        ldexp_samples,
        ldexp_reference,
        dtypes=ORDERED,
        bad=[*PAIR_REFUSED, Bad(TypeError, "x2", Sample(TRIPLE, 1.5))],
    ),
    ufunc(
        "spacing",
        unary,
        spacing_reference,
        # The stand-in for bfloat16 has other neighbours; a property test covers it.
        dtypes=("int32", "uint64", *FLOATS[1:]),
        bad=[COMPLEX_REFUSED],
        differentiable=False,
    ),
    ufunc("heaviside", heaviside_samples, **REAL_BINARY),
    Record(
        "around",
        around_samples,
        around_reference,
        dtypes=NUMERIC,
        ulps=1,
        bad=[Bad(TypeError, "decimals", Sample(PAIR, 1.5))],
    ),
    ufunc("rint", unary),
    ufunc(
        "sigmoid", sigmoid_samples, precisely(_sigmoid, scipy.special.expit), ulps=3, **REAL_ONLY
    ),
    ufunc("logit", logit_samples, from_scipy(scipy.special.logit), ulps=4, **REAL_ONLY),
    ufunc("xlogy", xlogy_samples, from_scipy(scipy.special.xlogy), ulps=4, bad=PAIR_REFUSED),
    ufunc(
        "lerp",
        lerp_samples,
        precisely(_lerp, _lerp),
        ulps=4,
        cancels=True,
        bad=[Bad(ValueError, "weight", Sample(PAIR, PAIR, TRIPLE))],
    ),
]
