"""Sums and normalisations of exponentials."""

from scipy import special

from ..data import normal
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
]
