"""Samples for ops whose first argument is the only array."""

import numpy as np

from ..suite import Sample

VECTOR, MATRIX, SCALAR = np.arange(4), np.arange(6).reshape(2, 3), np.array(1)


def calls(*cases):
    """A sample generator, from tuples of the array's shape and the other arguments."""

    def samples(data):
        return [Sample(data.extreme(*shape), *args) for shape, *args in cases]

    return samples
