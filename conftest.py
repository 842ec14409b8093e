"""Which tests need complex128, and so cannot run on MLX."""

import re

import pytest

_NEEDING_COMPLEX128 = r"""
    complex128 | test_default_dtype | test_logspace_complex | test_one_value_fills.*j
    | test_alias.*conjugate | test_numpy_call.*(fft|[(]z\b) | test_random_calls.*tri
    | dropin/test_(calls|programs) | test_scipys_values.*transforms
    | \[(poly|roots)- | test_roots | (isclose|logsumexp)-complex64 | test_scaled.*float_power
"""


def pytest_collection_modifyitems(items):
    for item in items:
        is_on_mlx = hasattr(item, "callspec") and item.callspec.params.get("xops_backend") == "mlx"
        if is_on_mlx and re.search(_NEEDING_COMPLEX128, item.nodeid, re.VERBOSE):
            item.add_marker(pytest.mark.skip(reason="MLX has no complex128"))
