"""The pytest plugin, run in a subprocess as an author would run it."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import xops

pytest_plugins = ["pytester"]

TWO_BACKENDS = ("--xops-backend=numpy", "--xops-backend=strict")
HIDE_LIBRARIES = """
from importlib import util
find_spec = util.find_spec
util.find_spec = lambda name, *args: None if name in {} else find_spec(name, *args)
"""


@pytest.fixture
def run(pytester, monkeypatch):
    pytest.importorskip("array_api_strict")
    monkeypatch.setenv("PYTHONPATH", str(Path(xops.__file__).parents[1]))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(source, *options, without=("torch", "jax", "dask", "cupy", "mlx")):
        pytester.makeconftest(HIDE_LIBRARIES.format(without))
        pytester.makepyfile(test_it=source)
        plugin = ("-p", "xops.testing.plugin", "--strict-markers", "--xops-report=out")
        return pytester.runpytest_subprocess(*plugin, *options)

    return run


def recorded(backend, suite="tests"):
    return json.loads(Path("out", f"{suite}-{backend}.json").read_text())


def outcomes(backend):
    return {r["op"]: (r["outcome"], r.get("message")) for r in recorded(backend)["results"]}


@pytest.mark.xops_case(op="(plugin)", check="fixtures")
def test_fixtures_describe_the_same_backend(xp, device, xops_backend):
    x = xp.logspace(0, 1, 2, dtype="float64", device=device)
    assert xops.namespace(x) is xp
    assert (xops.device(x), xops.to_numpy(x).dtype) == (device, "float64")
    assert getattr(x, "device", device) == device  # Dask and MLX have no such attribute
    assert xops_backend.partition("-")[0] in xops.backend_name(x)


def test_default_is_every_installed_backend(run):
    run("def test_a(xp, device): pass\ndef test_plain(): pass").assert_outcomes(passed=3)
    assert outcomes("numpy") == outcomes("strict") == {"test_a": ("passed", None)}
    assert recorded("jax")["not_run"] == "jax is not installed"
    assert {"python", "numpy", "array-api-strict"} <= recorded("strict")["libraries"].keys()
    assert "test_a" in Path("out/report.html").read_text(encoding="utf-8")


def test_unselected_libraries_are_not_imported(run):
    source = """
        import sys
        def test_a(xp):
            assert not {"torch", "jax", "array_api_strict"} & sys.modules.keys()
    """
    run(source, "--xops-backend=numpy", without=()).assert_outcomes(passed=1)


@pytest.mark.parametrize("workers", [(), ("-p", "xdist", "-n2")], ids=["plain", "xdist"])
def test_unavailable_backend_is_not_run_and_not_a_failure(run, workers):
    result = run("def test_a(xp): assert False", "--xops-backend=torch-cuda", *workers)
    assert result.ret == 0
    result.assert_outcomes()
    result.stdout.fnmatch_lines(["xops: torch-cuda was not run: torch is not installed"])
    assert recorded("torch-cuda")["not_run"] == "torch is not installed"


@pytest.mark.parametrize("card", ["Simulated H100", None])
def test_cuda_is_a_named_card_or_not_run(run, pytester, card):
    pytester.makepyfile(
        torch=f"""
        device = lambda *args: args
        class cuda:
            is_available = lambda: {card is not None}
            current_device = lambda: 0
            get_device_name = lambda: {card!r}
        """
    )
    source = "def test_a(device): assert device == ('cuda', 0)"
    run(source, "--xops-backend=torch-cuda", without=()).assert_outcomes(passed=int(bool(card)))
    cuda = recorded("torch-cuda")
    assert cuda.get("device") == card
    assert cuda.get("not_run") == (None if card else "torch finds no GPU")


def test_broken_library_fails(run, pytester):
    pytester.makepyfile(jax="raise ImportError('half installed')")
    assert run("def test_a(xp): pass", "--xops-backend=jax", without=()).ret == 1
    assert outcomes("jax") == {"test_a": ("failed", "ImportError: half installed")}


@pytest.mark.parametrize("workers", [(), ("-p", "xdist", "-n2")], ids=["plain", "xdist"])
def test_every_outcome_is_recorded(run, workers):
    source = """
        import pytest
        @pytest.fixture
        def bad_teardown():
            yield
            raise KeyError
        def test_fails(xp): raise ValueError("wrong")
        def test_teardown(xp, bad_teardown): pass
        def test_skips(xp): pytest.skip("no kernel")
        @pytest.mark.xops_skip("strict", reason="no half")
        def test_skip_mark(xp): pass
        @pytest.mark.xops_xfail("array_api_strict", reason="known")
        def test_xfail_mark(xops_backend): assert xops_backend == "numpy"
        @pytest.mark.xops_xfail("strict", reason="stale")
        def test_xpass(xp): pass
        @pytest.mark.xops_only("numpy")
        def test_only(): pass
    """
    assert run(source, *TWO_BACKENDS, *workers).ret == 1
    assert outcomes("strict") == {
        "test_fails": ("failed", "ValueError: wrong"),
        "test_teardown": ("failed", "KeyError"),
        "test_skips": ("unsupported", "no kernel"),
        "test_skip_mark": ("unsupported", "no half"),
        "test_xfail_mark": ("unsupported", "known"),
        "test_xpass": ("failed", "[XPASS(strict)] stale"),
    }
    passed = {op for op, (outcome, _) in outcomes("numpy").items() if outcome == "passed"}
    assert passed == {"test_skip_mark", "test_xfail_mark", "test_xpass", "test_only"}


def test_crashed_worker_is_a_failure(run):
    run("import os\ndef test_a(xp): os._exit(1)", "--xops-backend=numpy", "-p", "xdist", "-n1")
    assert outcomes("numpy")["test_a"][0] == "failed"


def test_collection_error_is_a_failure(run):
    run("import no_such_module", "--xops-backend=numpy")
    outcome, message = outcomes("numpy")["test_it.py"]
    assert outcome == "failed"
    assert "no_such_module" in message
    assert recorded("numpy")["note"] == "stopped early"


def test_cases_take_each_field_from_the_closest_mark(run):
    source = """
        import pytest
        case, only = pytest.mark.xops_case, pytest.mark.xops_only
        @case(op="outer", check="values")
        @pytest.mark.parametrize("n", [
            pytest.param(1, marks=case(op="inner", dtype="int8")),
            pytest.param(2, marks=only("torch")),
            3,
        ])
        def test_a(xp, n): pass
        @pytest.mark.parametrize("n", ["numpy-like"])
        def test_b(xp, n): pass
    """
    run(source, *TWO_BACKENDS, "--xops-suite=mine").assert_outcomes(passed=6, deselected=0)
    for backend in ("numpy", "strict"):
        cases = [
            (r["op"], r["check"], r.get("dtype")) for r in recorded(backend, "mine")["results"]
        ]
        assert cases == [
            ("inner", "values", "int8"),
            ("outer", "values", None),
            ("test_b", "numpy-like", None),
        ]


def test_command_reproduces_one_failure_with_its_seed(run, pytester):
    source = """
        import pytest
        @pytest.mark.parametrize("text", ["it's $HOME; ls", "fine"])
        def test_a(xp, text, xops_seed): assert text == "fine" or xops_seed != 7
    """
    run(source, *TWO_BACKENDS, "--xops-seed=7").assert_outcomes(passed=2, failed=2)
    assert recorded("strict")["seed"] == 7
    (command,) = (r["command"] for r in recorded("strict")["results"] if "command" in r)
    pytester.run(sys.executable, *shlex.split(command)[1:]).assert_outcomes(failed=1)


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ("xops_only('troch')", "takes names from*'troch'*"),
        ("xops_skip('numpy')", "needs reason="),
        ("xops_case('flip')", "takes op=, check= and dtype="),
    ],
)
def test_misused_mark_is_a_usage_error(run, mark, message):
    result = run(f"import pytest\n@pytest.mark.{mark}\ndef test_a(xp): pass")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines([f"*test_a*{message}"])


def test_corrupt_neighbour_stops_the_report_but_keeps_the_results(run, pytester):
    (pytester.mkdir("out") / "other.json").write_text("{")
    result = run("def test_a(xp): pass", "--xops-backend=numpy")
    assert result.ret != 0
    result.stdout.fnmatch_lines(["xops: no report: cannot read *other.json*"])
    assert outcomes("numpy") == {"test_a": ("passed", None)}


@pytest.mark.parametrize("options", [(), ("-p", "xdist.plugin", "-n2")], ids=["alone", "xdist"])
def test_calls_of_check_are_reported_for_each_backend(run, options):
    source = """
        import numpy as np, pytest, xops
        from xops.testing import check

        def test_portable(): check(xops.diff, np.ones(3))
        def test_method(): check(lambda x: x.std(), np.ones(3))
        def test_half(): check(xops.diff, np.ones(3, "float16"))
        def test_then_fails(): test_portable(); raise ValueError("later")
        def test_expecting():
            with pytest.raises(AssertionError): test_method()
    """
    run(source, *options).assert_outcomes(passed=3, failed=2)
    shared = dict.fromkeys(["test_portable", "test_expecting"], ("passed", None))
    shared["test_then_fails"] = ("failed", "ValueError: later")
    assert outcomes("numpy") == shared | dict.fromkeys(
        ["test_method", "test_half"], ("passed", None)
    )
    assert outcomes("strict") == shared | {
        "test_method": ("failed", "error: AttributeError: 'Array' object has no attribute 'std'"),
        "test_half": ("unsupported", "it has no float16"),
    }


def test_check_runs_only_the_backends_that_were_asked_for(run):
    source = """
        import numpy as np
        from xops.testing import check

        def test_method(): check(lambda x: x.std(), np.ones(3))
        def test_named(): check(lambda x: x.std(), np.ones(3), backends=["strict", "torch"])
        def test_transforms(recwarn):
            check(lambda x: x + x, np.ones(3), grad=True)
            assert not recwarn
    """
    run(source, "--xops-backend=numpy").assert_outcomes(passed=3)
    run(source, "--xops-backend=strict").assert_outcomes(passed=1, failed=2)


def test_an_error_on_numpy_fails_the_backends_that_were_asked_for(run):
    source = """
        import numpy as np, xops
        from xops.testing import check

        def test_twice():
            check(xops.flip, np.ones(3))
            check(lambda x: 1 // 0, np.ones(3))
    """
    run(source, "--xops-backend=strict").assert_outcomes(failed=1)
    ((outcome, message),) = outcomes("strict").values()
    assert (outcome, message.partition(":")[0]) == ("failed", "on NumPy, ZeroDivisionError")


def test_in_a_test_per_backend_check_runs_that_one_and_tells_its_aspects(run):
    source = """
        import numpy as np, pytest
        from xops.testing import check

        @pytest.mark.xops_case(op="std")
        def test_method(): check(lambda x: x.std(), np.ones(3))
    """
    run(source, "--xops-package=mine").assert_outcomes(passed=1, failed=1)
    assert recorded("numpy")["package"] == "mine"
    assert recorded("numpy")["results"][0]["aspects"] == {"values": "passed"}
    assert recorded("strict")["results"][0]["aspects"] == {"values": "failed"}
