"""Checks under tracers, which expose a body that reads a value or assigns in place."""

import re
from dataclasses import replace

import numpy as np

from xops.testing._compilers import WatchedCompilation

from .dtypes import CAPPED
from .record import map_arrays

_SMALL = 200  # elements; compilers are slow, and gain nothing from more

_DRAWS = "choice exponential gamma integers normal permutation split uniform"

FIXED_AXES = {
    **dict.fromkeys(["hstack", "vstack", "dstack", "column_stack"], "an array stands for a list"),
    **dict.fromkeys(["poly", "polyder", "polyval", "sosfilt"], "a loop runs along the axis"),
    **dict.fromkeys(["insert", "delete"], "a slice of positions becomes a Python range"),
    **{f"random.{name}": "a key has two words" for name in _DRAWS.split()},
    **dict.fromkeys(["fill_diagonal", "diagonal_scatter"], "PyTorch 2.12 fixes a slice's step"),
    "cross": "a vector has three components",
    "ravel_multi_index": "there is a row for each dimension",
    "shape": "the sizes are the result",
}
"""The ops that compile again when some axis of their first array changes its length, and why."""


def check_meta(trial):
    """Tensors without data give the right shape and dtype, and nothing is made on another device.

    This simulates a GPU: reading a value fails where it would wait, and so does mixing devices.
    """
    import torch

    from .one_device import OneDevice

    on_meta = replace(trial, target=replace(trial.target, device=torch.device("meta")))
    for dtype in trial.main_dtypes(4 if trial.exhaustive else 2):
        placed = [s for s in _static_samples(trial, dtype) if s.arrays or trial.record.creates]
        for sample in trial.some(placed, _count(trial, 10)):
            arrays = on_meta.arrays(sample)
            with trial.naming(sample, "on the meta device"):
                with OneDevice():
                    result = on_meta.call(sample, arrays)
                on_meta.assert_matches(sample, result, trial.expected(sample), values=False)


def check_vmap(trial):
    """Mapping over two draws of a sample gives the answer for each."""
    if trial.target.library == "jax":
        import jax

        vmap, count = lambda f: jax.jit(jax.vmap(f)), 1
    else:
        import torch

        vmap, count = torch.func.vmap, _count(trial, 10)
    pairs = [
        pair
        for dtype in trial.main_dtypes(2)
        for pair in zip(*(_static_samples(trial, dtype, draw) for draw in (0, 1)), strict=False)
        if any(x.size for x in pair[0].arrays)
    ]
    for first, second in trial.some(pairs, count):
        batch = [first, second if _differ_only_in_values(first, second) else first]
        arrays = zip(*map(trial.arrays, batch), strict=True)
        stacked = [trial.target.compat.stack(xs) for xs in arrays]
        with trial.naming(first, "under vmap"):
            results = vmap(_of_arrays(trial, first))(*stacked)
            for position, sample in enumerate(batch):
                trial.assert_matches(sample, _row(results, position), trial.expected(sample))


def check_compile(trial):
    """The sample with the longest axis is compiled for all sizes, and another for its own."""
    samples = _smallest(
        [s for dtype in trial.main_dtypes(2) for s in _static_samples(trial, dtype)]
    )
    *_, longest = sorted(trial.some(samples, len(samples)), key=_longest_axis)
    fixed = _fixed_axes(trial, longest, dynamic=True)
    assert not fixed or trial.record.name in FIXED_AXES, f"axes {fixed} of {longest!r} are fixed"
    for sample in trial.few(samples, 0 if trial.record.slow else 1):
        _fixed_axes(trial, sample, dynamic=False)


def _longest_axis(sample):
    return max(sample.arrays[0].shape, default=0) if sample.arrays else 0


def _fixed_axes(trial, sample, *, dynamic):
    """Check a compiled call, and list the axes of its first array that its graph is tied to."""
    import torch

    arrays, backend = trial.arrays(sample), "aot_eager" if trial.exhaustive else "eager"
    torch.compiler.reset()
    compiled = WatchedCompilation(_of_arrays(trial, sample), dynamic=dynamic, backend=backend)
    with trial.naming(sample, f"under torch.compile with dynamic={dynamic}"):
        trial.assert_matches(sample, compiled.function(*arrays), trial.expected(sample))
    return compiled.fixed_axes(arrays[0]) if arrays else []


