"""What the suite needs to know about an op."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np

from .data import Data
from .dtypes import ALL


def map_arrays(change, tree):
    """Apply `change` to each NumPy array within nested tuples, lists and dicts."""
    if isinstance(tree, np.ndarray):
        return change(tree)
    if isinstance(tree, dict):
        return {key: map_arrays(change, value) for key, value in tree.items()}
    if type(tree) in (list, tuple):
        return type(tree)(map_arrays(change, item) for item in tree)
    return tree


class Sample:
    """The arguments of one call. NumPy arrays in it stand for arrays of the backend under test."""

    def __init__(self, *args, **kwargs):
        self.args, self.kwargs = args, kwargs
        self.is_static = True
        self.is_smooth = True

    def eager(self):
        """Mark a call that reads values, and so cannot be traced."""
        self.is_static = False
        return self

    def kinked(self):
        """Mark a call at which the op has no derivative."""
        self.is_smooth = False
        return self

    @property
    def arrays(self):
        found = []
        map_arrays(found.append, (self.args, self.kwargs))
        return found

    @property
    def dtypes(self):
        """The names of its arrays' dtypes, and of those that it asks for."""
        named = [x for x in (*self.args, *self.kwargs.values()) if type(x) is str and x in ALL]
        return [*named, *(x.dtype.name for x in self.arrays)]

    def with_arrays(self, arrays):
        """The positional and keyword arguments, with these in place of the sample's arrays."""
        remaining = iter(arrays)
        return map_arrays(lambda _: next(remaining), (self.args, self.kwargs))

    def like(self, arrays):
        """The same call, with these in place of the sample's arrays."""
        other = copy.copy(self)
        other.args, other.kwargs = self.with_arrays(arrays)
        return other

    def __repr__(self):
        def brief(x):
            return np.array_repr(x) if x.size <= 24 else f"<{x.dtype} array of shape {x.shape}>"

        args, kwargs = map_arrays(brief, (self.args, self.kwargs))
        words = [*map(str, args), *(f"{name}={value}" for name, value in kwargs.items())]
        return f"({', '.join(word[:400] for word in words)})"


@dataclass(frozen=True)
class Bad:
    """A call that must raise `error`, with a message that names the op and has `mention` in it."""

    error: type[Exception]
    mention: str
    sample: Sample


@dataclass(frozen=True)
class Record:
    name: str
    """As reached from a namespace, such as "diff" or "linalg.norm"."""
    samples: Callable[..., Iterable[Sample]]
    """Given a `Data`, yields calls in its dtype."""
    reference: Callable
    """Given a sample's arguments, returns arrays (NumPy's or `typed`), or tuples of them."""
    bad: Sequence[Bad] = ()
    dtypes: Sequence[str] = ALL
    ulps: float = 0
    """The error allowed in a floating result, in units of its dtype's epsilon."""
    cancels: bool = False
    """Whether terms can cancel, so that error is relative to the largest input or output."""
    terms: int = 0
    """The length of a long sum, which must be within 1e-5, and in float64 may add in order."""
    relative_to_inputs: bool = True
    """Without it, the error of terms that cancel is relative to the largest output alone."""
    differentiable: bool = True
    """Whether floating results have gradients with respect to the floating arrays."""
    static: bool = True
    """Whether samples can be traced, apart from those marked `eager`."""
    creates: bool = False
    """Whether the op takes `device=`."""
    converts: bool = False
    """Whether the op's job is to take another library's array."""
    checks_values: bool = False
    """Whether the op raises on some values, so that not every array is a valid argument."""
    slow: bool = False
    """Whether, without --exhaustive, its checks take one seeded dtype and fewer samples."""
    invoke: Callable | None = None
    """Given the op and a sample's arguments, calls it, where that takes more than a plain call."""
    canonical: Callable | None = None
    """Given a result and the sample's arguments, removes what the op leaves unspecified."""

    @property
    def widest_dtype(self):
        return "float64" if "float64" in self.dtypes else self.dtypes[0]

    @cached_property
    def takes_arrays(self):
        return any(sample.arrays for sample in self.samples(Data(self.widest_dtype, seed=0)))

    def call(self, xp, args, kwargs):
        function = attrgetter(self.name)(xp)
        return self.invoke(function, *args, **kwargs) if self.invoke else function(*args, **kwargs)
