"""Running NumPy code on wrappers: its functions are rewritten, and no object is copied.

`sources` and `rewriting` make a function's twin, whose operations go through `hooks`. `callees`
says what each call runs. `border` takes a call in and out, and `handles` keep its objects ported.
"""
