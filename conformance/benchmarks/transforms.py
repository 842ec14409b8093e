"""Time `grad`, `vmap` and `scan` beside the backend's own. Above 1, xops takes longer.

Both sides run the same function, written on the backend's own operators.
"""

from functools import partial
from statistics import geometric_mean
from time import perf_counter

import jax
import jax.numpy as jnp
import numpy as np
import torch

import xops

from .measure import best_times
from .targets import Target


def network(lib, w, x):
    return (lib.tanh(lib.tanh(x @ w) @ w) ** 2).sum()


def sinkhorn(lib, w, x):
    kernel, u = lib.exp(-(w * w)), lib.exp(x[0])
    for _ in range(10):
        u = 1 / (kernel @ (1 / (kernel.T @ u)))
    return (u[:, None] * kernel).sum()


def kernel_sum(lib, w, x):
    return lib.exp(-((x[:, None, :] - w[None, :, :]) ** 2).sum(-1)).sum()


def cell(lib, w, state, x):
    state = lib.tanh(state @ w + x)
    return state, state.sum()


def runge_kutta(lib, w, state, x):
    first = lib.sin(state @ w) + x
    second = lib.sin((state + 0.05 * first) @ w) + x
    return state + 0.1 * second, state


def python_scan(step, state, xs):
    ys = []
    for x in xs.unbind():
        state, y = step(state, x)
        ys.append(y)
    return state, torch.stack(ys)


def finished_on_jax(function):
    compiled = jax.jit(function)
    return lambda *args: jax.block_until_ready(compiled(*args))


BACKENDS = {
    "PyTorch": (torch, torch.func.grad, torch.vmap, python_scan, lambda f: f),
    "JAX, in jit": (jnp, jax.grad, jax.vmap, jax.lax.scan, finished_on_jax),
}


def pairs(lib, grad, vmap, scan):
    """By name, xops's function of a matrix and some rows, and the backend's."""
    for routine in (network, sinkhorn, kernel_sum):
        f = partial(routine, lib)
        yield "grad", routine.__name__, [xops.grad(f), grad(f)]
        batched = [each(f, (None, 0)) for each in (xops.vmap, vmap)]
        yield (
            "vmap",
            routine.__name__,
            [lambda w, x, f=f: f(w, x.reshape(16, -1, len(w))) for f in batched],
        )
    for step in (cell, runge_kutta):
        loops = [
            lambda w, x, each=each, step=step: each(partial(step, lib, w), x[0], x)
            for each in (xops.scan, scan)
        ]
        yield "scan", step.__name__, loops


def seconds_to_compile(length):
    def loop(w, x):
        return xops.scan(partial(cell, jnp, w), x[0], x)

    start = perf_counter()
    jax.jit(loop).lower(np.ones((8, 8), "float32"), np.ones((length, 8), "float32")).compile()
    return perf_counter() - start


def main():
    rng = np.random.default_rng(0)
    for backend, (lib, *own, prepared) in BACKENDS.items():
        ratios = {}
        for transform, name, functions in pairs(lib, *own):
            for size in (16, 128):
                w, x = [
                    lib.asarray(rng.normal(size=(n, size)) / size, dtype=lib.float32)
                    for n in (size, 256)
                ]
                calls = [partial(prepared(f), w, x) for f in functions]
                for call in calls:  # the first one imports or compiles
                    call()
                ours, theirs = best_times(calls, Target(), 0.2)
                ratios.setdefault(transform, []).append(ours / theirs)
                case = f"{backend:12}{transform:6}{name:12}{size:4}"
                print(f"{case}{ours / theirs:7.2f}{1e3 * theirs:9.2f} ms")
        print(backend, {name: round(geometric_mean(each), 2) for name, each in ratios.items()})
    for length in (10, 1000):
        print(f"compiling {length} steps: {min(map(seconds_to_compile, [length] * 5)):.3f} s")


if __name__ == "__main__":
    main()
