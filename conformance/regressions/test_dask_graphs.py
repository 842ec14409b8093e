"""Dask arrays of unknown size, and the shape of graphs."""

import numpy as np
import pytest

import xops

from .checking import case, computed

pytestmark = [pytest.mark.xops_only("dask"), case(op="(graphs)")]


@pytest.fixture
def da():
    import dask.array

    return dask.array


@pytest.fixture
def positives(da):
    """Chunks of 1 and 3 elements, which would broadcast against those of its mirror image."""
    x = da.from_array(np.array([1.0, -1, -1, 2, 3, 4]), chunks=3)
    return x[x > 0]


def tasks_of(x):
    return dict(x.__dask_optimize__(x.dask, x.__dask_keys__()))


@pytest.mark.parametrize("function", [xops.isclose, lambda a, b: xops.average(a, weights=b)])
def test_unknown_chunks_do_not_broadcast(xp, positives, function):
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        computed(function(positives, xp.flip(positives)))


def test_unknown_length_is_checked_when_computed(positives):
    assert computed(xops.topk(positives, 4)[0])[0].tolist() == [4, 3, 2, 1]
    with pytest.raises(ValueError, match="topk"):
        computed(xops.topk(positives, 9)[0])


@pytest.mark.parametrize("function", [xops.logcumsumexp, lambda p: xops.polyval(p, 0.5)])
def test_tasks_are_for_chunks_and_not_for_elements(da, function):
    counts = [len(tasks_of(function(da.ones(n, chunks=n // 8)))) for n in (80, 800)]
    assert counts[0] == counts[1]


@pytest.mark.parametrize("step", [1, 2])
def test_later_passes_make_each_chunk_in_the_task_that_reads_it(da, step):
    """A task that made a chunk could run ahead of its reader, and fill the workers."""
    import dask

    x = (da.arange(6400, chunks=800) * 7919 % 6400).astype(float)[::step]
    median = xops.median(x)
    tasks = tasks_of(median)
    results = dask.get(tasks, list(tasks))
    chunks = [r for r in results if isinstance(r, np.ndarray) and r.shape == x.chunksize]
    assert len(chunks) <= 3 * x.npartitions  # those of the first pass, under their aliases
    assert median.compute() == np.median(x.compute())


def test_isin_finds_a_needle_in_any_batch(da):
    import dask

    x, needles = np.arange(200), np.arange(0, 200, 3)
    with dask.config.set({"array.chunk-size": "128B"}):
        found = xops.isin(da.from_array(x, chunks=50), da.from_array(needles))
    assert found.compute().tolist() == (x % 3 == 0).tolist()
