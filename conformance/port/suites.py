"""Run other projects' own tests through `xops.port`: NumPy's on PyTorch, and CPython's, rewritten.

Only a test that passes as it is counts. The run fails if too small a share passes ported.
"""

import argparse
import inspect
import itertools
import random
import re
import sys
import unittest
import warnings
from collections import Counter
from functools import partial
from importlib import import_module, util

import pytest
import torch

import xops
import xops.dropin
from xops.dropin._port.border import port_for
from xops.dropin._port.origins import Origin
from xops.dropin._storage.scope import callee

from .replay import in_time

NUMPYS = {
    "_core": "numeric shape_base function_base einsum indexing item_selection",
    "lib": """
        function_base shape_base arraysetops arraypad nanfunctions twodim_base type_check histograms
        index_tricks polynomial stride_tricks ufunclike packbits
    """,
    "fft": "helper pocketfft",
    "linalg": "linalg regression",
    "polynomial": "polynomial chebyshev legendre hermite laguerre polyutils",
}
CPYTHONS = """
    augassign binop bool class compare contains contextlib dataclasses decorators descr dict
    dictcomps enumerate functools generators genexps grammar index isinstance iter keywordonlyarg
    list listcomps named_expressions patma positional_only_arg property richcmp scope setcomps
    slice super tuple unary with yield_from
"""
# These tests are about what stays NumPy's, or about its memory and its private names.
NOT_NUMERIC = re.compile(
    r"""\bma\.|[mM]asked|np\.(?:as)?matrix|subclass|\(np\.ndarray\):|\bobject\b|object_|["'][OM]8?["']
    |datetime|timedelta|longdouble|Decimal|Fraction|ctypes|refcount|recarray|np\.(?:void|str_|bytes_)
    |["'][<>|=]?[SUV]\d*["']|dtype=\[|typecodes|@(?:hypothesis\.)?given""",
    re.X,
)
CASES_OF_A_TEST = 4
LEAST_SHARE = {"numpy": 0.94, "cpython": 0.97}
SAMPLING_ERROR = 0.03  # two standard errors of the share in a sample of some 250 tests
PASSED = "passed"


def numpy_tests():
    for package, names in NUMPYS.items():
        for name in names.split():
            module = import_module(f"numpy.{package}.tests.test_{name}")
            owners = [x for key, x in vars(module).items() if key.startswith("Test")]
            for owner in (None, *owners):
                for key, f in inspect.getmembers(owner or module, inspect.isfunction):
                    if key.startswith("test") and not NOT_NUMERIC.search(inspect.getsource(f)):
                        for n, options in enumerate(parameters(owner, f)):
                            path = f"{package}.{name}.{owner.__name__ if owner else ''}.{key}[{n}]"
                            yield path, partial(run_method, owner, key, f, options)


def parameters(owner, f):
    marks = [*getattr(f, "pytestmark", ()), *getattr(owner, "pytestmark", ())]
    if any(
        m.name in ("skip", "xfail", "slow") or (m.name == "skipif" and m.args[0]) for m in marks
    ):
        return []
    axes = []
    for names, values in [
        [*m.args, *m.kwargs.values()][:2] for m in marks if m.name == "parametrize"
    ]:
        names = names.replace(",", " ").split() if isinstance(names, str) else names
        rows = [
            x.values if isinstance(x, type(pytest.param())) else [x] if len(names) == 1 else x
            for x in values
        ]
        axes.append([dict(zip(names, row, strict=False)) for row in rows])
    cases = [{k: x for part in case for k, x in part.items()} for case in itertools.product(*axes)]
    return random.Random(0).sample(cases, min(len(cases), CASES_OF_A_TEST))


def run_method(owner, name, f, options):
    if owner is None:
        return callee(f)(**options)
    instance = owner()
    callee(getattr(instance, "setup_method", dict))()
    return callee(getattr(instance, name))(**options)


def cpython_tests():
    if util.find_spec("test.test_grammar") is None:
        return
    for name in CPYTHONS.split():
        suites = [unittest.defaultTestLoader.loadTestsFromName(f"test.test_{name}")]
        for suite in suites:
            suites += [x for x in suite if isinstance(x, unittest.TestSuite)]
            for case in [x for x in suite if type(x).__module__.startswith("test.")]:
                yield case.id(), partial(run_case, type(case), case.id().rpartition(".")[2])


def run_case(kind, name):
    case = kind(name)
    case.setUp()
    try:
        callee(getattr(case, name))()
    finally:
        case.tearDown()
        case.doCleanups()


def verdict(run, package):
    """Whether it passes ported, and if not, why."""
    try:
        with xops.dropin.using(torch):
            in_time()(port_for(package, False, Origin.GIVEN).call)(run, (), {})
    except xops.dropin.PortError as error:
        return "refused", error
    except (AssertionError, pytest.fail.Exception) as error:
        return "another answer", error
    except Exception as error:
        return "another error", error
    return PASSED, None


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("suite", choices=LEAST_SHARE)
    parser.add_argument("-k", type=re.compile, default="", help="only the tests whose name matches")
    parser.add_argument("--every", type=int, default=1, help="take one test in so many")
    parser.add_argument("--raise", action="store_true", dest="raises", help="show a traceback")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    tests, package = (numpy_tests, "numpy") if options.suite == "numpy" else (cpython_tests, "test")
    counts = Counter()
    for name, run in itertools.islice(tests(), 0, None, options.every):
        if not options.k.search(name):
            continue
        try:
            run()
        except (Exception, pytest.fail.Exception, pytest.skip.Exception):
            continue
        found, error = verdict(run, package)
        counts[found] += 1
        if error is not None:
            if options.raises:
                raise error
            print(f"{name}: {found}: {type(error).__name__}:", *str(error).split()[:40], flush=True)
    print(f"{counts[PASSED]} of {counts.total()} pass: {dict(counts)}")
    least = LEAST_SHARE[options.suite] - SAMPLING_ERROR * (options.every > 1)
    if counts[PASSED] < least * counts.total():
        sys.exit(f"fewer than {least:.0%} pass")


if __name__ == "__main__":
    main()
