"""`grad`, `jacobian`, `vmap`, `jit`, `scan` and `cond`, against answers worked out by hand."""

from dataclasses import dataclass
from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest
import scipy.optimize

import xops
from xops._authoring import borrowing
from xops.testing import assert_close

differentiating = pytest.mark.xops_only("torch", "jax", "mlx")
compiling = pytest.mark.xops_only("torch", "jax")


@dataclass(frozen=True)
class Line:
    slope: object
    offset: object
    label: str = "line"

    def __post_init__(self):
        assert self.label


class Pair(NamedTuple):
    first: object
    second: object


@pytest.fixture
def array(xp, device):
    return lambda values, dtype="float32": xp.asarray(values, dtype=dtype, device=device)


@pytest.fixture
def jit(xp):
    """Inductor is slow to start, so only one test goes through it."""
    if xops.backend_name(xp) != "torch":
        return xops.jit
    torch = pytest.importorskip("torch")
    torch.compiler.reset()
    return lambda f: torch.compile(f, fullgraph=True, backend="aot_eager")


def squared_error(line, x, y):
    return xops.namespace(x).sum((line.slope * x + line.offset["b"].first - y) ** 2)


@differentiating
def test_a_gradient_has_the_form_of_its_argument(array):
    line = Line(array(2.0), {"b": Pair(array(1.0), None)})
    x, y = array([1, 2]), array([0, 0])
    value, (of_line, of_y) = xops.value_and_grad(squared_error, (0, -1))(line, x, y)
    assert_close((value, of_y), (34.0, [-6.0, -10.0]))
    assert_close(of_line, Line(26.0, {"b": Pair(16.0, None)}))
    assert type(of_line.offset["b"]) is Pair


@differentiating
def test_aux_and_keywords(xp, array):
    def f(x, *, power):
        return xp.sum(x**power), {"twice": 2 * x, "name": "f"}

    gradient, aux = xops.grad(f, has_aux=True)(array([1, 2]), power=3)
    assert_close((gradient, aux), ([3.0, 12.0], {"twice": [2.0, 4.0], "name": "f"}))


@differentiating
def test_a_complex_gradient_points_uphill(xp, array):
    gradient = xops.grad(lambda z: xp.real(z * (2 + 3j)))(array(1 + 1j, "complex64"))
    assert_close(gradient, 2 - 3j)


@differentiating
def test_higher_orders_and_stop_gradient(xp, array):
    x = array([1, 2])
    assert_close(xops.grad(xops.grad(lambda x: x**3))(array(2.0)), 12.0)
    assert_close(xops.jacobian(xops.grad(lambda x: x[0] ** 2 * x[1]))(x), [[4.0, 2.0], [2.0, 0.0]])
    assert_close(xops.grad(lambda x: xp.sum(x * xops.stop_gradient([x])[0]))(x), [1.0, 2.0])
    assert_close(xops.grad(lambda x, y: xp.sum(y))(x, x), [0.0, 0.0])


@differentiating
def test_a_jacobian_nests_the_arguments_inside_the_results(array):
    found = xops.jacobian(lambda x, s: {"y": x * s}, (0, 1))(array([1, 2]), array(3.0))
    assert_close(found, {"y": ([[3.0, 0.0], [0.0, 3.0]], [1.0, 2.0])})


@differentiating
@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda x: xops.grad(lambda x: x)(x), "real floating scalar"),
        (lambda x: xops.grad(lambda x: x[0] * 1j)(x), "real floating scalar"),
        (lambda x: xops.grad(lambda x: 1.0)(x), "real floating scalar"),
        (lambda x: xops.grad(lambda x: x.sum(), has_aux=True)(x), "a pair"),
        (lambda x: xops.grad(lambda n, x: x.sum())(3, x), "floating arrays"),
        (lambda x: xops.grad(lambda x: x.sum(), 1)(x), "argnums"),
        (lambda x: xops.jacobian(lambda x: x > 0)(x), "real floating arrays"),
    ],
)
def test_bad_derivatives(array, attempt, cause):
    with pytest.raises(TypeError, match=cause):
        attempt(array([1, 2]))


@pytest.mark.xops_only("dask", "strict", "cupy")
def test_a_backend_without_derivatives_says_so(xp, array):
    with pytest.raises(TypeError, match="has no derivatives"):
        xops.grad(xp.sum)(array([1, 2]))


