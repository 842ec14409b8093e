"""The primitives of `xops.special`, which `import xops` does not load.

A formula computes every branch and then chooses with `where`. Each branch gets harmless input
wherever it is not chosen, because a NaN in a discarded branch would still reach the gradient. The
docstring of a public formula becomes that of its op.
"""
