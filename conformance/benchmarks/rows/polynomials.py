"""Polynomials, which PyTorch lacks."""

from functools import partial

from ..data import normal, uniform
from ..row import Row

row = partial(Row, torch=None)


def same_roots(ours, native):
    return bool(abs(ours[:, None] - native).min(axis=0).max() < 1e-9)


ROWS = [
    row("polyval", "degree 7", normal(8), normal()),
    row("polyfit", "degree 3", normal(0.2), normal(0.2), 3),
    row("polyder", "", normal()),
    row("polyint", "", normal()),
    row("polyadd", "", normal(), normal(0.5)),
    row("polysub", "", normal(), normal()),
    row("polymul", "by degree 7", normal(), normal(8), jax=None),
    row("polydiv", "degree 999 by 2", normal(1000), [4.0, 1.0, 1.0], jax=None),
    row("poly", "200 roots", uniform(200)),
    row("roots", "degree 200", normal(201), agree=same_roots, jax=None),
]
