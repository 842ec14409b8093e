"""Elementwise formulas over the whole range of floats, and at the points where they branch."""

import numpy as np
import pytest
import scipy.special

import xops
from xops._primitives.tuning import disabled

ways = pytest.mark.parametrize("off", [(), ("kernels",)], ids=["native", "portable"])
precisions = pytest.mark.parametrize("dtype", ["float32", "float64"])
# XLA flushes subnormals to zero.
keeps_subnormals = pytest.mark.xops_only("numpy", "torch", "strict")


def case(op, *values, check="whole range"):
    return pytest.param(op, *values, id=op, marks=pytest.mark.xops_case(op=op, check=check))


def any_floats(dtype, seed):
    """Random bit patterns, then each special value beside each other one of the next seed."""
    limits = np.finfo(dtype)
    drawn = np.frombuffer(np.random.default_rng(seed).bytes(2000 * limits.bits // 8), dtype)
    sizes = np.array([0, limits.smallest_subnormal, limits.tiny, 0.5, 1, limits.max, np.inf], dtype)
    edges = np.concatenate([sizes, -sizes])
    spread = np.repeat if seed % 2 else np.tile
    return np.concatenate([drawn[~np.isnan(drawn)][:1900], spread(edges, edges.size)])


def results_of(target, op, off, *operands):
    with disabled(*off):
        result = getattr(target.xp, op)(*map(target.array, operands))
    return [xops.to_numpy(part) for part in (result if isinstance(result, tuple) else [result])]


@keeps_subnormals
@ways
@precisions
@pytest.mark.parametrize(
    ("op", "ulps"),
    [
        *(case(op, 0) for op in ("fmod", "frexp", "heaviside", "modf", "rint", "spacing")),
        *(case(op, 2) for op in ("cbrt", "deg2rad", "divmod", "exp2")),
    ],
)
def test_agrees_with_numpy(target, op, ulps, dtype, off):
    ufunc, limits = getattr(np, op), np.finfo(dtype)
    operands = [any_floats(dtype, seed) for seed in range(ufunc.nin)]
    with np.errstate(all="ignore"):
        expected = ufunc(*operands) if ufunc.nout > 1 else [ufunc(*operands)]
    for got, want in zip(results_of(target, op, off, *operands), expected, strict=True):
        np.testing.assert_allclose(got, want, ulps * limits.eps, ulps * limits.smallest_subnormal)
        is_zero = (want == 0) & (got == 0)
        np.testing.assert_array_equal(np.signbit(got[is_zero]), np.signbit(want[is_zero]))


@keeps_subnormals
@ways
@precisions
@pytest.mark.xops_case(op="ldexp", check="whole range")
def test_ldexp_rounds_once(target, dtype, off):
    x, limits = any_floats(dtype, 0), np.finfo(dtype)
    # Half of the results land among the subnormals, and the others anywhere.
    rng = np.random.default_rng(0)
    landing = rng.integers(limits.minexp - limits.nmant - 2, limits.minexp, x.size)
    landing[::2] = rng.integers(limits.minexp, limits.maxexp + 3, landing[::2].size)
    exponents = landing - np.frexp(x)[1]
    with np.errstate(over="ignore"):
        expected = np.ldexp(x, exponents)
    assert results_of(target, "ldexp", off, x, exponents)[0].tobytes() == expected.tobytes()


@ways
@pytest.mark.parametrize(
    ("op", "reference", "low", "high", "ulps"),
    [
        case("i0", scipy.special.i0, -40, 40, 16),
        case("logit", scipy.special.logit, 0, 1, 3),
        case("sigmoid", scipy.special.expit, -80, 40, 3),
    ],
)
@precisions
def test_agrees_with_scipy(target, op, reference, low, high, ulps, dtype, off):
    x = np.random.default_rng(0).uniform(low, high, 4000).astype(dtype)
    (got,) = results_of(target, op, off, x)
    np.testing.assert_allclose(got, reference(x.astype("float64")), ulps * np.finfo(dtype).eps)


@keeps_subnormals
@ways
@precisions
@pytest.mark.xops_case(op="logaddexp2", check="whole range")
def test_logaddexp2(target, dtype, off):
    x1, x2, limits = any_floats(dtype, 0), any_floats(dtype, 1), np.finfo(dtype)
    (got,) = results_of(target, "logaddexp2", off, x1, x2)
    with np.errstate(all="ignore"):
        want = np.logaddexp2(x1, x2)
        # A negative lead cancels against the other term, so the error is relative to it.
        scale = np.maximum(np.maximum(abs(want), abs(np.maximum(x1, x2))), limits.tiny)
        assert np.all((got == want) | (abs(got - want) / scale <= 3 * limits.eps))


@pytest.mark.xops_case(op="cbrt", check="exact cubes")
def test_portable_cube_roots_of_cubes_are_exact(target):
    roots = np.arange(-1000.0, 1000.0)
    np.testing.assert_array_equal(results_of(target, "cbrt", ["kernels"], roots**3)[0], roots)


@ways
@pytest.mark.parametrize(
    "op", [case(op, check="all int8") for op in ("gcd", "lcm", "fmod", "divmod")]
)
def test_every_pair_of_bytes(target, op, off):
    x = np.arange(-128, 128, dtype="int8")
    with np.errstate(all="ignore"):
        expected = getattr(np, op)(x[:, None], x)
    got = results_of(target, op, off, x[:, None], x)
    np.testing.assert_array_equal(np.squeeze(got), expected)


@ways
@pytest.mark.xops_case(op="logsumexp", check="near zero")
def test_logsumexp_keeps_small_terms(target, off):
    with disabled(*off):
        got = target.xp.logsumexp(target.array(np.array([[0, -40.0], [-700, 0], [0, 0]])), axis=1)
    np.testing.assert_allclose(xops.to_numpy(got), [np.exp(-40), np.exp(-700), np.log(2)], 1e-15)


@pytest.mark.xops_case(op="isclose", check="weak floats")
def test_python_floats_take_the_precision_beside_them(target):
    xp, tenth = target.xp, target.array(np.array([0.1], "float32"))
    assert xp.allclose(tenth, 0.1, rtol=0, atol=0)
    assert xp.array_equal([0.1], tenth)
    assert not xp.allclose(tenth, np.float64(0.1), rtol=0, atol=0)
    assert not xp.allclose(target.array(np.array([np.inf], "float32")), 1e300)


@pytest.mark.xops_only("torch")
@pytest.mark.parametrize(
    ("op", "point", "slopes"),
    [
        case(op, point, slopes, check="gradient at a branch")
        for op, point, slopes in [
            ("sinc", [0], [0]),
            ("sinc", [1e-9], [-(np.pi**2) / 3e9]),
            ("i0", [0], [0]),
            ("sigmoid", [0], [0.25]),
            ("sigmoid", [-1e4], [0]),
            ("logit", [0.5], [4]),
            ("xlogy", [0, 0], [0, 0]),
            ("xlogy", [0, np.e], [1, 0]),
            ("logaddexp2", [3, 3], [0.5, 0.5]),
            ("logaddexp2", [-np.inf, 3], [0, 1]),
            ("fmod", [0, 2], [1, 0]),
            ("lerp", [1, 3, 0.5], [0.5, 0.5, 2]),
            ("logsumexp", [-np.inf], [0]),
        ]
    ],
)
def test_gradients_where_formulas_branch(target, op, point, slopes):
    inputs = [target.array(np.array(value, "float64")).requires_grad_() for value in point]
    getattr(target.xp, op)(*inputs).backward()
    np.testing.assert_allclose([x.grad.item() for x in inputs], slopes, 1e-14)


@pytest.mark.xops_only("torch", "jax")
@ways
@pytest.mark.xops_case(op="spacing", check="bfloat16")
def test_limits_of_bfloat16(xp, device, off):
    x = xp.asarray([1, -4, np.inf], dtype=xp.bfloat16, device=device)
    with disabled(*off):
        assert xops.to_numpy(xp.spacing(x[:2])).tolist() == [2.0**-7, -(2.0**-5)]
        assert xops.to_numpy(xp.nan_to_num(x)).tolist() == [1, -4, 2.0**128 - 2.0**120]
