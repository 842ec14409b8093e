import numpy as np
import pytest


@pytest.fixture
def array(xp, device):
    """Make an array on the backend under test, from data and a dtype name."""
    return lambda data, dtype=None: xp.asarray(np.array(data, dtype=dtype), device=device)
