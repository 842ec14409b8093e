"""`check` passes portable functions, and names the fault in the others."""

import numpy as np
import pytest

import xops
from xops import namespace
from xops.testing import check

torch = pytest.importorskip("torch")

X = np.random.default_rng(0).normal(size=(4, 5))


def faults(f, *args, backends="torch-cpu", **options):
    with pytest.raises(AssertionError) as raised:
        check(f, *args, backends=backends, **options)
    return [tuple(line.split(None, 2)) for line in str(raised.value).splitlines()[2:]]


def after_reading_a_value(f):
    return lambda x: f(x) if float(namespace(x).max(x)) > 0 else x


def test_median_is_portable():
    check(lambda x: xops.median(x, axis=0), X, grad=True, compile=True)


@pytest.mark.parametrize(
    "f",
    [
        lambda x: x + namespace(x).ones(5, dtype=x.dtype, device=xops.device(x)),
        lambda x: {"parts": (xops.diff(x), x > 0), "rows": x.shape[0]},
        lambda x: namespace(x).unique_values(x > 0),
    ],
)
def test_portable_functions_pass(f):
    check(f, X)


def test_reading_a_value_is_portable_except_to_dask():
    pytest.importorskip("dask")
    found = faults(after_reading_a_value(lambda x: xops.isin(x, [1, 2])), X, backends=None)
    assert [row[:2] for row in found] == [("dask", "lazy")]


def test_a_size_that_depends_on_values_is_portable_except_to_dask():
    pytest.importorskip("dask")
    found = faults(lambda x: namespace(x).unique_values(x > 0).shape, X, backends=None)
    assert [backend for backend, *_ in found] == ["dask"]


def test_arguments_may_be_nested_or_not_arrays():
    def f(parts, axis, options):
        return namespace(parts).concat(parts, axis=axis) * options["scale"]

    check(f, [X, X[::-1]], 1, {"scale": np.asarray(2.0)}, grad=True, compile=True)


def test_a_backend_without_the_dtype_is_left_out():
    check(xops.flip, X.astype("float16"))


def test_values():
    ((backend, what, how),) = faults(lambda x: x.std(), X)
    assert (backend, what) == ("torch-cpu", "values")
    assert f"expected {X.std()}" in how
    check(lambda x: x.std(), X, backends="torch", rtol=0.1)


def test_dtype():
    assert faults(lambda x: x / 2, np.arange(3)) == [
        ("torch-cpu", "dtype", "got float32, expected float64")
    ]


def test_a_python_number_does_not_stand_for_an_array():
    def array_except_on_numpy(x):
        return float(x.sum()) if isinstance(x, np.ndarray) else x.sum()

    assert faults(array_except_on_numpy, X) == [
        ("torch-cpu", "type", "got an array, expected float")
    ]
    found = faults(lambda x: x.sum() if isinstance(x, np.ndarray) else float(x.sum()), X)
    assert found == [("torch-cpu", "type", "got float, expected an array")]


@pytest.mark.parametrize("axis", [0, 1])
def test_dask_gets_several_chunks_along_each_axis(axis):
    pytest.importorskip("dask")

    def centred(x):
        return x - x.mean(axis, keepdims=True)

    def by_chunk(x):
        return x.map_blocks(centred) if hasattr(x, "map_blocks") else centred(x)

    assert [row[:2] for row in faults(by_chunk, X, backends="dask")] == [("dask", "values")]
    check(centred, X, backends="dask")
    check(xops.flip, np.ones((0, 1, 2)), backends="dask")


def test_backend():
    assert faults(xops.to_numpy, X) == [("torch-cpu", "backend", "got numpy, expected torch")]


def test_an_error_is_listed_and_chained():
    with pytest.raises(AssertionError, match=r"torch-cpu +error +ValueError: step") as raised:
        check(lambda x: x[::-1], X, backends="torch-cpu")
    assert isinstance(raised.value.__cause__, ValueError)


def test_an_error_on_numpy_is_raised_as_it_is():
    with pytest.raises(np.exceptions.AxisError):
        check(lambda x: xops.flip(x, 7), X)


def test_changed_input():
    def double(x):
        x *= 2
        return x

    x = X.copy()
    assert faults(double, x) == [
        (name, "input", "array 1 was changed") for name in ("numpy", "torch-cpu")
    ]
    assert (x == X).all()


@pytest.mark.parametrize("backend", ["torch-cpu", "strict"])
@pytest.mark.parametrize("wrap", [lambda f: f, after_reading_a_value], ids=["static", "eager"])
@pytest.mark.parametrize(
    "f",
    [
        lambda x: x + namespace(x).ones(5, dtype=x.dtype),
        lambda x: namespace(x).add(x, namespace(x).ones(5, dtype=x.dtype)),
        lambda x: x @ namespace(x).eye(5, dtype=x.dtype),
        lambda x: namespace(x).zeros(x.shape, dtype=x.dtype),
    ],
)
def test_wrong_device(f, wrap, backend):
    if backend == "strict":
        pytest.importorskip("array_api_strict")
    assert [row[:2] for row in faults(wrap(f), X, backends=backend)] == [(backend, "device")]


