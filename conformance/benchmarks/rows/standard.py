"""The standard's functions beside array-api-compat's: what fronts and repairs cost."""

import importlib
import re
from functools import partial

import numpy as np

from ..data import ints_below, mask, normal, uniform
from ..row import Row

# x and y are 4x4 float64, and p is positive definite. See `OPERANDS` for the rest.
SMALL_CALLS = """
abs acos asin asinh atan atanh ceil conj cos cosh exp expm1 floor isfinite isinf isnan log (x)
log1p log2 log10 negative positive real reciprocal round sign signbit sin sinh sqrt square (x)
tan tanh trunc (x); acosh (p); imag (z); bitwise_invert (i); logical_not (m); clip (x, 0.2, 0.8)
add atan2 copysign divide equal greater greater_equal hypot less less_equal logaddexp (x, y)
maximum minimum multiply nextafter not_equal pow subtract (x, y); multiply less (x, 0.5)
bitwise_and bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor (i, i)
floor_divide remainder (i, 3); logical_and logical_or logical_xor (m, m)
asarray from_dlpack empty_like ones_like zeros_like tril triu (x); full_like (x, 2.0)
empty ones zeros ((4, 4)); full ((4, 4), 2.0); eye arange (4); linspace (0.0, 1.0, 4)
meshgrid (v, v); astype (x, xp.float32); can_cast (xp.float32, xp.float64); result_type (x, y)
finfo (xp.float64); iinfo (xp.int64); isdtype (xp.float64, "real floating")
__array_namespace_info__ (); broadcast_arrays (x, v); broadcast_shapes ((4, 4), (4,))
broadcast_to (v, (4, 4)); concat stack ([x, y]); unstack flip matrix_transpose diff (x)
expand_dims (x, axis=0); squeeze (row, axis=0); moveaxis (x, 0, 1); permute_dims (x, (1, 0))
reshape (x, (2, 8)); repeat (x, 2); roll (x, 1); tile (x, (2, 2)); isin (i, j)
all any argmax argmin count_nonzero max mean min prod std sum var (x)
argmax cumulative_prod cumulative_sum max mean sum var (x, axis=0)
nonzero (m); where (m, x, y); sort argsort (x); searchsorted (v, x)
take (x, j, axis=0); take_along_axis (x, i, axis=1); matmul tensordot vecdot (x, y)
unique_all unique_counts unique_inverse unique_values (x)
linalg: cholesky det diagonal eig eigh eigvals eigvalsh inv matrix_norm matrix_rank pinv qr (p)
linalg: slogdet svd svdvals trace vector_norm (p); linalg: matrix_power (p, 3)
linalg: solve (p, x); linalg: outer (v, v); linalg: cross (u, u)
fft: fft ifft fftn ifftn irfft irfftn hfft (z); fft: rfft rfftn ihfft fftshift ifftshift (x)
fft: fftfreq rfftfreq (4)
"""
# array-api-compat lacks these on PyTorch.
NOT_ON_TORCH = ("unique_all",)
UNSET_VALUES = ("empty", "empty_like")
NOT_ARRAYS = ("finfo", "iinfo", "result_type", "__array_namespace_info__")

square = uniform((4, 4), 0.1, 0.9)
OPERANDS = {
    "x": square,
    "y": square,
    "p": square.map(lambda x: x @ x.T + np.eye(4) + 1),
    "z": square.map(lambda x: x + 1j * x.T),
    "m": square.map(lambda x: x > 0.5),
    "i": ints_below(4, (4, 4)),
    "j": ints_below(4, 4),
    "u": uniform((4, 3)),
    "v": uniform(4).sorted(),
    "row": uniform((1, 4)),
}


def compat(library):
    return importlib.import_module(f"array_api_compat.{library.__name__}")


class CompatRow(Row):
    """One expression, run on xops's namespace and on array-api-compat's."""

    def __init__(self, op, arguments, operands, label="", **options):
        names = [name for name in operands if name in re.findall(r"\w+", arguments)]
        function = eval(f"lambda xp, {', '.join(names)}: xp.{op}({arguments})")
        recipes = [operands[name] for name in names]
        label = f"{label or f'small ({arguments})'}, against array-api-compat"
        super().__init__(op, label, *recipes, call=function, native=function, **options)

    def bind(self, target, n):
        ours, native, size = super().bind(target, n)
        if native:  # swapping the namespace here keeps the lookup out of the timed call
            native = partial(native.func, compat(target.library), *native.args[1:])
        return ours, native, size


def small(op, arguments):
    options = {"torch": None} if op in NOT_ON_TORCH else {}
    if op in UNSET_VALUES + NOT_ARRAYS:
        options["differs"] = "the result holds no values to compare"
    return CompatRow(op, arguments, OPERANDS, tiny=True, **options)


def small_rows():
    for group in re.split(r"; |\n", SMALL_CALLS.strip()):
        extension, names, arguments = re.fullmatch(r"(?:(\w+): )?(.*?) \((.*)\)", group).groups()
        for name in names.split():
            yield small(f"{extension}.{name}" if extension else name, arguments)


def large(op, arguments):
    operands = {**dict.fromkeys("xy", normal().square()), "m": mask().square(), "i": ints_below()}
    return CompatRow(op, arguments, operands, f"large ({arguments})")


def repaired(op, arguments):
    """A repair that must look at the values."""
    complex_normal = normal().map(lambda x: x + 1j * x[::-1])
    operands = {"x": normal(), "y": uniform(low=1, high=2), **dict.fromkeys("zw", complex_normal)}
    return CompatRow(op, arguments, operands, "special values")


ROWS = [
    *small_rows(),
    *[large(op, "x") for op in ("sin", "max")],
    *[large(op, "x, y") for op in ("add", "less")],
    *[large(op, "x, axis=0") for op in ("sum", "var")],
    large("multiply", "x, 2.0"),
    large("clip", "x, 0.0, 1.0"),
    large("where", "m, x, y"),
    large("concat", "[x, y]"),
    large("astype", "x, xp.float32"),
    large("matmul", "x, x[0]"),
    large("vecdot", "x, y"),
    large("floor_divide", "i, 7"),
    *[repaired(op, "x, y") for op in ("floor_divide", "remainder")],
    repaired("add", "z, w"),
    *[repaired(op, "z") for op in ("acos", "expm1", "log1p", "sign", "tanh")],
]
