"""Updates with random indices against NumPy's indexing, and their promises under transforms."""

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled

from ..records.updates import at_reference, methods_for, scatter_reference

WAYS = [(), ("crossing",), ("kernels",)]


def random_index(rng, shape):
    """An index that NumPy accepts, of any mix of kinds."""
    while True:
        entries, axis = [], 0
        while axis < len(shape) and rng.random() < 0.9:
            entry, used = random_entry(rng, shape[axis:])
            entries.append(entry)
            axis += used
        for extra in (None, ..., None, True, np.array(True), False):
            if rng.random() < (0.2 if extra is None or extra is ... else 0.04):
                entries.insert(rng.integers(len(entries) + 1), extra)
        try:
            np.empty(shape)[tuple(entries)]
        except IndexError:
            continue
        return tuple(entries)


def random_entry(rng, shape):
    kind, length = rng.integers(6), shape[0]
    if kind == 0:
        covered = shape[: rng.integers(1, 3)]
        return rng.random(covered) < 0.6, len(covered)
    if kind < 3 or length == 0:
        start, stop = rng.choice([None, None, None, *range(-6, 7)], 2)
        return slice(start, stop, rng.choice([None, 1, 2, 3, -1, -2])), 1
    picks = rng.integers(-length, length, [(), (), (2,), (1,), (3, 1)][rng.integers(5)])
    return picks.tolist() if rng.random() < 0.5 else picks, 1


def random_values(rng, shape, dtype):
    """Small positive values in some shape that broadcasts to this one."""
    shape = [n if rng.random() < 0.8 else 1 for n in shape[rng.integers(len(shape) + 1) :]]
    return np.asarray(rng.integers(1, 3, shape), dtype)


def placed(target, index):
    return tuple(target.array(e) if isinstance(e, np.ndarray) else e for e in index)


@pytest.mark.xops_case(op="at", check="properties")
@pytest.mark.parametrize("parts", WAYS)
@pytest.mark.xops_xfail("dask", reason="a mask beside index arrays has no size", raises=TypeError)
def test_any_index(xp, target, parts):
    rng = np.random.default_rng(0)
    for _ in range(150):
        shape = tuple(rng.choice([0, 1, 2, 3, 3, 4, 4, 5], rng.integers(5)).tolist())
        x = np.asarray(rng.integers(1, 3, shape) * rng.choice([-1, 1], shape), "float32")
        numbers = np.arange(x.size, dtype="int32").reshape(shape)
        index = random_index(rng, shape)
        selected = np.asarray(numbers[index])
        method = rng.choice(methods_for("f"))
        updates = [
            (numbers, "set", np.asarray(-selected[..., ::-1] if selected.ndim else -1, "int32")),
            (x, method, random_values(rng, selected.shape, x.dtype)),
        ]
        with disabled(*parts):
            got = xp.at(target.array(numbers), placed(target, index)).get()
            np.testing.assert_array_equal(xops.to_numpy(got), selected, repr(index), strict=True)
            for start, name, values in updates:
                update = getattr(xp.at(target.array(start))[placed(target, index)], name)
                got = update(target.array(values), copy=rng.choice([True, None]))
                with np.errstate(over="ignore"):
                    expected = at_reference(start, index, name, values).values.astype(start.dtype)
                np.testing.assert_array_equal(
                    xops.to_numpy(got), expected, f"{name} {shape} {index}", strict=True
                )


@pytest.mark.xops_case(op="scatter", check="properties")
@pytest.mark.parametrize("parts", WAYS)
@pytest.mark.parametrize("reduce", ["set", "sum", "prod", "min", "max"])
def test_scatter_along_every_axis(xp, target, parts, reduce):
    rng = np.random.default_rng(1)
    x = rng.integers(-9, 9, (3, 5, 7), "int32")
    for axis, length in enumerate(x.shape):
        shape = (*x.shape[:axis], 8, *x.shape[axis + 1 :])
        values = rng.integers(-3, 4, shape, "int32")
        for indices in (rng.integers(0, length, 8), rng.integers(0, length, shape)):
            with disabled(*parts):
                got = xp.scatter(*map(target.array, (x, indices, values)), axis=axis, reduce=reduce)
            expected = scatter_reference(x, indices, values, axis, reduce).values
            np.testing.assert_array_equal(xops.to_numpy(got), expected)


