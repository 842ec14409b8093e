"""NumPy names that xops leaves out, with the reason and what to use instead."""

from collections.abc import Callable
from typing import NoReturn

import numpy as np

_IN_PLACE = "it changes its argument in place, which JAX and Dask cannot"
_DROPIN = "NumPy code that needs it runs under xops.port, or with `import xops.dropin as np`"

_REASONS = {
    "seed rand randn randint random random_sample standard_normal shuffle RandomState": (
        "there is no global stream; draw from a key, or from random.default_rng"
    ),
    "vectorize frompyfunc apply_over_axes nditer ndenumerate nested_iters flatiter": (
        "it loops over elements in Python; write the function with array ops"
    ),
    "copyto putmask place": f"{_IN_PLACE}; use where, or at(x)[mask].set(values)",
    "put": f"{_IN_PLACE}; use scatter, or at(x)[indices].set(values)",
    "piecewise": "it calls Python functions on parts of unknown size; use select or apply_where",
    "fromfunction": "use f(*indices(shape))",
    "r_ c_ s_ index_exp mgrid ogrid": "use concat, column_stack, slice or meshgrid",
    "ndarray generic number integer signedinteger unsignedinteger inexact floating "
    "complexfloating issubdtype isscalar dtype promote_types min_scalar_type common_type": (
        "each backend has its own array and dtype classes; use isdtype, result_type or xops.promote"
    ),
    "bool_ int_ intp intc uint uintp uintc long ulong longlong ulonglong byte ubyte short ushort "
    "half single double csingle cdouble": (
        "dtypes go by the standard's names; use bool, int64, float64 and so on, "
        "or xops.default_dtype"
    ),
    "ascontiguousarray asfortranarray require isfortran shares_memory may_share_memory": (
        "each backend manages its own memory layout; use asarray or copy"
    ),
    "errstate seterr geterr seterrcall geterrcall": (
        "only NumPy reports floating-point errors; use NumPy's, which also covers xops.numpy"
    ),
    "testing": "use xops.testing",
    "poly1d polynomial": "use polyval, polyfit and the other poly functions",
    "iterable": "use ndim(x) > 0",
    "ndindex": "it makes no array; use NumPy's",
    "fix": "use trunc",
    "array_equiv": "use array_equal after broadcast_arrays",
    "fft2 ifft2 rfft2 irfft2": "use the function that ends in n, with axes=(-2, -1)",
    "LinAlgError": "every backend raises numpy.linalg.LinAlgError",
}
# `xops.port` does not help with these names, so their hints do not suggest it.
_FINAL = {
    "longdouble clongdouble float128 complex256 datetime64 timedelta64 object_ str_ bytes_ void "
    "char strings rec recarray": "other backends have no such dtype; keep that data in NumPy",
    "ma matrix asmatrix bmat": (
        "other backends have no such array type; use plain arrays, with where or the nan functions"
    ),
    "load save savez savez_compressed loadtxt savetxt genfromtxt fromfile frombuffer fromiter "
    "fromstring fromregex memmap": (
        "it reads or writes host data; call NumPy's, and convert with xops.move or xops.to_numpy"
    ),
    "bfloat16 float16 complex64 complex128": "this library has no such dtype",
    "in1d": "NumPy has removed it; use isin",
    "trapz": "NumPy has removed it; use trapezoid",
    "row_stack": "NumPy has deprecated it; use vstack",
}
_FINAL_NAMES = " ".join(_FINAL).split()
_HINTS = {
    **{name: f"{why}. {_DROPIN}" for names, why in _REASONS.items() for name in names.split()},
    **{name: why for names, why in _FINAL.items() for name in names.split()},
}


def absence(module_name: str, name: str, counterpart: object = np) -> AttributeError:
    """The error for a missing attribute, with an explanation if NumPy's module has that name."""
    message = f"module {module_name!r} has no attribute {name!r}"
    is_numpys = not name.startswith("_") and name in dir(counterpart)
    if is_numpys or (counterpart is np and name in _FINAL_NAMES):
        message += f": {_HINTS.get(name, _DROPIN)}"
    return AttributeError(message)


def explainer(module_name: str, counterpart: object = np) -> Callable[[str], NoReturn]:
    """A `__getattr__` for a module that stands in for one of NumPy's."""

    def explain(name: str) -> NoReturn:
        raise absence(module_name, name, counterpart)

    return explain
