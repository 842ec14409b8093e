"""Merge the JSON results in a directory into report.md and report.html."""

import argparse
from pathlib import Path

from ._report import write_report
from ._results import ReportError

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("directory", type=Path, help="the directory given to --xops-report")
    try:
        print(f"Report written to {write_report(parser.parse_args().directory)}")
    except (OSError, ReportError) as error:
        parser.exit(1, f"error: {error}\n")
