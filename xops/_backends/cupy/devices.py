"""CuPy makes every array on the current device, and array-api-compat ignores `device=`."""

import cupy

from ..._types import Device


def current_device(wanted: Device) -> Device:
    """The current device, which must be the wanted one unless that is None."""
    current = cupy.cuda.Device()
    if wanted is not None and cupy.cuda.Device(wanted) != current:
        raise ValueError(f"the current device is {current}; switch with `with device:`")
    return current
