"""From a polynomial to its roots, and back."""

from collections import Counter

from ..._args import as_array
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import as_floating, widest
from ..._types import Array, ArrayLike
from ..signal.convolution import convolved
from .coefficients import as_coefficients, leading_count, padded, read


@op
def poly(call: Call, seq_of_zeros: ArrayLike) -> Array:
    """Find the monic polynomial with given roots, or the characteristic polynomial of a matrix.

    The result is real if the roots are real or come in conjugate pairs. To tell that, the values of
    complex input are read, so it cannot be traced.

    Parameters
    ----------
    seq_of_zeros : array_like, shape (n,) or (n, n)
        The roots, each as often as its multiplicity, or a square matrix whose eigenvalues are the
        roots. A matrix must be finite, a check that waits for a GPU.

    Returns
    -------
    array
        The ``n + 1`` coefficients, highest power first, or a 0-d 1 if there are no roots. They have
        the precision of the input; integers and bools give float64.

    Raises
    ------
    TypeError
        If the input is not numeric, or is complex and traced.
    ValueError
        If the input is neither 1-d nor a non-empty square matrix, or is a matrix that is not
        finite, for which NumPy raises `LinAlgError`.

    See Also
    --------
    xops.roots : Goes from the coefficients to the roots.

    Examples
    --------
    >>> xops.poly([1, 2])
    array([ 1., -3.,  2.])
    """
    backend, x = as_array(call, "seq_of_zeros", seq_of_zeros)
    xp, x = backend.xp, as_floating(backend, x)
    traits = backend.traits[x.dtype]
    if x.ndim < 2:
        zeros = xp.reshape(widest(backend, x), (-1,))
    elif x.ndim == 2 and x.shape[0] == x.shape[1] != 0:
        zeros = _eigenvalues(call, "seq_of_zeros", backend, widest(backend, x))
    else:
        raise call.value_error(
            f"seq_of_zeros must be 1-d or a non-empty square matrix, got shape {tuple(x.shape)}"
        )
    p = xp.ones(1, dtype=zeros.dtype, device=backend.device(x))
    for factor in xp.unstack(xp.stack([xp.ones_like(zeros), -zeros], axis=1)):
        p = convolved(backend, p, factor, "full")
    if zeros.shape[0] == 0:
        p = p[0]
    if traits.kind == "c":
        values = read(call, backend, zeros)
        if Counter(values) != Counter(value.conjugate() for value in values):
            return backend.cast(p, x.dtype)
    return backend.cast(xp.real(p), backend.dtypes[traits.component.name])


@op
def roots(call: Call, p: ArrayLike) -> Array:
    """Find the roots of a polynomial, as the eigenvalues of its companion matrix.

    The length and dtype of the result depend on the values of `p`, so this cannot be traced.

    Parameters
    ----------
    p : array_like
        The 1-d coefficients, highest power first. Leading zeros are ignored.

    Returns
    -------
    array
        As many roots as the polynomial's degree, in no particular order. The dtype is real if `p`
        and all the roots are, and otherwise complex. Integers and bools give double precision.

    Raises
    ------
    TypeError
        If `p` is not numeric, or is traced.
    ValueError
        If `p` has more than one dimension, or its companion matrix is not finite, for which NumPy
        raises `LinAlgError`.

    See Also
    --------
    xops.poly : Goes from the roots to the coefficients.
    xops.polyval : Evaluates the polynomial.

    Examples
    --------
    >>> np.sort(xops.roots([1, -3, 2, 0]))
    array([0., 1., 2.])
    """
    backend, (p,) = as_coefficients(call, floating=True, p=p)
    xp, traits, device = backend.xp, backend.traits[p.dtype], backend.device(p)
    leading = read(call, backend, leading_count(backend, p == 0))
    if leading == p.shape[0]:
        return p[:0]
    trailing = read(call, backend, leading_count(backend, xp.flip(p) == 0))
    core = widest(backend, p[leading : p.shape[0] - trailing])
    found, degree = core[:0], core.shape[0] - 1
    if degree:
        with backend.quiet():
            first_row = -core[None, 1:] / core[0]
        shift = xp.eye(degree - 1, degree, dtype=core.dtype, device=device)
        found = _eigenvalues(call, "p", backend, xp.concat([first_row, shift]))
    found = padded(backend, found, 0, trailing)
    is_complex = backend.traits[found.dtype].kind == "c"
    if traits.kind == "c" or (is_complex and read(call, backend, xp.any(xp.imag(found) != 0))):
        return backend.cast(found, xp.complex128 if traits.digits == 53 else xp.complex64)
    return backend.cast(xp.real(found), p.dtype)


def _eigenvalues(call: Call, name: str, backend: Backend, matrix: Array) -> Array:
    xp = backend.xp
    problem = f"{name} must be finite, as must the matrix whose eigenvalues are the roots"
    matrix = backend.require(matrix, xp.isfinite(matrix), lambda: call.value_error(problem))
    return xp.linalg.eigvals(matrix)
