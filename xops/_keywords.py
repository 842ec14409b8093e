"""NumPy's keywords for leading parameters that the standard, or xops, takes by position."""

_FUNCTIONS = {
    "a": """
        all any argmax argmin argsort asarray clip count_nonzero diagonal diff expand_dims full_like
        max mean min moveaxis nonzero ones_like permute_dims prod repeat roll round searchsorted
        sort squeeze std sum take var zeros_like
        det eig eigh eigvals eigvalsh inv matrix_power pinv qr slogdet svd
        fft fftn hfft ifft ifftn ihfft irfft irfftn rfft rfftn
    """,
    "A": "matrix_rank tile",
    "a b": "solve tensordot",
    "a val": "fill_diagonal",
    "arr": "take_along_axis",
    "arr indices values": "put_along_axis",
    "array": "broadcast_to",
    "arrays": "stack",
    "element test_elements": "isin",
    "m": "flip tril triu",
    "val": "imag real",
    "x": "fftshift ifftshift unique_all unique_counts unique_inverse unique_values",
}

LEADING_KEYWORDS = {
    function: tuple(keywords.split())
    for keywords, functions in _FUNCTIONS.items()
    for function in functions.split()
}
