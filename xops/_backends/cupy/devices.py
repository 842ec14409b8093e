"""CuPy makes every array on the current device, and array-api-compat ignores `device=`.

This comes from reading CuPy 14's documentation and source, and has never been run on CuPy.
"""

import cupy

from ..._types import Device


def current_device(wanted: Device) -> Device:
    """The current device. Raise if `wanted` names another one."""
    current = cupy.cuda.Device()
    if wanted is not None and cupy.cuda.Device(wanted) != current:
        raise ValueError(f"the current device is {current}; switch with `with device:`")
    return current
