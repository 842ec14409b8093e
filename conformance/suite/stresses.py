"""Harder samples, derived from a record's own: scaled, offset and long.

They are in float32, for which a reference in double precision has digits and range to spare.
Each stress yields functions that make a case, or give None where the change spoils the call.
"""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from ..records import load_records
from .references import Typed

_LENGTH = 600_011  # past every block size, and a multiple of none
_SHORTER = 70_001  # for a reference that takes an element at a time
_PROBE = 32
_OFFSET = 2.0**17  # a spread of a few units keeps nine bits

_SQUARING = """
    cdist corrcoef cov linalg.matrix_norm linalg.norm linalg.vector_norm nanstd nanvar std var
"""
_ADDING = """
    average cumsum cumulative_sum cumulative_trapezoid dot einsum inner log_softmax logcumsumexp
    logsumexp matmul mean nancumsum nanmean nansum segment_reduce softmax sum tensordot trapezoid
    vdot vecdot
"""
_ADDING_BY_INDEX = "at bincount histogram histogram2d histogramdd scatter"
_BLOCKED = "digitize gradient interp isin nanmax nanmin ptp unravel_index vander"
_BLOCKED_WITH_SLOW_REFERENCES = """
    convolve correlate cummax cummin diff median nanargmax nanargmin nanmedian nanquantile polyval
    quantile
"""


@cache
def _names(words, families=""):
    records = load_records(families.split()) if families else []
    return frozenset([*words.split(), *(record.name for record in records)])


def _is_elementwise(record):
    return record.name in _names("isclose", "elementwise")


def _adds_up(record):
    return record.name in _names(f"{_SQUARING} {_ADDING} {_ADDING_BY_INDEX}")


def _has_slow_reference(record):
    families = "distinct segment_quantiles selection sets sorting"
    return record.name in _names(_BLOCKED_WITH_SLOW_REFERENCES, families)


def is_scalable(record):
    """Totals, moments, norms, distances and elementwise functions."""
    return record.name in _names(_SQUARING + _ADDING) or _is_elementwise(record)


def is_stretchable(record):
    """Ops that add up, or that have a threshold or a block size."""
    kinds = _is_elementwise, _adds_up, _has_slow_reference
    return record.name in _names(_BLOCKED) or any(is_of_kind(record) for is_of_kind in kinds)


def check(trial, stress, count, check_sample):
    """Run a seeded `count` of a stress's cases; with --exhaustive, all."""
    makers = list(stress(trial))
    checked = 0
    for position in np.random.default_rng(trial.key).permutation(len(makers)):
        if case := makers[position]():
            check_sample(*case)
            checked += 1
        if checked == count and not trial.exhaustive:
            break
    assert checked, "no sample could be derived"


def scaled(trial):
    """Near both ends of the dtype, where squares are out of range and sums are not."""
    for factor in (2.0**110, 2.0**-110, 2.0**60):
        yield from _changed(trial, lambda x, factor=factor: x * np.float32(factor))


def offset(trial):
    """With a large mean and a small spread."""
    if trial.record.name in ("linalg.matrix_norm", "linalg.norm"):
        trial = _held_to(trial, cancels=True)  # a small singular value errs as the largest does
    elif trial.record.name in _names(_SQUARING):  # whose error must not grow with the mean
        trial = _held_to(trial, relative_to_inputs=False)
    return _changed(trial, lambda x: x + np.float32(_OFFSET))


def long(trial):
    """With each axis stretched in turn, together with those as long in the other arrays."""
    if _adds_up(trial.record):
        trial = _held_to(trial, terms=_LENGTH)
    dtype = "float32" if "float32" in trial.record.dtypes else trial.main_dtypes(1)[0]
    for sample in trial.samples(dtype):
        if all(x.size <= 100 for x in sample.arrays):
            for length in sorted({n for x in sample.arrays for n in x.shape if n > 1}):
                yield partial(_long_case, trial, sample, length)


def _held_to(trial, **tolerances):
    return replace(trial, record=replace(trial.record, **tolerances))


def _case(trial, sample):
    try:
        return trial, sample, trial.expected(sample)
    except (ValueError, IndexError, TypeError):
        return None


def _changed(trial, change):
    """The first array is changed; for a distance, both."""
    count = 2 if trial.record.name == "cdist" else 1
    for sample in trial.samples("float32"):
        if sample.arrays and sample.arrays[0].dtype == np.float32 and sample.arrays[0].size:
            with np.errstate(all="ignore"):
                arrays = [
                    trial.target.as_read(np.asarray(change(x)))
                    if x.dtype == np.float32 and n < count
                    else x
                    for n, x in enumerate(sample.arrays)
                ]
            yield partial(_case, trial, sample.like(arrays))


