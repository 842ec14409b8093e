"""Thresholds so low that the records' small samples take the paths meant for large arrays."""

from dataclasses import asdict
from unittest import mock

from xops._primitives.tuning import Limits, limits

_SMALLEST = Limits(
    **dict.fromkeys(asdict(Limits()), 2)
    | {"block": 4, "temporary": 8, "sample": 8, "probe": 4, "counters": 1 << 10, "fan_in": 2}
    | {"counting_row": 12, "partitioned_row": 4, "lone_row": 8, "sampled_row": 12}
)


def shrunk():
    return mock.patch.dict(vars(limits), asdict(_SMALLEST))
