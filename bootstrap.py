"""Run nox with the given arguments, first installing it under .nox/ if need be.

python3 bootstrap.py                  all tests, lint and types
python3 bootstrap.py -t conformance   the suite on NumPy and PyTorch, ending in the report
python3 bootstrap.py --list           every session
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".nox" / "bootstrap"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def run(*command: "str | Path") -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"xops needs Python 3.11 or later, and this is {sys.version.split()[0]}")
    if not any(PROGRAMS.glob("nox*")):
        run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
        run(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "nox>=2025.2.9")
    run(PROGRAMS / "python", "-m", "nox", *sys.argv[1:])
