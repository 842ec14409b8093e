"""The sizes from which a call would take hours or terabytes, and is refused with MemoryError."""

ADDRESSABLE_ELEMENTS = 1 << 44
"""The elements in an array, which may be lazy or a view."""

HELD_ELEMENTS = 1 << 37
"""The elements in memory at once: a chunk of a lazy array, or an unsplit one, like a window."""

PYTHON_STEPS = 1 << 28
"""The steps that the Python interpreter takes one at a time."""

GRAPH_STEPS = 1 << 24
"""The tasks in one layer of a task graph, or the steps of a loop that a trace unrolls."""

ARITHMETIC_STEPS = 1 << 47
"""The steps that compiled code takes for one array or chunk."""
