"""Forms of SciPy's functions that call xops's ops, with SciPy's parameters, dtypes and checks.

Each takes a namespace and a backend's own arrays. A call that does not fit a form's signature, or
for which the form raises `Unsupported`, is left to SciPy.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ... import special
from ..._backends import backend_of_namespace
from .._storage.scope import Unsupported

Form = Callable[..., Any]


def _without(**options: Any) -> None:
    """Raise `Unsupported` if any of these options is in use."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise Unsupported(f"xops does not support this value of its argument {name!r}")


def _kind(xp: Any, x: Any, kind: str | tuple[str, ...]) -> bool:
    return bool(xp.isdtype(xp.asarray(x).dtype, kind))


def _same(path: str) -> Form:
    """Make a form that passes its arguments unchanged to the op at `path`."""
    module, _, name = path.rpartition(".")
    return lambda xp, *args, **options: getattr(getattr(xp, module, xp), name)(*args, **options)


def _widest(xp: Any, x: Any) -> Any:
    """float64, or the widest float on the device of `x`."""
    backend = backend_of_namespace(xp)
    assert backend is not None
    return backend.dtype("float64", backend.device(x))


def _logsumexp(
    xp: Any,
    a: Any,
    axis: Any = None,
    b: Any = None,
    keepdims: Any = False,
    return_sign: Any = False,
) -> Any:
    _without(b=b, return_sign=return_sign)
    return xp.logsumexp(a, axis=axis, keepdims=keepdims)


def _factorial(xp: Any, n: Any, exact: Any = False) -> Any:
    _without(exact=exact)
    return xp.special.factorial(xp.astype(n := xp.asarray(n), _widest(xp, n)))


def _polygamma(xp: Any, n: Any, x: Any) -> Any:
    return xp.special.polygamma(n, xp.astype(x := xp.asarray(x), _widest(xp, x)))


def _zeta(xp: Any, x: Any, q: Any = None) -> Any:
    return xp.special.zeta(x if isinstance(x, (int, float)) else _finite(xp, False, x), q)


# Images


def _stored(xp: Any, result: Any, image: Any) -> Any:
    """Cast a filter's result to the image's dtype, truncating to integers as SciPy does."""
    if _kind(xp, result, "complex floating"):
        return result
    if _kind(xp, image, "bool"):
        raise Unsupported("xops does not support images of bools")
    if _kind(xp, image, "integral") and not _kind(xp, result, "integral"):
        # Weights that add up to a hair under 1 must not turn a flat 255 into 254.
        whole = xp.round(result)
        is_whole = xp.abs(result - whole) <= 16 * xp.finfo(result.dtype).eps * xp.abs(whole)
        result = xp.astype(xp.where(is_whole, whole, result), int)
    return xp.astype(result, image.dtype)


def _weighted(name: str) -> Form:
    """Make the form of `convolve` or `correlate`."""

    def form(xp: Any, input: Any, weights: Any, output: Any = None, *args: Any, **rest: Any) -> Any:
        _without(output=output)
        return _stored(xp, getattr(xp, name)(input, weights, *args, **rest), input)

    return form


def _along_one(name: str) -> Form:
    """Make the form of `convolve1d` or `correlate1d`."""

    def form(
        xp: Any,
        input: Any,
        weights: Any,
        axis: Any = -1,
        output: Any = None,
        *args: Any,
        **rest: Any,
    ) -> Any:
        return _weighted(name)(xp, input, weights, output, *args, axes=axis, **rest)

    return form


def _separable(xp: Any, function: Form, image: Any, axes: Any, shared: Any, **own: Any) -> Any:
    """Apply a separable filter. As in SciPy, integers are truncated after each axis.

    `shared` holds the options for all axes, and `own` those that may have a value for each axis.
    """
    if not _kind(xp, image, "integral"):
        return _stored(xp, function(image, axes=axes, **shared, **own), image)
    axes = range(image.ndim) if axes is None else [axes] if isinstance(axes, int) else axes
    if any(isinstance(x, (list, tuple)) and len(x) != len(axes) for x in own.values()):
        raise Unsupported("an option does not have one value for each axis")
    for n, axis in enumerate(axes):
        chosen = {name: x[n] if isinstance(x, (list, tuple)) else x for name, x in own.items()}
        image = _stored(xp, function(image, axes=axis, **shared, **chosen), image)
    return image