def check_jit(trial, dtype):
    """A few samples share one program."""
    import jax

    trial = trial.in_dtype(dtype)
    static = trial.some(_smallest(_static_samples(trial, dtype)), _count(trial, 4))

    @jax.jit
    def all_static(arrays):
        return [_of_arrays(trial, s)(*own) for s, own in zip(static, arrays, strict=True)]

    for sample, result in zip(static, all_static(list(map(trial.arrays, static))), strict=True):
        with trial.naming(sample, "under jax.jit"):
            trial.assert_matches(sample, result, trial.expected(sample))


def check_refusal_under_jit(trial):
    """A call that needs values either traces after all, or says which op needs them."""
    import jax

    samples = trial.samples(trial.main_dtypes(1)[0])
    for sample in [s for s in samples if not (trial.record.static and s.is_static)]:
        with trial.naming(sample, "under jax.jit"):
            try:
                result = jax.eval_shape(_of_arrays(trial, sample), *sample.arrays)
            except TypeError as error:
                assert trial.record.name.rpartition(".")[2] in str(error).partition(":")[0]
                assert re.search("traced|lazy", str(error))
            else:
                zeros = jax.tree.map(lambda x: jax.device_put(np.zeros(x.shape, x.dtype)), result)
                trial.assert_matches(sample, zeros, trial.expected(sample), values=False)


def check_jit_without_x64(trial):
    """Where the device has no 64-bit types, results are capped at 32 bits."""
    import jax

    dtypes = [name for name in ("float32", "int32", "uint8") if name in trial.record.dtypes]
    dtype = (dtypes or trial.record.dtypes)[0]
    samples = [s for s in _static_samples(trial, dtype, smooth=True) if suits_32_bits(s)]
    capped = replace(trial, target=replace(trial.target, is_capped=True))
    for sample in trial.some(_smallest(samples), 1):
        expected = trial.expected(sample)
        with trial.naming(sample, "under jax.jit without x64"), jax.enable_x64(False):
            result = jax.jit(_of_arrays(capped, sample))(*capped.arrays(sample))
            capped.assert_matches(sample, result, expected)


def _of_arrays(trial, sample):
    """The call as a function of its arrays alone, plain enough for a compiler to trace."""
    record, xp = trial.record, trial.target.xp
    function = xp
    for part in record.name.split("."):
        function = getattr(function, part)
    positions = iter(range(len(sample.arrays)))
    args, kwargs = map_arrays(lambda _: _Slot(next(positions)), (sample.args, sample.kwargs))
    if record.creates:
        kwargs = {"device": trial.target.device, **kwargs}
    if record.invoke:
        function, args = record.invoke, (function, *args)
    return lambda *arrays: function(*_filled(args, arrays), **_filled(kwargs, arrays))


class _Slot:
    def __init__(self, position):
        self.position = position


def _filled(tree, arrays):
    if isinstance(tree, _Slot):
        return arrays[tree.position]
    if isinstance(tree, dict):
        return {key: _filled(value, arrays) for key, value in tree.items()}
    if type(tree) in (list, tuple):
        return type(tree)([_filled(item, arrays) for item in tree])
    return tree


def _static_samples(trial, dtype, draw=0, smooth=False):
    return [sample for sample in trial.samples(dtype, draw=draw, smooth=smooth) if sample.is_static]


def suits_32_bits(sample):
    """Whether it is small, names no 64-bit dtype, and has no array that would lose digits."""
    if re.search(
        r"int64|float64|complex128", repr(map_arrays(np.shape, (sample.args, sample.kwargs)))
    ):
        return False
    with np.errstate(all="ignore"):
        kept = [
            np.array_equal(x, x.astype(CAPPED.get(x.dtype.name, x.dtype))) for x in sample.arrays
        ]
    return _is_small(sample) and all(kept)


def _smallest(samples):
    """Those that are small but not empty, if there are any."""
    return [s for s in samples if _is_small(s) and all(x.size for x in s.arrays)] or samples


def _count(trial, usual):
    return 1 if trial.record.slow else usual


def _is_small(sample):
    return all(x.size <= _SMALL for x in sample.arrays)


def _differ_only_in_values(first, second):
    def outline(sample):
        return repr(map_arrays(lambda x: (x.shape, x.dtype), (sample.args, sample.kwargs)))

    return outline(first) == outline(second)


def _row(results, position):
    if isinstance(results, (tuple, list)):
        return [_row(part, position) for part in results]
    return results[position]
