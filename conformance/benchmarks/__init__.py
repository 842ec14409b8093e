"""xops beside each backend's own functions: `python -m conformance.benchmarks --help`.

To add cases, list them as `ROWS` in a module of `rows/`. `row.Row` says what a case may hold, and
`data` has the inputs.
"""
