"""Derivatives of a caller's function, by the backend's own transforms."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._args import Place, as_flag
from .._args.scalars import as_integers, describe
from .._args.trees import Nest, check_callable
from .._backends import backend_of, is_wrapper
from .._call import Call, op
from .._trees import leaves, map_leaves, with_leaves
from .._types import Array
from .borrowing import differentiating
from .calls import has_backend, in_place_of

Function = Callable[..., Any]


@op
def grad(
    call: Call, f: Function, argnums: int | Sequence[int] = 0, *, has_aux: bool = False
) -> Function:
    """Make a function that gives the gradient of `f`, on the backend of its arguments.

    On NumPy arrays, JAX or else PyTorch computes it, on the CPU and in the arrays' own precision.
    For complex input, it is the direction of steepest ascent.

    Parameters
    ----------
    f : callable
        It returns a real scalar, and is written on `namespace` or ported.
    argnums : int or sequence of int
        The positional arguments to differentiate by. Each is a floating array or a nest of them,
        and its gradient has the same form. A sequence gives a tuple of gradients.
    has_aux : bool
        Whether `f` returns ``(value, aux)``. The result is then ``(gradient, aux)``.

    See Also
    --------
    value_and_grad, jacobian, stop_gradient

    Examples
    --------
    >>> xops.grad(lambda x: (x**3).sum())(np.array([1.0, 2.0]))
    array([ 3., 12.])
    """
    both = _value_and_gradient(call, f, argnums, has_aux)

    @in_place_of(f)
    def gradient(*args: Any, **options: Any) -> Any:
        value, found = both(*args, **options)
        return (found, value[1]) if has_aux else found

    return gradient


@op
def value_and_grad(
    call: Call, f: Function, argnums: int | Sequence[int] = 0, *, has_aux: bool = False
) -> Function:
    """Like `grad`, but the function gives the result of `f` too, as ``(result, gradient)``.

    That is what ``scipy.optimize.minimize(..., jac=True)`` takes.

    Examples
    --------
    >>> xops.value_and_grad(lambda x: x * x)(3.0)
    (array(9.), array(6.))
    """
    return in_place_of(f)(_value_and_gradient(call, f, argnums, has_aux))


@op
def jacobian(call: Call, f: Function, argnums: int | Sequence[int] = 0) -> Function:
    """Make a function that gives every partial derivative of `f`, in reverse mode.

    Parameters
    ----------
    f : callable
        It returns a real floating array, or a nest of them.
    argnums : int or sequence of int
        As in `grad`, but the arguments are real.

    Returns
    -------
    callable
        Its result has the nesting of that of `f`, with the nesting of the arguments in place of
        each array. A block's shape is the result's, followed by the argument's.

    Examples
    --------
    >>> xops.jacobian(lambda x: x * x[0])(np.array([2.0, 3.0]))
    array([[4., 0.],
           [3., 2.]])
    """
    check_callable(call, f=f)
    chosen = _Chosen(call, argnums)

    def job(place: Place, arguments: Any) -> Any:
        nest, xs, at = chosen.taken_apart(place, f, arguments, "f")
        found: list[Nest] = []

        def flat(xs: Sequence[Array]) -> Sequence[Array]:
            found.append(results := Nest(call, "the result of f", at(xs)))
            return _checked(call, place, "f must return real floating arrays", results, "f")

        blocks = place.backend.transforms.jacobian(flat, xs)
        return found[-1].filled([nest.filled(list(row)) for row in blocks])

    return in_place_of(f)(lambda *args, **options: differentiating(call, job, (args, options)))


@op
def stop_gradient(call: Call, tree: Any, /) -> Any:
    """Give the same arrays, in the same nesting, with no gradient passing through them.

    Examples
    --------
    >>> xops.stop_gradient({"scale": np.ones(2)})
    {'scale': array([1., 1.])}
    """
    return map_leaves(_detached, tree, has_backend)


def _detached(x: Array) -> Array:
    backend = backend_of(x)
    assert backend is not None
    return backend.detach(x.native if is_wrapper(x) else x)


class _Chosen:
    """The arguments to differentiate by."""

    def __init__(self, call: Call, argnums: Any) -> None:
        self._call, self._positions = call, as_integers(call, "argnums", argnums)
        self._is_one = not isinstance(argnums, (tuple, list, range))

    def taken_apart(
        self, place: Place, f: Function, arguments: Any, kinds: str
    ) -> tuple[Nest, list[Array], Callable[[Sequence[Array]], Any]]:
        """Their nesting, their arrays, and `f` as a function of those."""
        call, (args, options) = self._call, arguments
        positions = [n % len(args) for n in self._positions if -len(args) <= n < len(args)]
        if len(set(positions)) < len(self._positions):
            raise call.type_error(
                f"argnums must name distinct positional arguments, of which there are {len(args)}; "
                f"got {self._positions}"
            )
        given = tuple([args[n] for n in positions])
        nest = Nest(call, "the argument", given[0] if self._is_one else given)

        def at(xs: Sequence[Array]) -> Any:
            values = nest.filled(xs)
            moved = dict(zip(positions, [values] if self._is_one else values, strict=True))
            return f(*[moved.get(n, x) for n, x in enumerate(args)], **options)

        demand = f"argnums must name {'real ' * (kinds == 'f')}floating arrays"
        return nest, _checked(call, place, demand, nest, kinds), at


def _checked(call: Call, place: Place, demand: str, nest: Nest, kinds: str) -> list[Array]:
    arrays = nest.arrays(place)
    if not arrays:
        raise call.type_error(f"{demand}, got none")
    for x in arrays:
        if place.backend.traits[x.dtype].kind not in kinds:
            raise call.type_error(f"{demand}, got {describe(x)}")
    return arrays


def _value_and_gradient(call: Call, f: Function, argnums: Any, has_aux: bool) -> Function:
    check_callable(call, f=f)
    job = partial(_gradient, call, f, _Chosen(call, argnums), as_flag(call, "has_aux", has_aux))
    return lambda *args, **options: differentiating(call, job, (args, options))


def _gradient(
    call: Call, f: Function, chosen: _Chosen, has_aux: bool, place: Place, arguments: Any
) -> Any:
    nest, xs, at = chosen.taken_apart(place, f, arguments, "fc")
    extras: list[Any] = []

    def is_followed(x: Any) -> bool:
        return backend_of(x) is place.backend

    def flat(xs: Sequence[Array]) -> Sequence[Array]:
        result = at(xs)
        if has_aux and (not isinstance(result, (tuple, list)) or len(result) != 2):
            raise call.type_error(f"with has_aux, f must return a pair, got {describe(result)}")
        value, aux = result if has_aux else (result, None)
        extras.append(aux)
        return [_as_real_scalar(call, place, value), *leaves(aux, is_followed)]

    (value, *others), gradients = place.backend.transforms.gradient(flat, xs)
    aux = with_leaves(extras[-1], others, is_followed)
    return (value, aux) if has_aux else value, nest.filled(list(gradients))


def _as_real_scalar(call: Call, place: Place, value: Any) -> Array:
    """A Python float is refused, since it has lost its gradient on the way."""
    backend = place.backend
    if backend_of(value) is not backend or value.ndim or backend.traits[value.dtype].kind != "f":
        raise call.type_error(
            f"f must return a real floating scalar, as a 0-d array of {backend.name}; got "
            f"{describe(value)}"
        )
    return value
