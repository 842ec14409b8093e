import numpy as np

from ...._types import Array

__all__ = ["first_matches", "longest_runs"]


def first_matches(rows: Array, wanted: Array) -> Array:
    matches = rows == wanted
    if np.isnan(wanted).any():
        matches |= np.isnan(rows) & np.isnan(wanted)
    return matches.argmax(axis=-1, keepdims=True)


def longest_runs(rows: Array) -> Array:
    length = rows.shape[-1]
    differs = rows[..., 1:] != rows[..., :-1]
    if rows.size == length and np.count_nonzero(differs) < length // 8:
        ends = np.append(np.flatnonzero(differs), length - 1)
        return np.full((1,) * rows.ndim, ends[np.diff(ends, prepend=-1).argmax()])
    positions = np.arange(length, dtype=np.min_scalar_type(length))
    run_start = np.zeros(rows.shape, positions.dtype)
    np.multiply(differs, positions[1:], out=run_start[..., 1:])
    np.maximum.accumulate(run_start, axis=-1, out=run_start)
    return np.subtract(positions, run_start, out=run_start).argmax(axis=-1, keepdims=True)
