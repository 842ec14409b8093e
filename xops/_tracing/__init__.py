"""Turns a formula, written on a backend's `xp`, into C++ for the core or for a GPU.

`tracer` runs the formula on symbols, which gives a `graph`. `tangents` differentiates a graph,
`branches` finds the steps that only some elements need, and `printer` writes it out.
"""
