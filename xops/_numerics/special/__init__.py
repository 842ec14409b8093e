"""The formulas of `xops.special`, in the form that the primitive `long_formula` runs.

Each branch is given harmless input at the places that it does not serve, for a NaN in a discarded
branch would still reach the gradient. A public formula's docstring is that of its op.
"""
