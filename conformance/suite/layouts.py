"""The ways in which users hold an array. Each turns a sample's array into one of equal values."""

import tempfile

import numpy as np


def layouts_for(target, directory):
    def transposed(x):
        return target.compat.permute_dims(target.array(x.T), tuple(reversed(range(x.ndim))))

    def strided(x):
        return target.array(np.stack([np.ones_like(x), x], axis=-1))[..., 1]

    layouts = {"Fortran-order": transposed, "strided": strided}
    if target.library == "numpy":
        layouts |= _numpy_layouts(directory)
    if target.library == "torch":
        layouts |= _torch_layouts(target)
    return layouts


def _numpy_layouts(directory):
    def read_only(x):
        x = x.copy()
        x.flags.writeable = False
        return x

    def mapped(x):
        with tempfile.NamedTemporaryFile(dir=directory, suffix=".npy", delete=False) as file:
            np.save(file, x)
        return np.load(file.name, mmap_mode="r")

    def listed(x):
        survives = x.size and x.ndim and np.asarray(x.tolist()).dtype == x.dtype
        # Beside a narrower array, Python floats take its dtype in comparisons.
        return x.tolist() if survives and x.dtype.kind in "bi" else x

    return {
        "reversed": lambda x: np.flip(np.flip(x).copy()) if x.ndim else x.copy(),
        "read-only": read_only,
        "byte-swapped": lambda x: x.astype(x.dtype.newbyteorder()),
        "memory-mapped": mapped,
        "lists for": listed,
    }


def _torch_layouts(target):
    import torch

    def parameter(x):
        return torch.nn.Parameter(target.array(x), requires_grad=x.dtype.kind in "fc")

    def lazily_conjugated(x):
        if x.dtype.kind == "c":
            return target.array(np.asarray(x.conj())).conj()
        if x.dtype.name in ("float32", "float64"):
            negated = target.array(np.asarray(-x))
            return torch.complex(torch.zeros_like(negated), negated).conj().imag
        return target.array(x)

    return {"nn.Parameter": parameter, "lazily conjugated": lazily_conjugated}
