"""Numerically careful functions, beside SciPy's and PyTorch's."""

from scipy import special

from ..data import normal, uniform
from ..row import Row

X, ROWS_OF_1000 = normal(), normal().rows_of(1000)


def along_rows(name, label="", x=ROWS_OF_1000, **options):
    return Row(
        name,
        label,
        x,
        axis=-1,
        numpy=lambda _, x, axis: getattr(special, name)(x, axis),
        torch=lambda torch, x, axis: getattr(torch, name)(x, axis),
        **options,
    )


ROWS = [
    along_rows("logsumexp"),
    along_rows("softmax", "float64"),
    along_rows("softmax", "float32", ROWS_OF_1000.float32()),
    along_rows("log_softmax"),
    Row("sigmoid", "", X, numpy=lambda _, x: special.expit(x)),
    Row("logit", "", uniform(), numpy=lambda _, x: special.logit(x)),
    Row("xlogy", "", X, uniform(), numpy=lambda _, x, y: special.xlogy(x, y)),
    Row("lerp", "", X, X, uniform(), numpy=None),
]
