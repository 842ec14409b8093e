"""JAX's kernels on inputs long enough to take them, against NumPy."""

import numpy as np
import pytest
from sorting_inputs import INPUTS, NORMAL, stable_order

import xops

pytestmark = [pytest.mark.xops_only("jax"), pytest.mark.xops_case(op="(kernels)")]


@pytest.mark.parametrize("name", INPUTS)
def test_sorts_are_stable(xp, name):
    for shape, axis, descending in [((6000,), 0, False), ((2, 300, 10), 1, True)]:
        x = INPUTS[name].reshape(shape)
        order = stable_order(x, axis, descending)
        assert np.array_equal(xp.argsort(xp.asarray(x), axis, descending=descending), order)
        got, want = (
            xp.sort(xp.asarray(x), axis, descending=descending),
            np.take_along_axis(x, order, axis),
        )
        np.testing.assert_array_equal(got, want, strict=True)
        assert np.array_equal(np.signbit(got)[want == 0], np.signbit(want)[want == 0])


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("name", ["special f2", "special f4"])
def test_topk_ties_zeros_and_nans(xp, name, largest):
    rows = INPUTS[name].reshape(-1, 20)
    found = xp.topk(xp.asarray(rows), 17, largest=largest).indices
    assert np.array_equal(found, stable_order(rows, 1, largest)[:, :17])


def test_sort_under_transforms(xp):
    import jax

    rows, weights = NORMAL.reshape(2, -1), np.arange(3000.0)
    slopes = jax.jit(jax.vmap(jax.grad(lambda x: xp.sort(x) @ weights)))(rows)
    assert np.array_equal(slopes, np.argsort(np.argsort(rows)))
    with jax.enable_x64(False):
        single = rows.astype("float32")
        assert np.array_equal(jax.jit(jax.vmap(xp.sort))(single), np.sort(single))
        assert np.array_equal(xp.argsort(xp.asarray(single)), np.argsort(single, stable=True))


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_a_long_filter_with_an_infinite_tap(xp, mode):
    x, taps = NORMAL[:500], np.append(NORMAL[-400:], np.inf)
    for length in (401, 40):
        want = np.convolve(x, taps[-length:], mode)
        np.testing.assert_allclose(
            xp.convolve(xp.asarray(x), xp.asarray(taps[-length:]), mode), want, 1e-12
        )


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_a_long_filter_keeps_special_values_local_and_has_gradients(xp, mode):
    import jax

    x, taps = NORMAL[:500], NORMAL[-40:]
    slope = jax.grad(lambda taps: xp.convolve(xp.asarray(x), taps, mode).sum())(xp.asarray(taps))
    np.testing.assert_allclose(slope, [np.convolve(x, tap, mode).sum() for tap in np.eye(40)], 1e-9)

    signals, bank = np.tile(x, (3, 1)), np.tile(taps, (3, 1))
    signals[0, [100, 300]], bank[1, -1] = (np.nan, np.inf), np.inf
    found = jax.vmap(xp.convolve, (0, 0, None))(xp.asarray(signals), xp.asarray(bank), mode)
    expected = [np.convolve(*pair, mode) for pair in zip(signals, bank, strict=True)]
    np.testing.assert_allclose(found, expected, 1e-9)


def test_a_traced_function_is_applied_to_all_lines_at_once(xp):
    import jax

    calls = []

    def ends(line):
        calls.append(line)
        return [line[0], line[-1]]

    x = NORMAL.reshape(10, 600)
    found = jax.jit(lambda x: xops.apply_along_axis(ends, 0, x))(x)
    assert np.array_equal(found, x[[0, -1]])
    assert len(calls) == 1
