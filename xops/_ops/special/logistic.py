"""The logistic function and softmax, with SciPy's names and defaults."""

from ..._call import Call, body_of, op
from ..._types import Array, ArrayLike, Axes
from .. import log_domain
from ..elementwise import sigmoid


@op
def expit(call: Call, x: ArrayLike, /) -> Array:
    """Compute the logistic function, as `xops.sigmoid` does.

    Examples
    --------
    >>> xops.special.expit([-1000, 0])
    array([0. , 0.5])
    """
    return body_of(sigmoid)(call, x)


@op
def softmax(call: Call, x: ArrayLike, axis: Axes | None = None) -> Array:
    """Like `xops.softmax`, but by default over all axes.

    Examples
    --------
    >>> xops.special.softmax([[1], [1]])
    array([[0.5],
           [0.5]])
    """
    return body_of(log_domain.softmax)(call, x, axis)


@op
def log_softmax(call: Call, x: ArrayLike, axis: Axes | None = None) -> Array:
    """Like `xops.log_softmax`, but by default over all axes.

    Examples
    --------
    >>> xops.special.log_softmax([[1], [1]])
    array([[-0.69314718],
           [-0.69314718]])
    """
    return body_of(log_domain.log_softmax)(call, x, axis)
