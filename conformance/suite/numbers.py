"""Samples whose Python floats are given as arrays, which must change no value."""

import re

import numpy as np

from xops._trees import leaves, with_leaves

from .record import Sample


def _is_floats(argument):
    """A float, or nested lists of numbers that float64 can hold, with a float among them."""
    if type(argument) is not list:
        return type(argument) is float
    items = leaves(argument, lambda x: type(x) is not list)
    kinds = set(map(type, items))
    return float in kinds and kinds <= {int, float} and all(x == float(x) or x != x for x in items)


def _is_whole_argument(argument):
    return type(argument) in (float, list)


def has_floats(sample):
    return any(map(_is_floats, leaves((sample.args, sample.kwargs), _is_whole_argument)))


def with_floats_as_arrays(sample, call):
    """The sample with an array for each float, unless `call` refuses one there and says so."""
    tree = (sample.args, sample.kwargs)
    arguments = leaves(tree, _is_whole_argument)

    def rebuilt(arguments):
        args, kwargs = with_leaves(tree, arguments, _is_whole_argument)
        other = Sample(*args, **kwargs)
        other.is_static, other.is_smooth = sample.is_static, sample.is_smooth
        return other

    for position, floats in enumerate(arguments):
        if not _is_floats(floats):
            continue
        changed = [*arguments[:position], np.array(floats, float), *arguments[position + 1 :]]
        try:
            call(rebuilt(changed))
        except (TypeError, ValueError) as error:
            if not re.search("array|gradient", str(error)):
                raise
        else:
            arguments = changed
    return rebuilt(arguments)
