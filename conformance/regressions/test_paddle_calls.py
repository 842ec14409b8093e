"""Calls as users who come from PaddlePaddle write them."""

import numpy as np
import pytest

import xops

from .checking import assert_same, case


@case(op="flip")
def test_flip_on_a_list_of_axes_and_then_the_last(array):
    image = array(np.arange(12).reshape(3, 2, 2), "float32")
    once = xops.flip(image, [0, 1])
    assert_same(once, array([[[10, 11], [8, 9]], [[6, 7], [4, 5]], [[2, 3], [0, 1]]], "float32"))
    twice = xops.flip(once, -1)
    assert_same(twice, array(np.arange(12)[::-1].reshape(3, 2, 2), "float32"))


@case(op="logspace")
@pytest.mark.parametrize("dtype", ["int32", "int64", "float32", "float64"])
def test_logspace_of_one_element_arrays(xp, array, dtype):
    start, stop, base = (array([value], dtype) for value in (0, 8, 2))
    num = array([5], "int32")
    expected = array([1, 4, 16, 64, 256], dtype if "float" in dtype else "float64")
    column = xops.logspace(start, stop, num, base=base)
    assert_same(column, expected[:, None])
    assert_same(xops.logspace(start, stop, num, base=base)[:, 0], expected)


@case(op="logspace")
def test_logspace_refuses_a_base_in_fourth_place(array):
    for base in (2, 2.0, 1, array([2], "int64")):
        with pytest.raises(TypeError, match="base="):
            xops.logspace(0, 8, 5, base)


@case(op="isin")
@pytest.mark.parametrize("repeats", [1, 400])
def test_isin_with_a_wrong_assume_unique(array, repeats):
    x = array([5, 5, 7, 7, 9] * repeats, "int64")
    needles = array([7, 7, *range(100, 10**12, 10**10)], "int64")
    expected = array([False, False, True, True, False] * repeats, "bool")
    assert_same(xops.isin(x, needles, assume_unique=True), expected)
