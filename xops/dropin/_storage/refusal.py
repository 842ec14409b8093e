"""`PortError`, whose message says what cannot be done, at which line, and what to do instead.

The line is found by walking the stack to the nearest frame of the user's code.
"""

import dis
import sys
from types import FrameType

from .scope import current

ROOT = __name__.rsplit(".", 3)[0]
USE_HOST = "pass host=True to xops.port to let it copy the arrays to the host and back"


class PortError(TypeError):
    """NumPy's answer cannot be given on this backend."""

    __module__ = f"{ROOT}.dropin"


def refusal(problem: str, way_out: str) -> PortError:
    """Build a `PortError` that reads "file:line: problem; way_out".

    The error is also recorded, so that the ported call raises it even if the code catches it.
    """
    line = "".join(f"{frame.f_code.co_filename}:{frame.f_lineno}: " for frame in _users_frames())
    error = PortError(f"{line}{problem}; {way_out}")
    if (run := current().run) is not None:
        run.refusals.append(error)
    return error


def is_asked_by(*operations: str) -> bool:
    """Whether the nearest frame outside xops is executing one of these opcodes or operators.

    This is the only way for `__float__` to tell ``"%f" % x`` from ``float(x)``.
    """
    frame: FrameType | None = sys._getframe()
    while frame and _module(frame).startswith(f"{ROOT}."):
        frame = frame.f_back
    if frame is None:
        return False
    *_, running = (i for i in dis.get_instructions(frame.f_code) if i.offset <= frame.f_lasti)
    return (running.argrepr if running.opname == "BINARY_OP" else running.opname) in operations


def _users_frames() -> list[FrameType]:
    """The frames to name in an error.

    These are the innermost frame of a ported package, then the innermost frame of a dependency that
    it has called, if there is one.
    """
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
