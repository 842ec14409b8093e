"""Averages, ranges, quantiles and covariances."""

from .covariance import corrcoef, cov
from .quantiles import median, percentile, quantile
from .summaries import average, ptp

__all__ = ["average", "corrcoef", "cov", "median", "percentile", "ptp", "quantile"]
