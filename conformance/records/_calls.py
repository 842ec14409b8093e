"""Small arrays, samples and expected results that several families use."""

import numpy as np

from ..suite import Sample, typed

VECTOR, MATRIX, SCALAR = np.arange(4), np.arange(6).reshape(2, 3), np.array(1)


def calls(*cases):
    """A sample generator, from tuples of the array's shape and the other arguments."""

    def samples(data):
        return [Sample(data.extreme(*shape), *args) for shape, *args in cases]

    return samples


def tabulate(shape, element, dtype):
    """The expected array whose element at each index is `element(index)`."""
    return typed([element(index) for index in np.ndindex(*shape)], dtype, shape)


def of_shapes(*groups):
    def samples(data):
        yield from (Sample(*[data.extreme(*shape) for shape in shapes]) for shapes in groups)
        yield Sample(data.plain(2), np.array([3, -4], "int8"), [0.5])

    return samples
