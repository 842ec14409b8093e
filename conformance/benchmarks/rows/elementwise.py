"""Elementwise ops."""

from scipy import special

from ..data import ints_below, normal, uniform
from ..row import Row

X, POSITIVE = normal(), uniform(low=0.5, high=4)
COMPLEX = normal(2.0).map(lambda x: x[: x.size // 2 * 2].view("complex128"))
DIVISORS = ints_below(1000).map(lambda x: x + 1)


ROWS = [
    Row("nan_to_num", "", X.with_nans(0.1)),
    Row("sinc", "", X),
    Row("i0", "", X),
    Row("angle", "", COMPLEX),
    Row("deg2rad", "", X),
    Row("rad2deg", "", X),
    Row("cbrt", "", X, torch=None),
    Row("exp2", "", X),
    Row("logaddexp2", "", X, X),
    Row("float_power", "", POSITIVE, X),
    Row("fmax", "", X.with_nans(0.1), X),
    Row("fmin", "", X.with_nans(0.1), X),
    Row("fmod", "float64", X, POSITIVE),
    Row("fmod", "int64", ints_below(10**6), DIVISORS),
    Row("divmod", "", X, POSITIVE, torch=lambda torch, a, b: (a // b, a % b)),
    Row("modf", "", X, torch=None),
    Row("frexp", "", X),
    Row("ldexp", "", X, ints_below(50).astype("int32")),
    Row("spacing", "", X, torch=None),
    Row("heaviside", "", X, X),
    Row("around", "", X, decimals=2, torch="round"),
    Row("rint", "", X, torch="round"),
    Row("sigmoid", "", X, numpy=lambda _, x: special.expit(x)),
    Row("logit", "", uniform(), numpy=lambda _, x: special.logit(x)),
    Row("xlogy", "", X, uniform(), numpy=lambda _, x, y: special.xlogy(x, y)),
    Row("lerp", "", X, X, uniform(), numpy=None),
]
