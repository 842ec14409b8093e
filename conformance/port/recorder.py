"""A pytest plugin that notes the calls which a library's tests make to its functions."""

import os
import pickle
import pkgutil
import sys
from collections import defaultdict
from contextlib import suppress
from functools import wraps
from importlib import import_module
from pathlib import Path
from types import FunctionType

import numpy as np

MODULES = tuple(os.environ["PORT_MODULES"].split())
CALLS_PER_FUNCTION = 12
LARGEST_CALL = 1 << 20  # bytes

calls = defaultdict(dict)


def is_test(name):
    return any(part.startswith(("test", "conftest", "__main__")) for part in name.split("."))


def public_functions():
    for name in MODULES:
        path = getattr(import_module(name), "__path__", [])
        for found in pkgutil.walk_packages(path, f"{name}."):
            with suppress(ImportError):
                is_test(found.name) or import_module(found.name)
    for module_name, module in list(sys.modules.items()):
        if f"{module_name}.".startswith(tuple(f"{name}." for name in MODULES)):
            for name, f in list(vars(module).items()):
                is_own = type(f) is FunctionType and f.__module__ == module_name
                if is_own and not name.startswith("_") and not is_test(f"{module_name}.{name}"):
                    yield module_name, name, f


def form(x):
    if isinstance(x, (np.ndarray, list, tuple)):
        return type(x), getattr(x, "dtype", None), getattr(x, "ndim", None)
    return x if isinstance(x, (str, bool)) else type(x)


def noting(key, function):
    """Keep the first call of each form that succeeds."""

    @wraps(function)
    def call(*args, **options):
        kept = calls[key]
        kind = (*map(form, args), *[(name, form(x)) for name, x in options.items()])
        saved = None
        if kind not in kept and len(kept) < CALLS_PER_FUNCTION:
            with suppress(Exception):
                saved = pickle.dumps((args, options))
        result = function(*args, **options)
        if saved and len(saved) < LARGEST_CALL:
            kept[kind] = saved
        return result

    return call


def pytest_sessionstart():
    wrappers = {id(f): noting((module, name), f) for module, name, f in public_functions()}
    package = MODULES[0].partition(".")[0]
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == package:
            vars(module).update(
                {key: wrappers[id(f)] for key, f in vars(module).items() if id(f) in wrappers}
            )


def pytest_sessionfinish():
    found = {key: list(kept.values()) for key, kept in calls.items() if kept}
    Path(os.environ["PORT_CALLS"]).write_bytes(pickle.dumps(found))
