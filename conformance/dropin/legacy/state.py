import contextlib
import functools

import numpy as np

SCALE = 1.0
CALLS = 0
LAST = None
CACHE = {}
REDUCERS = {}


def registered(function):
    REDUCERS[function.__name__] = function
    return function


def doubled(function):
    @functools.wraps(function)
    def wrapper(*args):
        return np.multiply(function(*args), 2)

    return wrapper


@registered
@doubled
def deviation(x):
    return np.array(x).std()


@functools.lru_cache
def window(n):
    return np.hanning(n)


@functools.singledispatch
def described(x):
    return "other"


@described.register
def _(x: np.ndarray):
    return np.array(x).std()


@contextlib.contextmanager
def scaled_by(factor):
    global SCALE
    before, SCALE = SCALE, factor
    try:
        yield
    finally:
        SCALE = before


root = np.vectorize(lambda x: x**0.5 if x > 0 else 0.0)
deviation_of_rows = functools.partial(np.std, axis=-1)


def reduced(x, how="deviation"):
    return REDUCERS[how](x * window(len(x))) + deviation_of_rows(x) + described(x) + root(x).sum()


def scale(x):
    global CALLS
    CALLS += 1
    return x * SCALE


def tripled(x):
    with scaled_by(3.0):
        return scale(x)


def remembers(x):
    global LAST
    LAST = x * 2


def ramped(x):
    if len(x) not in CACHE:
        CACHE[len(x)] = np.linspace(0, 1, len(x))
    return x * CACHE[len(x)]


def counter():
    count = 0

    def counted(x):
        nonlocal count
        count += 1
        return np.array(x) * count

    return counted, lambda: count
