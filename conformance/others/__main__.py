"""Run every record on other Array API libraries. Each call must be right, or raise.

`refusals.toml` lists the ops that raise, for the manual. A wrong answer fails the run.
"""

import argparse
import sys
import textwrap
import tomllib
import warnings
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np

import xops
from xops._trees import map_leaves

from ..records import load_records
from ..suite.target import Target
from ..suite.trial import Trial

LIBRARIES = ("mlx", "ndonnx", "sparse", "marray")
REFUSALS = Path(__file__).with_name("refusals.toml")


def assert_matches(trial, sample, result):
    if trial.target.library == "marray":  # whose new arrays xops can make, but refuses to read
        result = map_leaves(lambda x: x.data, result, lambda x: hasattr(x, "mask"))
        trial = replace(trial, target=Target(xops.numpy, "cpu"))
    trial.assert_matches(sample, result, trial.expected(sample))


def answers(trial, count):
    """For each call, whether it was answered."""
    dtypes = {*options.dtypes} & {*trial.record.dtypes} if options.dtypes else trial.main_dtypes(2)
    for dtype in filter(lambda name: hasattr(trial.target.xp, name), dtypes):
        for sample in trial.few(trial.samples(dtype), count):
            try:
                result = trial.call(sample, trial.arrays(sample))
            except Exception as error:
                if options.verbose:
                    print(f"{trial.record.name}: {type(error).__name__}: {str(error)[:120]}")
                yield False
            else:
                with trial.naming(sample):
                    assert_matches(trial, sample, result)
                yield True


def survey(name, records, count):
    library = import_module(name)
    xp = xops.namespace(library.masked_namespace(np) if name == "marray" else library)
    target = Target(xp, None if name == "mlx" else xp.asarray(0).device)
    found = {"all": [], "some": [], "wrong": []}
    for record in records:
        try:
            answered = list(answers(Trial(record, target, seed=0), count))
        except Exception as error:
            print(name, *error.__notes__, str(error)[:300], sep="\n  ")
            found["wrong"].append(record.name)
        else:
            if not all(answered):
                found["some" if any(answered) else "all"].append(record.name)
    right = len(records) - sum(map(len, found.values()))
    print(f"{name}: {right} right; refused:", {how: len(ops) for how, ops in found.items()})
    return found


def update(results, records):
    table, names = tomllib.loads(REFUSALS.read_text("utf-8")), {record.name for record in records}
    lines = ["# Written by `python -m conformance.others --update`: ops that refuse calls."]
    for library in LIBRARIES:
        lines += ["", f"[{library}]"]
        for how in ("all", "some"):
            ops = set(table.get(library, {}).get(how, "").split())
            ops = ops - names | set(results[library][how]) if library in results else ops
            text = textwrap.fill(" ".join(sorted(ops)), 100)
            lines.append(f'{how} = """\n{text}"""')
    REFUSALS.write_text("\n".join(lines) + "\n", "utf-8")


parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
parser.add_argument("libraries", nargs="*", default=list(LIBRARIES), help="by default, all")
parser.add_argument("--samples", type=int, default=4, help="of each record, in each of two dtypes")
parser.add_argument("--dtypes", nargs="+", help="in place of those two")
parser.add_argument("--only", nargs="+", help="the names of some ops")
parser.add_argument("--update", action="store_true", help="rewrite refusals.toml")
parser.add_argument("--verbose", action="store_true", help="print each refusal")
options = parser.parse_args()

warnings.simplefilter("ignore")
np.seterr(all="ignore")
chosen = [r for r in load_records() if not options.only or r.name in options.only]
results = {name: survey(name, chosen, options.samples) for name in options.libraries}
if options.update:
    update(results, chosen)
sys.exit(any(found["wrong"] for found in results.values()))
