"""Sphinx configuration. The function reference and the table of what runs where are generated."""

import sys
from pathlib import Path

from sphinx.util import logging

DOCS = Path(__file__).parent
sys.path[:0] = [str(DOCS), str(DOCS.parent)]

from catalogue import public_functions  # noqa: E402
from generate import write_pages  # noqa: E402

project = "xops"
extensions = ["myst_parser", "sphinx.ext.autodoc", "numpydoc"]
myst_heading_anchors = 3
autodoc_typehints = "none"
numpydoc_show_class_members = False
toc_object_entries_show_parents = "hide"
default_role = "code"
html_theme = "furo"
html_title = "xops"
html_show_copyright = False

_FUNCTIONS = public_functions()
_PATHS = {name: f.path for f in _FUNCTIONS.values() for name in (f.name, *f.aliases)}
write_pages(DOCS / "generated", _FUNCTIONS)


def link_other_name(app, env, node, text):
    """Link any name of a function to its one entry, and warn of a name that xops lacks."""
    target = node["reftarget"]
    if node.get("refdomain") != "py" or not target.startswith("xops."):
        return None
    path = _PATHS.get(target.removeprefix("xops.").removeprefix("numpy."))
    if path is None:
        logging.getLogger(__name__).warning("%s is not in the reference", target, location=node)
        return None
    domain = env.get_domain("py")
    return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", path, node, text)


def setup(app):
    app.connect("missing-reference", link_other_name)
