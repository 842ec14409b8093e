"""Writes the manual's generated pages: the function reference, and the table of what runs where."""

import inspect
import re
import shutil

from catalogue import grouped, read_groups
from support import support_page, where_it_runs

INTRODUCTION = """\
Functions
=========

Every array function is a member of each backend's namespace, which `xp = xops.namespace(x)` gives.
A function shown as `xops.numpy.sort` is only there: call it as `xp.sort`. One shown as
`xops.median` can also be called by that name, and then takes its backend from its arguments.
The functions for transforms, devices, porting and testing are mostly in `xops` alone.

The examples assume `import numpy as np, xops`. An op's entry ends by saying where it runs, in the
terms of :doc:`support`.

.. toctree::
   :maxdepth: 2

"""


def write_pages(directory, functions):
    pages = {"support.md": support_page(functions), "reference.rst": INTRODUCTION}
    for title, sections in grouped(functions, read_groups()).items():
        stem = re.sub(r"\W+", "-", title.lower())
        pages[f"{stem}.rst"] = "\n".join(group_page(title, sections))
        pages["reference.rst"] += f"   {stem}\n"
    # Sphinx would warn of a page that is left over from a group with another name.
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    for name, text in pages.items():
        (directory / name).write_text(text, "utf-8")


def group_page(title, sections):
    yield from (title, "=" * len(title), "")
    for heading, functions in sections.items():
        yield from summary_table(heading, functions)
    for heading, functions in sections.items():
        yield from (heading, "-" * len(heading), "")
        for function in functions:
            yield from entry(function)


def summary_table(heading, functions):
    yield from (f".. list-table:: {heading}", "   :widths: 1 3", "   :width: 100%", "")
    for function in functions:
        names = [function.name, *function.aliases]
        yield "   * - " + ", ".join(f":obj:`{name} <{function.path}>`" for name in names)
        yield f"     - {function.summary}"
    yield ""


def entry(function):
    fields = where_it_runs(function)
    if function.aliases:
        fields["Other names"] = ", ".join(f"`{name}`" for name in function.aliases)
    if function.specification:
        fields["Array API standard"] = f"`{function.name} <{function.specification}>`__"
    kind = "class" if inspect.isclass(function.value) else "function"
    yield from (f".. auto{kind}:: {function.path}", "")
    yield from (f"   :{name}: {text}" for name, text in fields.items())
    yield ""
