"""Applying a different function on each side of a condition."""

from collections.abc import Callable, Mapping
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_arrays, broadcast_shape, check_kind
from ..._args.arrays import promote_at
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._primitives.mapping import Selector
from ..._shapes import could_be_equal
from ..._types import Array, ArrayLike


@op
def apply_where(
    call: Call,
    cond: ArrayLike,
    args: ArrayLike | tuple[ArrayLike, ...],
    f1: Callable[..., ArrayLike],
    f2: Callable[..., ArrayLike] | None = None,
    /,
    *,
    fill_value: ArrayLike | None = None,
    kwargs: Mapping[str, ArrayLike] | None = None,
) -> Array:
    """Compute ``f1(*args)`` where a condition holds, and ``f2(*args)`` or `fill_value` elsewhere.

    Unlike with `where`, neither function sees the elements of the other branch, so those cause no
    warning and no NaN in the gradient.

    Parameters
    ----------
    cond : array_like
        Bools that are true where `f1` applies.
    args : array_like or tuple of array_like
        The arguments of the functions. They broadcast with `cond`, as do `fill_value` and the
        values of `kwargs`.
    f1 : callable
        The elementwise function for where `cond` is true.
    f2 : callable, optional
        The elementwise function for where `cond` is false.
    fill_value : array_like, optional
        The result where `cond` is false. Give either this or `f2`.
    kwargs : mapping of str to array_like, optional
        More arrays, which are passed to the functions by name.

    Returns
    -------
    array
        The broadcast shape, in the dtype that the two branches promote to.

    Raises
    ------
    TypeError
        If `cond` is not bool, both or neither of `f2` and `fill_value` are given, or a function is
        not callable or returns None.
    ValueError
        If the shapes do not broadcast, or a function changes the shape of its input.

    See Also
    --------
    xops.numpy.where : Chooses between two arrays that are already computed.
    xops.cond : Runs one of two functions, by a single condition.

    Notes
    -----
    On NumPy and on PyTorch's CPU, each function gets a vector of only the elements that it applies
    to. Elsewhere, and under tracing, it gets arrays of the full shape, in which one of those
    elements replaces all that it does not apply to. If it applies to none, the first element is
    used.

    Examples
    --------
    >>> x = np.array([100.0, 0.0, -1.0])
    >>> xops.apply_where(x > 0, x, np.log10, fill_value=-np.inf)
    array([  2., -inf, -inf])
    """
    if (f2 is None) == (fill_value is None):
        raise call.type_error("give exactly one of f2 and fill_value")
    for name, function in {"f1": f1, "f2": f1 if f2 is None else f2}.items():
        if not callable(function):
            raise call.type_error(f"{name} must be callable, got {describe(function)}")
    if kwargs is not None and not isinstance(kwargs, Mapping):
        raise call.type_error(f"kwargs must be a mapping, got {describe(kwargs)}")
    positional = {f"args[{i}]": x for i, x in enumerate(args if type(args) is tuple else [args])}
    keywords = {key: f"kwargs[{key!r}]" for key in kwargs or {}}
    given = {"cond": cond, **positional, **{keywords[key]: x for key, x in (kwargs or {}).items()}}
    if fill_value is not None and type(fill_value) not in PYTHON_TYPES:
        given["fill_value"] = fill_value
    backend, arrays = _broadcast(call, given)
    cond = arrays["cond"]
    check_kind(call, "cond", backend, cond, "b")

    def branch(name: str, function: Callable[..., ArrayLike], select: Selector) -> ArrayLike:
        inputs = [select(arrays[each]) for each in positional]
        result = function(*inputs, **{key: select(arrays[each]) for key, each in keywords.items()})
        if type(result) in PYTHON_TYPES:
            return result
        if result is None:
            raise call.type_error(f"{name} must return an array, got None")
        _, (_, result) = as_arrays(call, **{"cond": cond, f"the result of {name}": result})
        if result.ndim and inputs and not could_be_equal(result.shape, inputs[0].shape):
            raise call.value_error(
                f"{name} must be elementwise, but it turned shape {tuple(inputs[0].shape)} "
                f"into {tuple(result.shape)}"
            )
        return result

    def evaluate(select: Selector, select_others: Selector) -> list[Array]:
        """Run each branch on the elements that its selector gives, and promote the results."""
        results = {"the result of f1": branch("f1", f1, select)}
        if f2 is not None:
            results["the result of f2"] = branch("f2", f2, select_others)
        elif "fill_value" in arrays:
            results["fill_value"] = select_others(arrays["fill_value"])
        else:
            results["fill_value"] = fill_value
        return promote_at(call, Place(backend, backend.device(cond)), results, floating=False)

    return prims.by_branch(backend, cond, evaluate)


def _broadcast(call: Call, given: dict[str, Any]) -> tuple[Backend, dict[str, Array]]:
    for name, x in given.items():
        if x is None:
            raise call.type_error(f"{name} must be numeric array data, got None")
    backend, arrays = as_arrays(call, **given)
    broadcast_shape(call, **dict(zip(given, arrays, strict=True)))
    return backend, dict(zip(given, backend.xp.broadcast_arrays(*arrays), strict=True))
