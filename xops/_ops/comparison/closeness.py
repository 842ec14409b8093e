"""Comparing two arrays by exact value, whatever their dtypes."""

from ... import _primitives as prims
from ..._args import as_flag, broadcastable, check_kind, locate, required
from ..._args.arrays import clean_backend, convert
from ..._args.literals import Literal, from_literal, natural_traits, read_literal
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import promote_weak
from ..._numerics.comparing import Comparand, as_comparands, compared, in_floats
from ..._numerics.exact import cast_exactly
from ..._primitives.closeness import within
from ..._primitives.precision import widest
from ..._shapes import extent
from ..._types import Array, ArrayLike
from .._ufuncs import REAL


@op
def isclose(
    call: Call,
    a: ArrayLike,
    b: ArrayLike,
    rtol: ArrayLike = 1e-05,
    atol: ArrayLike = 1e-08,
    equal_nan: bool = False,
) -> Array:
    """Test whether ``abs(a - b) <= atol + rtol * abs(b)``, element by element.

    Unlike NumPy's, the test runs in double precision whatever the dtypes, and does not round
    integers beyond ``2**53``. An infinity is close only to itself.

    Parameters
    ----------
    a, b : array_like
        The values to compare. `b` is the reference for the relative tolerance. Python floats first
        take the dtype of a floating array beside them.
    rtol, atol : array_like, default 1e-05 and 1e-08
        The relative and absolute tolerances. They broadcast with `a` and `b`.
    equal_nan : bool, default False
        Whether NaN is close to NaN. Otherwise it is close to nothing.

    Returns
    -------
    array
        Bools, in the broadcast shape.

    Raises
    ------
    TypeError
        If an input is not numeric, or a tolerance is complex.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.allclose : Gives one answer for the whole array.
    xops.numpy.equal : Compares with no tolerance.

    Examples
    --------
    >>> xops.isclose([1.0, 1.0, np.nan], [1.000001, 1.1, np.nan])
    array([ True, False, False])
    """
    return _closeness(call, a, b, rtol, atol, equal_nan)[1]


@op
def allclose(
    call: Call,
    a: ArrayLike,
    b: ArrayLike,
    rtol: ArrayLike = 1e-05,
    atol: ArrayLike = 1e-08,
    equal_nan: bool = False,
) -> Array:
    """Test whether two arrays are approximately equal everywhere, by the rule of `isclose`.

    Parameters
    ----------
    a, b : array_like
        The values to compare. `b` is the reference for the relative tolerance. Python floats first
        take the dtype of a floating array beside them.
    rtol, atol : array_like, default 1e-05 and 1e-08
        The relative and absolute tolerances. They broadcast with `a` and `b`.
    equal_nan : bool, default False
        Whether NaN is close to NaN. Otherwise it is close to nothing.

    Returns
    -------
    array
        A 0-d bool array, where NumPy gives a Python bool.

    Raises
    ------
    TypeError
        If an input is not numeric, or a tolerance is complex.
    ValueError
        If the shapes do not broadcast.

    See Also
    --------
    xops.isclose : Gives an answer for each element.
    xops.array_equal : Demands equal shapes and exactly equal values.

    Examples
    --------
    >>> bool(xops.allclose([1.0, 2.0], [1.000001, 2.0]))
    True
    """
    backend, close = _closeness(call, a, b, rtol, atol, equal_nan)
    return backend.xp.all(close)


def _closeness(
    call: Call, a: ArrayLike, b: ArrayLike, rtol: ArrayLike, atol: ArrayLike, equal_nan: bool
) -> tuple[Backend, Array]:
    equal_nan = as_flag(call, "equal_nan", equal_nan)
    backend, sides, (rtol, atol) = _compared(call, a=a, b=b, rtol=rtol, atol=atol)
    check_kind(call, "rtol", backend, rtol, REAL)
    check_kind(call, "atol", backend, atol, REAL)
    a, b, rtol, atol = broadcastable(
        call, backend, a=sides[0].nearest, b=sides[1].nearest, rtol=rtol, atol=atol
    )
    rtol, atol = [widest(backend, backend.detach(x)) for x in (rtol, atol)]
    (a, a_residue), (b, b_residue) = [
        _floating(backend, Comparand(backend.detach(x), side.residue))
        for x, side in zip((a, b), sides, strict=True)
    ]
    with backend.quiet():
        if a_residue is None and b_residue is None:
            return backend, prims.isclose(backend, a, b, rtol, atol, equal_nan)
        residue = (0 if a_residue is None else a_residue) - (0 if b_residue is None else b_residue)
        return backend, within(backend, equal_nan, a, b, rtol, atol, residue)


