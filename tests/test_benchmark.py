"""The benchmark's machinery. Nothing here depends on how long a call takes."""

import json
from functools import partial

import numpy as np
import pytest

from conformance.benchmarks import data
from conformance.benchmarks.data import N, drawn_from, normal
from conformance.benchmarks.measure import agree, measure
from conformance.benchmarks.row import Row, families, load_rows
from conformance.benchmarks.targets import TARGETS

on_each_target = pytest.mark.xops_only("numpy", "torch")


@pytest.fixture
def target(xops_backend):
    return TARGETS[xops_backend]()


def once(row, target=None, size=1000):
    return measure("test", row, target or TARGETS["numpy"](), size, seconds=0)


@on_each_target
@pytest.mark.xops_case(op="(benchmark)", check="rows agree with native")
@pytest.mark.parametrize("family", families())
def test_every_row_runs_and_agrees(family, target):
    rows = load_rows(family)
    assert len({row.name for row in rows}) == len(rows)
    results = [once(row, target, size=15_020) for row in rows]  # rows do not divide it
    assert {result.name: result.error for result in results if result.error} == {}


@on_each_target
@pytest.mark.xops_case(op="(benchmark)", check="peak memory")
def test_peak_memory_sees_freed_temporaries(target):
    def two_megabytes():
        ones = target.library.ones(1_000_000, dtype=target.library.int8, device=target.device)
        return int((ones + ones)[0])

    def one_through_numpy():
        return np.ones(1_000_000, np.int8).size

    assert target.run_with_peak(two_megabytes) == (2, pytest.approx(2e6, rel=0.06))
    if target.name != "torch-cuda":
        assert target.run_with_peak(one_through_numpy)[1] == pytest.approx(1e6, rel=0.06)


@pytest.mark.xops_only("jax")
@pytest.mark.xops_case(op="(benchmark)", check="rows agree with native")
def test_rows_under_jit(target):
    traced, absent = Row("unique", "", normal()), Row("topk", "", normal(), 3)
    assert (traced.suits(target), absent.suits(target)) == (True, False)
    result = once(traced, target)
    assert (result.error, result.xops_memory >= 8000) == ("", True)
    assert "disagree" in once(Row("diff", "", normal(), jax="cumsum"), target).error


def test_disagreement_is_reported_and_not_timed():
    result = once(Row("diff", "", normal(), native="cumsum"))
    assert "disagree" in result.error
    assert result.xops_time is None


def test_row_may_compare_its_own_way_or_say_why_not():
    own = once(Row("flip", "", normal(), native="sort", agree=lambda a, b: set(a) == set(b)))
    excused = once(Row("flip", "", normal(), native="sort", differs={"numpy": "sorts"}))
    elsewhere = once(Row("flip", "", normal(), native="sort", differs={"torch": "sorts"}))
    assert (own.error, excused.error, excused.note) == ("", "", "not compared: sorts")
    assert "disagree" in elsewhere.error


def test_row_without_a_native_function_times_xops_alone():
    result = once(Row("diff", "", normal(), numpy=None))
    assert (result.error, result.ratio, result.note) == ("", None, "no native function")
    assert result.xops_time is not None


@pytest.mark.parametrize(
    ("ours", "native", "expected"),
    [
        (np.array([1, np.nan, np.inf, 1e-17, 1]), np.array([1, np.nan, np.inf, 0, 1]), True),
        (np.float32([0.1]), np.float64([0.1]), True),
        (np.array([1e-20, 2e-20]), np.array([1e-20, 3e-20]), False),
        (np.array([2**62]), np.array([2**62 + 1]), False),
        (np.zeros((2, 1)), np.zeros(2), False),
        ((np.ones(2), np.ones(2)), [np.ones(2), np.zeros(2)], False),
        ((np.ones(2), np.ones(2)), np.ones(2), False),
    ],
)
def test_default_comparison(ours, native, expected):
    assert agree(ours, native) is expected


def made(*recipes, n=1000, **keywords):
    row = Row("", "", *recipes, call=lambda xp, *args: args, native=None, **keywords)
    return row.bind(TARGETS["numpy"](), n)[0]()


