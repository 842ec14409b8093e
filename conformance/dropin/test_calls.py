"""Each of NumPy's functions and methods gives NumPy's answer, or its error."""

import itertools
import random
import re

import numpy as np
import pytest

import xops
import xops.dropin
from xops._trees import leaves
from xops.dropin import PortError
from xops.dropin._numpy import table

from .calls import CALLS
from .comparing import assert_same, outcome

# What the manual lists as refused for complex numbers, since it orders them.
ORDERS = re.compile(
    r"max\b|min\b|ptp|median|quantile|percentile|search|histogram|clip|partition|lexsort|top_k"
)
# Of a lazy array, these give a description or a lazy bool, or need a size.
READS_AT_ONCE = re.compile(r'repr|str\(|f"|allclose\(v, w|array_equal\(v, v\)|w\[k\]')
DTYPES = ("float64", "float32", "int64", "uint8", "int16", "bool", "complex128")

# The drop-in runs NumPy's own source for these names, although xops has an op of the same name.
NOT_FORWARDED = {
    "they read only sizes and dtypes": """
        bartlett blackman broadcast_shapes diag_indices diag_indices_from hamming hanning indices
        iscomplexobj isrealobj ndim shape size tri tril_indices tril_indices_from triu_indices
        triu_indices_from
    """,
    "they are about memory: its order, views of it or writes to it": """
        asarray_chkfinite copy diag fill_diagonal ix_ meshgrid real_if_close
    """,
    "they are one call of a ufunc": "iscomplex isreal linalg.matmul linalg.vecdot",
    "the op departs from NumPy's values, lengths or errors": "kaiser poly polydiv roots trapezoid",
}


def test_numpys_functions_are_forwarded_to_the_ops():
    """NumPy's source calls its private and compiled helpers, which change between releases."""
    missing = {
        f"{prefix}{name}"
        for prefix, theirs, ours in [
            ("", np, xops.numpy),
            ("fft.", np.fft, xops.numpy.fft),
            ("linalg.", np.linalg, xops.numpy.linalg),
        ]
        for name in theirs.__all__
        if hasattr(ours, name) and callable(f := getattr(theirs, name)) and not isinstance(f, type)
        if id(f) not in table.by_identity()
    }
    assert missing == set(" ".join(NOT_FORWARDED.values()).split())


def may_refuse(library, dtype, call):
    """Dask has no values to read, and array-api-strict has only what the standard demands."""
    if library in ("dask", "array_api_strict"):
        return library == "dask" or dtype not in ("float64", "float32")
    return dtype == "complex128" and ORDERS.search(call)


def variables(np, dtype):
    def array(values):
        x = np.array(values, float)
        return (
            x + 0.25 + 1j * x[::-1]
            if dtype == "complex128"
            else x * 0.75
            if "float" in dtype
            else x
        ).astype(dtype)

    m = array([[1, 5, 2, 0], [4, 3, 8, 6], [7, 2, 1, 3]])
    return {
        "np": np,
        "v": array([3, 1, 4, 0, 2]),
        "w": array([2, 2, 1, 3, 5]),
        "m": m,
        "f": np.asfortranarray(m),
        "s": array([[4, 1, 0], [1, 5, 2], [0, 2, 7]]),
        "t": array(np.arange(24).reshape(4, 2, 3) % 5).transpose(1, 2, 0),
        "i": np.array([2, 3, 0, 4, 1]),
        "k": np.array([True, False, True, True, False]),
    }


def computed(call, variables):
    """Dask makes some checks only when it computes."""
    result = eval(call, variables)
    for x in leaves(result, lambda x: hasattr(x, "native")):
        assert x.shape == xops.to_numpy(x).shape
    return result


@pytest.mark.xops_case(op="(dropin)")
def test_a_list_of_options_may_change_between_calls(target):
    x, reps = xops.dropin.asarray(target.array(np.ones(2))), [2]
    xops.dropin.tile(x, reps)
    reps[0] = 3
    assert (xops.dropin.tile(x, [2]).shape, xops.dropin.tile(x, reps).shape) == ((4,), (6,))


@pytest.mark.xops_case(op="(dropin)")
@pytest.mark.parametrize("family", CALLS)
def test_calls(target, family, xops_seed, pytestconfig):
    is_quick = target.library in ("numpy", "torch") or pytestconfig.option.exhaustive
    if family == "composed in NumPy" and not is_quick:
        pytest.skip("other families call these functions too; --exhaustive adds their rarer forms")
    dtypes = DTYPES if is_quick else [random.Random(f"{xops_seed} {family}").choice(DTYPES)]
    faults = []
    for dtype, call in itertools.product(dtypes, CALLS[family]):
        if target.library == "dask" and READS_AT_ONCE.search(call):
            continue
        expected = outcome(eval, call, variables(np, dtype))
        with xops.dropin.using(target.xp, device=target.device):
            got = outcome(computed, call, variables(xops.dropin, dtype))
        if isinstance(got, PortError) and may_refuse(target.library, dtype, call):
            continue
        try:
            assert_same(got, expected, call, library=target.library)
        except AssertionError as error:
            faults.append(f"{dtype}: " + " ".join(str(error).split())[:300])
    assert not faults, "\n".join(faults)
