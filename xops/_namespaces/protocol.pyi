# Written by scripts/namespace_stub.py. Change that, not this.
# ruff: noqa
# fmt: off
import builtins
from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from typing import Any
from typing import Literal
from typing import Protocol
from .._ops.joining.splitting import Cuts
from .._ops.linalg.norms import Order
from .._ops.random.generator import Generator
from .._ops.selection import Selected
from .._ops.updates.indexed import At
from .._primitives.filtering import Mode
from .._standard.creation import ShapeLike
from .._standard.dtypes import FloatInfo
from .._standard.dtypes import IntegerInfo
from .._standard.fft import Norm
from .._standard.linalg import EigResult
from .._standard.linalg import SlogdetResult
from .._standard.sets import UniqueAllResult
from .._standard.sets import UniqueCountsResult
from .._standard.sets import UniqueInverseResult
from .._types import Array
from .._types import ArrayLike
from .._types import Axes
from .._types import DType
from .._types import DTypeLike
from .._types import Device
from .._types import Shape

class Fft(Protocol):
    __name__: str
    def dct(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """The discrete cosine transform of type 1, 2, 3 or 4 along an axis, as in `scipy.fft`."""
    def dst(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """The discrete sine transform, with the arguments of `dct`."""
    def fft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """The discrete Fourier transform along an axis."""
    def fftfreq(self, n: int, d: float=1.0, *, dtype: DTypeLike | None=None, device: Device | None=None) -> Array:
        """The frequencies of `fft` for `n` samples that are `d` apart."""
    def fftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """The discrete Fourier transform over several axes; by default, all."""
    def fftshift(self, x: ArrayLike, /, axes: Axes | None=None) -> Array:
        """Move the zero frequency to the centre."""
    def hfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """The real transform of a Hermitian signal, given its first half."""
    def idct(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """The inverse of `dct`."""
    def idst(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """The inverse of `dst`."""
    def ifft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """The inverse of `fft`."""
    def ifftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """The inverse of `fftn`."""
    def ifftshift(self, x: ArrayLike, /, axes: Axes | None=None) -> Array:
        """The inverse of `fftshift`."""
    def ihfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """The inverse of `hfft`."""
    def irfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """The inverse of `rfft`; `n` is the length of the result."""
    def irfftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """The inverse of `rfftn`; `s` holds the lengths of the result."""
    def rfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """The transform of a real signal, without the negative frequencies."""
    def rfftfreq(self, n: int, d: float=1.0, *, dtype: DTypeLike | None=None, device: Device | None=None) -> Array:
        """The frequencies of `rfft` for `n` samples that are `d` apart."""
    def rfftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """Like `fftn` for a real signal, without the last axis's negative frequencies."""

class Linalg(Protocol):
    __name__: str
    def cho_solve(self, c_and_lower: tuple[ArrayLike, builtins.bool], b: ArrayLike) -> Array:
        """Solve ``a @ x == b``, given a Cholesky factor of `a` and whether it is the lower one."""
    def cholesky(self, x: ArrayLike, /, *, upper: builtins.bool=False) -> Array:
        """The lower, or upper, factor of a Hermitian positive-definite matrix, from that triangle."""
    def cond(self, x: ArrayLike, p: Order=None) -> Array:
        """Compute each matrix's condition number: its norm times the norm of its inverse."""
    def cross(self, x1: ArrayLike, x2: ArrayLike, /, *, axis: int=-1) -> Array:
        """The cross product of 3-vectors along an axis."""
    def det(self, x: ArrayLike, /) -> Array:
        """The determinant."""
    def diagonal(self, x: ArrayLike, /, offset: int=0) -> Array:
        """The diagonal of each matrix, `offset` places above the main one."""
    def eig(self, x: ArrayLike, /) -> EigResult:
        """The eigenvalues, and the eigenvectors as columns. Both are always complex."""
    def eigh(self, x: ArrayLike, /, UPLO: Literal['L', 'U']='L') -> EigResult:
        """The ascending eigenvalues and the eigenvectors of a Hermitian matrix, from one triangle."""
    def eigvals(self, x: ArrayLike, /) -> Array:
        """The eigenvalues, which are always complex."""
    def eigvalsh(self, x: ArrayLike, /, UPLO: Literal['L', 'U']='L') -> Array:
        """The ascending eigenvalues of a Hermitian matrix, from its lower or upper triangle."""
    def expm(self, A: ArrayLike) -> Array:
        """Compute the exponential of square matrices."""
    def inv(self, x: ArrayLike, /) -> Array:
        """The inverse."""
    def lstsq(self, a: ArrayLike, b: ArrayLike, rcond: float | None=None) -> tuple[Array, Array, Array, Array]:
        """Find the shortest `x` that brings ``a @ x`` closest to `b`, working in double precision."""
    def lu(self, a: ArrayLike, permute_l: builtins.bool=False, *, p_indices: builtins.bool=False) -> Any:
        """Factor matrices as ``p @ l @ u``: a permutation, a unit lower and an upper triangle."""
    def matmul(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Multiply matrices, or stacks of them that broadcast. A vector is a row or a column."""
    def matrix_norm(self, x: ArrayLike, /, *, keepdims: builtins.bool=False, ord: float | Literal['fro', 'nuc'] | None='fro') -> Array:
        """A matrix norm: "fro", "nuc", or of order 1, 2, inf or their negatives."""
    def matrix_power(self, x: ArrayLike, /, n: int) -> Array:
        """Raise to an integer power. Integer matrices stay integers, unless it is negative."""
    def matrix_rank(self, x: ArrayLike, /, tol: ArrayLike | None=None, hermitian: builtins.bool=False, *, rtol: ArrayLike | None=None) -> Array:
        """Count the singular values above `tol`, or above `rtol` times the largest."""
    def matrix_transpose(self, x: ArrayLike, /) -> Array:
        """Swap the last two axes."""
    def multi_dot(self, arrays: Sequence[ArrayLike]) -> Array:
        """Multiply two or more matrices, in the order that takes the fewest operations."""
    def norm(self, x: ArrayLike, ord: Order=None, axis: Axes | None=None, keepdims: builtins.bool=False) -> Array:
        """Compute a vector norm along one axis, or a matrix norm over two."""
    def outer(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The outer product of two vectors."""
    def pinv(self, x: ArrayLike, /, rcond: ArrayLike | None=None, hermitian: builtins.bool=False, *, rtol: ArrayLike | None=None) -> Array:
        """The pseudo-inverse, without singular values up to `rtol` (or `rcond`) times the largest."""
    def qr(self, x: ArrayLike, /, mode: Literal['reduced', 'complete', 'r']='reduced') -> Any:
        """Factor into orthonormal columns `Q` and an upper triangle `R`; with "r", give `R` alone."""
    def slogdet(self, x: ArrayLike, /) -> SlogdetResult:
        """The sign of the determinant, and the logarithm of its magnitude."""
    def solve(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Solve ``x1 @ result == x2``, where `x2` is one vector or a stack of matrices."""
    def solve_banded(self, l_and_u: tuple[int, int], ab: ArrayLike, b: ArrayLike) -> Array:
        """Solve ``a @ x == b`` for a banded matrix, with pivoting, in time linear in its size."""
    def solve_triangular(self, a: ArrayLike, b: ArrayLike, trans: int | str=0, lower: builtins.bool=False, unit_diagonal: builtins.bool=False) -> Array:
        """Solve ``a @ x == b``, reading only the upper, or lower, triangle of `a`."""
    def svd(self, x: ArrayLike, /, full_matrices: builtins.bool=True, compute_uv: builtins.bool=True, hermitian: builtins.bool=False) -> Any:
        """Factor into `U`, descending singular values `S` and `Vh`; without `compute_uv`, give `S`."""
    def svdvals(self, x: ArrayLike, /) -> Array:
        """The singular values, descending."""
    def tensordot(self, x1: ArrayLike, x2: ArrayLike, /, axes: int | Sequence[Axes]=2) -> Array:
        """Sum products over the last `axes` axes of `x1` and the first of `x2`, or over listed ones."""
    def trace(self, x: ArrayLike, /, offset: int=0, *, dtype: DTypeLike | None=None) -> Array:
        """The sum of the diagonal of each matrix, `offset` places above the main one."""
    def vecdot(self, x1: ArrayLike, x2: ArrayLike, /, axis: int=-1) -> Array:
        """The dot product along an axis, with `x1` conjugated. The other axes broadcast."""
    def vector_norm(self, x: ArrayLike, /, *, axis: Axes | None=None, keepdims: builtins.bool=False, ord: float=2) -> Array:
        """The norm of order `ord` over some axes; by default, over all."""

class Random(Protocol):
    __name__: str
    def choice(self, key: ArrayLike, a: ArrayLike, /, shape: Any=(), replace: builtins.bool=True, p: ArrayLike | None=None, axis: int=0) -> Array:
        """Draw slices of `a` along an axis, or values of ``arange(a)`` for an integer."""
    def default_rng(self, seed: Any=None, *, like: Array=None, xp: Any=None, device: Device=None) -> Generator:
        """Make a generator that holds a key and counts its calls, so it cannot be traced."""
    def exponential(self, key: ArrayLike, /, scale: ArrayLike=1.0, shape: Any=None, *, dtype: DTypeLike=None) -> Array:
        """Draw from the exponential distribution whose mean is `scale`."""
    def gamma(self, key: ArrayLike, /, a: ArrayLike, scale: ArrayLike=1.0, shape: Any=None, *, dtype: DTypeLike=None) -> Array:
        """Draw from the gamma distribution, whose shape is `a`."""
    def integers(self, key: ArrayLike, /, low: ArrayLike, high: ArrayLike | None=None, shape: Any=None, *, dtype: DTypeLike=None, endpoint: builtins.bool=False) -> Array:
        """Draw integers from `low` up to `high`, or from 0 up to `low`; by default in int64."""
    def key(self, seed: Any, /, *, like: Array=None, xp: Any=None, device: Device=None) -> Array:
        """Make a key, which is two uint32, from a non-negative integer or a 0-d array of one."""
    def normal(self, key: ArrayLike, /, shape: Any=(), *, dtype: DTypeLike=None) -> Array:
        """Draw from the standard normal distribution, by default in float64."""
    def permutation(self, key: ArrayLike, x: ArrayLike, /, axis: int=0) -> Array:
        """Shuffle the slices of `x` along an axis, or ``arange(x)`` for an integer."""
    def split(self, key: ArrayLike, n: int=2, /) -> Array:
        """Derive `n` keys, as rows, which are independent of one another and of the key's own draws."""
    def uniform(self, key: ArrayLike, /, low: ArrayLike=0.0, high: ArrayLike=1.0, shape: Any=None, *, dtype: DTypeLike=None) -> Array:
        """Draw evenly from `low` up to but not including `high`, by default in float64."""

class Special(Protocol):
    __name__: str
    def beta(self, a: Array, b: Array, /) -> Array:
        """Compute ``gamma(a) * gamma(b) / gamma(a + b)``."""
    def betainc(self, a: Array, b: Array, x: Array, /) -> Array:
        """Compute the regularised incomplete beta function: the beta distribution's CDF."""
    def betaincc(self, a: Array, b: Array, x: Array, /) -> Array:
        """Compute ``1 - betainc(a, b, x)``, which keeps its digits in the tail."""
    def betaincinv(self, a: Array, b: Array, y: Array, /) -> Array:
        """Find the `x` at which ``betainc(a, b, x)`` is `y`."""
    def betaln(self, a: Array, b: Array, /) -> Array:
        """Compute the logarithm of the size of `beta`, even where that underflows."""
    def binom(self, x: Array, y: Array, /) -> Array:
        """Compute the binomial coefficient of two real numbers. It is NaN for a negative whole `x`."""
    def boxcox(self, x: Array, lmbda: Array, /) -> Array:
        """Compute the Box-Cox transform, ``(x**lmbda - 1) / lmbda``, which is ``log(x)`` at 0."""
    def boxcox1p(self, x: Array, lmbda: Array, /) -> Array:
        """Compute ``boxcox(1 + x, lmbda)``, which keeps its digits for a small `x`."""
    def chdtr(self, v: Array, x: Array, /) -> Array:
        """Compute the distribution function of chi-squared with `v` degrees of freedom."""
    def chdtrc(self, v: Array, x: Array, /) -> Array:
        """Compute ``1 - chdtr(v, x)``, which keeps its digits in the tail."""
    def chdtri(self, v: Array, p: Array, /) -> Array:
        """Find the `x` at which ``chdtrc(v, x)`` is `p`."""
    def digamma(self, z: Array, /) -> Array:
        """Compute the derivative of `gammaln`."""
    def entr(self, x: Array, /) -> Array:
        """Compute ``-x * log(x)``, which is 0 at 0 and -inf below it."""
    def erf(self, z: Array, /) -> Array:
        """Compute the error function."""
    def erfc(self, x: Array, /) -> Array:
        """Compute ``1 - erf(x)``, which keeps its digits in the tail."""
    def erfcinv(self, y: Array, /) -> Array:
        """Invert `erfc`."""
    def erfcx(self, x: Array, /) -> Array:
        """Compute ``exp(x**2) * erfc(x)``, without overflow for a positive `x`."""
    def erfinv(self, y: Array, /) -> Array:
        """Invert `erf`."""
    def expit(self, x: ArrayLike, /) -> Array:
        """Compute the logistic function, as `xops.sigmoid` does."""
    def exprel(self, x: Array, /) -> Array:
        """Compute ``(exp(x) - 1) / x``, which is 1 at 0."""
    def factorial(self, n: ArrayLike, exact: builtins.bool=False) -> Array:
        """Compute ``gamma(n + 1)``, which is 0 for a negative `n`."""
    def fdtr(self, dfn: Array, dfd: Array, x: Array, /) -> Array:
        """Compute the distribution function of F with these degrees of freedom."""
    def fdtrc(self, dfn: Array, dfd: Array, x: Array, /) -> Array:
        """Compute ``1 - fdtr(dfn, dfd, x)``, which keeps its digits in the tail."""
    def gamma(self, z: Array, /) -> Array:
        """Compute the gamma function. It is NaN at the negative integers."""
    def gammainc(self, a: Array, x: Array, /) -> Array:
        """Compute the regularised lower incomplete gamma function: the gamma distribution's CDF."""
    def gammaincc(self, a: Array, x: Array, /) -> Array:
        """Compute ``1 - gammainc(a, x)``, which keeps its digits in the tail."""
    def gammainccinv(self, a: Array, y: Array, /) -> Array:
        """Find the `x` at which ``gammaincc(a, x)`` is `y`."""
    def gammaincinv(self, a: Array, y: Array, /) -> Array:
        """Find the `x` at which ``gammainc(a, x)`` is `y`."""
    def gammaln(self, x: Array, /) -> Array:
        """Compute the logarithm of the size of `gamma`, even where that overflows."""
    def gammasgn(self, x: Array, /) -> Array:
        """Give the sign of `gamma`."""
    def i0(self, x: ArrayLike) -> Array:
        """Compute the modified Bessel function of the first kind and order 0."""
    def i0e(self, x: Array, /) -> Array:
        """Compute ``exp(-abs(x)) * i0(x)``, without overflow."""
    def i1(self, x: Array, /) -> Array:
        """Compute the modified Bessel function of the first kind and order 1."""
    def i1e(self, x: Array, /) -> Array:
        """Compute ``exp(-abs(x)) * i1(x)``, without overflow."""
    def inv_boxcox(self, y: Array, lmbda: Array, /) -> Array:
        """Invert `boxcox`."""
    def j0(self, x: Array, /) -> Array:
        """Compute the Bessel function of the first kind and order 0."""
    def j1(self, x: Array, /) -> Array:
        """Compute the Bessel function of the first kind and order 1."""
    def k0(self, x: Array, /) -> Array:
        """Compute the modified Bessel function of the second kind and order 0."""
    def k1(self, x: Array, /) -> Array:
        """Compute the modified Bessel function of the second kind and order 1."""
    def kl_div(self, x: Array, y: Array, /) -> Array:
        """Compute ``rel_entr(x, y) - x + y``, which is never negative."""
    def log_expit(self, x: Array, /) -> Array:
        """Compute the logarithm of `expit`, even where that underflows or rounds to 1."""
    def log_ndtr(self, x: Array, /) -> Array:
        """Compute the logarithm of `ndtr`, even where that underflows or rounds to 1."""
    def log_softmax(self, x: ArrayLike, axis: Axes | None=None) -> Array:
        """Like `xops.log_softmax`, but by default over all axes."""
    def logit(self, x: ArrayLike, /) -> Array:
        """Compute ``log(x / (1 - x))``, the inverse of `sigmoid`. Outside 0 to 1 it is NaN."""
    def logsumexp(self, a: ArrayLike, axis: Axes | None=None, b: ArrayLike | None=None, keepdims: builtins.bool=False, return_sign: builtins.bool=False) -> Any:
        """Compute ``log(sum(b * exp(a)))`` without overflow, and accurately even close to zero."""
    def multigammaln(self, a: ArrayLike, d: int) -> Array:
        """Compute the logarithm of the gamma function in `d` dimensions, for ``a > (d - 1) / 2``."""
    def ndtr(self, x: Array, /) -> Array:
        """Compute the distribution function of the standard normal distribution."""
    def ndtri(self, p: Array, /) -> Array:
        """Invert `ndtr`: the quantiles of the standard normal distribution."""
    def ndtri_exp(self, y: Array, /) -> Array:
        """Invert `log_ndtr`."""
    def poch(self, z: Array, m: Array, /) -> Array:
        """Compute the rising factorial, ``gamma(z + m) / gamma(z)``."""
    def polygamma(self, n: ArrayLike, x: ArrayLike) -> Array:
        """Compute the derivative of order `n` of `digamma`."""
    def rel_entr(self, x: Array, y: Array, /) -> Array:
        """Compute ``x * log(x / y)``: 0 for ``x == 0 <= y``, and inf outside the domain."""
    def softmax(self, x: ArrayLike, axis: Axes | None=None) -> Array:
        """Like `xops.softmax`, but by default over all axes."""
    def stdtr(self, df: Array, t: Array, /) -> Array:
        """Compute the distribution function of Student's t with `df` degrees of freedom."""
    def stdtrit(self, df: Array, p: Array, /) -> Array:
        """Find the `t` at which ``stdtr(df, t)`` is `p`."""
    def xlog1py(self, x: Array, y: Array, /) -> Array:
        """Compute ``x * log1p(y)``, which is 0 wherever `x` is 0 and `y` is not NaN."""
    def xlogy(self, x: ArrayLike, y: ArrayLike, /) -> Array:
        """Compute ``x * log(y)``, which is 0 wherever `x` is 0 and `y` is not NaN."""
    def zeta(self, x: ArrayLike, q: ArrayLike | None=None) -> Array:
        """Compute Riemann's zeta function or, with `q`, Hurwitz's: the sum of ``(k + q)**-x``."""

class Namespace(Protocol):
    __name__: str
    @property
    def __array_api_version__(self) -> str: ...
    def __array_namespace_info__(self) -> Any:
        """Get the object that tells of the backend's capabilities, devices and dtypes."""
    def abs(self, x: ArrayLike, /) -> Array:
        """The absolute value; for complex numbers, the real magnitude."""
    def absolute(self, x: ArrayLike, /) -> Array:
        """The absolute value; for complex numbers, the real magnitude."""
    def acos(self, x: ArrayLike, /) -> Array:
        """The inverse cosine, in radians."""
    def acosh(self, x: ArrayLike, /) -> Array:
        """The inverse hyperbolic cosine."""
    def add(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 + x2``."""
    def all(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Test whether every element is true, or not zero."""
    def allclose(self, a: ArrayLike, b: ArrayLike, rtol: ArrayLike=1e-05, atol: ArrayLike=1e-08, equal_nan: builtins.bool=False) -> Array:
        """Test whether `isclose` holds everywhere. The answer is a 0-d array, not a Python bool."""
    def amax(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """The greatest of the elements and `initial`, or NaN if there is one."""
    def amin(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """The least of the elements and `initial`, or NaN if there is one."""
    def angle(self, z: ArrayLike, deg: builtins.bool=False) -> Array:
        """Find the angle from the positive real axis, from -pi to pi, or in degrees with `deg`."""
    def any(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Test whether some element is true, or not zero."""
    def append(self, arr: ArrayLike, values: ArrayLike, axis: int | None=None) -> Array:
        """Join `values` to the end of `arr` along an axis; by default, flatten both first."""
    def apply_along_axis(self, /, func1d: Callable[..., ArrayLike], axis: int, arr: ArrayLike, *args: Any, **kwargs: Any) -> Array:
        """Call ``func1d(line, *args, **kwargs)`` on each 1-d slice along an axis."""
    def apply_where(self, cond: ArrayLike, args: ArrayLike | tuple[ArrayLike, ...], f1: Callable[..., ArrayLike], f2: Callable[..., ArrayLike] | None=None, /, *, fill_value: ArrayLike | None=None, kwargs: Mapping[str, ArrayLike] | None=None) -> Array:
        """Compute ``f1(*args)`` where a condition holds, and ``f2(*args)`` or `fill_value` elsewhere."""
    def arange(self, start: float | None=None, stop: float | None=None, step: float | None=1, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Count from `start` up to, but not including, `stop`. Given one number, count from 0 to it."""
    def arccos(self, x: ArrayLike, /) -> Array:
        """The inverse cosine, in radians."""
    def arccosh(self, x: ArrayLike, /) -> Array:
        """The inverse hyperbolic cosine."""
    def arcsin(self, x: ArrayLike, /) -> Array:
        """The inverse sine, in radians."""
    def arcsinh(self, x: ArrayLike, /) -> Array:
        """The inverse hyperbolic sine."""
    def arctan(self, x: ArrayLike, /) -> Array:
        """The inverse tangent, in radians."""
    def arctan2(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The angle of the point ``(x2, x1)``, in radians from -pi to pi."""
    def arctanh(self, x: ArrayLike, /) -> Array:
        """The inverse hyperbolic tangent."""
    def argmax(self, x: ArrayLike, /, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """The index of the first greatest element along an axis; with None, in the flattened array."""
    def argmin(self, x: ArrayLike, /, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """The index of the first least element along an axis; with None, in the flattened array."""
    def argpartition(self, a: ArrayLike, kth: int | Sequence[int], axis: int | None=-1) -> Array:
        """Indices that would `partition` an array along an axis."""
    def argsort(self, x: ArrayLike, /, axis: int | None=-1, *, descending: builtins.bool=False, stable: builtins.bool=True, kind: str | None=None) -> Array:
        """The indices that would sort along an axis. If `stable`, equal elements keep their order."""
    def argwhere(self, a: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the indices of the elements that are not zero, one element to a row."""
    def around(self, a: ArrayLike, decimals: int=0) -> Array:
        """Round to a number of decimal places, which may be negative. Ties go to the even digit."""
    def array(self, object: ArrayLike, dtype: DTypeLike | None=None, *, copy: builtins.bool | None=True, ndmin: int=0, device: Device | None=None) -> Array:
        """Like `asarray`, but it copies by default, and adds leading axes until there are `ndmin`."""
    def array_equal(self, a1: ArrayLike, a2: ArrayLike, equal_nan: builtins.bool=False) -> Array:
        """Test whether two arrays have the same shape and exactly the same values, in any dtypes."""
    def array_split(self, ary: ArrayLike, indices_or_sections: Cuts, axis: int=0) -> list[Array]:
        """Cut as `split` does, but into any number of parts: the first ones may be longer by one."""
    def asanyarray(self, obj: ArrayLike, /, dtype: DTypeLike | None=None, *, device: Device | None=None, copy: builtins.bool | None=None) -> Array:
        """Make an array of this backend, without a copy where none is needed or asked for."""
    def asarray(self, obj: ArrayLike, /, dtype: DTypeLike | None=None, *, device: Device | None=None, copy: builtins.bool | None=None) -> Array:
        """Make an array of this backend, without a copy where none is needed or asked for."""
    def asarray_chkfinite(self, a: ArrayLike, dtype: DTypeLike | None=None) -> Array:
        """Convert to an array, and raise ValueError if it holds NaN or an infinity."""
    def asin(self, x: ArrayLike, /) -> Array:
        """The inverse sine, in radians."""
    def asinh(self, x: ArrayLike, /) -> Array:
        """The inverse hyperbolic sine."""
    def associative_scan(self, f: Callable[[Any, Any], Any], xs: Any, /, *, axis: int=0, reverse: builtins.bool=False) -> Any:
        """Accumulate an associative function along an axis, in linear work and logarithmic depth."""
    def astype(self, x: ArrayLike, /, dtype: DTypeLike, *, copy: builtins.bool=True, device: Device | None=None) -> Array:
        """Convert to a dtype. With ``copy=False``, an array that has it already is returned itself."""
    def at(self, x: ArrayLike, index: Any=..., /) -> At:
        """Read or update the elements that an index selects: ``at(x)[index]`` or ``at(x, index)``."""
    def atan(self, x: ArrayLike, /) -> Array:
        """The inverse tangent, in radians."""
    def atan2(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The angle of the point ``(x2, x1)``, in radians from -pi to pi."""
    def atanh(self, x: ArrayLike, /) -> Array:
        """The inverse hyperbolic tangent."""
    def atleast_1d(self, *arys: ArrayLike) -> Any:
        """View a scalar as a vector of one element, and leave other arrays as they are."""
    def atleast_2d(self, *arys: ArrayLike) -> Any:
        """View a scalar or a vector as one row, and leave other arrays as they are."""
    def atleast_3d(self, *arys: ArrayLike) -> Any:
        """View arrays with three axes or more: shape (n,) becomes (1, n, 1), and (m, n), (m, n, 1)."""
    def atleast_nd(self, x: ArrayLike, /, ndim: int) -> Array:
        """View an array with at least `ndim` axes, by putting axes of length 1 in front."""
    def average(self, a: ArrayLike, axis: Axes | None=None, weights: ArrayLike | None=None, returned: builtins.bool=False, *, keepdims: builtins.bool=False) -> Array | tuple[Array, Array]:
        """Take the weighted mean. Integers give float64."""
    def bartlett(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make the Bartlett window, a triangle with ends of 0. See `hanning` for arguments."""
    def bfill(self, x: ArrayLike, /, *, axis: int=-1, limit: int | None=None) -> Array:
        """Replace each NaN with the next number along an axis, at most `limit` places on."""
    @property
    def bfloat16(self) -> DType: ...
    def bincount(self, x: ArrayLike, /, weights: ArrayLike | None=None, minlength: int=0, *, size: int | None=None) -> Array:
        """Count how often each non-negative integer occurs, or add up its weights."""
    def bitwise_and(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 & x2``, for integers and bools."""
    def bitwise_count(self, x: ArrayLike, /) -> Array:
        """Count the 1 bits in the absolute value of each integer, as uint8."""
    def bitwise_invert(self, x: ArrayLike, /) -> Array:
        """Flip every bit of integers, or negate bools."""
    def bitwise_left_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 << x2``, for integers."""
    def bitwise_or(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 | x2``, for integers and bools."""
    def bitwise_right_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 >> x2``, for integers; a signed one keeps its sign."""
    def bitwise_xor(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 ^ x2``, for integers and bools."""
    def blackman(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make the Blackman window, a sum of two cosines. See `hanning` for arguments."""
    def block(self, arrays: Any) -> Array:
        """Assemble a new array from nested lists of blocks."""
    def block_diag(self, *xs: ArrayLike) -> Array:
        """Put matrices corner to corner along the diagonal of a matrix of zeros."""
    @property
    def bool(self) -> DType: ...
    def broadcast_arrays(self, *arrays: ArrayLike) -> tuple[Array, ...]:
        """Broadcast arrays to one shape, as views."""
    def broadcast_shapes(self, *shapes: int | Sequence[int]) -> Shape:
        """Get the shape that arrays of these shapes broadcast to."""
    def broadcast_to(self, x: ArrayLike, /, shape: int | Sequence[int]) -> Array:
        """Broadcast to a shape, as a view."""
    def can_cast(self, from_: DTypeLike | Array, to: DTypeLike) -> builtins.bool:
        """Tell whether the promotion rules lead from one dtype to another."""
    def cartesian_prod(self, *xs: ArrayLike) -> Array:
        """List every way of taking one element from each vector, a row each, the last varying fastest."""
    def cbrt(self, x: ArrayLike, /) -> Array:
        """Take the real cube root."""
    def cdist(self, x1: ArrayLike, x2: ArrayLike, /, p: float=2.0) -> Array:
        """Measure the distance from each row of `x1` to each row of `x2`."""
    def ceil(self, x: ArrayLike, /) -> Array:
        """Round up, keeping the dtype."""
    def choose(self, a: ArrayLike, choices: ArrayLike, *, mode: Literal['raise', 'wrap', 'clip']='raise') -> Array:
        """Take each element from the choice that `a` names there."""
    def clip(self, x: ArrayLike, /, min: ArrayLike | None=None, max: ArrayLike | None=None, *, a_min: ArrayLike | None=None, a_max: ArrayLike | None=None) -> Array:
        """Limit values to the range from `min` to `max`, which NumPy also calls `a_min` and `a_max`."""
    def column_stack(self, tup: Sequence[ArrayLike]) -> Array:
        """Join arrays along their second axis, taking each vector as a column."""
    @property
    def complex128(self) -> DType: ...
    @property
    def complex64(self) -> DType: ...
    def compress(self, condition: ArrayLike, a: ArrayLike, axis: int | None=None, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Keep the slices along an axis where a 1-d condition is true."""
    def concat(self, arrays: Sequence[ArrayLike], /, axis: int | None=0, *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays along an axis that they have; with None, flatten them first."""
    def concatenate(self, arrays: Sequence[ArrayLike], /, axis: int | None=0, *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays along an axis that they have; with None, flatten them first."""
    def cond(self, test: ArrayLike, if_true: Callable[..., Any], if_false: Callable[..., Any], *operands: Any) -> Any:
        """Call one of two functions, as `test` says, also where its value is traced or lazy."""
    def conj(self, x: ArrayLike, /) -> Array:
        """The complex conjugate."""
    def conjugate(self, x: ArrayLike, /) -> Array:
        """The complex conjugate."""
    def convolve(self, a: ArrayLike, v: ArrayLike, mode: Mode='full') -> Array:
        """Convolve two sequences: element ``k`` is the sum of ``a[i] * v[k - i]``."""
    def convolve_nd(self, input: ArrayLike, weights: ArrayLike, mode: str='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Like `correlate_nd` with the weights reversed, as `scipy.ndimage.convolve` is."""
    def copy(self, a: ArrayLike) -> Array:
        """Make a copy that shares no memory with `a`. Gradients flow through it."""
    def copysign(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The magnitude of `x1` with the sign bit of `x2`."""
    def corrcoef(self, x: ArrayLike, y: ArrayLike | None=None, rowvar: builtins.bool=True, *, dtype: DTypeLike | None=None, axis: int | None=None) -> Array:
        """Take Pearson's correlation of each pair of variables, which are given as for `cov`."""
    def correlate(self, a: ArrayLike, v: ArrayLike, mode: Mode='valid') -> Array:
        """Cross-correlate two sequences: lag ``k`` gives the sum of ``a[i + k] * conj(v[i])``."""
    def correlate_nd(self, input: ArrayLike, weights: ArrayLike, mode: str='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Sum each element's neighbours with weights, as `scipy.ndimage.correlate` does."""
    def cos(self, x: ArrayLike, /) -> Array:
        """The cosine of an angle in radians."""
    def cosh(self, x: ArrayLike, /) -> Array:
        """The hyperbolic cosine."""
    def count_nonzero(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Count the elements that are true, or not zero."""
    def cov(self, m: ArrayLike, y: ArrayLike | None=None, rowvar: builtins.bool=True, bias: builtins.bool=False, ddof: float | None=None, fweights: ArrayLike | None=None, aweights: ArrayLike | None=None, *, dtype: DTypeLike | None=None, axis: int | None=None, correction: float | None=None) -> Array:
        """Estimate the covariance of each pair of variables."""
    def cross(self, a: ArrayLike, b: ArrayLike, axisa: int=-1, axisb: int=-1, axisc: int=-1, axis: int | None=None) -> Array:
        """Take the cross products of 3-vectors. The other axes broadcast."""
    def cummax(self, x: ArrayLike, /, axis: int=-1) -> Selected:
        """Find the largest element so far along an axis, as a named tuple ``(values, indices)``."""
    def cummin(self, x: ArrayLike, /, axis: int=-1) -> Selected:
        """Find the smallest element so far along an axis, as a named tuple ``(values, indices)``."""
    def cumprod(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Like `cumulative_prod`, but with no axis it runs over the flattened array."""
    def cumsum(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Like `cumulative_sum`, but with no axis it runs over the flattened array."""
    def cumulative_prod(self, x: ArrayLike, /, axis: int | None=None, dtype: DTypeLike | None=None, *, include_initial: builtins.bool=False) -> Array:
        """The running product along an axis, which only a vector may leave out."""
    def cumulative_sum(self, x: ArrayLike, /, axis: int | None=None, dtype: DTypeLike | None=None, *, include_initial: builtins.bool=False) -> Array:
        """The running sum along an axis, which only a vector may leave out."""
    def cumulative_trapezoid(self, y: ArrayLike, x: ArrayLike | None=None, dx: ArrayLike=1.0, axis: int=-1, initial: float | None=None) -> Array:
        """Integrate `y` by the trapezoidal rule, up to each of its points along an axis."""
    def deg2rad(self, x: ArrayLike, /) -> Array:
        """Convert degrees to radians."""
    def degrees(self, x: ArrayLike, /) -> Array:
        """Convert radians to degrees."""
    def delete(self, arr: ArrayLike, obj: Any, axis: int | None=None) -> Array:
        """Make a new array without the slices at given indices."""
    def diag(self, v: ArrayLike, k: int=0) -> Array:
        """Put a vector on diagonal `k` of a matrix of zeros, or take that diagonal from a matrix."""
    def diag_embed(self, x: ArrayLike, /, offset: int=0, axis1: int=-2, axis2: int=-1) -> Array:
        """Turn the last axis of `x` into the diagonals of square planes of zeros."""
    def diag_indices(self, n: int, ndim: int=2, *, device: Device=None, xp: Any=None, like: Array=None) -> tuple[Array, ...]:
        """Make the index of the main diagonal of an array with `ndim` axes of length `n`."""
    def diag_indices_from(self, arr: ArrayLike) -> tuple[Array, ...]:
        """Make the index of the main diagonal of an array whose two or more axes are equally long."""
    def diagflat(self, v: ArrayLike, k: int=0) -> Array:
        """Put all the elements of `v`, flattened, on diagonal `k` of a matrix of zeros."""
    def diagonal(self, x: ArrayLike, /, offset: int=0, axis1: int=0, axis2: int=1) -> Array:
        """Take the diagonals of the planes spanned by two axes."""
    def diagonal_scatter(self, x: ArrayLike, values: ArrayLike, /, offset: int=0, axis1: int=0, axis2: int=1) -> Array:
        """Replace the elements that `diagonal` would take, in a copy of `x`."""
    def diff(self, x: ArrayLike, /, n: int=1, axis: int=-1, prepend: ArrayLike | None=None, append: ArrayLike | None=None) -> Array:
        """Take the differences of neighbouring elements along an axis, `n` times over."""
    def digitize(self, x: ArrayLike, bins: ArrayLike, right: builtins.bool=False) -> Array:
        """Find the bin of each value: ``i`` where ``bins[i - 1] <= x < bins[i]``."""
    def divide(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 / x2``, in a floating dtype."""
    def divmod(self, x1: ArrayLike, x2: ArrayLike, /) -> tuple[Array, Array]:
        """Find the quotient, rounded down, and the remainder, which has the sign of `x2`."""
    def dot(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Sum products over the last axis of `a` and the second-to-last, or only, axis of `b`."""
    def dsplit(self, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
        """Cut as `split` does, along the third axis."""
    def dstack(self, tup: Sequence[ArrayLike]) -> Array:
        """Join arrays along their third axis, adding axes as `atleast_3d` does."""
    @property
    def e(self) -> float: ...
    def ediff1d(self, ary: ArrayLike, to_end: ArrayLike | None=None, to_begin: ArrayLike | None=None) -> Array:
        """Take the differences of neighbours in a flattened array, as `diff` does."""
    def einsum(self, *operands: Any, dtype: DTypeLike | None=None, optimize: Any=False) -> Array:
        """Sum products of the operands' elements, as Einstein's notation describes."""
    def empty(self, shape: ShapeLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array without setting its values."""
    def empty_like(self, x: ArrayLike, /, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Like `empty`, with the shape, dtype and device of `x` as defaults."""
    def equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 == x2``."""
    def ewm_mean(self, x: ArrayLike, alpha: ArrayLike, /, *, axis: int=-1, adjust: builtins.bool=True) -> Array:
        """Compute the exponentially weighted moving mean along an axis, as pandas does."""
    def exp(self, x: ArrayLike, /) -> Array:
        """``e**x``."""
    def exp2(self, x: ArrayLike, /) -> Array:
        """Raise two to the power `x`."""
    def expand_dims(self, x: ArrayLike, /, axis: Axes=0) -> Array:
        """Insert axes of length 1, at positions counted in the result."""
    def expm1(self, x: ArrayLike, /) -> Array:
        """``exp(x) - 1``, accurate near zero."""
    def extract(self, condition: ArrayLike, arr: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Keep the elements where a condition is true: `compress`, with both arguments flattened."""
    def eye(self, N: int, M: int | None=None, k: int=0, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make `N` rows and `M` columns (by default `N`) of zeros, with ones on diagonal `k`."""
    def fabs(self, x: ArrayLike, /) -> Array:
        """The absolute value of real numbers, as floats."""
    def ffill(self, x: ArrayLike, /, *, axis: int=-1, limit: int | None=None) -> Array:
        """Replace each NaN with the latest number along an axis, at most `limit` places back."""
    @property
    def fft(self) -> Fft: ...
    def fill_diagonal(self, x: ArrayLike, value: ArrayLike, /, wrap: builtins.bool=False, *, inplace: Literal[False]) -> Array:
        """Fill the main diagonal of a copy of `x`."""
    def finfo(self, type: DTypeLike | Array, /) -> FloatInfo:
        """Get the limits of a floating dtype; for a complex one, those of its parts."""
    def flatnonzero(self, a: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the row-major positions of the elements that are not zero."""
    def flip(self, x: ArrayLike, /, axis: Axes | None=None) -> Array:
        """Reverse the order of elements along axes."""
    def fliplr(self, m: ArrayLike) -> Array:
        """Reverse the second axis: the columns of a matrix. A view on NumPy, and a copy on PyTorch."""
    def flipud(self, m: ArrayLike) -> Array:
        """Reverse the first axis: the rows of a matrix. A view on NumPy, and a copy on PyTorch."""
    @property
    def float16(self) -> DType: ...
    @property
    def float32(self) -> DType: ...
    @property
    def float64(self) -> DType: ...
    def float_power(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Raise `x1` to the power `x2` in the widest floating dtype, whatever their own."""
    def floor(self, x: ArrayLike, /) -> Array:
        """Round down, keeping the dtype."""
    def floor_divide(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 / x2`` rounded down, in the operands' dtype."""
    def fmax(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Take the greater of each pair, passing over NaN unless both are NaN."""
    def fmin(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Take the lesser of each pair, passing over NaN unless both are NaN."""
    def fmod(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the remainder of a division that rounds towards zero. It has the sign of `x1`."""
    def frexp(self, x: ArrayLike, /) -> tuple[Array, Array]:
        """Split into a mantissa, from 0.5 up to 1 in size, and an int32 exponent of two."""
    def from_dlpack(self, x: Any, /, *, device: Device | None=None, copy: builtins.bool | None=None) -> Array:
        """Make an array of this backend from any object that exports its memory by DLPack."""
    def full(self, shape: ShapeLike, fill_value: ArrayLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array filled with a scalar, or with an array that broadcasts to `shape`."""
    def full_like(self, x: ArrayLike, /, fill_value: ArrayLike, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Like `full`, with the shape, dtype and device of `x` as defaults."""
    def gaussian_filter(self, input: ArrayLike, sigma: ArrayLike, order: int | Sequence[int]=0, mode: str | Sequence[str]='reflect', cval: ArrayLike=0.0, truncate: float=4.0, *, radius: int | Sequence[int | None] | None=None, axes: Axes | None=None) -> Array:
        """Convolve with a Gaussian or its derivatives, as `scipy.ndimage.gaussian_filter` does."""
    def gcd(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the greatest common divisor of integers, ignoring their signs."""
    def geomspace(self, start: ArrayLike, stop: ArrayLike, num: int | Array=50, endpoint: builtins.bool=True, dtype: DTypeLike | None=None, axis: int=0, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Sample from `start` to `stop`, each sample a constant multiple of the one before."""
    def gradient(self, f: ArrayLike, *varargs: ArrayLike, axis: Axes | None=None, edge_order: int=1) -> Array | tuple[Array, ...]:
        """Estimate derivatives from samples, to second order except perhaps at the ends."""
    def greater(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 > x2``."""
    def greater_equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 >= x2``."""
    def hamming(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make the Hamming window, a raised cosine with ends of 0.08. See `hanning` for arguments."""
    def hanning(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make the Hann window: one period of a cosine, raised to run from 0 to 1 and back."""
    def heaviside(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Step from 0, where `x1` is negative, to 1, where it is positive. At zero, give `x2`."""
    def histogram(self, a: ArrayLike, bins: int | str | ArrayLike=10, range: ArrayLike | None=None, density: builtins.bool | None=None, weights: ArrayLike | None=None) -> tuple[Array, Array]:
        """Count the values that fall in each bin."""
    def histogram2d(self, x: ArrayLike, y: ArrayLike, bins: Any=10, range: Any=None, density: builtins.bool | None=None, weights: ArrayLike | None=None) -> tuple[Array, Array, Array]:
        """Count the points ``(x[i], y[i])`` that fall in each cell of a grid, as `histogramdd` does."""
    def histogram_bin_edges(self, a: ArrayLike, bins: int | str | ArrayLike=10, range: ArrayLike | None=None, weights: ArrayLike | None=None) -> Array:
        """Find the edges that `histogram` would use, given the same arguments."""
    def histogramdd(self, sample: ArrayLike, bins: Any=10, range: Any=None, density: builtins.bool | None=None, weights: ArrayLike | None=None) -> tuple[Array, list[Array]]:
        """Count the points that fall in each cell of a grid, with bins as in `histogram`."""
    def hsplit(self, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
        """Cut as `split` does, along the second axis, or the only one."""
    def hstack(self, tup: Sequence[ArrayLike], *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays side by side: along their second axis, or end to end if they are vectors."""
    def hypot(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``sqrt(x1**2 + x2**2)``, without overflow on the way."""
    def i0(self, x: ArrayLike) -> Array:
        """Compute the modified Bessel function of the first kind and order 0."""
    def identity(self, n: int, dtype: DTypeLike | None=None, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make the identity matrix with `n` rows, by default in the backend's default float."""
    def iinfo(self, type: DTypeLike | Array, /) -> IntegerInfo:
        """Get the limits of an integer dtype."""
    def imag(self, x: ArrayLike, /) -> Array:
        """The imaginary part."""
    def indices(self, dimensions: Sequence[int], dtype: DTypeLike=..., sparse: builtins.bool=False, *, device: Device=None, xp: Any=None, like: Array=None) -> Array | tuple[Array, ...]:
        """Make the indices of every element of a grid: slice ``i`` holds those along axis ``i``."""
    @property
    def inf(self) -> float: ...
    def inner(self, a: ArrayLike, b: ArrayLike, /) -> Array:
        """Sum products over the last axes of `a` and `b`, conjugating neither."""
    def insert(self, arr: ArrayLike, obj: Any, values: ArrayLike, axis: int | None=None) -> Array:
        """Make a new array with `values` inserted before given indices."""
    @property
    def int16(self) -> DType: ...
    @property
    def int32(self) -> DType: ...
    @property
    def int64(self) -> DType: ...
    @property
    def int8(self) -> DType: ...
    def interp(self, x: ArrayLike, xp: ArrayLike, fp: ArrayLike, left: ArrayLike | None=None, right: ArrayLike | None=None, period: ArrayLike | None=None) -> Array:
        """Evaluate at `x` the broken line through the points ``(xp[i], fp[i])``."""
    def intersect1d(self, ar1: ArrayLike, ar2: ArrayLike, assume_unique: builtins.bool=False, return_indices: builtins.bool=False, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Any:
        """The distinct values that are in both arrays, in ascending order and the promoted dtype."""
    def invert(self, x: ArrayLike, /) -> Array:
        """Flip every bit of integers, or negate bools."""
    def isclose(self, a: ArrayLike, b: ArrayLike, rtol: ArrayLike=1e-05, atol: ArrayLike=1e-08, equal_nan: builtins.bool=False) -> Array:
        """Test whether ``abs(a - b) <= atol + rtol * abs(b)``, element by element."""
    def iscomplex(self, x: ArrayLike) -> Array:
        """Test whether each imaginary part is other than zero."""
    def iscomplexobj(self, x: ArrayLike) -> builtins.bool:
        """Tell whether the dtype is complex, whatever the values."""
    def isdtype(self, dtype: DTypeLike, kind: DTypeLike | tuple[DTypeLike, ...]) -> builtins.bool:
        """Tell whether a dtype is of a kind, or of any in a tuple."""
    def isfinite(self, x: ArrayLike, /) -> Array:
        """Test for being neither infinite nor NaN."""
    def isin(self, x1: ArrayLike, x2: ArrayLike, /, assume_unique: builtins.bool=False, invert: builtins.bool=False) -> Array:
        """Test whether each element of `x1` equals some element of `x2`."""
    def isinf(self, x: ArrayLike, /) -> Array:
        """Test for infinity of either sign."""
    def isnan(self, x: ArrayLike, /) -> Array:
        """Test for NaN."""
    def isneginf(self, x: ArrayLike) -> Array:
        """Test for negative infinity. Complex input is refused."""
    def isposinf(self, x: ArrayLike) -> Array:
        """Test for positive infinity. Complex input is refused."""
    def isreal(self, x: ArrayLike) -> Array:
        """Test whether each imaginary part is zero."""
    def isrealobj(self, x: ArrayLike) -> builtins.bool:
        """Tell whether the dtype is other than complex, whatever the values."""
    def ix_(self, *args: ArrayLike) -> tuple[Array, ...]:
        """Shape 1-d sequences so that, as an index, they select their whole cross product."""
    def kaiser(self, M: float, beta: ArrayLike, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make the Kaiser window, which narrows from a rectangle as the scalar `beta` grows from 0."""
    def kron(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Form the Kronecker product: a block for each element of `a`, which is that times `b`."""
    def kthvalue(self, x: ArrayLike, k: int, /, axis: int=-1, *, keepdims: builtins.bool=False) -> Selected:
        """The `k`-th smallest element along an axis, counting from 1, and the first index that has it."""
    def lcm(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the least common multiple of integers, ignoring their signs. Too large a one wraps."""
    def ldexp(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Multiply `x1` by two to the integer power `x2`, even if that power alone would overflow."""
    def left_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 << x2``, for integers."""
    def lerp(self, start: ArrayLike, end: ArrayLike, weight: ArrayLike, /) -> Array:
        """Interpolate linearly: ``start + weight * (end - start)``."""
    def less(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 < x2``."""
    def less_equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 <= x2``."""
    def lexsort(self, keys: Sequence[ArrayLike] | Array, axis: int=-1) -> Array:
        """The indices that sort by the last key, then by the one before it, and so on."""
    def lfilter(self, b: ArrayLike, a: ArrayLike, x: ArrayLike, axis: int=-1, zi: ArrayLike | None=None) -> Any:
        """Filter along an axis, as `scipy.signal.lfilter` does: ``convolve(a, y) == convolve(b, x)``."""
    @property
    def linalg(self) -> Linalg: ...
    def linear_recurrence(self, a: ArrayLike, b: ArrayLike, /, *, axis: int=-1, initial: ArrayLike | None=None) -> Array:
        """Compute ``y[t] = a[t] * y[t - 1] + b[t]`` along an axis, in logarithmic depth."""
    def linspace(self, start: ArrayLike, stop: ArrayLike, num: int=50, endpoint: builtins.bool=True, retstep: builtins.bool=False, dtype: DTypeLike | None=None, axis: int=0, *, device: Device | None=None) -> Any:
        """Make `num` evenly spaced values from `start` to `stop`."""
    def log(self, x: ArrayLike, /) -> Array:
        """The natural logarithm."""
    def log10(self, x: ArrayLike, /) -> Array:
        """The logarithm to base 10."""
    def log1p(self, x: ArrayLike, /) -> Array:
        """``log(1 + x)``, accurate near zero."""
    def log2(self, x: ArrayLike, /) -> Array:
        """The logarithm to base 2."""
    def log_softmax(self, x: ArrayLike, /, axis: Axes | None=-1) -> Array:
        """Compute the logarithm of `softmax`, even where that underflows."""
    def logaddexp(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``log(exp(x1) + exp(x2))``, without overflow on the way."""
    def logaddexp2(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``log2(2**x1 + 2**x2)`` without overflow."""
    def logcumsumexp(self, x: ArrayLike, /, axis: int=-1) -> Array:
        """Compute ``log(cumsum(exp(x)))`` along an axis, with no overflow or underflow on the way."""
    def logical_and(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test whether both are true."""
    def logical_not(self, x: ArrayLike, /) -> Array:
        """Test for being false, or zero."""
    def logical_or(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test whether either is true."""
    def logical_xor(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test whether exactly one is true."""
    def logit(self, x: ArrayLike, /) -> Array:
        """Compute ``log(x / (1 - x))``, the inverse of `sigmoid`. Outside 0 to 1 it is NaN."""
    def logspace(self, start: ArrayLike, stop: ArrayLike, num: int | Array=50, endpoint: builtins.bool=True, base: ArrayLike=10.0, dtype: DTypeLike | None=None, axis: int=0, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Raise `base` to evenly spaced exponents."""
    def logsumexp(self, a: ArrayLike, axis: Axes | None=None, b: ArrayLike | None=None, keepdims: builtins.bool=False, return_sign: builtins.bool=False) -> Any:
        """Compute ``log(sum(b * exp(a)))`` without overflow, and accurately even close to zero."""
    def map_coordinates(self, input: ArrayLike, coordinates: ArrayLike, order: int, mode: str='constant', cval: ArrayLike=0.0) -> Array:
        """Interpolate an array at fractional indices, as `scipy.ndimage.map_coordinates` does."""
    def matmul(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Multiply matrices, or stacks of them that broadcast. A vector is a row or a column."""
    def matrix_transpose(self, x: ArrayLike, /) -> Array:
        """Swap the last two axes."""
    def matvec(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Multiply matrices, on the last two axes, by vectors, on the last. Other axes broadcast."""
    def max(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """The greatest of the elements and `initial`, or NaN if there is one."""
    def maximum(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The greater of each pair, or NaN if it holds one."""
    def mean(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """The arithmetic mean. Integers add up in the widest float, and give the default one."""
    def median(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Take the middle element in sorted order, or the mean of the middle two."""
    def median_filter(self, input: ArrayLike, size: int | Sequence[int] | None=None, footprint: ArrayLike | None=None, mode: str='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Take the median around each element, as `scipy.ndimage.median_filter` does."""
    def meshgrid(self, *arrays: ArrayLike, indexing: Literal['xy', 'ij']='xy', sparse: builtins.bool=False, copy: builtins.bool | None=None) -> tuple[Array, ...]:
        """Make a coordinate array for each of several vectors."""
    def min(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """The least of the elements and `initial`, or NaN if there is one."""
    def minimum(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The lesser of each pair, or NaN if it holds one."""
    def mod(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """What `floor_divide` leaves over, with the sign of `x2`."""
    def mode(self, x: ArrayLike, /, axis: int=-1, *, keepdims: builtins.bool=False) -> Selected:
        """The smallest of the commonest values along an axis, and the first index that has it."""
    def modf(self, x: ArrayLike, /) -> tuple[Array, Array]:
        """Split into the fractional part and the whole part, both with the sign of `x`."""
    def moveaxis(self, x: ArrayLike, /, source: Axes, destination: Axes) -> Array:
        """Move axes to new positions, keeping the order of the others."""
    def multiply(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 * x2``."""
    @property
    def nan(self) -> float: ...
    def nan_to_num(self, x: ArrayLike, copy: builtins.bool=True, nan: ArrayLike=0.0, posinf: ArrayLike | None=None, neginf: ArrayLike | None=None) -> Array:
        """Replace NaN and infinities. Real and imaginary parts are treated apart."""
    def nanargmax(self, a: ArrayLike, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """As `nanargmin`, for the greatest. Its check also waits for a GPU."""
    def nanargmin(self, a: ArrayLike, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Find the first index of the least element, passing over NaN. With no axis, it is flat."""
    def nancumprod(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Take running products, counting NaN as 1. With no axis, `a` is flattened."""
    def nancumsum(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Take running sums, counting NaN as 0. With no axis, `a` is flattened."""
    def nanmax(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """As `nanmin`, for the greatest."""
    def nanmean(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Take the mean of the elements that `where` selects and that are not NaN."""
    def nanmedian(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """As `median`, of the elements that are not NaN. A slice with none gives NaN."""
    def nanmin(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the least of `initial` and the elements that `where` selects, passing over NaN."""
    def nanpercentile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """As `nanquantile`, with `q` from 0 to 100."""
    def nanprod(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Multiply `initial` and the elements that `where` selects, counting NaN as 1."""
    def nanquantile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """As `quantile`, of the elements that are not NaN. A slice with none gives NaN."""
    def nanstd(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None, mean: ArrayLike | None=None, correction: float | None=None) -> Array:
        """Take the square root of `nanvar`. Where that is 0, so is the gradient."""
    def nansum(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Add `initial` and the elements that `where` selects, counting NaN as 0."""
    def nanvar(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None, mean: ArrayLike | None=None, correction: float | None=None) -> Array:
        """Take the variance of the elements that `where` selects and that are not NaN."""
    def ndim(self, a: ArrayLike) -> int:
        """Count the axes of an array, of nested lists or of a scalar."""
    def negative(self, x: ArrayLike, /) -> Array:
        """``-x``; unsigned integers wrap."""
    @property
    def newaxis(self) -> None: ...
    def nextafter(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """The float next to `x1` in the direction of `x2`."""
    def nonzero(self, x: ArrayLike, /) -> tuple[Array, ...]:
        """The indices of the elements that are true or not zero, as one array for each axis."""
    def not_equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 != x2``."""
    def nunique(self, x: ArrayLike, /) -> Array:
        """How many distinct elements there are, as a 0-d array. Each NaN counts."""
    def one_hot(self, x: ArrayLike, /, num_classes: int, *, dtype: DTypeLike | None=None, axis: int=-1) -> Array:
        """Turn each class index into a vector that is 1 at that index and 0 elsewhere."""
    def ones(self, shape: ShapeLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array of ones."""
    def ones_like(self, x: ArrayLike, /, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Like `ones`, with the shape, dtype and device of `x` as defaults."""
    def outer(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Multiply each element of `a` by each of `b`. Unlike ``linalg.outer``, it flattens both."""
    def packbits(self, a: ArrayLike, /, axis: int | None=None, bitorder: Literal['big', 'little']='big') -> Array:
        """Pack each run of eight bools or integers into a uint8, with a 1 bit for each non-zero."""
    def pad(self, /, array: ArrayLike, pad_width: Any, mode: str | Callable[..., Any]='constant', **kwargs: Any) -> Array:
        """Add elements at both ends of each axis."""
    def partition(self, a: ArrayLike, kth: int | Sequence[int], axis: int | None=-1) -> Array:
        """Put the elements of the ranks `kth` where sorting would, with none greater before them."""
    def percentile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """As `quantile`, with `q` from 0 to 100."""
    def permute_dims(self, x: ArrayLike, /, axes: Sequence[int] | None=None) -> Array:
        """Put the axes in a new order; by default, reverse them."""
    @property
    def pi(self) -> float: ...
    def poly(self, seq_of_zeros: ArrayLike) -> Array:
        """Find the monic polynomial with given roots, or the characteristic polynomial of a matrix."""
    def polyadd(self, a1: ArrayLike, a2: ArrayLike) -> Array:
        """Add two polynomials, given by their coefficients with the highest power first."""
    def polyder(self, p: ArrayLike, m: int=1) -> Array:
        """Differentiate a polynomial `m` times. Integers and bools give the widest integer."""
    def polydiv(self, u: ArrayLike, v: ArrayLike) -> tuple[Array, Array]:
        """Divide the polynomial `u` by `v`, whose first coefficient must not be zero."""
    def polyfit(self, x: ArrayLike, y: ArrayLike, deg: int, rcond: float | None=None, full: builtins.bool=False, w: ArrayLike | None=None, cov: builtins.bool | Literal['unscaled']=False) -> Any:
        """Fit a polynomial to points by least squares, working in double precision."""
    def polyint(self, p: ArrayLike, m: int=1, k: ArrayLike | None=None) -> Array:
        """Integrate a polynomial `m` times, which makes its coefficients floating."""
    def polymul(self, a1: ArrayLike, a2: ArrayLike) -> Array:
        """Multiply two polynomials."""
    def polysub(self, a1: ArrayLike, a2: ArrayLike) -> Array:
        """Subtract the second polynomial from the first."""
    def polyval(self, p: ArrayLike, x: ArrayLike) -> Array:
        """Evaluate a polynomial at `x`, by Horner's rule."""
    def positive(self, x: ArrayLike, /) -> Array:
        """``+x``."""
    def pow(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 ** x2``."""
    def power(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 ** x2``."""
    def prod(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Multiply elements, starting from `initial`. Narrow integers widen, as in `sum`."""
    def ptp(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Take the range, "peak to peak": the greatest element less the least."""
    def put_along_axis(self, x: ArrayLike, indices: ArrayLike, values: ArrayLike, /, axis: int | None, *, inplace: Literal[False]) -> Array:
        """Put values into a copy of `x`, at the places from which `take_along_axis` would take them."""
    def quantile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """Estimate the values below which the shares `q` of the elements lie."""
    def rad2deg(self, x: ArrayLike, /) -> Array:
        """Convert radians to degrees."""
    def radians(self, x: ArrayLike, /) -> Array:
        """Convert degrees to radians."""
    @property
    def random(self) -> Random: ...
    def rankdata(self, a: ArrayLike, method: Literal['average', 'min', 'max', 'dense', 'ordinal']='average', *, axis: int | None=None, nan_policy: Literal['propagate', 'omit', 'raise']='propagate') -> Array:
        """The rank of each element, counting from 1, as in SciPy."""
    def ravel(self, a: ArrayLike) -> Array:
        """Flatten to one axis, in row-major order. A view where the memory layout allows."""
    def ravel_multi_index(self, multi_index: ArrayLike, dims: Sequence[int], mode: str | Sequence[str]='raise') -> Array:
        """Turn indices, one array for each axis, into row-major positions in a shape."""
    def real(self, x: ArrayLike, /) -> Array:
        """The real part."""
    def real_if_close(self, a: ArrayLike, tol: float=100) -> Array:
        """Drop the imaginary parts if every one of them is smaller than a tolerance."""
    def reciprocal(self, x: ArrayLike, /) -> Array:
        """``1 / x``, in a floating dtype."""
    def remainder(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """What `floor_divide` leaves over, with the sign of `x2`."""
    def repeat(self, x: ArrayLike, /, repeats: ArrayLike, axis: int | None=None) -> Array:
        """Repeat each element along an axis, by one count or by its own; with None, flatten first."""
    def reshape(self, x: ArrayLike, /, shape: int | Sequence[int], *, copy: builtins.bool | None=None) -> Array:
        """Give the elements a new shape, in which one length may be -1. A view where possible."""
    def resize(self, a: ArrayLike, new_shape: int | Sequence[int]) -> Array:
        """Fill a new array with the elements of `a` in order, starting again when they run out."""
    def result_type(self, *arrays_and_dtypes: ArrayLike | DTypeLike) -> DType:
        """Get the dtype that arrays, dtypes and weak Python scalars promote to."""
    def right_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 >> x2``, for integers; a signed one keeps its sign."""
    def rint(self, x: ArrayLike, /) -> Array:
        """Round to the nearest whole number, as a float. Ties go to the even one."""
    def roll(self, x: ArrayLike, /, shift: int | Sequence[int], axis: Axes | None=None) -> Array:
        """Shift elements along axes, wrapping round at the end; with None, as if flattened."""
    def rollaxis(self, a: ArrayLike, axis: int, start: int=0) -> Array:
        """Move an axis to just before the one now at `start`, as a view."""
    def rolling_quantile(self, x: ArrayLike, window: int, q: ArrayLike, /, *, axis: int=-1, min_count: int | None=None, center: builtins.bool=False, method: str='linear') -> Array:
        """Compute quantiles of the windows of `rolling_reduce`, by any method of `quantile`."""
    def rolling_reduce(self, x: ArrayLike, window: int, /, reduce: Literal['sum', 'mean', 'var', 'std', 'min', 'max', 'median'], *, axis: int=-1, min_count: int | None=None, center: builtins.bool=False, ddof: int=0) -> Array:
        """Reduce the `window` elements that end at each position along an axis, skipping NaN."""
    def roots(self, p: ArrayLike) -> Array:
        """Find the roots of a polynomial, as the eigenvalues of its companion matrix."""
    def rot90(self, m: ArrayLike, k: int=1, axes: Sequence[int]=(0, 1)) -> Array:
        """Rotate by `k` quarter turns, from the first of two axes towards the second."""
    def round(self, x: ArrayLike, /, decimals: int=0) -> Array:
        """Round to a number of decimal places, which may be negative. Ties go to the even digit."""
    def scan(self, f: Callable[[Any, Any], tuple[Any, Any]], init: Any, xs: Any=None, *, length: int | None=None, reverse: builtins.bool=False) -> tuple[Any, Any]:
        """Take a step for each slice of `xs`, carrying a state, and stack what the steps give."""
    def scatter(self, x: ArrayLike, indices: ArrayLike, values: ArrayLike, /, *, axis: int=0, reduce: Literal['set', 'sum', 'prod', 'min', 'max']='set') -> Array:
        """Combine values into a copy of `x`, at indices along an axis."""
    def searchsorted(self, x1: ArrayLike, /, v: ArrayLike, side: Literal['left', 'right']='left', sorter: ArrayLike | None=None) -> Array:
        """Find where the values `v` would go in the sorted vector `x1`, before or after equal ones."""
    def segment_quantile(self, x: ArrayLike, ids: ArrayLike, q: ArrayLike, /, *, num_segments: int | None=None, axis: int=0, method: str='linear') -> Array:
        """Take quantiles over the slices of `x` that share an id."""
    def segment_reduce(self, x: ArrayLike, ids: ArrayLike, /, reduce: Literal['sum', 'prod', 'mean', 'min', 'max'], *, num_segments: int | None=None, axis: int=0, fill_value: ArrayLike | None=None) -> Array:
        """Reduce the slices of `x` along an axis that share an id."""
    def select(self, condlist: ArrayLike, choicelist: ArrayLike, default: ArrayLike=0) -> Array:
        """Take each element from the first choice whose condition is true there, or else `default`."""
    def setdiff1d(self, ar1: ArrayLike, ar2: ArrayLike, assume_unique: builtins.bool=False, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """The distinct values of `ar1` that are not in `ar2`, in ascending order and its dtype."""
    def setxor1d(self, ar1: ArrayLike, ar2: ArrayLike, assume_unique: builtins.bool=False, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """The distinct values that are in only one of two arrays, in ascending order."""
    def shape(self, a: ArrayLike) -> Shape:
        """Get the length of each axis, as a plain tuple on every backend."""
    def sigmoid(self, x: ArrayLike, /) -> Array:
        """Compute the logistic function, ``1 / (1 + exp(-x))``, without overflow."""
    def sign(self, x: ArrayLike, /) -> Array:
        """-1, 0, 1 or NaN; for complex numbers, ``x / abs(x)``."""
    def signbit(self, x: ArrayLike, /) -> Array:
        """Test the sign bit, which -0.0 has too."""
    def sin(self, x: ArrayLike, /) -> Array:
        """The sine of an angle in radians."""
    def sinc(self, x: ArrayLike) -> Array:
        """Compute ``sin(pi * x) / (pi * x)``, which is 1 at 0 and exactly 0 at other whole numbers."""
    def sinh(self, x: ArrayLike, /) -> Array:
        """The hyperbolic sine."""
    def size(self, a: ArrayLike, axis: Axes | None=None) -> int:
        """Count the elements, in all or along some axes."""
    def sliding_window_view(self, x: ArrayLike, window_shape: int | Sequence[int], axis: Axes | None=None, *, writeable: builtins.bool=False) -> Array:
        """View every position of a window that slides over an array."""
    def softmax(self, x: ArrayLike, /, axis: Axes | None=-1) -> Array:
        """Compute ``exp(x) / sum(exp(x))`` along one or more axes, without overflow."""
    def sort(self, x: ArrayLike, /, axis: int | None=-1, *, descending: builtins.bool=False, stable: builtins.bool=True, kind: str | None=None) -> Array:
        """Sort along an axis; with None, flatten first. NaN counts as the greatest value."""
    def sosfilt(self, sos: ArrayLike, x: ArrayLike, axis: int=-1, zi: ArrayLike | None=None) -> Any:
        """Filter through second-order sections in turn, as `scipy.signal.sosfilt` does."""
    def spacing(self, x: ArrayLike, /) -> Array:
        """Find the step from each value to the next float away from zero."""
    @property
    def special(self) -> Special: ...
    def split(self, ary: ArrayLike, indices_or_sections: Cuts, axis: int=0) -> list[Array]:
        """Cut an array along an axis into a list of views."""
    def sqrt(self, x: ArrayLike, /) -> Array:
        """The principal square root."""
    def square(self, x: ArrayLike, /) -> Array:
        """``x * x``."""
    def squeeze(self, x: ArrayLike, /, axis: Axes | None=None) -> Array:
        """Remove axes of length 1; by default, all of them."""
    def stack(self, arrays: Sequence[ArrayLike], /, axis: int=0, *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays of one shape along a new axis."""
    def std(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, correction: float=0.0, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """The standard deviation: the square root of `var`."""
    def subtract(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 - x2``."""
    def sum(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Add elements up, starting from `initial`. Narrow integers widen, keeping their signedness."""
    def swapaxes(self, a: ArrayLike, axis1: int, axis2: int) -> Array:
        """Exchange two axes, as a view."""
    def take(self, x: ArrayLike, /, indices: ArrayLike, axis: int | None=None, *, mode: Literal['raise', 'wrap', 'clip']='raise') -> Array:
        """Pick elements along an axis, which gives way to the axes of `indices`; None flattens first."""
    def take_along_axis(self, x: ArrayLike, /, indices: ArrayLike, axis: int | None=-1) -> Array:
        """Pick elements along an axis, with indices of its own for each slice, as `argsort` gives."""
    def tan(self, x: ArrayLike, /) -> Array:
        """The tangent of an angle in radians."""
    def tanh(self, x: ArrayLike, /) -> Array:
        """The hyperbolic tangent."""
    def tensordot(self, x1: ArrayLike, x2: ArrayLike, /, axes: int | Sequence[Axes]=2) -> Array:
        """Sum products over the last `axes` axes of `x1` and the first of `x2`, or over listed ones."""
    def tile(self, x: ArrayLike, /, reps: int | Sequence[int]) -> Array:
        """Repeat the whole array, a number of times along each of the last axes."""
    def topk(self, x: ArrayLike, k: int, /, axis: int=-1, *, largest: builtins.bool=True) -> Selected:
        """The `k` largest or smallest elements along an axis, best first, and their indices."""
    def trace(self, a: ArrayLike, offset: int=0, axis1: int=0, axis2: int=1, dtype: DTypeLike | None=None) -> Array:
        """Sum what `diagonal` gives: by default over the first two axes, unlike ``linalg.trace``."""
    def transpose(self, a: ArrayLike, axes: Sequence[int] | None=None) -> Array:
        """Put the axes in a new order, as a view; by default, reverse them."""
    def trapezoid(self, y: ArrayLike, x: ArrayLike | None=None, dx: ArrayLike=1.0, axis: int=-1) -> Array:
        """Integrate samples along an axis by the trapezoidal rule."""
    def tri(self, N: int, M: int | None=None, k: int=0, dtype: DTypeLike | None=None, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a matrix with ones on and below a diagonal, and zeros above it."""
    def tril(self, x: ArrayLike, /, k: int=0) -> Array:
        """Zero what lies above diagonal `k` of each matrix. A vector counts as every row of one."""
    def tril_indices(self, n: int, k: int=0, m: int | None=None, *, device: Device=None, xp: Any=None, like: Array=None) -> tuple[Array, Array]:
        """Make the rows and columns of the elements on and below diagonal `k` of an `n` by `m` matrix."""
    def tril_indices_from(self, arr: ArrayLike, k: int=0) -> tuple[Array, Array]:
        """Make `tril_indices` for the shape of a matrix."""
    def trim_zeros(self, filt: ArrayLike, trim: str='fb', axis: Axes | None=None) -> Array:
        """Cut off the slices at the ends that hold only zeros. The result is a view."""
    def triu(self, x: ArrayLike, /, k: int=0) -> Array:
        """Zero what lies below diagonal `k` of each matrix. A vector counts as every row of one."""
    def triu_indices(self, n: int, k: int=0, m: int | None=None, *, device: Device=None, xp: Any=None, like: Array=None) -> tuple[Array, Array]:
        """Make the rows and columns of the elements on and above diagonal `k` of an `n` by `m` matrix."""
    def triu_indices_from(self, arr: ArrayLike, k: int=0) -> tuple[Array, Array]:
        """Make `triu_indices` for the shape of a matrix."""
    def true_divide(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """``x1 / x2``, in a floating dtype."""
    def trunc(self, x: ArrayLike, /) -> Array:
        """Round towards zero, keeping the dtype."""
    @property
    def uint16(self) -> DType: ...
    @property
    def uint32(self) -> DType: ...
    @property
    def uint64(self) -> DType: ...
    @property
    def uint8(self) -> DType: ...
    def unflatten(self, x: ArrayLike, /, axis: int, shape: int | Sequence[int]) -> Array:
        """View one axis as several, with the lengths in `shape`. One of those may be -1."""
    def uniform_filter(self, input: ArrayLike, size: int | Sequence[int]=3, mode: str | Sequence[str]='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Average over a box around each element, as `scipy.ndimage.uniform_filter` does."""
    def union1d(self, ar1: ArrayLike, ar2: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """The distinct values that are in either array, in ascending order."""
    def unique(self, ar: ArrayLike, return_index: builtins.bool=False, return_inverse: builtins.bool=False, return_counts: builtins.bool=False, axis: int | None=None, *, equal_nan: builtins.bool=True, sorted: builtins.bool=True, size: int | None=None, fill_value: ArrayLike | None=None) -> Any:
        """The distinct elements of an array, or its distinct slices along an axis, in ascending order."""
    def unique_all(self, x: ArrayLike, /) -> UniqueAllResult:
        """The distinct values, where each first occurs, the indices that rebuild `x`, and counts."""
    def unique_consecutive(self, x: ArrayLike, /, *, return_inverse: builtins.bool=False, return_counts: builtins.bool=False, axis: int | None=None, size: int | None=None, fill_value: ArrayLike | None=None) -> Any:
        """The first of each run of equal elements, or of equal slices along an axis."""
    def unique_counts(self, x: ArrayLike, /) -> UniqueCountsResult:
        """The distinct values, and how often each occurs."""
    def unique_inverse(self, x: ArrayLike, /) -> UniqueInverseResult:
        """The distinct values, and the indices into them that rebuild `x`."""
    def unique_values(self, x: ArrayLike, /) -> Array:
        """The distinct values."""
    def unpackbits(self, a: ArrayLike, /, axis: int | None=None, count: int | None=None, bitorder: Literal['big', 'little']='big') -> Array:
        """Spread each uint8 into eight, each 0 or 1, along an axis or the flattened array."""
    def unravel_index(self, indices: ArrayLike, shape: int | Sequence[int]) -> tuple[Array, ...]:
        """Turn row-major positions in a shape into indices, one array for each axis."""
    def unstack(self, x: ArrayLike, /, axis: int=0) -> tuple[Array, ...]:
        """Split into the slices along an axis."""
    def unwrap(self, p: ArrayLike, discont: ArrayLike | None=None, axis: int=-1, *, period: ArrayLike=...) -> Array:
        """Remove the jumps of a periodic quantity, by adding whole periods to its samples."""
    def vander(self, x: ArrayLike, N: int | None=None, increasing: builtins.bool=False) -> Array:
        """Make a Vandermonde matrix, whose columns are the powers of `x` from ``N - 1`` down to 0."""
    def var(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, correction: float=0.0, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """The variance, over the count less `correction` (or `ddof`); NaN if that leaves nothing."""
    def vdot(self, a: ArrayLike, b: ArrayLike, /) -> Array:
        """Sum the products of the conjugate of `a` with `b`, both flattened."""
    def vecdot(self, x1: ArrayLike, x2: ArrayLike, /, axis: int=-1) -> Array:
        """The dot product along an axis, with `x1` conjugated. The other axes broadcast."""
    def vecmat(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Multiply conjugated vectors, on the last axis, by matrices. Other axes broadcast."""
    def vsplit(self, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
        """Cut as `split` does, along the first of two or more axes."""
    def vstack(self, tup: Sequence[ArrayLike], *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays along their first axis, taking each vector as a row."""
    def where(self, condition: ArrayLike, x1: ArrayLike | None=None, x2: ArrayLike | None=None, /) -> Any:
        """Choose from `x1` where the condition holds and from `x2` elsewhere; alone, as `nonzero`."""
    def while_loop(self, cond: Callable[[Any], Any], body: Callable[[Any], Any], state: Any, /, *, max_steps: int | None=None) -> Any:
        """Replace `state` with ``body(state)`` as long as ``cond(state)`` holds, also under tracing."""
    def xlogy(self, x: ArrayLike, y: ArrayLike, /) -> Array:
        """Compute ``x * log(y)``, which is 0 wherever `x` is 0 and `y` is not NaN."""
    def zeros(self, shape: ShapeLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array of zeros."""
    def zeros_like(self, x: ArrayLike, /, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Like `zeros`, with the shape, dtype and device of `x` as defaults."""
