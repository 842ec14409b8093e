"""The primitives of `xops.special`, which `import xops` does not load.

Each branch of a formula is given harmless input at the places that it does not serve, for a NaN in
a discarded branch would still reach the gradient. A public formula's docstring is that of its op.
"""