def _floating(backend: Backend, x: Comparand) -> Comparand:
    return x if backend.traits[x.nearest.dtype].is_inexact else in_floats(backend, x)


@op
def array_equal(call: Call, a1: ArrayLike, a2: ArrayLike, equal_nan: bool = False) -> Array:
    """Test whether two arrays have the same shape and exactly the same values.

    Parameters
    ----------
    a1, a2 : array_like
        The arrays, in any dtypes. Unlike in NumPy, no promotion rounds their values, but Python
        floats first take the dtype of a floating array beside them.
    equal_nan : bool, default False
        Whether NaN equals NaN.

    Returns
    -------
    array
        A 0-d bool array, where NumPy gives a Python bool.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If an input is a ragged list, for which NumPy answers False.

    See Also
    --------
    xops.allclose : Allows a tolerance, and broadcasts.
    xops.numpy.equal : Gives an answer for each element.

    Examples
    --------
    >>> bool(xops.array_equal([1, 2], [1.0, 2.0])), bool(xops.array_equal([1, 1], 1))
    (True, False)
    """
    equal_nan = as_flag(call, "equal_nan", equal_nan)
    backend, sides, _ = _compared(call, a1=a1, a2=a2)
    xp, (a1, a2) = backend.xp, [side.nearest for side in sides]
    lengths = [(extent(a1, axis), extent(a2, axis)) for axis in range(min(a1.ndim, a2.ndim))]
    if a1.ndim != a2.ndim or any(m is not None and n is not None and m != n for m, n in lengths):
        return backend.scalar(False, xp.bool, backend.device(a1))
    if any(side.residue is not None for side in sides):
        equal = compared(backend, "equal", *sides)
    else:
        alike, kept = cast_exactly(backend, backend.detach(a2), a1.dtype)
        equal = xp.equal(a1, alike) if kept is None else xp.logical_and(xp.equal(a1, alike), kept)
    if equal_nan and backend.traits[a1.dtype].is_inexact and backend.traits[a2.dtype].is_inexact:
        equal = equal | xp.logical_and(xp.isnan(a1), xp.isnan(a2))
    if any(m is None or n is None for m, n in lengths):
        # An unknown length may turn out to be 1 and broadcast, so the sizes are compared too.
        first, second = [xp.count_nonzero(xp.ones_like(x, dtype=xp.bool)) for x in (a1, a2)]
        return (xp.count_nonzero(equal) == first) & (first == second) & xp.all(equal)
    return xp.all(equal)


def _compared(
    call: Call, /, **arguments: ArrayLike
) -> tuple[Backend, list[Comparand], list[Array]]:
    """Convert the first two arguments for an exact comparison, and the rest to plain arrays."""
    arrays = list(required(call, **arguments).values())
    if (backend := clean_backend(call, arrays)) is not None:
        return backend, [Comparand(x) for x in arrays[:2]], arrays[2:]
    place = locate(call, arguments)
    backend, is_weak = place.backend, []
    given: dict[str, ArrayLike] = {}
    for name, value in arguments.items():
        literal = read_literal(call, name, value)
        is_weak.append(literal is not None and literal.widest in (float, complex))
        if (
            literal is not None
            and literal.widest is int
            and (len(given) >= 2 or not _fit_64_bits(literal))
        ):
            value = from_literal(call, name, literal, place, backend.dtype("float64", place.device))
        given[name] = value
    names = list(given)
    sides = as_comparands(call, place, **{name: given[name] for name in names[:2]})
    weak = 0 if is_weak[0] else 1
    if is_weak[0] != is_weak[1] and sides[weak].residue is None:
        sides[weak] = Comparand(
            _rounded_like(backend, sides[weak].nearest, sides[1 - weak].nearest)
        )
    return backend, sides, [convert(call, name, given[name], place) for name in names[2:]]


def _fit_64_bits(literal: Literal) -> bool:
    least, greatest = natural_traits(literal).bounds
    return bool(least <= min(literal.values) and max(literal.values) <= greatest)


def _rounded_like(backend: Backend, x: Array, other: Array) -> Array:
    """`x` rounded to the precision of a floating `other`, unless that gives zero or infinity."""
    traits = backend.traits[other.dtype]
    if not traits.is_inexact or traits.digits >= backend.traits[x.dtype].digits:
        return x
    narrow = promote_weak(traits.component, backend.traits[x.dtype])
    with backend.quiet():
        rounded = backend.cast(backend.cast(x, backend.dtypes[narrow.name]), x.dtype)
    return backend.xp.where(backend.xp.isinf(rounded) | (rounded == 0), x, rounded)
