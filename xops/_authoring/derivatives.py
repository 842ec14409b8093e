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
    """Make a function that computes the gradient of `f`, by automatic differentiation.

    It runs on the backend of its arguments. For NumPy arrays, JAX or else PyTorch computes it, on
    the CPU and in the arrays' own precision. For complex input, the gradient is the direction of
    steepest ascent, which is the conjugate of what `jax.grad` gives.

    Parameters
    ----------
    f : callable
        A function that returns a real 0-d array. It must be written with `xops.namespace`, or
        wrapped by `xops.port`.
    argnums : int or sequence of int, default 0
        The positions of the arguments to differentiate with respect to. Each argument is a floating
        array, or tuples, lists and dicts of them, and its gradient has the same structure. A
        sequence gives a tuple of gradients.
    has_aux : bool, default False
        Whether `f` returns ``(value, aux)``, where `aux` is extra output that is not
        differentiated.

    Returns
    -------
    callable
        It takes the arguments of `f`, and returns the gradient in the shape and dtype of the chosen
        argument. With `has_aux`, it returns ``(gradient, aux)``.

    Raises
    ------
    TypeError
        If `f` is not callable. The new function raises it if `argnums` does not name floating
        arrays, if `f` does not return a real 0-d array, or if the backend has no derivatives, as on
        CuPy and Dask.
    ImportError
        From the new function, if it is given NumPy arrays and neither JAX nor PyTorch is installed.

    See Also
    --------
    xops.value_and_grad : Also returns the value of `f`.
    xops.jacobian : For a function whose result is not a scalar.
    xops.stop_gradient : Treats part of a computation as constant.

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
    """Make a function that computes both the value of `f` and its gradient.

    That pair is what ``scipy.optimize.minimize(..., jac=True)`` expects. The gradient is that of
    `xops.grad`.

    Parameters
    ----------
    f : callable
        A function that returns a real 0-d array. It must be written with `xops.namespace`, or
        wrapped by `xops.port`.
    argnums : int or sequence of int, default 0
        The positions of the arguments to differentiate with respect to. Each argument is a floating
        array, or tuples, lists and dicts of them, and its gradient has the same structure. A
        sequence gives a tuple of gradients.
    has_aux : bool, default False
        Whether `f` returns ``(value, aux)``, where `aux` is extra output that is not
        differentiated.

    Returns
    -------
    callable
        It takes the arguments of `f`, and returns ``(value, gradient)``. With `has_aux`, it returns
        ``((value, aux), gradient)``.

    Raises
    ------
    TypeError
        If `f` is not callable. The new function raises it if `argnums` does not name floating
        arrays, if `f` does not return a real 0-d array, or if the backend has no derivatives, as on
        CuPy and Dask.
    ImportError
        From the new function, if it is given NumPy arrays and neither JAX nor PyTorch is installed.

    See Also
    --------
    xops.grad : Returns only the gradient.

    Examples
    --------
    >>> xops.value_and_grad(lambda x: x * x)(3.0)
    (array(9.), array(6.))
    """
    return in_place_of(f)(_value_and_gradient(call, f, argnums, has_aux))


@op
def jacobian(call: Call, f: Function, argnums: int | Sequence[int] = 0) -> Function:
    """Make a function that computes the Jacobian of `f`, in reverse mode.

    For NumPy arrays, JAX or else PyTorch computes it, as in `xops.grad`.

    Parameters
    ----------
    f : callable
        A function that returns a real floating array, or tuples, lists and dicts of them.
    argnums : int or sequence of int, default 0
        The positions of the arguments to differentiate with respect to. Each argument is a real
        floating array, or tuples, lists and dicts of them.

    Returns
    -------
    callable
        It takes the arguments of `f`. For one output ``y`` and one argument ``x``, it returns an
        array of shape ``(*y.shape, *x.shape)``. With several, it returns such a block for each
        pair, nested first as the outputs are and then as the arguments are.

    Raises
    ------
    TypeError
        If `f` is not callable. The new function raises it if the chosen arguments or the results
        are not real floating arrays, or if the backend has no derivatives, as on CuPy and Dask.
    ImportError
        From the new function, if it is given NumPy arrays and neither JAX nor PyTorch is installed.

    See Also
    --------
    xops.grad : For a function whose result is a scalar.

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
    """Detach arrays, so that derivatives treat them as constants.

    Parameters
    ----------
    tree : object
        An array, or tuples, lists, dicts and dataclasses that hold arrays. Anything else is passed
        through.

    Returns
    -------
    object
        The same structure, with arrays of the same shapes, dtypes and values.

    See Also
    --------
    xops.grad : Computes the gradients that this blocks.
    xops.primitive : Gives a function a custom derivative instead.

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
    """The positional arguments that `argnums` selects for differentiation."""

    def __init__(self, call: Call, argnums: Any) -> None:
        self._call, self._positions = call, as_integers(call, "argnums", argnums)
        self._is_one = not isinstance(argnums, (tuple, list, range))

    def taken_apart(
        self, place: Place, f: Function, arguments: Any, kinds: str
    ) -> tuple[Nest, list[Array], Callable[[Sequence[Array]], Any]]:
        """The chosen arguments' nesting, their arrays, and `f` as a function of those arrays."""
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
    """Check that `f` returned a real 0-d array. A Python float has already lost its gradient."""
    backend = place.backend
    if backend_of(value) is not backend or value.ndim or backend.traits[value.dtype].kind != "f":
        raise call.type_error(
            f"f must return a real floating scalar, as a 0-d array of {backend.name}; got "
            f"{describe(value)}"
        )
    return value
