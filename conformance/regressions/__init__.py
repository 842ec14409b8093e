"""Inputs on which array libraries have gone wrong. The cases are model-written; a cited public
report suggested the input, and the expected value follows the semantics of xops.
"""