def test_vmap(xp, array):
    x, y = array([[1, 2], [3, 4], [5, 6]]), array([1, 10])
    assert_close(xops.vmap(xp.vecdot, (0, None))(x, y), [21.0, 43.0, 65.0])
    assert_close(xops.vmap(lambda x, k: x * k, 1, -1)(x, k=y), [[1.0, 20], [3, 40], [5, 60]])
    assert_close(xops.vmap(lambda x, n: xp.sum(x[:n]))(x, 1), [1.0, 3.0, 5.0])
    assert xops.vmap(lambda x: xp.outer(x, x))(x[:0, :]).shape == (0, 2, 2)

    def both(line):
        return Pair(line.slope * line.offset, {"same": line.offset})

    found = xops.vmap(both, (Line(0, None),), Pair(0, 1))(Line(x, y))
    assert_close(found, Pair([[1.0, 20], [3, 40], [5, 60]], {"same": [[1.0] * 3, [10.0] * 3]}))


@pytest.mark.parametrize(
    ("in_axes", "cause"), [((0, 1), "equally long"), (None, "at least one"), ((0,), "nesting")]
)
def test_bad_axes(xp, array, in_axes, cause):
    x = array([[1, 2], [3, 4], [5, 6]])
    with pytest.raises(ValueError, match=cause):
        xops.vmap(xp.add, in_axes)(x, x)


def test_jit_keeps_what_is_no_array(xp, array):
    @xops.jit
    def f(line, count, scale=1.0):
        return Line(line.slope[:count] * scale, line.offset, line.label + "!")

    line = Line(array([1, 2, 3]), None)
    assert_close(f(line, 2), Line(array([1, 2]), None, "line!"))
    assert_close(f(line, 1, scale=0.5), Line(array([0.5]), None, "line!"))


@compiling
def test_transforms_nest(xp, array, jit):
    def f(x):
        return xp.sum(x**3)

    x, expected = array([[1, 2], [3, 4]]), [[3.0, 12.0], [27.0, 48.0]]
    assert_close(jit(xops.vmap(xops.grad(f)))(x), expected)
    assert_close(xops.grad(lambda x: xp.sum(xops.vmap(xops.jit(f))(x)))(x), expected)


def filtered(gain, xs):
    def step(state, x):
        level = gain * state.first + x
        return Pair(level, state.second + 1), Line(level, None)

    return xops.scan(step, Pair(xs[0, ...] * 0, 0), xs)


@differentiating
def test_the_gradient_of_a_scan(xp, array, jit):
    def last(gain, xs):
        return filtered(gain, xs)[1].slope[-1]

    arguments = array(0.5), array([1, 2, 3])
    assert_close(xops.grad(last, (0, 1))(*arguments), (3.0, [0.25, 0.5, 1.0]))
    assert_close(jit(xops.grad(last))(*arguments), 3.0)
    assert_close(jit(filtered)(*arguments), (Pair(4.25, 3), Line([1.0, 2.5, 4.25], None)))
    assert_close(xops.vmap(last, (0, None))(array([0, 1]), arguments[1]), [3.0, 6.0])


@pytest.mark.xops_only("jax")
def test_a_scan_is_one_loop_on_jax(xp):
    jax = pytest.importorskip("jax")
    sizes = [
        len(str(jax.make_jaxpr(lambda x: filtered(0.5, x)[0])(xp.ones(n)))) for n in (10, 1000)
    ]
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.xops_only("torch")
def test_a_scan_is_one_loop_for_inductor(xp, array):
    torch = pytest.importorskip("torch")
    torch.compiler.reset()
    xs, graphs = array(np.ones(300)), []
    torch.compile(filtered, fullgraph=True, backend=lambda g, _: graphs.append(g) or g)(0.5, xs)
    assert len(graphs[0].graph.nodes) < 50
    assert_close(xops.jit(filtered)(0.5, xs)[0], Pair(2.0, 300))


@pytest.mark.xops_only("torch")
def test_a_symbolic_float_may_be_closed_over(xp, array):
    def f(gain, xs):
        root = xops.cond(xs[0] > 0, lambda: xp.sqrt(xs[0]) * gain, lambda: xp.sqrt(-xs[0]) * gain)
        return root + filtered(gain, xs)[0].first

    torch, xs = pytest.importorskip("torch"), array([-1, 2]).requires_grad_()
    compiled = torch.compile(f, fullgraph=True, dynamic=True, backend="aot_eager")
    assert_close(compiled(0.25, xs.detach()), 2.0)
    assert_close(torch.autograd.grad(compiled(0.25, xs), xs)[0], [0.125, 1.0])


def root_of_size(x):
    xp = xops.namespace(x)
    return xops.cond(x > 0, xp.sqrt, lambda x: xp.sqrt(-x), x)


def closing_over(x):
    xp = xops.namespace(x)
    return xops.cond(x > 0, lambda: xp.special.erfinv(xp.sqrt(x) / 4), lambda: xp.sqrt(-x))