def _gaussian(
    xp: Any,
    input: Any,
    sigma: Any,
    order: Any = 0,
    output: Any = None,
    mode: Any = "reflect",
    cval: Any = 0.0,
    truncate: Any = 4.0,
    *,
    radius: Any = None,
    axes: Any = None,
) -> Any:
    _without(output=output)
    own = {"sigma": sigma, "order": order, "mode": mode, "radius": radius}
    return _separable(
        xp, xp.gaussian_filter, input, axes, {"cval": cval, "truncate": truncate}, **own
    )


def _uniform(
    xp: Any,
    input: Any,
    size: Any = 3,
    output: Any = None,
    mode: Any = "reflect",
    cval: Any = 0.0,
    origin: Any = 0,
    *,
    axes: Any = None,
) -> Any:
    _without(output=output)
    own = {"size": size, "mode": mode, "origin": origin}
    return _separable(xp, xp.uniform_filter, input, axes, {"cval": cval}, **own)


def _gaussian_line(xp: Any, input: Any, sigma: Any, axis: Any = -1, *args: Any, **rest: Any) -> Any:
    return _gaussian(xp, input, sigma, *args, axes=axis, **rest)


def _uniform_line(xp: Any, input: Any, size: Any, axis: Any = -1, *args: Any, **rest: Any) -> Any:
    return _uniform(xp, input, size, *args, axes=axis, **rest)


def _median(
    xp: Any,
    input: Any,
    size: Any = None,
    footprint: Any = None,
    output: Any = None,
    *args: Any,
    **rest: Any,
) -> Any:
    _without(output=output)
    size = size if footprint is None else None
    return _stored(xp, xp.median_filter(input, size, footprint, *args, **rest), input)


def _sampled(
    xp: Any,
    input: Any,
    coordinates: Any,
    output: Any = None,
    order: Any = 3,
    mode: Any = "constant",
    cval: Any = 0.0,
    prefilter: Any = True,
) -> Any:
    """The form of `map_coordinates`."""
    _without(output=output, order=order not in (0, 1))
    result = xp.map_coordinates(input, coordinates, order, mode, cval)
    if _kind(xp, input, "integral"):  # here, SciPy rounds and saturates
        limits = xp.iinfo(input.dtype)
        result = xp.clip(xp.trunc(result + xp.sign(result) / 2), limits.min, limits.max)
    return _stored(xp, result, input)


# Transforms


def _transform(name: str, count: int, **defaults: Any) -> Form:
    """Make the form of a function of `scipy.fft`.

    The op takes the first `count` arguments after `x`. The next two, `overwrite_x` and `workers`,
    do not affect the result, and are dropped.
    """

    def form(
        xp: Any, x: Any, *args: Any, overwrite_x: Any = False, workers: Any = None, **rest: Any
    ) -> Any:
        _without(plan=rest.pop("plan", None), orthogonalize=len(args) > count + 2)
        given = defaults | rest if len(args) < 2 else rest
        return getattr(xp.fft, name)(x, *args[:count], **given)

    return form


# Matrices


def _finite(xp: Any, is_checked: Any, x: Any) -> Any:
    """Convert `x` to floats as SciPy does and, if `is_checked`, require it to be finite."""
    backend, x = backend_of_namespace(xp), xp.asarray(x)
    assert backend is not None
    if not _kind(xp, x, ("real floating", "complex floating")):
        is_narrow = backend.traits[x.dtype].bits <= 16
        return xp.astype(x, xp.float32 if is_narrow else _widest(xp, x))
    error = partial(ValueError, "array must not contain infs or NaNs")
    return backend.require(x, xp.isfinite(x), error) if is_checked else x


