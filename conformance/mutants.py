"""How many small, random faults in the source the tests notice, on NumPy and PyTorch.

One run records which tests reach each line. Each mutant, made by cosmic-ray in a copy of the tree,
then meets only tests that reach its line.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import coverage
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

AREAS = {
    "ops": ["_ops", "_numerics"],
    "portable forms": ["_primitives"],
    "kernels": ["_host", "_backends/torch/kernels"],
    "repairs": ["_backends/numpy/standard", "_backends/torch/standard", "_backends/formulas"],
}
# The first two need to be told a name, and the others only ever stop a module from loading.
LEFT_OUT = ("VariableReplacer", "VariableInserter", "RemoveDecorator", "_Is", "_IsNot")
PYTEST = [sys.executable, "-m", "pytest", "-q", "--xops-backend=numpy", "--xops-backend=torch-cpu"]
REACH = Path("reports/mutants.coverage")
TESTS_OF_EACH_KIND = 25
MOST_TESTS = 100
SECONDS = 90


class Mutant(NamedTuple):
    area: str
    path: Path
    line: int
    code: str

    def __str__(self):
        return f"{self.path}:{self.line}: {self.code.splitlines()[self.line - 1].strip()}"


def record_reach():
    REACH.parent.mkdir(exist_ok=True)
    options = ["-n=auto", "--dist=worksteal", "--cov=xops", "--cov-context=test", "--cov-report="]
    paths = ["conformance", "tests/kernels", "tests/test_crossing.py", "tests/test_inputs.py"]
    environment = {**os.environ, "COVERAGE_FILE": str(REACH)}
    subprocess.run([*PYTEST, *options, *paths], env=environment, check=True)


@cache
def sites(path):
    """For each place that can be mutated, its line and the mutations that apply."""
    operators = [get_operator(name)() for name in operator_names() if not name.endswith(LEFT_OUT)]
    nodes, found = list(ast_nodes(get_ast(path.read_text()))), defaultdict(list)
    for operator in operators:
        places = [(node, start) for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (node, start) in enumerate(places):
            if is_in_a_body(node):
                found[start].append((operator, occurrence))
    return [(line, mutations) for (line, _), mutations in sorted(found.items())]


def is_in_a_body(node):
    """Annotations never run, and constants are mostly thresholds, which change no result."""
    nearest = node.search_ancestor("suite", "funcdef", "annassign")
    return nearest and nearest.type == "suite" and node.search_ancestor("funcdef")


def draw(area, rng):
    paths = sorted(p for folder in AREAS[area] for p in Path("xops", folder).rglob("*.py"))
    (path,) = rng.choices(paths, [path.stat().st_size for path in paths])
    if not sites(path):
        return draw(area, rng)
    line, mutations = rng.choice(sites(path))
    return Mutant(area, path, line, mutate_code(path.read_text(), *rng.choice(mutations)))


def tests_of(mutant, reach):
    """A seeded few cases of each test function that reaches the line, taken in turns."""
    by_line = reach.contexts_by_lineno(str(mutant.path.absolute()))
    line = (
        max(n for n in by_line if n <= mutant.line) if mutant.line not in by_line else mutant.line
    )
    names = sorted({context.rpartition("|")[0] for context in by_line[line] if context})
    random.Random(0).shuffle(names)
    kinds = defaultdict(list)
    for name in names:
        kinds[name.partition("[")[0]].append(name)
    turns = range(TESTS_OF_EACH_KIND)
    return [cases[n] for n in turns for cases in kinds.values() if n < len(cases)][:MOST_TESTS]


def catcher(mutant, tests):
    """The first of the tests that fails, if any does."""
    if not tests:
        return None
    with tempfile.TemporaryDirectory() as folder:
        for name in ("xops", "conformance", "tests"):
            shutil.copytree(name, Path(folder, name))
        shutil.copy("pyproject.toml", folder)
        Path(folder, mutant.path).write_text(mutant.code)
        Path(folder, "chosen").write_text("\n".join(tests))
        try:
            command = [*PYTEST, "--exitfirst", "--tb=no", "@chosen"]
            run = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, timeout=SECONDS
            )
        except subprocess.TimeoutExpired:
            return "the time limit"
    if run.returncode > 1:
        raise RuntimeError(f"the tests of {mutant} did not run: {run.stdout + run.stderr}")
    return re.search(r"^(?:FAILED|ERROR) (\S+)", run.stdout, re.M)[1] if run.returncode else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--reuse", action="store_true", help="keep the last record of reach")
    options = parser.parse_args()
    if not options.reuse:
        record_reach()
    reach, rng = coverage.CoverageData(str(REACH)), random.Random(options.seed)
    reach.read()
    mutants = [draw(list(AREAS)[n % len(AREAS)], rng) for n in range(options.count)]
    tests = [tests_of(mutant, reach) for mutant in mutants]
    caught = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        catchers = pool.map(catcher, mutants, tests)
        for mutant, chosen, test in zip(mutants, tests, catchers, strict=True):
            caught += test is not None
            outcome = f"caught by {test}" if test else f"survived {len(chosen)} tests"
            print(f"{outcome}: {mutant}", flush=True)
    print(f"{caught} of {len(mutants)} caught")


if __name__ == "__main__":
    main()