@differentiating
def test_no_nan_comes_from_the_other_branch(xp, array, jit):
    x, expected = array([4, -1]), [0.25, -0.5]
    assert_close(xops.grad(root_of_size)(x[1]), -0.5)
    assert_close(jit(xops.grad(root_of_size))(x[1]), -0.5)
    assert_close(xops.vmap(xops.grad(root_of_size))(x), expected)
    assert_close(xops.grad(lambda x: xp.sum(xops.vmap(root_of_size)(x)))(x), expected)


@compiling
def test_nor_through_what_a_branch_closes_over(xp, array, jit):
    x = array([4, -1])
    expected = xp.stack([xops.grad(closing_over)(each) for each in x])
    assert_close(xops.vmap(xops.grad(closing_over))(x), expected)
    assert_close(xops.grad(lambda x: xp.sum(xops.vmap(closing_over)(x)))(x), expected)
    assert_close(jit(xops.grad(closing_over))(x[1]), -0.5)


@pytest.mark.xops_only("torch")
def test_nor_in_a_compiled_backward_pass(xp, array, jit):
    x = array(-1.0).requires_grad_()
    jit(lambda x: xops.cond(x > 0, lambda: xp.sqrt(x), lambda: xp.sqrt(-x)))(x).backward()
    assert_close(x.grad, -0.5)


@compiling
def test_traced_branches_must_agree(xp, array):
    with pytest.raises(TypeError, match=r"cond: .* shapes"):
        xops.vmap(lambda x: xops.cond(x[0] > 0, lambda: x, lambda: x[:1]))(array([[1, 2]]))


@pytest.fixture(params=["jax", "torch"])
def engine(request):
    pytest.importorskip(request.param)
    with mock.patch.object(borrowing, "ENGINES", [request.param]):
        yield


DESIGN = np.array([[1.0, 0], [1, 1], [1, 2]])
TARGETS = np.array([1.0, 3, 5])


def misfit(w):
    xp = xops.namespace(w)
    rest = TARGETS - DESIGN @ w
    return xp.vecdot(rest, xp.multiply(rest, np.ones(3))) + xp.sum(xp.ones(3) * TARGETS) * 0


def numpy_misfit(w):
    return np.sum(np.square(np.asarray(DESIGN).dot(w) - TARGETS))


@pytest.mark.parametrize("loss", [misfit, xops.port(numpy_misfit)], ids=["namespace", "port"])
def test_scipy_minimises_with_a_borrowed_gradient(engine, loss):
    value, gradient = xops.value_and_grad(loss)(np.zeros(2))
    assert type(value) is type(gradient) is np.ndarray
    assert_close((value, gradient), (np.array(35.0), np.array([-18.0, -26.0])))
    found = scipy.optimize.minimize(xops.value_and_grad(loss), np.zeros(2), jac=True)
    assert_close(found.x, [1.0, 2.0], atol=1e-5)


def test_borrowing_keeps_precision_and_nests(engine):
    third = xops.grad(lambda x: x * x / 2)
    assert_close(third(np.float32(1 / 3) + np.zeros((), "float32")), np.array(1 / 3, "float32"))
    assert_close(third(1 / 3), np.array(1 / 3), rtol=0, atol=0)
    assert_close(xops.jacobian(xops.grad(misfit))([0.0, 0.0]), 2 * DESIGN.T @ DESIGN)
    assert_close(xops.vmap(xops.grad(misfit))(np.zeros((1, 2))), np.array([[-18.0, -26.0]]))
    mapped = xops.grad(lambda w: xops.vmap(lambda row: (TARGETS[:2] * row) @ w)(DESIGN).sum())
    assert_close(mapped(np.zeros(2)), np.array([3.0, 9.0]))
    assert_close(xops.grad(lambda x: filtered(x, TARGETS * x**0)[0].first)(0.5), np.array(4.0))


def test_borrowing_ends_with_the_call(engine):
    with pytest.raises(ZeroDivisionError):
        xops.grad(lambda x: 1 / 0)(1.0)
    library = pytest.importorskip({"jax": "jax.numpy"}.get(borrowing.ENGINES[0], "torch"))
    with pytest.raises(TypeError, match=r"xops\.move"):
        xops.isin(library.ones(3), TARGETS)


def test_without_an_engine():
    with mock.patch.object(borrowing, "ENGINES", []), pytest.raises(ImportError, match="JAX or"):
        xops.grad(misfit)(np.zeros(2))


def test_the_docstrings_of_derivatives(engine):
    import doctest

    from xops._authoring import derivatives

    for name in ("grad", "value_and_grad", "jacobian", "stop_gradient"):
        text, names = getattr(derivatives, name).__doc__, {"np": np, "xops": xops}
        example = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
        assert doctest.DocTestRunner().run(example) == (0, len(example.examples))
