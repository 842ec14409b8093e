"""Testing whether elements belong to a set of values, which the helpers call the needles."""

from collections.abc import Set
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_flag, locate
from ..._args.arrays import convert, on_host
from ..._args.literals import Literal, read_literal
from ..._backends import Backend
from ..._call import Call, op
from ..._numerics.exact import cast_exactly, literal_exactly
from ..._shapes import extent
from ..._types import Array, ArrayLike


@op
def isin(
    call: Call, x1: ArrayLike, x2: ArrayLike, /, assume_unique: bool = False, invert: bool = False
) -> Array:
    """Test whether each element of `x1` equals some element of `x2`.

    Values are compared exactly, whatever their dtypes, where NumPy first promotes them: int64
    ``2**53 + 1`` does not match float64 ``2**53``. NaN equals nothing, and -0.0 equals 0.0. Python
    floats first take the dtype of a floating array beside them, so 0.1 is found in float32
    ``[0.1]``.

    Parameters
    ----------
    x1 : array_like
        The elements to look up.
    x2 : array_like or set
        The values to look among, in any shape. Unlike in NumPy, a Python set stands for its
        members.
    assume_unique : bool, default False
        A hint that neither input repeats a value. Unlike in NumPy, the answer does not depend on
        it.
    invert : bool, default False
        Whether to test for absence ("not in") instead.

    Returns
    -------
    array
        A bool mask in the shape of `x1`.

    Raises
    ------
    TypeError
        If an input is not numeric, or the two are arrays of different backends.

    See Also
    --------
    xops.intersect1d : Gives the common values themselves.
    xops.numpy.searchsorted : Finds where elements belong in a sorted array.

    Examples
    --------
    >>> xops.isin([[0, 2], [4, 6]], [2, 4.0, 6.5])
    array([[False,  True],
           [ True, False]])
    """
    as_flag(call, "assume_unique", assume_unique)
    invert = as_flag(call, "invert", invert)
    x2 = list(x2) if isinstance(x2, Set) else x2
    place = locate(call, {"x1": x1, "x2": x2})
    found = _any_is_member(place, _read(call, "x1", x1, place), _read(call, "x2", x2, place))
    return place.backend.xp.logical_not(found) if invert else found


def is_member(backend: Backend, x: Array, needles: Array) -> Array:
    """`isin` for arrays of any two dtypes. Only the needles are cast, so `x` is never copied."""
    if needles.dtype == x.dtype:
        return _among(backend, x, needles, None)
    return _among(backend, x, *cast_exactly(backend, backend.detach(needles), x.dtype))


def _read(call: Call, name: str, value: ArrayLike, place: Place) -> Any:
    """Read an argument as an array, or as a `Literal` of Python scalars.

    Scalars stay unconverted, so that they are not rounded before the other dtype is known.
    """
    if (
        not place.backend.has_dtype("float64", place.device)
        and read_literal(call, name, value) is None
    ):
        host = on_host(call, name, value)
        value = value if host is None or not host.size else host.tolist()
    return read_literal(call, name, value) or convert(call, name, value, place)


def _any_is_member(place: Place, x: Any, needles: Any) -> Array:
    backend, device = place
    if isinstance(x, Literal) and isinstance(needles, Literal):
        members = {value for value in needles.values if value == value}  # Python compares exactly
        found = backend.from_python(
            [value in members for value in x.values], backend.xp.bool, device
        )
        return backend.xp.reshape(found, x.shape)
    if isinstance(needles, Literal):
        return _among(backend, x, *literal_exactly(needles, place, x.dtype))
    if isinstance(x, Literal):
        x, kept = literal_exactly(x, place, needles.dtype)
        found = _among(backend, x, needles, None)
        return found if kept is None else found & kept
    return is_member(backend, x, needles)


def _among(backend: Backend, x: Array, needles: Array, usable: Array | None) -> Array:
    """Membership among the needles that `usable` marks, which have the dtype of `x`."""
    xp = backend.xp
    if needles.ndim != 1:
        needles = xp.reshape(needles, (-1,))
    if usable is None or extent(needles, 0) == 0:
        return prims.membership(backend, x, needles)
    # Dropping needles would make the shape depend on values, so each unusable one is replaced by a
    # usable one.
    usable = xp.reshape(usable, (-1,))
    first_usable = xp.argmax(backend.cast(usable, xp.int8), axis=0, keepdims=True)
    needles = xp.where(usable, needles, xp.take(needles, first_usable))
    return prims.membership(backend, x, needles) & xp.any(usable)