def test_recipes_are_repeatable_independent_and_sized():
    recipes = (drawn_from(1), normal(0.1), normal(0.1), [normal(3), normal(3)], N, "text")
    hits, a, b, (c, d), n, text = made(*recipes)
    assert (hits.shape, a.shape, c.shape, n, text) == ((1000,), (100,), (3,), 1000, "text")
    assert set(hits) <= set(a)
    assert set(a).isdisjoint(b)
    assert set(c).isdisjoint(d)
    assert np.array_equal(made(*recipes)[0], hits)


def test_recipes_chain():
    rows, wide, square, ints = made(
        normal().with_nans(0.2).float32().rows_of(30),
        data.duplicates(distinct=5).in_rows(3),
        data.heavy_tailed().square(),
        data.ints_below(0.01).sorted(),
    )
    assert (rows.shape, wide.shape, square.shape) == ((33, 30), (3, 333), (31, 31))
    assert rows.dtype == np.float32
    assert 0.15 < np.isnan(rows).mean() < 0.25
    assert len(np.unique(wide)) == 5
    assert (ints[0], ints[-1]) == (0, 9)


def test_callables_get_the_keywords_that_they_name():
    row = Row("diff", "", 5, n=2, axis=0, native=lambda lib, x, n, device: (lib, x, n, device))
    assert row.bind(TARGETS["numpy"](), 10)[1]() == (np, 5, 2, "cpu")


def test_command_line_writes_table_json_and_chart(tmp_path, capsys):
    pytest.importorskip("rich")
    pytest.importorskip("matplotlib")
    from conformance.benchmarks.__main__ import main

    options = [
        "--backend=numpy",
        "--family=calculus",
        "--family=shape",
        "--size=1e3",
        f"--output={tmp_path}",
    ]
    assert main([*options, "-k", "diff, n=4|flip, 1-d"]) == 0
    document = json.loads((tmp_path / "results.json").read_text())
    diff, flip = document["results"]
    assert (diff["name"], diff["size"], flip["view"]) == ("diff, n=4", 1000, True)
    assert document["geometric_means"] == {"numpy": {"1000": pytest.approx(diff["ratio"])}}
    assert document["backends"]["numpy"]["hardware"]
    assert "diff, n=4" in capsys.readouterr().out
    assert "diff, n=4" in (tmp_path / "chart.svg").read_text("utf-8")


def test_an_interrupted_run_keeps_the_cases_that_finished(tmp_path, monkeypatch):
    pytest.importorskip("rich")
    from conformance.benchmarks import __main__ as command

    def interrupted_at_flip(family, row, *rest):
        if row.name.startswith("flip"):
            raise KeyboardInterrupt
        return measure(family, row, *rest)

    monkeypatch.setattr(command, "measure", interrupted_at_flip)
    options = [
        "--backend=numpy",
        "--family=calculus",
        "--family=shape",
        "--size=1e3",
        "--quick",
        f"--output={tmp_path}",
    ]
    assert command.main([*options, "-k", "diff, n=4|flip, 1-d"]) == 2
    results = json.loads((tmp_path / "results.json").read_text())["results"]
    assert [result["name"] for result in results] == ["diff, n=4"]


@pytest.mark.xops_only("torch-cpu")
@pytest.mark.xops_case(op="(benchmark)", check="gradients and routines agree with PyTorch's")
def test_the_benchmark_of_gradients_compares_like_with_like(xp, monkeypatch):
    import torch

    from conformance.benchmarks.gradients import ops, routines, run

    monkeypatch.setattr(run, "SECONDS", 0)
    table = ops.common_ops(run.SMALL, torch.float64)
    assert len(table) == 51
    for name, case in table.items():
        run.compared(name, *case)
    rng = np.random.default_rng(0)
    for routine, (_, shapes) in routines.ROUTINES.items():
        inputs = [torch.asarray(rng.standard_normal(shape)) for shape in shapes]
        sides = [partial(routine, each) for each in (xp, routines.DIRECT["torch"])]
        run.compared(routine.__name__, inputs, *sides)
