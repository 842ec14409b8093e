"""Products of several matrices, in the cheapest order."""

from collections.abc import Sequence

from ... import _primitives as prims
from ..._args import check_known_sizes, check_ndim, each_named, promoted
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike
from ..products.arithmetic import check_aligned, summable
from ..products.pairs import contracted


@op
def multi_dot(call: Call, arrays: Sequence[ArrayLike]) -> Array:
    """Multiply a chain of matrices, in the order that takes the fewest operations.

    Parameters
    ----------
    arrays : sequence of array_like
        Two or more matrices. The first may be a vector, taken as a row, and the last a vector,
        taken as a column. Exactly two arrays may have any shapes that `dot` takes.

    Returns
    -------
    array
        The product, in the dtype that the inputs promote to. It has the rows of the first matrix
        and the columns of the last; a vector at either end removes that axis.

    Raises
    ------
    TypeError
        If `arrays` is not a sequence of numeric arrays.
    ValueError
        If there are fewer than two arrays, one has the wrong number of dimensions, or the lengths
        of neighbours do not match.

    See Also
    --------
    xops.numpy.matmul : Multiplies two stacks of matrices.
    xops.einsum : Contracts any axes of several arrays.

    Examples
    --------
    >>> swap = np.array([[0, 1], [1, 0]])
    >>> xops.linalg.multi_dot([swap, [[1, 2], [3, 4]], [10, 1]])
    array([34, 12])
    """
    named = each_named(call, "arrays", arrays)
    backend, factors = promoted(call, **named)
    if len(factors) < 2:
        raise call.value_error("arrays must hold two or more arrays, got one")
    if len(factors) == 2:
        return contracted(call, backend, factors[0], factors[1], -2)
    check_known_sizes(call, *[length for x in factors for length in x.shape])
    names, last = list(named), len(factors) - 1
    for position, x in enumerate(factors):
        check_ndim(call, names[position], x, 1 if position in (0, last) else 2, 2)
        if position:
            before = {names[position - 1]: (factors[position - 1], -1)}
            check_aligned(call, **before, **{names[position]: (x, 0)})
    rows = factors[0].shape[0] if factors[0].ndim == 2 else 1
    columns = factors[-1].shape[1] if factors[-1].ndim == 2 else 1
    splits = _best_splits([rows, *[x.shape[0] for x in factors[1:]], columns])
    total = _multiplied(backend, [summable(backend, x) for x in factors], splits, 0, len(factors))
    return backend.cast(total, factors[0].dtype)


def _best_splits(lengths: list[int]) -> dict[tuple[int, int], int]:
    """For each range (start, stop) of the chain, the split that takes the fewest operations.

    Matrix i has shape (lengths[i], lengths[i + 1]).
    """
    count = len(lengths) - 1
    costs = {(start, start + 1): 0 for start in range(count)}
    splits = {}
    for span in range(2, count + 1):
        for start in range(count - span + 1):
            stop = start + span
            options = [
                costs[start, at] + costs[at, stop] + lengths[start] * lengths[at] * lengths[stop]
                for at in range(start + 1, stop)
            ]
            costs[start, stop] = min(options)
            splits[start, stop] = start + 1 + options.index(min(options))
    return splits


def _multiplied(
    backend: Backend,
    factors: list[Array],
    splits: dict[tuple[int, int], int],
    start: int,
    stop: int,
) -> Array:
    if stop - start == 1:
        return factors[start]
    at = splits[start, stop]
    left = _multiplied(backend, factors, splits, start, at)
    return prims.matrix_product(backend, left, _multiplied(backend, factors, splits, at, stop))
