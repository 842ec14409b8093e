"""Random programs over objects, containers and caches, as they are and through `port`.

Both sides start from equal objects. Afterwards the caller's objects must hold equal values, and
share the same arrays and containers between the same places.
"""

import collections
import copy  # noqa: F401  (the programs use it)
import dataclasses
import functools
import linecache

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, note, seed, settings
from hypothesis import strategies as st

import xops


class Box:
    def __init__(self, item):
        self.item, self.log = item, [item]

    def absorb(self, x):
        self.item += x[::-1] - x.std()
        self.log.append(self.item)
        return self.item

    @property
    def doubled(self):
        return np.array(self.item) * 2

    @doubled.setter
    def doubled(self, x):
        self.item = x / 2

    def __getitem__(self, at):
        return self.log[at]


class Slotted:
    __slots__ = ("item",)


@dataclasses.dataclass
class Record:
    item: np.ndarray

    @functools.cached_property
    def centred(self):
        return self.item - self.item.mean()


Pair = collections.namedtuple("Pair", "left right")


@functools.cache
def cached_box(key):
    return Box(key)


PLACES = (
    *("x", "box.item", "box.log[-1]", "outer.item.item", "slotted.item", "record.item"),
    *("items[0]", "items[-1]", "table['a']", "table['rows'][0]", "recent[0]", "recent[-1]"),
)
READ_ONLY = ("pair.left", "pair[1]", "box.doubled", "box[0]", "record.centred", "table.get('a')")
VALUES = (
    *("{}", "{}", "{}.copy()", "{} + {}", "{} * {}.std()", "np.array({})", "box.absorb({})"),
    *("copy.deepcopy(Box({})).item", "copy.copy(Record({})).item", "next(iter([{}]))"),
    *("sum(recent)", "max(items, key=lambda y: y[0] > 99)", "dataclasses.replace(record).item"),
)
STATEMENTS = (
    *("{place} = {value}", "{place} += {value}", "{place}[1] = ({value})[0]", "{place}[::-2] *= 2"),
    *("items.append({value})", "items.reverse()", "items[:1] = [{value}]", "items += [{value}]"),
    *("recent.append({value})", "recent.rotate()", "table.update(a={value})", "box = outer.item"),
    *("table.setdefault('b', {value})[0] += 1", "table['rows'] = items", "outer.item = box"),
    *(
        "box.doubled = {value}",
        "setattr(slotted, 'item', {value})",
        "box = Box({value})",
    ),
    *("vars(record)['item'] = {value}", "for y in items: y -= 1", "for y in pair: y[0] = 3"),
    *(
        "seen.append(dict(table) == {**table, 'a': table['a']})",
        "items.remove(items[0]) if len(items) > 1 else None",
    ),
    *("seen.append(items[0] in items)", "seen.append(items.index(items[0]))"),
    *("seen.append({place} is {place})", "seen.append(cached_box(1) is cached_box(1))"),
    *("seen.append((box in [outer.item], len(recent), type(record) is Record))",),
)
NAMES = "x, box, outer, slotted, record, items, table, recent, pair, seen"


def world(array):
    a, b, c, d = [array(np.arange(3.0) ** 2 + start) for start in range(4)]
    box, slotted = Box(a), Slotted()
    slotted.item = c
    box.log.append(b)
    table, recent = {"a": c, "rows": [d]}, collections.deque([b, d], maxlen=2)
    return a, box, Box(Box(b)), slotted, Record(d), [a, c], table, recent, Pair(a, d), []


@st.composite
def statements(draw):
    def fill(text, mark, choices):
        while mark in text:
            text = text.replace(mark, draw(st.sampled_from(choices)), 1)
        return text

    text = fill(draw(st.sampled_from(STATEMENTS)), "{value}", VALUES)
    return fill(fill(text, "{place}", PLACES), "{}", PLACES + READ_ONLY)


def function_of(lines):
    """With a source that can be found, as in a notebook."""
    source = "".join([f"def run({NAMES}):\n", *[f"    {line}\n" for line in [*lines, "return x"]]])
    name, variables = f"<program {hash(source)}>", dict(globals())
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), variables)
    return variables["run"]


def described(x, numbers):
    """The values in `x`, with each object numbered so that sharing shows."""
    if isinstance(x, (bool, int)):
        return x
    number = numbers.setdefault(id(x), len(numbers))
    if xops.is_array(x):
        values = [float(f"{value:.8g}") for value in xops.to_numpy(x).round(6)]
        return number, values
    if isinstance(x, (list, tuple, collections.deque)):
        return number, type(x), [described(y, numbers) for y in x]
    members = {"item": x.item} if type(x) is Slotted else x if type(x) is dict else vars(x)
    return number, type(x), {name: described(y, numbers) for name, y in members.items()}


@pytest.mark.xops_case(op="(port)")
@pytest.mark.xops_only("torch")
def test_programs(target, xops_seed, pytestconfig):
    @seed(xops_seed)
    @settings(
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        max_examples=150 * (20 if pytestconfig.option.exhaustive else 1),
        deadline=None,
        database=None,
        suppress_health_check=HealthCheck,
    )
    @given(st.lists(statements(), min_size=1, max_size=8))
    def check(lines):
        note("\n".join(lines))
        run, theirs, ours = function_of(lines), world(np.array), world(target.array)
        expected, got = (run(*theirs), theirs), (xops.port(run)(*ours), ours)
        assert described(got, {}) == described(expected, {})

    check()
