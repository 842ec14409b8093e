"""Whole jobs on third-party NumPy packages, written with no regard for what `xops.port` supports.

A job takes a float64 vector `theta` and returns a scalar that is smooth in it. It imports its
package in its body, so that a subset runs without the others installed.
"""

JOBS = {}


def job(start):
    """Register a job, named `<package's import name>_<topic>`, to be checked at `start`."""

    def register(function):
        JOBS[function.__name__] = function, start
        return function

    return register
