"""Python 3.14 defers annotations, so they may use names that only a type checker can import."""

import sys
from importlib import import_module

import numpy as np
import pytest

import xops
import xops.dropin

pytestmark = [
    pytest.mark.xops_case(op="(port)"),
    pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once"),
]

SOURCE = """
import contextlib, dataclasses, functools, typing
import numpy as np
if typing.TYPE_CHECKING:
    from numpy.typing import NDArray

START: NDArray = np.ones(2)

def function(x: NDArray) -> NDArray:
    def inner(y: NDArray) -> NDArray:
        return np.array(y)
    return inner(x) + START

def generic[T: NDArray](x: T) -> T:
    return function(x)

@functools.singledispatch
def dispatched(x: NDArray) -> NDArray:
    return function(x)

@functools.cache
def _start(count: NDArray) -> NDArray:
    return np.ones(count)

@contextlib.contextmanager
def _lent(x: NDArray) -> NDArray:
    yield np.array(x)

def decorated(x: NDArray) -> NDArray:
    with _lent(x) as y:
        return y + _start(2)

class Shifted:
    x: NDArray
    def __init__(self, x: NDArray) -> None:
        self.x = x
    @property
    def value(self) -> NDArray:
        return function(self.x)

@dataclasses.dataclass(frozen=True, slots=True)
class Record:
    x: NDArray
    def value(self) -> NDArray:
        return function(dataclasses.replace(self).x)

class Pair(typing.NamedTuple):
    x: NDArray

def through_classes(x: NDArray) -> NDArray:
    return (Shifted(x).value + Record(Pair(x).x).value()) / 2
"""


@pytest.fixture
def ported(tmp_path, monkeypatch):
    (tmp_path / "deferred.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    yield xops.port(import_module("deferred"))
    del sys.modules["deferred"]


@pytest.mark.parametrize(
    "name", ["function", "generic", "dispatched", "decorated", "through_classes"]
)
def test_annotations_are_not_evaluated(target, ported, name):
    x = xops.dropin.asarray(target.array(np.array([1.0, 2.0])))
    assert xops.to_numpy(getattr(ported, name)(x)).tolist() == [2, 3]


def test_what_is_ported_keeps_its_annotations(ported):
    import annotationlib

    for copy in (ported.function, ported.Shifted, ported.Shifted.__init__, ported.Record):
        assert (
            annotationlib.get_annotations(copy, format=annotationlib.Format.STRING)["x"]
            == "NDArray"
        )


def test_a_primitives_annotations_are_not_evaluated():
    @xops.primitive
    def doubled(x: Undefined) -> Undefined:  # noqa: F821
        return x + x

    @doubled.vjp
    def _(g: Undefined, y, x):  # noqa: F821
        return (2 * g,)

    assert doubled(np.ones(1)) == 2
