"""The dtypes in which ops compute."""

from .._dtypes import SHORT_SUM, promote_traits
from .._types import Array, DType
from .backend import Backend


def index_dtype(backend: Backend, x: Array) -> DType:
    """The dtype of counts and indices on the device of `x`."""
    return backend.default_dtype("indexing", backend.device(x))


def widest(backend: Backend, x: Array) -> Array:
    """`x` in the widest real or complex floating dtype that its device has."""
    name = "complex128" if backend.traits[x.dtype].kind == "c" else "float64"
    return backend.cast(x, backend.dtype(name, backend.device(x)))


def floating_dtype(backend: Backend, *arrays: Array) -> DType:
    """What the arrays promote to, or the widest float in place of a bool or integer dtype."""
    if len(arrays) == 1 and backend.traits[arrays[0].dtype].is_inexact:
        return arrays[0].dtype
    traits = promote_traits(*[backend.traits[x.dtype] for x in arrays])
    return backend.dtype(traits.name if traits.is_inexact else "float64", backend.device(arrays[0]))


def as_floating(backend: Backend, x: Array) -> Array:
    """`x` in its `floating_dtype`."""
    return x if backend.traits[x.dtype].is_inexact else widest(backend, x)


def working_dtype(backend: Backend, dtype: DType) -> DType:
    """A dtype fit for intermediates: half precision becomes float32."""
    return backend.xp.float32 if backend.traits[dtype].is_half else dtype


def without_half(backend: Backend, x: Array) -> Array:
    """`x` in its `working_dtype`."""
    return backend.cast(x, backend.xp.float32) if backend.traits[x.dtype].is_half else x


def for_sums_of(backend: Backend, x: Array, length: int | None) -> Array:
    """`x` in a dtype wide enough for a kernel to add `length` terms in any order it likes."""
    is_long = length is None or length > 4 * SHORT_SUM
    return (
        widest(backend, x)
        if is_long and backend.traits[x.dtype].drifts
        else without_half(backend, x)
    )


def lacks_digits_for(backend: Backend, x: Array) -> bool:
    """Whether `x` holds integers that float32 would round, on a device with nothing wider."""
    traits = backend.traits[x.dtype]
    return (
        traits.is_integer
        and traits.bits >= 32
        and not backend.has_dtype("float64", backend.device(x))
    )
