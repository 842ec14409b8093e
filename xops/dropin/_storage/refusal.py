"""Saying what cannot be done on a backend, at which line, and what to do instead."""

import dis
import sys
from types import FrameType

from .scope import current

ROOT = __name__.rsplit(".", 3)[0]
USE_HOST = "pass host=True to xops.port, which copies to the host and back"


class PortError(TypeError):
    """NumPy's answer cannot be given on this backend."""

    __module__ = f"{ROOT}.dropin"


def refusal(problem: str, way_out: str) -> PortError:
    """The error to raise. A ported call raises it too, should the code catch it and go on."""
    line = "".join(f"{frame.f_code.co_filename}:{frame.f_lineno}: " for frame in _users_frames())
    error = PortError(f"{line}{problem}; {way_out}")
    if (run := current().run) is not None:
        run.refusals.append(error)
    return error


def is_asked_by(*operations: str) -> bool:
    """Whether the user's code is running one of these instructions or operators just now.

    A conversion cannot otherwise tell ``"%f" % x`` from ``float(x)``.
    """
    frame: FrameType | None = sys._getframe()
    while frame and _module(frame).startswith(f"{ROOT}."):
        frame = frame.f_back
    if frame is None:
        return False
    *_, running = (i for i in dis.get_instructions(frame.f_code) if i.offset <= frame.f_lasti)
    return (running.argrepr if running.opname == "BINARY_OP" else running.opname) in operations


def _users_frames() -> list[FrameType]:
    """The innermost frame of a ported package, then that of a dependency which it has called."""
    frame: FrameType | None = sys._getframe()
    run = current().run
    inner: list[FrameType] = []
    while frame:
        module = _module(frame)
        package = module.partition(".")[0]
        if not f"{module}.".startswith((f"{ROOT}.", "numpy.")):
            if run is not None and package in run.packages:
                return [frame, *inner[:1]]
            if package == "__main__" or package not in sys.stdlib_module_names:
                inner.append(frame)
        frame = frame.f_back
    return inner[:1]


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
