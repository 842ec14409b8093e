"""Edge cases of isin."""

from math import inf, nan

import numpy as np

import xops

from .checking import assert_same, case


@case(op="isin")
def test_isin_0d_x2(array):
    """The result has the shape of x1 even when x2 is 0-d, compiled or not. See
    pytorch/pytorch#172529.
    """
    result = xops.isin(array([6, 2, 6, 9], "int32"), array(6, "int32"))
    assert_same(result, array([True, False, True, False], "bool"))


@case(op="isin")
def test_isin_assume_unique_large(array):
    """Assume_unique does not change the answer on unique inputs."""
    result = xops.isin(
        array([[1200, 5], [7, 1000]], "int64"),
        array([7, *range(1000, 21000, 200)], "int64"),
        assume_unique=True,
        invert=True,
    )
    assert_same(result, array([[False, True], [False, False]], "bool"))


@case(op="isin")
def test_isin_bool_reported(array):
    """Boolean arrays are tested by equality like any other dtype, whatever the size of x2. See
    PaddlePaddle/Paddle#79295.
    """
    result = xops.isin(array([[True, False], [False, False]], "bool"), array(np.zeros(30), "bool"))
    assert_same(result, array([[False, True], [True, True]], "bool"))


@case(op="isin")
def test_isin_complex(array):
    """Complex values match only when both components are equal."""
    result = xops.isin(
        array([1 + 2j, 1 - 2j, 2 + 1j], "complex128"), array([1 + 2j, 2], "complex128")
    )
    assert_same(result, array([True, False, False], "bool"))


@case(op="isin")
def test_isin_float64_vs_int64_large(array):
    """Membership is exact value equality, and NumPy wrongly rounds the integers to float64
    first.
    """
    result = xops.isin(
        array([2.0**63, 2.0**53, 1000.5, 1000], "float64"),
        array([2**63 - 1, 2**53 + 1, *range(1000, 21000, 200)], "int64"),
    )
    assert_same(result, array([False, False, False, True], "bool"))


@case(op="isin")
def test_isin_int32_vs_float16(array):
    """Membership is exact value equality, so 2049 is not 2048 and 70000 is not inf."""
    result = xops.isin(array([2049, 70000, 2048], "int32"), array([2048, inf], "float16"))
    assert_same(result, array([False, False, True], "bool"))


@case(op="isin")
def test_isin_int32_vs_float32_large(array):
    """Membership is exact value equality, so an int32 must not be rounded to float32 with a
    long x2 either.
    """
    result = xops.isin(
        array([2**24 + 1, 2**24], "int32"), array([2**24, *range(1000, 21000, 200)], "float32")
    )
    assert_same(result, array([False, True], "bool"))


@case(op="isin")
def test_isin_int64_vs_float64(array):
    """Membership is exact value equality, and NumPy wrongly rounds 2**53+1 to float64 first."""
    result = xops.isin(array([2**53 + 1, 2**53], "int64"), array([2.0**53], "float64"))
    assert_same(result, array([False, True], "bool"))


@case(op="isin")
def test_isin_int8_vs_wide(array):
    """Narrow integers are promoted before comparing, so 300 does not match 44. See
    numpy/numpy#22877.
    """
    result = xops.isin(array([100, -100, 44], "int8"), array([-120, 100, 300], "int32"))
    assert_same(result, array([True, False, False], "bool"))


@case(op="isin")
def test_isin_nan_zero_large(array):
    """With a long x2 NaN still matches nothing and -0 still matches +0."""
    result = xops.isin(
        array([nan, -0.0, inf, -inf, nan], "float16"),
        array([nan, 0.0, inf, *range(1000, 21000, 200)], "float16"),
        invert=True,
    )
    assert_same(result, array([True, False, False, True, True], "bool"))


@case(op="isin")
def test_isin_range_overflows_int8(array):
    """Max-min of x2 overflowing int8 must not affect membership."""
    result = xops.isin(array([-128, 127, 0, 1], "int8"), array(list(range(-128, 128, 3)), "int8"))
    assert_same(result, array([True, True, False, True], "bool"))


@case(op="isin")
def test_isin_scalar_beyond_64_bits(array):
    """No int64 equals 2**64."""
    result = xops.isin(array([0, 1], "int64"), 2**64)
    assert_same(result, array([False, False], "bool"))


@case(op="isin")
def test_isin_scalar_negative_uint8(array):
    """No uint8 equals -1, so the scalar must not wrap to 255."""
    result = xops.isin(array([255, 1], "uint8"), -1, invert=True)
    assert_same(result, array([True, True], "bool"))


@case(op="isin")
def test_isin_scalar_out_of_range(array):
    """No int8 equals 300, so the scalar must not wrap to 44."""
    result = xops.isin(array([44, 1], "int8"), 300)
    assert_same(result, array([False, False], "bool"))


@case(op="isin")
def test_isin_scalar_uint64_max(array):
    """A Python int above 2**63 is a valid uint64 scalar."""
    result = xops.isin(array([2**64 - 1, 2**64 - 2], "uint64"), 2**64 - 1)
    assert_same(result, array([True, False], "bool"))


@case(op="isin")
def test_isin_scalar_x1_out_of_range(array):
    """A scalar x1 gives a 0-d result, and 256 equals no uint8."""
    result = xops.isin(256, array([0, 1], "uint8"))
    assert_same(result, array(False, "bool"))


@case(op="isin")
def test_isin_uint16(array):
    """The standard covers every integer dtype."""
    result = xops.isin(array([65535, 2], "uint16"), array([65535, 3], "uint16"))
    assert_same(result, array([True, False], "bool"))


@case(op="isin")
def test_isin_uint32_vs_int32(array):
    """Uint32 and int32 promote to int64."""
    result = xops.isin(array([2**32 - 1, 7], "uint32"), array([-1, 7], "int32"))
    assert_same(result, array([False, True], "bool"))


@case(op="isin")
def test_isin_uint64_high(array):
    """Uint64 values above the int64 range are compared exactly. See numpy/numpy#26922."""
    result = xops.isin(
        array([3, 9223372036854775813, 9223372036854775814], "uint64"),
        array([9223372036854775813, 9223372036854775815], "uint64"),
    )
    assert_same(result, array([False, True, False], "bool"))


@case(op="isin")
def test_isin_wrong_hint(array):
    """Duplicates in x1 do not match each other, whatever the hint says."""
    result = xops.isin(
        array([5, 5, 1000], "int64"),
        array([2**40, *range(1000, 21000, 200)], "int64"),
        assume_unique=True,
    )
    assert_same(result, array([False, False, True], "bool"))
