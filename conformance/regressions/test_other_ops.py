"""Edge cases of the remaining families."""

from math import inf, nan

import numpy as np
import pytest

import xops

from .checking import assert_same, case, computed


@case(op="at")
def test_at_add_repeated(array):
    """Every occurrence of a repeated index is applied."""
    result = xops.at(array([0, 0, 0], "float64"))[array([0, 0, 2], "int64")].add(1.5)
    assert_same(result, array([3, 0, 1.5], "float64"))


@case(op="at")
def test_at_get_negative_step(array):
    """Negative steps work on every backend."""
    result = xops.at(array([1, 2, 3, 4, 5], "int32"))[::-2].get()
    assert_same(result, array([5, 3, 1], "int32"))


@case(op="convolve")
def test_convolve_int_exact(array):
    """Integer inputs are convolved in integer arithmetic and keep their dtype. See jax-
    ml/jax#10128.
    """
    result = xops.convolve(array([16777217, 3, -5], "int32"), array([1, 2], "int32"))
    assert_same(result, array([16777217, 33554437, 1, -10], "int32"))


@case(op="convolve")
def test_convolve_int64(array):
    """Integer convolution is exact and stays integer."""
    result = xops.convolve(array([2**53 + 1, 1], "int64"), array([1, 1], "int64"))
    assert_same(result, array([2**53 + 1, 2**53 + 2, 1], "int64"))


@case(op="geomspace")
def test_geomspace_int(xp, device, array):
    """An integer dtype truncates the true value, so these are exact powers of two although
    NumPy gives 7, 63 and 127.
    """
    result = xops.geomspace(1, 256, 9, dtype=xp.int64, xp=xp, device=device)
    assert_same(result, array([2**i for i in range(9)], "int64"))


@case(op="geomspace")
def test_geomspace_zero(xp, device):
    """A geometric sequence cannot include zero."""
    with pytest.raises(ValueError):
        computed(xops.geomspace(0.0, 10.0, 3, dtype=xp.float64, xp=xp, device=device))


@case(op="gradient")
def test_gradient_quadratic(array):
    """Second-order differences are exact for x**2 on an uneven grid."""
    result = xops.gradient(
        array([1, 4, 16, 25, 49, 64], "float64"), array([1, 2, 4, 5, 7, 8], "float64"), edge_order=2
    )
    assert_same(result, array([2, 4, 8, 10, 14, 16], "float64"), rtol=1e-13)


@case(op="gradient")
def test_gradient_uint8_coords(array):
    """Decreasing unsigned coordinates must not wrap."""
    result = xops.gradient(array([0, 2, 4, 6], "float64"), array([3, 2, 1, 0], "uint8"))
    assert_same(result, array([-2, -2, -2, -2], "float64"))


@case(op="interp")
def test_interp_inf_neighbour(array):
    """At a knot the result is that knot's value, whatever its neighbour is."""
    result = xops.interp(
        array([0, 1, 0.5], "float64"), array([0, 1, 2], "float64"), array([1, 3, inf], "float64")
    )
    assert_same(result, array([1, 3, 2], "float64"))


@case(op="interp")
def test_interp_knot_beside_inf(array):
    """At a knot the result is that knot's value, whatever its neighbours hold. See
    cupy/cupy#9826.
    """
    result = xops.interp(
        array([10.0, 30.0, 5.0], "float64"),
        array([0.0, 10.0, 20.0, 30.0, 40.0], "float64"),
        array([4.0, 6.0, inf, 1.0, 0.0], "float64"),
    )
    assert_same(result, array([6.0, 1.0, 5.0], "float64"))


@case(op="interp")
def test_interp_tiny_spacing(array):
    """Interpolation does not depend on the scale of x."""
    result = xops.interp(
        array([2.0**-121], "float64"), array([0, 2.0**-120], "float64"), array([0, 1], "float64")
    )
    assert_same(result, array([0.5], "float64"))


@case(op="intersect1d")
def test_intersect1d_empty(array):
    """The intersection with an empty array is empty and keeps the dtype. See cupy/cupy#9557."""
    result = xops.intersect1d(array([5, 2, 8], "int32"), array([], "int32"))
    assert_same(result, array([], "int32"))


@case(op="intersect1d")
def test_intersect1d_nan(array):
    """NaN equals nothing, so it is in no intersection."""
    result = xops.intersect1d(array([nan, 1, 2, 2], "float64"), array([2, nan], "float64"))
    assert_same(result, array([2], "float64"))


@case(op="isclose")
def test_isclose_int64_exact(array):
    """With zero tolerance distinct integers are not close, although NumPy rounds them
    together.
    """
    result = xops.isclose(array([2**53 + 1], "int64"), array([2**53], "int64"), rtol=0, atol=0)
    assert_same(result, array([False], "bool"))


