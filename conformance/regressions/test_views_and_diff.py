"""Edge cases of diagonal, diff and flip."""

from math import inf, nan

import numpy as np
import pytest

import xops

from .checking import assert_same, case, computed


@case(op="diagonal")
def test_diagonal_across_chunks(array):
    """The diagonal of a stack of rectangular matrices does not depend on chunking. See
    dask/dask#5661.
    """
    result = xops.diagonal(
        array(np.arange(70).reshape(2, 5, 7), "int32"), offset=3, axis1=-2, axis2=-1
    )
    assert_same(result, array([[3, 11, 19, 27], [38, 46, 54, 62]], "int32"))


@case(op="diagonal")
def test_diagonal_axis_out_of_range(array):
    """An axis outside [-ndim, ndim) is an error, not wrapped (NumPy's AxisError is both an
    IndexError and a ValueError). See cupy/cupy#428.
    """
    with pytest.raises(IndexError):
        computed(xops.diagonal(array(np.arange(6).reshape(2, 3), "int32"), axis1=-4, axis2=1))


@case(op="diagonal")
def test_diagonal_empty_batch(array):
    """An empty stack still has a diagonal axis of full length."""
    result = xops.diagonal(array(np.zeros((0, 3, 3)), "float64"), axis1=1, axis2=2)
    assert_same(result, array(np.zeros((0, 3)), "float64"))


@case(op="diagonal")
def test_diagonal_offset_int32_min(array):
    """An offset outside the matrix selects no elements, however large it is."""
    result = xops.diagonal(array([[1, 2, 3], [4, 5, 6]], "int64"), offset=-(2**31))
    assert_same(result, array([], "int64"))


@case(op="diagonal")
def test_diagonal_offset_int64_min(array):
    """An offset outside the matrix selects no elements, however large it is."""
    result = xops.diagonal(array([[1, 2, 3], [4, 5, 6]], "int64"), offset=-(2**63))
    assert_same(result, array([], "int64"))


@case(op="diagonal")
def test_diagonal_reversed_negative_axes(array):
    """Element i has index i on axis1 and i + offset on axis2, and -ndim is a valid axis. See
    cupy/cupy#978.
    """
    result = xops.diagonal(
        array(np.arange(12).reshape(3, 4), "int32"), offset=1, axis1=-1, axis2=-2
    )
    assert_same(result, array([4, 9], "int32"))


@case(op="diff")
def test_diff_0d(array):
    """A 0-d array has no valid axis."""
    with pytest.raises(ValueError):
        computed(xops.diff(array(3, "int64")))


@case(op="diff")
def test_diff_0d_prepend_2d(array):
    """A 0-d prepend is expanded to one slice along the axis, as NumPy documents for scalars."""
    result = xops.diff(array([[1, 3], [6, 10]], "int32"), axis=0, prepend=array(1, "int32"))
    assert_same(result, array([[0, 2], [5, 7]], "int32"))


@case(op="diff")
def test_diff_0d_rejected(array):
    """A 0-d array has no axis to take differences along. See jax-ml/jax#4366."""
    with pytest.raises(ValueError):
        computed(xops.diff(array(5, "int32")))


@case(op="diff")
def test_diff_bool(array):
    """As in NumPy, the difference of booleans is True where neighbours differ. See
    numpy/numpy#9367.
    """
    result = xops.diff(array([False, True, True, False, False], "bool"))
    assert_same(result, array([True, False, True, False], "bool"))


@case(op="diff")
def test_diff_bool_n2(array):
    """On bool each difference is 'not equal', as NumPy documents."""
    result = xops.diff(array([True, False, False, True, True], "bool"), n=2)
    assert_same(result, array([True, True, True], "bool"))


@case(op="diff")
def test_diff_empty_prepend(array):
    """Prepended values are differenced even when x is empty."""
    result = xops.diff(array([], "int64"), prepend=array([1, 4], "int64"))
    assert_same(result, array([3], "int64"))


@case(op="diff")
def test_diff_inf_nan(array):
    """Differences follow IEEE subtraction in float16."""
    result = xops.diff(array([inf, inf, 1, -inf, nan], "float16"))
    assert_same(result, array([nan, -inf, -inf, nan], "float16"))


@case(op="diff")
def test_diff_int8_n2(array):
    """Higher differences are recursive and keep a narrow dtype."""
    result = xops.diff(array([-100, 0, 100, 90], "int8"), n=2)
    assert_same(result, array([0, -110], "int8"))


@case(op="diff")
def test_diff_n_over_length(array):
    """Each pass shortens the axis by one until it is empty."""
    result = xops.diff(array([[1, 2, 4], [0, 3, 9]], "int16"), n=5)
    assert_same(result, array([[], []], "int16"))


@case(op="diff")
def test_diff_n_over_x_within_joined(array):
    """N is measured against the joined length, not the length of x."""
    result = xops.diff(
        array([4], "int64"), n=3, prepend=array([0, 1], "int64"), append=array([10], "int64")
    )
    assert_same(result, array([1], "int64"))


