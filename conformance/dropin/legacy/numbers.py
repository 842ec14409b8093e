import math
from math import sin

import numpy
import numpy as np
from numpy import sum
from numpy.linalg import norm

WEIGHTS = np.array([0.5, 0.25, 0.25])


def spread(x):
    return x.std() if x.size else np.float64(0)


def weighted(x):
    return sum(numpy.multiply(x, WEIGHTS)) / norm(x[::-1])


def rotation(angle):
    c, s = math.cos(angle), sin(angle)
    return np.array([[c, -s], [s, c]]) @ np.diag([c, 1.0])


def scaled(x):
    return x * math.sqrt(x[0])


def swapped(x):
    y = x.copy()
    y[0], y[1] = y[1], y[0]
    return y


def imports_late(x):
    import numpy.linalg as la
    from numpy import cumsum

    from . import state

    return cumsum(x) / la.norm(x) * state.SCALE


def running(x):
    out = np.zeros(len(x))
    for at in range(1, len(x)):
        out[at] = 0.5 * out[at - 1] + x[at]
    return out


def overwrites_a_factor(x, w=None):
    w = np.ones_like(x) * 2 if w is None else w
    y = w * x
    w[0] = 5
    return y + w


def clamped(x):
    y = np.array(x)
    y[y > 2] = 2
    y[1:] *= y[:-1]
    return np.divide(1, y, out=np.zeros_like(y), where=y != 0)


def centre(x):
    x -= x.mean()


def centred(x):
    x -= x.mean()
    return x


def first_to_zero(x, y):
    x[0] = 0
    return y.sum()


def changes_a_constant(x):
    WEIGHTS[0] = x[0]


def as_key(x):
    return hash(x[0])


def forgiving(x):
    try:
        return hash(x[0])
    except Exception:
        return 0.0


def reports(x):
    text = "%.1f" % x[0] + f" {x[1]:.1f} {x}"  # noqa: UP031
    return text, int(x[0]), bool(x[0] > 0)


def branches(x):
    return x if x[0] > 0 else -x


def kinds(x):
    first, root = x[0], math.sqrt(x[0])
    return [
        *(isinstance(x, np.ndarray), isinstance(first, np.ndarray), isinstance(first, float)),
        *(type(x) is np.ndarray, type(first) is np.float64, type(root) is float),
        *(np.isscalar(first), x.dtype == np.float64, x.dtype.type == np.float64, np.ndim(first)),
    ]


def checked_log(x):
    with np.errstate(all="raise"):
        try:
            return np.log(x)
        except FloatingPointError:
            return x * 0


def noisy(x, seed=None):
    return x + np.random.default_rng(seed).normal(size=x.shape)


def chunks(x):
    for start in range(0, len(x), 2):
        yield x[start : start + 2].std()


def scaler(x):
    deviation = x.std()
    return lambda y: y[::-1] / deviation


def applies(f, x):
    return f(x).std()


def notes_the_spread(holder):
    holder.spread = holder.x.std()
    return holder.spread


def described(x, scale=1.0, label="x"):
    return {label: (x[::-1] * scale, x.size), "unit": None, "share": 0.5}


def collects(x, into):
    into["mean"] = x.mean()
    into["all"].append(x[::-1])


def smoothed(x):
    from scipy import ndimage, special

    return special.dawsn(ndimage.maximum_filter1d(x, 2))[::-1].std()
