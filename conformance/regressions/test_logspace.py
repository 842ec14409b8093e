"""Edge cases of logspace."""

from math import inf, nan

import pytest

import xops

from .checking import assert_same, case, computed


@case(op="logspace")
def test_logspace_array_base(xp, device, array):
    """An array base broadcasts with the ends, as NumPy documents."""
    result = xops.logspace(
        1, 3, 3, base=array([2, 3], "float64"), axis=-1, dtype=xp.float64, xp=xp, device=device
    )
    assert_same(result, array([[2, 4, 8], [3, 9, 27]], "float64"), rtol=1e-15)


@case(op="logspace")
def test_logspace_array_base_reported(xp, device, array):
    """An array base broadcasts against start and stop, with the samples along axis. See
    numpy/numpy#23274.
    """
    result = xops.logspace(
        1.0,
        3.0,
        3,
        base=array([2.0, 5.0], "float64"),
        axis=-1,
        dtype=xp.float64,
        xp=xp,
        device=device,
    )
    assert_same(result, array([[2.0, 4.0, 8.0], [5.0, 25.0, 125.0]], "float64"), rtol=1e-13)


@case(op="logspace")
def test_logspace_complex(xp, device, array):
    """Complex exponents give complex powers."""
    result = xops.logspace(0, 2j, 3, dtype=xp.complex128, xp=xp, device=device)
    assert_same(
        result,
        array(
            [
                (1 + 0j),
                (-0.6682015101903129 + 0.7439803369574932j),
                (-0.1070134835587702 - 0.9942575694137897j),
            ],
            "complex128",
        ),
        rtol=1e-14,
    )


@case(op="logspace")
def test_logspace_float16(array):
    """Float16 ends give a float16 result accurate to rounding, which NumPy misses by rounding
    the exponents.
    """
    result = xops.logspace(array(0, "float16"), array(4, "float16"), 4)
    assert_same(
        result, array([1.0, 21.544346900318835, 464.1588833612779, 10000.0], "float16"), rtol=0.001
    )


@case(op="logspace")
def test_logspace_float32_accuracy(xp, device, array):
    """Float32 results are accurate to rounding, so the exponents need more than float32
    precision.
    """
    result = xops.logspace(-30.1, 30.1, 7, dtype=xp.float32, xp=xp, device=device)
    assert_same(
        result,
        array(
            [
                7.94328234724279e-31,
                8.576958985908923e-21,
                9.261187281287925e-11,
                1.0,
                10797751623.27711,
                1.1659144011798343e20,
                1.2589254117941713e30,
            ],
            "float32",
        ),
        rtol=2.5e-07,
    )


@case(op="logspace")
def test_logspace_float32_stays(array):
    """A Python scalar base does not widen float32 endpoints. See numpy/numpy#24957."""
    result = xops.logspace(array([0.0, 1.0], "float32"), array([2.0, 5.0], "float32"), 3, base=3.0)
    assert_same(result, array([[1.0, 3.0], [3.0, 27.0], [9.0, 243.0]], "float32"), rtol=1e-06)


@case(op="logspace")
def test_logspace_float64_extremes(xp, device, array):
    """Whole exponents give powers of ten accurate to rounding."""
    result = xops.logspace(-300, 300, 7, dtype=xp.float64, xp=xp, device=device)
    assert_same(
        result, array([1e-300, 1e-200, 1e-100, 1.0, 1e100, 1e200, 1e300], "float64"), rtol=1e-15
    )


@case(op="logspace")
def test_logspace_int_base3(xp, device, array):
    """An integer dtype truncates the true value, and NumPy is wrong because 3**39 does not fit
    a float64.
    """
    result = xops.logspace(37, 39, 3, base=3, dtype=xp.int64, xp=xp, device=device)
    assert_same(result, array([3**37, 3**38, 3**39], "int64"))


@case(op="logspace")
def test_logspace_int_drift(xp, device, array):
    """An integer dtype truncates the true value, so 10**4 is 10000 and never 9999."""
    result = xops.logspace(1, 7, 7, dtype=xp.int64, xp=xp, device=device)
    assert_same(result, array([10**i for i in range(1, 8)], "int64"))


