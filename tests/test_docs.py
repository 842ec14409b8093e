"""The manual's examples run as written, and its reference holds every function."""

import ast
import doctest
import importlib
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import array_api_compat
import numpy as np
import pytest

import xops

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# What each program's data was made to contain, and how closely noise lets it be recovered.
PROGRAMS = {
    "ecg_beats": (72, 0.5),
    "warming_trend": (0.2, 0.01),
    "classifier_metrics": ([0.854, 0.905, 0], 0.03),
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_page(page, tmp_path, monkeypatch):
    """Save the blocks that name a file, replay the transcripts, and run the pytest commands."""
    for package in imported_by(page) - {"nox"}:
        pytest.importorskip(package)
    monkeypatch.syspath_prepend(tmp_path)
    for source in blocks(page, "python"):
        if named := re.match(r"# (\w+\.py)\n", source):
            (tmp_path / named[1]).write_text(source)

    transcript = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(transcript, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(examples).failed == 0

    if any(tmp_path.glob("test_*.py")):
        first_line = next(b for b in blocks(page, "sh") if b.startswith("python -m pytest"))
        arguments = shlex.split(first_line.splitlines()[0], comments=True)[1:]
        subprocess.run([sys.executable, *arguments], cwd=tmp_path, check=True)
        assert (tmp_path / "reports" / "report.html").exists()


def installed_by(page):
    """The packages that the first `pip install` on a page gives, by their import names."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    command = next((line for line in lines if line.startswith("pip install")), "")
    requirements = []
    for argument in shlex.split(command, comments=True)[2:]:
        if argument.startswith("."):
            requirements += ["xops", *project["dependencies"]]
            for extra in re.findall(r"\w+", argument):
                requirements += project["optional-dependencies"][extra]
        else:
            requirements.append(argument)
    return {re.match(r"[\w-]+", text)[0].replace("-", "_") for text in requirements}


def imported_by(page):
    """The packages that a page's transcripts and programs import, but for its own files."""
    transcript = "\n".join(blocks(page, "pycon"))
    sources = [example.source for example in doctest.DocTestParser().get_examples(transcript)]
    files = [source for source in blocks(page, "python") if re.match(r"# \w+\.py\n", source)]
    included = re.findall(r"\{literalinclude\} (\S+\.py)", page.read_text("utf-8"))
    sources += [*files, *[(page.parent / path).read_text("utf-8") for path in included]]
    modules = set()
    for node in ast.walk(ast.parse("\n".join(sources))):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    own = {re.match(r"# (\w+)", source)[1] for source in files} | {"orbits"}
    return {module.partition(".")[0] for module in modules} - own - sys.stdlib_module_names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_import_only_what_the_reader_was_told_to_install(page):
    given = installed_by(ROOT / "README.md") | installed_by(page)
    # A page that shows how to write tests for pytest and nox is for readers who have them.
    assert imported_by(page) <= given | {"pytest", "nox"}


def test_every_name_of_compat_and_extra_has_a_way_over():
    extra = pytest.importorskip("array_api_extra")
    page = (ROOT / "docs" / "migrating.md").read_text("utf-8")
    names = {
        "array-api-compat": {name for name in dir(array_api_compat) if name[0] != "_"},
        "array-api-extra": {*extra.__all__, *extra.testing.__all__},
    }
    for library, public in names.items():
        section = page.partition(f"\n## {library}\n")[2].partition("\n## ")[0]
        rows = re.findall(r"^\| (.*?) \| (.*) \|$", section, re.M)
        listed = {name: here for there, here in rows for name in re.findall(r"`(\w+)`", there)}
        assert public <= listed.keys()
        assert all(hasattr(xops.numpy, name) for name in listed if "the same" in listed[name])


@pytest.fixture
def catalogue(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    return importlib.import_module("catalogue")


def test_the_reference_needs_each_function_in_one_group(catalogue):
    functions, groups = catalogue.public_functions(), catalogue.read_groups()
    catalogue.grouped(functions, groups)
    with pytest.raises(ValueError, match=r"in no group: .*'port'"):
        catalogue.grouped(functions, groups | {"Porting": {}})
    with pytest.raises(ValueError, match=r"an alias: \['arcsin'\]; listed twice: \['sin'\]"):
        catalogue.grouped(functions, groups | {"More": {"Sines": "sin arcsin"}})


def test_the_reference_links_the_standards_functions_and_no_others(catalogue):
    strict = pytest.importorskip("array_api_strict")
    for name, function in catalogue.public_functions().items():
        extension, _, member = name.rpartition(".")
        module = getattr(strict, extension, None) if extension else strict
        assert (function.specification is not None) == hasattr(module, member), name


@pytest.mark.xops_only("torch")
@pytest.mark.xops_case(op="(example programs)")
def test_fitting_through_scipy(device):
    main = runpy.run_path(str(ROOT / "docs" / "examples" / "student_fit.py"))["main"]
    np.testing.assert_allclose(xops.to_numpy(main(device)), [4, 0.5], rtol=0.2)


@pytest.mark.xops_case(op="(example programs)")
@pytest.mark.parametrize("name", PROGRAMS)
def test_program(xp, device, name):
    main = runpy.run_path(str(ROOT / "docs" / "examples" / f"{name}.py"))["main"]
    result = main(xp, device)
    assert xops.namespace(result) is xp
    truth, noise = PROGRAMS[name]
    np.testing.assert_allclose(xops.to_numpy(result), truth, atol=noise)
    np.testing.assert_allclose(xops.to_numpy(result), main(xops.numpy), rtol=1e-10)
