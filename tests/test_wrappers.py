"""Objects that wrap an array: xarray's, pint's, pandas's and an author's own."""

from collections import deque
from importlib import import_module

import numpy as np
import pytest

import xops
import xops.numpy


class Labelled:
    def __init__(self, array):
        self._array, self._itself = array, self

    @property
    def data(self):
        raise AssertionError("a property was run")

    def __array__(self, dtype=None, copy=None):
        return np.asarray(self._array, dtype)


def data_array(x):
    return pytest.importorskip("xarray").DataArray(x)


def quantity(x):
    return pytest.importorskip("pint").Quantity(x, "dimensionless")


WRAPPERS = {
    "DataArray": data_array,
    "Variable": lambda x: data_array(x).variable,
    "Quantity": quantity,
    "DataArray of Quantity": lambda x: data_array(quantity(x)),
    "own": Labelled,
    "own, twice": lambda x: Labelled(Labelled(x)),
}
CALLS = {
    "an op": xops.median,
    "a standard function": xops.numpy.sin,
    "a second argument": lambda x: xops.isin(np.ones(3), x),
    "a list": lambda x: xops.vstack([x, x]),
    "a deque": lambda x: xops.median(deque([x, x])),
    "asarray": xops.numpy.asarray,
    "asarray of rows": lambda x: xops.numpy.asarray([[x], [x]]),
    "asarray of a deque": lambda x: xops.numpy.asarray(deque([x])),
    "asarray on Dask": lambda x: import_module("xops.dask").asarray([x]),
    "move": lambda x: xops.move(x, xp=np),
    "to_numpy": xops.to_numpy,
    "namespace": lambda x: xops.namespace(x).ones(1),
    "device": xops.device,
}


@pytest.fixture
def uncomputable():
    def fail(chunk):
        raise AssertionError("a chunk was computed")

    return pytest.importorskip("dask.array").ones(3, chunks=1).map_blocks(fail, meta=np.ones(0))


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_lazy_array_is_refused_and_not_computed(wrapper, uncomputable):
    for call in CALLS.values():
        with pytest.raises(TypeError, match=r"array of dask.*\.data.*apply_ufunc"):
            call(WRAPPERS[wrapper](uncomputable))


@pytest.mark.filterwarnings("ignore:The unit of the quantity is stripped")
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_numpy_array_is_read(wrapper):
    x = np.array([3.0, 1.0, 2.0])
    for name, call in CALLS.items():
        np.testing.assert_array_equal(call(WRAPPERS[wrapper](x)), call(x), name, strict=True)


def test_a_tracked_or_meta_tensor_is_refused():
    torch = pytest.importorskip("torch")
    for x in (torch.ones(3, requires_grad=True), torch.ones(3, device="meta")):
        for call in (xops.median, import_module("xops.torch").asarray):
            with pytest.raises(TypeError, match="Labelled that holds an array of torch"):
                call(Labelled(x))


def test_jax_arrays_and_tracers_are_refused():
    jax = pytest.importorskip("jax")

    def median(x):
        return xops.median(data_array(x))

    for call in (median, jax.jit(median), jax.grad(median)):
        with pytest.raises(TypeError, match="DataArray that holds an array of jax"):
            call(jax.numpy.ones(3))


def test_an_array_of_no_backend_is_refused_inside_a_wrapper():
    class Tensor(Labelled):
        stop_gradient = False

    with pytest.raises(TypeError, match="Labelled that holds an array of"):
        xops.median(Labelled(Tensor(np.ones(3))))


def test_lazy_coordinates_do_not_matter(uncomputable):
    x = data_array(np.arange(3.0)).assign_coords(height=("dim_0", uncomputable))
    assert xops.median(x) == 1


def test_the_ways_that_the_message_points_to_stay_lazy(uncomputable):
    x = data_array(uncomputable)
    applied = import_module("xarray").apply_ufunc(
        xops.median, x, input_core_dims=[["dim_0"]], dask="allowed"
    )
    assert xops.is_lazy(xops.median(x.data))
    assert xops.is_lazy(applied.data)


def test_pandas_objects_are_read():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"data": [1.0, 2.0], "device": [3.0, 6.0]})
    given = (frame, frame["data"], frame.index, frame["device"].array, frame.iloc[0])
    assert [xops.median(x) for x in given] == [2.5, 1.5, 0.5, 4.5, 2]