@case(op="kron")
def test_kron_transposed(array):
    """The result does not depend on the memory layout of the inputs."""
    result = xops.kron(array([[1, 2], [3, 4]], "int64").T, array([[1, 10], [0, 1]], "int64"))
    assert_same(
        result, array([[1, 10, 3, 30], [0, 1, 0, 3], [2, 20, 4, 40], [0, 2, 0, 4]], "int64")
    )


@case(op="lexsort")
def test_lexsort_nan_zero(array):
    """The last key is primary, signed zeros tie, and NaNs tie at the end."""
    result = xops.lexsort((array([3, 2, 1, 0], "int64"), array([nan, -0.0, 0.0, nan], "float64")))
    assert_same(result, array([2, 1, 3, 0], "int64"))


@case(op="logsumexp")
def test_logsumexp_small_term(array):
    """A result near zero keeps its relative accuracy."""
    result = xops.logsumexp(array([0, -40], "float64"), axis=0)
    assert_same(result, array(4.248354255291589e-18, "float64"), rtol=1e-13)


@case(op="nan_to_num")
def test_nan_to_num_nan_to_inf(array):
    """Each replacement is decided on the original value."""
    result = xops.nan_to_num(array([nan, inf], "float64"), nan=inf, posinf=1.0)
    assert_same(result, array([inf, 1], "float64"))


@case(op="pad")
def test_pad_constant_int64(array):
    """An integer fill value is kept exactly."""
    result = xops.pad(array([1], "int64"), 1, constant_values=2**53 + 1)
    assert_same(result, array([2**53 + 1, 1, 2**53 + 1], "int64"))


@case(op="pad")
def test_pad_negative(array):
    """A negative width is an error."""
    with pytest.raises(ValueError):
        computed(xops.pad(array([1, 2, 3], "int64"), (-1, 1)))


@case(op="pad")
def test_pad_reflect_odd(array):
    """Odd reflection gives twice the edge value minus the mirrored value. See dask/dask#6882."""
    result = xops.pad(array([2, 5, 11, 12], "int32"), 2, mode="reflect", reflect_type="odd")
    assert_same(result, array([-7, -1, 2, 5, 11, 12, 13, 19], "int32"))


@case(op="pad")
def test_pad_symmetric_wide(array):
    """Symmetric padding repeats when the pad is wider than the array."""
    result = xops.pad(array([1, 2], "int64"), (0, 5), mode="symmetric")
    assert_same(result, array([1, 2, 2, 1, 1, 2, 2], "int64"))


@case(op="pad")
def test_pad_wrap_wide(array):
    """Wrapping repeats when the pad is wider than the array."""
    result = xops.pad(array([1, 2, 3], "int64"), (4, 5), mode="wrap")
    assert_same(result, array([3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2], "int64"))


@case(op="pad")
def test_pad_wrap_wider_than_input(array):
    """Wrap padding repeats the input with its own period for any width. See dask/dask#6127."""
    result = xops.pad(array([7, 8, 9], "int32"), (2, 7), mode="wrap")
    assert_same(result, array([8, 9, 7, 8, 9, 7, 8, 9, 7, 8, 9, 7], "int32"))


@case(op="scatter")
def test_scatter_set_last_wins(array):
    """For set, the last occurrence wins."""
    result = xops.scatter(
        array([0, 0, 0], "int64"), array([1, 1, 0], "int64"), array([4, 5, 6], "int64")
    )
    assert_same(result, array([6, 5, 0], "int64"))


@case(op="segment_reduce")
def test_segment_mean_empty(array):
    """Ids need not be sorted, and an empty segment's mean is NaN."""
    result = xops.segment_reduce(array([1, 5, 2], "float64"), array([2, 0, 2], "int64"), "mean")
    assert_same(result, array([5, nan, 1.5], "float64"))


@case(op="setdiff1d")
def test_setdiff1d_2d_assume_unique(array):
    """Inputs are flattened and the result is 1-d, with or without assume_unique. See jax-
    ml/jax#32402.
    """
    result = xops.setdiff1d(
        array([[1, 4], [6, 9]], "int32"), array([4, 5], "int32"), assume_unique=True
    )
    assert_same(result, array([1, 6, 9], "int32"))


@case(op="setdiff1d")
def test_setdiff1d_int_vs_float(array):
    """2**53+1 is not 2.0**53, although NumPy rounds it and drops it."""
    result = xops.setdiff1d(array([2**53 + 1, 3], "int64"), array([2.0**53, 3], "float64"))
    assert_same(result, array([2**53 + 1], "int64"))


@case(op="topk")
def test_topk_nan(array):
    """NaN counts as largest."""
    result = xops.topk(array([1, nan, 7, 3], "float64"), 2)
    assert_same(result, (array([nan, 7], "float64"), array([1, 2], "int64")))


@case(op="trace")
def test_trace_first_axes(xp, array):
    """NumPy's trace sums over the first two axes."""
    result = xp.trace(array(np.arange(18).reshape(2, 3, 3), "int64"))
    assert_same(result, array([12, 14, 16], "int64"))