@pytest.mark.xops_case(op="scatter", check="properties")
@pytest.mark.parametrize("parts", WAYS)
def test_many_small_terms_are_not_lost(xp, target, parts):
    if xops.default_dtype(widest=True, xp=xp, device=target.device) == xp.float32:
        pytest.skip("the device has nothing wider to accumulate in")
    x, ones = target.array(np.float32([2**24, 0])), target.array(np.ones(1000, "float32"))
    count = 1 if xops.is_lazy(x) else None
    with disabled(*parts):
        total = xp.scatter(x, [0] * 1000, ones, reduce="sum")
        segment = xp.segment_reduce(xp.concat([x, ones]), [0] * 1002, "sum", num_segments=count)
    assert xops.to_numpy(total).tolist() == [2**24 + 1000, 0]
    assert xops.to_numpy(segment).tolist() == [2**24 + 1000]


@pytest.mark.xops_case(op="at", check="properties")
def test_values_beyond_the_dtype_compare_exactly(xp, target):
    x, limits = target.array(np.int8([5, 5])), target.array(np.int32([256, 3]))
    assert xops.to_numpy(xp.at(x)[:].min(limits)).tolist() == [5, 3]


@pytest.fixture(params=["numpy", "torch"])
def library(request):
    return pytest.importorskip(request.param)


@pytest.mark.parametrize("index", [np.s_[1:], [2, 1], [False, True, True]])
def test_copy_none_reuses_memory(library, index):
    x = library.zeros(3)
    assert xops.at(x)[index].set(1, copy=None).tolist() == x.tolist() == [0, 1, 1]


def test_copy_none_spares_memory_that_is_shared(library):
    x = library.arange(4)
    assert xops.at(x)[1:].add(x[:-1], copy=None).tolist() == [0, 1, 3, 5]
    repeated = library.broadcast_to(x[:1], (3,))
    assert xops.at(repeated)[0].set(7, copy=None).tolist() == [7, 0, 0]
    assert x.tolist() == [0, 1, 2, 3]


def test_copy_none_spares_a_leaf_of_autograd():
    x = pytest.importorskip("torch").ones(3, requires_grad=True)
    xops.at(x)[[0, 0]].multiply(3, copy=None).sum().backward()
    assert (x.tolist(), x.grad.tolist()) == ([1, 1, 1], [9, 1, 1])


def test_gradient_ignores_what_a_mask_leaves_out():
    x = pytest.importorskip("torch").tensor([-1.0, 4.0], requires_grad=True)
    xops.at(x)[x > 0].power(0.5).sum().backward()
    assert x.grad.tolist() == [1, 0.25]


@pytest.fixture(params=["torch", "jax"])
def traced(request):
    """Runs a function of lists under a compiler, and gives its result as lists."""
    library = pytest.importorskip(request.param)

    def run(function, *lists):
        if request.param == "jax":
            return library.jit(function)(*map(library.numpy.asarray, lists)).tolist()
        library.compiler.reset()
        compiled = library.compile(function, fullgraph=True, backend="eager")
        return compiled(*map(library.tensor, lists)).tolist()

    return run


def test_traced_updates_out_of_range_are_dropped(traced):
    x, rows, columns = [[0, 0], [0, 0]], [0, -1, 0, 2, -3], [1, 0, 2, 0, 1]
    assert traced(lambda x, i, j: xops.at(x)[i, j].add(1), x, rows, columns) == [[0, 1], [1, 0]]
    assert traced(lambda x, i: xops.scatter(x, i, 1, axis=1), x, [[2], [-1]]) == [[0, 0], [0, 1]]
    sums = traced(lambda x, i: xops.segment_reduce(x, i, "sum", num_segments=2), columns, rows)
    assert sums == [3, 0]


def test_traced_reads_out_of_range_are_clamped(traced):
    assert traced(lambda x, i: xops.at(x)[i].get(), [1, 2, 3], [-9, -2, 9]) == [1, 2, 3]


def test_a_traced_mask_can_update(traced):
    assert traced(lambda x: xops.at(x)[x < 0].set(0), [-1, 2, -3]) == [0, 2, 0]
    assert traced(lambda x, v: xops.at(x)[x < 0].set(v), [-1, 2, -3], [7, 8]) == [7, 2, 8]


def test_a_traced_mask_cannot_read():
    x = pytest.importorskip("torch").ones(3, device="meta")
    with pytest.raises(TypeError, match="at: index holds a traced"):
        xops.at(x)[x > 0].get()


def test_the_index_is_given_exactly_once():
    with pytest.raises(ValueError, match="missing"):
        xops.at([1]).get()
    with pytest.raises(ValueError, match="twice"):
        xops.at([[1]])[0][0]
