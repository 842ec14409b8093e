"""Spellings of an argument that some release of PyTorch's compiler could not trace."""

import numpy as np
import pytest

import xops

from .checking import case

pytestmark = [pytest.mark.xops_only("torch"), case(op="(compiled arguments)")]

TWO = np.int64(2)
CALLS = {
    "a range": (lambda x: xops.isin(x, range(3)), [True, True, False]),
    "a NumPy integer": (lambda x: xops.diff(x, TWO), [1]),
    "no axis to pad": (lambda x: xops.pad(x[2], 1), 4),
    "a slice to delete": (lambda x: xops.delete(x, slice(None, None, -2)), [2]),
    "a slice to update": (lambda x: xops.at(x)[::-2].set(x[:2]), [2, 2, 1]),
}


@pytest.mark.parametrize("name", CALLS)
def test_it_compiles_in_one_graph(array, name):
    import torch

    function, expected = CALLS[name]
    compiled = torch.compile(function, fullgraph=True, backend="eager")
    assert compiled(array([1, 2, 4], "int64")).tolist() == expected
