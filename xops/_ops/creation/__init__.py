"""Ops that make new arrays."""

from .matrices import copy, diag, diagflat, identity, tri, vander
from .ranges import geomspace, logspace

__all__ = ["copy", "diag", "diagflat", "geomspace", "identity", "logspace", "tri", "vander"]
