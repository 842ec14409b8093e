"""An absurd argument is refused at once, and a large one that can be served is not."""

import numpy as np
import pytest

from .checking import assert_same, case

pytestmark = case(op="(limits)")

HUGE = 10**12

ABSURD = {
    "gaussian_filter": lambda xp, x: xp.gaussian_filter(x, 1.0, truncate=1e12),
    "uniform_filter": lambda xp, x: xp.uniform_filter(x, HUGE),
    "median_filter": lambda xp, x: xp.median_filter(xp.resize(x, (2000, 2000)), 5000),
    "histogram": lambda xp, x: xp.histogram(x, HUGE),
    "histogram2d": lambda xp, x: xp.histogram2d(x, x, 10**6),
    "pad": lambda xp, x: xp.pad(x, HUGE, "reflect"),
    "vander": lambda xp, x: xp.vander(x, HUGE),
    "dct": lambda xp, x: xp.fft.dct(x, n=HUGE),
    "diag_indices": lambda xp, x: xp.diag_indices(2, 10**30),
    "array": lambda xp, x: xp.array(x, ndmin=10**30),
}


@pytest.mark.parametrize("name", ABSURD)
def test_an_absurd_argument_is_refused(xp, array, name):
    with pytest.raises(MemoryError, match=f"^{name}: "):
        ABSURD[name](xp, array([1, 2, 3], "float32"))


# No machine has the addresses for these, whatever it would promise of its memory.
BEYOND_THE_ALLOCATOR = {
    "zeros": lambda xp, x: xp.zeros(10**17),
    "full": lambda xp, x: xp.full((10**9, 10**8), 1.0),
    "repeat": lambda xp, x: xp.repeat(x, 10**16),
    "tile": lambda xp, x: xp.tile(x, (10**16,)),
    "fft": lambda xp, x: xp.fft.fft(x, n=10**16),
}


@pytest.mark.xops_only("numpy", "torch-cpu", "dask")
@pytest.mark.parametrize("name", BEYOND_THE_ALLOCATOR)
def test_the_backend_s_own_refusal_is_a_memory_error(xp, array, name):
    with pytest.raises(MemoryError, match=f"^{name}: "):
        BEYOND_THE_ALLOCATOR[name](xp, array([1, 2, 3], "float32"))


@pytest.mark.parametrize("mode", ["reflect", "mirror", "wrap"])
def test_a_window_may_be_far_wider_than_the_image(xp, array, mode):
    x = np.arange(15.0).reshape(3, 5) ** 2
    modes = {"reflect": "symmetric", "mirror": "reflect", "wrap": "wrap"}
    boxes = np.lib.stride_tricks.sliding_window_view(np.pad(x, 20, modes[mode]), (41, 41))
    got = xp.median_filter(array(x, "float32"), 41, mode=mode)
    assert_same(got, array(np.median(boxes, axis=(2, 3)), "float32"))


@pytest.mark.xops_only("dask")
def test_dask_is_judged_by_one_chunk_and_the_size_of_the_graph(xp, array):
    import dask.array as da

    x = array([1, 2, 3], "float32")
    terabytes = da.ones((10**6, 10**6), chunks=10**5)
    assert xp.gaussian_filter(terabytes, 3.0, axes=0).shape == terabytes.shape
    assert xp.uniform_filter(x, 10**9).shape == (3,)
    assert xp.pad(x, 10**9, "reflect").npartitions < 1000
    for call in (
        lambda: xp.bincount(xp.astype(x, xp.int64), size=HUGE),
        lambda: xp.while_loop(lambda x: x[0] < 5, lambda x: x + 1, x, max_steps=HUGE),
    ):
        with pytest.raises(MemoryError):
            call()


@pytest.mark.xops_only("dask")
@pytest.mark.parametrize("counts", [(7,), (5, 1), (2, 3, 9), (1, 30)])
def test_dask_tiles_a_small_array_into_large_chunks(xp, array, counts):
    import dask

    x = np.arange(6).reshape(2, 3)
    with dask.config.set({"array.chunk-size": "200B"}):
        assert_same(xp.tile(array(x, "int64"), counts), array(np.tile(x, counts), "int64"))
