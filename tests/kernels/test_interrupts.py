"""A signal ends a long call of the core. Left alone, each call here would take minutes or more."""

import signal
from contextlib import contextmanager

import numpy as np
import pytest

import xops
from xops._host import core

pytestmark = [
    pytest.mark.core,
    pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="there is no timer to signal with"),
]

SIZE = 1 << 20
LINE = np.ones(2 * SIZE)


def ones(*shape, dtype=float):
    return np.broadcast_to(np.ones((), dtype), shape)


def filtered(kernel, *weights):
    start = np.zeros(1, np.int64)
    return lambda threads: kernel(LINE, start, np.arange(SIZE), *weights, np.empty(SIZE), threads)


def calls(c):
    return {
        "correlation": filtered(c.correlation, ones(SIZE)),
        "local_median": filtered(c.local_median),
        "distances": lambda n: c.distances(*[ones(2000, 10**5)] * 2, False, np.empty(2000**2), n),
        "polynomial": lambda n: c.polynomial(ones(SIZE), ones(SIZE), np.empty(SIZE), n),
        "lfilter": lambda n: c.lfilter(LINE, ones(1, SIZE), np.zeros(SIZE), np.empty(SIZE), n),
        "nan_total": lambda n: c.nan_total(ones(1, 10**12, 1), np.empty(1), False, n),
        "logsumexp": lambda n: c.logsumexp(ones(4, 10**12, 1), np.empty(4), n),
        "tally": lambda n: c.tally([ones(10**12)], [LINE[:1]], None, np.zeros(2), n),
        "reduce_by_index": lambda n: c.reduce_by_index(
            ones(10**12, 1), ones(10**12, dtype=np.int64), "sum", np.zeros(2), None, n
        ),
    }


CALLS = calls(core.compiled) if core.compiled else {}


@contextmanager
def ctrl_c_soon():
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", CALLS)
def test_a_signal_ends_the_call(name, threads):
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
        CALLS[name](threads)
    assert xops.nansum(LINE) == LINE.size


def test_a_signal_ends_the_wait_for_other_threads():
    # The calling thread's half of the elements each meet a NaN at once.
    x, start = np.where(np.arange(2 * SIZE) < SIZE // 2, np.nan, 1), np.zeros(1, np.int64)
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
        core.compiled.local_median(x, start, np.arange(SIZE), np.empty(SIZE), 2)
