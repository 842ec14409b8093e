"""Sphinx configuration. The reference and the table of what runs where are generated."""

import sys
from pathlib import Path

DOCS = Path(__file__).parent
sys.path[:0] = [str(DOCS), str(DOCS.parent)]

from generate import write_pages  # noqa: E402

project = "xops"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 3
autodoc_typehints = "none"
default_role = "code"
html_theme = "furo"
html_title = "xops"
html_show_copyright = False

write_pages(DOCS / "generated")
