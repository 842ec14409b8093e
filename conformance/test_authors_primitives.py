"""`xops.primitive`, with bodies that have no derivative, so that only a rule can serve."""

import pickle

import numpy as np
import pytest

import xops
from xops.testing import assert_close

differentiating = pytest.mark.xops_only("torch", "jax")


@xops.primitive
def cube_root(a, scale=1.0, *, steps=40):
    """The root of scale * z**3 = a."""
    a, scale = xops.stop_gradient((a, scale))
    z = 1 + a / scale
    for _ in range(steps):
        z = (2 * z + a / scale / (z * z)) / 3
    return z


@cube_root.vjp
def _(g, z, a, scale, *, steps):
    return g / (3 * scale * z * z), -g * z / (3 * scale)


def slope(a):
    return a ** (-2 / 3) / 3


def curvature(a):
    return -2 / 9 * a ** (-5 / 3)


@pytest.fixture
def array(xp, device):
    return lambda values, dtype="float64": xp.asarray(values, dtype=dtype, device=device)


def library_of(xp):
    """Its `jacfwd`, and a compiler that needs no C++."""
    if xops.backend_name(xp) == "jax":
        jax = pytest.importorskip("jax")
        return jax.jacfwd, jax.jit
    torch = pytest.importorskip("torch")
    torch.compiler.reset()
    return torch.func.jacfwd, lambda f: torch.compile(f, fullgraph=True, backend="aot_eager")


def test_arguments_as_users_hold_them(xp, array):
    assert_close(cube_root(array([16], "float32"), 2), array([2], "float32"))
    assert_close(cube_root(scale=[1.0, 8.0], a=array(8.0), steps=50), [2.0, 1.0])
    assert pickle.loads(pickle.dumps(cube_root)) is cube_root
    assert xops.infer(
        cube_root, xops.Spec((5, 1), "float32"), xops.Spec((3,), "float32")
    ).shape == (5, 3)


@differentiating
def test_both_orders_in_both_modes(xp, array):
    (forward, _), reverse, a = library_of(xp), xops.grad, array(5.0)
    for inner in (forward, reverse):
        assert_close(inner(cube_root)(a), slope(a))
        for outer in (forward, reverse):
            assert_close(outer(inner(cube_root))(a), curvature(a))


@differentiating
def test_under_vmap(xp, array):
    (forward, _), a = library_of(xp), array([1.0, 5.0])

    def total(f):
        return lambda a: xp.sum(xops.vmap(f)(a))

    assert_close(xops.vmap(xops.grad(cube_root))(a), slope(a))
    assert_close(xops.vmap(forward(xops.grad(cube_root)))(a), curvature(a))
    assert_close(xops.grad(total(cube_root))(a), slope(a))
    assert_close(forward(total(cube_root))(a), slope(a))
    assert_close(xops.grad(total(xops.grad(cube_root)))(a), curvature(a))
    assert_close(xp.diagonal(forward(xops.grad(total(cube_root)))(a)), curvature(a))


@differentiating
def test_compiled(xp, array):
    (forward, compiled), a = library_of(xp), array(5.0)
    assert_close(compiled(xops.grad(cube_root))(a), slope(a))
    assert_close(compiled(xops.grad(xops.grad(cube_root)))(a), curvature(a))
    assert_close(compiled(forward(xops.grad(cube_root)))(a), curvature(a))


@pytest.mark.xops_only("torch", "jax", "mlx")
def test_a_gradient_is_summed_over_what_was_broadcast(xp, array):
    a, scale = array([8, 27], "float32"), array(1, "float32")
    found = xops.grad(lambda *xs: xp.sum(cube_root(*xs)), (0, 1))(a, scale)
    assert_close(found, ([1 / 12, 1 / 27], -5 / 3))
    assert_close(xops.grad(xops.grad(cube_root))(a[0]), curvature(8.0))


@differentiating
def test_a_rule_may_call_its_own_primitive(xp, array):
    @xops.primitive
    def over(a, b):
        return xops.stop_gradient(b / a)

    @over.vjp
    def _(g, x, a, b):
        of_b = over(a, g)
        return -of_b * x, of_b

    (forward, _), a, b = library_of(xp), array(2.0), array(3.0)
    assert_close(xops.grad(over, (0, 1))(a, b), (-0.75, 0.5))
    assert_close(forward(over)(a, b), -0.75)
    assert_close(xops.grad(xops.grad(over))(a, b), 0.75)


@pytest.mark.xops_only("torch-cpu")
def test_a_kernel_in_numpy_gets_its_gradient_from_the_rule(xp, array):
    served = []

    @xops.primitive
    def parts(x):
        return xp.sin(x), xp.cos(x)

    @parts.kernel("torch", device="cpu")
    def _(x):
        served.append(x.shape)
        return xp.asarray(np.sin(x.numpy())), xp.asarray(np.cos(x.numpy()))

    @parts.kernel("torch", device="cuda")
    def _(x):
        raise AssertionError

    @parts.vjp
    def _(g, y, x):
        return g[0] * y[1] - g[1] * y[0]

    x = array(0.5).requires_grad_()
    parts(x)[1].backward()
    assert_close(x.grad, -np.sin(0.5))
    assert_close(xops.grad(xops.grad(lambda x: parts(x)[0]))(x.detach()), -np.sin(0.5))
    assert len(served) == 2
    assert_close(xops.vmap(parts)(array([0.5]))[0], array([np.sin(0.5)]))
    assert_close(library_of(xp)[1](parts)(x.detach())[0], np.sin(0.5))


def test_a_kernel_may_decline():
    @xops.primitive
    def twice(x):
        return 2 * x

    twice.kernel("numpy")(lambda x: -x if x.ndim else None)
    assert_close((twice([1.0]), twice(1.0)), ([-1.0], 2.0))


@differentiating
@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda g, y, a, b: g, "a gradient for each of a, b, got 1"),
        (lambda g, y, a, b: (g[:1], g), r"give a a gradient of shape \(2,\)"),
        (lambda g, y, a, b: (1.0, g), "give a a gradient"),
    ],
)
def test_a_bad_rule(xp, array, rule, cause):
    @xops.primitive
    def plus(a, b):
        return a + b

    plus.vjp(rule)
    with pytest.raises(ValueError, match=f"plus: .*{cause}"):
        xops.grad(lambda a: xp.sum(plus(a, a)))(array([1.0, 2.0]))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: cube_root(), "a must be given"),
        (lambda: cube_root(1.0, 1.0, 5), "options by keyword"),
        (lambda: cube_root(1.0, steps=np.array(3)), "static option"),
        (lambda: cube_root.kernel("pytorch"), "torch"),
        (lambda: xops.primitive(lambda *xs: xs), "name each of its arrays"),
        (lambda: xops.primitive(lambda x: [x])(1.0), "an array of numpy or a tuple"),
    ],
)
def test_bad_use(attempt, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        attempt()