def _long_case(trial, sample, length):
    record, rng = trial.record, np.random.default_rng(trial.key)
    if _is_elementwise(record):
        return _repeated_case(trial, sample, length, rng.integers(0, length, _LENGTH))
    if not _can_stretch(record.name, sample, length):
        return None
    probes = [_case(trial, _stretched(trial, sample, length, n)) for n in (_PROBE, 2 * _PROBE)]
    if None in probes or _size(probes[1][2]) > 2.5 * _size(probes[0][2]):
        return None  # the result would grow with the square of the length
    return _case(
        trial,
        _stretched(trial, sample, length, _SHORTER if _has_slow_reference(record) else _LENGTH),
    )


def _can_stretch(name, sample, length):
    shapes = [x.shape for x in sample.arrays]
    arguments = (*sample.args, *sample.kwargs.values())
    if any(isinstance(x, list) and len(x) == length for x in arguments):
        return False  # the list would no longer fit
    match name:
        case "dot" | "inner":  # a matrix product is the BLAS's, and no total
            return all(len(shape) <= 1 for shape in shapes)
        # In the rest, the reference's work would outgrow the input.
        case "cov" | "corrcoef":
            return len(shapes[0]) <= 2
        case "convolve" | "correlate":
            return len(set(shapes)) > 1
        case "einsum":
            return len(shapes) <= 2
        case "histogramdd":
            return shapes[0][1:] != (length,)
    return True


def _stretched(trial, sample, length, new_length):
    rng = np.random.default_rng(trial.key)
    sources = rng.integers(0, length, new_length)
    if any(x.shape == (length,) and _may_be_edges(trial.record, x) for x in sample.arrays[1:]):
        sources.sort()  # edges must stay in order
    arrays = [_taken(x, length, sources) for x in sample.arrays]
    coordinates = {"gradient": sample.args[1:], "interp": sample.args[1:2]}.get(
        trial.record.name, ()
    )
    if any(np.shape(given) == (length,) for given in coordinates):  # which must rise strictly
        rising = np.cumsum(rng.integers(1, 3, new_length)) - new_length
        for n, x in enumerate(sample.arrays):
            if x.shape == (length,) and any(x is given for given in coordinates):
                arrays[n] = rising.astype(np.promote_types(x.dtype, "float32"))
        return sample.like(arrays)
    if _adds_up(trial.record):
        # Then the result is the sum of magnitudes, and repeated terms round the same way.
        is_term = [
            x.dtype.kind == "f" and not _may_be_edges(trial.record, x) for x in sample.arrays
        ]
        pairs = zip(arrays, is_term, strict=True)
        return sample.like([np.asarray(abs(x)) if wanted else x for x, wanted in pairs])
    if arrays[0].dtype == np.float32:  # or there would be only a few distinct values
        factors = rng.integers(512, 1024, arrays[0].shape).astype(np.float32) / 1024
        arrays[0] = trial.target.as_read(np.asarray(arrays[0] * factors))
    return sample.like(arrays)


def _repeated_case(trial, sample, length, sources):
    """What an elementwise op gives for repeated elements is known from the short sample."""
    places = {x.shape.index(length) - x.ndim for x in sample.arrays if length in x.shape}
    if len(places) > 1 or any(isinstance(x, list) for x in (*sample.args, *sample.kwargs.values())):
        return None
    (axis,) = places

    def repeated(expected):
        if isinstance(expected, Typed):
            return expected._replace(values=expected.values.take(sources, axis))
        return (
            tuple(map(repeated, expected))
            if type(expected) is tuple
            else expected.take(sources, axis)
        )

    stretched = sample.like([_taken(x, length, sources) for x in sample.arrays])
    return trial, stretched, repeated(trial.expected(sample))


def _taken(x, length, sources):
    return x.take(sources, x.shape.index(length)) if length in x.shape else x


def _size(expected):
    if isinstance(expected, Typed):
        return expected.values.size
    return sum(map(_size, expected)) if isinstance(expected, (tuple, list)) else np.size(expected)


def _may_be_edges(record, x):
    if record.name == "histogramdd" and x.ndim == 2:
        return all(map(_is_ascending, x))
    return _is_ascending(x) or (record.name == "digitize" and _is_ascending(np.flip(x)))


def _is_ascending(x):
    return x.ndim == 1 and np.all(x[:-1] <= x[1:])
