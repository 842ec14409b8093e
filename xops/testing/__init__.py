"""Tools for testing array code on every backend.

The pytest plugin is enabled with ``-p xops.testing.plugin``, and ``python -m xops.testing DIR``
merges its results into a report.
"""
