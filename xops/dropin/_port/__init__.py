"""`xops.port`: running unchanged NumPy code on wrappers.

Functions are rewritten as they are called, and no object is copied. `front` has `port` itself, and
`border` takes each call in and out. `sources` and `rewriting` make twins, which call `hooks` and
`members`. `callees` decides what each call runs. The terms of `_storage` apply here, with these:

- A *twin* is a function recompiled from its source so that its operations go through hooks. It runs
  on the original's own globals, closure and defaults.
- A *hook* is a function that a twin calls to perform one of Python's operations, such as reading an
  attribute or adding. It touches the operands, and ports any Python code that the operation runs.
- To *touch* an object is to swap it for what ported code should see: an array for its wrapper, and
  a handle for its object. To *reveal* a wrapper is to turn it back into a backend's array.
- To *follow* a call is to port the function that it calls.
- A *handle* is a proxy that the caller holds in place of an instance or a class. Its methods and
  attributes run as ported calls on the real object.
- An object's *origin* says how it reached a ported call from outside: through a shared variable, as
  an argument, or behind a handle. That decides which kind of array may be left in it.
- A *form* is xops's own implementation of a function of NumPy, SciPy or Python, which ported code
  calls instead. This is unrelated to the form of a call in `_numpy`.
- To *lend* an object is to adapt it for code that uses wrappers but has no hooks, such as code that
  imports `xops.dropin`. This is unrelated to lending a buffer.
- To *sweep* an object is to walk through what it holds and replace items in place.
"""
