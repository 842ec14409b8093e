"""Histograms, and other ops that sort values into bins."""

from .counts import histogram, histogram2d, histogram_bin_edges, histogramdd
from .indices import bincount, digitize

__all__ = ["bincount", "digitize", "histogram", "histogram2d", "histogram_bin_edges", "histogramdd"]
