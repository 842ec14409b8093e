"""Lists the public functions, and sorts them into the groups that `groups.toml` names."""

import inspect
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import xops
import xops.dropin
import xops.numpy
import xops.testing
from xops._namespaces import spellings

SPECIFICATION = "https://data-apis.org/array-api/latest"
# These belong to the standard too, but are ops, because xops widens them.
STANDARD_OPS = {"diff", "flip", "isin"}


@dataclass(frozen=True)
class Function:
    name: str
    """What follows `xp.` or `xops.`, such as "sort" or "linalg.norm"."""
    aliases: tuple[str, ...]
    value: object

    @property
    def path(self):
        """The full name under which it is documented."""
        is_top_level = "." in self.name or self.name in xops.__all__
        return f"xops.{self.name}" if is_top_level else f"xops.numpy.{self.name}"

    @property
    def summary(self):
        return " ".join(inspect.getdoc(self.value).partition("\n\n")[0].split())

    @property
    def specification(self):
        """The address of its page in the Array API standard, or None if it has none."""
        if "._standard." not in self.value.__module__ and self.name not in STANDARD_OPS:
            return None
        part = "extensions" if "." in self.name else "API_specification"
        return f"{SPECIFICATION}/{part}/generated/array_api.{self.name}.html"


def public_functions():
    """Every public function, once. Of the names that one has, the first found is its own."""
    names = sorted(xops.numpy.__all__, key=lambda name: name in spellings.__all__)
    members = {name: getattr(xops.numpy, name) for name in names}
    members |= {name: getattr(xops, name) for name in xops.__all__}
    for module in (xops.fft, xops.linalg, xops.random, xops.special, xops.testing):
        prefix = module.__name__.removeprefix("xops.")
        members |= {f"{prefix}.{name}": getattr(module, name) for name in module.__all__}
    members["dropin.using"] = xops.dropin.using

    names_of = defaultdict(list)
    for name, member in members.items():
        if inspect.isroutine(member) or member is xops.Spec:
            # Each namespace binds the same underlying function to its own backend.
            names_of[getattr(member, "__func__", member)].append(name)
    return {name: Function(name, (*rest,), members[name]) for name, *rest in names_of.values()}


def read_groups():
    return tomllib.loads(Path(__file__).with_name("groups.toml").read_text("utf-8"))


def grouped(functions, groups):
    """The functions by page and then by section. Raises unless each is listed exactly once."""
    listed = Counter(
        name for page in groups.values() for names in page.values() for name in names.split()
    )
    problems = {
        "in no group": functions.keys() - listed.keys(),
        "unknown, or an alias": listed.keys() - functions.keys(),
        "listed twice": {name for name, count in listed.items() if count > 1},
    }
    if found := [f"{what}: {sorted(names)}" for what, names in problems.items() if names]:
        raise ValueError(f"docs/groups.toml needs mending; {'; '.join(found)}")
    return {
        title: {heading: [functions[n] for n in names.split()] for heading, names in page.items()}
        for title, page in groups.items()
    }