@case(op="logspace")
def test_logspace_int_fractional_ends(xp, device, array):
    """An integer dtype truncates the true value and must not truncate start or stop."""
    result = xops.logspace(0.5, 2.5, 3, dtype=xp.int16, xp=xp, device=device)
    assert_same(result, array([3, 31, 316], "int16"))


@case(op="logspace")
def test_logspace_int_no_endpoint(xp, device, array):
    """Without the endpoint the step is (stop-start)/num."""
    result = xops.logspace(0, 5, 5, endpoint=False, dtype=xp.uint32, xp=xp, device=device)
    assert_same(result, array([1, 10, 100, 1000, 10000], "uint32"))


@case(op="logspace")
def test_logspace_int_thirds(xp, device, array):
    """An integer dtype truncates the true value, and 1000**(1/3) is exactly 10 although NumPy
    gives 9.
    """
    result = xops.logspace(0, 1, 4, base=1000.0, dtype=xp.int64, xp=xp, device=device)
    assert_same(result, array([1, 10, 100, 1000], "int64"))


@case(op="logspace")
def test_logspace_int8_ends(xp, device, array):
    """Stop-start must not wrap in the ends' integer dtype."""
    result = xops.logspace(
        array(-100, "int8"), array(100, "int8"), 3, dtype=xp.float64, xp=xp, device=device
    )
    assert_same(result, array([1e-100, 1, 1e100], "float64"), rtol=1e-15)


@case(op="logspace")
def test_logspace_negative_base_drift(xp, device, array):
    """Whole exponents must come out exactly whole, or a negative base turns them into NaN."""
    result = xops.logspace(1, 6, 6, base=-2.0, dtype=xp.float64, xp=xp, device=device)
    assert_same(result, array([-2, 4, -8, 16, -32, 64], "float64"))


@case(op="logspace")
def test_logspace_negative_base_fraction(xp, device, array):
    """By the standard's pow, a negative base to a fractional power is NaN."""
    result = xops.logspace(0, 1, 3, base=-4.0, dtype=xp.float64, xp=xp, device=device)
    assert_same(result, array([1, nan, -4], "float64"))


@case(op="logspace")
def test_logspace_negative_num(xp, device):
    """Num must not be negative."""
    with pytest.raises(ValueError):
        computed(xops.logspace(0, 1, -1, dtype=xp.float64, xp=xp, device=device))


@case(op="logspace")
def test_logspace_num0(xp, device, array):
    """Num=0 gives an empty array."""
    result = xops.logspace(0, 3, 0, dtype=xp.float32, xp=xp, device=device)
    assert_same(result, array([], "float32"))


@case(op="logspace")
def test_logspace_num1_inf_stop(xp, device, array):
    """The first sample is base**start whatever stop is, although NumPy gives NaN."""
    result = xops.logspace(2, inf, 1, dtype=xp.float64, xp=xp, device=device)
    assert_same(result, array([100], "float64"), rtol=1e-15)


@case(op="logspace")
def test_logspace_uint64(xp, device, array):
    """10**19 fits uint64 and must not pass through int64."""
    result = xops.logspace(17, 19, 3, dtype=xp.uint64, xp=xp, device=device)
    assert_same(result, array([10**17, 10**18, 10**19], "uint64"))


@case(op="logspace")
def test_logspace_zero_base_drift(xp, device, array):
    """By the standard's pow 0**-1 is inf and 0**0 is 1, so the zero exponent must be exact."""
    result = xops.logspace(-1, 2, 4, base=0.0, dtype=xp.float64, xp=xp, device=device)
    assert_same(result, array([inf, 1, 0, 0], "float64"))


@case(op="logspace")
def test_logspace_decades_large(xp, device, array):
    """Whole exponents are exact at any num."""
    result = xops.logspace(0, 6, 600001, dtype=xp.float64, xp=xp, device=device)[::100000]
    assert_same(result, array([1, 10, 100, 1e3, 1e4, 1e5, 1e6], "float64"))


@case(op="logspace")
def test_logspace_int_overflow(xp, device):
    """A value beyond the dtype is refused, not wrapped."""
    with pytest.raises(ValueError):
        computed(xops.logspace(18, 20, 3, dtype=xp.int64, xp=xp, device=device))
