"""A pickle may be kept for years, so it names only what is public."""

import inspect
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import xops
import xops.dropin
from xops import testing

MATRIX = np.array([[2.0, 1.0], [1.0, 3.0]])
RESULTS = {
    "eigh": lambda: xops.linalg.eigh(MATRIX),
    "qr": lambda: xops.linalg.qr(MATRIX),
    "slogdet": lambda: xops.linalg.slogdet(MATRIX),
    "svd": lambda: xops.linalg.svd(MATRIX),
    "topk": lambda: xops.topk(MATRIX, 1),
    "finfo": lambda: xops.numpy.finfo("float32"),
    "iinfo": lambda: xops.numpy.iinfo("int8"),
    "unique_all": lambda: xops.numpy.unique_all(MATRIX),
    "unique_counts": lambda: xops.numpy.unique_counts(MATRIX),
    "unique_inverse": lambda: xops.numpy.unique_inverse(MATRIX),
    "Spec": lambda: xops.Spec((2, None), "float32"),
    "dropin array": lambda: xops.dropin.array(MATRIX),
    "dropin scalar": lambda: xops.dropin.array(MATRIX)[0, 1],
    "dropin ufunc": lambda: xops.dropin.add,
}


def reloaded(value):
    # Protocol 0 is text, with each name on a line of its own.
    assert re.findall(rb"xops[\w.]*\._\w+(?<!__self__)\b", pickle.dumps(value, 0)) == []
    return pickle.loads(pickle.dumps(value))


def assert_functions_reload(namespace):
    for module in (namespace, namespace.fft, namespace.linalg, namespace.random, namespace.special):
        for name in module.__all__:
            if inspect.isroutine(member := getattr(module, name)) or member is xops.Spec:
                assert reloaded(member) == member


def test_top_level_functions():
    assert_functions_reload(xops)


def test_the_test_kit():
    for function in (testing.check, testing.assert_close):
        assert reloaded(function) is function


def test_functions_keep_their_backend(xp):
    assert_functions_reload(xp)


@pytest.mark.parametrize("name", RESULTS)
def test_results(name):
    result = RESULTS[name]()
    copy = reloaded(result)
    assert type(copy) is type(result)
    assert repr(copy) == repr(result)


def test_a_generator_goes_on_where_it_was():
    generator = xops.random.default_rng(0)
    generator.random(3)
    np.testing.assert_array_equal(reloaded(generator).random(3), generator.random(3))


def test_another_process_needs_no_import_first():
    saved = pickle.dumps([xops.special.gamma, xops.numpy.linalg.det, xops.topk(MATRIX, 1)])
    program = (
        "import pickle, sys; gamma, det, top = pickle.load(sys.stdin.buffer); "
        "print(round(float(gamma(4.0))), det([[1.0]]), top.indices.tolist())"
    )
    run = subprocess.run([sys.executable, "-c", program], input=saved, capture_output=True)
    assert run.stdout.split() == [b"6", b"1.0", b"[[0],", b"[1]]"], run.stderr
