"""Expressions of NumPy code, by family. Each is run with `a`, `m` and the rest in several dtypes.

`v` and `w` are vectors of 5, `m` is a 3 x 4 matrix, `f` the same in Fortran order, `s` a square
matrix, `t` a 2 x 3 x 4 array with permuted axes, `i` indices into a vector, and `k` a mask of one.
"""

import numpy as np


def _lines(text):
    return [call.strip() for line in text.splitlines() for call in line.split(";") if call.strip()]


def _each(names, *patterns):
    return [pattern.replace("F", name) for name in names.split() for pattern in patterns]


CALLS = {
    "unary": _each(
        "absolute arccos arccosh arcsin arcsinh arctan arctanh bitwise_count cbrt ceil "
        "conjugate cos cosh deg2rad degrees exp exp2 expm1 fabs floor frexp invert isfinite "
        "isinf isnan log log10 log1p log2 logical_not modf negative positive radians rint sign "
        "signbit sin sinh spacing sqrt square tan tanh trunc",
        "np.F(f)",
    ),
    "binary": _each(
        "add arctan2 bitwise_and bitwise_or bitwise_xor copysign divide divmod equal "
        "float_power floor_divide fmax fmin fmod gcd greater greater_equal heaviside hypot lcm "
        "ldexp left_shift less less_equal logaddexp logaddexp2 logical_and logical_or "
        "logical_xor maximum minimum multiply nextafter not_equal power remainder right_shift "
        "subtract",
        "np.F(v, w)",
        "np.F(f, 2)",
        "np.F(2.5, v[1])",
        "np.F(v, i)",
    ),
    "operators": _lines(
        """
        v // 0 if v.dtype.kind in "iu" else v; v % 0 if v.dtype.kind in "iu" else v; v ** 2; v ** -1
        v + 1000; v < 1000; v == -1; v * np.float32(2); np.int8(2) * v; v + 1j; [1, 2, 3, 4, 5] - v
        np.reciprocal(w); v == None; v != "text"; v[0] == "text"; [7] * i[0]; s @ s; s @ s[0]
        t @ m.T; v @ w; v + m; m @ m; -v[0]; abs(v[0]); round(v[0]); round(v[0], 1); 2 in v
        divmod(v[0], 2); v[0] + v[1]; np.vecdot(m, m); np.matvec(m, m[0]); np.vecmat(m[:, 0], m)
        np.add(v, w, dtype="complex64"); np.add(m, 1, order="F")
        np.add(v, w, out=np.ones(5, complex), where=k); np.add(v, 1, v); np.multiply(v, 0.5, out=w)
        np.multiply(v, 2.0, out=w, casting="unsafe"); np.add(1, 2, out=v)
        """
    ),
    "methods of ufuncs": [
        *_each(
            "add multiply maximum fmin logical_and logical_xor subtract bitwise_or hypot",
            "np.F.reduce(m)",
            "np.F.reduce(v, keepdims=True, initial=1)",
            "np.F.accumulate(m, axis=1)",
            "np.F.outer(v, i)",
            "np.F.reduceat(v, [0, 3, 2])",
            "np.F.reduceat(m, [0, 2, 1], axis=1)",
            "(np.F.at(v, [0, 0, 2], w[:3]), v)",
        ),
        *_lines("np.hypot.reduce(t, (0, 2)); np.gcd.reduce(v[:0])"),
        "(np.negative.at(v, [0, 0, 1]), v)",
    ],
    "reductions": [
        *_each(
            "all any argmax argmin average count_nonzero cumprod cumsum max mean median min "
            "nanargmax nancumsum nanmax nanmean nanmedian nanprod nanstd nansum "
            "prod ptp std sum var",
            "np.F(m)",
            "np.F(t, 1)",
        ),
        *_lines(
            """
            m.std(); m.var(0, ddof=1); m.sum(0, None, None, True); m.max(axis=(0, 1)); m.sum(axis=2)
            v.sum(where=k, initial=1); v.mean(dtype="complex64"); m.sum(0, out=np.zeros(4, complex))
            v[:0].sum(); v[:0].max(); np.sum([v, w], 0); np.max([v[0], 2.5]); np.sum(v[0])
            s.trace(); np.average(v, weights=[1, 2, 3, 4, 5.0], returned=True); np.cumulative_sum(v)
            np.quantile(v, 0.3); np.quantile(m, [0.3, 1], axis=0)
            np.percentile(v, 50, method="lower"); np.nanpercentile(v, np.array([10.0, 50]))
            np.cov(m); np.cov(v, w); np.corrcoef(v, w); np.trapezoid(v)
            np.trapezoid(m, dx=0.5, axis=0); np.apply_over_axes(np.sum, t, (0, 2))
            np.allclose(v, w); np.array_equal(v, v); np.array_equiv(v, [v]); np.isclose(f, 2)
            """
        ),
    ],
    "views": _lines(
        """
        t.T; t.mT; t.transpose(1, 0, 2); t.swapaxes(0, 1); np.moveaxis(t, 0, -1); np.rollaxis(t, 2)
        t.reshape(6, 4); t.reshape(-1, order="F"); f.reshape(2, 6, order="A"); m.reshape(5)
        t.ravel(); f.ravel("K"); f.flatten("F"); np.flip(t); np.fliplr(m); np.rot90(m)
        m.diagonal(1); np.diag(s); np.squeeze(m[:1]); np.expand_dims(m, (0, 2)); np.atleast_1d(v[0])
        np.atleast_3d(v, m); v.imag; np.broadcast_to(v, (2, 5)); np.broadcast_arrays(v, m[:, :1])
        np.split(m, 2, 1); v.real; np.array_split(v, i[:2]); np.unstack(m)
        np.lib.stride_tricks.sliding_window_view(m, 2, 1)
        np.lib.stride_tricks.as_strided(v, (3, 2), v.strides * 2); np.einsum("ii->i", s)
        list(m.flat); np.trim_zeros(v); np.squeeze(v[0]); v[0].reshape(1); v[0].T; v.view()
        np.real(v[0]); len(t); m.reshape(2, 6)[:, 1:5:2]; m.ravel()[1:10].reshape(3, 3)[::-1, 1:]
        t.T.reshape(2, -1)[1]; np.shares_memory(m[0], m[1]); np.may_share_memory(m[:, 0], m[:, 1])
        np.shares_memory(m, m.T); f.flags.f_contiguous; t.flags["C"]; m[1:].base is m; f.strides
        m.nbytes; np.isfortran(f)
        """
    ),
    "indexing": _lines(
        """
        v[i]; v[k]; v[::-1]; v[-1]; v[..., 1]; v[i[0]]; v[i[0] :]; v[5]; v[1.0]; v[[]]; v[k[:0]]
        v[True]; v[v[0]]; v[i.astype("uint8")]; m[:, [0, 2]]; m[[0, 2], ::-1]; t[:, [0, 1], [1, 2]]
        t[[0], :, [1]]; v[m]; m[m > 1]; m[None, ..., 0]; m[np.ix_([0, 1], [2, 3])]; v[[i[0], 1]]
        v[0][None]; v[0][()]; m.flat[5]; f.flat[2:9:3]; m.take([1, 5]); np.take(m, i[:2], 1)
        np.take(v, 7, mode="wrap"); np.take_along_axis(v, i, 0); np.compress(k, v); v.compress(k)
        np.extract(k, v); v.nonzero(); np.where(k); np.where(k, v, 0.5); np.where(k, 0.1, 2)
        np.where(v, v, i); np.argwhere(m); np.choose(i % 2, [v, 0.5]); np.select([k, ~k], [v, w])
        np.flatnonzero(m); np.tril(m); m.item(5); np.unravel_index(i, (2, 3))
        np.ravel_multi_index((i, i), (5, 5)); np.triu_indices_from(s)
        np.array(["a", "b", "c", "d", "e"])[k]; list(np.ndenumerate(m[:1]))
        np.broadcast(v, 1).shape; np.piecewise(v, [k], [lambda x: x * 2, 1])
        np.fromfunction(lambda i, j: i * v[0] + j, (2, 2))
        """
    ),
    "writing": [
        f"({call}, v, m, f, s)"
        for call in _lines(
            """
            np.copyto(v, w, where=k); np.copyto(m, 1.5); np.put(f, [0, 7], w[:1])
            v.put(9, 1, "clip"); np.putmask(v, k, w[:2]); np.place(v, k, [1, 0])
            np.fill_diagonal(s, v[:2]); f.fill(1); np.put_along_axis(v, i[:2], 1, 0); v.sort()
            f.sort(0); setattr(f, "flat", [1, 0]); setattr(v, "real", w.real); setattr(v, "imag", 1)
            setattr(m, "shape", (2, 6)); v.__iadd__(w); v.__itruediv__(2); m.T.__imul__(f.T)
            s.__imatmul__(s); np.nan_to_num(v, copy=False); v.__setitem__(slice(1, None), v[:-1])
            v.__setitem__(0, 300); v.__setitem__(k, w[k]); v.__setitem__(0, 1j)
            v.__setitem__(slice(2), m[:1, :2]); v.__setitem__(slice(2), w)
            m.diagonal().__setitem__(0, 1); np.einsum("ii->i", s).fill(0)
            f[1:].__setitem__([0, 0], m[:2])
            """
        )
    ],
    "making": _lines(
        """
        np.array(f); np.array(t, order="A"); np.array(v, ndmin=2); np.array([v[0], 1])
        np.array([v, m]); np.array([[v[0], 0.5], (w[1], True)]); np.asarray(v) is v
        np.asarray(v, "complex64"); t.copy(); np.array([v[0], 2], "float32")
        np.asarray([1], copy=False); np.ascontiguousarray(f); np.copy(t); np.asfortranarray(m)
        np.require(m, "complex128", "F"); f.astype(bool); v.astype("int8", casting="safe")
        v[0].astype("complex64"); v.astype(str); np.zeros_like(t)
        np.ones_like(v, float, shape=(2, 2)); np.full_like(v, 2.5); np.full((2, 2), v[0])
        np.full((2, 5), v); np.zeros((i[0], 2), v.dtype, "F"); np.eye(3, 4, 1, v.dtype)
        np.identity(2); np.arange(i[0]); np.arange(0, 1, 0.25); np.tri(3)
        np.linspace(v[0], v[1], 4); np.linspace(0, v, 3, retstep=True); np.logspace(v[0], 2.0, 3)
        np.meshgrid(v, i); np.mgrid[0:2, 0:1:3j]; np.ogrid[0:2, 0:3]; np.r_[v, 0, 1:3]; np.c_[v, w]
        np.indices((2, 2)); np.vander(v, 3); np.diag(v, 1); np.diagflat(v); np.hanning(4)
        v.tolist(); np.fromiter(iter(v), "complex128"); np.complex128(v); np.complex64(v[0])
        np.float32(0.5); np.vectorize(lambda x, y: x * y)(v, 2)
        np.vectorize(np.sum, signature="(n)->()")(m); np.apply_along_axis(lambda x: x[:2], 0, m)
        np.result_type(v, 1.5); np.can_cast(v, float); np.iscomplexobj(v); np.isscalar(v[0])
        np.ndim(v[0]); np.shape([v, w]); np.iterable(v[0]); np.issubdtype(v.dtype, np.floating)
        isinstance(v[0], np.float64); isinstance(v, np.ndarray); repr(m); str(v[0]); f"{v[0]}"
        hash(v[0]); hasattr(v[0], "__iter__"); v.tobytes(); bool(v)
        """
    ),
    "joining": _lines(
        """
        np.concatenate([f, f]); np.concatenate([v, i, [0.5]]); np.concatenate(m)
        np.concatenate([v, m]); np.concatenate([v, w], None, dtype="complex128")
        np.stack([v, i], 1); np.stack([t, t]); np.hstack([v, 1]); np.vstack([v, w])
        np.dstack([m, f]); np.column_stack([v, i]); np.block([[s, s], [s, s]]); np.append(v, 0.5)
        np.insert(v, 1, 1); np.insert(f, [0, 2], 1, 1); np.delete(v, i[:2]); np.delete(f, 1, 0)
        np.tile(v, (2, 1)); np.repeat(v, i); v.repeat(2); np.roll(f, 1, 0); np.resize(v, (2, 4))
        np.pad(f, 1); np.pad(v, (1, 2), "reflect"); np.diff(f); np.diff(v, prepend=0); np.ediff1d(v)
        np.gradient(m); np.gradient(v, 0.5); np.unwrap(v * 1.0)
        """
    ),
    "ordering": _lines(
        """
        np.sort(f, 0); np.sort(m, None); np.argsort(v, kind="stable"); np.partition(v, 2)[2]
        np.sort_complex(v); np.lexsort([v, i]); np.searchsorted(np.sort(v), w)
        np.sort(v).searchsorted(2); np.unique(m); np.isin(v, w); np.unique(v, True, True, True)
        np.unique_counts(v); np.union1d(v, i); np.intersect1d(v, w); np.setdiff1d(v, w)
        np.setxor1d(v, w); np.digitize(v, [1, 3]); np.bincount(i); np.bincount(i, v)
        np.histogram(v, 3); np.histogram(v, [0, 2, 9], density=True); np.histogram2d(v, w, 2)
        np.interp(v, [0, 9], [1, 2]); np.interp(1.5, np.sort(i), v); np.clip(v, 1, 3); v.clip(0.5)
        np.clip(v, None, i); np.clip(0.5, v, v + w); np.round(f); v.round(1); np.fix(v)
        np.nan_to_num(v); np.angle(v); np.sinc(v); np.i0(v); np.isreal(v); np.real_if_close(v)
        np.emath.sqrt(v - 2.0)
        """
    ),
    "algebra": _lines(
        """
        np.dot(m, m.T); v.dot(i); np.dot(v, 2.0); np.dot(m, m); np.inner(v, w); np.outer(v, i)
        np.vdot(v, w); np.kron(s, v); np.tensordot(t, m, 2); np.einsum("ij,kj", m, f)
        np.einsum(m, [0, 1], [1]); np.cross(s, s[0]); np.cross(s, s.T, axis=0)
        np.cross(v[:2], w[:2]); np.convolve(v, i); np.correlate(v, w[:2], "same")
        np.polyval(v, 0.5); np.polyval([1, 2], m); np.polyfit(np.arange(5), v, 1); np.polyder(v)
        np.polyint(v); np.polymul(v, w); np.poly(v[:2]); np.polydiv(v, [1, 2]); np.poly1d(v)(w)
        np.polynomial.Polynomial(v).deriv()(2.0); np.polynomial.chebyshev.chebval(0.5, v)
        np.linalg.inv(s); np.linalg.det(s); np.linalg.slogdet(s); np.linalg.solve(s, v[:3])
        np.linalg.pinv(s); np.linalg.inv(s * 0); np.linalg.norm(m); np.linalg.norm(m, 1, 0)
        np.linalg.eigvalsh(s); np.sort(np.linalg.eigvals(s)); np.linalg.matrix_rank(s)
        np.linalg.svd(m, compute_uv=False); np.linalg.lstsq(s, v[:3]); np.linalg.matrix_power(s, 2)
        np.linalg.cond(s); np.linalg.cholesky(s @ s.T.conj()); np.linalg.multi_dot([s, m, m.T])
        np.linalg.tensorsolve(s, v[:3]); np.sort(np.roots(v[:3])); np.fft.fft(v); np.fft.rfft(m, 6)
        np.fft.irfft(v); np.fft.fft2(m); np.fft.fftshift(v); np.fft.rfftfreq(4)
        """
    ),
    "others": _lines(
        """
        np.asarray_chkfinite(v); np.array2string(m); np.binary_repr(i[0])
        np.common_type(v) == np.float32; np.diag_indices_from(s); np.mask_indices(3, np.triu)
        np.tril_indices(i[0]); np.dsplit(t, 2); np.hsplit(m, [1])
        np.einsum("i,i", v, w, optimize=True); np.geomspace(w[0], w[4], 3)
        np.histogram_bin_edges(v, "sturges"); np.histogramdd(m, 2); np.isneginf(v); np.iscomplex(v)
        np.kaiser(3, v[0].real); np.min_scalar_type(i[0]); np.nancumprod(m, 0)
        np.nanvar(m, 1, keepdims=True); np.nanargmin(m); np.nanquantile(m, 0.5, 1); np.nanmin(m, 0)
        np.packbits(k); np.unpackbits(i.astype("uint8")); np.polyadd(v, w[:2]); np.polysub(v, 1)
        np.size(m, 1); np.unique_all(v); np.unique_inverse(m); np.unique(m, axis=0)
        np.argpartition(i, 2)[2]; np.triu(s, 1); np.linalg.qr(s, "r"); abs(np.linalg.qr(m)[0])
        abs(np.linalg.svd(s).Vh); abs(np.linalg.eigh(s)[1]); np.linalg.tensorinv(s, 1)
        np.linalg.matmul(s, s); np.linalg.vecdot(s, s); np.linalg.vector_norm(m, axis=0)
        np.linalg.pinv(s, hermitian=False); np.linalg.norm(v, np.inf); np.linalg.norm([v[0], 1])
        np.linalg.solve(s, s); np.linalg.trace(s); np.linalg.outer(v, w); np.fft.ifft2(m)
        np.fft.irfft2(m); np.fft.fftn(t, norm="ortho"); np.fft.ifft(v, None, -1, None)
        np.fft.fftfreq(4, w[0].real); np.std(m, 0, mean=m.mean(0, keepdims=True))
        np.sum(m, dtype=np.complex128); np.mean(i, dtype=int); np.max(v, initial=9)
        np.average(m, 1, w[:4]); np.cov(m, rowvar=False, ddof=0); np.median([v, w], 0)
        np.argmax(m, 1, keepdims=True); np.pad(v, 1, constant_values=w[0])
        np.pad(m, ((1, 0), (0, i[0])), "edge"); np.tile(v[0], 2); np.repeat(0.1, i)
        np.roll(v, i[0]); np.round(v, -1); np.take([0.1, 0.2], i % 2); np.insert(v, i[0], w[0])
        np.delete(v, slice(2)); np.delete(v, k)
        np.interp(v.real, i.argsort() * 0 + np.arange(5), w, left=0, period=None)
        np.searchsorted([0, 1, 2], v[0]); np.isin(v[0], [3]); np.gradient(v, np.arange(5.0) ** 2)
        np.gradient(m, 2, axis=1, edge_order=2); np.diff(m, 2, 1)
        np.isclose(v[0], 3, atol=w[0].real); np.ravel([v, w]); np.reshape(v, (i[4], -1))
        np.transpose([v]); np.squeeze([v[0]]); np.stack(m); np.vstack(m); np.hstack(tuple(m))
        np.concatenate((v[:0], [])); np.array([]); np.zeros(0).mean(); m[:0].T @ m[:0]
        np.asarray(range(3)) + v[0]; m[:, :0].sum(1); sum(m); max(v.real); sorted(v.real); [*v]
        int(v[0].real); complex(v[0]); v[0].item(); v[0].conjugate(); v[0].imag; 2 ** i[0]
        np.sum(v, keepdims=True); np.all(v[0]); np.count_nonzero(m, 0); np.cumsum(v[0])
        np.prod(m.shape); np.dot([1, 2], v[:2]); np.polynomial.polynomial.polyfit(i, v, 1)
        np.polynomial.legendre.legval(v, [1, 2, 3]); np.poly1d([1, 2]).deriv()(v); np.s_[1:2]
        np.select([k], [1], 0.5); np.where(k[0], 1, 0); np.argsort(m, None, stable=True)
        np.ptp(w.real); np.nonzero(v[:1]); np.ix_(k, i); np.finfo(v.dtype).tiny
        np.iinfo(v.dtype).max; v.dtype.type(1); np.dtype(np.float32); np.float64(); np.bool(v[0])
        np.int64(i); k.view("uint8"); i.view("uint64")[::2]; np.astype(v, complex)
        np.empty_like(f).strides; np.ndarray((2, 1)).shape; np.ndarray[int]
        __import__("copy").deepcopy([f, v[0]])
        __import__("pickle").loads(__import__("pickle").dumps((m, v[0]))); (m.resize(2, 6), m)
        (v.resize(7, refcheck=False), v); (v.setflags(write=False), v.fill(1))
        np.logical_and(k, v, out=k)
        """
    ),
    "composed in NumPy": _lines(
        """
        np.append(v, 300); np.append(0.5, v); np.append(f, f, 0); np.append(v, [])
        np.hstack([f, f]); np.hstack([v, i], dtype="complex128"); np.vstack([v[0], 1.5])
        np.hstack([v.real, i], dtype="int32", casting="unsafe"); np.dstack(m); np.column_stack([v])
        np.block([[m[:, :2], i[:3, None] + m], [np.ones((1, 6), "int32")]]); np.block([v, 1, 2])
        np.block([(v, v)]); np.block(v); np.diff(v, 0) is v; np.diff(v, append=300); np.diff(v, 9)
        np.diff(m, axis=0, prepend=m[:1]); np.diff(v[0]); np.trapezoid(m, np.arange(3), axis=0)
        np.trapezoid(v, dx=np.array(0.1)); np.unwrap(m * 2.0, axis=0); np.unwrap(v * 1.0, period=3)
        np.unwrap(i, period=3); np.unwrap(v * 2.0, 7); np.trim_zeros(v * 0)
        np.trim_zeros(np.pad(m, 1)); np.trim_zeros(np.pad(m, 1), "f", 1)
        np.trim_zeros([0, v[0], 0]); np.trim_zeros(m[0], "B"); np.setdiff1d(v, [1], True)
        (np.trim_zeros(m[0]).fill(1), m); np.trim_zeros(v, "x"); np.trim_zeros(v[0])
        np.setdiff1d(np.append(v, [np.nan] * 2), w); np.setdiff1d(v, 300)
        np.setxor1d(np.append(v, [np.nan] * 2), w); np.setxor1d(v, 0.5); np.setxor1d(v, i, True)
        np.histogram2d(v, w, (2, 3), [[0, 4.1], [0, 5]], weights=w.real)
        np.histogram2d(v, i, [0, 1.5, 9], density=True); np.histogram2d(v, w, [[0, 1, 9], 2])
        np.histogram2d(i, i, 1, weights=np.array([2**24, 0, 0, 0, 0.5], "f"))[0] - 2**24
        np.histogram2d(v, w[:2]); np.histogramdd(v, 2); np.histogramdd([v, i], [2, np.arange(4)])
        np.histogramdd(m[:, :2], 2, [None, (0, 9)]); np.histogramdd(m, [2, 2])
        np.polymul([0, 1, 2], v); np.polymul(v, 300); np.polyadd(i, v); np.polysub(1.5, v)
        np.polyval(v, v[0]); np.polyval(i, f); np.polyder(v, 2); np.polyint(v, 2, [1, 0.5])
        np.polymul(np.poly1d(v), w).coeffs; np.polyval(v, np.poly1d([1, 2])).coeffs
        (np.poly1d(v) * np.poly1d(w) + 1).integ().coeffs; np.polyval(np.poly1d(w), 2.0)
        np.linalg.multi_dot([v[:3], m, i[:4]]); np.polynomial.Polynomial.fit(i, v, 1).coef
        """
    ),
    "iterating and text": _lines(
        """
        [x + y for x, y in np.nditer([m, m[0]])]; np.where(k, "yes", "no"); np.array([v[0], "a"])
        [(it.multi_index, x[()]) for it in [np.nditer(m, ["multi_index"])] for x in it]
        ([x.fill(1) for x in np.nditer(m[1], op_flags=["readwrite"])], m); np.full(i[0], "a")
        """
    ),
    "random": _lines(
        """
        np.random.default_rng(1).normal(size=3); np.random.RandomState(1).randint(0, i[0] + 1, 4)
        np.random.default_rng(1).permutation(m, axis=1); np.random.default_rng(1).choice(v, 3)
        (np.random.default_rng(1).shuffle(v), v); (np.random.seed(1), np.random.rand(2))
        np.testing.assert_allclose(v, v); np.testing.assert_array_equal(v, v + 1)
        """
    ),
}

if np.lib.NumpyVersion(np.__version__) >= "2.6.0":
    CALLS["new in NumPy 2.6"] = _lines(
        """
        np.minmax(f); np.minmax(m, 1, keepdims=True); np.minmax(v, initial=(1, 9), where=k)
        np.minmax(m, 0, (m[0], f[0])); np.top_k(v, 2)[0]; np.top_k(i, 2, mode="smallest")
        np.top_k(np.append(v, np.nan), 2)[0]; np.sort(np.append(v, np.nan), descending=True)
        np.argsort(f, 0, stable=True, descending=True); np.partition(v, 1, descending=True)[1]
        np.argpartition(i, 1, descending=True)[1]; (v.sort(descending=True), v)
        np.polynomial.polynomial.polyvalnd((v, w), s); np.top_k(v, 0); np.unwrap(v)
        """
    )
