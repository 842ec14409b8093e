"""Random programs on NumPy and on a backend, with every live array compared after each step."""

import math

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, note, seed, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import xops.dropin

from .comparing import assert_same, outcome

DTYPES = ("bool", "int8", "uint8", "int32", "int64", "uint64", "float32", "float64", "complex128")
SCALARS = ("2", "-3", "1.5", "True", "np.float32(2)", "np.int8(3)", "np.float64(0.5)")
# Each is exact on small dyadic numbers, so that a comparison cannot tip on rounding.
OPERATORS = ("+", "-", "*", "<", "==", "&", "^")
UNARY = (
    *("{}.T", "{}.ravel()", "{}.ravel('K')", "{}.flatten()", "{}.copy()", "{}.copy('K')", "-{}"),
    *("{}.reshape(-1)", "{}.squeeze()", "np.flip({})", "{}.diagonal()", "{}.real", "{}.imag"),
    *("np.asarray({})", "np.asfortranarray({})", "np.ascontiguousarray({})", "np.zeros_like({})"),
    *("{}.sum(0)", "{}.cumsum(-1)", "np.atleast_2d({})", "np.rot90({})", "{}.swapaxes(0, -1)"),
    *("np.roll({}, 1, 0)", "{}.conj()", "np.broadcast_to({0}, (2, *{0}.shape))", "{}.view()"),
    *("np.stack([{0}, {0}], -1)", "np.concatenate([{0}, {0}])", "np.where({0}, {0}, 1)"),
)


@st.composite
def indices(draw, shape, has_masks):
    if not shape or 0 in shape or draw(st.integers(0, 3)):
        return repr(draw(hnp.basic_indices(shape, allow_newaxis=True)))
    entries = [
        draw(
            st.lists(st.integers(-n, n - 1), min_size=2, max_size=2)
            | st.sampled_from([slice(None), slice(None, None, -1), 0])
            | st.just([at % 2 == 0 for at in range(n)] if has_masks else 0)
        )
        for n in shape[: draw(st.integers(1, len(shape)))]
    ]
    return repr(tuple(entries))


@st.composite
def statements(draw, live, has_masks):
    def name():
        return draw(st.sampled_from([name for name in live if name != "np"]))

    def operand():
        return name() if draw(st.booleans()) else draw(st.sampled_from(SCALARS))

    def reshaped():
        size = math.prod(shape)
        first = draw(st.sampled_from([n for n in range(1, size + 1) if size % n == 0] or [1]))
        return f"{x}.reshape(({first}, {size // first}), order={draw(st.sampled_from('CFA'))!r})"

    x, new = name(), f"x{len(live)}"
    shape, sign = np.shape(live[x]), draw(st.sampled_from(OPERATORS))
    update = draw(st.sampled_from("+-*"))
    index, dtypes = indices(shape, has_masks), st.sampled_from(DTYPES)
    forms = [
        lambda: f"{new} = {x}[{draw(index)}]",
        lambda: f"{new} = {x}[{draw(index)}]",
        lambda: f"{new} = {draw(st.sampled_from(UNARY)).format(x)}",
        lambda: f"{new} = {reshaped()}",
        lambda: f"{new} = {x}.transpose({draw(st.permutations(range(len(shape))))})",
        lambda: f"{new} = {x} {sign} {operand()}",
        lambda: f"{new} = {x}.astype(np.result_type({x}, {draw(dtypes)!r}), copy=False)",
        lambda: f"{x}[{draw(index)}] = {draw(st.integers(0, 9))}",
        lambda: f"{x}[{draw(index)}] = abs({name()}.real) % 64",
        lambda: f"{x}[...] = np.flip({x})",
        lambda: f"{x}[{draw(index)}] {update}= {operand()}",
        lambda: f"{x} {update}= {operand()}",
        lambda: f"{x}[0], {x}[-1] = {x}[-1], {x}[0]",
        lambda: f"{x}.flat[{draw(st.integers(0, 2))}::2] = [1, 0, 1]",
    ]
    return draw(st.sampled_from(forms))()


@pytest.mark.xops_case(op="(dropin)")
def test_programs(target, xops_seed, pytestconfig):
    is_slow = target.library in ("jax", "dask")
    examples = (8 if is_slow else 100) * (20 if pytestconfig.option.exhaustive else 1)

    @seed(xops_seed)
    @settings(
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        max_examples=examples,
        deadline=None,
        database=None,
        suppress_health_check=HealthCheck,
    )
    @given(st.data())
    def check(data):
        expected, got = {"np": np}, {"np": xops.dropin}

        def run(statement):
            note(statement)
            with xops.dropin.using(target.xp, device=target.device):
                error = outcome(exec, statement, {}, got)
            assert_same(error, outcome(exec, statement, {}, expected), statement)
            for name in list(expected)[1:]:
                assert_same(got[name], expected[name], name, library=target.library)

        for name in ("a", "b"):
            shape = data.draw(hnp.array_shapes(min_dims=1, max_dims=3, max_side=4))
            dtype = data.draw(st.sampled_from(DTYPES))
            run(f"{name} = (np.arange({math.prod(shape)}) % 7).reshape({shape}).astype({dtype!r})")
        for _ in range(12):
            run(data.draw(statements(expected, has_masks=target.library != "dask")))

    check()
