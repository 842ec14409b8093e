"""NumPy's functions for wrappers, implemented with xops's ops.

Modules list what they implement in `FUNCTIONS` or `CLASSES`, under NumPy's names, and `table`
merges those. The terms of `_storage` apply here, with these:

- A function is *forwarded* if the op of the same name computes it.
- The *form* of a call is everything about its arguments except the values in its arrays: the dtype,
  shape and memory order of each array's miniature, and the other arguments as they are.
- A *plan* is what can be decided from the form alone: how to cast the operands, how to pass them to
  the op, and the result's dtype and memory order. Calls of one form share one plan.
- A *model* is NumPy's result for the miniatures of a call's arguments.
- A *loop* is, as in NumPy, the function that computes a ufunc for given dtypes.
"""
