"""The crossing from PyTorch to NumPy's kernels happens only where nothing can tell."""

import subprocess
import sys

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled

torch = pytest.importorskip("torch")

from xops._backends.torch import modes  # noqa: E402
from xops._backends.torch.crossing import as_tensor, on_host  # noqa: E402

SPEEDUP = 10_000


def crosses(*tensors, speedup=SPEEDUP):
    return on_host(lambda *arrays: True, speedup)(None, *tensors) is not None


def test_plain_tensors_cross_and_stay_resizable():
    x = torch.arange(50_000)
    assert crosses(x)
    found = xops.isin(x, x[::7])
    assert found.sum() == len(x[::7])
    assert len(x.resize_(100_000)) == len(found.resize_(100_000))


def test_special_tensors_do_not_cross():
    z = torch.ones(2, dtype=torch.complex64).conj()
    x = torch.ones(2)
    specials = [
        z,
        z.imag,
        x.to("meta"),
        torch.nn.Parameter(x),
        x.clone().requires_grad_(),
    ]
    assert not any(map(crosses, specials))


@pytest.mark.parametrize(
    "transform", [torch.func.vmap, torch.func.functionalize, torch.func.jacfwd]
)
def test_transformed_tensors_do_not_cross(transform):
    seen = []
    transform(lambda x: seen.append(crosses(x.detach())) or x + 1)(torch.ones(2))
    assert seen == [False]


def test_the_crossing_declines(monkeypatch):
    x = torch.ones(2)
    with disabled("crossing"):
        assert not crosses(x)
    with torch.device("meta"):
        assert not crosses(x)
    assert not crosses(x, speedup=torch.get_num_threads() - 1)
    monkeypatch.setattr(modes, "_CAN_INSPECT", False)
    assert not crosses(x)


def test_compiling_works_as_a_processs_first_call():
    program = """
import numpy as np, torch, xops

def f(x):
    xp = xops.namespace(x)
    steps = xops.diff(x, prepend=np.float32(0))
    return xp.flip(steps) * xops.isin(x, [1, 4]) + xops.logspace(0, 2, 3, like=x)

compiled = torch.compile(f, fullgraph=True, backend="aot_eager")
assert compiled(torch.tensor([1.0, 2.0, 4.0])).tolist() == [3, 10, 101]
xops.diff(np.ones(2))
with torch.compiler.set_stance("fail_on_recompile"):
    compiled(torch.ones(3))
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("dtype", ["bool", "uint16", "float16", "int64"])
def test_long_results_are_resizable_copies_whatever_their_layout(dtype):
    array = (np.arange(400_000) % 7).astype(dtype).reshape(2, -1)
    for view in (array, array.T, array[:1][::-1], np.broadcast_to(array[0], array.shape)):
        result = as_tensor(view)
        assert np.array_equal(np.from_dlpack(result), view)
        assert not np.shares_memory(np.from_dlpack(result), array)
        assert len(result.resize_(500_000)) == 500_000


def test_bfloat16_crosses_as_float32_unless_that_is_ambiguous():
    x = torch.tensor([3, 1.5], dtype=torch.bfloat16)
    ordered = on_host(np.sort, SPEEDUP)(None, x)
    assert (ordered.dtype, ordered.tolist()) == (torch.bfloat16, [1.5, 3])
    assert not crosses(x, x.float())
