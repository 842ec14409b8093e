"""Reading einsum's subscripts.

Each axis gets a label: its letter or, if an ellipsis covers it, its negative index among the axes
that the ellipsis covers.
"""

import string
from collections.abc import Sequence
from typing import Any

from ..._args import as_integer
from ..._args.scalars import describe
from ..._backends import backend_of
from ..._call import Call
from ..._types import Array, ArrayLike

Label = str | int
Term = tuple[Label, ...]

_LETTERS = string.ascii_uppercase + string.ascii_lowercase
_ELLIPSIS = "."


def read_subscripts(
    call: Call, arguments: Sequence[Any]
) -> tuple[list[ArrayLike], list[str], str | None]:
    """The operands, their subscripts, and the output's if given, from a string or from lists.

    An ellipsis comes back as a single dot.
    """
    if len(arguments) < 2:
        raise call.value_error("there must be subscripts and at least one operand")
    if not isinstance(arguments[0], str):
        operands = list(arguments[0:-1:2])
        inputs = [_spelled(call, sublist) for sublist in arguments[1::2]]
        return operands, inputs, _spelled(call, arguments[-1]) if len(arguments) % 2 else None
    equation, *operands = arguments
    left, arrow, right = equation.replace(" ", "").partition("->")
    inputs = [_checked(call, term) for term in left.split(",")]
    if len(inputs) != len(operands):
        raise call.value_error(
            f"subscripts {equation!r} are for {len(inputs)} operands, got {len(operands)}"
        )
    return operands, inputs, _checked(call, right) if arrow else None


def _spelled(call: Call, sublist: Any) -> str:
    if not isinstance(sublist, (list, tuple, range)) and not (
        backend_of(sublist) is not None and sublist.ndim == 1
    ):
        raise call.type_error(f"subscripts must be a string or lists, got {describe(sublist)}")
    term = ""
    for item in sublist:
        if item is Ellipsis:
            term += "..."
        elif 0 <= (number := as_integer(call, "a subscript", item)) < len(_LETTERS):
            term += _LETTERS[number]
        else:
            raise call.value_error(f"a subscript must be from 0 to 51, got {number}")
    return _checked(call, term)


def _checked(call: Call, term: str) -> str:
    if any(letter not in _LETTERS for letter in term.replace("...", "", 1)):
        raise call.value_error(f"subscripts must be letters and at most one '...', got {term!r}")
    return term.replace("...", _ELLIPSIS)


def label_axes(
    call: Call, arrays: Sequence[Array], inputs: Sequence[str], output: str | None
) -> tuple[list[Term], Term]:
    """The labels of each operand's axes and of the result's, checked against the shapes."""
    terms, covered = [], 0
    for position, (x, subscripts) in enumerate(zip(arrays, inputs, strict=True)):
        spare = x.ndim - len(subscripts.replace(_ELLIPSIS, ""))
        if spare < 0 or (spare and _ELLIPSIS not in subscripts):
            raise call.value_error(
                f"subscripts {subscripts.replace(_ELLIPSIS, '...')!r} do not fit operand "
                f"{position}, of shape {tuple(x.shape)}"
            )
        terms.append(_expanded(subscripts, spare))
        covered = max(covered, spare)
    _check_lengths(call, arrays, terms)

    letters = "".join(inputs).replace(_ELLIPSIS, "")
    if output is None:
        output = _ELLIPSIS + "".join(sorted([c for c in letters if letters.count(c) == 1]))
    for letter in output.replace(_ELLIPSIS, ""):
        if letter not in letters or output.count(letter) > 1:
            raise call.value_error(f"output subscript {letter!r} must occur once, and in an input")
    if covered and _ELLIPSIS not in output:
        raise call.value_error("the output must have '...', since an input has axes under '...'")
    return terms, _expanded(output, covered)


def _expanded(subscripts: str, covered: int) -> Term:
    before, _, after = subscripts.partition(_ELLIPSIS)
    return (*before, *range(-covered, 0), *after)


def _check_lengths(call: Call, arrays: Sequence[Array], terms: Sequence[Term]) -> None:
    """Check that each label has one length. 1 broadcasts between operands, but not within one."""
    lengths: dict[Label, int] = {}
    for x, term in zip(arrays, terms, strict=True):
        for label, length in zip(term, x.shape, strict=True):
            known = lengths.get(label, 1)
            if length != x.shape[term.index(label)] or (
                1 not in (known, length) and known != length
            ):
                what = f"subscript {label!r}" if isinstance(label, str) else "'...'"
                shapes = ", ".join([str(tuple(each.shape)) for each in arrays])
                raise call.value_error(f"{what} stands for unequal lengths in shapes {shapes}")
            lengths[label] = length if known == 1 else known