@case(op="trapezoid")
def test_trapezoid_bool(array):
    """The integral of 1 over [0, 2] is 2, but NumPy adds bools with 'or'."""
    result = xops.trapezoid(array([True, True, True], "bool"), array([0, 1, 2], "float64"))
    assert_same(result, array(2, "float64"))


@case(op="trapezoid")
def test_trapezoid_uint8(array):
    """Adjacent samples must not wrap when added, as they do in NumPy."""
    result = xops.trapezoid(array([200, 200], "uint8"), array([0, 1], "float64"))
    assert_same(result, array(200, "float64"))


@case(op="union1d")
def test_union1d_nan(array):
    """The union is NumPy's unique of both inputs, so NaNs collapse into one last entry."""
    result = xops.union1d(array([nan, 2], "float64"), array([1, nan], "float64"))
    assert_same(result, array([1, 2, nan], "float64"))


@case(op="unique")
def test_unique_inverse_nan(array):
    """The inverse rebuilds the input, NaN included."""
    result = xops.unique(array([nan, 1, 2], "float64"), return_inverse=True)
    assert_same(result, (array([1, 2, nan], "float64"), array([2, 0, 1], "int64")))


@case(op="trapezoid")
def test_nanosecond_timestamps_keep_their_spacing(array):
    times, y = (
        array([17 * 10**17 + step for step in (0, 1, 3)], "int64"),
        array([0, 2, 6], "float64"),
    )
    assert_same(xops.trapezoid(y, times), array(9, "float64"))
    assert_same(xops.cumulative_trapezoid(y, times), array([1, 9], "float64"))
    assert_same(xops.gradient(y, times), array([2, 2, 2], "float64"))


@case(op="sort")
@pytest.mark.parametrize("seed", range(4))
def test_repeated_negative_float16(xp, array, seed):
    """With AVX-512, NumPy's own sort misorders about half of such arrays."""
    values = [-3, -2.5, -1, 1]
    counts = np.random.default_rng(seed).multinomial(30_000, [0.25] * 4)
    ordered = np.repeat(values, counts)
    x = array(np.random.default_rng(seed).permutation(ordered), "float16")
    assert_same(xp.sort(x, stable=False), array(ordered, "float16"))
    assert_same(xp.unique_values(x), array(values, "float16"))
    assert_same(xp.partition(x, 9000)[9000], array(ordered[9000], "float16"))
    edges = array([-4, -2.75, -2, 0, 2], "float16")
    assert_same(xp.histogram(x, bins=edges)[0], array(counts, "int64"))


@case(op="array_split")
def test_absurd_counts_are_refused_at_once(array):
    x = array([1], "float32")
    for function in (xops.array_split, xops.polyint, lambda x, n: xops.polyfit(x, x, n)):
        with pytest.raises(MemoryError):
            function(x, 10**12)


@case(op="histogram")
def test_histogram_range_of_one_number(array):
    with pytest.raises(ValueError, match="pair"):
        computed(xops.histogram(array([1, 2], "float64"), 2, range=[0]))


@case(op="tri")
def test_tri_beyond_int16(xp, device):
    (row,) = computed(xp.tri(1, 40_000, 35_000, device=device))
    assert row.sum() == 35_001


@case(op="prod")
def test_product_of_everything_keeps_dims_on_request(xp, array):
    x = array([[2, 3], [1, 4]], "float64")
    assert_same(xp.prod(x), array(24, "float64"))
    assert_same(xp.prod(x, keepdims=True), array([[24]], "float64"))


@case(op="argsort")
def test_argsort_down_long_columns(xp, array):
    x = np.random.default_rng(0).integers(0, 2**40, (5000, 3))
    assert_same(xp.argsort(array(x, "int64"), axis=0), array(x.argsort(0, stable=True), "int64"))


@case(op="topk")
def test_topk_of_a_few_long_rows_with_ties(array):
    x = np.random.default_rng(0).integers(0, 50, (2, 3000))
    (indices,) = computed(xops.topk(array(x, "float64"), 100)[1])
    assert indices.tolist() == (-x).argsort(stable=True)[:, :100].tolist()


@case(op="can_cast")
def test_half_precision_casts_safely_to_wider_floats(xp):
    if not hasattr(xp, "float16"):
        pytest.skip("the backend has no float16")
    assert xp.can_cast(xp.float16, xp.float32)
    assert xp.can_cast(xp.int8, xp.float16)
    assert not xp.can_cast(xp.float32, xp.float16)


@pytest.mark.xops_only("jax")
@case(op="partition")
def test_integers_may_be_arrays_that_a_compiled_function_closes_over(xp, array):
    import jax

    kth, axis = array([2, 1], "int64"), array(0, "int64")
    result = jax.jit(lambda x: xp.partition(x, kth, axis))(array([3, 1, 2], "float64"))
    assert_same(result, array([1, 2, 3], "float64"))
