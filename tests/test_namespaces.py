"""What namespaces hold, and what they say of the names that they lack."""

import inspect

import numpy as np
import pytest

import xops


def public_names(module):
    return {name for name in dir(module) if not name.startswith("_")}


def test_namespaces_export_the_same_names_and_leak_none(xp):
    optional = {"bfloat16", "float16", "complex128"}
    assert set(xp.__all__) - optional == set(xops.numpy.__all__) - optional
    for module in (xp, xp.linalg, xp.fft, xp.random, xp.special):
        assert public_names(module) == {name for name in module.__all__ if name[0] != "_"}


def test_signatures_do_not_depend_on_the_backend(xp):
    for name in xops.numpy.__all__:
        if inspect.isroutine(function := getattr(xops.numpy, name)):
            assert inspect.signature(getattr(xp, name)) == inspect.signature(function)
    assert list(inspect.signature(xp.flip).parameters) == ["x", "axis"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("vectorize", "xops.port"),
        ("iterable", "ndim"),
        ("copyto", "where"),
        ("emath", "xops.dropin"),
    ],
)
def test_absent_numpy_names_say_what_to_use(xp, name, advice):
    for module in (xp, xops):
        with pytest.raises(AttributeError, match=f"no attribute '{name}': .*{advice}"):
            getattr(module, name)


def test_absent_transforms_name_their_replacement():
    with pytest.raises(AttributeError, match=r"ends in n, with axes=\(-2, -1\)"):
        xops.numpy.fft.fft2  # noqa: B018


def test_every_numpy_name_is_present_or_explained():
    for name in public_names(np) - set(xops.numpy.__all__):
        with pytest.raises(AttributeError, match=f"'{name}': "):
            getattr(xops.numpy, name)


def test_the_top_level_points_to_the_namespaces():
    with pytest.raises(AttributeError, match=r"xops\.namespace\(x\)\.sum"):
        xops.sum  # noqa: B018
