import numpy as np
import pytest

import xops


@pytest.fixture
def array(xp, device):
    """Makes an array of the backend under test from data and the name of a dtype."""

    def make(data, dtype):
        if not hasattr(xp, dtype):
            pytest.skip(f"{xops.backend_name(xp)} has no {dtype}")
        return xops.move(np.array(data, dtype), xp=xp, device=device)

    with np.errstate(all="ignore"):
        yield make
