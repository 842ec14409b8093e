"""Check the docstring of each function that xops adds, with numpydoc's validator.

Arguments, if any, are the dotted names to check, such as `xops.linalg.lstsq`.
"""

import pkgutil
import sys

from numpydoc.docscrape import FunctionDoc
from numpydoc.validate import validate

import xops
import xops.dropin
import xops.testing

# A summary may start beside the quotes, as PEP 257 allows, and may say all that there is to say.
ALLOWED = {"GL01", "ES01"}
RAISE_NOTHING = {"xops.is_array", "xops.show_config", "xops.stop_gradient"}


def added_names():
    """Everything public but the standard's functions, which its specification describes."""
    modules = [xops, xops.fft, xops.linalg, xops.random, xops.special]
    members = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    names = [name for name, x in members.items() if "._standard." not in x.__module__]
    names += ["xops.dropin.using", "xops.testing.assert_close", "xops.testing.check"]
    return sorted(set(names) - {"xops.Array", "xops.Namespace"})


def problems(name):
    for code, message in validate(name)["errors"]:
        if code not in ALLOWED:
            yield f"{code} {message}"
    if name not in RAISE_NOTHING and not FunctionDoc(pkgutil.resolve_name(name))["Raises"]:
        yield "No Raises section found"


if __name__ == "__main__":
    found = [f"{name}: {text}" for name in sys.argv[1:] or added_names() for text in problems(name)]
    sys.exit("\n".join(found) or None)
