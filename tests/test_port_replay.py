"""The replay of real libraries fails on every miss that it does not know."""

import sys

import numpy as np
import pytest

from conformance.port import __main__ as session
from conformance.port import replay
from conformance.port.cases import Case


@pytest.mark.skipif(sys.platform == "win32", reason="the replay needs a timer of CPU time")
def test_a_call_that_raises_fails_the_run_unless_it_is_listed(monkeypatch):
    def broken(module):
        raise RuntimeError("the porter is broken")

    case = Case("numpy", "negative", ((np.ones(2),), {}), expected=-np.ones(2))
    monkeypatch.setattr(session, "cases_of", lambda *_: [("numpy.negative", [case])])
    monkeypatch.setattr(sys, "argv", ["port", "--backend=numpy", "utm"])
    session.main()

    monkeypatch.setattr(replay, "port", broken)
    with pytest.raises(SystemExit, match=r"numpy\.negative values"):
        session.main()

    known = {"values": {replay.RAISES: ["numpy.negative"]}}
    monkeypatch.setitem(session.KNOWN_MISSES, "numpy", known)
    session.main()


def test_a_listed_function_may_miss_only_as_listed_or_more_mildly(monkeypatch):
    monkeypatch.setitem(session.KNOWN_MISSES, "jax", {"gradient": {replay.RAISES: ["f"]}})
    assert session.outcome_of("jax", "f", "gradient", replay.NOT_FINITE) == "unsupported"
    assert session.outcome_of("jax", "f", "gradient", replay.DIFFERS) == "failed"
    assert session.outcome_of("jax", "f", "values", replay.RAISES) == "failed"
    assert session.outcome_of("torch", "f", "gradient", replay.RAISES) == "failed"
