"""The formulas that the build compiles into the core, against the Python that they come from."""

import inspect
import itertools
from unittest import mock

import numpy as np
import pytest

import xops.special
from xops._backends.numpy import BACKEND
from xops._host import core
from xops._primitives.formulas import Special
from xops._primitives.primitive import PRIMITIVES
from xops._primitives.tuning import disabled

pytestmark = [
    pytest.mark.core,
    pytest.mark.skipif(not getattr(core.compiled, "formulas", None), reason="it has no formulas"),
]

SPECIALS = [name for name, function in PRIMITIVES.items() if isinstance(function, Special)]
POINTS = [
    -np.inf,
    -30.5,
    -2,
    -1,
    -0.3,
    0,
    1e-9,
    0.2,
    0.5,
    0.9,
    1,
    2,
    2.6,
    17,
    150.25,
    np.inf,
    np.nan,
]


def grid(function):
    arity = len(inspect.signature(function.formula).parameters) - 1
    return list(np.array(list(itertools.product(POINTS, repeat=arity))).T)


@pytest.mark.parametrize("build", ["formulas", "narrow_formulas"])
@pytest.mark.parametrize("name", SPECIALS)
def test_values(name, build):
    function = PRIMITIVES[name]
    with disabled("core"):
        expected = function(BACKEND, *grid(function))
    with mock.patch.object(core.compiled, "formulas", getattr(core.compiled, build)):
        assert name in core.compiled.formulas
        found = function(BACKEND, *grid(function))
    np.testing.assert_allclose(found, expected, rtol=1e-11, atol=1e-300)


@pytest.mark.parametrize("name", SPECIALS)
def test_no_value_depends_on_its_neighbours(name):
    """A branch is skipped only if none of the elements at hand needs it."""
    function, args = PRIMITIVES[name], grid(PRIMITIVES[name])
    alone = function(BACKEND, *[np.repeat(x, 32) for x in args])[::32]
    np.testing.assert_array_equal(function(BACKEND, *args), alone)


@pytest.mark.parametrize("name", [name for name in SPECIALS if "density" not in name])
def test_gradients(name):
    """Wherever autograd finds a slope through the Python, the core has the same."""
    torch = pytest.importorskip("torch")
    from xops._backends.torch import BACKEND

    function = PRIMITIVES[name]
    args = [torch.tensor(x, requires_grad=True) for x in grid(function)]
    y = function(BACKEND, *args)
    for x in args:
        options = {"retain_graph": True, "allow_unused": True, "materialize_grads": True}
        (found,) = torch.autograd.grad(y, x, torch.ones_like(y), **options)
        with disabled("core"):
            (expected,) = torch.autograd.grad(y, x, torch.ones_like(y), **options)
        counts = y.isfinite() & ~expected.isnan() & torch.stack(args).isfinite().all(0)
        torch.testing.assert_close(found[counts], expected[counts], rtol=1e-7, atol=1e-12)


@pytest.mark.parametrize("build", ["formulas", "narrow_formulas"])
def test_draws(build):
    def drawn():
        key, shape = xops.random.key(5), (7, 33)
        return [
            xops.random.uniform(key, shape, dtype="float32"),
            xops.random.normal(key, shape),
            xops.random.exponential(key, 2.0, shape),
            xops.random.gamma(key, np.linspace(0, 4, 33), shape),
            xops.random.integers(key, -np.arange(33), 2**62, shape),
            xops.random.split(key, 3),
        ]

    with mock.patch.object(core.compiled, "formulas", getattr(core.compiled, build)):
        found = drawn()
    with disabled("core"):
        for own, expected in zip(found, drawn(), strict=True):
            np.testing.assert_allclose(own, expected, rtol=1e-13 * (own.dtype == float))


@pytest.mark.parametrize(
    ("inputs", "outputs"),
    [
        ([], [np.empty(3)]),
        ([np.ones(2)], [np.empty(3)]),
        ([np.ones(3, int)], [np.empty(3)]),
        ([np.ones(3)], [np.empty(3, np.float16)]),
        ([np.ones(3)], []),
    ],
)
def test_the_core_checks_its_arrays(inputs, outputs):
    with pytest.raises(ValueError, match="wrong"):
        core.compiled.formulas["erf"](inputs, outputs, 1)
