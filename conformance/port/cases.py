"""The recorded calls of a library, with their numbers as arrays, and NumPy's answers."""

import os
import pickle
import shutil
import subprocess
import sys
import tomllib
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType

import numpy as np

from xops._trees import leaves, map_leaves, with_leaves

from ..dropin.comparing import outcome

LIBRARIES = tomllib.loads(Path(__file__).with_name("libraries.toml").read_text())


def is_input(x):
    return type(x) is np.ndarray and x.dtype.kind in "biufc" and x.dtype.itemsize <= 16


def parts(result):
    """The leaves of a result, through containers and dataclasses."""
    if isinstance(result, dict):
        result = list(result.values())
    elif is_dataclass(result) and not isinstance(result, type):
        result = [getattr(result, field.name) for field in fields(result)]
    if isinstance(result, (tuple, list)):
        return [leaf for item in result for leaf in parts(item)]
    return [result]


@dataclass
class Case:
    module: str
    name: str
    arguments: tuple
    expected: object = None

    @property
    def inputs(self):
        return leaves(self.arguments, is_input)

    def call(self, arrays, port=lambda module: module):
        args, options = with_leaves(deepcopy(self.arguments), arrays, is_input)
        np.random.seed(0)
        with redirect_stdout(None):
            return getattr(port(import_module(self.module)), self.name)(*args, **options)

    def on_numpy(self, arrays=None):
        return outcome(self.call, [x.copy("K") for x in self.inputs] if arrays is None else arrays)

    def leaves_python_and_numpy(self):
        """Whether the original runs, or names, compiled code or another library."""
        own = self.module.partition(".")[0]
        allowed = {own, "numpy", "conformance", "xops", *sys.stdlib_module_names}
        found = []

        def is_outside(x):
            if isinstance(x, np.ufunc):
                return getattr(np, x.__name__, None) is not x
            if isinstance(x, ModuleType):
                package, file = x.__name__.partition(".")[0], getattr(x, "__file__", None) or ""
                return package not in allowed or (package == own and not file.endswith(".py"))
            is_compiled = type(x).__name__ in ("cython_function_or_method", "fused_cython_function")
            return is_compiled and not x.__module__.startswith("numpy")

        def watch(frame, event, arg):
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if event == "call" and package == own:
                names = frame.f_code.co_names
                found.extend(filter(is_outside, map(frame.f_globals.get, names)))
                found.extend(name for name in names if name.startswith("scipy."))
            elif event == "call" and package not in allowed and package.isidentifier():
                found.extend([package] if package in sys.modules else [])

        sys.setprofile(watch)
        try:
            self.on_numpy()
        finally:
            sys.setprofile(None)
        return bool(found)


def _as_arrays(arguments):
    """Where a call has no array, its floats and lists of numbers become arrays."""

    def is_numeric(x):
        is_list = isinstance(x, list) and is_input(outcome(np.array, x)) and len(x) > 0
        return is_list or isinstance(x, (float, complex, np.floating))

    return arguments if leaves(arguments, is_input) else map_leaves(np.array, arguments, is_numeric)


def _is_of_no_backend(x):
    """A quantity, a masked array or a decimal has no counterpart on another backend."""
    return isinstance(x, Decimal) or (isinstance(x, np.ndarray) and type(x) is not np.ndarray)


def cases_of(library, directory, limit):
    """By function, up to `limit` of the calls that still succeed on NumPy with arrays in them."""
    for (module, name), saved in sorted(_recorded(library, directory).items()):
        cases = []
        for text in saved:
            arguments = outcome(pickle.loads, text)
            if (
                len(cases) < limit
                and isinstance(arguments, tuple)
                and not leaves(arguments, _is_of_no_backend)
            ):
                case = Case(module, name, _as_arrays(arguments))
                case.expected = case.on_numpy()
                cases += [case] if case.inputs and not isinstance(case.expected, Exception) else []
        if cases:
            yield f"{module}.{name}", cases


def _recorded(library, directory):
    entry, requirement = LIBRARIES[library], f"{library}=={version(library)}"
    path = (directory / f"{requirement}.pickle").absolute()
    if not path.exists():
        directory.mkdir(parents=True, exist_ok=True)
        start = _unpacked(requirement, directory) if entry.get("in_sdist") else directory
        (start / "empty.ini").touch()
        variables = {
            "PORT_MODULES": " ".join(entry["modules"]),
            "PORT_CALLS": str(path),
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }
        options = ["-q", "--tb=no", "-cempty.ini", "--continue-on-collection-errors"]
        command = [sys.executable, "-m", "pytest", *options, "-p", f"{__package__}.recorder"]
        # A test that fails here, say for want of an optional package, only makes fewer calls.
        subprocess.run(
            [*command, *entry["tests"]], cwd=start, env=os.environ | variables, capture_output=True
        )
    return pickle.loads(path.read_bytes())


def _unpacked(requirement, directory):
    target, name = directory / requirement, requirement.partition("==")[0]
    download = ["download", "--quiet", "--no-deps", f"--no-binary={name}", f"--dest={target}"]
    subprocess.run([sys.executable, "-m", "pip", *download, requirement], check=True)
    shutil.unpack_archive(next(target.glob("*.tar.gz")), target, filter="data")
    return next(path for path in target.iterdir() if path.is_dir())
