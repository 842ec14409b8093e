"""A pytest plugin that runs array-api-tests on an xops namespace. See docs/standard.md."""
