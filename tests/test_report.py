"""Merging result files into the Markdown and HTML reports."""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from xops.testing._report import write_report
from xops.testing._results import ReportError


def result(op="flip", check="values", outcome="passed", **fields):
    return {"op": op, "check": check, "outcome": outcome, **fields}


def run(backend, *results, **fields):
    return {"version": 1, "suite": "tests", "backend": backend, "results": results, **fields}


@pytest.fixture
def merge(tmp_path):
    def merge(*runs):
        for index, document in enumerate(runs):
            (tmp_path / f"{index}.json").write_text(json.dumps(document))
        page = write_report(tmp_path)
        return page.with_suffix(".md").read_text("utf-8"), page.read_text("utf-8")

    return merge


def details(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, attributes))
    parser.feed(page)
    return found


def test_outcomes_are_kept_apart(merge):
    failure = result(outcome="failed", message="off by one", command="pytest -k flip")
    markdown, page = merge(
        run("numpy", result(), result("diff"), seed=41, libraries={"numpy": "2.4.6"}),
        run("torch-cpu", failure, result("diff", outcome="unsupported", message="no uint16")),
        run("torch-cuda", not_run="torch finds no GPU"),
    )
    assert "| flip | 1 passed | 1 failed | not run | not run | not run |" in markdown
    assert "| diff | 1 passed | 1 unsupported | not run | not run | not run |" in markdown
    facts = ["numpy 2.4.6", "41", "off by one", "pytest -k flip", "no uint16"]
    for fact in [*facts, "not run: torch finds no GPU", "not run: no results"]:
        assert fact in markdown
        assert fact in page


def test_several_suites_feed_one_column_and_new_backends_add_one(merge):
    markdown, _ = merge(
        run("numpy", result()),
        run("numpy", result(check="official"), suite="standard", later_field=1),
        run("other", result()),
    )
    known = "numpy | torch-cpu | torch-cuda | strict | jax | jax-cuda | dask | cupy | mlx"
    assert f"| Op | {known} | other |" in markdown
    assert f"| flip | 2 passed |{' not run |' * 8} 1 passed |" in markdown


def test_page_holds_every_check_dtype_and_command(merge):
    failures = [result(dtype="int8", outcome="failed", command=f"run {i}") for i in range(60)]
    _, page = merge(run("numpy", result(dtype="int8")), run("jax", *failures))
    packed = details(page)
    [[[check, dtype, numpy, *others, (passed, *failed), _, _, _, _]]] = packed["ops"]
    texts = packed["texts"]
    assert (texts[check], texts[dtype], numpy, others, passed) == ("values", "int8", 1, [0] * 3, 0)
    assert [texts[command] for *_, command in failed] == [f"run {i}" for i in range(60)]


def test_user_text_stays_text(merge):
    def everywhere(text):
        fields = {"dtype": text, "message": text, "command": text}
        results = [result(text, text, outcome, **fields) for outcome in ("failed", "unsupported")]
        return run(text, *results, suite=text, device=text, note=text, libraries={text: text})

    text = "</script><img src=x> {{rows}} | [a](b) *c* _d_ &amp; \ud800\n```\n# e"
    _, plain_page = merge(everywhere("plain"))
    markdown, page = merge(everywhere(text))
    assert tags(page) == tags(plain_page)
    assert text in details(page)["texts"]

    prose = re.sub(r"(?ms)^````\w+$.*?^````$", "", markdown)
    assert not re.search(r"<|(?<!\\)[\[*`_]|^# e", prose, re.MULTILINE)
    assert r"{{rows}} \| \[a\](b)" in prose


def test_page_is_self_contained_and_light(merge):
    results = [
        result(f"op{i}", f"check{j}", dtype="float32") for i in range(450) for j in range(25)
    ]
    _, page = merge(*(run(name, *results) for name in ("numpy", "torch-cpu", "strict", "jax")))
    assert len(page.encode()) < 500_000
    assert not re.search(r"""\bsrc=|\bhref=(?!"#)|url\(|@import""", page)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"version": 1, "sui', "Unterminated string"),
        (b"\xff\x00\x80", "codec"),
        pytest.param(b"[" * 100_000, "recursion", id="deeply nested"),
        ([], "no 'version' field"),
        (run("numpy", version=2), "format version is 2"),
        ({"version": 1, "suite": "tests"}, "'backend' must be a str"),
        (run("numpy", results=3), "'results' must be a list"),
        (run("numpy", "passed"), "expected an object"),
        (run("numpy", result(outcome="fine")), "'outcome' must be one of"),
        (run("numpy", result(), not_run="no GPU"), "has results"),
    ],
)
def test_bad_file_is_named(tmp_path, content, message):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(ReportError, match=f"bad.json.*{message}"):
        write_report(tmp_path)


def test_command_line(tmp_path):
    command = [sys.executable, "-m", "xops.testing", tmp_path]
    empty = subprocess.run(command, capture_output=True, text=True)
    assert empty.returncode == 1
    assert empty.stderr.startswith(f"error: {tmp_path} holds no results")

    (tmp_path / "a.json").write_text(json.dumps(run("numpy", result())))
    subprocess.run(command, check=True)
    assert "| flip | 1 passed |" in (tmp_path / "report.md").read_text("utf-8")


def test_a_cell_tells_which_aspects_hold(merge):
    told = result("kepler", "test", "failed", aspects={"values": "passed", "gradient": "failed"})
    named = [result(check=check) for check in ("values", "second derivative", "jit")]
    markdown, page = merge(run("numpy", told, *named, package="<orbits>"))
    cells = [re.findall(r">([✓✗]\w+)<", cell) for cell in re.findall(r"<td title.*", page)]
    assert cells == [["✓values", "✓gradient", "✓compile"], ["✓values", "✗gradient"]]
    assert "Conformance of &lt;orbits&gt;" in page
    assert page.index("<table") < page.index("not run: no results")
    assert "orbits" in markdown.splitlines()[0]
