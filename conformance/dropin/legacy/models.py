import abc
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np


class Model(abc.ABC):
    KINDS: ClassVar = []
    ddof = 0

    def __init_subclass__(cls):
        Model.KINDS.append(cls)

    def __init__(self):
        self.history = []

    @abc.abstractmethod
    def __call__(self, x): ...


class Scaler(Model):
    def __init__(self, floor=0.0):
        super().__init__()
        self.floor = np.array([floor])

    def fit(self, x):
        self.mean, self.deviation = x.mean(), np.maximum(x.std(ddof=self.ddof), self.floor)
        self.history.append(self.mean)
        return self

    @classmethod
    def of(cls, x):
        return cls().fit(x)

    @property
    def variance(self):
        return np.array(self.deviation) ** 2

    def __call__(self, x):
        return (np.array(x) - self.mean) / self.deviation


@dataclass(frozen=True, slots=True)
class Frame:
    origin: np.ndarray = field(default_factory=lambda: np.ones(3))

    def local(self, x):
        return np.array(x) - self.origin


class Table:
    def __init__(self, values):
        self.values = values

    @cached_property
    def total(self):
        return np.sum(self.values)


class Summary(NamedTuple):
    mean: float
    frame: Frame


class Unfitted(ValueError):
    def __str__(self):
        return "unfitted"


class Tagged(np.ndarray):
    pass


HOME, TABLE = Frame(), Table(np.arange(3.0))


def summarised(x, frame=HOME):
    assert isinstance(frame, Frame)
    if not x.size:
        raise Unfitted
    return Summary(frame.local(x).mean() + TABLE.total, Frame(x[::-1]))


def tagged(x):
    return x.view(Tagged)