def _solve_triangular(
    xp: Any,
    a: Any,
    b: Any,
    trans: Any = 0,
    lower: Any = False,
    unit_diagonal: Any = False,
    overwrite_b: Any = False,
    check_finite: Any = True,
) -> Any:
    a, b = _finite(xp, check_finite, a), _finite(xp, check_finite, b)
    return xp.linalg.solve_triangular(a, b, trans, lower, unit_diagonal)


def _cho_solve(
    xp: Any, c_and_lower: Any, b: Any, overwrite_b: Any = False, check_finite: Any = True
) -> Any:
    c, lower = c_and_lower
    return xp.linalg.cho_solve((_finite(xp, check_finite, c), lower), _finite(xp, check_finite, b))


def _cholesky(
    xp: Any, a: Any, lower: Any = False, overwrite_a: Any = False, check_finite: Any = True
) -> Any:
    return xp.linalg.cholesky(_finite(xp, check_finite, a), upper=not lower)


def _cho_factor(xp: Any, a: Any, lower: Any = False, *args: Any, **options: Any) -> Any:
    return _cholesky(xp, a, lower, *args, **options), lower


def _lu(
    xp: Any,
    a: Any,
    permute_l: Any = False,
    overwrite_a: Any = False,
    check_finite: Any = True,
    p_indices: Any = False,
) -> Any:
    first, *rest = xp.linalg.lu(_finite(xp, check_finite, a), permute_l, p_indices=p_indices)
    return xp.astype(first, xp.int32) if p_indices and not permute_l else first, *rest


def _inv(xp: Any, a: Any, overwrite_a: Any = False, check_finite: Any = True) -> Any:
    return xp.linalg.inv(_finite(xp, check_finite, a))


def _solve_banded(
    xp: Any,
    l_and_u: Any,
    ab: Any,
    b: Any,
    overwrite_ab: Any = False,
    overwrite_b: Any = False,
    check_finite: Any = True,
) -> Any:
    return xp.linalg.solve_banded(
        l_and_u, _finite(xp, check_finite, ab), _finite(xp, check_finite, b)
    )


FORMS: dict[str, dict[str, Form]] = {
    "special": {
        **{name: _same(f"special.{name}") for name in special.__all__},
        "factorial": _factorial,
        "logsumexp": _logsumexp,
        "polygamma": _polygamma,
        "psi": _same("special.digamma"),
        "zeta": _zeta,
    },
    "signal": {name: _same(name) for name in ("lfilter", "sosfilt")},
    "ndimage": {
        **{name: _weighted(f"{name}_nd") for name in ("convolve", "correlate")},
        **{f"{name}1d": _along_one(f"{name}_nd") for name in ("convolve", "correlate")},
        "gaussian_filter": _gaussian,
        "gaussian_filter1d": _gaussian_line,
        "map_coordinates": _sampled,
        "median_filter": _median,
        "uniform_filter": _uniform,
        "uniform_filter1d": _uniform_line,
    },
    "fft": {
        **{name: _transform(name, 4) for name in ("dct", "dst", "idct", "idst")},
        **{name: _transform(name, 3) for name in ("hfft", "ihfft")},
        **{
            f"{name}{suffix}": _transform(f"{name}{suffix and 'n'}", 3, **defaults)
            for name in ("fft", "ifft", "rfft", "irfft")
            for suffix, defaults in {"": {}, "n": {}, "2": {"axes": (-2, -1)}}.items()
        },
    },
    "linalg": {
        "cho_factor": _cho_factor,
        "cho_solve": _cho_solve,
        "cholesky": _cholesky,
        "expm": lambda xp, A: xp.linalg.expm(_finite(xp, False, A)),
        "inv": _inv,
        "lu": _lu,
        "solve_banded": _solve_banded,
        "solve_triangular": _solve_triangular,
    },
}
