"""The public names and signatures are a promise: `public_api.txt` may grow, but not change."""

import inspect
from pathlib import Path

import xops
import xops.testing
from xops._namespaces import spellings

MODULES = [
    xops,
    xops.numpy,
    xops.numpy.linalg,
    xops.numpy.fft,
    xops.random,
    xops.special,
    xops.testing,
]


def described(member):
    if not (inspect.isroutine(member) or member is xops.Spec):
        return ""
    signature = inspect.signature(member)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return str(inspect.Signature(bare))


def public_api():
    return [
        f"{module.__name__}.{name}{described(getattr(module, name))}"
        for module in MODULES
        for name in sorted(module.__all__)
        if module is not xops.numpy or name not in xops.__all__
    ]


def test_names_and_signatures():
    pinned = Path(__file__).with_name("public_api.txt").read_text("utf-8").splitlines()
    assert public_api() == pinned


def test_every_op_has_an_example():
    functions = [getattr(xops, name) for name in xops.__all__ if name not in ("Array", "Namespace")]
    functions += [getattr(xops.numpy, name) for name in spellings.__all__]
    assert [f.__name__ for f in functions if ">>>" not in f.__doc__] == []
