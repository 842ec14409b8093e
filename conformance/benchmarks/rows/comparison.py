"""Comparisons and predicates."""

from ..data import constant, normal
from ..row import Row

X, SAME = normal(), constant()
COMPLEX = X.astype("complex128")

ROWS = [
    Row("isclose", "float64", X, X),
    Row("isclose", "float32", X.float32(), X.float32()),
    Row("allclose", "", SAME, SAME),
    Row("array_equal", "", SAME, SAME, torch="equal"),
    Row("isposinf", "", X),
    Row("isneginf", "", X),
    Row("isreal", "", COMPLEX),
    Row("iscomplex", "", COMPLEX, torch=None),
    Row("iscomplexobj", "", X, torch="is_complex", view=True),
    Row("isrealobj", "", X, torch=None, view=True),
    Row("real_if_close", "", COMPLEX, torch=None),
    Row("asarray_chkfinite", "", X, torch=None),
]
