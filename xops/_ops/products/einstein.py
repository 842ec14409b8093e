"""einsum, as a series of matrix products."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ... import _primitives as prims
from ..._args import (
    as_arrays,
    as_axis,
    as_choice,
    as_dtype,
    check_allocatable,
    check_known_sizes,
    promoted,
    required,
)
from ..._args.scalars import as_integers, describe
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, DTypeLike
from .._ufuncs import cast_operand
from .arithmetic import summable
from .subscripts import Label, Term, label_axes, read_subscripts

Path = list[tuple[int, ...]]


class _Factor(NamedTuple):
    array: Array
    labels: Term

    @property
    def lengths(self) -> dict[Label, int]:
        return dict(zip(self.labels, self.array.shape, strict=True))


@op
def einsum(
    call: Call, *operands: Any, dtype: DTypeLike | None = None, optimize: Any = False
) -> Array:
    """Contract tensors by Einstein summation: multiply elements, and sum over named axes.

    Parameters
    ----------
    *operands : str and array_like
        Subscripts such as ``"ij,jk->ik"``, then the arrays. Alternatively, each array followed by a
        list of its subscripts, as integers and ``...``, and optionally a last list for the output.
        If no output is given, the subscripts that occur once are kept, in sorted order.
    dtype : dtype, optional
        The dtype that the operands are cast to first; by default, what they promote to. Unlike in
        NumPy, any cast is allowed except from complex to real.
    optimize : bool, str or list, default False
        A path from ``numpy.einsum_path``, which is followed. With any other of NumPy's values,
        False included, operands are multiplied two at a time, the smallest product first.

    Returns
    -------
    array
        An array in `dtype`, with an axis for each output subscript. It may be a view of a lone
        operand, if nothing is summed.

    Raises
    ------
    TypeError
        If the subscripts are neither a string nor lists, or `dtype` would drop imaginary parts.
    ValueError
        If the subscripts are malformed or do not fit the operands' number and shapes, or `optimize`
        is unknown or does not fit the operands.

    See Also
    --------
    xops.numpy.tensordot : Contracts two arrays over axes given by number.
    xops.linalg.multi_dot : Multiplies a chain of matrices in the best order.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not count as a 64-bit array, so float32 stays float32.

    Examples
    --------
    >>> xops.einsum("...ii,i->...", [[[1, 2], [3, 4]]], [10, 1])
    array([14])
    """
    values, inputs, output = read_subscripts(call, operands)
    named = required(call, **{f"operand {position}": x for position, x in enumerate(values)})
    if dtype is None:
        backend, arrays = promoted(call, **named)
    else:
        backend, arrays = as_arrays(call, **named)
        dtype = as_dtype(call, backend, backend.device(arrays[0]), dtype)
        arrays = [cast_operand(call, "an operand", backend, x, dtype) for x in arrays]
    check_known_sizes(call, *[length for x in arrays for length in x.shape])
    terms, kept = label_axes(call, arrays, inputs, output)
    path = _given_path(call, optimize, len(arrays))

    factors = [
        _diagonals(backend, _Factor(summable(backend, x), term))
        for x, term in zip(arrays, terms, strict=True)
    ]
    for step in path:
        chosen = [factors.pop(n) for n in sorted(step, reverse=True)]
        factors.append(_contracted(call, backend, chosen, _needed(factors, kept)))
    total = _contracted(call, backend, factors, kept)
    return backend.cast(_arranged(backend, total, kept), arrays[0].dtype)


def _given_path(call: Call, optimize: Any, count: int) -> Path:
    """The steps of an explicit path. Each takes some operands and appends their product."""
    if optimize is None or isinstance(optimize, bool):
        return []
    kind, *rest = optimize if isinstance(optimize, (list, tuple)) and optimize else [optimize]
    if as_choice(call, "optimize", kind, ("greedy", "optimal", "einsum_path")) != "einsum_path":
        return []
    path = []
    for step in [as_integers(call, "optimize", step) for step in rest]:
        if not step or len(set(step)) < len(step) or min(step) < 0 or max(step) >= count:
            raise call.value_error(f"optimize does not fit the operands, got {describe(optimize)}")
        # `as_axis` turns a position that a compiler made symbolic back into a constant.
        path.append(tuple([as_axis(call, position, count) for position in step]))
        count -= len(step) - 1
    return path


def _diagonals(backend: Backend, factor: _Factor) -> _Factor:
    """The factor with a diagonal taken for each repeated label, so that its labels are unique."""
    x, labels = factor.array, list(factor.labels)
    for label in factor.labels:
        if labels.count(label) > 1:
            first = labels.index(label)
            second = first + 1 + labels[first + 1 :].index(label)
            x = prims.diagonal_view(backend, x, 0, first, second)
            labels = [*labels[:first], *labels[first + 1 : second], *labels[second + 1 :], label]
    return _Factor(x, tuple(labels))


def _contracted(call: Call, backend: Backend, factors: list[_Factor], kept: Term) -> _Factor:
    """The product of the factors, summed over all labels but those to be kept."""
    while len(factors) > 1:
        i, j = _cheapest_pair(factors, kept)
        others = _without(factors, (i, j))
        factors = [*others, _product(call, backend, factors[i], factors[j], _needed(others, kept))]
    return _summed(backend, factors[0], kept)


def _cheapest_pair(factors: list[_Factor], kept: Term) -> tuple[int, int]:
    """The pair of factors whose product adds the fewest elements.

    It compares two sizes at a time rather than call `min`, since a compiler can keep each such
    comparison as a guard, and reuse the graph for other sizes.
    """
    best, *others = [(i, j) for j in range(len(factors)) for i in range(j)]
    least = _growth(factors, best, kept) if others else 0
    for pair in others:
        growth = _growth(factors, pair, kept)
        if growth < least:
            best, least = pair, growth
    return best


def _without(factors: list[_Factor], pair: tuple[int, int]) -> list[_Factor]:
    return [factor for position, factor in enumerate(factors) if position not in pair]


def _needed(factors: Sequence[_Factor], kept: Term) -> Term:
    return (*kept, *[label for factor in factors for label in factor.labels])


def _growth(factors: list[_Factor], pair: tuple[int, int], kept: Term) -> int:
    """How many more elements the product of a pair has than the pair itself."""
    first, second = factors[pair[0]].lengths, factors[pair[1]].lengths
    needed = _needed(_without(factors, pair), kept)
    labels = [label for label in first | second if label in needed]
    size = math.prod([max(first.get(label, 0), second.get(label, 0)) for label in labels])
    return size - math.prod(list(first.values())) - math.prod(list(second.values()))


def _product(call: Call, backend: Backend, a: _Factor, b: _Factor, kept: Term) -> _Factor:
    xp = backend.xp
    a = _unbroadcast(backend, a, b)
    b = _unbroadcast(backend, b, a)
    a, b = _summed(backend, a, (*kept, *b.labels)), _summed(backend, b, (*kept, *a.labels))
    lengths = a.lengths | b.lengths
    batch = [label for label in a.labels if label in b.labels and label in kept]
    inner = [label for label in a.labels if label not in kept]
    rows = [label for label in a.labels if label not in b.labels]
    columns = [label for label in b.labels if label not in a.labels]
    labels = (*batch, *rows, *columns)
    shape = tuple([lengths[label] for label in labels])
    check_allocatable(call, "a product of the operands", shape)

    # The annotation is quoted because PyTorch's compiler could not evaluate it (seen in 2.10).
    def matrices(factor: _Factor, *groups: "list[Label]") -> Array:
        x = _arranged(backend, factor, (*batch, *groups[0], *groups[1]))
        sizes = [math.prod([lengths[label] for label in group]) for group in groups]
        return xp.reshape(x, (*shape[: len(batch)], *sizes))

    left, right = matrices(a, rows, inner), matrices(b, inner, columns)
    traits = backend.traits[left.dtype]
    if inner and not rows and not columns and traits.is_inexact:
        vectors = xp.conj(left[..., 0, :]) if traits.kind == "c" else left[..., 0, :]
        products = xp.vecdot(vectors, right[..., 0])
    else:
        products = prims.matrix_product(backend, left, right) if inner else xp.multiply(left, right)
    return _Factor(xp.reshape(products, shape), labels)


def _unbroadcast(backend: Backend, factor: _Factor, other: _Factor) -> _Factor:
    """The factor without its axes of length 1 that would broadcast against `other`."""
    own, others = factor.lengths, other.lengths
    labels = [label for label in own if own[label] != 1 or others.get(label, 1) == 1]
    if len(labels) == len(own):
        return factor
    shape = tuple([own[label] for label in labels])
    return _Factor(backend.xp.reshape(factor.array, shape), tuple(labels))


def _summed(backend: Backend, factor: _Factor, kept: Term) -> _Factor:
    x, labels = factor
    axes = tuple([axis for axis, label in enumerate(labels) if label not in kept])
    if not axes:
        return factor
    sums = backend.xp.sum(x, axis=axes, dtype=x.dtype)
    return _Factor(sums, tuple([label for label in labels if label in kept]))


def _arranged(backend: Backend, factor: _Factor, labels: Term) -> Array:
    order = tuple([factor.labels.index(label) for label in labels])
    return backend.xp.permute_dims(factor.array, order)
