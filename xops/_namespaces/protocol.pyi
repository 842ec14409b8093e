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
        """Compute the discrete cosine transform (DCT) along an axis."""
    def dst(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """Compute the discrete sine transform (DST) along an axis."""
    def fft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """Compute the discrete Fourier transform of `x` along `axis`."""
    def fftfreq(self, n: int, d: float=1.0, *, dtype: DTypeLike | None=None, device: Device | None=None) -> Array:
        """Get the frequency of each element of the `fft` of `n` samples that are `d` apart."""
    def fftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """Compute the discrete Fourier transform of `x` over several `axes`."""
    def fftshift(self, x: ArrayLike, /, axes: Axes | None=None) -> Array:
        """Roll the spectrum `x` along `axes` so that the zero frequency is at the centre."""
    def hfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """Compute the real spectrum of a Hermitian-symmetric signal, given its first half `x`."""
    def idct(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """Compute the inverse discrete cosine transform along an axis."""
    def idst(self, x: ArrayLike, type: int=2, n: int | None=None, axis: int=-1, norm: Norm=None, *, orthogonalize: builtins.bool | None=None) -> Array:
        """Compute the inverse discrete sine transform along an axis."""
    def ifft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """Compute the inverse discrete Fourier transform of `x` along `axis`."""
    def ifftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """Compute the inverse discrete Fourier transform of `x` over several `axes`."""
    def ifftshift(self, x: ArrayLike, /, axes: Axes | None=None) -> Array:
        """Undo `fftshift`: roll `x` along `axes` so that the zero frequency comes first."""
    def ihfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """Invert `hfft`: recover the first half of a Hermitian signal from its real spectrum `x`."""
    def irfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """Invert `rfft`: recover a real signal from its non-negative frequencies `x` along `axis`."""
    def irfftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """Invert `rfftn`: recover a real array from its spectrum `x` over several `axes`."""
    def rfft(self, x: ArrayLike, /, n: int | None=None, axis: int=-1, norm: Norm='backward') -> Array:
        """Compute the Fourier transform of real `x` along `axis`, without the negative frequencies."""
    def rfftfreq(self, n: int, d: float=1.0, *, dtype: DTypeLike | None=None, device: Device | None=None) -> Array:
        """Get the frequency of each element of the `rfft` of `n` samples that are `d` apart."""
    def rfftn(self, x: ArrayLike, /, s: Sequence[int] | None=None, axes: Sequence[int] | None=None, norm: Norm='backward') -> Array:
        """Compute the discrete Fourier transform of real `x` over several `axes`."""

class Linalg(Protocol):
    __name__: str
    def cho_solve(self, c_and_lower: tuple[ArrayLike, builtins.bool], b: ArrayLike) -> Array:
        """Solve ``a @ x == b``, given a Cholesky factor of `a`."""
    def cholesky(self, x: ArrayLike, /, *, upper: builtins.bool=False) -> Array:
        """Compute the Cholesky factor of each Hermitian positive-definite matrix in `x`."""
    def cond(self, x: ArrayLike, p: Order=None) -> Array:
        """Compute each matrix's condition number: its norm times the norm of its inverse."""
    def cross(self, x1: ArrayLike, x2: ArrayLike, /, *, axis: int=-1) -> Array:
        """Compute the cross product of the 3-vectors that lie along `axis` of `x1` and `x2`."""
    def det(self, x: ArrayLike, /) -> Array:
        """Compute the determinant of each square matrix in `x`."""
    def diagonal(self, x: ArrayLike, /, offset: int=0) -> Array:
        """Extract the diagonal that lies `offset` places above the main one of each matrix in `x`."""
    def eig(self, x: ArrayLike, /) -> EigResult:
        """Compute the eigenvalues and eigenvectors of each square matrix in `x`."""
    def eigh(self, x: ArrayLike, /, UPLO: Literal['L', 'U']='L') -> EigResult:
        """Compute the eigenvalues and eigenvectors of each Hermitian or symmetric matrix in `x`."""
    def eigvals(self, x: ArrayLike, /) -> Array:
        """Compute the eigenvalues of each square matrix in `x`, always in a complex dtype."""
    def eigvalsh(self, x: ArrayLike, /, UPLO: Literal['L', 'U']='L') -> Array:
        """Compute the eigenvalues of each Hermitian or symmetric matrix in `x`, in ascending order."""
    def expm(self, A: ArrayLike) -> Array:
        """Compute the matrix exponential of square matrices."""
    def inv(self, x: ArrayLike, /) -> Array:
        """Compute the inverse of each square matrix in `x`."""
    def lstsq(self, a: ArrayLike, b: ArrayLike, rcond: float | None=None) -> tuple[Array, Array, Array, Array]:
        """Solve a linear least squares problem, working in double precision."""
    def lu(self, a: ArrayLike, permute_l: builtins.bool=False, *, p_indices: builtins.bool=False) -> Any:
        """Compute the LU decomposition ``a == p @ l @ u``, with partial pivoting."""
    def matmul(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the matrix product ``x1 @ x2``, for matrices or stacks of them that broadcast."""
    def matrix_norm(self, x: ArrayLike, /, *, keepdims: builtins.bool=False, ord: float | Literal['fro', 'nuc'] | None='fro') -> Array:
        """Compute the norm of order `ord` of each matrix in `x`."""
    def matrix_power(self, x: ArrayLike, /, n: int) -> Array:
        """Raise each square matrix in `x` to the integer power `n`."""
    def matrix_rank(self, x: ArrayLike, /, tol: ArrayLike | None=None, hermitian: builtins.bool=False, *, rtol: ArrayLike | None=None) -> Array:
        """Compute the rank of each matrix in `x`, by counting its singular values above a cutoff."""
    def matrix_transpose(self, x: ArrayLike, /) -> Array:
        """Transpose each matrix in `x`, by swapping the last two axes."""
    def multi_dot(self, arrays: Sequence[ArrayLike]) -> Array:
        """Multiply a chain of matrices, in the order that takes the fewest operations."""
    def norm(self, x: ArrayLike, ord: Order=None, axis: Axes | None=None, keepdims: builtins.bool=False) -> Array:
        """Compute a vector norm along one axis, or a matrix norm over two."""
    def outer(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the outer product of two vectors, whose element ``[i, j]`` is ``x1[i] * x2[j]``."""
    def pinv(self, x: ArrayLike, /, rcond: ArrayLike | None=None, hermitian: builtins.bool=False, *, rtol: ArrayLike | None=None) -> Array:
        """Compute the Moore-Penrose pseudo-inverse of each matrix in `x`."""
    def qr(self, x: ArrayLike, /, mode: Literal['reduced', 'complete', 'r']='reduced') -> Any:
        """Factor each matrix in `x` into orthonormal columns `Q` and an upper-triangular `R`."""
    def slogdet(self, x: ArrayLike, /) -> SlogdetResult:
        """Compute the sign and the log of the absolute determinant of each square matrix in `x`."""
    def solve(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Solve the linear system ``x1 @ result == x2`` for each square matrix in `x1`."""
    def solve_banded(self, l_and_u: tuple[int, int], ab: ArrayLike, b: ArrayLike) -> Array:
        """Solve ``a @ x == b`` for a banded matrix, such as a tridiagonal one."""
    def solve_triangular(self, a: ArrayLike, b: ArrayLike, trans: int | str=0, lower: builtins.bool=False, unit_diagonal: builtins.bool=False) -> Array:
        """Solve ``a @ x == b`` for a triangular matrix, by forward or back substitution."""
    def svd(self, x: ArrayLike, /, full_matrices: builtins.bool=True, compute_uv: builtins.bool=True, hermitian: builtins.bool=False) -> Any:
        """Compute the singular value decomposition ``(U, S, Vh)`` of each matrix in `x`."""
    def svdvals(self, x: ArrayLike, /) -> Array:
        """Compute the singular values of each matrix in `x`, in descending order."""
    def tensordot(self, x1: ArrayLike, x2: ArrayLike, /, axes: int | Sequence[Axes]=2) -> Array:
        """Contract `x1` with `x2`: multiply them, and sum over pairs of axes."""
    def trace(self, x: ArrayLike, /, offset: int=0, *, dtype: DTypeLike | None=None) -> Array:
        """Sum the diagonal that lies `offset` places above the main one of each matrix in `x`."""
    def vecdot(self, x1: ArrayLike, x2: ArrayLike, /, axis: int=-1) -> Array:
        """Compute the dot product of the vectors along `axis` of `x1` and `x2`, conjugating `x1`."""
    def vector_norm(self, x: ArrayLike, /, *, axis: Axes | None=None, keepdims: builtins.bool=False, ord: float=2) -> Array:
        """Compute the vector norm of order `ord` of `x` over `axis`, or by default over all axes."""

class Random(Protocol):
    __name__: str
    def choice(self, key: ArrayLike, a: ArrayLike, /, shape: Any=(), replace: builtins.bool=True, p: ArrayLike | None=None, axis: int=0) -> Array:
        """Draw a random sample from an array, with or without replacement."""
    def default_rng(self, seed: Any=None, *, like: Array=None, xp: Any=None, device: Device=None) -> Generator:
        """Make a random number generator with the methods of NumPy's `Generator`."""
    def exponential(self, key: ArrayLike, /, scale: ArrayLike=1.0, shape: Any=None, *, dtype: DTypeLike=None) -> Array:
        """Draw from the exponential distribution whose mean is `scale`."""
    def gamma(self, key: ArrayLike, /, a: ArrayLike, scale: ArrayLike=1.0, shape: Any=None, *, dtype: DTypeLike=None) -> Array:
        """Draw from the gamma distribution, whose mean is ``a * scale``."""
    def integers(self, key: ArrayLike, /, low: ArrayLike, high: ArrayLike | None=None, shape: Any=None, *, dtype: DTypeLike=None, endpoint: builtins.bool=False) -> Array:
        """Draw random integers uniformly from `low` up to `high`, or from 0 up to `low`."""
    def key(self, seed: Any, /, *, like: Array=None, xp: Any=None, device: Device=None) -> Array:
        """Make a random key from a seed."""
    def normal(self, key: ArrayLike, /, shape: Any=(), *, dtype: DTypeLike=None) -> Array:
        """Draw from the standard normal (Gaussian) distribution."""
    def permutation(self, key: ArrayLike, x: ArrayLike, /, axis: int=0) -> Array:
        """Shuffle the slices of `x` along an axis, or ``arange(x)`` for an integer."""
    def split(self, key: ArrayLike, n: int=2, /) -> Array:
        """Derive new keys that are independent of one another and of the key's own draws."""
    def uniform(self, key: ArrayLike, /, low: ArrayLike=0.0, high: ArrayLike=1.0, shape: Any=None, *, dtype: DTypeLike=None) -> Array:
        """Draw random floats uniformly from `low` up to but not including `high`."""

class Special(Protocol):
    __name__: str
    def beta(self, a: Array, b: Array, /) -> Array:
        """Compute Euler's beta function, ``gamma(a) * gamma(b) / gamma(a + b)``."""
    def betainc(self, a: Array, b: Array, x: Array, /) -> Array:
        """Compute the regularised incomplete beta function, the beta distribution's CDF."""
    def betaincc(self, a: Array, b: Array, x: Array, /) -> Array:
        """Compute the complement of the regularised incomplete beta function, ``1 - betainc(a, b, x)``."""
    def betaincinv(self, a: Array, b: Array, y: Array, /) -> Array:
        """Compute the quantiles of the beta distribution, the inverse of `betainc` in `x`."""
    def betaln(self, a: Array, b: Array, /) -> Array:
        """Compute ``log(abs(beta(a, b)))``, even where the beta function underflows."""
    def binom(self, x: Array, y: Array, /) -> Array:
        """Compute the binomial coefficient, "`x` choose `y`", of two real numbers."""
    def boxcox(self, x: Array, lmbda: Array, /) -> Array:
        """Compute the Box-Cox power transform, ``(x**lmbda - 1) / lmbda``."""
    def boxcox1p(self, x: Array, lmbda: Array, /) -> Array:
        """Compute the Box-Cox transform of ``1 + x``, accurately even for a small `x`."""
    def chdtr(self, v: Array, x: Array, /) -> Array:
        """Compute the cumulative distribution function (CDF) of the chi-squared distribution."""
    def chdtrc(self, v: Array, x: Array, /) -> Array:
        """Compute the survival function of the chi-squared distribution, ``1 - chdtr(v, x)``."""
    def chdtri(self, v: Array, p: Array, /) -> Array:
        """Compute the critical values of the chi-squared distribution, the inverse of `chdtrc` in `x`."""
    def digamma(self, z: Array, /) -> Array:
        """Compute the digamma function, psi, which is the derivative of `gammaln`."""
    def entr(self, x: Array, /) -> Array:
        """Compute the elementwise entropy, ``-x * log(x)``."""
    def erf(self, z: Array, /) -> Array:
        """Compute the Gauss error function."""
    def erfc(self, x: Array, /) -> Array:
        """Compute the complementary error function, ``1 - erf(x)``."""
    def erfcinv(self, y: Array, /) -> Array:
        """Compute the inverse of the complementary error function."""
    def erfcx(self, x: Array, /) -> Array:
        """Compute the scaled complementary error function, ``exp(x**2) * erfc(x)``."""
    def erfinv(self, y: Array, /) -> Array:
        """Compute the inverse error function."""
    def expit(self, x: ArrayLike, /) -> Array:
        """Compute the logistic sigmoid, ``1 / (1 + exp(-x))``, without overflow."""
    def exprel(self, x: Array, /) -> Array:
        """Compute the relative exponential, ``(exp(x) - 1) / x``."""
    def factorial(self, n: ArrayLike, exact: builtins.bool=False) -> Array:
        """Compute the factorial, ``n!``, which for any real ``n >= 0`` is ``gamma(n + 1)``."""
    def fdtr(self, dfn: Array, dfd: Array, x: Array, /) -> Array:
        """Compute the cumulative distribution function (CDF) of the F distribution."""
    def fdtrc(self, dfn: Array, dfd: Array, x: Array, /) -> Array:
        """Compute the survival function of the F distribution, ``1 - fdtr(dfn, dfd, x)``."""
    def gamma(self, z: Array, /) -> Array:
        """Compute the gamma function, which extends ``(z - 1)!`` to the real numbers."""
    def gammainc(self, a: Array, x: Array, /) -> Array:
        """Compute the regularised lower incomplete gamma function, the gamma distribution's CDF."""
    def gammaincc(self, a: Array, x: Array, /) -> Array:
        """Compute the regularised upper incomplete gamma function, ``1 - gammainc(a, x)``."""
    def gammainccinv(self, a: Array, y: Array, /) -> Array:
        """Invert the upper incomplete gamma function, `gammaincc`, in `x`."""
    def gammaincinv(self, a: Array, y: Array, /) -> Array:
        """Compute the quantiles of the gamma distribution, the inverse of `gammainc` in `x`."""
    def gammaln(self, x: Array, /) -> Array:
        """Compute the log-gamma function, ``log(abs(gamma(x)))``, even where `gamma` overflows."""
    def gammasgn(self, x: Array, /) -> Array:
        """Give the sign of the gamma function."""
    def i0(self, x: ArrayLike) -> Array:
        """Compute the modified Bessel function of the first kind and order 0."""
    def i0e(self, x: Array, /) -> Array:
        """Compute the exponentially scaled modified Bessel function ``exp(-abs(x)) * i0(x)``."""
    def i1(self, x: Array, /) -> Array:
        """Compute the modified Bessel function of the first kind and order 1."""
    def i1e(self, x: Array, /) -> Array:
        """Compute the exponentially scaled modified Bessel function ``exp(-abs(x)) * i1(x)``."""
    def inv_boxcox(self, y: Array, lmbda: Array, /) -> Array:
        """Invert the Box-Cox transform, giving ``(1 + lmbda * y)**(1 / lmbda)``."""
    def j0(self, x: Array, /) -> Array:
        """Compute the Bessel function of the first kind and order 0."""
    def j1(self, x: Array, /) -> Array:
        """Compute the Bessel function of the first kind and order 1."""
    def k0(self, x: Array, /) -> Array:
        """Compute the modified Bessel function of the second kind and order 0."""
    def k1(self, x: Array, /) -> Array:
        """Compute the modified Bessel function of the second kind and order 1."""
    def kl_div(self, x: Array, y: Array, /) -> Array:
        """Compute the generalised Kullback-Leibler (KL) divergence, ``x * log(x / y) - x + y``."""
    def log_expit(self, x: Array, /) -> Array:
        """Compute the log-sigmoid, ``log(1 / (1 + exp(-x)))``."""
    def log_ndtr(self, x: Array, /) -> Array:
        """Compute the logarithm of the standard normal CDF, ``log(ndtr(x))``."""
    def log_softmax(self, x: ArrayLike, axis: Axes | None=None) -> Array:
        """Compute ``x - logsumexp(x)``, the logarithm of `softmax`, by default over the whole array."""
    def logit(self, x: ArrayLike, /) -> Array:
        """Compute the log-odds, ``log(x / (1 - x))``."""
    def logsumexp(self, a: ArrayLike, axis: Axes | None=None, b: ArrayLike | None=None, keepdims: builtins.bool=False, return_sign: builtins.bool=False) -> Any:
        """Compute ``log(sum(b * exp(a)))`` without overflow, and accurately even close to zero."""
    def multigammaln(self, a: ArrayLike, d: int) -> Array:
        """Compute the logarithm of the multivariate gamma function in `d` dimensions."""
    def ndtr(self, x: Array, /) -> Array:
        """Compute the cumulative distribution function (CDF) of the standard normal distribution."""
    def ndtri(self, p: Array, /) -> Array:
        """Compute the quantiles of the standard normal distribution, the inverse of `ndtr`."""
    def ndtri_exp(self, y: Array, /) -> Array:
        """Compute the standard normal quantiles of log-probabilities, the inverse of `log_ndtr`."""
    def poch(self, z: Array, m: Array, /) -> Array:
        """Compute the Pochhammer symbol, or rising factorial, ``gamma(z + m) / gamma(z)``."""
    def polygamma(self, n: ArrayLike, x: ArrayLike) -> Array:
        """Compute the polygamma function, the derivative of order `n` of `digamma`."""
    def rel_entr(self, x: Array, y: Array, /) -> Array:
        """Compute the elementwise relative entropy, ``x * log(x / y)``."""
    def softmax(self, x: ArrayLike, axis: Axes | None=None) -> Array:
        """Compute ``exp(x) / sum(exp(x))`` without overflow, by default over the whole array."""
    def stdtr(self, df: Array, t: Array, /) -> Array:
        """Compute the cumulative distribution function (CDF) of Student's t distribution."""
    def stdtrit(self, df: Array, p: Array, /) -> Array:
        """Compute the quantiles of Student's t distribution, the inverse of `stdtr` in `t`."""
    def xlog1py(self, x: Array, y: Array, /) -> Array:
        """Compute ``x * log1p(y)``, which is 0 wherever `x` is 0 and `y` is not NaN."""
    def xlogy(self, x: ArrayLike, y: ArrayLike, /) -> Array:
        """Compute ``x * log(y)``, which is 0 wherever `x` is 0 and `y` is not NaN."""
    def zeta(self, x: ArrayLike, q: ArrayLike | None=None) -> Array:
        """Compute the Riemann zeta function or, with `q`, the Hurwitz zeta function."""

class Namespace(Protocol):
    __name__: str
    @property
    def __array_api_version__(self) -> str: ...
    def __array_namespace_info__(self) -> Any:
        """Get the object that reports the backend's capabilities, devices and dtypes."""
    def abs(self, x: ArrayLike, /) -> Array:
        """Compute the absolute value of each element of `x`."""
    def absolute(self, x: ArrayLike, /) -> Array:
        """Compute the absolute value of each element of `x`."""
    def acos(self, x: ArrayLike, /) -> Array:
        """Compute the inverse cosine of each element of `x`, in radians."""
    def acosh(self, x: ArrayLike, /) -> Array:
        """Compute the inverse hyperbolic cosine of each element of `x`."""
    def add(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Add `x1` and `x2` elementwise."""
    def all(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Test whether every element of `x` is true, or nonzero, over `axis` or over all axes."""
    def allclose(self, a: ArrayLike, b: ArrayLike, rtol: ArrayLike=1e-05, atol: ArrayLike=1e-08, equal_nan: builtins.bool=False) -> Array:
        """Test whether two arrays are approximately equal everywhere, by the rule of `isclose`."""
    def amax(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the greatest element of `x` over `axis`, or by default over all axes."""
    def amin(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the least element of `x` over `axis`, or by default over all axes."""
    def angle(self, z: ArrayLike, deg: builtins.bool=False) -> Array:
        """Find the phase of complex numbers: their angle from the positive real axis."""
    def any(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Test whether some element of `x` is true, or nonzero, over `axis` or over all axes."""
    def append(self, arr: ArrayLike, values: ArrayLike, axis: int | None=None) -> Array:
        """Make a new array with `values` joined to the end of `arr`."""
    def apply_along_axis(self, /, func1d: Callable[..., ArrayLike], axis: int, arr: ArrayLike, *args: Any, **kwargs: Any) -> Array:
        """Call a function on each 1-d slice along an axis, and stack the results."""
    def apply_where(self, cond: ArrayLike, args: ArrayLike | tuple[ArrayLike, ...], f1: Callable[..., ArrayLike], f2: Callable[..., ArrayLike] | None=None, /, *, fill_value: ArrayLike | None=None, kwargs: Mapping[str, ArrayLike] | None=None) -> Array:
        """Compute ``f1(*args)`` where a condition holds, and ``f2(*args)`` or `fill_value` elsewhere."""
    def arange(self, start: float | None=None, stop: float | None=None, step: float | None=1, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make a vector of the values from `start` up to, but not including, `stop`, `step` apart."""
    def arccos(self, x: ArrayLike, /) -> Array:
        """Compute the inverse cosine of each element of `x`, in radians."""
    def arccosh(self, x: ArrayLike, /) -> Array:
        """Compute the inverse hyperbolic cosine of each element of `x`."""
    def arcsin(self, x: ArrayLike, /) -> Array:
        """Compute the inverse sine of each element of `x`, in radians."""
    def arcsinh(self, x: ArrayLike, /) -> Array:
        """Compute the inverse hyperbolic sine of each element of `x`."""
    def arctan(self, x: ArrayLike, /) -> Array:
        """Compute the inverse tangent of each element of `x`, in radians."""
    def arctan2(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the angle of each point ``(x2, x1)``, in radians from -pi to pi."""
    def arctanh(self, x: ArrayLike, /) -> Array:
        """Compute the inverse hyperbolic tangent of each element of `x`."""
    def argmax(self, x: ArrayLike, /, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Find the index of the first greatest element of `x` along `axis`."""
    def argmin(self, x: ArrayLike, /, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Find the index of the first least element of `x` along `axis`."""
    def argpartition(self, a: ArrayLike, kth: int | Sequence[int], axis: int | None=-1) -> Array:
        """Find the indices that would partition an array along an axis."""
    def argsort(self, x: ArrayLike, /, axis: int | None=-1, *, descending: builtins.bool=False, stable: builtins.bool=True, kind: str | None=None) -> Array:
        """Find the indices that sort `x` along `axis`, or the flattened array if that is None."""
    def argwhere(self, a: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the indices of the elements that are not zero, with one row for each element."""
    def around(self, a: ArrayLike, decimals: int=0) -> Array:
        """Round to a number of decimal places, with ties going to the even digit."""
    def array(self, object: ArrayLike, dtype: DTypeLike | None=None, *, copy: builtins.bool | None=True, ndmin: int=0, device: Device | None=None) -> Array:
        """Convert `object` to an array as `asarray` does, but copy it by default."""
    def array_equal(self, a1: ArrayLike, a2: ArrayLike, equal_nan: builtins.bool=False) -> Array:
        """Test whether two arrays have the same shape and exactly the same values."""
    def array_split(self, ary: ArrayLike, indices_or_sections: Cuts, axis: int=0) -> list[Array]:
        """Split an array along an axis into chunks of nearly equal length."""
    def asanyarray(self, obj: ArrayLike, /, dtype: DTypeLike | None=None, *, device: Device | None=None, copy: builtins.bool | None=None) -> Array:
        """Convert `obj` to an array of this backend, copying only if that is needed or asked for."""
    def asarray(self, obj: ArrayLike, /, dtype: DTypeLike | None=None, *, device: Device | None=None, copy: builtins.bool | None=None) -> Array:
        """Convert `obj` to an array of this backend, copying only if that is needed or asked for."""
    def asarray_chkfinite(self, a: ArrayLike, dtype: DTypeLike | None=None) -> Array:
        """Convert to an array, and check that it holds no NaN or infinity."""
    def asin(self, x: ArrayLike, /) -> Array:
        """Compute the inverse sine of each element of `x`, in radians."""
    def asinh(self, x: ArrayLike, /) -> Array:
        """Compute the inverse hyperbolic sine of each element of `x`."""
    def associative_scan(self, f: Callable[[Any, Any], Any], xs: Any, /, *, axis: int=0, reverse: builtins.bool=False) -> Any:
        """Accumulate an associative function along an axis, as a parallel prefix scan."""
    def astype(self, x: ArrayLike, /, dtype: DTypeLike, *, copy: builtins.bool=True, device: Device | None=None) -> Array:
        """Convert `x` to `dtype`."""
    def at(self, x: ArrayLike, index: Any=..., /) -> At:
        """Read or update the elements that an index selects, without changing the array."""
    def atan(self, x: ArrayLike, /) -> Array:
        """Compute the inverse tangent of each element of `x`, in radians."""
    def atan2(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the angle of each point ``(x2, x1)``, in radians from -pi to pi."""
    def atanh(self, x: ArrayLike, /) -> Array:
        """Compute the inverse hyperbolic tangent of each element of `x`."""
    def atleast_1d(self, *arys: ArrayLike) -> Any:
        """View a scalar as a vector of one element, and leave other arrays as they are."""
    def atleast_2d(self, *arys: ArrayLike) -> Any:
        """View a scalar or a vector as a matrix of one row, and leave other arrays as they are."""
    def atleast_3d(self, *arys: ArrayLike) -> Any:
        """View arrays with at least three axes, by adding axes of length 1."""
    def atleast_nd(self, x: ArrayLike, /, ndim: int) -> Array:
        """View an array with at least `ndim` axes, by putting axes of length 1 in front."""
    def average(self, a: ArrayLike, axis: Axes | None=None, weights: ArrayLike | None=None, returned: builtins.bool=False, *, keepdims: builtins.bool=False) -> Array | tuple[Array, Array]:
        """Compute the weighted average (weighted mean) along some axes."""
    def bartlett(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a Bartlett window: a triangle that runs from 0 to 1 and back."""
    def bfill(self, x: ArrayLike, /, *, axis: int=-1, limit: int | None=None) -> Array:
        """Fill missing values backward: replace each NaN with the next number after it."""
    @property
    def bfloat16(self) -> DType: ...
    def bincount(self, x: ArrayLike, /, weights: ArrayLike | None=None, minlength: int=0, *, size: int | None=None) -> Array:
        """Count how often each non-negative integer occurs, or add up its weights."""
    def bitwise_and(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``x1 & x2`` elementwise, for integers or bools."""
    def bitwise_count(self, x: ArrayLike, /) -> Array:
        """Count the 1 bits in the absolute value of each integer (the popcount)."""
    def bitwise_invert(self, x: ArrayLike, /) -> Array:
        """Flip every bit of each integer in `x`, or negate each bool."""
    def bitwise_left_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Shift the bits of each integer in `x1` left by `x2` places."""
    def bitwise_or(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``x1 | x2`` elementwise, for integers or bools."""
    def bitwise_right_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Shift the bits of each integer in `x1` right by `x2` places."""
    def bitwise_xor(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``x1 ^ x2`` elementwise, for integers or bools."""
    def blackman(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a Blackman window: ``0.42 + 0.5 * cos(t) + 0.08 * cos(2 * t)`` for t from -pi to pi."""
    def block(self, arrays: Any) -> Array:
        """Assemble an array, such as a block matrix, from nested lists of blocks."""
    def block_diag(self, *xs: ArrayLike) -> Array:
        """Build a block diagonal matrix, with zeros outside the blocks."""
    @property
    def bool(self) -> DType: ...
    def broadcast_arrays(self, *arrays: ArrayLike) -> tuple[Array, ...]:
        """Broadcast `arrays` against each other, and return a tuple of views with one shape."""
    def broadcast_shapes(self, *shapes: int | Sequence[int]) -> Shape:
        """Get the shape to which arrays of the given `shapes` broadcast."""
    def broadcast_to(self, x: ArrayLike, /, shape: int | Sequence[int]) -> Array:
        """Broadcast `x` to `shape`, as a view."""
    def can_cast(self, from_: DTypeLike | Array, to: DTypeLike) -> builtins.bool:
        """Tell whether the dtype or array `from_` can be cast to `to` under the promotion rules."""
    def cartesian_prod(self, *xs: ArrayLike) -> Array:
        """List every way of taking one element from each vector (the Cartesian product)."""
    def cbrt(self, x: ArrayLike, /) -> Array:
        """Take the real cube root."""
    def cdist(self, x1: ArrayLike, x2: ArrayLike, /, p: float=2.0) -> Array:
        """Measure the pairwise distances from each row of `x1` to each row of `x2`."""
    def ceil(self, x: ArrayLike, /) -> Array:
        """Round each element of `x` up to a whole number, keeping the dtype."""
    def choose(self, a: ArrayLike, choices: ArrayLike, *, mode: Literal['raise', 'wrap', 'clip']='raise') -> Array:
        """Take each element from the array in `choices` whose index `a` holds at that position."""
    def clip(self, x: ArrayLike, /, min: ArrayLike | None=None, max: ArrayLike | None=None, *, a_min: ArrayLike | None=None, a_max: ArrayLike | None=None) -> Array:
        """Limit each element of `x` to the range from `min` to `max`."""
    def column_stack(self, tup: Sequence[ArrayLike]) -> Array:
        """Join arrays along their second axis, taking each vector as a column."""
    @property
    def complex128(self) -> DType: ...
    @property
    def complex64(self) -> DType: ...
    def compress(self, condition: ArrayLike, a: ArrayLike, axis: int | None=None, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Keep the slices along an axis where a 1-d condition is true."""
    def concat(self, arrays: Sequence[ArrayLike], /, axis: int | None=0, *, dtype: DTypeLike | None=None) -> Array:
        """Join `arrays` along an existing `axis`, or flatten and join them if it is None."""
    def concatenate(self, arrays: Sequence[ArrayLike], /, axis: int | None=0, *, dtype: DTypeLike | None=None) -> Array:
        """Join `arrays` along an existing `axis`, or flatten and join them if it is None."""
    def cond(self, test: ArrayLike, if_true: Callable[..., Any], if_false: Callable[..., Any], *operands: Any) -> Any:
        """Call one of two functions, as `test` says, even if its value is traced or lazy."""
    def conj(self, x: ArrayLike, /) -> Array:
        """Compute the complex conjugate of each element of `x`."""
    def conjugate(self, x: ArrayLike, /) -> Array:
        """Compute the complex conjugate of each element of `x`."""
    def convolve(self, a: ArrayLike, v: ArrayLike, mode: Mode='full') -> Array:
        """Convolve two 1-d sequences: element ``k`` is the sum of ``a[i] * v[k - i]``."""
    def convolve_nd(self, input: ArrayLike, weights: ArrayLike, mode: str='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Convolve an n-d array with a kernel, as `scipy.ndimage.convolve` does."""
    def copy(self, a: ArrayLike) -> Array:
        """Make a copy that shares no memory with `a`."""
    def copysign(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Combine the magnitude of `x1` with the sign bit of `x2`, elementwise."""
    def corrcoef(self, x: ArrayLike, y: ArrayLike | None=None, rowvar: builtins.bool=True, *, dtype: DTypeLike | None=None, axis: int | None=None) -> Array:
        """Compute the matrix of Pearson correlation coefficients of a set of variables."""
    def correlate(self, a: ArrayLike, v: ArrayLike, mode: Mode='valid') -> Array:
        """Cross-correlate two 1-d sequences: lag ``k`` gives the sum of ``a[i + k] * conj(v[i])``."""
    def correlate_nd(self, input: ArrayLike, weights: ArrayLike, mode: str='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Correlate an n-d array with a kernel, as `scipy.ndimage.correlate` does."""
    def cos(self, x: ArrayLike, /) -> Array:
        """Compute the cosine of each element of `x`, an angle in radians."""
    def cosh(self, x: ArrayLike, /) -> Array:
        """Compute the hyperbolic cosine of each element of `x`."""
    def count_nonzero(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Count the elements of `x` that are true, or nonzero, over `axis` or over all axes."""
    def cov(self, m: ArrayLike, y: ArrayLike | None=None, rowvar: builtins.bool=True, bias: builtins.bool=False, ddof: float | None=None, fweights: ArrayLike | None=None, aweights: ArrayLike | None=None, *, dtype: DTypeLike | None=None, axis: int | None=None, correction: float | None=None) -> Array:
        """Estimate the covariance matrix of a set of variables."""
    def cross(self, a: ArrayLike, b: ArrayLike, axisa: int=-1, axisb: int=-1, axisc: int=-1, axis: int | None=None) -> Array:
        """Compute the cross products of 3-vectors."""
    def cummax(self, x: ArrayLike, /, axis: int=-1) -> Selected:
        """Find the cumulative maximum along an axis, and the index at which each occurs."""
    def cummin(self, x: ArrayLike, /, axis: int=-1) -> Selected:
        """Find the cumulative minimum along an axis, and the index at which each occurs."""
    def cumprod(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Compute the running product of `a` along `axis`, or by default over the flattened array."""
    def cumsum(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Compute the running sum of `a` along `axis`, or by default over the flattened array."""
    def cumulative_prod(self, x: ArrayLike, /, axis: int | None=None, dtype: DTypeLike | None=None, *, include_initial: builtins.bool=False) -> Array:
        """Compute the running product of `x` along `axis`, which may be omitted only for a vector."""
    def cumulative_sum(self, x: ArrayLike, /, axis: int | None=None, dtype: DTypeLike | None=None, *, include_initial: builtins.bool=False) -> Array:
        """Compute the running sum of `x` along `axis`, which may be omitted only for a vector."""
    def cumulative_trapezoid(self, y: ArrayLike, x: ArrayLike | None=None, dx: ArrayLike=1.0, axis: int=-1, initial: float | None=None) -> Array:
        """Compute the running integral of `y` along an axis, by the trapezoidal rule."""
    def deg2rad(self, x: ArrayLike, /) -> Array:
        """Convert degrees to radians."""
    def degrees(self, x: ArrayLike, /) -> Array:
        """Convert radians to degrees."""
    def delete(self, arr: ArrayLike, obj: Any, axis: int | None=None) -> Array:
        """Make a new array without the slices at given indices."""
    def diag(self, v: ArrayLike, k: int=0) -> Array:
        """Make a diagonal matrix from a vector, or take a diagonal from a matrix."""
    def diag_embed(self, x: ArrayLike, /, offset: int=0, axis1: int=-2, axis2: int=-1) -> Array:
        """Build a batch of diagonal matrices from the last axis of `x`."""
    def diag_indices(self, n: int, ndim: int=2, *, device: Device=None, xp: Any=None, like: Array=None) -> tuple[Array, ...]:
        """Make the indices of the main diagonal of an array with `ndim` axes of length `n`."""
    def diag_indices_from(self, arr: ArrayLike) -> tuple[Array, ...]:
        """Make the indices of the main diagonal of a given array."""
    def diagflat(self, v: ArrayLike, k: int=0) -> Array:
        """Make a diagonal matrix from all the elements of an array."""
    def diagonal(self, x: ArrayLike, /, offset: int=0, axis1: int=0, axis2: int=1) -> Array:
        """Extract a diagonal of a matrix, or of each plane that two axes span."""
    def diagonal_scatter(self, x: ArrayLike, values: ArrayLike, /, offset: int=0, axis1: int=0, axis2: int=1) -> Array:
        """Replace a diagonal in a copy of `x`: the elements that `xops.diagonal` would take."""
    def diff(self, x: ArrayLike, /, n: int=1, axis: int=-1, prepend: ArrayLike | None=None, append: ArrayLike | None=None) -> Array:
        """Take the differences of neighbouring elements along an axis, `n` times over."""
    def digitize(self, x: ArrayLike, bins: ArrayLike, right: builtins.bool=False) -> Array:
        """Find the bin of each value: the index ``i`` for which ``bins[i - 1] <= x < bins[i]``."""
    def divide(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Divide `x1` by `x2` elementwise, giving a floating dtype."""
    def divmod(self, x1: ArrayLike, x2: ArrayLike, /) -> tuple[Array, Array]:
        """Find the quotient, rounded down, and the remainder, which has the sign of `x2`."""
    def dot(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Compute the dot product of vectors, or the product of matrices."""
    def dsplit(self, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
        """Split an array in depth, along its third axis."""
    def dstack(self, tup: Sequence[ArrayLike]) -> Array:
        """Join arrays along their third axis, adding axes as `atleast_3d` does."""
    @property
    def e(self) -> float: ...
    def ediff1d(self, ary: ArrayLike, to_end: ArrayLike | None=None, to_begin: ArrayLike | None=None) -> Array:
        """Take the differences of neighbouring elements in a flattened array."""
    def einsum(self, *operands: Any, dtype: DTypeLike | None=None, optimize: Any=False) -> Array:
        """Contract tensors by Einstein summation: multiply elements, and sum over named axes."""
    def empty(self, shape: ShapeLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array of the given `shape`, leaving its values unspecified."""
    def empty_like(self, x: ArrayLike, /, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Make an array with the shape of `x`, leaving its values unspecified."""
    def equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether `x1` equals `x2`."""
    def ewm_mean(self, x: ArrayLike, alpha: ArrayLike, /, *, axis: int=-1, adjust: builtins.bool=True) -> Array:
        """Compute the exponentially weighted moving average along an axis, as pandas does."""
    def exp(self, x: ArrayLike, /) -> Array:
        """Compute the exponential ``e**x`` of each element of `x`."""
    def exp2(self, x: ArrayLike, /) -> Array:
        """Raise two to the power `x`."""
    def expand_dims(self, x: ArrayLike, /, axis: Axes=0) -> Array:
        """Insert an axis of length 1 into `x` at each position in `axis`."""
    def expm1(self, x: ArrayLike, /) -> Array:
        """Compute ``exp(x) - 1`` for each element of `x`, with no loss of accuracy near zero."""
    def extract(self, condition: ArrayLike, arr: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Keep the elements where a condition is true, as indexing with a boolean mask does."""
    def eye(self, N: int, M: int | None=None, k: int=0, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make a matrix of `N` rows and `M` columns, with ones on diagonal `k` and zeros elsewhere."""
    def fabs(self, x: ArrayLike, /) -> Array:
        """Compute the absolute value of each element of real `x`, giving a floating dtype."""
    def ffill(self, x: ArrayLike, /, *, axis: int=-1, limit: int | None=None) -> Array:
        """Fill missing values forward: replace each NaN with the last number before it."""
    @property
    def fft(self) -> Fft: ...
    def fill_diagonal(self, x: ArrayLike, value: ArrayLike, /, wrap: builtins.bool=False, *, inplace: Literal[False]) -> Array:
        """Fill the main diagonal of a copy of `x`."""
    def finfo(self, type: DTypeLike | Array, /) -> FloatInfo:
        """Get the limits of the floating dtype `type`, or of an array's dtype."""
    def flatnonzero(self, a: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the flat positions, in row-major order, of the elements that are not zero."""
    def flip(self, x: ArrayLike, /, axis: Axes | None=None) -> Array:
        """Reverse the order of the elements along some axes."""
    def fliplr(self, m: ArrayLike) -> Array:
        """Flip left to right, by reversing the second axis (the columns of a matrix)."""
    def flipud(self, m: ArrayLike) -> Array:
        """Flip upside down, by reversing the first axis (the rows of a matrix)."""
    @property
    def float16(self) -> DType: ...
    @property
    def float32(self) -> DType: ...
    @property
    def float64(self) -> DType: ...
    def float_power(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Raise `x1` to the power `x2` in the widest floating dtype, whatever their own."""
    def floor(self, x: ArrayLike, /) -> Array:
        """Round each element of `x` down to a whole number, keeping the dtype."""
    def floor_divide(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Divide `x1` by `x2` elementwise and round down, keeping the operands' dtype."""
    def fmax(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Take the greater of each pair of elements, ignoring NaN unless both are NaN."""
    def fmin(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Take the lesser of each pair of elements, ignoring NaN unless both are NaN."""
    def fmod(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the remainder of a division that rounds towards zero, as C does."""
    def frexp(self, x: ArrayLike, /) -> tuple[Array, Array]:
        """Split each value into a mantissa and an exponent: ``x = mantissa * 2**exponent``."""
    def from_dlpack(self, x: Any, /, *, device: Device | None=None, copy: builtins.bool | None=None) -> Array:
        """Convert `x`, any object that exports its memory by DLPack, to an array of this backend."""
    def full(self, shape: ShapeLike, fill_value: ArrayLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array of the given `shape`, filled with `fill_value`."""
    def full_like(self, x: ArrayLike, /, fill_value: ArrayLike, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Make an array with the shape of `x`, filled with `fill_value`."""
    def gaussian_filter(self, input: ArrayLike, sigma: ArrayLike, order: int | Sequence[int]=0, mode: str | Sequence[str]='reflect', cval: ArrayLike=0.0, truncate: float=4.0, *, radius: int | Sequence[int | None] | None=None, axes: Axes | None=None) -> Array:
        """Blur with a Gaussian or its derivatives, as `scipy.ndimage.gaussian_filter` does."""
    def gcd(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the greatest common divisor of each pair of integers."""
    def geomspace(self, start: ArrayLike, stop: ArrayLike, num: int | Array=50, endpoint: builtins.bool=True, dtype: DTypeLike | None=None, axis: int=0, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a geometric progression from `start` to `stop`, evenly spaced on a log scale."""
    def gradient(self, f: ArrayLike, *varargs: ArrayLike, axis: Axes | None=None, edge_order: int=1) -> Array | tuple[Array, ...]:
        """Estimate derivatives from samples, by finite differences."""
    def greater(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether `x1` is greater than `x2`."""
    def greater_equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether `x1` is greater than or equal to `x2`."""
    def hamming(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a Hamming window: one period of a cosine, raised to run from 0.08 to 1 and back."""
    def hanning(self, M: float, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a Hann window: one period of a cosine, raised to run from 0 to 1 and back."""
    def heaviside(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the unit step function: 0 where `x1` is negative, and 1 where it is positive."""
    def histogram(self, a: ArrayLike, bins: int | str | ArrayLike=10, range: ArrayLike | None=None, density: builtins.bool | None=None, weights: ArrayLike | None=None) -> tuple[Array, Array]:
        """Count the values that fall in each bin."""
    def histogram2d(self, x: ArrayLike, y: ArrayLike, bins: Any=10, range: Any=None, density: builtins.bool | None=None, weights: ArrayLike | None=None) -> tuple[Array, Array, Array]:
        """Count the points ``(x[i], y[i])`` that fall in each cell of a grid."""
    def histogram_bin_edges(self, a: ArrayLike, bins: int | str | ArrayLike=10, range: ArrayLike | None=None, weights: ArrayLike | None=None) -> Array:
        """Find the bin edges that `histogram` would use, without counting."""
    def histogramdd(self, sample: ArrayLike, bins: Any=10, range: Any=None, density: builtins.bool | None=None, weights: ArrayLike | None=None) -> tuple[Array, list[Array]]:
        """Count the points that fall in each cell of a grid of any number of dimensions."""
    def hsplit(self, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
        """Split an array into groups of columns: along its second axis, or its only one."""
    def hstack(self, tup: Sequence[ArrayLike], *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays side by side: along their second axis, or end to end if they are vectors."""
    def hypot(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``sqrt(x1**2 + x2**2)`` elementwise, with no overflow in the squares."""
    def i0(self, x: ArrayLike) -> Array:
        """Compute the modified Bessel function of the first kind and order 0."""
    def identity(self, n: int, dtype: DTypeLike | None=None, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make an identity matrix."""
    def iinfo(self, type: DTypeLike | Array, /) -> IntegerInfo:
        """Get the limits of the integer dtype `type`, or of an array's dtype."""
    def imag(self, x: ArrayLike, /) -> Array:
        """Get the imaginary part of each element of `x`, which is 0 for real input."""
    def indices(self, dimensions: Sequence[int], dtype: DTypeLike=..., sparse: builtins.bool=False, *, device: Device=None, xp: Any=None, like: Array=None) -> Array | tuple[Array, ...]:
        """Make the indices of every element of a grid."""
    @property
    def inf(self) -> float: ...
    def inner(self, a: ArrayLike, b: ArrayLike, /) -> Array:
        """Compute inner products over the last axes of `a` and `b`, conjugating neither."""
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
        """Interpolate linearly at `x` between the points ``(xp[i], fp[i])``."""
    def intersect1d(self, ar1: ArrayLike, ar2: ArrayLike, assume_unique: builtins.bool=False, return_indices: builtins.bool=False, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Any:
        """Find the intersection of two arrays: the sorted, distinct values that are in both."""
    def invert(self, x: ArrayLike, /) -> Array:
        """Flip every bit of each integer in `x`, or negate each bool."""
    def isclose(self, a: ArrayLike, b: ArrayLike, rtol: ArrayLike=1e-05, atol: ArrayLike=1e-08, equal_nan: builtins.bool=False) -> Array:
        """Test whether ``abs(a - b) <= atol + rtol * abs(b)``, element by element."""
    def iscomplex(self, x: ArrayLike) -> Array:
        """Test whether the imaginary part of each element is non-zero."""
    def iscomplexobj(self, x: ArrayLike) -> builtins.bool:
        """Tell whether an array has a complex dtype, whatever its values."""
    def isdtype(self, dtype: DTypeLike, kind: DTypeLike | tuple[DTypeLike, ...]) -> builtins.bool:
        """Tell whether `dtype` is of the given `kind`, or of any kind in a tuple."""
    def isfinite(self, x: ArrayLike, /) -> Array:
        """Test whether each element of `x` is neither infinite nor NaN."""
    def isin(self, x1: ArrayLike, x2: ArrayLike, /, assume_unique: builtins.bool=False, invert: builtins.bool=False) -> Array:
        """Test whether each element of `x1` equals some element of `x2`."""
    def isinf(self, x: ArrayLike, /) -> Array:
        """Test whether each element of `x` is an infinity of either sign."""
    def isnan(self, x: ArrayLike, /) -> Array:
        """Test whether each element of `x` is NaN."""
    def isneginf(self, x: ArrayLike) -> Array:
        """Test each element for negative infinity."""
    def isposinf(self, x: ArrayLike) -> Array:
        """Test each element for positive infinity."""
    def isreal(self, x: ArrayLike) -> Array:
        """Test whether the imaginary part of each element is zero."""
    def isrealobj(self, x: ArrayLike) -> builtins.bool:
        """Tell whether an array has a dtype other than complex, whatever its values."""
    def ix_(self, *args: ArrayLike) -> tuple[Array, ...]:
        """Shape vectors of indices so that together they select every combination (outer indexing)."""
    def kaiser(self, M: float, beta: ArrayLike, *, dtype: DTypeLike | None=None, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a Kaiser window, whose shape is set by `beta`."""
    def kron(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Form the Kronecker product: a block for each element of `a`, which is that element times `b`."""
    def kthvalue(self, x: ArrayLike, k: int, /, axis: int=-1, *, keepdims: builtins.bool=False) -> Selected:
        """Find the k-th smallest element along an axis, and the first index at which it occurs."""
    def lcm(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the least common multiple of each pair of integers."""
    def ldexp(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``x1 * 2**x2``, even where the power alone would overflow."""
    def left_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Shift the bits of each integer in `x1` left by `x2` places."""
    def lerp(self, start: ArrayLike, end: ArrayLike, weight: ArrayLike, /) -> Array:
        """Interpolate linearly between two arrays: ``start + weight * (end - start)``."""
    def less(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether `x1` is less than `x2`."""
    def less_equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether `x1` is less than or equal to `x2`."""
    def lexsort(self, keys: Sequence[ArrayLike] | Array, axis: int=-1) -> Array:
        """Find the indices that sort by several keys, of which the last is the primary one."""
    def lfilter(self, b: ArrayLike, a: ArrayLike, x: ArrayLike, axis: int=-1, zi: ArrayLike | None=None) -> Any:
        """Apply an IIR or FIR digital filter along an axis, as `scipy.signal.lfilter` does."""
    @property
    def linalg(self) -> Linalg: ...
    def linear_recurrence(self, a: ArrayLike, b: ArrayLike, /, *, axis: int=-1, initial: ArrayLike | None=None) -> Array:
        """Compute ``y[t] = a[t] * y[t - 1] + b[t]`` along an axis, in logarithmic depth."""
    def linspace(self, start: ArrayLike, stop: ArrayLike, num: int=50, endpoint: builtins.bool=True, retstep: builtins.bool=False, dtype: DTypeLike | None=None, axis: int=0, *, device: Device | None=None) -> Any:
        """Make `num` evenly spaced values from `start` to `stop`."""
    def log(self, x: ArrayLike, /) -> Array:
        """Compute the natural logarithm of each element of `x`."""
    def log10(self, x: ArrayLike, /) -> Array:
        """Compute the base-10 logarithm of each element of `x`."""
    def log1p(self, x: ArrayLike, /) -> Array:
        """Compute ``log(1 + x)`` for each element of `x`, with no loss of accuracy near zero."""
    def log2(self, x: ArrayLike, /) -> Array:
        """Compute the base-2 logarithm of each element of `x`."""
    def log_softmax(self, x: ArrayLike, /, axis: Axes | None=-1) -> Array:
        """Compute the logarithm of `softmax`, even where `softmax` itself underflows."""
    def logaddexp(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``log(exp(x1) + exp(x2))`` elementwise, with no overflow in the exponentials."""
    def logaddexp2(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute ``log2(2**x1 + 2**x2)`` without overflow."""
    def logcumsumexp(self, x: ArrayLike, /, axis: int=-1) -> Array:
        """Compute ``log(cumsum(exp(x)))`` along an axis, with no overflow or underflow on the way."""
    def logical_and(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether both `x1` and `x2` are true, or nonzero."""
    def logical_not(self, x: ArrayLike, /) -> Array:
        """Test whether each element of `x` is false, or zero."""
    def logical_or(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether at least one of `x1` and `x2` is true, or nonzero."""
    def logical_xor(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether exactly one of `x1` and `x2` is true, or nonzero."""
    def logit(self, x: ArrayLike, /) -> Array:
        """Compute the log-odds, ``log(x / (1 - x))``."""
    def logspace(self, start: ArrayLike, stop: ArrayLike, num: int | Array=50, endpoint: builtins.bool=True, base: ArrayLike=10.0, dtype: DTypeLike | None=None, axis: int=0, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Raise `base` to evenly spaced exponents, which gives samples on a log scale."""
    def logsumexp(self, a: ArrayLike, axis: Axes | None=None, b: ArrayLike | None=None, keepdims: builtins.bool=False, return_sign: builtins.bool=False) -> Any:
        """Compute ``log(sum(b * exp(a)))`` without overflow, and accurately even close to zero."""
    def map_coordinates(self, input: ArrayLike, coordinates: ArrayLike, order: int, mode: str='constant', cval: ArrayLike=0.0) -> Array:
        """Interpolate an array at fractional indices, as `scipy.ndimage.map_coordinates` does."""
    def matmul(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the matrix product ``x1 @ x2``, for matrices or stacks of them that broadcast."""
    def matrix_transpose(self, x: ArrayLike, /) -> Array:
        """Transpose each matrix in `x`, by swapping the last two axes."""
    def matvec(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute matrix-vector products, for stacks of matrices and of vectors."""
    def max(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the greatest element of `x` over `axis`, or by default over all axes."""
    def maximum(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Take the greater of `x1` and `x2` elementwise, or NaN where either is NaN."""
    def mean(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Compute the arithmetic mean of `x` over `axis`, or by default over all axes."""
    def median(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Compute the median: the middle element in sorted order, or the mean of the middle two."""
    def median_filter(self, input: ArrayLike, size: int | Sequence[int] | None=None, footprint: ArrayLike | None=None, mode: str='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Take the median around each element, as `scipy.ndimage.median_filter` does."""
    def meshgrid(self, *arrays: ArrayLike, indexing: Literal['xy', 'ij']='xy', sparse: builtins.bool=False, copy: builtins.bool | None=None) -> tuple[Array, ...]:
        """Make the coordinate arrays of the grid that the vectors in `arrays` span."""
    def min(self, x: ArrayLike, /, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the least element of `x` over `axis`, or by default over all axes."""
    def minimum(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Take the lesser of `x1` and `x2` elementwise, or NaN where either is NaN."""
    def mod(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the remainder of dividing `x1` by `x2` elementwise, with the sign of `x2`."""
    def mode(self, x: ArrayLike, /, axis: int=-1, *, keepdims: builtins.bool=False) -> Selected:
        """Find the most common value along an axis, and the first index at which it occurs."""
    def modf(self, x: ArrayLike, /) -> tuple[Array, Array]:
        """Split each value into its fractional part and its whole part, both with its sign."""
    def moveaxis(self, x: ArrayLike, /, source: Axes, destination: Axes) -> Array:
        """Move the axes `source` of `x` to the positions `destination`."""
    def multiply(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Multiply `x1` by `x2` elementwise."""
    @property
    def nan(self) -> float: ...
    def nan_to_num(self, x: ArrayLike, copy: builtins.bool=True, nan: ArrayLike=0.0, posinf: ArrayLike | None=None, neginf: ArrayLike | None=None) -> Array:
        """Replace NaN and infinities with finite numbers."""
    def nanargmax(self, a: ArrayLike, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Find the index of the maximum along an axis, ignoring NaN."""
    def nanargmin(self, a: ArrayLike, axis: int | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Find the index of the minimum along an axis, ignoring NaN."""
    def nancumprod(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Compute the cumulative product along an axis, counting NaN as 1."""
    def nancumsum(self, a: ArrayLike, axis: int | None=None, dtype: DTypeLike | None=None) -> Array:
        """Compute the cumulative sum along an axis, counting NaN as 0."""
    def nanmax(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the maximum along axes, ignoring NaN."""
    def nanmean(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Compute the mean along axes, ignoring NaN."""
    def nanmedian(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Compute the median along axes, ignoring NaN."""
    def nanmin(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Find the minimum along axes, ignoring NaN."""
    def nanpercentile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """Compute percentiles along axes, ignoring NaN."""
    def nanprod(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Multiply the elements along axes, counting NaN as 1."""
    def nanquantile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """Compute quantiles along axes, ignoring NaN."""
    def nanstd(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None, mean: ArrayLike | None=None, correction: float | None=None) -> Array:
        """Compute the standard deviation along axes, ignoring NaN."""
    def nansum(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Sum along axes, counting NaN as 0."""
    def nanvar(self, a: ArrayLike, axis: Axes | None=None, dtype: DTypeLike | None=None, *, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None, mean: ArrayLike | None=None, correction: float | None=None) -> Array:
        """Compute the variance along axes, ignoring NaN."""
    def ndim(self, a: ArrayLike) -> int:
        """Count the axes (dimensions) of an array, of nested lists or of a scalar."""
    def negative(self, x: ArrayLike, /) -> Array:
        """Negate each element of `x`."""
    @property
    def newaxis(self) -> None: ...
    def nextafter(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Find the float that follows each element of `x1` in the direction of `x2`."""
    def nonzero(self, x: ArrayLike, /) -> tuple[Array, ...]:
        """Find the indices of the elements of `x` that are true, or nonzero."""
    def not_equal(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Test elementwise whether `x1` differs from `x2`."""
    def nunique(self, x: ArrayLike, /) -> Array:
        """Count the distinct elements of an array."""
    def one_hot(self, x: ArrayLike, /, num_classes: int, *, dtype: DTypeLike | None=None, axis: int=-1) -> Array:
        """Encode each class index as a vector that is 1 at that index and 0 elsewhere."""
    def ones(self, shape: ShapeLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array of the given `shape`, filled with ones."""
    def ones_like(self, x: ArrayLike, /, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Make an array of ones with the shape of `x`."""
    def outer(self, a: ArrayLike, b: ArrayLike) -> Array:
        """Compute the outer product: each element of `a` times each element of `b`."""
    def packbits(self, a: ArrayLike, /, axis: int | None=None, bitorder: Literal['big', 'little']='big') -> Array:
        """Pack each group of eight bools or integers into the bits of one byte."""
    def pad(self, /, array: ArrayLike, pad_width: Any, mode: str | Callable[..., Any]='constant', **kwargs: Any) -> Array:
        """Pad an array, by adding elements at both ends of each axis."""
    def partition(self, a: ArrayLike, kth: int | Sequence[int], axis: int | None=-1) -> Array:
        """Partially sort an array, so that the elements at positions `kth` are in their sorted places."""
    def percentile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """Compute percentiles: the values below which `q` percent of the elements lie."""
    def permute_dims(self, x: ArrayLike, /, axes: Sequence[int] | None=None) -> Array:
        """Transpose `x`, so that axis ``i`` of the result is axis ``axes[i]`` of `x`."""
    @property
    def pi(self) -> float: ...
    def poly(self, seq_of_zeros: ArrayLike) -> Array:
        """Find the monic polynomial with given roots, or the characteristic polynomial of a matrix."""
    def polyadd(self, a1: ArrayLike, a2: ArrayLike) -> Array:
        """Add two polynomials."""
    def polyder(self, p: ArrayLike, m: int=1) -> Array:
        """Differentiate a polynomial `m` times."""
    def polydiv(self, u: ArrayLike, v: ArrayLike) -> tuple[Array, Array]:
        """Divide the polynomial `u` by `v`, giving a quotient and a remainder."""
    def polyfit(self, x: ArrayLike, y: ArrayLike, deg: int, rcond: float | None=None, full: builtins.bool=False, w: ArrayLike | None=None, cov: builtins.bool | Literal['unscaled']=False) -> Any:
        """Fit a polynomial to points by least squares, working in double precision."""
    def polyint(self, p: ArrayLike, m: int=1, k: ArrayLike | None=None) -> Array:
        """Integrate a polynomial `m` times, giving its antiderivative."""
    def polymul(self, a1: ArrayLike, a2: ArrayLike) -> Array:
        """Multiply two polynomials."""
    def polysub(self, a1: ArrayLike, a2: ArrayLike) -> Array:
        """Subtract the polynomial `a2` from `a1`."""
    def polyval(self, p: ArrayLike, x: ArrayLike) -> Array:
        """Evaluate a polynomial at `x`, by Horner's rule."""
    def positive(self, x: ArrayLike, /) -> Array:
        """Compute ``+x``, which has the same values as `x`."""
    def pow(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Raise `x1` to the power `x2` elementwise."""
    def power(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Raise `x1` to the power `x2` elementwise."""
    def prod(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Multiply the elements of `x` over `axis`, or by default over all axes."""
    def ptp(self, a: ArrayLike, axis: Axes | None=None, *, keepdims: builtins.bool=False) -> Array:
        """Compute the range of the values, or "peak to peak": the maximum minus the minimum."""
    def put_along_axis(self, x: ArrayLike, indices: ArrayLike, values: ArrayLike, /, axis: int | None, *, inplace: Literal[False]) -> Array:
        """Put values into a copy of `x`, at the places from which `take_along_axis` would take them."""
    def quantile(self, a: ArrayLike, q: ArrayLike, axis: Axes | None=None, *, method: str='linear', keepdims: builtins.bool=False, weights: ArrayLike | None=None) -> Array:
        """Compute quantiles: the values below which the fractions `q` of the elements lie."""
    def rad2deg(self, x: ArrayLike, /) -> Array:
        """Convert radians to degrees."""
    def radians(self, x: ArrayLike, /) -> Array:
        """Convert degrees to radians."""
    @property
    def random(self) -> Random: ...
    def rankdata(self, a: ArrayLike, method: Literal['average', 'min', 'max', 'dense', 'ordinal']='average', *, axis: int | None=None, nan_policy: Literal['propagate', 'omit', 'raise']='propagate') -> Array:
        """Rank the elements in ascending order, counting from 1."""
    def ravel(self, a: ArrayLike) -> Array:
        """Flatten an array to one axis, in row-major order."""
    def ravel_multi_index(self, multi_index: ArrayLike, dims: Sequence[int], mode: str | Sequence[str]='raise') -> Array:
        """Turn indices, one array for each axis, into flat positions in row-major order."""
    def real(self, x: ArrayLike, /) -> Array:
        """Get the real part of each element of `x`."""
    def real_if_close(self, a: ArrayLike, tol: float=100) -> Array:
        """Drop the imaginary parts if every one of them is smaller than a tolerance."""
    def reciprocal(self, x: ArrayLike, /) -> Array:
        """Compute ``1 / x`` for each element of `x`, giving a floating dtype."""
    def remainder(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute the remainder of dividing `x1` by `x2` elementwise, with the sign of `x2`."""
    def repeat(self, x: ArrayLike, /, repeats: ArrayLike, axis: int | None=None) -> Array:
        """Repeat each element of `x` along `axis`, `repeats` times."""
    def reshape(self, x: ArrayLike, /, shape: int | Sequence[int], *, copy: builtins.bool | None=None) -> Array:
        """Arrange the elements of `x`, in row-major order, into a new `shape`."""
    def resize(self, a: ArrayLike, new_shape: int | Sequence[int]) -> Array:
        """Repeat or truncate the elements of an array to fill a new shape."""
    def result_type(self, *arrays_and_dtypes: ArrayLike | DTypeLike) -> DType:
        """Get the dtype to which the given arrays, dtypes and Python scalars promote."""
    def right_shift(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Shift the bits of each integer in `x1` right by `x2` places."""
    def rint(self, x: ArrayLike, /) -> Array:
        """Round to the nearest whole number, with ties going to the even one."""
    def roll(self, x: ArrayLike, /, shift: int | Sequence[int], axis: Axes | None=None) -> Array:
        """Shift the elements of `x` by `shift` places along `axis`, wrapping round at the ends."""
    def rollaxis(self, a: ArrayLike, axis: int, start: int=0) -> Array:
        """Move an axis to just before another, as a view."""
    def rolling_quantile(self, x: ArrayLike, window: int, q: ArrayLike, /, *, axis: int=-1, min_count: int | None=None, center: builtins.bool=False, method: str='linear') -> Array:
        """Compute moving quantiles along an axis, skipping NaN."""
    def rolling_reduce(self, x: ArrayLike, window: int, /, reduce: Literal['sum', 'mean', 'var', 'std', 'min', 'max', 'median'], *, axis: int=-1, min_count: int | None=None, center: builtins.bool=False, ddof: int=0) -> Array:
        """Compute a moving average, sum, variance, extreme or median along an axis, skipping NaN."""
    def roots(self, p: ArrayLike) -> Array:
        """Find the roots of a polynomial, as the eigenvalues of its companion matrix."""
    def rot90(self, m: ArrayLike, k: int=1, axes: Sequence[int]=(0, 1)) -> Array:
        """Rotate an array by a multiple of 90 degrees."""
    def round(self, x: ArrayLike, /, decimals: int=0) -> Array:
        """Round each element of `x` to `decimals` decimal places, with ties going to the even digit."""
    def scan(self, f: Callable[[Any, Any], tuple[Any, Any]], init: Any, xs: Any=None, *, length: int | None=None, reverse: builtins.bool=False) -> tuple[Any, Any]:
        """Loop over the slices of `xs`, carrying a state, and stack the output of each step."""
    def scatter(self, x: ArrayLike, indices: ArrayLike, values: ArrayLike, /, *, axis: int=0, reduce: Literal['set', 'sum', 'prod', 'min', 'max']='set') -> Array:
        """Write or accumulate values into a copy of `x`, at indices along an axis."""
    def searchsorted(self, x1: ArrayLike, /, v: ArrayLike, side: Literal['left', 'right']='left', sorter: ArrayLike | None=None) -> Array:
        """Find the indices at which the values `v` would be inserted into the sorted vector `x1`."""
    def segment_quantile(self, x: ArrayLike, ids: ArrayLike, q: ArrayLike, /, *, num_segments: int | None=None, axis: int=0, method: str='linear') -> Array:
        """Compute quantiles for each group of slices that share an id, such as a median by group."""
    def segment_reduce(self, x: ArrayLike, ids: ArrayLike, /, reduce: Literal['sum', 'prod', 'mean', 'min', 'max'], *, num_segments: int | None=None, axis: int=0, fill_value: ArrayLike | None=None) -> Array:
        """Reduce each group of slices that share an id: a "group by", such as a segment sum or mean."""
    def select(self, condlist: ArrayLike, choicelist: ArrayLike, default: ArrayLike=0) -> Array:
        """Take each element from the first choice whose condition is true there, or else `default`."""
    def setdiff1d(self, ar1: ArrayLike, ar2: ArrayLike, assume_unique: builtins.bool=False, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the set difference: the sorted, distinct values of `ar1` that are not in `ar2`."""
    def setxor1d(self, ar1: ArrayLike, ar2: ArrayLike, assume_unique: builtins.bool=False, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the symmetric difference: the sorted, distinct values that are in only one array."""
    def shape(self, a: ArrayLike) -> Shape:
        """Get the length of each axis, as a plain tuple on every backend."""
    def sigmoid(self, x: ArrayLike, /) -> Array:
        """Compute the logistic function (expit), ``1 / (1 + exp(-x))``, without overflow."""
    def sign(self, x: ArrayLike, /) -> Array:
        """Get the sign of each element of `x`, as -1, 0 or 1, or NaN for NaN."""
    def signbit(self, x: ArrayLike, /) -> Array:
        """Test whether the sign bit of each element of `x` is set, as it also is for -0.0."""
    def sin(self, x: ArrayLike, /) -> Array:
        """Compute the sine of each element of `x`, an angle in radians."""
    def sinc(self, x: ArrayLike) -> Array:
        """Compute the normalised sinc function, ``sin(pi * x) / (pi * x)``."""
    def sinh(self, x: ArrayLike, /) -> Array:
        """Compute the hyperbolic sine of each element of `x`."""
    def size(self, a: ArrayLike, axis: Axes | None=None) -> int:
        """Count the elements of an array, in total or along some axes."""
    def sliding_window_view(self, x: ArrayLike, window_shape: int | Sequence[int], axis: Axes | None=None, *, writeable: builtins.bool=False) -> Array:
        """View every position of a window that slides over an array."""
    def softmax(self, x: ArrayLike, /, axis: Axes | None=-1) -> Array:
        """Compute ``exp(x) / sum(exp(x))`` along one or more axes, without overflow."""
    def sort(self, x: ArrayLike, /, axis: int | None=-1, *, descending: builtins.bool=False, stable: builtins.bool=True, kind: str | None=None) -> Array:
        """Sort `x` along `axis`, or sort the flattened array if that is None."""
    def sosfilt(self, sos: ArrayLike, x: ArrayLike, axis: int=-1, zi: ArrayLike | None=None) -> Any:
        """Apply a cascade of second-order sections (biquads), as `scipy.signal.sosfilt` does."""
    def spacing(self, x: ArrayLike, /) -> Array:
        """Find the step from each value to the next float away from zero (one ULP)."""
    @property
    def special(self) -> Special: ...
    def split(self, ary: ArrayLike, indices_or_sections: Cuts, axis: int=0) -> list[Array]:
        """Split an array along an axis, into equal parts or at given indices."""
    def sqrt(self, x: ArrayLike, /) -> Array:
        """Compute the principal square root of each element of `x`."""
    def square(self, x: ArrayLike, /) -> Array:
        """Compute ``x * x`` for each element of `x`."""
    def squeeze(self, x: ArrayLike, /, axis: Axes | None=None) -> Array:
        """Remove the axes of length 1 that `axis` names from `x`, or by default all such axes."""
    def stack(self, arrays: Sequence[ArrayLike], /, axis: int=0, *, dtype: DTypeLike | None=None) -> Array:
        """Join `arrays`, which have one shape, along a new axis at position `axis`."""
    def std(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, correction: float=0.0, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Compute the standard deviation of `x` over `axis`, or by default over all axes."""
    def subtract(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Subtract `x2` from `x1` elementwise."""
    def sum(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, keepdims: builtins.bool=False, initial: ArrayLike | None=None, where: ArrayLike | None=None) -> Array:
        """Add up the elements of `x` over `axis`, or by default over all axes."""
    def swapaxes(self, a: ArrayLike, axis1: int, axis2: int) -> Array:
        """Exchange two axes, as a view."""
    def take(self, x: ArrayLike, /, indices: ArrayLike, axis: int | None=None, *, mode: Literal['raise', 'wrap', 'clip']='raise') -> Array:
        """Pick the elements of `x` at `indices` along `axis`."""
    def take_along_axis(self, x: ArrayLike, /, indices: ArrayLike, axis: int | None=-1) -> Array:
        """Pick elements of `x` along `axis`, with separate `indices` for each slice."""
    def tan(self, x: ArrayLike, /) -> Array:
        """Compute the tangent of each element of `x`, an angle in radians."""
    def tanh(self, x: ArrayLike, /) -> Array:
        """Compute the hyperbolic tangent of each element of `x`."""
    def tensordot(self, x1: ArrayLike, x2: ArrayLike, /, axes: int | Sequence[Axes]=2) -> Array:
        """Contract `x1` with `x2`: multiply them, and sum over pairs of axes."""
    def tile(self, x: ArrayLike, /, reps: int | Sequence[int]) -> Array:
        """Repeat the whole of `x`, ``reps[i]`` times along each axis ``i``."""
    def topk(self, x: ArrayLike, k: int, /, axis: int=-1, *, largest: builtins.bool=True) -> Selected:
        """Find the top k largest or smallest elements along an axis, and their indices."""
    def trace(self, a: ArrayLike, offset: int=0, axis1: int=0, axis2: int=1, dtype: DTypeLike | None=None) -> Array:
        """Sum the elements on a diagonal, by default of the first two axes."""
    def transpose(self, a: ArrayLike, axes: Sequence[int] | None=None) -> Array:
        """Permute the axes, as a view. By default, reverse their order."""
    def trapezoid(self, y: ArrayLike, x: ArrayLike | None=None, dx: ArrayLike=1.0, axis: int=-1) -> Array:
        """Integrate samples along an axis by the trapezoidal rule."""
    def tri(self, N: int, M: int | None=None, k: int=0, dtype: DTypeLike | None=None, *, device: Device | None=None, xp: Any | None=None, like: Array | None=None) -> Array:
        """Make a lower triangular matrix of ones, such as a causal mask."""
    def tril(self, x: ArrayLike, /, k: int=0) -> Array:
        """Keep the lower triangle of each matrix in `x`, with zeros above diagonal `k`."""
    def tril_indices(self, n: int, k: int=0, m: int | None=None, *, device: Device=None, xp: Any=None, like: Array=None) -> tuple[Array, Array]:
        """Make the indices of the lower triangle of an `n` by `m` matrix."""
    def tril_indices_from(self, arr: ArrayLike, k: int=0) -> tuple[Array, Array]:
        """Make the indices of the lower triangle of a given matrix."""
    def trim_zeros(self, filt: ArrayLike, trim: str='fb', axis: Axes | None=None) -> Array:
        """Strip the leading and trailing zeros, or the slices at the ends that are all zero."""
    def triu(self, x: ArrayLike, /, k: int=0) -> Array:
        """Keep the upper triangle of each matrix in `x`, with zeros below diagonal `k`."""
    def triu_indices(self, n: int, k: int=0, m: int | None=None, *, device: Device=None, xp: Any=None, like: Array=None) -> tuple[Array, Array]:
        """Make the indices of the upper triangle of an `n` by `m` matrix."""
    def triu_indices_from(self, arr: ArrayLike, k: int=0) -> tuple[Array, Array]:
        """Make the indices of the upper triangle of a given matrix."""
    def true_divide(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Divide `x1` by `x2` elementwise, giving a floating dtype."""
    def trunc(self, x: ArrayLike, /) -> Array:
        """Round each element of `x` towards zero to a whole number, keeping the dtype."""
    @property
    def uint16(self) -> DType: ...
    @property
    def uint32(self) -> DType: ...
    @property
    def uint64(self) -> DType: ...
    @property
    def uint8(self) -> DType: ...
    def unflatten(self, x: ArrayLike, /, axis: int, shape: int | Sequence[int]) -> Array:
        """Split one axis into several, as a view."""
    def uniform_filter(self, input: ArrayLike, size: int | Sequence[int]=3, mode: str | Sequence[str]='reflect', cval: ArrayLike=0.0, origin: int | Sequence[int]=0, *, axes: Axes | None=None) -> Array:
        """Average over a box around each element, as `scipy.ndimage.uniform_filter` does."""
    def union1d(self, ar1: ArrayLike, ar2: ArrayLike, *, size: int | None=None, fill_value: ArrayLike | None=None) -> Array:
        """Find the union of two arrays: the sorted, distinct values that are in either."""
    def unique(self, ar: ArrayLike, return_index: builtins.bool=False, return_inverse: builtins.bool=False, return_counts: builtins.bool=False, axis: int | None=None, *, equal_nan: builtins.bool=True, sorted: builtins.bool=True, size: int | None=None, fill_value: ArrayLike | None=None) -> Any:
        """Find the distinct elements of an array, or its distinct slices, in ascending order."""
    def unique_all(self, x: ArrayLike, /) -> UniqueAllResult:
        """Find the distinct values of `x`, with their first positions, inverse indices and counts."""
    def unique_consecutive(self, x: ArrayLike, /, *, return_inverse: builtins.bool=False, return_counts: builtins.bool=False, axis: int | None=None, size: int | None=None, fill_value: ArrayLike | None=None) -> Any:
        """Keep the first of each run of equal elements, or of equal slices along an axis."""
    def unique_counts(self, x: ArrayLike, /) -> UniqueCountsResult:
        """Find the distinct values of `x`, and how often each occurs."""
    def unique_inverse(self, x: ArrayLike, /) -> UniqueInverseResult:
        """Find the distinct values of `x`, and the indices into them that rebuild `x`."""
    def unique_values(self, x: ArrayLike, /) -> Array:
        """Find the distinct values of `x`, as a vector."""
    def unpackbits(self, a: ArrayLike, /, axis: int | None=None, count: int | None=None, bitorder: Literal['big', 'little']='big') -> Array:
        """Unpack each byte into eight elements that are 0 or 1."""
    def unravel_index(self, indices: ArrayLike, shape: int | Sequence[int]) -> tuple[Array, ...]:
        """Turn flat positions in row-major order into indices, one array for each axis."""
    def unstack(self, x: ArrayLike, /, axis: int=0) -> tuple[Array, ...]:
        """Split `x` into a tuple of its slices along `axis`, each of which lacks that axis."""
    def unwrap(self, p: ArrayLike, discont: ArrayLike | None=None, axis: int=-1, *, period: ArrayLike=...) -> Array:
        """Remove the jumps of a phase or other periodic quantity, by adding whole periods."""
    def vander(self, x: ArrayLike, N: int | None=None, increasing: builtins.bool=False) -> Array:
        """Make a Vandermonde matrix, whose columns are the powers of `x` from ``N - 1`` down to 0."""
    def var(self, x: ArrayLike, /, axis: Axes | None=None, dtype: DTypeLike | None=None, *, correction: float=0.0, ddof: float=0, keepdims: builtins.bool=False, where: ArrayLike | None=None) -> Array:
        """Compute the variance of `x` over `axis`, or by default over all axes."""
    def vdot(self, a: ArrayLike, b: ArrayLike, /) -> Array:
        """Compute the dot product of the conjugate of `a` with `b`, both flattened."""
    def vecdot(self, x1: ArrayLike, x2: ArrayLike, /, axis: int=-1) -> Array:
        """Compute the dot product of the vectors along `axis` of `x1` and `x2`, conjugating `x1`."""
    def vecmat(self, x1: ArrayLike, x2: ArrayLike, /) -> Array:
        """Compute vector-matrix products, conjugating the vectors, for stacks of both."""
    def vsplit(self, ary: ArrayLike, indices_or_sections: Cuts) -> list[Array]:
        """Split an array into groups of rows, along its first axis."""
    def vstack(self, tup: Sequence[ArrayLike], *, dtype: DTypeLike | None=None) -> Array:
        """Join arrays along their first axis, taking each vector as a row."""
    def where(self, condition: ArrayLike, x1: ArrayLike | None=None, x2: ArrayLike | None=None, /) -> Any:
        """Choose elements from `x1` where `condition` is true, and from `x2` elsewhere."""
    def while_loop(self, cond: Callable[[Any], Any], body: Callable[[Any], Any], state: Any, /, *, max_steps: int | None=None) -> Any:
        """Replace `state` with ``body(state)`` as long as ``cond(state)`` holds, also under tracing."""
    def xlogy(self, x: ArrayLike, y: ArrayLike, /) -> Array:
        """Compute ``x * log(y)``, which is 0 wherever `x` is 0 and `y` is not NaN."""
    def zeros(self, shape: ShapeLike, dtype: DTypeLike | None=None, *, device: Device | None=None) -> Array:
        """Make an array of the given `shape`, filled with zeros."""
    def zeros_like(self, x: ArrayLike, /, dtype: DTypeLike | None=None, *, shape: ShapeLike | None=None, device: Device | None=None) -> Array:
        """Make an array of zeros with the shape of `x`."""
