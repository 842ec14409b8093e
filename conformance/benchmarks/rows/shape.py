"""Ops that inspect or change the shape of one array."""

from functools import partial

import numpy as np
from array_api_compat import array_namespace

from ..data import normal, of_size
from ..row import Row
from ._overhead import against_compat

view = partial(Row, view=True)
square = normal().square()


def pad(mode, torch_mode=None, label="square", x=square, **options):
    def on_torch(torch, x, width, mode):
        return torch.nn.functional.pad(x[None], (width,) * 2 * x.ndim, torch_mode)[0]

    return Row("pad", f"{mode}, {label}", x, 16, mode, torch=torch_mode and on_torch, **options)


flip = partial(Row, "flip", view="numpy", torch=lambda torch, x, axis: torch.flip(x, axis))


ROWS = [
    view("ndim", "", square, torch=lambda _, x: x.dim()),
    view("shape", "", square, torch=lambda _, x: tuple(x.shape)),
    view("size", "", square, torch="numel"),
    view("atleast_1d", "", normal()),
    view("atleast_2d", "", normal()),
    view("atleast_3d", "", normal()),
    view("ravel", "", square),
    view("swapaxes", "", square, 0, 1),
    view("transpose", "", square, (1, 0), torch="permute"),
    view("rollaxis", "", square, 1, torch=lambda torch, x, axis: torch.movedim(x, axis, 0)),
    view(
        "sliding_window_view",
        "",
        normal(),
        4,
        numpy="lib.stride_tricks.sliding_window_view",
        torch=lambda _, x, length: x.unfold(0, length, 1),
    ),
    Row("fliplr", "", square, view="numpy"),
    Row("flipud", "", square, view="numpy"),
    Row("rot90", "", square, view="numpy"),
    pad("constant", "constant"),
    pad("constant", "constant", "1-d", normal()),
    pad("edge", "replicate"),
    pad("reflect", "reflect"),
    pad("wrap", "circular"),
    pad("symmetric", reflect_type="odd"),
    pad("linear_ramp"),
    pad("mean"),
    pad("median"),
    Row("resize", "", normal(0.3), of_size(lambda n: (n // 100, 100)), torch=None),
    Row("trim_zeros", "", normal().map(lambda x: np.pad(x, 100)), torch=None, jax=None),
    Row(
        "apply_along_axis",
        "rows of 1000",
        lambda line: line.sum(),
        1,
        normal().rows_of(1000),
        torch=None,
    ),
    flip("1-d", normal(), axis=(0,)),
    flip("float32", normal().float32(), axis=(0,)),
    flip("square, both axes", normal().square(), axis=(0, 1)),
    Row("diagonal", "square", normal().square(), view=True),
    against_compat("flip", lambda _, x: array_namespace(x).flip(x)),
    against_compat("diagonal", lambda _, x: array_namespace(x).linalg.diagonal(x)),
    Row("atleast_nd", "", normal(), 3, view=True, native=lambda _, x, ndim: x[None, None]),
    Row(
        "unflatten",
        "",
        normal().rows_of(100),
        1,
        (10, 10),
        view=True,
        numpy=lambda _, x, axis, shape: x.reshape(-1, *shape),
    ),
]
