import numpy as np
import pytest

import xops


@pytest.fixture(autouse=True, scope="session")
def _docstring_names(doctest_namespace):
    """Docstring examples use `xops` and `np` without importing them."""
    doctest_namespace.update(xops=xops, np=np)
