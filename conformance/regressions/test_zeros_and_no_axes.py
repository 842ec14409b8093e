"""Complex powers of zero, and functions that are given no axis to work on."""

from math import inf, nan

import numpy as np
import pytest

import xops

from .checking import assert_same, case


@case(op="pow")
def test_complex_powers_of_zero(xp, array):
    exponents, expected = [0, 1, 2, 0.5, 3 + 1j], array([1, 0, 0, 0, 0], "complex64")
    zero = array([0], "complex64")
    for base in (zero, array([0], "float32"), 0):
        assert_same(xp.pow(base, array(exponents, "complex64")), expected)
    assert_same(xp.concat([xp.pow(zero, exponent) for exponent in exponents]), expected)
    assert np.isnan(xops.to_numpy(xp.pow(zero, array([1j], "complex64")))).all()


@case(op="pow")
def test_any_complex_number_to_the_powers_0_and_1(xp, array):
    bases = array([inf, complex(0, inf), nan, 0], "complex64")
    for spelled in (lambda n: n, lambda n: array(n, "complex64")):
        assert_same(xp.pow(bases, spelled(0)), xp.ones_like(bases))
        assert_same(xp.pow(bases, spelled(1)), bases)


@case(op="float_power")
def test_float_power_of_zero(array):
    result = xops.float_power(array(0, "complex64"), array([0, 2 + 1j], "complex64"))
    assert xops.to_numpy(result).tolist() == [1, 0]


@case(op="pow")
@pytest.mark.xops_only("torch", "jax")
def test_derivatives_of_a_complex_power_at_zero(xp, array):
    if xops.backend_name(xp) == "jax":
        from jax import grad
    else:
        from torch.func import grad

    def polynomial(x):
        powers = xp.pow(xp.astype(x, "complex128"), array([0, 1, 2, 3], "complex128"))
        return xp.sum(xp.real(powers) * array([7, 5, 3, 2], "float64"))

    zero = array(0, "float64")
    assert [float(f(zero)) for f in (grad(polynomial), grad(grad(polynomial)))] == [5, 6]


@case(op="fft")
@pytest.mark.parametrize(("data", "axes"), [([[1, 2, 3]], ()), (2, ()), (2, None)])
def test_transforms_over_no_axis(xp, array, data, axes):
    x = array(data, "float32")
    for shift in (xp.fft.fftshift, xp.fft.ifftshift):
        assert_same(shift(x, axes=axes), x)
    for transform in (xp.fft.fftn, xp.fft.ifftn):
        assert_same(transform(x, axes=axes), array(data, "complex64"))
        assert_same(transform(x, s=()), array(data, "complex64"))
    for transform in (xp.fft.rfftn, xp.fft.irfftn):
        with pytest.raises(ValueError, match="at least one axis"):
            transform(x, axes=axes)
    with pytest.raises(ValueError, match="differ in length"):
        xp.fft.fftn(x, s=(2,), axes=())


@case(op="roll")
@pytest.mark.parametrize("data", [[1, 2, 3], 2])
def test_roll_along_no_axis(xp, array, data):
    x = array(data, "float32")
    assert_same(xp.roll(x, 1, axis=()), x)
    assert_same(xp.roll(x, (), axis=()), x)
