"""Sorting and grouping in plain Python, for references."""

import numpy as np

from ..suite import typed


def sort_key(value):
    """NumPy's order: NaN last, and complex numbers by their real and then imaginary parts."""
    if isinstance(value, list):
        return [sort_key(item) for item in value]
    if isinstance(value, complex):
        return value != value, sort_key(value.real), sort_key(value.imag)
    return (True, 0) if value != value else (False, value)


def stable_order(values, descending=False):
    return sorted(range(len(values)), key=lambda i: sort_key(values[i]), reverse=descending)


def are_equal(first, second):
    """Unlike `==` on lists, this never takes a NaN for itself."""
    if isinstance(first, list):
        return all(map(are_equal, first, second))
    return first == second


def runs_of(values, order, equal_nan=False):
    """The indices in `order`, split wherever the value changes."""
    runs = []
    for index in order:
        value = values[index]
        previous = values[runs[-1][-1]] if runs else None
        both_nan = equal_nan and value != value and previous != previous
        if runs and (both_nan or are_equal(value, previous)):
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def sized(items, size, fill=None, nothing=0):
    """Cut or padded to `size`: by default with the first item, if there is one."""
    if size is None:
        return items
    if fill is None:
        fill = items[0] if items else nothing
    return (items + [fill] * size)[:size]


def indices_along(x, axis, length, function):
    """Apply a function from a list to `length` indices along an axis."""
    rows = np.moveaxis(x, axis, -1)
    found = [function(rows[index].tolist()) for index in np.ndindex(rows.shape[:-1])]
    return np.moveaxis(np.array(found, "int64").reshape(*rows.shape[:-1], length), -1, axis)


def vector(items, dtype):
    return typed(items, dtype, (len(items),))
