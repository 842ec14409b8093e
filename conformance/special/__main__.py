"""Print the manual's table: the errors of each function's portable form, on PyTorch's CPU."""

import sys

import numpy as np
import scipy.special
import torch

import xops

from .accuracy import name_of, truth
from .functions import FUNCTIONS, ORDER

POINTS = 400

print("| function | arguments | error | share of its bound | SciPy's error | derivatives |")
print("|---|---|---|---|---|---|")
for case in sys.argv[1:] or FUNCTIONS:
    name, ranges, known = name_of(case), FUNCTIONS[case].ranges, truth(case, "float64", POINTS)
    tensors = [torch.tensor(x, requires_grad=True) for x in known.arguments]
    result = getattr(xops.special, name)(*tensors)
    slopes = np.array(torch.autograd.grad(result.sum(), tensors, materialize_grads=True))
    errors = known.errors(result.detach().numpy())
    figures = [
        errors.max(),
        (errors / known.tolerances("float64")).max(),
        known.errors(getattr(scipy.special, name)(*known.arguments)).max(),
        known.slope_errors(slopes)[[own is not ORDER for own in ranges]].max(),
    ]
    cells = [f"`{name}`", "; ".join(own.text for own in ranges), *[f"{x:.1g}" for x in figures]]
    print(f"| {' | '.join(cells)} |", flush=True)
