"""Checks under tracers and autograd, which expose a body that reads a value or assigns in place."""

import re
from dataclasses import replace

import numpy as np

from .dtypes import CAPPED
from .eager import check_sample
from .record import map_arrays

_SMALL = 200  # elements; finite differences and compilers are slow, and gain nothing from more


def check_meta(trial):
    """Tensors without data give the right shape and dtype, and nothing is made on another device.

    This simulates a GPU: reading a value fails where it would wait, and so does mixing devices.
    """
    import torch

    from .one_device import OneDevice

    on_meta = replace(trial, target=replace(trial.target, device=torch.device("meta")))
    for dtype in trial.main_dtypes(4 if trial.exhaustive else 2):
        for sample in trial.few(_static_samples(trial, dtype), 10):
            if not (sample.arrays or trial.record.creates):
                continue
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

        vmap, count = torch.func.vmap, 10
    pairs = [
        pair
        for dtype in trial.main_dtypes(2)
        for pair in zip(*(_static_samples(trial, dtype, draw) for draw in (0, 1)), strict=False)
        if pair[0].arrays
    ]
    for first, second in trial.few(pairs, count):
        batch = [first, second if _differ_only_in_values(first, second) else first]
        arrays = zip(*map(trial.arrays, batch), strict=True)
        stacked = [trial.target.compat.stack(xs) for xs in arrays]
        with trial.naming(first, "under vmap"):
            results = vmap(_of_arrays(trial, first))(*stacked)
            for position, sample in enumerate(batch):
                trial.assert_matches(sample, _row(results, position), trial.expected(sample))


def check_compile(trial):
    import torch

    backend = "aot_eager" if trial.exhaustive else "eager"
    samples = [s for dtype in trial.main_dtypes(2) for s in _static_samples(trial, dtype)]
    for sample in trial.few([s for s in samples if _is_small(s)] or samples, 2):
        torch.compiler.reset()
        compiled = torch.compile(_of_arrays(trial, sample), fullgraph=True, backend=backend)
        with trial.naming(sample, "under torch.compile"):
            trial.assert_matches(sample, compiled(*trial.arrays(sample)), trial.expected(sample))


def check_jit(trial, dtype):
    """The samples that can be traced share one program, and the others run eagerly."""
    import jax

    trial = trial.in_dtype(dtype)
    samples = trial.few(trial.samples(dtype), 4)
    static = [sample for sample in samples if trial.record.static and sample.is_static]

    @jax.jit
    def all_static(arrays):
        return [_of_arrays(trial, s)(*own) for s, own in zip(static, arrays, strict=True)]

    for sample, result in zip(static, all_static(list(map(trial.arrays, static))), strict=True):
        with trial.naming(sample, "under jax.jit"):
            trial.assert_matches(sample, result, trial.expected(sample))
    for sample in trial.few([s for s in samples if s not in static], 1):
        check_sample(trial, sample)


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
    for sample in trial.few(samples, 1):
        expected = trial.expected(sample)
        with trial.naming(sample, "under jax.jit without x64"), jax.enable_x64(False):
            result = jax.jit(_of_arrays(capped, sample))(*capped.arrays(sample))
            capped.assert_matches(sample, result, expected)


def check_jax_gradient(trial):
    """The gradient agrees with finite differences along a random direction."""
    import jax

    samples = (
        _static_samples(trial, "float64", smooth=True) if "float64" in trial.record.dtypes else []
    )
    for sample in trial.few([s for s in samples if _can_be_differentiated(s)], 1):
        function, rng = _of_arrays(trial, sample), np.random.default_rng(trial.seed)

        def loss(distance, directions, arrays, function=function):
            moved = [
                x if d is None else x + distance * d
                for x, d in zip(arrays, directions, strict=True)
            ]
            parts = [x for x in _flatten(function(*moved)) if x.dtype.kind in "fc"]
            terms = [
                jax.numpy.nan_to_num(x.real + x.imag / 2, posinf=0, neginf=0).ravel() for x in parts
            ]
            return sum((x @ jax.numpy.cos(jax.numpy.arange(x.size)) for x in terms), 0.0)

        directions = [rng.uniform(-1, 1, x.shape) if _varies(x) else None for x in sample.arrays]
        with trial.naming(sample, "under jax.grad"):
            compiled = jax.jit(jax.value_and_grad(loss))
            (before, _), (value, slope), (after, _) = (
                compiled(distance, directions, trial.arrays(sample))
                for distance in (-1e-6, 0.0, 1e-6)
            )
            np.testing.assert_allclose(
                slope, (after - before) / 2e-6, 1e-4, 1e-6 * (1 + abs(value))
            )


def check_gradients(trial):
    """First and second derivatives agree with finite differences."""
    import torch

    for dtype in {"float64", "complex128"} & set(trial.record.dtypes):
        samples = [s for s in trial.samples(dtype, smooth=True) if _can_be_differentiated(s)]
        for sample in trial.few(samples, 5 if dtype == "float64" else 2):
            arrays = trial.arrays(sample)
            for original, array in zip(sample.arrays, arrays, strict=True):
                array.requires_grad_(_varies(original))

            def floating_results(*arrays, sample=sample):
                results = _flatten(trial.call(sample, arrays))
                reals = [
                    torch.view_as_real(x.resolve_conj()) if x.is_complex() else x for x in results
                ]
                # gradcheck pairs results up wrongly unless every one of them is in the graph.
                zero = sum(x[..., None][..., :0].sum().real for x in arrays if x.requires_grad)
                return tuple(x.nan_to_num(0, 0, 0) + zero for x in reals if x.is_floating_point())

            with trial.naming(sample, "in a gradient check"):
                results = floating_results(*arrays)
                if not any(x.numel() for x in results):
                    continue
                options = {"fast_mode": True, "nondet_tol": 1e-10}
                torch.manual_seed(trial.seed)
                torch.autograd.gradcheck(floating_results, arrays, **options)
                torch.autograd.gradgradcheck(floating_results, arrays, **options)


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


def _can_be_differentiated(sample):
    return sample.is_smooth and _is_small(sample) and any(map(_varies, sample.arrays))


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


def _is_small(sample):
    return all(x.size <= _SMALL for x in sample.arrays)


def _varies(x):
    return x.size > 0 and x.dtype in (np.float64, np.complex128)


def _differ_only_in_values(first, second):
    def outline(sample):
        return repr(map_arrays(lambda x: (x.shape, x.dtype), (sample.args, sample.kwargs)))

    return outline(first) == outline(second)


def _row(results, position):
    if isinstance(results, (tuple, list)):
        return [_row(part, position) for part in results]
    return results[position]


def _flatten(result):
    if isinstance(result, (tuple, list)):
        return [x for part in result for x in _flatten(part)]
    return [result] if hasattr(result, "dtype") else []
