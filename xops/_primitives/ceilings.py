"""The sizes from which a call would take hours or terabytes, and is refused with MemoryError."""

ADDRESSABLE_ELEMENTS = 1 << 44
"""In an array, which may be lazy or a view."""

HELD_ELEMENTS = 1 << 37
"""In memory at once: a chunk of a lazy array, or what no backend cuts up, such as a window."""

PYTHON_STEPS = 1 << 28
"""Taken by the interpreter, one at a time."""

GRAPH_STEPS = 1 << 24
"""In one layer of a task graph, or in a loop that a trace unrolls."""

ARITHMETIC_STEPS = 1 << 47
"""Of compiled code, for one array or chunk."""