@case(op="diff")
def test_diff_n0_bad_axis(array):
    """The standard says an invalid axis must raise, and makes no exception for n=0 as NumPy
    does.
    """
    with pytest.raises(ValueError):
        computed(xops.diff(array([1, 2], "int32"), n=0, axis=3))


@case(op="diff")
def test_diff_n0_prepend(array):
    """The standard fixes the length at M+N1+N2-n, so n=0 still joins prepend and append, which
    NumPy drops.
    """
    result = xops.diff(
        array([1, 2], "int32"), n=0, prepend=array([7], "int32"), append=array([9], "int32")
    )
    assert_same(result, array([7, 1, 2, 9], "int32"))


@case(op="diff")
def test_diff_negative_zero(xp, array):
    """By IEEE subtraction -0-(+0) is -0 and +0-(-0) is +0."""
    result = xp.signbit(xops.diff(array([0.0, -0.0, 0.0], "float64")))
    assert_same(result, array([True, False], "bool"))


@case(op="diff")
def test_diff_prepend_shape(array):
    """Prepend must match x's shape on every other axis."""
    with pytest.raises(ValueError):
        computed(xops.diff(array([[1, 3], [6, 10]], "int32"), prepend=array([[0]], "int32")))


@case(op="diff")
def test_diff_uint16_wraps(array):
    """Unsigned differences keep the dtype and wrap modulo 2**bits, as NumPy documents."""
    result = xops.diff(array([1, 0, 5], "uint16"))
    assert_same(result, array([2**16 - 1, 5], "uint16"))


@case(op="diff")
def test_diff_uint32_wraps(array):
    """Unsigned differences keep the dtype and wrap modulo 2**bits, as NumPy documents."""
    result = xops.diff(array([1, 0, 5], "uint32"))
    assert_same(result, array([2**32 - 1, 5], "uint32"))


@case(op="diff")
def test_diff_uint32_wraps_reported(array):
    """The result keeps the input dtype, so unsigned differences wrap as NumPy documents. See
    numpy/numpy#2522.
    """
    result = xops.diff(array([10, 4, 4000000000], "uint32"))
    assert_same(result, array([4294967290, 3999999996], "uint32"))


@case(op="diff")
def test_diff_uint64_exact(array):
    """Uint64 differences are exact above 2**63."""
    result = xops.diff(array([2**63 + 1, 2**63 + 4, 2**64 - 1], "uint64"))
    assert_same(result, array([3, 2**63 - 5], "uint64"))


@case(op="diff")
def test_diff_uint64_scalar_append_max(array):
    """A Python int above 2**63 is a valid uint64 scalar."""
    result = xops.diff(array([2**64 - 3], "uint64"), append=2**64 - 1)
    assert_same(result, array([2], "uint64"))


@case(op="flip")
def test_flip_0d(array):
    """A 0-d array has no axes and comes back unchanged."""
    result = xops.flip(array(2.5, "float16"))
    assert_same(result, array(2.5, "float16"))


@case(op="flip")
def test_flip_empty(array):
    """An empty array keeps its shape and dtype."""
    result = xops.flip(array(np.zeros((2, 0, 3)), "complex64"), axis=(0, 1))
    assert_same(result, array(np.zeros((2, 0, 3)), "complex64"))


@case(op="flip")
def test_flip_no_axes(array):
    """An empty tuple names no axis, so nothing is flipped. See pytorch/pytorch#49982."""
    result = xops.flip(array([[1, 2, 3], [4, 5, 6]], "int32"), axis=())
    assert_same(result, array([[1, 2, 3], [4, 5, 6]], "int32"))


@case(op="flip")
def test_flip_repeated_axis_alias(array):
    """Two spellings of one axis are a repeated axis, an error as in NumPy."""
    with pytest.raises(ValueError):
        computed(xops.flip(array([[1, 2, 3], [4, 5, 6]], "int64"), axis=(1, -1)))


@case(op="flip")
def test_flip_uint16(array):
    """Flip works on every dtype."""
    result = xops.flip(array([1, 2, 65535], "uint16"))
    assert_same(result, array([65535, 2, 1], "uint16"))


@case(op="flip")
def test_flip_uint64(array):
    """Flip keeps uint64 values exactly."""
    result = xops.flip(array([[1, 2**64 - 1], [2**63, 0]], "uint64"), axis=-1)
    assert_same(result, array([[2**64 - 1, 1], [0, 2**63]], "uint64"))


@case(op="flip")
def test_flip_uint64_reported(array):
    """Flip keeps dtype and elements for every standard dtype, wide unsigned ones too. See
    pytorch/pytorch#137770.
    """
    result = xops.flip(array([1, 18446744073709551615, 9223372036854775808], "uint64"))
    assert_same(result, array([9223372036854775808, 18446744073709551615, 1], "uint64"))