@pytest.mark.parametrize("wrap", [lambda f: f, after_reading_a_value], ids=["static", "eager"])
@pytest.mark.parametrize(
    "f",
    [
        lambda x: x * namespace(x).asarray(2.0, dtype=x.dtype) + x,
        lambda x: x[namespace(x).arange(2)] + x[[0, 1]],
        lambda x: x + xops.move(np.ones(5), like=x),
    ],
)
def test_what_a_gpu_accepts_from_the_host_passes(f, wrap):
    check(wrap(f), X, backends="torch-cpu")


def test_a_trip_through_numpy_needs_the_cpu():
    ((_, what, how),) = faults(lambda x: xops.move(np.asarray(x), like=x), X)
    assert what == "device"
    assert "NumPy" in how


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex128"])
def test_gradients(dtype):
    def half_detached(x, y):
        return x * xops.move(xops.to_numpy(y), like=x)

    x = X.astype(dtype)
    check(lambda x, y: (x * y, namespace(x).abs(x)), x, x + 1, grad=True)
    check(half_detached, x, x, backends="torch-cpu")
    ((_, what, how),) = faults(half_detached, x, x, grad=True)
    assert what == "gradient"
    assert how.startswith("along array 2, autograd gives a slope of 0,")


@pytest.mark.parametrize("x", [[1, np.nan, 2, np.inf], [1e-9, 3e-9], [1e12, 0], [], 2.0])
def test_gradients_at_awkward_values(x):
    check(lambda x: x * x, np.asarray(x, float), grad=True, backends="torch")


@pytest.mark.parametrize("backend", ["torch-cpu", "jax"])
def test_compilers(backend):
    pytest.importorskip(backend.removesuffix("-cpu"))
    found = faults(after_reading_a_value(xops.flip), X, backends=backend, compile=True)
    assert [row[:2] for row in found] == [(backend, "compile")]


def test_the_gradient_is_compiled_on_pytorch():
    def cut_when_compiled(x):
        return 2 * (x.detach() if torch.compiler.is_compiling() else x)

    check(cut_when_compiled, X, backends="torch-cpu", grad=True)
    check(cut_when_compiled, X, backends="torch-cpu", compile=True)
    ((_, what, how),) = faults(cut_when_compiled, X, grad=True, compile=True)
    assert what == "compile"
    assert how.startswith("gradient: along array 1, autograd gives a slope of 0,")


def test_the_gradient_is_compiled_on_jax():
    jax = pytest.importorskip("jax")
    double = jax.custom_vjp(lambda x: 2 * x)
    double.defvjp(lambda x: (2 * x, None), lambda _, g: (2 * g if g.any() else g,))

    def reads_its_cotangent(x):
        return 2 * x if isinstance(x, np.ndarray) else double(x)

    check(reads_its_cotangent, X, backends="jax", grad=True)
    check(reads_its_cotangent, X, backends="jax", compile=True)
    ((_, what, how),) = faults(reads_its_cotangent, X, backends="jax", grad=True, compile=True)
    assert (what, how.partition(":")[0]) == ("compile", "TracerBoolConversionError")


def test_at_the_edge_of_a_domain_the_slope_is_one_sided():
    def on_half_line(inside):
        return lambda x: namespace(x).where(x < 0, np.nan, inside(x))

    x = np.array([0.0, 2.0])
    check(on_half_line(lambda x: 3 * x), x, backends="torch-cpu", grad=True)
    flat_at_zero = on_half_line(lambda x: namespace(x).where(x == 0, 0.0, 3 * x))
    assert [row[1] for row in faults(flat_at_zero, x, grad=True)] == ["gradient"]


def test_many_functions_can_be_compiled():
    for length in range(1, 11):
        check(lambda x: (x + 1, x.ndim), np.ones(length), backends="torch-cpu", compile=True)


def test_settings_are_left_alone():
    jax = pytest.importorskip("jax")
    before = jax.config.jax_enable_x64
    check(xops.flip, X)
    assert (jax.config.jax_enable_x64, torch.get_default_device().type) == (before, "cpu")


@pytest.mark.parametrize(
    ("args", "options", "error", "message"),
    [
        ((torch.ones(2),), {}, TypeError, "must be NumPy's, got one of torch"),
        (([1, 2],), {}, ValueError, "must include a NumPy array"),
        ((X,), {"backends": ["paddle"]}, ValueError, "got 'paddle'"),
        ((X,), {"backends": []}, ValueError, "at least one"),
        ((np.arange(2),), {"grad": True}, ValueError, "needs a floating array"),
    ],
)
def test_bad_arguments(args, options, error, message):
    with pytest.raises(error, match=message):
        check(xops.flip, *args, **options)


def test_transforms_that_cannot_run_are_announced():
    with pytest.warns(UserWarning, match="without PyTorch or JAX"):
        check(xops.flip, X, backends="numpy", grad=True)
