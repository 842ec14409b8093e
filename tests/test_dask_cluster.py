"""What Dask is for: a real cluster, small graphs, unknown sizes, and inputs read twice."""

import itertools

import numpy as np
import pytest

import xops

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")
distributed = pytest.importorskip("distributed")
Callback = pytest.importorskip("dask.callbacks").Callback

LENGTH = 600


def _ids(x):
    """A segment from 0 to 6 for each element, on either backend."""
    return abs(x * 10).astype(np.int64) % 7


def _with_nans(x):
    return xops.namespace(x).where(x > 1, np.nan, x)


def _segment_means(x):
    return np.bincount(_ids(x), x) / np.bincount(_ids(x))


def _beside_numpy(call):
    return lambda x: call(xops, x), lambda x: call(np, x)


# For each op that works out of core: a call on a vector, and NumPy's answer to it.
CALLS = {
    "diff": _beside_numpy(lambda xp, x: xp.diff(x, 2, prepend=0.5)),
    "flip": _beside_numpy(lambda xp, x: xp.flip(x)),
    "isin": _beside_numpy(lambda xp, x: xp.isin(x, x * 2)),
    "median": _beside_numpy(lambda xp, x: xp.median(x)),
    "quantile": _beside_numpy(lambda xp, x: xp.quantile(x, [0, 0.1, 0.75, 1])),
    "histogram": _beside_numpy(lambda xp, x: xp.histogram(x, 7)),
    "bincount": _beside_numpy(lambda xp, x: xp.bincount(_ids(x), x)),
    "unique": _beside_numpy(lambda xp, x: xp.unique(x, True, True, True)),
    **{
        name: _beside_numpy(lambda xp, x, name=name: getattr(xp, name)(_with_nans(x)))
        for name in ("nansum", "nanmean", "nanstd", "nanmax", "nanargmin", "nanmedian", "nancumsum")
    },
    "segment_reduce": (lambda x: xops.segment_reduce(x, _ids(x), "mean"), _segment_means),
    "segment_reduce-sized": (
        lambda x: xops.segment_reduce(x, _ids(x), "mean", num_segments=7),
        _segment_means,
    ),
}
each_call = pytest.mark.parametrize(("call", "reference"), CALLS.values(), ids=CALLS)


@pytest.fixture
def values():
    return np.random.default_rng(0).normal(size=LENGTH).round(1)


@pytest.fixture(scope="module")
def client():
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as connected:
        yield connected


def _parts(result):
    return result if isinstance(result, tuple) else (result,)


def _assert_computes(result, expected, scheduler="synchronous"):
    computed = dask.compute(*_parts(result), scheduler=scheduler)
    for got, want in zip(computed, _parts(expected), strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-12, atol=1e-12, strict=True)


def _graph_size(result):
    """Tasks and the links between them."""
    graph = {}
    for part in _parts(result):
        graph |= part.dask.get_all_dependencies()
    return len(graph) + sum(map(len, graph.values()))


@each_call
def test_on_a_cluster(client, values, call, reference):
    _assert_computes(call(da.from_array(values, 200)), reference(values), client)


@pytest.mark.parametrize("name", ["median", "histogram"])
def test_persisted_input_on_a_cluster(client, values, name):
    call, reference = CALLS[name]
    x = client.persist(da.from_array(values, 200) + 1)
    _assert_computes(call(x), reference(values + 1), client)


def test_failed_check_on_a_cluster(client):
    counts = xops.bincount(da.from_array(np.array([1, 2, -3, 4, -1, -2]), 2))
    with pytest.raises(ValueError, match="bincount: x must not be negative, got -3"):
        counts.compute(scheduler=client)


@each_call
def test_graph_is_linear_in_chunks(values, call, reference):
    few, many = [_graph_size(call(da.from_array(values, LENGTH // n))) for n in (15, 120)]
    assert many <= 9 * few


@each_call
def test_no_task_holds_the_whole_input(call, reference):
    values = np.random.default_rng(0).normal(size=8000).round(1)
    lengths = []

    def note(key, result, *_):
        if isinstance(result, np.ndarray) and result.dtype == values.dtype:
            lengths.append(result.size)

    with dask.config.set({"array.chunk-size": 16_000}):
        result = call(da.from_array(values, 1000))
    with Callback(posttask=note), dask.config.set({"optimization.fuse.active": 0}):
        chunks = dask.persist(*_parts(result), scheduler="synchronous")
    _assert_computes(chunks, reference(values))
    assert 0 < max(lengths) <= 2000


@each_call
def test_unknown_chunk_sizes(values, call, reference):
    values[:100] = values[300:399] = -9  # so one chunk will be empty, and one a single element
    x = da.from_array(values, 100)
    _assert_computes(call(x[x > -9]), reference(values[values > -9]))


def test_unknown_number_of_variables(values):
    rows = values.reshape(6, -1)
    x = da.from_array(rows, (3, 50))
    _assert_computes(
        xops.corrcoef(x[da.arange(6, chunks=3) % 3 > 0]), np.corrcoef(rows[[1, 2, 4, 5]])
    )


def test_unknown_lengths_in_comparisons_and_sets():
    x = da.arange(9.0, chunks=9)
    assert not xops.array_equal(x[x < 1], 0 * x[x < 2]).compute()
    assert xops.array_equal(x[x < 2], x[x < 2]).compute()
    assert xops.setdiff1d(x[x > 4], x[x > 6], size=3).compute().tolist() == [5, 6, 5]
    assert xops.diagonal(x.reshape(3, 3)[x[:3] > 0], -(2**31)).compute().shape == (0,)


def test_unknown_chunks_that_do_not_line_up_raise():
    x = da.arange(6, chunks=3)
    with pytest.raises(ValueError, match="do not line up"):
        xops.namespace(x).add(x[x % 4 > 0], x[x > 1]).compute(scheduler="synchronous")


def test_diagonal_reads_only_the_chunks_on_it():
    matrix, read = np.arange(400).reshape(20, 20), []

    def noting(chunk, block_id):
        read.append(block_id)
        return chunk

    x = da.from_array(matrix, 5).map_blocks(noting, meta=matrix[:0, :0])
    _assert_computes(xops.diagonal(x), matrix.diagonal())
    assert sorted(read) == [(n, n) for n in range(4)]


@pytest.mark.parametrize("name", ["median", "quantile", "histogram", "unique"])
def test_input_that_changes_between_passes_raises(values, name):
    readings = itertools.count()
    x = da.from_array(values, 200).map_blocks(lambda c: c + next(readings), meta=values[:0])
    with pytest.raises(RuntimeError, match="changed between two passes"):
        dask.compute(CALLS[name][0](x), scheduler="synchronous")


def test_random_input_reads_the_same_on_each_pass():
    x = da.random.default_rng(0).normal(size=LENGTH, chunks=200)
    _assert_computes(xops.median(x), np.median(x.compute(scheduler="synchronous")))


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "int64", "float16", "float32"])
@pytest.mark.parametrize("columns", [2, 40, 5000], ids=["16 bits", "8 bits", "whole slices"])
def test_each_way_of_selecting(dtype, columns):
    matrix = (np.random.default_rng(0).normal(size=(9, columns)) * 40).astype(int).astype(dtype)
    result = xops.quantile(da.from_array(matrix, (4, -1)), [0, 0.5, 1], axis=0, method="lower")
    np.testing.assert_array_equal(
        result.compute(scheduler="synchronous"), np.sort(matrix, axis=0)[[0, 4, 8]], strict=True
    )
